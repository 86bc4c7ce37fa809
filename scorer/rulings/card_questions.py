"""Finds the cards that a question names, and puts a plain question about them to the phase check.

Each word gets a one-letter tag, and patterns over the tags find the cards. A doubt means no reply.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal, NamedTuple

from scorer.cards import NUMBERS, SKIP, SUIT_SIGNS, WILD, Card, Colour
from scorer.check.melds import LaidGroup, on_dial
from scorer.check.plays import addition_to, groups_made_by
from scorer.check.verdict import MAX_CARDS, Goal, verdict_on
from scorer.editions import Edition
from scorer.phases import RUNS, Group, GroupKind, Phase
from scorer.reasons import Code, RuleError
from scorer.rulings.book import read_data
from scorer.rulings.vocabulary import split_words

Cards = tuple[Card, ...]

_TAGS = {
    **{"wild": "W", "wilds": "w", "skip": "S", "skips": "s", "phase": "P", "counted": "K", "times": "x"},
    **{"article": "a", "plural-article": "L", "of": "f", "and": "&", "through": "r", "to": "t", "on": "@"},
    **{"as": "=", "after": ">", "before": "<"},
}
"""By the list in `cards.toml`. The other tags:

d  a card's number in digits     n  in a word            p  in the plural      k  a card in notation
G  a kind of group               c  a colour             , / .  punctuation    _  any other word
"""
_MARKS = {",": ",", "/": "/", "|": "/", "+": "&", "&": "&", "~": "r"}
_IN_PATTERNS = {"f": "OF", "t": "TO", "@": "ON", "=": "AS", ">": "AFTER", "<": "BEFORE"}
_SPECIALS = {"W": WILD, "w": WILD, "S": SKIP, "s": SKIP}
_LONGEST_PHRASE = 3
_USUAL_RUN = 4
_SMALLEST_GROUP = 3
"""Fewer cards are taken for those that are added. It is also how many `her fives` are drawn as."""

_ACE = re.compile(r"(?<=[a-z\dAJQK,][ ,])A\b|\bA(?=,? (?:A|2,? 3)\b| ?[♥♦♣♠])")
"""The capital letter, unless it opens a sentence as the article."""

_MORE = ",?[dnWk]"
_UNITS = (
    "(?P<low>[dn])(?:r|(?<=f.)t)a?(?P<high>[dn])",  # 5 through 8
    "(?P<count>[dn])x?{before}(?P<card>[pws]){after}",  # three 5s
    "(?P<count>[dn])x(?P<card>[dnWS])",  # 3 x 5
    f"(?<![dnW,])(?P<count>n){{before}}(?P<card>[dWS])(?!{_MORE}){{after}}",  # trois 6
    f"{{before}}(?P<card>[dkpWwSs]|(?<=[aLdnWc&])n|n(?={_MORE}))(?!K){{after}}",  # A lone `one` is no card.
)


class _Token(NamedTuple):
    tag: str
    text: str
    value: Any = None


@dataclass(frozen=True)
class CardQuestion:
    """A guess at what is asked, unless it is plain."""

    about: Literal["add", "lay", "cost"]
    rows: tuple[Cards, ...]
    """The cards to add, lay or count, as `/` parts them."""
    target: Cards = ()
    """What they are added to."""
    phase: int | None = None
    group: Group | None = None
    """The kind that is named. Its size is 0 if that is not said."""
    side: int = 0
    """1 for `after` and -1 for `before`."""
    plain: bool = False
    """The whole text is this one question, with every word accounted for."""

    @property
    def cards(self) -> Cards:
        return tuple(card for row in self.rows for card in row)

    @property
    def lying(self) -> Cards:
        """The target as it is drawn: `after the 9` is a run that ends there."""
        if len(self.target) == 1 and self.side and (end := self.target[0].number):
            return tuple(Card(number) for number in NUMBERS if 0 <= (end - number) * self.side < _USUAL_RUN)
        return self.target


def card_question(text: str, language: str) -> CardQuestion | None:
    found = _Scanner(text, language)
    heaps = [tuple(card for row in rows for card in row) for rows in found.heaps]
    if not heaps or sum(map(len, heaps)) > MAX_CARDS:
        return None
    named = CardQuestion("lay", found.heaps[0], phase=found.phase, group=found.group)
    shape = " ".join(found.shape).strip(" .")
    plain = next((about for about, form in _plain(language).items() if form.fullmatch(shape)), None)
    if plain == "add":
        side = ("AFTER" in found.shape) - ("BEFORE" in found.shape)
        return replace(named, about="add", target=heaps[1], side=side, plain=True)
    if plain:
        return replace(named, about="lay" if plain == "lay" else "cost", plain=True)
    groups = [heap for heap in heaps if len(heap) >= _SMALLEST_GROUP and any(card.number for card in heap)]
    loose = [heap for heap in heaps if len(heap) < _SMALLEST_GROUP]
    if groups and loose:
        return CardQuestion("add", (loose[-1],), groups[-1])
    return CardQuestion("lay", (sum(groups, ()),), phase=found.phase) if groups else None


def number_named(word: str, language: str) -> int | None:
    """A card's number in digits or as a word, in the plural too."""
    token = _listed(language).get(word)
    return token.value if token and token.tag in "dnp" else None


def in_game_words(text: str, language: str) -> str:
    """A question about ordinary playing cards, as it would be asked about the game's: Q♠ is a blue 12."""
    text = _ACE.sub("1", text)
    for words, pattern in card_words(language)["ordinary"].items():
        text = re.sub(rf"\b(?:{pattern})\b", words, text, flags=re.IGNORECASE)
    for colour, sign in SUIT_SIGNS.items():
        text = re.sub(rf"(\d+) ?{sign}", rf"{colour.value}\1 ", text)
    return text


class _Scanner:
    def __init__(self, text: str, language: str) -> None:
        self.heaps: list[tuple[Cards, ...]] = []
        """Cards that are named together, as `/` parts them."""
        self.phase: int | None = None
        self.group: Group | None = None
        self.shape: list[str] = []
        """The text as the plain patterns see it."""
        self._tokens = list(_tokens(text, language))
        self._tags = "".join(token.tag for token in self._tokens)
        self._units, self._at = _units(language), 0
        while self._at < len(self._tokens):
            if word := self._phase() or self._group() or self._heap() or self._word():
                self.shape.append(word)

    def _take(self, pattern: str) -> dict[str, _Token] | None:
        """If the pattern comes next, steps over it and gives its named tokens."""
        if not (match := re.compile(pattern).match(self._tags, self._at)):
            return None
        self._at = match.end()
        return {name: self._tokens[match.start(name)] for name, tags in match.groupdict().items() if tags}

    def _word(self) -> str:
        tag, text, _ = self._tokens[self._at]
        self._at += 1
        return "" if tag in "aL," else "." if tag == "." else _IN_PATTERNS.get(tag, text)

    def _phase(self) -> str:
        if taken := self._take("P(?P<number>[dn])"):
            self.phase = taken["number"].value
        return "PHASE" if taken else ""

    def _group(self) -> str:
        if not (taken := self._take(f"(?P<size>p)?(?P<noun>G)(?:f(?P<of>[dn])(?!{_MORE}|[rtpc]))?")):
            return ""
        group, number = taken["noun"].value, taken.get("of") or taken.get("size")
        if number and group.size:  # `Un brelan de 4` is three 4s, and `a set of 4` is four cards.
            self.heaps.append(((Card(number.value),) * group.size,))
            return "CARDS"
        self.group = replace(group, size=number.value) if number else group
        return "GROUP"

    def _heap(self) -> str:
        rows: list[Cards] = [()]
        counted, end = True, self._at
        while unit := self._unit():
            rows[-1] += unit[0]
            counted, end = counted and unit[1], self._at
            if self._take("/") is not None:
                rows.append(())
            self._take("[,&]+[aL]?")
        self._at = end
        if not rows[0]:
            return ""
        self.heaps.append(tuple(filter(None, rows)))
        return "CARDS" if counted else "SOME"

    def _unit(self) -> tuple[Cards, bool] | None:
        """One card, some that are alike or a range, and whether it is said how many they are."""
        after_plural = self._tags[: self._at].endswith("L")
        if not (taken := next(filter(None, map(self._take, self._units)), None)):
            return None
        if "low" in taken:
            low, high = taken["low"].value, taken["high"].value
            return tuple(map(Card, range(low, high + 1) if low < high else (low, high))), low < high
        tag, _, value = taken["card"]
        card = (
            value
            if isinstance(value, Card)
            else Card(value, taken["colour"].value if "colour" in taken else None)
        )
        if "count" in taken:
            return (card,) * taken["count"].value, True
        return ((card,) * _SMALLEST_GROUP, False) if after_plural or tag in "pws" else ((card,), True)


def _tokens(text: str, language: str) -> Iterator[_Token]:
    listed = _listed(language)
    text = re.sub(card_words(language)["owner"], "", text)
    text = re.sub(r"(?<![\w–-])(\d+) ?[-–] ?(\d+)(?! ?[–-]|\w)", r"\1~\2", text)  # `5-8`, but not `5-6-7-8`
    for at, piece in enumerate(re.split(r"([,/|+&~.;:?!])", text)):
        if at % 2:
            yield _Token(_MARKS.get(piece, "."), piece)
        words = split_words(piece)
        while words:
            phrases = (" ".join(words[:length]) for length in range(_LONGEST_PHRASE, 0, -1))
            phrase = next((each for each in phrases if each in listed), words[0])
            yield listed.get(phrase) or _Token("_", phrase)
            words = words[phrase.count(" ") + 1 :]


@cache
def card_words(language: str) -> dict[str, Any]:
    return read_data(language, "cards.toml")


@cache
def _plain(language: str) -> dict[str, re.Pattern[str]]:
    return {
        about: re.compile(form.replace("\n", "")) for about, form in card_words(language)["plain"].items()
    }


def _units(language: str) -> list[str]:
    colour = "(?P<colour>c)?"
    before, after = ("", colour) if card_words(language)["colour-follows"] else (colour, "")
    return [unit.format(before=before, after=after) for unit in _UNITS]


@cache
def _listed(language: str) -> dict[str, _Token]:
    texts = (
        (" ".join(split_words(phrase)), tag, value)
        for phrases, tag, value in _lists(card_words(language))
        for phrase in phrases.split(",")
    )
    return {text: _Token(tag, text, value) for text, tag, value in texts if text}


def _lists(data: dict[str, Any]) -> Iterator[tuple[str, str, Any]]:
    for name, phrases in data["words"].items():
        yield phrases, _TAGS[name], _SPECIALS.get(_TAGS[name])
    for name, tag in (("numbers", "n"), ("plurals", "p")):
        yield from ((words, tag, number) for number, words in enumerate(data[name].split(), 1))
    for tag, endings in (("d", ""), ("p", data["plural-ending"])):
        yield from ((f"{number}{ending}", tag, number) for number in NUMBERS for ending in endings.split("|"))
    for letter, phrases in data["colours"].items():
        yield phrases, "c", Colour(letter)
        yield from ((f"{letter}{number}", "k", Card(number, Colour(letter))) for number in NUMBERS)
    for name, phrases in data["groups"].items():
        yield phrases, "G", Group(GroupKind(name[:3]), int(name[3:] or 0))


# Replies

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
