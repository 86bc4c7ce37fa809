"""The rulings in one language, each with an answer for every edition, and the story of a played skip."""

import tomllib
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any

from scorer.editions import MATTEL_2018, MATTEL_2021, Edition, SkipGuard, SkipPlace
from scorer.kinds import KIND_OF_EDITION, KINDS
from scorer.reasons import Code, RuleError

LANGUAGES = ("en", "de", "fr")
OTHER_BOX = "other-box"
TITLES = {edition: kind.editions[edition] for edition, kind in KIND_OF_EDITION.items()}
"""Of all that has rulings: the editions of every kind of game."""


class Basis(StrEnum):
    STATED = "stated"
    INFERRED = "inferred"
    SILENT = "silent"
    HOUSE_RULE = "house-rule"


@dataclass(frozen=True)
class Answer:
    yes: bool | None
    """None where the question takes no yes or no."""
    rule: str
    """A statement that can be read without its question."""
    text: str
    """The rule after its yes or no, and named as a custom where it is no more than that."""
    reason: str
    basis: Basis
    source: str
    """One sentence that gives the basis and where it comes from."""


@dataclass(frozen=True)
class Ruling:
    id: str
    topic: str
    question: str
    answers: Mapping[str, Answer]
    drawing: str
    """Its question in cards, in the notation of `rulings.toml`."""
    common: bool
    """Whether it is among the most disputed."""

    @property
    def editions_differ(self) -> bool:
        return len({answer.rule for answer in self.answers.values()}) > 1


@dataclass(frozen=True)
class Book:
    rulings: Mapping[str, Ruling]
    topics: Mapping[str, str]
    bases: Mapping[str, str]
    sources: Mapping[str, str]
    """By edition, for a page that cites it once for many rulings."""
    no_ruling: str
    labels: Mapping[str, Any]

    def about_box(self, title: str) -> Ruling:
        """The ruling on other boxes, with the one that a question names."""
        ruling, text = self.rulings[OTHER_BOX], self.labels["other-box"].format(title=title)
        answers = {edition: replace(each, rule=text, text=text) for edition, each in ruling.answers.items()}
        return replace(ruling, answers=answers)

    def by_topic(self, edition: str, only: Container[str] | None = None) -> dict[str, list[Ruling]]:
        """The edition's rulings under each topic's id, leaving out the topics that have none."""
        wanted = (ruling for ruling in self.rulings.values() if only is None or ruling.id in only)
        applying = [ruling for ruling in wanted if edition in ruling.answers]
        found = {topic: [each for each in applying if each.topic == topic] for topic in self.topics}
        return {topic: rulings for topic, rulings in found.items() if rulings}


def ruled_edition(text: str) -> str:
    edition = text.strip().lower()
    if edition not in TITLES:
        raise RuleError(Code.UNKNOWN_EDITION, text=text, choices=tuple(TITLES))
    return edition


def read_data(*path: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("data", *path).read_text(encoding="utf-8"))


@cache
def book(language: str) -> Book:
    labels, bases, rulings = read_data(language, "labels.toml"), _bases(), {}
    written = {kind: read_data(language, f"{kind}.toml") for kind in KINDS}
    for name, facts in read_data("rulings.toml").items():
        kind = next(kind for kind in KINDS if name in written[kind])
        texts = written[kind][name]
        answers = {
            edition: _answer(edition, bases.get((edition, name), Basis.SILENT), facts, texts, labels)
            for edition in KINDS[kind].editions
        }
        drawing, common = facts["shows"], facts.get("common", False)
        rulings[name] = Ruling(name, facts["topic"], texts["question"], answers, drawing, common)
    sources = {
        edition: labels["drawn-from"].format(source=each) for edition, each in labels["sources"].items()
    }
    return Book(rulings, labels["topics"], labels["bases"], sources, labels["no-ruling"], labels)


def _bases() -> dict[tuple[str, str], Basis]:
    return {
        (edition, ruling): Basis(basis)
        for edition, known in read_data("bases.toml").items()
        for basis, rulings in known.items()
        for ruling in rulings.split()
    }


def _answer(
    edition: str, basis: Basis, facts: dict[str, Any], texts: dict[str, Any], labels: dict[str, Any]
) -> Answer:
    own = texts | texts.get(edition, {})
    yes = facts.get("yes-in", {}).get(edition, facts.get("yes"))
    text = own["answer"] if yes is None else f"{labels['yes' if yes else 'no']} {own['answer']}"
    if basis is Basis.SILENT and "source" not in own:
        text = labels["custom"].format(answer=text)
    source = own.get("source") or labels["citations"][basis].format(source=labels["sources"][edition])
    return Answer(yes, own["answer"], text, own["reason"], basis, source)


# One skip, followed round the table

_SEATS = {"skip-placement": 4, "skip-repeat": 4, "skip-no-pickup": 4, "skip-two-players": 2}
"""The rulings that come with the story, and how many players it needs."""
_STAND_INS = ("Anna", "Ben", "Clara", "David")


class Part(StrEnum):
    PLAYS = "plays"
    DRAWS = "draws"
    MISSES = "misses"


@dataclass(frozen=True)
class Step:
    """The table once the skip is played, or as a later player's turn begins."""

    seat: int
    part: Part
    target: int
    skip_on_pile: bool
    skip_before_target: bool
    target_is_safe: bool


def stories_for(
    ruling: str, seated: tuple[str, ...]
) -> tuple[tuple[str, ...], dict[Edition, tuple[Step, ...]]]:
    """Who takes part, and the story under the two editions that differ in it. None for most rulings."""
    names = (seated if len(seated) > 1 else _STAND_INS)[: _SEATS.get(ruling, 0)]
    return names, {
        edition: skip_story(edition, len(names)) for edition in (MATTEL_2018, MATTEL_2021) if names
    }


def skip_story(edition: Edition, seats: int) -> tuple[Step, ...]:
    """Seat 0 skips the next player but one, or with two players the other."""
    target = min(2, seats - 1)
    waits = edition.skip_place is SkipPlace.BEFORE_TARGET
    steps = [Step(0, Part.PLAYS, target, not waits, waits, target_is_safe=True)]
    if target > 1:
        steps.append(Step(1, Part.DRAWS, target, not waits, waits, target_is_safe=True))
    uncovered = not waits and target == 1
    steps.append(Step(target, Part.MISSES, target, uncovered, waits, target_is_safe=True))
    still_safe = edition.skip_guard is SkipGuard.UNTIL_NORMAL_TURN
    steps.append(Step((target + 1) % seats, Part.DRAWS, target, waits or uncovered, False, still_safe))
    return tuple(steps)
