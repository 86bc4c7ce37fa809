"""The round sheet: hands that were read or typed, and count nowhere until they are saved.

The browser keeps the `Draft`, and a `Sheet` changes it. `preview.py` says what saving it would do.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from scorer.cards import Card, Colour
from scorer.reasons import Answers
from scorer.tenphase import submissions
from scorer.tenphase.entries import Hand, PlayerId
from scorer.tenphase.hands import Held, why_impossible
from scorer.tenphase.state import Game, Line

_NEARLY = 0.6
"""The share of their cards that two showings of one hand have in common, at least."""
_MOST_ASIDE = 2
"""Of the earlier showings that are nobody's, so many are kept."""
_CARDS_TO_TRUST_AN_INK = 2


@dataclass
class DraftCard:
    id: str
    card: str | None
    """Its notation. Empty if it is not counted, and None while it is unknown."""
    photo: str = ""
    place: int | None = None
    """In the photo. None if a person added it."""
    odds: dict[str, float] = field(default_factory=dict)
    """What the reader takes it for, the likeliest first; "" is no card. Empty once a person has said."""


@dataclass
class Showing:
    """Cards that came together: held up once, in one photo, in one heap on the table, or tapped in."""

    id: str
    cards: list[DraftCard]
    photo: str = ""
    player: PlayerId | None = None
    replaces: list[str] = field(default_factory=list)
    """The showings that it corrects. They count again if it leaves their row."""
    heap: bool = False
    guessed: bool = False
    """Its player is a guess from the seats."""


@dataclass
class Row:
    digits: str = ""
    """A typed total, which goes before any cards."""
    out: bool = False
    seen: str = ""
    """The fingerprint of the stored hand that the person chose to change."""
    answers: dict[str, str] = field(default_factory=dict)
    saved: bool = False
    """Such a row is kept, and shows again if an undo takes its hand back."""


@dataclass
class Draft:
    rows: dict[PlayerId, Row] = field(default_factory=dict)
    showings: list[Showing] = field(default_factory=list)
    turn: PlayerId | None = None
    """Whose row the input fills."""
    picked: bool = False
    """A person chose that row."""
    typing: bool = False
    """Its hand may be half typed, and so is not questioned yet."""
    latest: str = ""
    """The showing that came last."""

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Draft":
        """The reverse of `asdict`."""
        rows = {int(player): Row(**row) for player, row in data.get("rows", {}).items()}
        showings = [
            Showing(**one | {"cards": [DraftCard(**card) for card in one["cards"]]})
            for one in data.get("showings", ())
        ]
        return replace(cls(**data), rows=rows, showings=showings)


Place = tuple[str, int | None, Card | None]
"""A photo, a place in it, and the card that was confirmed there."""


class Sheet:
    def __init__(
        self,
        game: Game,
        number: int,
        draft: Draft,
        owner: PlayerId | None = None,
        places_of: Callable[[Hand], Iterable[Place]] = lambda _hand: (),
    ) -> None:
        """`owner` is the player whose phone this is. `places_of` tells where a stored hand's cards lay."""
        self.game, self.round, self.draft = game, game.round(number), draft
        self._owner, self._places_of = owner, places_of
        self._lines = {line.player: line for line in self.round.lines}
        for player in self._lines:
            draft.rows.setdefault(player, Row())
        for showing in draft.showings:
            if showing.player not in self._lines:
                showing.player = None
        turn = draft.turn
        if turn not in self._lines or (
            self._lines[turn].hand and not (draft.picked or self.is_drafted(turn))
        ):
            self._move_on(turn or (self.round.out.player if self.round.out else None))

    # What the draft holds

    def showings(self, player: PlayerId) -> list[Showing]:
        own = [one for one in self.draft.showings if one.player == player]
        replaced = {earlier for one in own for earlier in one.replaces}
        return [one for one in own if one.id not in replaced]

    def showing(self, showing_id: str) -> Showing | None:
        return next((one for one in self.draft.showings if one.id == showing_id), None)

    def cards(self, player: PlayerId) -> list[DraftCard]:
        """The cards of the player's row, with those that are not counted."""
        return [card for one in self.showings(player) for card in one.cards]

    def is_drafted(self, player: PlayerId) -> bool:
        row, stored = self.draft.rows[player], self._lines[player].hand
        if stored:
            return not row.saved and bool(row.out or row.digits or self.showings(player))
        return bool(row.out or row.digits or _held(self.cards(player)))

    def before(self, showing: Showing) -> PlayerId | None:
        """Whose cards this showing can be joined to."""
        earlier = self.draft.showings[: self.draft.showings.index(showing)]
        owners = [one.player for one in earlier if one.player and not one.heap]
        player = showing.player if showing.replaces else owners[-1] if owners else None
        if not player or showing.heap or not self.is_drafted(player):
            return None
        others = [one for one in earlier if one.id in showing.replaces] or self.showings(player)
        count = sum(len(_held(one.cards)) for one in (showing, *others))
        edition = self.game.rules.edition
        return (
            player if showing not in others and (count <= edition.hand_size or edition.larger_hands) else None
        )

    # What a person does

    def turn_to(self, player: PlayerId | None, picked: bool = False) -> None:
        self.draft.turn, self.draft.picked, self.draft.typing = player, picked, False

    def pick(self, player: PlayerId) -> None:
        """Chooses the row that the input fills. A second tap lets it go."""
        if self.draft.picked and self.draft.turn == player:
            self._move_on(player)
        else:
            self.turn_to(player, picked=True)

    def has_seen(self, player: PlayerId, fingerprint: str) -> None:
        """Notes which stored hand a row showed when it was tapped."""
        if not self.is_drafted(player):
            self.draft.rows[player].seen = fingerprint

    def type_total(self, player: PlayerId, digits: str) -> None:
        self._edit(player).digits = digits
        self.turn_to(player, self.draft.picked and self.draft.turn == player)
        self.draft.typing = True

    def erase(self, player: PlayerId) -> None:
        if digits := self._edit(player).digits:
            self.type_total(player, digits[:-1])
        elif held := _held(self.cards(player)):
            held[-1].card, held[-1].odds = "", {}

    def add_card(self, player: PlayerId, card: str, typed: bool = False) -> None:
        Held.parse(card)
        self._edit(player).digits, self.draft.typing = "", typed
        own = self.showings(player)
        showing = own[-1] if own else self._blank_showing(player)
        photos = {one.photo for one in own} - {""}
        photo = photos.pop() if len(photos) == 1 else ""
        showing.cards.append(DraftCard(f"{showing.id}+{len(showing.cards)}", card, photo))

    def set_card(self, player: PlayerId, card_id: str, card: str) -> DraftCard | None:
        """Corrects a card, or with "" removes it. None if the row no longer holds that card."""
        notation = card and str(Card.parse(card))
        self._edit(player)
        found = next((one for one in self.cards(player) if one.id == card_id), None)
        if found:
            found.card, found.odds = notation, {}
        return found

    def set_out(self, player: PlayerId) -> None:
        self._edit(player).out = True
        self._move_on(player)

    def answer(self, player: PlayerId, answers: Answers) -> None:
        """Takes one of the choices of the row's objection, or whether the player laid."""
        if f"keep-{player}" in answers:
            self.clear(player)
        else:
            self._open(player).answers.update(answers)
            if self.draft.turn == player and not self.draft.picked:
                self._move_on(player)
            self.draft.typing = False

    def clear(self, player: PlayerId) -> None:
        """Drops the row's draft, so that it shows what is stored."""
        self._reset(player)
        self.turn_to(player)
        if self._lines[player].hand:
            self._move_on(player)

    def mark_saved(self) -> None:
        for player, row in self.draft.rows.items():
            row.saved, row.seen = row.saved or (player in self._lines and self.is_drafted(player)), ""
        self.draft.latest = ""
        self._move_on(self.draft.turn)

    # Showings

    def show(self, showing: Showing, named: PlayerId | None = None) -> None:
        """Find the row for new cards. `named` is who was asked for theirs as they came into view."""
        draft = self.draft
        if self.showing(showing.id):
            return
        latest = self.showing(draft.latest)
        last = latest.player if latest else None
        if draft.turn and named in self._lines and self._is_empty(named) and not self._is_empty(draft.turn):
            draft.picked = False  # That row was opened while these cards were being held up.
        if draft.picked and draft.turn:
            named = last = draft.turn
            self._open(named)
        elif named not in self._lines or self.is_drafted(named):
            named = draft.turn
        corrected = self._corrected_by(showing, [last] if draft.picked else self._lines, last)
        if corrected and self._adds_nothing(showing, corrected):
            pass
        elif corrected:
            self._put(showing, corrected, replacing=True)
        elif last and self._make_one_hand(last, showing, named):
            self._put(showing, last)
        elif named:
            self._put(showing, named, replacing=True)
        aside = [one.id for one in draft.showings if not (one.player or one.heap)]
        self._discard(aside[:-_MOST_ASIDE])
        draft.showings.append(showing)
        draft.latest = showing.id
        if showing.player:
            self._move_on(showing.player)

    def _corrected_by(
        self, showing: Showing, players: Iterable[PlayerId | None], last: PlayerId | None
    ) -> PlayerId | None:
        """Whose hand these cards show again, or show with more beside them. One card alike may be chance."""
        new, alike = _names(showing.cards), {}
        for player in filter(None, players):
            old = _names(self.cards(player) if self.is_drafted(player) else stored_cards(self._lines[player]))
            shared = (old & new).total()
            fewer, more = sorted((old.total(), new.total()))
            nearly = shared >= _NEARLY * more and (shared > 1 or player == last)
            numbered = any(Card.parse(card).number for card in old & new)
            within = player == last and shared == fewer and numbered and (shared > 1 or more == 2)
            if shared and (nearly or within):
                alike[player] = shared / more, player == last
        return max(alike, key=alike.__getitem__, default=None)

    def _adds_nothing(self, showing: Showing, player: PlayerId) -> bool:
        """A glimpse of a whole hand, or the reader's word against a person's, is set aside."""
        old, new = _held(self.cards(player)), _held(showing.cards)
        if not self.is_drafted(player):
            return False
        if len(new) < len(old) and self.fits(player, len(old)):
            return len(new) < len(old) - 1 or not self.fits(player, len(new))
        return len(new) == len(old) and not self.draft.picked and any(not card.odds for card in old)

    def _make_one_hand(self, player: PlayerId, showing: Showing, named: PlayerId | None) -> bool:
        had, more = len(_held(self.cards(player))), len(_held(showing.cards))
        row = self.draft.rows[player]
        if row.digits or row.out or not self.is_drafted(player):
            return False
        is_whole = had + more == self.game.rules.edition.hand_size and self.fits(player, had + more)
        each_fits = self.fits(player, had) and named not in (None, player) and self.fits(named or 0, more)
        return is_whole and not each_fits

    def fits(self, player: PlayerId, count: int) -> bool:
        """Whether the player can be left with so many cards."""
        line, edition = self._lines[player], self.game.rules.edition
        held = Held(0, (Card(1),) * count)
        return not (line.needs and why_impossible(edition, held, line.needs, line.marked or None))

    def give(self, showing: Showing, player: PlayerId) -> None:
        """Moves a showing to a player, whose cards change places with it or are set aside."""
        source, showing.player = showing.player, None
        self._edit(player)
        vacant = source if source and source != player and not self.is_drafted(source) else None
        for other in self.showings(player):
            self._discard(other.replaces)
            other.player, other.replaces = vacant, []
        self._changed(source)
        self._put(showing, player)
        self._move_on(source if source and not self.is_drafted(source) else player, inclusive=True)

    def join(self, showing: Showing) -> None:
        if player := self.before(showing):
            self._changed(showing.player)
            self._put(showing, player)
            self._move_on(player)

    def drop(self, player: PlayerId | None, showing_id: str) -> None:
        """Removes a showing from its row. A heap stays on the table, as nobody's."""
        if player:
            self._edit(player)
        if showing := self.showing(showing_id):
            showing.player, showing.guessed = None, False
            self._discard([showing.id])
        if player and not _held(self.cards(player)):
            self.turn_to(player)

    def lay_table(self, heaps: Sequence[Showing]) -> None:
        """Takes the heaps of a table photo, in place of any earlier ones. A heap's `player` is a guess."""
        for heap in self.draft.showings:
            self._changed(heap.player if heap.heap else None)
        self.draft.showings = [one for one in self.draft.showings if not one.heap]
        for heap in heaps:
            player, heap.player = heap.player, None
            if player and self._is_empty(player):
                self._put(heap, player)
                heap.guessed = True
            self.draft.showings.append(heap)
        self.draft.latest = ""
        self._move_on(self.round.out.player if self.round.out else None)

    def tap_heap(self, heap: Showing) -> None:
        """Gives a heap to the player whose turn it is, or takes it from its owner unless a row is picked."""
        turn, owner = self.draft.turn, heap.player
        if owner and (not self.draft.picked or owner == turn):
            self.drop(owner, heap.id)
        elif turn:
            self._changed(owner)
            self._edit(turn)
            for other in self.showings(turn):
                if other.guessed:
                    other.player, other.guessed = None, False
            self._put(heap, turn, replacing=not any(one.heap for one in self.showings(turn)))
            self._move_on(turn)

    def split(self, heap: Showing, places: Iterable[int | None]) -> None:
        """Splits a heap in two. Both parts are nobody's, and it is their owner's turn to take one."""
        apart = set(places)
        second = [card for card in heap.cards if card.place in apart]
        if second and len(second) < len(heap.cards):
            self.drop(heap.player, heap.id)
            heap.cards = [card for card in heap.cards if card not in second]
            self.draft.showings.append(Showing(f"{heap.id}/{second[0].place}", second, heap.photo, heap=True))

    # Bookkeeping

    def _is_empty(self, player: PlayerId) -> bool:
        return not (self._lines[player].hand or self.is_drafted(player))

    def _move_on(self, after: PlayerId | None, inclusive: bool = False) -> None:
        """To the next empty row, clockwise. A phone stops at its owner's, until it has filled another."""
        seats, owner = list(self._lines), self._owner
        cut = seats.index(after) + (not inclusive) if after in seats else 0
        seats = seats[cut:] + seats[:cut]
        others_drafted = any(self.is_drafted(player) for player in seats if player != owner)
        if owner in self._lines and not (self._lines[owner].hand or others_drafted):
            seats = [owner]
        self.draft.turn = next(filter(self._is_empty, seats), None)
        self.draft.picked = self.draft.typing = False

    def _reset(self, player: PlayerId) -> None:
        own = [one for one in self.draft.showings if one.player == player]
        for showing in own:
            showing.player, showing.guessed = None, False
        self._discard(one.id for one in own)
        self.draft.rows[player] = Row()

    def _discard(self, showing_ids: Iterable[str]) -> None:
        gone = set(showing_ids)
        for showing in self.draft.showings:
            if showing.id in gone:
                showing.player = None
        self.draft.showings = [one for one in self.draft.showings if one.heap or one.id not in gone]

    def _open(self, player: PlayerId) -> Row:
        """The row, to be changed. It starts from the stored hand, if the person has seen that."""
        seen = self.draft.rows[player].seen
        line = self._lines[player]
        if not self.is_drafted(player):
            self._reset(player)
            self.draft.rows[player].seen = seen
            if line.hand and seen == submissions.fingerprint(line):
                self._copy(line, line.hand)
        self.draft.rows[player].saved = False
        return self.draft.rows[player]

    def _copy(self, line: Line, hand: Hand) -> None:
        places, cards = list(self._places_of(hand)), stored_cards(line)
        for card in cards:
            if found := next((one for one in places if str(one[2]) == card.card), None):
                card.photo, card.place, _ = places.pop(places.index(found))
        cards += [
            DraftCard(f"{photo}.{place}", "", photo, place) for photo, place, card in places if not card
        ]
        for photo in [*(hand.photo or "").split(), ""]:
            own = [card for card in cards if card.photo == photo]
            self.draft.showings.append(Showing(f"{line.player}.{photo}", own, photo, line.player))
        if not hand.held.items and not hand.held.out:
            self.draft.rows[line.player].digits = str(hand.held.points)

    def _edit(self, player: PlayerId) -> Row:
        row = self._open(player)
        row.out = False
        self._changed(player)
        return row

    def _changed(self, player: PlayerId | None) -> None:
        """Answers hold only for the hand that they were about."""
        if player:
            self.draft.rows[player].answers = {}

    def _blank_showing(self, player: PlayerId) -> Showing:
        taken = {one.id for one in self.draft.showings}
        name = next(f"typed-{n}" for n in range(len(taken) + 1) if f"typed-{n}" not in taken)
        self.draft.showings.append(Showing(name, [], player=player))
        return self.draft.showings[-1]

    def _put(self, showing: Showing, player: PlayerId, replacing: bool = False) -> None:
        showing.player = None
        self._edit(player).digits = ""
        showing.replaces = [one.id for one in self.showings(player) if one.cards] if replacing else []
        showing.player, showing.guessed = player, False


def _held(cards: Iterable[DraftCard]) -> list[DraftCard]:
    return [card for card in cards if card.card != ""]


def _names(cards: Iterable[DraftCard]) -> Counter[str]:
    return Counter(card.card for card in cards if card.card)


def stored_cards(line: Line) -> list[DraftCard]:
    items = line.hand.held.items if line.hand else ()
    return [DraftCard(f"{line.player}.{at}", str(item)) for at, item in enumerate(items)]


def deck_inks(game: Game) -> frozenset[Colour]:
    """The inks of the table's deck; empty until saved hands show exactly as many as it has."""
    rounds = (played for played in (*game.rounds, game.current) if played)
    hands = (line.hand for played in rounds for line in played.lines if line.hand)
    counts = Counter(card.colour for hand in hands for card in hand.held.cards if card.colour)
    inks = frozenset(ink for ink, count in counts.items() if count >= _CARDS_TO_TRUST_AN_INK)
    return inks if len(inks) == game.rules.edition.ink_count else frozenset()
