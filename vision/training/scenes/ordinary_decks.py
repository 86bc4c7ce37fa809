"""Ordinary playing cards: invented packs, and those that are cut from a picture of a whole pack."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import cv2
import numpy as np

from scorer.cards import WILD, Card, Colour
from vision.geometry import FACE_HEIGHT, FACE_WIDTH, Array
from vision.recognition.networks import SUITS, Slot
from vision.training.inputs import TrainingInputError, read_picture
from vision.training.scenes.clutter import card_back
from vision.training.scenes.faces import FACE_CENTRE, Face, FaceMark
from vision.training.scenes.lettering import Lettering, Rgb, any_colour, fill, flat, pen, pick_font, stamp
from vision.training.scenes.symbols import STAR, strange_symbol

HEARTS, DIAMONDS, CLUBS, SPADES = SUITS

_KING = 13
_LETTERS = {"AJQK": 88, "ABDK": 6, "1VDR": 6}
"""The ace, jack, queen and king of English, German and French packs, with how often each is drawn."""
_SIDES = {4: (), 5: (), 6: (0,), 7: (0,), 8: (0,), 9: (-1 / 3, 1 / 3), 10: (-1 / 3, 1 / 3)}
_MIDDLE = {
    1: (0,),
    2: (-1, 1),
    3: (-1, 0, 1),
    5: (0,),
    7: (-0.5,),
    8: (-0.5, 0.5),
    9: (0,),
    10: (-0.67, 0.67),
}
"""With `_SIDES`: the rows of the pips, from -1 to 1, beside the four in the corners."""
_ROWS_OF_A_SHEET = (CLUBS, DIAMONDS, HEARTS, SPADES)
_ROUND = np.exp(2j * np.pi * np.arange(40) / 40)


class Pack:
    """From one picture with 13 columns, ace to king, and 5 rows: clubs, diamonds, hearts, spades, jokers."""

    def __init__(self, path: Path) -> None:
        sheet = read_picture(path, 13 * FACE_WIDTH)
        sheet = cv2.resize(sheet, (13 * FACE_WIDTH, 5 * FACE_HEIGHT), interpolation=cv2.INTER_AREA)
        cards = sheet.reshape(5, FACE_HEIGHT, 13, FACE_WIDTH, 3).swapaxes(1, 2).copy()
        # A pack for screens outlines its cards, and paper has no outline.
        border = np.ones((FACE_HEIGHT, FACE_WIDTH), bool)
        border[8:-8, 7:-7] = False
        for x, y in ((0, 0), (-1, 0), (0, -1), (-1, -1)):
            border[:: 1 + 2 * y, :: 1 + 2 * x][:32, :32] |= np.add.outer(range(32), range(32)) < 30
        cards[:, :, border] = 255
        self.faces = dict(zip(_ROWS_OF_A_SHEET, cards, strict=False))
        self.joker = cards[4, 0]
        # An ace has nothing else near its corners.
        ink = (cards[0, 0, :170].min(axis=2) < 128).astype(np.uint8)
        x, y, width, height = cv2.boundingRect(ink[:, :95])
        if not width:
            raise TrainingInputError(f"{path} does not show a pack with the ace of clubs at its top left")
        centre = complex(x + width / 2, y + height / 2)
        self.indices = [FaceMark(centre, width, height, Slot.LEFT)]
        if ink[:, -95:].any():
            self.indices.append(FaceMark(FACE_WIDTH - centre.conjugate(), width, height, Slot.RIGHT))


class OrdinaryDeck:
    """Ace to queen are 1 to 12, a king is a wild and a joker a skip. It borrows its courts from `packs`."""

    name = "playing-cards"
    colours = SUITS

    def __init__(self, rng: Random, packs: Sequence[Pack] = ()) -> None:
        self._rng = Random(rng.random())
        self._pack = rng.choice(packs) if packs else None
        self._is_copy = rng.random() < 0.25
        white, black = rng.randint(232, 255), rng.randint(8, 55)
        self._paper: Rgb = (white, white - rng.randint(0, 4), white - rng.randint(0, 10))
        self._black: Rgb = (black, black, black + rng.randint(0, 8))
        self._red: Rgb = (rng.randint(150, 245), rng.randint(10, 55), rng.randint(15, 55))
        self._breadth = rng.uniform(0.98, 1.14)
        font = pen(rng) if rng.random() < 0.5 else pick_font(rng, "narrow")
        self._lettering = Lettering(font, stretch=rng.uniform(0.65, 1.1), weight=rng.choice((0, 0, 1, 2)))
        self._letters = rng.choices(list(_LETTERS), list(_LETTERS.values()))[0]
        self._height = rng.uniform(38, 62) if rng.random() < 0.88 else rng.uniform(62, 84)
        self._width = self._height * rng.uniform(0.62, 0.92)
        self._inset = complex(rng.uniform(8, 24), rng.uniform(14, 34))
        self._suit_size, self._gap = self._height * rng.uniform(0.55, 0.85), rng.uniform(4, 13)
        self._slots = (Slot.LEFT, Slot.RIGHT)[: rng.choice((1, 1, 2))]
        self._pips = {suit: _pip(rng, suit) for suit in SUITS}
        self._pip_size = rng.uniform(66, 104) * min(1, 54 / self._height)
        self._pip_breadth = rng.uniform(0.74, 1)
        beside = self._inset.real + self._width + self._pip_size * self._pip_breadth * rng.uniform(0.38, 0.6)
        self._field = complex(max(FACE_CENTRE.real - beside, 48), rng.uniform(160, 195))
        self._is_framed = rng.random() < 0.7

    def face(self, card: Card) -> Face:
        suit, rank = card.colour or self._rng.choice(SUITS), _KING if card == WILD else card.number
        ink = self._red if suit in (HEARTS, DIAMONDS) else self._black
        if not rank:
            pixels, top = self._joker(ink)
        elif self._pack and self._is_copy:
            pixels = self._pack.faces[suit][rank - 1]
            top = [replace(index, symbol=_text(rank, "AJQK")) for index in self._pack.indices]
        else:
            pixels, top = self._drawn(rank, suit, ink)
        marks = (*top, *(index.opposite() for index in top))
        return Face(pixels, card, marks, ink, True, suit if rank else None, self._breadth)

    def back(self) -> Face:
        return Face(card_back(self._rng), breadth=self._breadth)

    def _drawn(self, rank: int, suit: Colour, ink: Rgb) -> tuple[Array, list[FaceMark]]:
        pixels = flat(FACE_WIDTH, FACE_HEIGHT, self._paper)
        if rank > 10:
            self._picture(pixels, self._pack.faces[suit][rank - 1] if self._pack else None)
            place = FACE_CENTRE - self._field + complex(self._rng.uniform(-5, 15), self._rng.uniform(-10, 20))
            if not self._pack or self._rng.random() < 0.5:  # A pack's picture mostly has its own.
                self._paint_pip(pixels, suit, place, self._pip_size * 0.85, ink)
        text = _text(rank, self._letters)
        top = [self._index(pixels, text, suit, ink, slot) for slot in self._slots]
        pixels[FACE_HEIGHT // 2 :] = cv2.flip(pixels[: FACE_HEIGHT // 2], -1)
        rows = (-1, *_SIDES[rank], 1) if rank in _SIDES else ()
        size = self._pip_size * (self._rng.choice((1, 1, 1.5, 2.5)) if rank == 1 else 1)
        for x, y in [*((x, y) for x in (-1, 1) for y in rows), *((0, y) for y in _MIDDLE.get(rank, ()))]:
            place = FACE_CENTRE + complex(x * self._field.real, y * self._field.imag)
            self._paint_pip(pixels, suit, place, size, ink, upside_down=y > 0)
        if size > 2 * self._pip_size:
            Lettering(pick_font(self._rng)).paint(
                pixels, strange_symbol(self._rng), FACE_CENTRE, 90, self._paper
            )
        return pixels, top

    def _index(self, pixels: Array, text: str, suit: Colour, ink: Rgb, slot: Slot) -> FaceMark:
        x = self._inset.real + self._width / 2
        top = complex(FACE_WIDTH - x if slot is Slot.RIGHT else x, self._inset.imag)
        widest = self._width * (1.15 if text == "10" else 0.95)
        self._lettering.paint(pixels, text, top + self._height * 0.5j, self._height, ink, widest)
        height = self._height + self._gap + self._suit_size
        self._paint_pip(pixels, suit, top + (height - self._suit_size / 2) * 1j, self._suit_size, ink)
        return FaceMark(top + height * 0.5j, self._width * 0.85, height, slot, text)

    def _paint_pip(
        self, pixels: Array, suit: Colour, centre: complex, height: float, ink: Rgb, upside_down: bool = False
    ) -> None:
        size = round(height * self._pip_breadth), round(height)
        mask = cv2.resize(self._pips[suit], size, interpolation=cv2.INTER_AREA)
        stamp(pixels, mask[::-1] if upside_down else mask, centre, ink)

    def _picture(self, pixels: Array, source: Array | None) -> None:
        """A court's or a joker's, between the indices."""
        rng, left, top = self._rng, round(self._inset.real + self._width + 3), round(self._inset.imag + 22)
        area = pixels[top:-top, left:-left]
        if source is not None and rng.random() < 0.85:
            art = cv2.resize(source[45:-45, 70:-70], area.shape[1::-1])
            area[:] = cv2.multiply(art, area, scale=1 / 255)
        else:
            inks = (self._red, self._black, self._paper, (235, 190, 40), any_colour(rng))
            for count in range(70):
                middle = complex(rng.uniform(0, area.shape[1]), rng.uniform(30, area.shape[0] / 2))
                shape = _ROUND[:: rng.choice((1, 8, 10, 13))] * complex(rng.gauss(0, 1), rng.gauss(0, 1))
                fill(area, middle + shape * 160 / (4 + count / 4), rng.choice(inks))
        if self._is_framed:
            cv2.rectangle(pixels, (left, top), (FACE_WIDTH - left, FACE_HEIGHT - top), self._black, 2)

    def _joker(self, ink: Rgb) -> tuple[Array, list[FaceMark]]:
        rng, pixels = self._rng, flat(FACE_WIDTH, FACE_HEIGHT, self._paper)
        height = rng.uniform(22, 36)
        letters = rng.choice(("JOKER", "JOKER", "JOKER", (STAR, *"JOKER"), "JOLLY"))
        font, top = Lettering(pick_font(rng, "narrow")), self._inset + self._width / 2
        for row, letter in enumerate(letters):
            font.paint(pixels, letter, top + (row * 1.2 + 0.5) * height * 1j, height, ink, self._width)
        pixels[FACE_HEIGHT // 2 :] = cv2.flip(pixels[: FACE_HEIGHT // 2], -1)
        self._picture(pixels, self._pack.joker if self._pack else None)
        return pixels, [FaceMark(top + 48j, height, 96, Slot.LEFT)]


def _text(rank: int, letters: str) -> str:
    return dict(zip((1, 11, 12, _KING), letters, strict=True)).get(rank, str(rank))


def _pip(rng: Random, suit: Colour) -> Array:
    """The mask of a suit's sign, in a cut of its own."""
    mask = np.zeros((200, 200), np.uint8)

    def paint(points: Array) -> None:
        fill(mask, 100 + 100j + 80 * points, 255)

    if suit is DIAMONDS:
        power = rng.uniform(2, 2.7)
        paint(
            np.sign(_ROUND.real) * abs(_ROUND.real) ** power
            + 1j * np.sign(_ROUND.imag) * abs(_ROUND.imag) ** power
        )
    elif suit is CLUBS:
        radius = rng.uniform(0.4, 0.5)
        for leaf in ((radius - 1) * 1j, 0.18j + radius - 1, 0.18j + 1 - radius):
            paint(leaf + _ROUND * radius)
        paint(_ROUND * rng.uniform(0.15, 0.3))
    else:
        radius, way = rng.uniform(0.48, 0.56), np.linspace(0, 1, 12)
        flank = (1 - radius * 0.2) * (1 - way) * (1 + rng.uniform(-0.3, 0.25) * way) + 1j * (
            1.18 * way - 0.18
        )
        body = np.concatenate([flank, -flank[::-1].conj(), [-0.5j]])
        for part in (body, *(side * (1 - radius) - 0.48j + _ROUND * radius for side in (-1, 1))):
            paint(part if suit is HEARTS else part.real - 1j * (part.imag * 0.8 + 0.2))
    if suit in (CLUBS, SPADES):
        stem = np.array([0.04, 0.06 + 0.55j, 0.14 + 0.85j, rng.uniform(0.2, 0.42) + 1j])
        paint(np.concatenate([stem, -stem[::-1].conj()]))
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]
