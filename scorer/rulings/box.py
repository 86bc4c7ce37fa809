"""Tells from what is in a box which edition it is, and recognises the boxes that are other games."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from scorer import editions
from scorer.editions import Edition

UNSURE = "unsure"
QUESTIONS = {
    "code": ("ffy05", "hhr41", "other"),
    "name": ("plain", "master", "twist", "flip", "dice", "level-8", "other"),
    "maker": ("mattel", "fundex", "ravensburger", "other"),
    "colours": ("blue", "orange", "purple", "other"),
    "phases": ("list", "boards", "cards"),
    "skips": ("4", "2", "other"),
}
NOT_COVERED = {
    "Mattel Phase 10 Masters (2018)": {"name": "master", "maker": "mattel"},
    "Phase 10 Twist": {"name": "twist"},
    "Phase 10 Flip": {"name": "flip"},
    "Phase 10 Dice": {"name": "dice"},
    "Level 8": {"name": "level-8"},
}
_PHASE_10 = r"phase ?(10|ten|zehn|dix)"
_NAMED_BY = (
    r"doppelkarte|master.*\b(2018|mattel|doubles?)\b|\b(2018|mattel|doubles?)\b.*master",
    r"(?<!plot )\btwist\b(?! (on|is)\b)|\b(pawns?|pions?|spielfigur(en)?)\b",
    rf"({_PHASE_10}\W|\b(in|bei|im|dans|au|version|édition) )flip\b(?! (the|a|over)\b)"
    r"|\bflip[ -]?(version|edition|ausgabe|variante|box)"
    r"|(two|double)[ -]sided|(doppel|beid|zwei)seitig|recto[ -]verso",
    r"\b(dice|w(ü|ue?)rfel\w*|gewürfelt|dés?|jeu de des)\b"
    r"|\b((?<!on a )(re-?)?roll(s|ed|ing)?(?! (over|around|back)))\b",
    r"(?<!\bon )(?<!\bat )(?<!\bauf )(?<!bin in )\blevel[ -]?(8|eight|acht)\b",
)
"""What gives each of those away in a question, in any language."""


def _traits(*answers: str | None) -> dict[str, str]:
    """In the order of the questions. None is what we do not know."""
    return {question: answer for question, answer in zip(QUESTIONS, answers, strict=True) if answer}


_TRAITS = {
    editions.MATTEL_2018: _traits("ffy05", "plain", "mattel", "blue", "list", "4"),
    editions.MATTEL_2021: _traits("hhr41", "plain", "mattel", "orange", "boards", "4"),
    editions.MASTERS_2001: _traits(None, "master", "fundex", "blue", "cards", "2"),
    editions.FUNDEX_CLASSIC: _traits(None, "plain", "fundex", "blue", None, "4"),
    editions.RAVENSBURGER_CLASSIC: _traits(None, "plain", "ravensburger", "purple", None, "4"),
    editions.RAVENSBURGER_MASTER: _traits(None, "master", "ravensburger", "purple", None, None),
}
_ENOUGH_TRAITS = 2


@dataclass(frozen=True)
class Identification:
    """With none of these, the box is not one that we know."""

    question: str | None = None
    edition: Edition | None = None
    certain: bool = False
    not_covered: str | None = None


def box_named(text: str) -> str | None:
    """The title of the other game that a question is about."""
    signs = zip(NOT_COVERED, _NAMED_BY, strict=True)
    return next((title for title, sign in signs if re.search(sign, text, re.IGNORECASE)), None)


def identify(answers: Mapping[str, str]) -> Identification:
    # Every printing has its own code, so one that we do not know rules nothing out.
    given = {
        key: answer
        for key, answer in answers.items()
        if answer != UNSURE and (key, answer) != ("code", "other")
    }
    for edition, traits in _TRAITS.items():
        if "code" in given and given["code"] == traits.get("code"):
            return Identification(edition=edition, certain=True)
    for title, traits in NOT_COVERED.items():
        if traits.items() <= given.items():
            return Identification(not_covered=title)
    fitting = {
        edition: traits
        for edition, traits in _TRAITS.items()
        if all(traits.get(question, answer) == answer for question, answer in given.items())
    }
    telling = (each for each in QUESTIONS if any(each in traits for traits in fitting.values()))
    if question := next((each for each in telling if each not in answers), None):
        return Identification(question)
    match list(fitting):
        case [edition] if len(given.keys() & fitting[edition]) >= _ENOUGH_TRAITS:
            return Identification(edition=edition)
    return Identification()
