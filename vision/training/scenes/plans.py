"""Chooses what a training scene shows."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from scorer.cards import SKIP, WILD, Card
from vision.geometry import Array, Frame
from vision.pyramid import Pyramid
from vision.training.scenes import layouts
from vision.training.scenes.camera import any_light, compressed
from vision.training.scenes.canvas import any_finish
from vision.training.scenes.clutter import card_back, phase_list
from vision.training.scenes.faces import Deck, Face
from vision.training.scenes.invented_decks import InventedDeck, pick_style
from vision.training.scenes.ordinary_decks import OrdinaryDeck, Pack
from vision.training.scenes.scene import Plan, Scene, View, draw
from vision.training.scenes.symbols import strange_symbol

FANS = (layouts.fan, layouts.wide_fan, layouts.tight_fan, layouts.dealt_fan, layouts.left_handed_fan)

_LAYOUTS: dict[layouts.Layout, float] = {
    layouts.fan: 23,
    layouts.wide_fan: 8,
    layouts.tight_fan: 17,
    layouts.left_handed_fan: 11,
    layouts.row: 20,
    layouts.two_groups: 13,
    layouts.column: 4,
    layouts.grid: 7,
    layouts.scatter: 13,
    layouts.pile: 2,
}
_ORDINARY_LAYOUTS = _LAYOUTS | {layouts.dealt_fan: 24, layouts.dealt_row: 16, layouts.scatter: 36}
_ORDINARY_SHARE, _PRINTED_SHARE, _STRANGE_SHARE = 0.3, 0.3, 0.25


@dataclass(frozen=True)
class Material:
    """Pictures to draw with, beside what the generator invents."""

    decks: Sequence[Deck] = ()
    backgrounds: Sequence[Array] = ()
    packs: Sequence[Pack] = ()


def training_scene(rng: Random, material: Material) -> Scene:
    deck = _any_deck(rng, material)
    kind = rng.choices((_any_hand, _corners_only, _single_card, no_cards), (68, 6, 12, 14))[0]
    scene = draw(rng, with_strangers(rng, deck, kind(rng, deck), _STRANGE_SHARE), material.backgrounds)
    if rng.random() < 0.35:
        scene.picture = Pyramid(compressed(scene.picture.pixels, rng.randint(35, 90)))
    return scene


def _any_deck(rng: Random, material: Material) -> Deck:
    if rng.random() < _ORDINARY_SHARE:
        return OrdinaryDeck(rng, material.packs)
    printed = material.decks and rng.random() < _PRINTED_SHARE
    return rng.choice(material.decks) if printed else InventedDeck(rng, pick_style(rng))


def deal(rng: Random, deck: Deck, count: int) -> list[Card]:
    """More wilds, skips and twins side by side than chance gives, since those go wrong most."""
    cards: list[Card] = []
    for _ in range(count):
        luck = rng.random()
        if cards and luck < 0.12:
            cards.append(cards[-1])
        elif luck < 0.25:
            cards.append(rng.choice((WILD, SKIP)))
        else:
            cards.append(Card(rng.choice((*range(1, 13), 1, 6, 9, 11)), rng.choice(deck.colours)))
    return cards


def lay_out(rng: Random, deck: Deck, cards: Sequence[Card], frames: list[Frame]) -> list[tuple[Face, Frame]]:
    return [
        (deck.face(card), Frame(frame.origin, frame.unit * rng.choice((1, -1))))
        for card, frame in zip(cards, frames, strict=True)
    ]


def plan_hand(rng: Random, deck: Deck, layout: layouts.Layout, count: int) -> Plan:
    held = layout in FANS and rng.random() < 0.8
    frames = layouts.centred(layout(rng, count))
    cards = lay_out(rng, deck, deal(rng, deck, count), frames)
    # The thumb goes where the top card's frame says that down is.
    cards[-1] = cards[-1][0], frames[-1]
    return Plan(cards, any_view(rng), any_light(rng), any_finish(rng, held), held, 0, rng.random() < 0.33)


def any_view(rng: Random) -> View:
    tilt = rng.uniform(0.45, 1.05) if rng.random() < 0.33 else rng.uniform(0, 0.6)
    return View(
        card_height=rng.uniform(110, 380),
        turn=rng.choice((0, 0, 1, 2, 3)) * math.pi / 2 + rng.gauss(0, 0.25),
        tilt=cmath.rect(tilt, rng.uniform(0, math.tau)),
        margins=tuple(rng.uniform(30, 200) for _ in range(4)),
        distance=rng.uniform(1.35, 3.2),
    )


def with_bystanders(rng: Random, deck: Deck, plan: Plan) -> Plan:
    """Adds card backs and the list of phases beside the hand."""
    others = []
    for _ in range(rng.randint(1, 2)):
        face = rng.choice(
            (deck.back, deck.back, lambda: Face(card_back(rng)), lambda: Face(phase_list(rng)))
        )()
        near = rng.choice(plan.cards)[1].origin if plan.cards else 0
        place = near + cmath.rect(rng.uniform(350, 650), rng.uniform(0, math.tau))
        others.append((face, Frame(place, cmath.rect(1, rng.uniform(0, math.tau)))))
    return replace(plan, cards=others + plan.cards)


def with_strangers(rng: Random, deck: Deck, plan: Plan, share: float) -> Plan:
    """Swaps about that share of an invented deck's cards for strange ones."""
    if not isinstance(deck, InventedDeck):
        return plan

    def stranger(deck: InventedDeck) -> Face:
        index, colour = strange_symbol(rng), rng.choice(deck.colours) if rng.random() < 0.6 else None
        return deck.strange_face(index, index if rng.random() < 0.55 else strange_symbol(rng), colour)

    cards = [
        (stranger(deck) if face.marks and rng.random() < share else face, frame) for face, frame in plan.cards
    ]
    return replace(plan, cards=cards)


def with_a_sliver(rng: Random, plan: Plan) -> Plan:
    """Slides one card so far under the next that only an edge of it shows."""
    cards, lower = list(plan.cards), rng.randrange(len(plan.cards) - 1)
    (face, frame), (_, upper) = cards[lower : lower + 2]
    way, turn = frame.origin - upper.origin, cmath.phase((frame.unit / upper.unit) ** 2) / 2
    share = min(1, rng.uniform(18, 55) / (abs(way) + 280 * abs(turn)))
    cards[lower] = face, Frame(upper.origin + way * share, upper.unit * cmath.rect(1, turn * share))
    return replace(plan, cards=cards)


def close_up(rng: Random, plan: Plan) -> Plan:
    margins = tuple(rng.uniform(-75, 40) for _ in range(4))
    if rng.random() < 0.25:  # So near that only the centre numeral is left.
        margins = (rng.uniform(-40, 30), rng.uniform(-140, -80)) * 2
    quarter = rng.randrange(4)
    turn, margins = quarter * math.pi / 2 + rng.gauss(0, 0.06), margins[quarter:] + margins[:quarter]
    view = View(rng.uniform(240, 560), turn=turn, tilt=plan.view.tilt / 2, margins=margins)
    return replace(plan, view=view)


def corners_in_view(rng: Random, plan: Plan) -> Plan:
    """Photographed from so near that the lower part of the cards is out of the picture."""
    quarter = rng.choice((0, 0, 0, 1, 2, 3))
    margins = [rng.uniform(-120, 60), rng.uniform(20, 400), rng.uniform(-220, 60), -rng.uniform(200, 400)]
    turned = tuple(margins[(side - quarter) % 4] for side in range(4))
    view = View(rng.uniform(200, 380), turn=quarter * math.pi / 2, tilt=plan.view.tilt / 2, margins=turned)
    return replace(plan, view=view)


def _corners_only(rng: Random, deck: Deck) -> Plan:
    layout = rng.choice((layouts.fan, layouts.wide_fan, layouts.row))
    return corners_in_view(rng, plan_hand(rng, deck, layout, rng.randint(2, 7)))


def _any_hand(rng: Random, deck: Deck) -> Plan:
    weights = _ORDINARY_LAYOUTS if isinstance(deck, OrdinaryDeck) else _LAYOUTS
    layout = rng.choices(list(weights), list(weights.values()))[0]
    plan = plan_hand(
        rng, deck, layout, rng.randint(2, 6 if layout in (layouts.scatter, layouts.pile) else 10)
    )
    if rng.random() < 0.35:
        plan = with_a_sliver(rng, plan)
    if rng.random() < 0.35:
        plan = with_bystanders(rng, deck, plan)
    if rng.random() < 0.12:
        margins = tuple(rng.uniform(-220, 80) if rng.random() < 0.4 else 80 for _ in range(4))
        plan = replace(plan, view=replace(plan.view, margins=margins))
    return replace(plan, stray_fingers=rng.choice((0, 0, 0, 0, 0, 1, 2)))


def _single_card(rng: Random, deck: Deck) -> Plan:
    plan = replace(plan_hand(rng, deck, layouts.row, 1), held=rng.random() < 0.4)
    return close_up(rng, plan) if rng.random() < 0.45 else plan


def no_cards(rng: Random, deck: Deck) -> Plan:
    plan = Plan([], any_view(rng), any_light(rng), any_finish(rng, False), printed_table=True)
    if rng.random() < 0.35:
        return plan
    plan = with_bystanders(rng, deck, plan)
    return (
        close_up(rng, replace(plan, cards=[(plan.cards[0][0], Frame(0, 1))])) if rng.random() < 0.5 else plan
    )
