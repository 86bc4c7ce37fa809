"""Turns a question in any of the languages into the ideas that it speaks of, and ranks the rulings for them.

Each ruling is indexed under many phrasings, mainly as ideas, so a phrasing in one language serves them all.
Its words count for less. The question is written as a mix of the nearest phrasings (kernel ridge
regression), and a ruling scores its phrasings' share of the mix.

The index takes seconds to build, so it is shipped: `python scripts/index_rulings.py` writes it.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import chain, groupby, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scorer.cards import NUMBERS
from scorer.kinds import KIND_OF_EDITION, KINDS
from scorer.rulings.book import LANGUAGES, book, read_data
from scorer.rulings.card_questions import CardQuestion, card_question, number_named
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
    """Finds the ideas in a question. `names` are the players', so that Max is no maximum."""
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


# Ranking

MOST_RESULTS = 4

Vector = dict[str, float]
Arrays = dict[str, NDArray[Any]]

_ONLY_IN_THE_GAME = frozenset({"wild", "skip", "phase", "discards", "discard", "game-name"}).union(
    *(kind.own_ideas for kind in KINDS.values())
)
_SUBJECTS = _ONLY_IN_THE_GAME | {
    *("card", "group", "stock", "deck", "pile", "hit", "lay", "out", "draw", "deal", "turn", "round", "game"),
    *("points", "tie", "replay", "win", "player", "variant", "colour", "wrap", "shuffle", "misprint", "save"),
    *("floating", "tokens", "masters", "direction", "step", "natural", "advance", "place", "stop", "first"),
    *("bust", "bank", "special", "num-x", "swipe", "turned-up", "short", "edge", "age", "leave"),
    *("rainbow", "shadow", "infini", "malus", "ordinary", "edition", "knock", "misdeal", "how-to", "goal"),
    *("sheet", "wrong", "play", "number", "hand", "jump", "order", "finish", "lowest", "announce"),
}
_IN_ANY_GAME = frozenset(
    {"win", "game", "points", "player", "play", "first", "stop", "short", "number", "finish"}
)
_CANDIDATES = 96
"""From 100 on, NumPy solves with several threads, which is slower on a busy machine."""
_PAIR_WEIGHT = 0.5
_WORD_WEIGHT = 0.2
_STEM_WEIGHT = 0.4
_SUBJECT_WEIGHT = 1.2
_TELLING_POWER = 0.3
_RIDGE = 0.25
_LEAST_LIKENESS = 0.2
_LEAST_LIKENESS_WITH_NO_SUBJECT = 0.65
_LEAST_SCORE = 0.005


def search(question: Question, edition: str) -> tuple[list[str], str]:
    """Ruling ids, the best first, and the edition to answer for: a question may name another game."""
    is_ours = _is_about_the_game(question)
    if not is_ours and (question.unknown or not question.stems or "other-game" in question.ideas):
        return [], edition
    for kind in KINDS.values():
        if edition not in kind.editions and kind.own_ideas & set(question.ideas) - question.guessed:
            edition = next(iter(kind.editions))
            break
    least = _LEAST_LIKENESS if is_ours else _LEAST_LIKENESS_WITH_NO_SUBJECT
    return index(KIND_OF_EDITION[edition].id).ranked(question, least), edition


def _is_about_the_game(question: Question) -> bool:
    """`Who won the election` has one of our ideas, but as many words that are none of ours."""
    ideas = set(question.ideas)
    sure = ideas - question.guessed
    if "game-name" in sure or len(sure & _ONLY_IN_THE_GAME) + bool(question.cards) > 1:
        return True
    if "other-game" in sure:
        return False
    if question.cards and sure & _SUBJECTS:
        return True
    if not question.unknown:
        telling = (sure or ideas) & (_SUBJECTS | {"some-number", "how-many"}) or ideas & _ONLY_IN_THE_GAME
        return bool(telling) or len(ideas & _SUBJECTS) > 1
    weight = 2 * len(ideas & _ONLY_IN_THE_GAME) + len(sure & _SUBJECTS - _IN_ANY_GAME) + len(sure) / 3
    return weight > 1.25 * len(question.unknown)


def _terms(question: Question) -> Vector:
    ideas = [idea for idea in question.ideas if idea not in ("game-name", "other-game", *KINDS)]
    stems = question.stems
    neighbours = pairwise(idea for idea in ideas if idea not in ("card", "group", "several", "pile"))
    return (
        {f"said_{words}": _WORD_WEIGHT for words in (*stems, *map("_".join, pairwise(stems)))}
        | {f"stem_{stem}": _STEM_WEIGHT for stem in question.unknown}
        | ({f"cards_{question.cards.about}": _SUBJECT_WEIGHT} if question.cards else {})
        | {f"{first}_{second}": _PAIR_WEIGHT for first, second in neighbours}
        | {idea: _SUBJECT_WEIGHT if idea in _SUBJECTS else 1.0 for idea in ideas}
    )


class Index:
    """A sparse matrix with a row of unit length for each phrasing, and a column for each term."""

    def __init__(self, arrays: Arrays) -> None:
        self._rulings, self._telling = arrays["rulings"], arrays["telling"]
        self._rows, self._columns, self._weights = arrays["rows"], arrays["columns"], arrays["weights"]
        self._column_of = {term: at for at, term in enumerate(arrays["terms"].item().decode().split())}

    def ranked(self, question: Question, least_likeness: float) -> list[str]:
        wanted = np.zeros(len(self._telling))
        for term, weight in _terms(question).items():
            if term in self._column_of:
                wanted[self._column_of[term]] = weight
        wanted *= self._telling
        likeness = np.bincount(self._rows, self._weights * wanted[self._columns]) / (
            math.hypot(*wanted[wanted > 0]) or 1
        )
        if likeness.max() < least_likeness:
            return []
        nearest = np.sort(np.argsort(-likeness, kind="stable")[:_CANDIDATES])
        # Squared, the likeness rewards ideas that come together over those that come one by one.
        kernel = self._likeness_among(nearest) ** 2 + _RIDGE * np.eye(len(nearest))
        scores: dict[str, float] = defaultdict(float)
        for ruling, share in zip(
            self._rulings[nearest], np.linalg.solve(kernel, likeness[nearest] ** 2), strict=True
        ):
            scores[ruling.decode()] += share
        best = sorted(scores, key=lambda ruling: -scores[ruling])[:MOST_RESULTS]
        return [ruling for ruling in best if scores[ruling] >= _LEAST_SCORE]

    def _likeness_among(self, rows: NDArray[np.intp]) -> NDArray[np.float64]:
        """The cosine between each two of the rising rows."""
        entries = np.isin(self._rows, rows)
        used, columns = np.unique(self._columns[entries], return_inverse=True)
        matrix = np.zeros((len(rows), len(used)))
        matrix[np.searchsorted(rows, self._rows[entries]), columns] = self._weights[entries]
        likeness: NDArray[np.float64] = np.einsum("ik,jk->ij", matrix, matrix)  # `@` would start threads too.
        return likeness


@cache
def index(kind: str) -> Index:
    with files(__package__).joinpath("data", f"{kind}.npz").open("rb") as file:
        return Index(dict(np.load(file)))


def build_index(kind: str) -> Arrays:
    asked = [(ruling, _terms(understand(text, language))) for ruling, language, text in phrasings(kind)]
    spread: dict[str, Counter[str]] = defaultdict(Counter)
    for ruling, terms in asked:
        for term in terms:
            spread[term][ruling] += 1
    count = len({ruling for ruling, _ in asked})
    telling = np.array(
        [(0.5 + math.log(count) - _entropy(uses)) ** _TELLING_POWER for uses in spread.values()]
    )
    column_of = {term: at for at, term in enumerate(spread)}
    entries = (
        (row, column_of[t], weight) for row, (_, terms) in enumerate(asked) for t, weight in terms.items()
    )
    rows, columns, weights = map(np.array, zip(*entries, strict=True))
    weights *= telling[columns]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    return {
        "rulings": np.array([ruling.encode() for ruling, _ in asked]),
        "terms": np.array(" ".join(spread).encode()),
        "telling": telling.astype(np.float16),
        "rows": rows.astype(np.int32),
        "columns": columns.astype(np.int32),
        "weights": weights.astype(np.float16),
    }


def phrasings(kind: str) -> Iterator[tuple[str, str, str]]:
    """Each ruling's id with a language and a way to ask for it."""
    for language in LANGUAGES:
        asked = read_data(language, "asked.toml")
        for ruling in book(language).rulings.values():
            if ruling.answers.keys() & KINDS[kind].editions:
                for text in (ruling.question, *asked.get(ruling.id, "").splitlines()):
                    yield ruling.id, language, text


def _entropy(uses: Counter[str]) -> float:
    """Low for a term that points to one ruling. The extra use keeps a rare term from looking certain."""
    total = uses.total() + 1
    return -sum(n / total * math.log(n / total) for n in uses.values()) + math.log(20 * total) / total
