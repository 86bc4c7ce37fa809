"""The stored form of what the reader saw, and of what the table made of it."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, replace
from typing import Any

from scorer import Card
from vision.reading import Alternative, Problem, Reading, SeenCard, Spot, UnknownCard

FORMAT = 1


@dataclass(frozen=True)
class Confirmed:
    """A place is a key of `StoredPhoto.places`."""

    hands: Mapping[int, tuple[tuple[int | None, Card], ...]]
    """Each player's cards with their places; a card that was added by hand has none."""
    removed: frozenset[int] = frozenset()
    saved_as: str | None = None
    """The notation of the whole hand, which may lie in several photos. None if that is not known."""

    def renumbered(self, players: Mapping[int, int]) -> "Confirmed":
        return replace(self, hands={players.get(who, who): cards for who, cards in self.hands.items()})


def dump_confirmed(confirmed: Confirmed) -> dict[str, Any]:
    hands = {player: [[place, str(card)] for place, card in hand] for player, hand in confirmed.hands.items()}
    removed = sorted(confirmed.removed)
    return {"format": FORMAT, "hands": hands, "removed": removed, "saved_as": confirmed.saved_as}


def load_confirmed(data: dict[str, Any]) -> Confirmed:
    hands = {
        int(player): tuple((place, Card.parse(card)) for place, card in hand)
        for player, hand in data["hands"].items()
    }
    return Confirmed(hands, frozenset(data["removed"]), data["saved_as"])


def dump_reading(reading: Reading) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "groups": [[_dump_card(seen) for seen in group] for group in reading.groups],
        "possible": [_dump_card(seen) for seen in reading.possible],
        "problems": list(reading.problems),
        "unknown": [
            {"guesses": list(map(str, one.guesses)), "group": one.group, **_dump_place(one)}
            for one in reading.unknown
        ],
        "new_deck": reading.new_deck,
    }


def load_reading(data: dict[str, Any]) -> Reading:
    unknown = tuple(
        UnknownCard(guesses=tuple(map(Card.parse, one["guesses"])), group=one["group"], **_load_place(one))
        for one in data["unknown"]
    )
    return Reading(
        tuple(tuple(map(_load_card, group)) for group in data["groups"]),
        tuple(map(_load_card, data["possible"])),
        tuple(map(Problem, data["problems"])),
        unknown,
        data["new_deck"],
    )


def _dump_card(seen: SeenCard) -> dict[str, Any]:
    return {
        "card": str(seen.card),
        "confidence": float(seen.confidence),
        "alternatives": [
            [other.card and str(other.card), float(other.probability)] for other in seen.alternatives
        ],
        **_dump_place(seen),
    }


def _dump_place(seen: SeenCard | UnknownCard) -> dict[str, Any]:
    return {
        "spots": list(map(astuple, seen.spots)),
        "index": [round(float(share), 5) for share in seen.index],
        "outline": [[round(float(share), 5) for share in corner] for corner in seen.outline],
    }


def _load_card(data: dict[str, Any]) -> SeenCard:
    return SeenCard(
        Card.parse(data["card"]),
        data["confidence"],
        tuple(Alternative(Card.parse(card) if card else None, share) for card, share in data["alternatives"]),
        **_load_place(data),
    )


def _load_place(data: dict[str, Any]) -> dict[str, Any]:
    return {
        "spots": tuple(Spot(*spot) for spot in data["spots"]),
        "index": (data["index"][0], data["index"][1]),
        "outline": tuple((x, y) for x, y in data["outline"]),
    }
