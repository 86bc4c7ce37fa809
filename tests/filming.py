"""Films of known hands, drawn alike on every machine."""

from random import Random

from scorer.cards import Card
from tests.pictures import DECK, FELT, STRANGE
from vision.geometry import Frame
from vision.training.scenes.backgrounds import smooth_noise
from vision.training.scenes.camera import Light
from vision.training.scenes.films import Act, Manner, film

RATE = 5
CLOTH = (FELT[0, 0] * (1 + smooth_noise(Random(1), (40, 40), 384, 384)[..., None] / 3)).astype("uint8")


def faces(text):
    return [STRANGE if card == "?" else DECK.face(Card.parse(card)) for card in text.split()]


def act(text, manner="steady", seconds=2.4, pause=0.8):
    return Act(faces(text), Manner(manner), seconds, pause)


def film_of(*acts, behind="", pile=None, nudges=(), rate=RATE):
    """RGB frames, `rate` a second. An act may be just its cards, such as "R7 R7 W".

    `pile` is a card and its place. It lies there as large as a hand's cards.
    """
    lying = [(face, Frame(complex(90 + 60 * at, 100), 0.25)) for at, face in enumerate(faces(behind))]
    lying += [(faces(pile[0])[0], Frame(pile[1], 0.5))] if pile else []
    acts = [act(one) if isinstance(one, str) else one for one in acts]
    return list(film(Random(1), CLOTH if nudges else FELT, acts, Light(), rate, lying, nudges))
