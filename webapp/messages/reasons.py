"""Each reason as a sentence."""

from collections.abc import Mapping
from typing import Any

from flask_babel import lazy_gettext as _
from flask_babel import ngettext

from scorer import Card, Code, Reason
from scorer.phases import Group, GroupKind, Phase
from webapp.messages import terms

TEXTS = {
    # Any game
    Code.STALE: _(
        "The game has changed since this screen was shown, so nothing was saved. Have another look."
    ),
    Code.NO_GAME: _("This game has been deleted."),
    Code.NAME_EMPTY: _("Type a name."),
    Code.NAME_TOO_LONG: _("A name can have %(most)d letters at most."),
    Code.NAME_TAKEN: _("There is already a player called %(name)s."),
    Code.NAME_TWICE: _("Two players are called %(name)s. The second needs a name to be told apart."),
    Code.WHICH_NAMESAKE: _("Which %(name)s is this?"),
    Code.ANSWER_KNOWN_PERSON: _("%(name)s, who has played with %(names)s"),
    Code.ANSWER_COMES_BACK: _("%(name)s comes back, to their own phase and points"),
    Code.ANSWER_NEW_PERSON: _("Somebody else, as “%(name)s”"),
    Code.ANSWER_SAME_PERSON: _("The same person: merge the two"),
    Code.MERGE_HAVE_MET: _("%(names)s have sat in one game, so they are two people."),
    Code.UNKNOWN_CARD: _("“%(text)s” is not a card."),
    # Setting up
    Code.UNKNOWN_EDITION: _("“%(text)s” is not an edition. Choose from %(choices)s."),
    Code.NO_PHASES: _("That leaves no phase to play."),
    Code.PHASE_COUNT: _("The number of phases must be from 1 to %(most)d."),
    Code.FIXED_ROUNDS_FREE_ORDER: _("Fixed rounds do not work where players choose their phases."),
    Code.FIXED_ROUNDS_FINISHERS: _(
        "With fixed rounds everyone ends together, so there is no playing on for places."
    ),
    Code.FINISHER_COUNT: _("The number of finishers must be from 1 to %(most)d."),
    Code.STAKE_RANGE: _("The stake and the forfeit must be from 0 to %(most)d tokens."),
    Code.CARD_POINTS_RANGE: _("Each card must count from 1 to %(most)d points."),
    Code.HEAD_START_RANGE: _("A head start must be smaller than the number of phases, which is %(count)d."),
    Code.HEAD_START_FIXED_ROUNDS: _(
        "With fixed rounds everyone is on the same phase, so there is no head start. Choose an easier list."
    ),
    Code.TOO_FEW_PLAYERS: _("A game needs at least two players."),
    Code.TOO_MANY_PLAYERS: _("A game can have %(most)d players at most."),
    Code.MORE_PLAYERS: _(
        "%(edition)s is made for up to %(most)d players. With more, the stock runs out sooner."
    ),
    Code.UNKNOWN_GROUP: _("“%(text)s” is not a group. Write groups like set3+run4."),
    Code.LIST_LENGTH: _("A list has from 1 to %(most)d phases."),
    Code.LIST_GROUPS: _("Phase %(phase)d needs from 1 to %(most)d groups."),
    Code.LIST_GROUP_SMALL: _("Each group of phase %(phase)d needs at least %(least)d cards."),
    Code.LIST_CARDS: _("Phase %(phase)d asks for %(count)d cards, but a hand has only %(most)d."),
    Code.LIST_RAINBOW: _(
        "A rainbow set, as in phase %(phase)d, has %(most)d cards at most: one of each colour."
    ),
    Code.DATA_NEWER: _("This was saved by a newer version of the app. Upgrade the app to open it."),
    Code.DATA_DAMAGED: _("The saved game is damaged."),
    # Hands and rounds
    Code.CARD_COUNT: _(
        "%(name)s has %(count)d cards. A hand has %(hand)d, or at most %(most)d once phase %(phase)d is laid."
    ),
    Code.POINTS_FIT_NEITHER: _(
        "%(points)d points fit neither a full hand of %(hand)d cards nor what %(name)s can hold after laying "
        "phase %(phase)d (at most %(most)d)."
    ),
    Code.NOT_IN_FIVES: _("%(name)s cannot have %(points)d points: every card counts %(worths)s."),
    Code.CANNOT_HAVE_LAID: _(
        "%(name)s cannot have laid phase %(phase)d and still hold this hand (cards left: at most %(most)d)."
    ),
    Code.MUST_HAVE_LAID: _(
        "Without laying, %(name)s would hold %(hand)d cards, and this hand cannot be %(hand)d cards."
    ),
    Code.LAID_UNKNOWN: _("The hand (%(points)d points) does not tell whether %(name)s laid phase %(phase)d."),
    Code.PHASE_NEEDED: _("%(name)s has not declared a phase for this round."),
    Code.PHASE_DONE: _("%(name)s has already completed phase %(phase)d."),
    Code.PHASE_NOT_FREE: _("The phase cannot be chosen here."),
    Code.PHASE_NOT_IN_GAME: _("Phase %(phase)d is not part of this game."),
    Code.TWO_OUT: _("Only one player goes out in a round, but %(names)s have no cards left."),
    Code.NOBODY_OUT: _("Nobody went out. A round ends when one player has no cards left."),
    Code.OUT_NOT_LAID: _("A player who goes out has laid the phase."),
    Code.TOO_MANY_COPIES: _(
        "The card “%(card)s” shows up %(count)d times in this round, and one deck holds %(most)d."
    ),
    Code.HANDS_MISSING: _("There is no entry for %(names)s. A blank does not count as 0."),
    Code.NO_CARDS: _("There are no cards to count."),
    Code.CARD_IN_DOUBT: _("The reader is not sure of a card in %(name)s’s row."),
    Code.CARD_UNNAMED: _("%(name)s’s row has an unknown card. Say what it is first."),
    Code.HAND_TOO_LARGE: _("A hand can have %(most)d cards at most."),
    Code.POINTS_RANGE: _("The points must be from 0 to %(most)d."),
    Code.NOT_IN_ROUND: _("%(name)s does not play in round %(round)d."),
    Code.UNKNOWN_PLAYER: _("That player is not in this game."),
    Code.UNKNOWN_ROUND: _("This game has no round %(round)d."),
    Code.ROUND_CLOSED: _("Round %(round)d is already closed."),
    Code.GAME_OVER: _("The game ended with round %(round)d."),
    Code.TOO_MANY_ROUNDS: _("Rounds are numbered from 1 to %(most)d."),
    Code.NO_NEXT_DEAL: _("This is the last round, so there is no next deal."),
    Code.JOIN_IN_TIEBREAK: _("Nobody can join during the tie-break."),
    # Why the winner won
    Code.MERCY_RANGE: _("Mercy comes after %(most)d rounds at most."),
    Code.FIXED_ROUNDS_MOVE_ON: _("With fixed rounds everyone moves on anyway."),
    Code.FIXED_ROUNDS_NO_POINTS: _("Fixed rounds are won on points, so they need points."),
    Code.ORDINARY_CARDS_LACK: _("%(edition)s has cards that an ordinary pack lacks."),
    Code.NO_POINTS: _("This game is played with no points. Say only who laid."),
    Code.NOBODY_LAID: _("Whoever went out has laid. Tap everyone who did."),
    Code.GOAL_RANGE: _("The game can now be played to between %(least)d and %(most)d phases."),
    Code.GOAL_AFTER_WIN: _("The game has a winner, so its goal stays."),
    Code.MOVE_PAST_LAST: _("%(name)s must lay the last phase to win."),
    Code.CHANGE_TOO_LATE: _("Round %(round)d is being scored. Make the change from the next round."),
    Code.CHANGE_IN_TIEBREAK: _("The rules stay as they are during the tie-break."),
    Code.CHANGE_NO_MERCY: _("The mercy rule no longer holds."),
    Code.CHANGE_LIST: _("%(name)s plays the easier list “%(text)s”."),
    Code.CHANGE_NO_LIST: _("%(name)s plays the same phases as the others."),
    Code.CHANGE_MOVED_ON: _("%(name)s moves on a phase."),
    Code.CHANGE_BY_MERCY: _("Mercy: %(name)s moves on from phase %(phase)d."),
    Code.WON_TOGETHER: _("%(names)s finished in the same round, and share the win."),
    Code.WON_MOST_PHASES: _("The game was stopped early. Most phases completed (%(completed)d): %(names)s."),
    Code.OWN_MERCY: _("Mercy: whoever misses a phase %(count)d times moves on, except from the last."),
    Code.OWN_NO_POINTS: _("We count no points. Those who finish in the same round share the win."),
    Code.OWN_ORDINARY_CARDS: _(
        "We play with ordinary cards: ace to queen are 1 to 12, kings are wild and jokers are skips."
    ),
    Code.TABLE_TAKEN: _("There is a table called “%(name)s” already."),
    Code.DISCARD_SKIP: _("It never fits a phase, it counts %(points)d points, and it costs somebody a turn."),
    Code.DISCARD_LEFT_OVER: _("It fits none of your groups, and it is your costliest spare card."),
    Code.DISCARD_NO_USE: _("Your phase has no use for it, and it is your costliest spare card."),
    Code.DISCARD_LEAST_USE: _("Without it, you keep the most ways to get nearer to your phase."),
    Code.WON_FIRST: _("%(names)s was the first to lay the last phase."),
    Code.WON_LOWEST_TOTAL: _(
        "%(names)s finished in the same round as %(rivals)s, and has fewer points: %(total)d."
    ),
    Code.WON_REPLAY: _(
        "%(names)s was level with %(rivals)s on %(total)d points, and went out first in the tie-break."
    ),
    Code.WON_BY_DEFAULT: _("%(names)s was level with %(rivals)s, who left before the tie-break."),
    Code.WON_SHARED: _("%(names)s finished in the same round with %(total)d points each, and share the win."),
    Code.WON_FIXED_ROUNDS: _("After the last round, %(names)s has the fewest points: %(total)d."),
    Code.WON_STOPPED: _(
        "The game was stopped early. %(names)s leads by phases completed (%(completed)d), then by "
        "points (%(total)d)."
    ),
    Code.WON_STOPPED_FIXED_ROUNDS: _(
        "The game was stopped early. %(names)s has the fewest points: %(total)d."
    ),
    Code.WON_LAST_LEFT: _("Everyone but %(names)s has left the game."),
    Code.WON_FINAL_SCORES: _("Only the final scores were kept. First place: %(names)s."),
    # What an edit changes
    Code.EDIT_PHASE: _("In round %(round)d, %(name)s is now on phase %(after)d instead of phase %(before)d."),
    Code.EDIT_ENDS: _("The game now ends with round %(round)d."),
    Code.EDIT_REOPENS: _("The game is no longer over: it goes on with round %(round)d."),
    Code.EDIT_TIEBREAK: _("Round %(round)d becomes a tie-break."),
    Code.EDIT_NO_TIEBREAK: _("Round %(round)d is no longer a tie-break."),
    Code.EDIT_WINNER: _("The win goes to %(names)s."),
    Code.EDIT_UNCOUNTED: _("Hands of round %(rounds)s no longer count. They are kept."),
    Code.EDIT_COUNTED: _("Hands of round %(rounds)s count again."),
    Code.IN_ROUND: _("Round %(number)d: %(reason)s"),
    # Queries, and the answers to them
    Code.HAND_CONFLICT: _(
        "Another device has already entered %(points)d points for %(name)s in round %(number)d."
    ),
    Code.CONFLICT_CLOSED: _("That round is closed."),
    Code.ANSWER_CHANGE: _("Change it to %(points)d"),
    Code.ANSWER_KEEP: _("Keep %(points)d"),
    Code.ASK_LAID: _("Did %(name)s lay phase %(phase)d?"),
    Code.ANSWER_LAID: _("Laid"),
    Code.ANSWER_NOT_LAID: _("Not laid"),
    Code.ANSWER_ONLY_OUT: _("Only %(name)s went out"),
    Code.ANSWER_ANYWAY: _("Count it anyway"),
    Code.EDIT_REACHES_ON: _("This change affects the rest of the game."),
    Code.ANSWER_SAVE: _("Save the change"),
    Code.LIST_TAKEN: _("There is already a list called %(name)s."),
    Code.ANSWER_REPLACE: _("Replace it"),
    # Score sheets, whose column names and keywords are the same in every language
    Code.SHEET_ROW: _("Row %(row)d: %(cause)s"),
    Code.SHEET_ROW_AND_ROUND: _("Row %(row)d, round %(round)d: %(cause)s"),
    Code.SHEET_EMPTY: _("The sheet holds no game."),
    Code.SHEET_TOO_LARGE: _("A sheet can have %(most)d MB at most."),
    Code.SHEET_TOO_LONG: _("A sheet can have %(most)d rows at most."),
    Code.SHEET_TOO_WIDE: _("A sheet can have %(most)d columns at most."),
    Code.SHEET_WORKBOOK: _("This workbook or archive cannot be read. Save the sheet as .xlsx or CSV."),
    Code.SHEET_NOT_TEXT: _("The file is not text, or it is cut off. Save the sheet as CSV."),
    Code.SHEET_NO_HEADER: _(
        "No row names the columns. A sheet needs “player” and “points”, or a column or a row for each player."
    ),
    Code.SHEET_LACKS_PLAYER: _("The column “player” is missing. Give the names that heading."),
    Code.SHEET_LACKS_POINTS: _("The column “points” is missing. Give the scores that heading, or “cards”."),
    Code.SHEET_COLUMN_TWICE: _("Two columns have the same meaning. Remove or rename one."),
    Code.SHEET_QUOTE: _("A quotation mark is never closed, or a cell is far too long."),
    Code.SHEET_EXTRA_CELL: _(
        "There are more cells than columns. Put text that has a comma in quotation marks."
    ),
    Code.SHEET_NUMBER: _("“%(column)s” needs a whole number, not “%(text)s”."),
    Code.SHEET_YES_NO: _("“%(column)s” needs yes or no, not “%(text)s”."),
    Code.SHEET_RULE: _("“%(text)s” is not a rule that a sheet can state."),
    Code.SHEET_EVENT: _("“%(text)s” is not an event. Choose from %(choices)s."),
    Code.SHEET_EVENT_WITH_HAND: _("A “%(text)s” row cannot hold a hand. Give the hand a row of its own."),
    Code.SHEET_ROUND_MISSING: _("Round %(round)d is missing or still open, but later rounds follow."),
    Code.SHEET_HANDICAP_WHOSE: _("“%(text)s” needs a line “rule,handicap,NAME” above it."),
    Code.SHEET_HANDICAP_STRANGER: _("%(name)s has a handicap, but does not play in this sheet."),
    Code.SHEET_STRANGER: _("%(name)s is not in round 1 and has no “join” row. Check the spelling."),
    Code.SHEET_HAND_TWICE: _("%(name)s has two rows in round %(round)d."),
    Code.SHEET_POINTS_DIFFER: _("The cards count %(counted)d points, but the row says %(points)d."),
    Code.SHEET_LAID_DIFFERS: _("“laid” and “completed” contradict each other. Correct or empty one of them."),
    Code.SHEET_PHASE: _("%(name)s is on phase %(phase)d here, not on %(stated)d. Is the edition right?"),
    Code.SHEET_SCORE: _(
        "“%(text)s” is no score, such as 25, or 25/3 with the phase. "
        "If a spreadsheet has made a date of it, format the cells as text and type it again."
    ),
    Code.SHEET_TOTAL_DIFFERS: _(
        "The total of %(name)s is given as %(total)d, but the rounds add up to %(counted)d. "
        "Correct it, or remove it."
    ),
    Code.SHEET_STATE_LAID: _("Say so in a column “laid”, or in a pad’s cell, as in 60/yes or 60/no."),
    Code.SHEET_WHICH_TAB: _("Which tab of the workbook is meant? These hold a game: %(choices)s."),
    Code.ANSWER_TAB: _("Tab “%(text)s”"),
    Code.ANSWER_NONE_LAID: _("Not laid, here and wherever it is open"),
    Code.DATE_FUTURE: _("The date %(text)s lies in the future."),
    Code.GAME_KNOWN: _("This game is here already. A second copy would count its wins and tokens twice."),
    Code.SHEET_DATE: _("“%(text)s” is not a date since 1971. Write it as 2024-03-09."),
    Code.SHEET_DATE_ORDER: _(
        "Does “%(text)s” begin with the day or with the month? A date such as 2024-03-09 is clear."
    ),
    Code.ANSWER_DAY_FIRST: _("With the day"),
    Code.ANSWER_MONTH_FIRST: _("With the month"),
    Code.SHEET_ENCODING: _("The text is not Unicode, and was read as %(text)s. Check the names."),
    Code.SHEET_WRONG_ENCODING: _(
        "The file cannot be read as “%(text)s”. Name another encoding, such as windows-1252."
    ),
    Code.SHEET_SEVERAL_GAMES: _("The sheet holds %(count)d games, where one is expected."),
    Code.SHEET_TOO_MANY_GAMES: _("A sheet can have %(most)d games at most."),
    Code.SHEET_WINNER: _("The winner “%(text)s” is not among this game’s players."),
    Code.SHEET_ROUNDS_OR_GAMES: _(
        "Nobody has 0 points. Is each row a round or a whole game? A column “Round” or “Game” would tell."
    ),
    Code.ANSWER_ROUNDS: _("Each row is a round"),
    Code.ANSWER_GAMES: _("Each row is a game"),
    Code.SHEET_PLAYER_OR_TOTAL: _(
        "Is “%(text)s” a player, or a sum of other columns? Rename or remove that column to make it clear."
    ),
    Code.SHEET_ROUND_OR_TOTAL: _(
        "Is row %(row)d a round, or the sum of the rounds? A column “Round” would tell."
    ),
    Code.ANSWER_ROUND: _("A round"),
    Code.ANSWER_PLAYER: _("A player"),
    Code.ANSWER_TOTAL: _("A sum"),
    Code.SHEET_NO_NAME: _("“%(text)s” belongs to no player. Give it a name, or leave it out."),
    Code.SHEET_RUNNING: _("The numbers were read as running totals."),
    Code.SHEET_MAYBE_RUNNING: _(
        "The numbers were read as each round’s points, but could be running totals. A row of totals would "
        "tell."
    ),
    Code.SHEET_TAKEN_AS_PLAYER: _("“%(text)s” was read as a player’s name."),
    Code.SHEET_ROW_LEFT_OUT: _("Row %(row)d (“%(text)s”) is left out: %(cause)s."),
    Code.SHEET_COLUMN_LEFT_OUT: _("Column %(row)d (“%(text)s”) is left out: %(cause)s."),
    Code.LEFT_ABOVE: _("it comes before the table"),
    Code.LEFT_NO_SCORES: _("it holds no scores"),
    Code.LEFT_NO_POINTS: _("nobody has a point in it"),
    Code.LEFT_SUMS: _("it adds up other cells"),
    Code.LEFT_OTHER_GAME: _("it is of another game"),
    Code.LEFT_BY_CHOICE: _("that was chosen"),
    # The phase check
    Code.CHECK_NO_CARDS: _("There are no cards to check."),
    Code.CHECK_TOO_MANY_CARDS: _("That is %(count)d cards, and a check takes %(most)d at most."),
    Code.CHECK_NO_SUCH_PHASE: _("There is no phase %(phase)d: choose from 1 to %(last)d."),
    Code.CHECK_COLOUR_NEEDED: _("This phase asks for a colour, so say which colour the %(card)s is."),
    Code.OTHER_PHASE: _("These cards make phase %(made)s, not phase %(wanted)d."),
    Code.STRICTER_ELSEWHERE: _("Editions disagree: in %(editions)s each group needs a number card."),
    Code.ALLOWED_ELSEWHERE: _("Editions disagree: %(editions)s allow a group of wilds alone."),
    Code.GROUP_MISSING: _("A group is missing: %(group)s."),
    Code.TOO_FEW_CARDS: _("This phase needs %(need)d cards. Cards that can count: %(have)d."),
    Code.NOT_CLOSE: _("These cards do not make this phase: %(phase)s."),
    Code.NOT_IN_SET: _("A set of %(number)ss takes no other number."),
    Code.RUN_DUPLICATE: _("The %(number)s is in the run twice."),
    Code.SKIP_IN_PHASE: _("A skip is never part of a phase."),
    Code.PHASE_ALL_WILD: _("A phase cannot be wilds alone."),
    Code.GROUP_ALL_WILD: _("In this edition each group needs a number card."),
    Code.GROUP_EXTRA: _("There is a group too many."),
    Code.FITS_NO_GROUP: _("Not every card fits one of the groups."),
    Code.NOT_IN_RUN: _("Not every card continues the run."),
    Code.WRONG_COLOUR: _("The cards of this group must share a colour."),
    Code.WRONG_PARITY: _("This group takes only odd numbers."),
    Code.RUN_WRAPS: _("Runs do not wrap from 12 to 1."),
    Code.RUN_TOO_LONG: _("A run from 1 to 12 has no room for a wild."),
    Code.OVERSIZE: _("There are more cards than the phase needs. They fit, so that is fine."),
    Code.ACTION_IN_PHASE: _("An action card is never part of a phase."),
    Code.JOKER_RANGE: _(
        "This joker stands only for a number from %(least)d to %(most)d, and none of those fits."
    ),
    Code.JOKER_COLOURS: _("The jokers’ colours are not checked. See that each shows a colour that fits."),
    Code.WILD_SWAP: _("A wild already stands for the %(number)s, and a wild that is down is never swapped."),
    Code.WILD_BARRED: _("This phase is played without wilds."),
    Code.NOT_RAINBOW: _("A rainbow set has each of the four colours only once."),
    Code.ROUND_OVER: _("The round ended when somebody went out."),
    Code.ADDS_OUT_OF_TURN: _("Cards are added only in one’s own turn."),
    Code.LAYS_OUT_OF_TURN: _("A phase is laid only in one’s own turn."),
    Code.PHASE_NOT_DOWN: _("Nothing may be added until one’s own phase is down."),
    Code.PHASE_DOWN_ALREADY: _("Each player lays only one phase a round."),
    # Rulings, and what a table plays in their place
    Code.QUESTION_TOO_LONG: _("A question can have %(most)d characters at most."),
    Code.OWN_FLOATING: _("We play with floating: you must discard to go out."),
    Code.OWN_FIXED_ROUNDS: _("We play fixed rounds: everyone moves on, laid or not."),
    Code.OWN_LAST_ROUND: _("The game ends after round %(last)d."),
    Code.OWN_LOWEST_TOTAL: _("The lowest total wins, and equal totals share the win."),
    Code.OWN_POINTS: _(
        "We count %(low)d points for 1 to 9, %(high)d for 10 to 12, %(skip)d for a skip or another action "
        "card, and %(wild)d for a wild."
    ),
    Code.OWN_RUNS_WRAP: _("Our runs wrap: 1 follows 12."),
    Code.OWN_LIST: _("We play the phases of the list “%(name)s”."),
    Code.OWN_ANY_ORDER: _("We play the phases in any order: choose an open one before each round."),
    Code.OWN_FINISHERS: _("We play on until %(count)d players have finished."),
    Code.OWN_JOKER_FIRST: _("We add the Joker’s 20 first, and then double."),
    Code.OWN_ONE_CARD_TURNS: _("We play one card a turn: draw onto your open sequence, or bank it."),
    # Num Stop
    Code.NUMSTOP_BUST_SHADOW: _("a Shadow was drawn"),
    Code.NUMSTOP_BUST_VALUE: _("the value %(value)d twice in a row"),
    Code.NUMSTOP_BUST_COLOUR: _("%(colour)s three times in a row"),
    Code.NUMSTOP_BUST: _("Bust! %(player)s scores nothing: %(why)s."),
    Code.NUMSTOP_BUST_CANCELLED: _("Quantique saves %(player)s from a bust (%(why)s) and is used up."),
    Code.NUMSTOP_ACTION_CANCELLED: _("Quantique shields %(player)s from that card and is used up."),
    Code.NUMSTOP_BANKED: _("%(player)s banks %(points)d."),
    Code.NUMSTOP_TAKEN_OVER: _("%(player)s takes over the sequence of %(target)s with Infini."),
    Code.NUMSTOP_MISSES_TURN: _("%(player)s misses a turn."),
    Code.NUMSTOP_LEFT_OPEN: _("The open sequence of %(player)s scores nothing."),
    Code.NUMSTOP_NOT_YOUR_TURN: _("It is %(up)s’s turn, not %(player)s’s."),
    Code.NUMSTOP_TURNS_PLAYED: _("All agreed turns are played. End the round."),
    Code.NUMSTOP_NO_TURNS_LEFT: _("%(player)s has had all their turns in this round."),
    Code.NUMSTOP_RAINBOW_DRAW: _("After a Rainbow, %(player)s must draw again."),
    Code.NUMSTOP_MALUS_DRAWS: _("The Malus makes %(player)s draw %(count)d more."),
    Code.NUMSTOP_DRAW_OR_BANK: _("%(player)s must draw or bank first."),
    Code.NUMSTOP_NOTHING_TO_TAKE: _("Infini needs a sequence that was just banked or lost to a Shadow."),
    Code.NUMSTOP_BUST_FOR_GOOD: _("Infini cannot save a sequence that bust on a value or a colour."),
    Code.NUMSTOP_OWN_SEQUENCE: _("Infini takes over another player’s sequence, never one’s own."),
    Code.NUMSTOP_NEEDS_OPPONENT: _("This card is played on another player."),
    Code.NUMSTOP_SEQUENCE_ENDED: _("The sequence of %(player)s has already ended by then."),
    Code.NUMSTOP_GAME_OVER: _("The game is over."),
    Code.NUMSTOP_NOT_PLAYING: _("%(player)s is not in the game."),
    Code.NUMSTOP_ALREADY_PLAYING: _("%(player)s is already in the game."),
    Code.NUMSTOP_SEATS_DIFFER: _("The players have changed meanwhile. Have another look."),
    Code.NUMSTOP_ROUND_REACHED: _("The game is already in round %(round)d."),
    Code.NUMSTOP_ROUNDS_RANGE: _("A game has 1 to %(most)d rounds."),
    Code.NUMSTOP_TURNS_RANGE: _("A round has 1 to %(most)d turns for each player."),
    Code.NUMSTOP_VALUE_RANGE: _("A card’s value goes from 0 to %(most)d."),
    Code.NUMSTOP_MALUS_RANGE: _("A Malus makes a player remove or draw 1 to %(most)d cards."),
    Code.NUMSTOP_TOO_MANY_CARDS: _("A sequence can have %(most)d cards at most."),
    Code.NUMSTOP_NO_CARDS: _("No cards were given. Write them in order, like R3 B5 rainbow7 joker."),
    Code.NUMSTOP_UNKNOWN_CARD: _("“%(text)s” is not a Num Stop card. Cards look like R3, shadow4 or joker."),
    Code.NUMSTOP_NO_SUCH_ENTRY: _("That entry no longer exists."),
    Code.NUMSTOP_TOTAL_TWICE: _("%(points)d has just been entered for %(player)s."),
    Code.NUMSTOP_ANSWER_ADD: _("Add %(points)d as well"),
    Code.NUMSTOP_EDIT: _("This correction changes the game:"),
    Code.NUMSTOP_EDIT_TOTAL: _("%(player)s has %(new)d instead of %(old)d."),
    Code.NUMSTOP_EDIT_REOPENS: _("The game is no longer over."),
    Code.NUMSTOP_EDIT_OPEN: _("A sequence of %(player)s is not banked."),
    Code.NUMSTOP_ASK_ENDING: _("The turn of %(player)s no longer has an end. How did it end?"),
    Code.NUMSTOP_ANSWER_NOTHING: _("It scored nothing"),
    Code.NUMSTOP_ANSWER_BANKED: _("Stopped, and banked %(points)d"),
    Code.NUMSTOP_ANSWER_OPEN: _("The sequence stayed open"),
}

SEVERAL = {
    Code.WON_REPLAY: _(
        "%(names)s were level on %(total)d points, both went out in the tie-break, and share the win."
    ),
    Code.WON_FIXED_ROUNDS: _(
        "After the last round, %(names)s have the fewest points, %(total)d each, and share the win."
    ),
    Code.WON_STOPPED: _(
        "The game was stopped early. %(names)s are level in phases completed (%(completed)d) and points "
        "(%(total)d)."
    ),
    Code.WON_STOPPED_FIXED_ROUNDS: _(
        "The game was stopped early. %(names)s have the fewest points, %(total)d each, and share the win."
    ),
    Code.EDIT_UNCOUNTED: _("Hands of rounds %(rounds)s no longer count. They are kept."),
    Code.EDIT_COUNTED: _("Hands of rounds %(rounds)s count again."),
}
"""For more than one winner or round."""

_LONGEST_QUOTE = 40
_ABOUT_CARDS = {
    *(Code.NOT_IN_SET, Code.RUN_DUPLICATE, Code.WILD_SWAP, Code.RUN_WRAPS, Code.RUN_TOO_LONG),
    *(Code.SKIP_IN_PHASE, Code.PHASE_ALL_WILD, Code.WILD_BARRED, Code.OWN_POINTS, Code.OWN_RUNS_WRAP),
}
"""Their `number` is a card's, and their words follow the table's deck."""


def say(reason: Reason, names: Mapping[int, str] | None = None, **more: object) -> str:
    """`names` are for a reason that knows players by id, and `more` adds to its values."""
    code, values = Code(reason.code), {**reason.values, **more}
    worded = {name: _worded(name, value, names or {}) for name, value in values.items()}
    several = any(isinstance(value, tuple) and value[1:] for value in map(values.get, ("names", "rounds")))
    texts = SEVERAL if several and code in SEVERAL else TEXTS
    if code in _ABOUT_CARDS:
        rank = terms.rank_name(number) if isinstance(number := values.get("number"), int) else ""
        return terms.own_cards(str(texts[code])) % {**worded, "number": rank}
    return str(_composed(code, values, worded) or str(texts[code]) % worded)


def _worded(name: str, value: object, names: Mapping[int, str]) -> object:
    match name, value:
        case _, Reason() as cause:
            return say(cause, names)
        case _, Card() as card:
            return terms.card_name(card)
        case _, Group() as group:
            return terms.group_name(group)
        case _, Phase() as phase:
            return terms.phase_name(phase)
        case "colour", str(colour):
            return terms.colour_name(colour)
        case "player" | "target" | "up", int(player):
            return names.get(player, "?")
        case "choices", tuple(choices):
            return ", ".join(choices)
        case "made" | "worths", tuple(choices):
            return terms.either(choices)
        case "names" | "rivals" | "rounds" | "editions", tuple(items):
            return terms.names_list(names.get(item, item) if name == "names" else item for item in items)
        case "text", _:
            text = " ".join(str(value).split())
            return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
    return value


def _composed(code: Code, values: Mapping[str, Any], worded: Mapping[str, object]) -> Any:
    """The sentences whose form hangs on their values. None for any other."""
    match code:
        case Code.OTHER_PHASE if values.get("name"):
            return _("These cards make phase %(made)s, but %(name)s is on phase %(wanted)d.", **worded)
        case Code.RUN_LACKS | Code.RUN_LACKS_END:
            joined = terms.names_list if code is Code.RUN_LACKS else terms.either
            lacks = _("The run lacks %(cards)s.", cards=joined(map(terms.one_card, values["numbers"])))
            more = values.get("more", 0)
            too = ngettext("It needs one more card too.", "It needs %(num)d more cards too.", more)
            return f"{lacks} {too}" if more else lacks
        case Code.WILDS_WENT:
            places = [terms.either(map(terms.one_card, numbers)) for numbers in values["places"]]
            return ngettext(
                "The run’s wild is in use, as %(cards)s.",
                "The run’s wilds are in use, as %(cards)s.",
                len(places),
                cards=terms.names_list(places),
            )
        case Code.GROUP_SHORT:
            short = max(1, values["group"].size - values["have"])
            return ngettext(
                "A group is one card short: %(group)s.",
                "A group is %(num)d cards short: %(group)s.",
                short,
                **worded,
            )
        case Code.WRONG_COLOUR if values["colour"]:
            return _("Every card of this group must be %(colour)s.", **worded)
        case Code.WRONG_PARITY if values["kind"] is GroupKind.EVEN:
            return _("This group takes only even numbers.")
        case Code.REGROUP:
            groups = (terms.cards_text(one.card for one in laid.cards) for laid in values["groups"])
            return _("Grouped another way, the cards make the phase: %(groups)s", groups=" / ".join(groups))
        case Code.OWN_PHASES:
            return ngettext("We play one phase.", "We play %(num)d phases.", values["count"])
        case Code.CHANGE_MOVED_ON if values["count"] > 1:
            return _("%(name)s moves on %(count)d phases.", **worded)
        case Code.OWN_MERCY if values["count"] == 1:
            return _("Mercy: whoever misses a phase moves on anyway, except from the last.")
        case Code.OWN_STAKE if not values["count"]:
            return _("We play with no stake: no tokens move by rank.")
        case Code.OWN_STAKE:
            return ngettext(
                "Our stake is %(num)d token: the first wins it, and the last pays it.",
                "Our stake is %(num)d tokens: the first wins it, the last pays it, and the places between "
                "are spaced evenly.",
                values["count"],
            )
        case Code.OWN_FORFEIT if not values["count"]:
            return _("We play with no forfeit: leaving is free.")
        case Code.OWN_FORFEIT:
            return ngettext(
                "Leaving from round 2 on costs %(num)d token in place of your loss, until there is a winner.",
                "Leaving from round 2 on costs %(num)d tokens in place of your loss, "
                "until there is a winner.",
                values["count"],
            )
        case Code.NUMSTOP_BANKED if not values["points"]:  # Quick mode enters a bust as a total of 0.
            return _("%(player)s scores nothing.", **worded)
        case Code.NUMSTOP_EDIT_UNFIT:
            return ngettext(
                "%(num)d later entry no longer fits. It is kept, but does not count.",
                "%(num)d later entries no longer fit. They are kept, but do not count.",
                values["count"],
            )
    return None
