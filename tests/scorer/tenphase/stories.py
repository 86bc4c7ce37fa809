"""What happened at a table, told once rightly and once with slips that are corrected later."""

import random
from dataclasses import dataclass, replace
from functools import partial

from scorer import Code, RuleError
from scorer.editions import EDITIONS
from scorer.reasons import Query
from scorer.tenphase import (
    OUT,
    Declare,
    Hand,
    Held,
    MarkLaid,
    Rules,
    Stop,
    admit,
    players,
    start,
    submissions,
)
from tests.scorer.tenphase.playing import NAMES
from tests.scorer.tenphase.random_games import DECK, VARIANTS


def tell(game, number, decide, laid=None, **answers):
    """As a screen does it: say truly who laid, insist on the rest, and close the round with its last hand."""
    try:
        entries = decide(game, answers=answers)
        if entries and number <= len(game.rounds):
            submissions.confirm_edit(game, entries, answers)
    except Query as query:
        false = Code.ANSWER_NOT_LAID if laid else Code.ANSWER_LAID
        chosen = next(fields for label, fields in query.choices if label.code != false)
        return tell(game, number, decide, laid, **answers | chosen)
    game = admit(game, *entries)
    return admit(game, *submissions.close_if_ready(game, number))


@dataclass(frozen=True)
class Holds:
    round: int
    player: int
    held: Held
    laid: bool
    says_laid: bool = False
    """Whether the table says it unasked. Cards need no word, and nor does a total after a mark."""

    def __call__(self, game):
        said = {f"laid-{self.player}": str(int(self.laid))} if self.says_laid else {}
        enter = partial(submissions.enter_hands, hands=[Hand(self.round, self.player, self.held)])
        return tell(game, self.round, enter, self.laid, **said)


@dataclass(frozen=True)
class Joins:
    round: int
    player: int
    start: players.Start
    holds_cards: bool

    def __call__(self, game):
        name = NAMES[self.player - 1]
        return admit(game, *players.join(game, self.round, self.player, name, self.start, self.holds_cards))

    def correct(self, game):
        joined = game.player(self.player).joined
        return admit(game, *players.set_start(game, joined, self.player, self.start))


@dataclass(frozen=True)
class Enters:
    entry: object

    def __call__(self, game):
        return tell(game, getattr(self.entry, "round", 1), lambda game, answers: [self.entry])


def true_story(rng, edition, variant):
    """Each thing that happens, with the game before it, and the game at the end."""
    rules = Rules(EDITIONS[edition], stake=10, forfeit=15, **VARIANTS[variant])
    game, story = start(rules, NAMES[: rng.randint(3, 4)]), []
    while game.current and len(story) < 45:
        event = _what_happens(rng, game)
        try:
            game, before = event(game), game
        except RuleError:
            continue
        story.append((before, event))
    return story, game


def _what_happens(rng, game):
    number, luck = game.current.number, rng.random()
    line = rng.choice(game.current.missing or game.current.lines)
    if luck < 0.15:
        player = rng.choice([*(one.id for one in game.players if one.left), len(game.players) + 1])
        return Joins(number, min(player, len(NAMES)), _any_start(rng, game), rng.random() < 0.5)
    if luck < 0.22 and len(game.current.lines) > 2 and line.hand is None and not line.out:
        return Enters(players.leave(game, number, line.player)[0])
    if luck < 0.23:
        return Enters(Stop())
    if line.phase is None:
        return Enters(Declare(number, line.player, rng.choice(game.player(line.player).open_phases)))
    if luck < 0.35 and _most_left(game, line):
        return Enters(MarkLaid(number, line.player))
    if not game.current.out or (game.rules.floating and luck < 0.45):
        return Holds(number, line.player, OUT, True)
    return _any_hand(rng, game, line, line.marked or rng.random() < 0.6)


def _any_start(rng, game):
    return players.Start(rng.randrange(game.rules.goal), 5 * rng.randrange(30))


def _most_left(game, line):
    return 10 - game.rules.phase(line.phase).size


def _any_hand(rng, game, line, laid):
    most = _most_left(game, line)
    laid = laid and most > 0
    held = Held.of_cards(rng.choices(DECK, k=rng.randint(1, most) if laid else 10))
    if rng.random() < 0.5:
        return Holds(game.current.number, line.player, held, laid)
    return Holds(
        game.current.number, line.player, Held.of_points(held.points), laid, says_laid=not line.marked
    )


def with_slips(seed, story):
    """The game that the story ends in after slips and their corrections, and the kinds of slip."""
    rng, game, owed, kinds = random.Random(seed), story[0][0], [], set()
    for rightly, event in story:
        # The table notices at the latest when the screen expects other players, or no longer a choice.
        if rng.random() < 0.05 or _expects(game) != _expects(rightly) or _is_refused(event, game):
            game, owed = _corrected(rng, game, owed), []
        kind, slips, correction = _slip(rng, game, event) if rng.random() < 0.4 else ("", [event], None)
        for slip in slips:
            game = slip(game)
        owed += [correction] if correction else []
        kinds.add(kind)
    return _corrected(rng, game, owed), kinds


def _expects(game):
    current = game.current
    lines = [(line.player, line.phase is None) for line in current.lines] if current else None
    return current and (current.number, current.tiebreak, lines)


def _is_refused(event, game):
    try:
        event(game)
    except RuleError:
        return True
    return False


def _slip(rng, game, event):
    match event:
        case Holds() if event.held.points:
            line = game.current.line(event.player)
            if line.marked and not _most_left(game, line):
                return "", [event], None
            fix = replace(event, says_laid=event.held.count is None)
            if not event.laid and rng.random() < 0.5:
                entered = replace(event, held=Held.of_points(event.held.points), laid=True, says_laid=False)
                stray = Enters(MarkLaid(event.round, event.player))
                return "stray mark", [stray, entered], fix
            return "hand", [_any_hand(rng, game, line, line.marked or rng.random() < 0.5)], fix
        case Joins() if event.player not in game.names:
            return "start", [replace(event, start=_any_start(rng, game))], event.correct
    return "", [event], None


def _corrected(rng, game, owed):
    """In any order, but a round that a slip has put after the end must first count again.

    What is left over is about a round that the table stopped in, and counts for nothing.
    """
    owed = rng.sample(owed, len(owed))
    while correction := next((one for one in owed if _is_reachable(game, one)), None):
        owed.remove(correction)
        game = correction(game)
    return game


def _is_reachable(game, correction):
    if isinstance(correction, Holds) and correction.round > len(game.rounds) + bool(game.current):
        return False
    return not _is_refused(correction, game)
