"""One language's words for the game's ideas, found through endings, compounds and slips of the finger."""

import re
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache

import snowballstemmer

from scorer.rulings.book import read_data

Ideas = tuple[str, ...]
Phrase = tuple[str, ...]

FILLER = ("filler",)

_STEMMERS = {"en": "english", "de": "german", "fr": "french"}
_FRENCH_ENDINGS = re.compile(r"(?<=...)ees?$|(?<=....)ent$")
"""Snowball needs the accent of `posée`, which players leave out, and keeps the ending of `comptent`."""
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "æ": "ae", "œ": "oe"})
_DOTS_DROPPED = str.maketrans("äöü", "aou")
_DROPPED = re.compile(r"[\u0300-\u036f]|['’`](?=(?:s|t|m|d|ve|re|ll)\b)")
_WORD = re.compile(r"[^\W_]+")
_LONGEST_WORD = 30
_SHORTEST_PART = 4
_SHORTEST_TYPO = 4
_LONG_ENOUGH_FOR_TWO_TYPOS = 7

_stemming = threading.Lock()  # A Snowball stemmer keeps the word that it works on in itself.


def split_words(text: str) -> list[str]:
    """The words, in lower case and without accents. An English contraction stays one word."""
    return [word[:_LONGEST_WORD] for word in _WORD.findall(_plain(text))]


def _plain(text: str) -> str:
    spelt_out = unicodedata.normalize("NFC", text).casefold().translate(_SPELT_OUT)
    return _DROPPED.sub("", unicodedata.normalize("NFKD", spelt_out))


class Vocabulary:
    def __init__(self, language: str) -> None:
        self.language = language
        self._stemmer = snowballstemmer.stemmer(_STEMMERS[language])
        self.stem = lru_cache(maxsize=20_000)(self._stem)
        self._stemmed = lru_cache(maxsize=2_000)(self._stemmed_from)
        listed = read_data(language, "words.toml").items()
        undotted = [(key, plain) for key, text in listed if (plain := text.translate(_DOTS_DROPPED)) != text]
        self._exact: dict[Phrase, Ideas] = {}
        self._starting: dict[Phrase, list[tuple[Phrase, Ideas]]] = {}
        # The proper spellings come last and win: `zahlen` is numbers, though it may be `zählen` undotted.
        for key, text in (*undotted, *listed):
            ideas = tuple(key.split())
            for words in filter(None, map(tuple, map(_WORD.findall, _plain(text).split(",")))):
                self._exact[words] = ideas
                self._starting.setdefault(_starts(words), []).append((words, ideas))
        self.longest_phrase = max(map(len, self._exact))
        self._known = frozenset(word for phrase in self._exact for word in phrase if word.isalpha())
        self._words = sorted(self._known)

    def _stem(self, word: str) -> str:
        if self.language == "fr":
            word = _FRENCH_ENDINGS.sub("e", word)
        with _stemming:
            return str(self._stemmer.stemWord(word))

    def _stems(self, words: Sequence[str]) -> tuple[str, ...]:
        """Within a phrase the small words keep their endings: `ein Zug` is not `in einem Zug`."""
        return tuple(w if len(words) > 1 and self.exactly([w]) == FILLER else self.stem(w) for w in words)

    def _stemmed_from(self, starts: Phrase) -> dict[Phrase, Ideas]:
        """Only the phrases that begin so, since stemming all phrases would hold up the first question."""
        return {self._stems(words): ideas for words, ideas in self._starting.get(starts, ())}

    @cached_property
    def _near(self) -> dict[str, list[str]]:
        near: dict[str, list[str]] = {}
        for word in self._words:
            for variant in _less_one_letter(word):
                near.setdefault(variant, []).append(word)
        return near

    def lists(self, word: str) -> bool:
        return word in self._known

    def exactly(self, words: Sequence[str]) -> Ideas | None:
        return self._exact.get(tuple(words))

    def ideas(self, words: Sequence[str]) -> Ideas | None:
        return self.exactly(words) or self._stemmed(_starts(words)).get(self._stems(words))

    def parts(self, word: str) -> tuple[str, ...]:
        """The two listed words that a compound such as `Jokertausch` is made of, or nothing."""
        for cut in range(len(word) - _SHORTEST_PART, _SHORTEST_PART - 1, -1):
            if self.ideas([word[:cut]]) and self.ideas([word[cut:]]):
                return word[:cut], word[cut:]
        return ()

    def completed(self, start: str) -> str | None:
        """The shortest telling word that begins so, for a word that is still being typed."""
        words = (word for word in self._words if word.startswith(start))
        return min(
            (word for word in words if self.exactly([word]) not in (None, FILLER)), key=len, default=None
        )

    def corrected(self, word: str) -> str | None:
        """The listed word that this one is a slip for."""
        near = {each for variant in _less_one_letter(word) for each in self._near.get(variant, ())}
        if len(word) < _SHORTEST_TYPO:
            near = {each for each in near if len(each) > len(word) or sorted(each) == sorted(word)}
        cutoff = 0.6
        if not near and len(word) >= _LONG_ENOUGH_FOR_TWO_TYPOS:
            near, cutoff = {each for each in self._words if each[0] == word[0]}, 0.8
        # Swapped letters are the commonest slip, and the first letter is seldom the wrong one.
        likely = [each for each in near if sorted(each) == sorted(word)]
        likely = likely or [each for each in near if each[0] == word[0] or len(word) > _SHORTEST_TYPO + 1]
        return next(iter(get_close_matches(word, likely, n=1, cutoff=cutoff)), None)


@cache
def vocabulary(language: str) -> Vocabulary:
    return Vocabulary(language)


def _starts(words: Sequence[str]) -> Phrase:
    """What no ending changes."""
    return tuple([word[:2] for word in words])


def _less_one_letter(word: str) -> Iterator[str]:
    """Two words that share one of these are a letter, or a swap of two, apart."""
    yield word
    yield from (word[:at] + word[at + 1 :] for at in range(len(word)))
