"""What saving a round sheet would do to the game, and the entries that it saves."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorer.cards import Card
from scorer.reasons import Answers, Code, Query, Reason, RuleError
from scorer.tenphase import submissions
from scorer.tenphase.draft import DraftCard, Sheet, stored_cards
from scorer.tenphase.entries import Entry, Hand, PlayerId
from scorer.tenphase.hands import OUT, Held
from scorer.tenphase.state import Game, Line, Round
from scorer.tenphase.validation import admit

_SURE = 0.9
"""A card whose points are less likely than this is asked about."""


@dataclass(frozen=True)
class SheetRow:
    stored: Line
    line: Line
    """As saving would leave it."""
    drafted: bool
    cards: Sequence[DraftCard]
    doubts: Sequence[DraftCard]
    objection: RuleError | None
    entries: Sequence[Entry]
    next_phase: int | None
    """None if the player finishes or will choose, and while it is open whether they laid."""

    @property
    def unsaved(self) -> bool:
        return bool(self.entries or self.objection)

    @property
    def is_questioned(self) -> bool:
        return bool(self.doubts or self.objection)


@dataclass(frozen=True)
class Preview:
    rows: Sequence[SheetRow]
    round: Round
    """With the hands that nothing stands against."""


def preview_of(sheet: Sheet, answers: Answers | None = None) -> Preview:
    """The rows as saving would leave them. Each hand is weighed against those before it that passed."""
    game, number = sheet.game, sheet.round.number
    results: dict[PlayerId, tuple[Line | None, RuleError | None, list[Entry]]] = {}
    for line in sorted(sheet.round.lines, key=lambda line: _order(sheet, line.player)):
        player, row = line.player, sheet.draft.rows[line.player]
        if not sheet.is_drafted(player):
            continue
        said = {f"seen-{player}": row.seen, **row.answers, **(answers or {})}
        try:
            if any(card.card is None for card in _doubts(sheet, player)):
                raise RuleError(Code.CARD_UNNAMED, name=line.name)
            entries = _enter(game, _hand(sheet, player), said)
            game = admit(game, *entries)
            results[player] = None, None, entries
        except RuleError as error:
            results[player] = _regardless(sheet, game, player), error, []
    after, rows = game.round(number), []
    for stored in sheet.round.lines:
        player, drafted = stored.player, stored.player in results
        questioned, objection, entries = results.get(player, (None, None, []))
        line = questioned or after.line(player) or stored
        cards = _shown_cards(sheet, player) if drafted else stored_cards(line)
        doubts = _doubts(sheet, player) if drafted else []
        rows.append(
            SheetRow(stored, line, drafted, cards, doubts, objection, entries, _next_phase(sheet, line))
        )
    return Preview(rows, after)


def entries_to_save(sheet: Sheet, answers: Answers) -> list[Entry]:
    """The hands, and the end of the round if they complete it: one step of undo."""
    rows = sorted(preview_of(sheet, answers).rows, key=lambda row: _order(sheet, row.line.player))
    if objection := next((row.objection for row in rows if row.objection), None):
        raise objection
    for line in (row.line for row in rows if row.doubts and row.entries):
        if not answers.get(f"sure-{line.player}"):
            anyway = Reason(Code.ANSWER_ANYWAY), {f"sure-{line.player}": "1"}
            raise Query(Reason(Code.CARD_IN_DOUBT, {"name": line.name}), anyway)
    entries = [entry for row in rows for entry in row.entries]
    if entries and sheet.round.closed:
        submissions.confirm_edit(sheet.game, entries, answers)
    return entries + submissions.close_if_ready(admit(sheet.game, *entries), sheet.round.number)


def _regardless(sheet: Sheet, game: Game, player: PlayerId) -> Line | None:
    """What a questioned hand would score, if it is a hand at all."""
    try:
        return admit(game, _hand(sheet, player)).round(sheet.round.number).line(player)
    except RuleError:
        return None


def _order(sheet: Sheet, player: PlayerId) -> int:
    """Another player's hand may take the place of their "out", unless an answer has cleared that."""
    row = sheet.draft.rows[player]
    return 0 if f"alone-{player}" in row.answers else 2 if row.out or row.digits == "0" else 1


def _hand(sheet: Sheet, player: PlayerId) -> Hand:
    row, number = sheet.draft.rows[player], sheet.round.number
    if row.out:
        return Hand(number, player, OUT)
    names = " ".join(card.card for card in sheet.cards(player) if card.card)
    held = Held.of_points(int(row.digits)) if row.digits else Held.parse(names)
    photos = dict.fromkeys(one.photo for one in sheet.showings(player) if one.photo)
    return Hand(number, player, held, photo=" ".join(photos) or None)


def _shown_cards(sheet: Sheet, player: PlayerId) -> list[DraftCard]:
    row, asked = sheet.draft.rows[player], _doubts(sheet, player)
    if row.out or row.digits:
        return []
    return [card for card in sheet.cards(player) if card.card or (card.card is None and card in asked)]


def _doubts(sheet: Sheet, player: PlayerId) -> list[DraftCard]:
    """Those that could change the points or the phase."""
    row, edition, cards = sheet.draft.rows[player], sheet.game.rules.edition, sheet.cards(player)
    if row.out or row.digits:
        return []

    def worth(card: str) -> int:
        return edition.points.of(Card.parse(card)) if card else 0

    counted = [card for card in cards if card.card]
    unsure = [
        card
        for card in counted
        if card.odds
        and sum(odds for one, odds in card.odds.items() if worth(one) == worth(card.card or "")) < _SURE
    ]
    if len(counted) == edition.hand_size and not (unsure or edition.larger_hands):
        return []
    return [card for card in cards if card in unsure or card.card is None or (not card.card and card.odds)]


def _next_phase(sheet: Sheet, line: Line) -> int | None:
    rules = sheet.game.in_force
    if not line.hand or line.laid is None or line.phase not in rules.track or rules.edition.free_order:
        return None
    moves = line.laid or rules.fixed_rounds or (line.phase != rules.track[-1] and _gets_mercy(sheet, line))
    following = rules.track[rules.track.index(line.phase) + moves :]
    return following[0] if following and not sheet.round.tiebreak else None


def _gets_mercy(sheet: Sheet, line: Line) -> bool:
    if not sheet.round.closed:
        return 0 < sheet.game.in_force.mercy <= sheet.game.player(line.player).tries + 1
    shown = (one for one in sheet.game.changes if one.reason.code == Code.CHANGE_BY_MERCY)
    return any((one.round, one.player) == (sheet.round.number + 1, line.player) for one in shown)


def _enter(game: Game, hand: Hand, answers: Answers) -> list[Entry]:
    """A hand that another device has entered may stay: the answer `keep-3` holds its fingerprint."""
    try:
        return submissions.enter_hands(game, [hand], answers)
    except Query as query:
        if query.reason.code != Code.HAND_CONFLICT:
            raise
        before, after = (one.round(hand.round).line(hand.player) for one in (game, admit(game, hand)))
        assert before and after
        keeping = {f"keep-{hand.player}": submissions.fingerprint(before)}
        scores_alike = (after.points, after.laid) == (before.points, before.laid)
        if keeping.items() <= answers.items() or (scores_alike and f"laid-{hand.player}" not in answers):
            return []
        keep = Reason(Code.ANSWER_KEEP, {"points": before.points}), keeping
        raise Query(query.reason, keep, *query.choices, details=query.details) from query
