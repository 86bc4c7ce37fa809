"""Scenes to measure on: ordinary hands, hands under one hard condition each, and whole tables."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from scorer.cards import NUMBERS, SKIP, WILD, Card
from vision.geometry import Frame
from vision.recognition.networks import Slot
from vision.training.scenes import layouts
from vision.training.scenes.camera import Light, any_light
from vision.training.scenes.canvas import Finish
from vision.training.scenes.faces import Deck
from vision.training.scenes.invented_decks import InventedDeck, pick_style
from vision.training.scenes.ordinary_decks import OrdinaryDeck
from vision.training.scenes.plans import (
    Material,
    close_up,
    corners_in_view,
    lay_out,
    plan_hand,
    with_a_sliver,
    with_bystanders,
    with_strangers,
)
from vision.training.scenes.scene import Plan, Scene, View, draw

UNSEEN, UNSEEN_STYLE = "unseen-decks", "badge"

_USUAL_LAYOUTS = (
    layouts.fan,
    layouts.wide_fan,
    layouts.row,
    layouts.scatter,
    layouts.two_groups,
    layouts.grid,
)


@dataclass(frozen=True)
class Condition:
    spreads: tuple[layouts.Layout, ...] = _USUAL_LAYOUTS
    change: Callable[[Random, Deck, Plan], Plan] = lambda _rng, _deck, plan: plan
    deck: Callable[[Random, Material], Deck] | None = None
    worst_index: tuple[float, float] = (0.9, 1.0)
    """How much shows of the best index on the card that shows least."""
    cards: tuple[int, int] = (1, 10)


CONDITIONS = {
    "ordinary": Condition(),
    "bent-tight-fan": Condition(
        (layouts.tight_fan,),
        lambda rng, _, plan: replace(plan, finish=replace(plan.finish, bend=rng.choice((-30, 30)))),
        worst_index=(0.75, 1.0),
        cards=(2, 10),
    ),
    "fingers": Condition(
        change=lambda _rng, _, plan: replace(plan, stray_fingers=3), worst_index=(0.75, 1.0)
    ),
    "half-hidden": Condition((layouts.tight_fan,), worst_index=(0.45, 0.7), cards=(2, 10)),
    "left-handed": Condition((layouts.left_handed_fan,), cards=(2, 10)),
    "dim-warm": Condition(
        change=lambda _rng, _, plan: replace(plan, light=Light(0.33, 0.85, blur=2, noise=7))
    ),
    "sleeves": Condition(change=lambda _rng, _, plan: replace(plan, finish=Finish(sleeved=True))),
    "orange-red-yellow": Condition(deck=lambda rng, _: InventedDeck(rng, pick_style(rng), palette="ROGY")),
    "coloured-wilds": Condition(deck=lambda rng, _: InventedDeck(rng, "wedge", special_look="inked")),
    "backs-and-list": Condition(change=with_bystanders),
    "webcam": Condition(
        change=lambda rng, _, plan: replace(
            plan, light=replace(plan.light, cast=rng.uniform(-0.15, 0.3), blur=3)
        )
    ),
    "close-up": Condition(
        change=lambda rng, _, plan: close_up(rng, plan), worst_index=(0.75, 1.0), cards=(1, 1)
    ),
    "corners-only": Condition(
        (layouts.fan, layouts.wide_fan, layouts.row),
        lambda rng, _, plan: corners_in_view(rng, plan),
        cards=(2, 6),
    ),
    "any-light": Condition(change=lambda rng, _, plan: replace(plan, light=any_light(rng))),
    "strange-cards": Condition(
        change=lambda rng, deck, plan: with_strangers(rng, deck, plan, 0.3),
        deck=lambda rng, _: InventedDeck(rng, pick_style(rng)),
    ),
    "sliver": Condition(
        (layouts.fan, layouts.wide_fan, layouts.row),
        lambda rng, _, plan: with_a_sliver(rng, plan),
        worst_index=(0.0, 0.3),
        cards=(2, 8),
    ),
    "playing-cards": Condition(
        (*_USUAL_LAYOUTS, layouts.dealt_fan, layouts.dealt_row),
        deck=lambda rng, kit: OrdinaryDeck(rng, kit.packs),
    ),
    UNSEEN: Condition(deck=lambda rng, _: InventedDeck(rng, UNSEEN_STYLE)),
}


def any_deck(rng: Random, material: Material) -> Deck:
    printed = material.decks and rng.random() < 0.5
    return rng.choice(material.decks) if printed else InventedDeck(rng, pick_style(rng))


def hand_scene(
    rng: Random, material: Material, condition: Condition, size: int
) -> tuple[Scene, Deck, list[Card | None]]:
    """Draws again until the hand is spread as the condition asks. None stands for a strange card."""
    count, (least, most) = rng.randint(*condition.cards), condition.worst_index
    while True:
        deck = condition.deck(rng, material) if condition.deck else any_deck(rng, material)
        plan = plan_hand(rng, deck, rng.choice(condition.spreads), count)
        margins = tuple(margin * 1.8 for margin in plan.view.margins)
        view = View(size, size, plan.view.turn, plan.view.tilt * 0.9, margins, 4 / 3, plan.view.distance)
        plan = condition.change(rng, deck, replace(plan, view=view, light=_fair_light(rng)))
        seed = rng.random()
        for view in (replace(plan.view, longest=240), plan.view):  # A small trial first saves time.
            scene = draw(Random(seed), replace(plan, view=view), material.backgrounds)
            if not least <= _worst_index(scene) <= most:
                break
        else:
            return scene, deck, [face.card for face, _ in plan.cards if face.marks]


def table_scene(rng: Random, material: Material, clusters: int = 8) -> tuple[Scene, Deck, list[list[Card]]]:
    deck = any_deck(rng, material)
    stock = (
        [Card(number, colour) for number in NUMBERS for colour in deck.colours] * 2 + [WILD] * 8 + [SKIP] * 4
    )
    while True:
        taken: list[Frame] = []
        groups = [rng.sample(stock, rng.choice((1, 2, 3, 3, 4, 4, 5, 7, 10))) for _ in range(clusters)]
        cards = [(deck.back(), frame) for frame in _free_place(rng, layouts.pile(rng, 4), taken)]
        for group in groups:
            layout = rng.choice((layouts.fan, layouts.row, layouts.row, layouts.grid))
            for _ in range(50):
                frames = layout(rng, len(group))
                trial = Plan(lay_out(rng, deck, group, frames), View(60))
                if _worst_index(draw(rng, trial)) > 0.9:
                    break
            cards += lay_out(rng, deck, group, _free_place(rng, frames, taken))
        view = View(450, 4000, 0, cmath.rect(rng.uniform(0, 0.5), -math.pi / 2), aspect=4 / 3)
        scene = draw(rng, Plan(cards, view, _fair_light(rng)), material.backgrounds)
        if _worst_index(scene) > 0.75:
            return scene, deck, groups


def _fair_light(rng: Random) -> Light:
    shadow, glare = rng.choice((0, 0.45)), rng.choice((0, 0, 0.5))
    return Light(rng.uniform(0.5, 1.05), rng.uniform(-0.2, 0.6), shadow, glare, rng.uniform(0, 2.5), 4)


def _worst_index(scene: Scene) -> float:
    best: dict[int, float] = {}
    alone = len({mark.owner for mark in scene.marks}) == 1
    for mark in scene.marks:
        if alone or mark.slot is not Slot.CENTRE:
            best[mark.owner] = max(best.get(mark.owner, 0), mark.visible)
    return min(best.values())


def _free_place(rng: Random, frames: list[Frame], taken: list[Frame]) -> list[Frame]:
    reach = 600.0
    while True:
        place = complex(rng.uniform(-1.3, 1.3), rng.uniform(-1, 1)) * reach
        placed = layouts.moved(layouts.centred(frames), Frame(place, cmath.rect(1, rng.uniform(0, math.tau))))
        if all(abs(new.origin - old.origin) > 820 for new in placed for old in taken):
            taken += placed
            return placed
        reach *= 1.01
