"""Photos with a chosen reading, for doubts and layouts that no picture gives on demand."""

import io

from PIL import Image

from scorer import Card
from scorer.cards import parse_cards
from vision.reading import Alternative, Reading, SeenCard, Spot, UnknownCard


def seen(card, x=0.5, y=0.5, maybe=()):
    """`maybe` holds the other cards that it may be; None is no card."""
    others = tuple(Alternative(other and Card.parse(other), 0.4 / len(maybe)) for other in maybe)
    outline = ((x - 0.01, y - 0.02), (x + 0.05, y - 0.02), (x + 0.05, y + 0.1), (x - 0.01, y + 0.1))
    return SeenCard(Card.parse(card), 0.6 if maybe else 0.99, others, (x, y), outline, spots(x, y))


def spots(x, y):
    return (Spot(x, y, 0.0002, 0, False),)


def unknown(x=0.5, y=0.5, guesses="", group=None, sliver=False):
    outline = seen("W", x, y).outline
    return UnknownCard((x, y), outline, parse_cards(guesses), group, () if sliver else spots(x, y))


def cluster(cards, x=0.2, y=0.5, step=0.03):
    return tuple(seen(card, x + place * step, y) for place, card in enumerate(cards.split()))


def stage(table, *groups, kind="hand", **reading):
    jpeg = io.BytesIO()
    Image.new("RGB", (800, 600), (40, 90, 70)).save(jpeg, "JPEG")
    return table.store.photos.add(jpeg.getvalue(), (800, 600), kind, Reading(groups, **reading), table.id)


def taught(store):
    return [str(lesson.card) for lesson in store.lessons.all().values()]
