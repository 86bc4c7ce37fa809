"""Finds the rulings for a question, each with the answer to its own question."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from scorer.editions import DEFAULT_EDITION
from scorer.games import Briefing
from scorer.kinds import KIND_OF_EDITION
from scorer.reasons import Code, RuleError
from scorer.rulings.book import LANGUAGES, Basis, Ruling, book, ruled_edition
from scorer.rulings.box import box_named

if TYPE_CHECKING:
    from scorer.rulings.card_questions import CardQuestion, Reply

MAX_QUESTION = 500

_VERDICTS: dict[bool | None, Literal["yes", "no"] | None] = {True: "yes", False: "no", None: None}


@dataclass(frozen=True)
class FoundRuling:
    id: str
    question: str
    """The ruling's own, which need not be the one that was asked."""
    answer: str
    """To the ruling's own question, unless a plain one about named cards was asked."""
    reason: str
    basis: Basis
    source: str
    edition: str
    """The one that was asked about, unless the question names another game."""
    verdict: Literal["yes", "no"] | None = None
    """Only for a plain question about named cards."""


@dataclass(frozen=True)
class Found:
    rulings: list[Ruling]
    """The best first."""
    edition: str
    language: str
    cards: "CardQuestion | None" = None
    reply: "Reply | None" = None
    """Only if the question about the cards is plain."""


def find_rulings(
    question: str, edition: str = DEFAULT_EDITION.id, language: str | None = None
) -> list[FoundRuling]:
    """The rulings for a question, the best first. With no `language`, they are in that of the question."""
    if language not in (None, *LANGUAGES):
        raise ValueError(f"language must be one of {', '.join(LANGUAGES)}, not {language!r}")
    edition = ruled_edition(edition)
    found = look_up(question.strip(), edition, KIND_OF_EDITION[edition].briefing(edition, None), language)
    results: list[FoundRuling] = []
    for ruling in found.rulings:
        answer, reply = ruling.answers[found.edition], None if results else found.reply
        text, reason = (reply.text(found.language), answer.rule) if reply else (answer.text, answer.reason)
        verdict = _VERDICTS[reply.verdict if reply else None]
        results.append(
            FoundRuling(
                ruling.id, ruling.question, text, reason, answer.basis, answer.source, found.edition, verdict
            )
        )
    return results


def look_up(text: str, edition: str, table: Briefing, language: str | None) -> Found:
    """Finds the rulings for a question at this table. `language` is that of the answers."""
    if len(text) > MAX_QUESTION:
        raise RuleError(Code.QUESTION_TOO_LONG, most=MAX_QUESTION)
    if not text:
        return Found([], edition, language or LANGUAGES[0])
    # Here, so that nothing loads NumPy or the stemmers before the first question.
    from scorer.rulings.card_questions import in_game_words, reply_to
    from scorer.rulings.search import MOST_RESULTS, search, understand

    names = [seat.name for seat in table.seats]
    question = understand(text, names=names)
    if table.edition and table.edition.ordinary_cards:
        question = understand(in_game_words(text, question.language), question.language, names)
    language = language or question.language
    rulings = book(language).rulings
    if named := rulings.get(text):
        return Found([named], edition if edition in named.answers else next(iter(named.answers)), language)
    ids, ruled = search(question, edition)
    if not table.edition or ruled != edition:
        return Found([rulings[name] for name in ids], ruled, language)
    if (box := box_named(text)) and (ids or "other-game" not in question.ideas):
        return Found([book(language).about_box(box)], edition, language)
    cards = question.cards
    reply = reply_to(cards, table.edition, table.phases) if cards else None
    is_plain = bool(cards and cards.plain)
    if reply:
        # What the cards alone turn on is worth a look, but a story around them may turn on something else.
        ahead = 0 if is_plain else 1
        ids = list(dict.fromkeys([*ids[:ahead], reply.rulings[0], *ids]))
    found = [rulings[name] for name in ids[:MOST_RESULTS]]
    return Found(found, edition, language, cards if found else None, reply if is_plain else None)
