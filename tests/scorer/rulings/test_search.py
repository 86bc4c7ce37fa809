from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer import RuleError, find_rulings
from scorer.kinds import KINDS
from scorer.rulings.answers import MAX_QUESTION
from scorer.rulings.book import LANGUAGES, book, read_data
from scorer.rulings.search import build_index, phrasings
from scorer.rulings.vocabulary import split_words
from scripts.grade_rulings import KEPT, grade, rows_of
from scripts.index_rulings import DATA

pytestmark = pytest.mark.slow


def found(question, edition="mattel-2018"):
    return [ruling.id for ruling in find_rulings(question, edition)]


@cache
def graded(name):
    return list(map(grade, rows_of(Path(__file__).with_name(name))))


@pytest.mark.parametrize("file", KEPT, ids=lambda file: file.name)
def test_no_verdict_is_opposite_and_the_right_ruling_is_among_three_for_95_in_100(file):
    grades = graded(file.name)
    assert [each.question for each in grades if each.opposite] == []
    assert sum(each.among_three for each in grades) >= 0.95 * len(grades)


@pytest.mark.parametrize(("file", "share"), [("questions.tsv", 1), ("more-questions.tsv", 0.85)])
def test_for_a_short_question_the_right_ruling_is_first(file, share):
    grades = graded(file)
    assert sum(each.first for each in grades) >= share * len(grades)


@pytest.mark.parametrize("kind", KINDS)
def test_the_shipped_index_is_that_of_the_present_data(kind):
    with np.load(DATA / f"{kind}.npz") as shipped:
        for name, built in build_index(kind).items():
            is_same = np.allclose if built.dtype.kind == "f" else np.array_equal
            assert is_same(shipped[name], built), "Run python scripts/index_rulings.py"


def test_the_questions_that_search_is_graded_on_are_not_indexed():
    files = [file for file in KEPT if file.name not in ("more-questions.tsv", "plain-questions.tsv")]
    graded = {tuple(split_words(row["question"])) for file in files for row in rows_of(file) if row["ids"]}
    assert not graded & {tuple(split_words(text)) for _, _, text in phrasings("ten-phase")}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_ruling_is_found_by_its_own_question(language):
    rulings = book(language).rulings.values()
    lost = [each.question for each in rulings if each.id not in found(each.question, min(each.answers))[:2]]
    assert lost == []
    assert read_data(language, "asked.toml").keys() <= {each.id for each in rulings}


@pytest.mark.parametrize(
    ("question", "ruling"),
    [
        ("can i sawp a wlid", "wild-no-swap"),
        ("RESHUFLE", "stock-empty"),
        ("Jokertausch", "wild-no-swap"),
        ("wann lege ich an?", "hit-needs-phase"),
        ("wieviel zaehlt ein joker", "card-points"),
        ("wieviel zahlt ein joker", "card-points"),
        ("egalite", "tie-break"),
        ("darf ich einen wild abwerfen", "wild-discard"),
        ("10-11-12-1", "run-no-wrap"),
        ("can i put a 1 on the end of 10 11 12", "run-no-wrap"),
        ("do i have to throw one away to finish", "out-without-discard"),
        ("do i lose my phase if i didnt go out", "advance-without-out"),
        ("4 5 5 6", "run-no-duplicate"),
        ("Phase 10: how is it scored", "card-points"),
        ("tiebr", "tie-break"),
        ("skip-last-card", "skip-last-card"),
    ],
)
def test_typos_compounds_cards_and_half_typed_words_are_understood(question, ruling):
    assert found(question)[0] == ruling


@pytest.mark.parametrize(
    "question", ["", "?!", "who won the election", "Wie wird das Wetter?", "rules of uno", "whats for dinner"]
)
def test_an_unrelated_question_has_no_ruling(question):
    assert found(question) == []


@pytest.mark.parametrize(
    "question",
    ['"swap a wild', "swap* (wild)", "-swap ^wild:", "swap AND wild", "swap'; wild --", "{swap}+wild"],
)
def test_quotes_and_operators_are_plain_text(question):
    assert found(question) == found(" ".join(split_words(question)))
    assert found(question)[0] == "wild-no-swap"


def test_asking_what_a_set_is_gets_an_answer_that_says_so():
    answer = book("en").rulings[found("whats a set")[0]].answers["mattel-2018"]
    assert "A set is cards of one number" in answer.text


def test_num_stop_has_rulings_of_its_own():
    assert found("does the joker double my points", "num-stop")[0] == "numstop-joker"
    assert found("was macht Quantique?")[0] == "numstop-quantique"


@pytest.mark.parametrize(
    "question", ["malus for a wild", "a rainbow run", "passer à l’infini", "shadow a skip"]
)
def test_an_everyday_word_does_not_switch_the_table_to_num_stop(question):
    assert {ruling.edition for ruling in find_rulings(question, "mattel-2021")} == {"mattel-2021"}


def test_a_question_past_the_limit_is_refused():
    with pytest.raises(RuleError, match="question-too-long"):
        found("w" * (MAX_QUESTION + 1))


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    st.lists(
        st.text(max_size=8) | st.sampled_from(["Joker", "an", "phase 10", "12", "lege", "W"]), max_size=9
    )
)
def test_any_text_gives_rulings_or_none(words):
    assert set(found(" ".join(words))) <= book("en").rulings.keys()
