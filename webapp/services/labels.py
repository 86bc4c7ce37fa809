"""What the table has confirmed about its photos, and the labelled folder for `evaluate` and `train`."""

import json
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from scorer import Card
from scorer.tenphase import Game, Hand
from vision.labels import LABELS_FILE
from vision.reading import SeenCard
from webapp.store import Confirmed, Store, StoredPhoto


def standing(store: Store, photo: StoredPhoto) -> StoredPhoto:
    """The photo without the confirmations whose hand has been undone, taken back or typed over."""
    if not photo.confirmations or not (game := _game_of(store, photo)):
        return photo
    hands = _hands_in(game, photo)
    pruned = (
        replace(one, hands={hand.player: one.hands[hand.player] for hand in hands if _agree(one, hand)})
        for one in photo.confirmations
    )
    return replace(photo, confirmations=tuple(one for one in pruned if one.hands))


def shown_in(store: Store, photo: StoredPhoto) -> list[tuple[str, int]]:
    """Whose hands the game has from this photo, each with its round."""
    game = _game_of(store, photo)
    return [(game.names[hand.player], hand.round) for hand in _hands_in(game, photo)] if game else []


def _game_of(store: Store, photo: StoredPhoto) -> Game | None:
    stored = store.games.get(photo.game_id, binned=True) if photo.game_id else None
    return stored.game if stored and isinstance(stored.game, Game) else None


def _hands_in(game: Game, photo: StoredPhoto) -> list[Hand]:
    rounds = filter(None, (*game.rounds, game.current, *game.surplus))
    entered = (line.hand for played in rounds for line in played.lines + played.uncounted if line.hand)
    return [hand for hand in entered if photo.id in (hand.photo or "").split()]


def _agree(confirmed: Confirmed, hand: Hand) -> bool:
    cards = confirmed.hands.get(hand.player)
    if cards is None or confirmed.saved_as not in (None, hand.held.notation):
        return False
    return Counter(card for _, card in cards) <= Counter(hand.held.cards)


def label(photo: StoredPhoto) -> dict[str, Any]:
    confirmed = photo.confirmed or Confirmed({})
    hands = [[card for _, card in hand] for hand in confirmed.hands.values() if hand]
    checked: dict[int, Card | None] = dict.fromkeys(confirmed.removed)
    checked |= {place: card for hand in confirmed.hands.values() for place, card in hand if place is not None}
    groups = hands + (_clusters_of_nobody(photo, checked) if photo.kind == "table" else [])
    found = photo.reading.cards
    marks = []
    for place, seen in photo.places.items():
        if place < len(found) or checked.get(place):
            read = seen.card if isinstance(seen, SeenCard) else None
            card = checked.get(place, read if photo.kind == "table" else None)
            marks.append(
                {
                    "card": card and str(card),
                    "read": read and str(read),
                    "index": list(seen.index),
                    "checked": place in checked or photo.kind != "table",
                }
            )
    line: dict[str, Any] = {
        "file": f"{photo.id}.jpg",
        "kind": photo.kind,
        "cards": [str(c) for group in groups for c in group],
    }
    if photo.kind == "table":
        line["groups"] = [list(map(str, group)) for group in groups]
    return {**line, "marks": marks}


def _clusters_of_nobody(photo: StoredPhoto, checked: dict[int, Card | None]) -> list[list[Card]]:
    """Piles and laid phases stay as they were read."""
    places = iter(range(len(photo.reading.cards)))
    clusters = (
        [seen.card for seen in group if next(places) not in checked] for group in photo.reading.groups
    )
    return [cluster for cluster in clusters if cluster]


def export(store: Store, folder: Path) -> int:
    """Writes the confirmed photos with their labels, if there are any, and returns how many."""
    candidates = (standing(store, photo) for photo in store.photos.confirmed()[::-1])
    photos = [photo for photo in candidates if photo.confirmed and store.photos.path(photo).is_file()]
    if photos:
        folder.mkdir(parents=True, exist_ok=True)
        for photo in photos:
            shutil.copyfile(store.photos.path(photo), folder / store.photos.path(photo).name)
        lines = "".join(f"{json.dumps(label(photo))}\n" for photo in photos)
        (folder / LABELS_FILE).write_text(lines, encoding="utf-8")
    return len(photos)


def photos_of(store: Store, hand: Hand | None) -> list[StoredPhoto]:
    return store.photos.find((hand.photo or "").split() if hand else ())
