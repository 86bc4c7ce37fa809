"""Turns a question in any of the languages into the ideas that it speaks of."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, pairwise

from scorer.cards import NUMBERS
from scorer.rulings.book import LANGUAGES
from scorer.rulings.named_cards import CardQuestion, card_question, number_named
from scorer.rulings.vocabulary import FILLER, Ideas, Vocabulary, split_words, vocabulary

_PARTICLES = ("ab", "an", "auf", "aus", "raus", "weg", "hin", "dazu", "zurueck", "weiter")
_CLAUSE_STARTS = ("und", "oder", "aber", "wenn", "weil", "obwohl", "bevor", "ohne", "was", "darf", "muss")
_ABOUT_FINISHING = frozenset(
    {"win", "finish", "tie", "replay", "end", "lay", "out", "two", "order", "lowest"}
)
_COUNTED = frozenset({"wild", "skip", "phase", "group", "turn"})
_SHORTEST_GUESS = 3
_SHORT_WORD = 4
_LONG_WORD = 9
_TITLE = re.compile(r"^\W*phase ?(?:10|ten|zehn|dix)(?: \w+)?\s*[-–:]", re.IGNORECASE)
_SHORT_NAME = re.compile(r"(?<=\w )[A-Z][a-z]{1,4}(?:['’]s)?\b|\b\w+['’]s\b|\b[A-Z][a-z]+(?= (?:has|hat|a) )")


@dataclass(frozen=True)
class Question:
    ideas: Ideas
    """In the order in which they come up."""
    guessed: frozenset[str]
    """Ideas that rest only on a corrected or completed word."""
    unknown: tuple[str, ...]
    """The stems of the words that name no idea."""
    stems: tuple[str, ...]
    """Of all its words but the game's name."""
    language: str
    cards: CardQuestion | None


def understand(text: str, language: str | None = None, names: Iterable[str] = ()) -> Question:
    """`names` are the players', so that Max is no maximum."""
    typed = text
    for name in filter(str.istitle, names):
        text = re.sub(rf"(?<!\w){re.escape(name)}(['’]?s)?(?!\w)", "", text)
    text = _SHORT_NAME.sub(_unless_a_name, _TITLE.sub("", text))
    words = split_words(text)
    languages = sorted(
        map(vocabulary, LANGUAGES), key=lambda each: (each.language != language, -sum(map(each.lists, words)))
    )
    own = languages[0]
    if own.language == "de":
        words = [word for clause in re.split(r"[,.;:?!]", text) for word in _verbs_joined(clause, own)]
    words, guesses = _spelt_right(words, languages, unfinished=text[-1:].isalpha())
    ideas = list(_shapes(words, own.language))
    sure, unknown, stems, at = set(ideas), [], [], 0
    while at < len(words):
        found, length = _ideas_at(words, at, languages)
        if not found:
            unknown.append(own.stem(words[at]))
        elif guesses.isdisjoint(range(at, at + length)):
            sure.update(found)
        ideas += found if found != FILLER else ()
        stems += [own.stem(word) for word in words[at : at + length] if "game-name" not in found]
        at += length
    guessed = frozenset(ideas) - sure
    cards = card_question(typed, own.language)
    return Question(_game_name_told_apart(ideas), guessed, tuple(unknown), tuple(stems), own.language, cards)


def _unless_a_name(match: re.Match[str]) -> str:
    """`Tom` is no slip for `top`."""
    word = "".join(split_words(match[0]))
    known = (each.ideas([word]) or each.lists(word) for each in map(vocabulary, LANGUAGES))
    return match[0] if any(known) or any(number_named(word, each) for each in LANGUAGES) else ""


def _game_name_told_apart(ideas: list[str]) -> Ideas:
    """`Phase 10` is the last phase only in a question about getting somewhere; elsewhere it is the game."""
    if "tenth" not in ideas or (_ABOUT_FINISHING & set(ideas) and not {"wild", "skip"} & set(ideas)):
        return tuple(ideas)
    at = ideas.index("tenth")
    return (*ideas[: at - 1], "game-name", *ideas[at + 1 :])


def _ideas_at(words: Sequence[str], at: int, languages: Sequence[Vocabulary]) -> tuple[Ideas, int]:
    """The ideas of the longest phrase that starts here, and its length. Players mix in foreign words."""
    for each in languages:
        for length in range(min(each.longest_phrase, len(words) - at), 0, -1):
            phrase = words[at : at + length]
            if found := each.ideas(phrase) if each is languages[0] else each.exactly(phrase):
                return found, length
        if number := number_named(words[at], each.language):
            counts = number > 1 and _COUNTED & set(each.ideas(words[at + 1 : at + 2]) or ())
            return ("some-number",) if not counts else ("two", "several") if number == 2 else ("several",), 1
    return (), 1


def _spelt_right(
    typed: Sequence[str], languages: Sequence[Vocabulary], unfinished: bool
) -> tuple[list[str], set[int]]:
    """The words as they were meant, and the places of those that are a guess."""
    words: list[str] = []
    guesses = set()
    for at, word in enumerate(typed):
        parts = _respelt(word, languages, unfinished and at == len(typed) - 1)
        if "".join(parts) != word:
            guesses.add(len(words))
        words += parts
    return words, guesses


def _respelt(word: str, languages: Sequence[Vocabulary], unfinished: bool) -> tuple[str, ...]:
    own = languages[0]
    known = own.ideas([word]) or own.lists(word) or any(each.exactly([word]) for each in languages)
    if known or len(word) < _SHORTEST_GUESS or not word.isalpha() or number_named(word, own.language):
        return (word,)
    if parts := vocabulary("de").parts(word) if own.language == "de" or len(word) > _LONG_WORD else ():
        return parts
    # A short word is near to something in almost any language.
    trusted = languages if len(word) > _SHORT_WORD else [own]
    guesses = chain(
        (each.completed(word) for each in trusted if unfinished), (each.corrected(word) for each in trusted)
    )
    return (next(filter(None, guesses), word),)


def _verbs_joined(clause: str, german: Vocabulary) -> list[str]:
    """`wann lege ich an` becomes `wann anlege ich`."""
    words = split_words(clause)
    for at in range(len(words) - 1, 0, -1):
        if words[at] in _PARTICLES and (at == len(words) - 1 or words[at + 1] in _CLAUSE_STARTS):
            verb = next((each for each in range(at) if german.ideas([words[at] + words[each]])), None)
            if verb is not None:
                words[verb] = words.pop(at) + words[verb]
    return words


def _shapes(words: Sequence[str], language: str) -> Iterator[str]:
    """What the cards that a question spells out look like: `11 12 1 2` wraps, `4 5 5 6` repeats a number."""
    numbers = [None if word == "as" else number_named(word, language) for word in words]
    named = [number for number in numbers if number]
    if (
        len({number for word, number in zip(words, numbers[1:], strict=False) if word == "phase" and number})
        > 1
    ):
        yield "two-phases"
    lowest, second, *_, next_to_highest, highest = NUMBERS
    pairs = set(pairwise(named))
    one_on_top = lowest in named and second not in named and (next_to_highest, highest) in pairs
    if (highest, lowest) in pairs or one_on_top:
        yield "wrap"
    for is_number, stretch in groupby(numbers, key=bool):
        steps = [b - a for a, b in pairwise(filter(None, stretch))]
        if not is_number or len(steps) < 2:
            continue
        if len(named) == len(steps) + 2:
            yield "one-more"
        if not any(steps):
            yield from ("set", "group", *(["same", "two"] if len(steps) > 4 else []))
        elif 1 in steps:
            yield from ("run", "group", *(["duplicate"] if 0 in steps else []))
