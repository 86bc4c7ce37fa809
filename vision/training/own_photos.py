"""Turns labelled photos into training scenes. The reader gives the places, and the labels the cards."""

from collections.abc import Sequence
from pathlib import Path
from statistics import median

from scorer.cards import Card
from vision.geometry import Frame, Pose
from vision.labels import Label, LabelError, read_labels
from vision.photo import Photo, PhotoError
from vision.pyramid import Pyramid
from vision.reader import decode
from vision.recognition.classifier import Mark
from vision.recognition.grouping import Candidate, group
from vision.recognition.networks import CARDS, INKS, SUITS, Networks, known_as
from vision.recognition.pipeline import HAND, TABLE, find_marks
from vision.training.inputs import TrainingInputError
from vision.training.scenes.canvas import TrueMark
from vision.training.scenes.scene import Scene

_SAME_PLACE = 60
"""Face pixels."""
_KEPT_UNIT = 0.5
"""Photos are shrunk to this many pixels for each face pixel, which is all that the networks use."""


def own_scenes(folder: Path, networks: Networks) -> list[Scene]:
    try:
        labels = read_labels(folder)
    except LabelError as error:
        raise TrainingInputError(str(error)) from error
    scenes = [scene for label in labels if (scene := _scene(label, networks))]
    if not scenes:
        raise TrainingInputError(
            f"the reader finds none of the cards in {folder}, so it cannot learn from them"
        )
    return scenes


def _scene(label: Label, networks: Networks) -> Scene | None:
    scope = TABLE if label.is_table else HAND
    try:
        picture = decode(Photo.from_file(label.path), scope)
    except (PhotoError, OSError) as error:
        raise TrainingInputError(f"{label.path}: {error}") from error
    cards = group(networks, *find_marks(networks, picture, scope), picture.size)
    found = [card for card in cards if card.marks]
    names = name_candidates(label, found, picture.size)
    if not names:
        return None
    unit = median(abs(found[number].pose.unit) for number in names)
    zoom = min(1, _KEPT_UNIT / unit)
    width, height = round(picture.width * zoom), round(picture.height * zoom)
    shrunk = Pyramid(picture.crop(Frame(complex(width, height) / 2 / zoom, 1 / zoom), width, height))
    marks = [
        _true_mark(mark, found[number].pose, card, number, zoom)
        for number, card in names.items()
        for mark in found[number].marks
    ]
    # A card that a player removed may be a neighbour's, so it teaches nothing.
    return Scene(shrunk, marks, unit * zoom, complete=len(names) == len(found) == len(label.cards))


def name_candidates(label: Label, found: Sequence[Candidate], size: complex) -> dict[int, Card]:
    """Which card each candidate is: as pinned by a player, or else the likeliest that the label has left."""
    names: dict[int, Card] = {}
    open_places, open_cards = set(range(len(found))), list(label.cards)
    for pin in label.pins:
        place = complex(pin.index.real * size.real, pin.index.imag * size.imag)
        distance, nearest = min(
            ((_distance(found[n], place), n) for n in open_places), default=(_SAME_PLACE, 0)
        )
        if distance < _SAME_PLACE:
            open_places.remove(nearest)
            if pin.card in open_cards:
                open_cards.remove(pin.card)
                if pin.checked:
                    names[nearest] = pin.card
    guessable = not label.is_table and len(open_cards) == sum(
        found[number].is_counted for number in open_places
    )
    pairs = [
        (_chance(found[number], card), number, card) for number in sorted(open_places) for card in open_cards
    ]
    for chance, number, card in sorted(pairs, key=lambda pair: -pair[0]):
        if number in open_places and card in open_cards and (guessable or chance > 0.05):
            open_places.remove(number)
            open_cards.remove(card)
            names[number] = card
    return names


def _distance(candidate: Candidate, place: complex) -> float:
    return min(abs((mark.place - place) / mark.pose.unit) for mark in candidate.marks)


def _chance(candidate: Candidate, card: Card) -> float:
    fitting = [known.rank == known_as(card).rank and card.colour in (None, known.colour) for known in CARDS]
    return candidate.existence * float(candidate.chances[: len(CARDS)][fitting].sum())


def _true_mark(mark: Mark, pose: Pose, card: Card, owner: int, zoom: float) -> TrueMark:
    pose = pose.facing(mark.pose)
    shrunk = Pose(pose.centre * zoom, pose.across * zoom, pose.down * zoom)
    suit = card.colour if card.colour in SUITS and mark.colours[INKS].sum() < 0.5 else None
    return TrueMark(mark.place * zoom, shrunk, mark.slot, known_as(card), mark.visible, owner, suit=suit)
