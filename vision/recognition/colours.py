"""Settles the colours of a photo's cards together: they share one light, and four inks or suits."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from vision.geometry import Array
from vision.recognition.grouping import Candidate
from vision.recognition.networks import COLOURS, INKS, NUMBER_RANKS, SUITS

SAME_INK = 0.1
"""The distance in RGB, of 1, within which two inks are taken to be one."""

_PLACES = range(len(COLOURS) + len(SUITS))
_PALETTES = np.array(
    [np.isin(_PLACES, four) for four in (*combinations(_PLACES[INKS], 4), _PLACES[INKS.stop :])]
)
_PALETTE_ODDS = np.where(_PALETTES[:, :4].all(axis=1) | _PALETTES[:, -1], 8, 1)
"""Most decks are red, blue, green and yellow, or have suits."""
_STRAY = 0.002
"""The chance of a card from another deck."""
_NEIGHBOURS_SAY = 0.8


def with_shared_inks(cards: Sequence[Candidate]) -> list[Candidate]:
    if not cards:
        return []
    colours = np.array([card.colours for card in cards])
    weights = np.array([card.existence * card.ranks[NUMBER_RANKS].sum() for card in cards])
    inks, inked = np.array([card.ink for card in cards]), colours[:, INKS].sum(axis=1, keepdims=True)
    # Two suits share an ink, so a neighbour says nothing of them.
    colours[:, INKS] = inked * _like_their_neighbours(colours[:, INKS], inks, weights)
    settled = _within_a_palette(colours, weights)
    return [replace(card, colours=row) for card, row in zip(cards, settled, strict=True)]


def _like_their_neighbours(colours: Array, inks: Array, weights: Array) -> Array:
    nearness = np.exp(-((np.linalg.norm(inks[:, None] - inks[None], axis=2) / SAME_INK) ** 2)) * weights
    np.fill_diagonal(nearness, 0)
    return _shares(colours * (nearness @ colours + 0.15) ** _NEIGHBOURS_SAY)


def _within_a_palette(colours: Array, weights: Array) -> Array:
    allowed = np.where(_PALETTES, 1, _STRAY)
    fits = np.log(weights[:, None] * (colours @ allowed.T) + (1 - weights[:, None]) * 0.4 + 1e-12)
    by_the_others = fits.sum(axis=0) - fits + np.log(_PALETTE_ODDS)
    return _shares(colours * (np.exp(by_the_others - by_the_others.max(axis=1, keepdims=True)) @ allowed))


def _shares(rows: Array) -> Array:
    return np.asarray(rows / rows.sum(axis=1, keepdims=True))
