import itertools
import re
from pathlib import Path

import pytest

from scorer import Card, Code, Colour, Reason, RuleError
from scorer.phases import Group, GroupKind
from scorer.tenphase.submissions import consequences
from tests.scorer.tenphase.random_games import histories
from webapp.messages import say
from webapp.views.device import LANGUAGES

ROOT = Path(__file__).parents[3]
NUMBERS = (
    "most least count counted points phase stated round number row total completed before after last wanted "
    "need have value old new player target up hand low high skip wild"
)
VALUES = {
    **dict.fromkeys(NUMBERS.split(), 2),
    **dict.fromkeys(("name", "text", "edition", "column"), "Ann"),
    **dict.fromkeys(("cause", "why", "reason"), Reason(Code.NO_CARDS)),
    **dict.fromkeys(("rivals", "choices", "editions"), ("Ann", "Ben")),
    **dict.fromkeys(("made", "numbers", "worths"), (3, 8)),
    "card": Card("S"),
    "colour": Colour.RED,
    "group": Group(GroupKind.RUN, 4),
    "groups": (),
    "places": ((5,), (2, 8)),
    "kind": GroupKind.ODD,
}


@pytest.mark.parametrize("subjects", [("Ann",), ("Ann", "Ben")])
def test_every_code_has_words_in_each_language(app, subjects):
    def said(language):
        with app.test_request_context(headers={"Accept-Language": language}):
            return [say(Reason(code, values)) for code in Code]

    values = VALUES | {"names": subjects, "rounds": subjects}
    for code, *sentences in zip(Code, *map(said, LANGUAGES), strict=True):
        assert len(set(sentences)) == len(LANGUAGES), code
        assert all(sentence and "%" not in sentence for sentence in sentences), code


def test_no_reason_is_given_as_a_bare_text():
    files = [*ROOT.glob("scorer/**/*.py"), *ROOT.glob("webapp/**/*.py")]
    bare = re.compile(r'\b(RuleError|Reason|finding|noting)\(\s*"')
    assert [file.name for file in files if bare.search(file.read_text("utf-8"))] == []


def test_a_reason_is_still_made_of_any_text_and_a_code_reads_as_its_text():
    assert RuleError("my-own", most=3).reason == Reason("my-own", {"most": 3})
    with pytest.raises(RuleError) as refused:
        Card.parse("13")
    assert refused.value.reason == Reason("unknown-card", {"text": "13"})
    assert repr(refused.value.reason) == "Reason(code='unknown-card', values={'text': '13'})"
    assert str(refused.value) == "unknown-card: {'text': '13'}"


@pytest.mark.parametrize(("language", "word"), [("en", "Skip"), ("de", "Aussetzen"), ("fr", "Passe")])
def test_what_random_games_ask_can_be_said_in_each_language(app, language, word):
    reasons = []
    for games in (*histories("masters-2001", "places"), *histories("mattel-2018", "agreed")):
        for before, after in itertools.pairwise(games):
            changes = consequences(before, after)
            reasons += [*changes.later, *(asked.reason for asked in changes.questions), after.why]
    with app.test_request_context(headers={"Accept-Language": language}):
        assert all(say(reason).endswith(".") for reason in reasons if reason)
        assert word in say(Reason("too-many-copies", {"card": Card("S"), "count": 5, "most": 4}))
