"""Puts a plain question about named cards to the phase check. A doubt means no reply."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scorer.cards import WILD
from scorer.check.melds import LaidGroup, on_dial
from scorer.check.plays import addition_to, groups_made_by
from scorer.check.verdict import Goal, verdict_on
from scorer.editions import Edition
from scorer.phases import RUNS, Phase
from scorer.reasons import Code, RuleError
from scorer.rulings.named_cards import CardQuestion, card_words

_SHORTEST_UNSIZED = 3
_WHEN_LAYING = {"hit-must-fit": "set-and-run", "whole-phase": "set-and-run"}
"""Enough cards that make no phase fail on what its groups are."""


@dataclass(frozen=True)
class Reply:
    rulings: tuple[str, ...]
    """Those that it rests on, the most telling first."""
    verdict: bool | None
    key: str
    """Of its sentence in `cards.toml`."""
    values: Mapping[str, object] = field(default_factory=dict)
    once_laid: bool = False

    def text(self, language: str) -> str:
        words: dict[str, str] = card_words(language)["replies"]
        sentence = words.get(self.key, words["misfit"]).format(**self.values)
        if self.once_laid:
            sentence = words["once-laid"].format(sentence)
        return sentence if self.verdict is None else words["yes" if self.verdict else "no"].format(sentence)


def reply_to(asked: CardQuestion, edition: Edition, phases: Mapping[int, Phase]) -> Reply | None:
    """What the check says of the cards alone. It answers the text only if that is plain."""
    if asked.about == "cost":
        worths = [edition.points.of(card) for card in asked.cards]
        values = {"points": sum(worths), "sum": " + ".join(map(str, worths))}
        return Reply(("card-points",), None, "cost" if worths[1:] else "cost-of-one", values)
    if WILD not in edition.specials and WILD in (*asked.cards, *asked.target):
        return None  # Which of this edition's wilds is meant is not said.
    try:
        return (_adding if asked.about == "add" else _laying)(asked, edition, phases)
    except RuleError as error:
        if error.reason.code != Code.CHECK_COLOUR_NEEDED:
            raise
        return None


def _adding(asked: CardQuestion, edition: Edition, phases: Mapping[int, Phase]) -> Reply | None:
    lying = asked.lying
    played = Goal.of(1, edition, list(phases.values())).phases
    groups = groups_made_by(lying, played)
    if asked.group:
        groups = [laid for laid in groups if asked.group.kind in laid.group.kind]
    # Fewer cards than any phase has of one colour, say, are no such group.
    sizes = [(group.kind, group.size) for phase in played for group in phase.groups]
    groups = [
        laid for laid in groups if any(kind is laid.group.kind and size <= len(lying) for kind, size in sizes)
    ] or groups
    replies = [_added(asked, laid) for laid in groups]
    agree = len({reply and reply.verdict for reply in replies}) == 1
    return replies[0] if agree and any(card.number for card in lying) else None


def _added(asked: CardQuestion, laid: LaidGroup) -> Reply | None:
    addition = addition_to(laid, *asked.cards)
    if addition.fault:
        reason, is_whole = addition.fault.reason, len(asked.target) > 1
        is_sure = is_whole or reason.code == Code.RUN_WRAPS
        return Reply(addition.rulings, False, reason.code, reason.values) if is_sure else None
    if addition.only_if or (asked.side and laid.spans and asked.cards[1:]):
        return None
    fits = Reply(addition.rulings, True, "fits", once_laid=True)
    if laid.group.kind not in RUNS or asked.cards[1:]:
        return fits
    (card,), span = asked.cards, laid.spans[0]
    for side, key, end in ((1, "follows", span[-1]), (-1, "precedes", span[0])):
        beyond = on_dial(end + side) if laid.group.wraps else end + side
        if asked.side in (0, side) and beyond in card.stands_for:
            return (
                replace(fits, key=key, values={"number": beyond, "neighbour": end}) if card.number else fits
            )
    return None


def _laying(asked: CardQuestion, edition: Edition, phases: Mapping[int, Phase]) -> Reply | None:
    if asked.group:
        phase = Phase(
            (replace(asked.group, size=asked.group.size or max(len(asked.cards), _SHORTEST_UNSIZED)),)
        )
    elif asked.phase and asked.phase in phases:
        phase = phases[asked.phase]
    else:
        return None
    # Too few cards, or wilds alone, may be meant as a part of a phase.
    if len(asked.cards) < phase.size or (asked.group and not any(card.number for card in asked.cards)):
        return None
    if any(group.size > group.most for group in phase.groups):
        return None
    verdict = verdict_on(asked.rows, Goal.of(1, edition, [phase]), as_grouped=len(asked.rows) > 1)
    key = f"makes-{'' if verdict.valid else 'no-'}{'group' if asked.group else 'phase'}"
    rulings = tuple(_WHEN_LAYING.get(ruling, ruling) for ruling in verdict.rulings)
    return Reply(rulings, verdict.valid, key, {"number": asked.phase})
