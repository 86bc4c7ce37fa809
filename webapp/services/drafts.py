"""Changes a round sheet's draft, with the photos and lessons that this takes, and saves it."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from scorer import Card
from scorer.tenphase import Entry, Game, Hand, Line, PlayerId
from scorer.tenphase.draft import Draft, DraftCard, Place, Sheet, Showing
from scorer.tenphase.kind import TEN_PHASE
from scorer.tenphase.preview import entries_to_save
from vision import SeenCard, seating
from vision.reading import Point
from webapp.services.games import Submission
from webapp.services.labels import photos_of, standing
from webapp.services.reader import teach
from webapp.store import Confirmed, Store, StoredPhoto

Action = Mapping[str, Any]
"""What was done on the sheet: `do` names it, and most have a `player`."""

_READINGS = ("show", "table")


def open_sheet(store: Store, game: Game, number: int, draft: Draft, owner: PlayerId | None = None) -> Sheet:
    return Sheet(game, number, draft, owner, partial(_places_of, store))


def act(store: Store, sheet: Sheet, action: Action) -> None:
    """Applies an action to the sheet. One on a player, a showing or a photo that has gone does nothing."""
    player = int(action.get("player") or 0)
    showing = sheet.showing(action.get("showing", ""))
    if player and not sheet.round.line(player):
        return
    if player and "seen" in action:
        sheet.has_seen(player, action["seen"])
    match action:
        case {"do": "pick"}:
            sheet.pick(player)
        case {"do": "turn"}:
            sheet.turn_to(player or None)
        case {"do": "total", "digits": str(digits)}:
            sheet.type_total(player, digits and str(int(digits)))
        case {"do": "erase"}:
            sheet.erase(player)
        case {"do": "add", "card": str(card)}:
            sheet.add_card(player, card, typed="typed" in action)
        case {"do": "card", "id": str(card_id), "card": str(card)}:
            changed = sheet.set_card(player, card_id, card)
            photo = store.photos.get(changed.photo) if changed else None
            if changed and photo and changed.place is not None:
                teach(store, photo, changed.place, Card.parse(card) if card else None)
        case {"do": "out"}:
            sheet.set_out(player)
        case {"do": "answer", "answers": dict(answers)}:
            sheet.answer(player, answers)
        case {"do": "clear"}:
            sheet.clear(player)
        case {"do": "saved"}:
            sheet.mark_saved()
        case {"do": "show", "photo": str(photo_id)} if photo := store.photos.get(photo_id):
            sheet.show(Showing(photo.id, _cards(photo, photo.places), photo.id), player)
        case {"do": "table", "photo": str(photo_id)}:
            photo = store.photos.get(photo_id)
            sheet.lay_table(_heaps(store, sheet, photo) if photo else [])
        case {"do": "drop", "showing": str(showing_id)}:
            sheet.drop(player, showing_id)
        case {"do": "give"} if showing:
            sheet.give(showing, int(action["to"]))
        case {"do": "join"} if showing:
            sheet.join(showing)
        case {"do": "heap"} if showing:
            sheet.tap_heap(showing)
        case {"do": "split"} if showing and (photo := store.photos.get(showing.photo)):
            sheet.split(showing, _beyond_widest_gap(photo, showing))


def save(sent: Submission, number: int, draft: Draft, actions: Sequence[Action]) -> None:
    """Store the hands, and note with their photos what the cards really are.

    `actions` are those that the device could not send before. A reading among them was never on its screen.
    """
    store = sent.store

    def decide(game: Game) -> list[Entry]:
        sheet = open_sheet(store, game, number, draft)
        for action in actions:
            if action["do"] not in _READINGS:
                act(store, sheet, action)
        entries = entries_to_save(sheet, sent.answers)
        for hand in entries:
            if isinstance(hand, Hand) and hand.held.cards and hand.held.cards == hand.held.items:
                for photo in photos_of(store, hand):
                    store.photos.confirm(photo.id, _confirmed(photo, hand, sheet), sent.game_id)
        return entries

    sent.record(TEN_PHASE, decide)


def _cards(photo: StoredPhoto, places: Collection[int]) -> list[DraftCard]:
    cards = []
    for place in places:
        seen, name = photo.places[place], None
        if not isinstance(seen, SeenCard):
            odds = dict.fromkeys(map(str, seen.guesses), 0.0)
        elif place < len(photo.reading.cards):
            name = str(seen.card)
            odds = {name: seen.confidence} | {
                str(one.card or ""): one.probability for one in seen.alternatives
            }
        else:
            name, odds = "", {str(seen.card): seen.confidence, "": 1 - seen.confidence}
        cards.append(DraftCard(f"{photo.id}.{place}", name, photo.id, place, odds))
    return cards


def _confirmed(photo: StoredPhoto, hand: Hand, sheet: Sheet) -> Confirmed:
    own = [
        one
        for one in sheet.cards(hand.player)
        if one.photo == photo.id and one.place in (None, *photo.places)
    ]
    cards = tuple((one.place, Card.parse(one.card)) for one in own if one.card)
    removed = frozenset(one.place for one in own if one.place is not None and one.card == "")
    return Confirmed({hand.player: cards}, removed, hand.held.notation)


def _places_of(store: Store, hand: Hand) -> Iterator[Place]:
    for photo in photos_of(store, hand):
        for confirmed in [one for one in standing(store, photo).confirmations if hand.player in one.hands][
            -1:
        ]:
            yield from ((photo.id, place, card) for place, card in confirmed.hands[hand.player])
            yield from ((photo.id, place, None) for place in sorted(confirmed.removed))


def _heaps(store: Store, sheet: Sheet, photo: StoredPhoto) -> list[Showing]:
    """Each with the player whose hand is missing and likely to be it."""
    played, groups, heaps = sheet.round, photo.reading.groups, seating.heaps(photo.reading)
    centres = [seating.centre([photo.places[place].index for place in heap]) for heap in heaps]
    seats = seating.seat_places([line.player for line in played.lines], _last_places(store, photo))

    def fits(player: PlayerId, heap: int) -> bool:
        return any(place in photo.unknown for place in heaps[heap]) or sheet.fits(player, len(groups[heap]))

    def propose(lines: Sequence[Line], barred: Collection[int]) -> dict[PlayerId, int]:
        places = {line.player: seats[line.player] for line in lines if line.player in seats}
        return seating.propose(places, centres, fits, max(0, len(lines) - (played.out is None)), barred)

    lone = {heap: centres[heap] for heap, group in enumerate(groups) if len(group) == 1}
    pile = seating.discard_pile(lone, seats.values())
    barred = set() if pile is None else {pile}
    # The cards of whoever has typed their hand in may still lie there.
    of_all = propose([line for line in played.lines if not line.out], barred)
    barred |= {of_all[line.player] for line in played.lines if line.hand and line.player in of_all}
    owners = {heap: player for player, heap in propose(played.missing, barred).items()}
    return [
        Showing(f"{photo.id}/{at}", _cards(photo, heap), photo.id, owners.get(at), heap=True)
        for at, heap in enumerate(heaps)
    ]


def _last_places(store: Store, new: StoredPhoto) -> dict[PlayerId, Point]:
    """Where each player's hand last lay in a photo of this table."""
    known: dict[PlayerId, Point] = {}
    for photo in store.photos.confirmed(new.game_id) if new.game_id else ():
        if photo.kind == "table" and photo.id != new.id and (confirmed := standing(store, photo).confirmed):
            for player, cards in confirmed.hands.items():
                if points := [photo.places[place].index for place, _ in cards if place is not None]:
                    known.setdefault(player, seating.centre(points))
    return known


def _beyond_widest_gap(photo: StoredPhoto, heap: Showing) -> list[int]:
    """Taken nearest first, all cards on one side of the widest gap come before any on the other."""
    width, height = photo.size
    centres = {
        one.place: seating.centre(photo.places[one.place].outline)
        for one in heap.cards
        if one.place is not None
    }
    left = {place: (x * width, y * height) for place, (x, y) in centres.items()}
    taken, gaps = dict([left.popitem()]), [0.0]
    while left:
        gap, place = min(
            (math.dist(at, other), place) for place, at in left.items() for other in taken.values()
        )
        taken[place] = left.pop(place)
        gaps.append(gap)
    return list(taken)[gaps.index(max(gaps)) :]
