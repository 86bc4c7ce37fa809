import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer import find_rulings
from scorer.cards import format_cards
from scorer.editions import EDITIONS
from scorer.rulings.book import LANGUAGES, book
from scorer.rulings.card_questions import card_question, card_words
from scripts.grade_rulings import grade, rows_of

HERE = Path(__file__).parent
seeded = settings(derandomize=True, max_examples=80, deadline=None, database=None)


def best(question, edition="mattel-2018"):
    return find_rulings(question, edition)[0]


@pytest.mark.parametrize("row", rows_of(HERE / "situations.tsv"), ids=lambda row: row["question"])
def test_each_situation_gets_its_ruling_and_words(row):
    graded = grade(row)
    assert graded.first
    assert graded.verdict in (None, row["verdict"])
    assert re.search(row["says"], best(row["question"]).answer, re.IGNORECASE)


@pytest.mark.parametrize("row", rows_of(HERE / "stories.tsv"), ids=lambda row: row["question"])
def test_each_story_finds_its_ruling(row):
    assert grade(row).among_three


def test_each_plain_question_gets_its_verdict():
    rows = rows_of(HERE / "plain-questions.tsv")
    assert [row["question"] for row in rows if (grade(row).verdict or "") != row["truth"]] == []


WORDINGS = ["can I put my {} on {}", "darf ich die {} an {} anlegen", "je peux mettre un {} sur {} ?"]


@pytest.mark.slow
@seeded
@given(st.sampled_from(WORDINGS), st.integers(1, 12), st.integers(1, 9), st.booleans())
def test_a_card_is_judged_on_any_set_or_run_in_any_language(wording, card, low, is_run):
    group = range(low, low + 4) if is_run else [low] * 3
    fits = card in (low - 1, low + 4) if is_run else card == low
    assert best(wording.format(card, " ".join(map(str, group)))).verdict == ("yes" if fits else "no")


@seeded
@given(
    st.sampled_from(WORDINGS),
    st.sampled_from(
        ["not", "still", "another", "nicht", "noch", "pas", "encore", "zzz", "13", "Tom went out."]
    ),
    st.integers(0, 11),
)
def test_one_word_that_is_not_accounted_for_takes_the_verdict_away(wording, word, place):
    words = wording.format(9, "5 6 7 8").split()
    words.insert(place, word)
    assert not any(ruling.verdict for ruling in find_rulings(" ".join(words)))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("can I put a 9 after 5 6 7 8", "Yes: 9 follows 8, once your own phase is down."),
        ("can I add a nine to her fives", "No: a set of 5s takes no other number."),
        ("can I put a 5 on 4 W 6 7", "No: a wild already stands for the 5, and it is never swapped."),
        ("is 3 4 wild 6 7 8 9 ok for phase 4", "Yes: these cards make phase 4."),
        ("how much are two wilds and an 11", "These cards cost 60 points: 25 + 25 + 10."),
    ],
)
def test_the_answer_to_a_plain_question_speaks_of_its_cards(question, answer):
    assert best(question).answer == answer


@pytest.mark.parametrize(
    "question",
    [
        "do I have to discard to go out",
        "May I swap a laid wild for the real card?",
        "I drew a wild, can I add it to her set of 5s?",
        "can I put a 4 after 5 6 7 8",
        "can I put a wild after 9 10 11 12",
        "can I put a 5 on 5 W W W",
        "can I put a 9 on 5 5 5 or 6 7 8",
        "is 5 5 5 ok for phase 1",
        "is W W W a set",
    ],
)
def test_any_other_question_gets_the_answers_to_the_rulings_own(question):
    found = find_rulings(question)
    own = [book("en").rulings[ruling.id].answers["mattel-2018"].text for ruling in found]
    assert found
    assert [(ruling.verdict, ruling.answer) for ruling in found] == [(None, text) for text in own]


@pytest.mark.parametrize(
    ("question", "edition", "verdict"),
    [
        ("is 7 7 7 / W W W ok for phase 1", "dix-marches", "no"),
        ("is 1 1 2 2 3 3 4 4 ok for phase 1", "ravensburger-master", "yes"),
    ],
)
def test_another_edition_can_turn_the_verdict_round(question, edition, verdict):
    assert {best(question).verdict, verdict} == {"yes", "no"}
    assert best(question, edition).verdict == verdict


@pytest.mark.parametrize(
    ("language", "story", "cards", "lying"),
    [
        ("en", "I drew a wild, can I add it to her set of 5s?", "W", "5 5 5"),
        ("en", "Her run goes from 3 to 7 and I have two 8s", "8 8", "3 4 5 6 7"),
        ("de", "Ich bin in Phase 2, darf ich 5 5 5 und 8 8 8 auslegen?", "5 5 5 8 8 8", ""),
        ("fr", "J'ai pioché un 9 rouge, je peux le mettre sur 5 6 joker 8 ?", "R9", "5 6 W 8"),
    ],
)
def test_the_cards_of_a_story_are_found_for_drawing(language, story, cards, lying):
    asked = card_question(story, language)
    assert (format_cards(asked.cards), format_cards(asked.lying), asked.plain) == (cards, lying, False)


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("can I swap a wild in Phase 10 Dice", "Phase 10 Dice"),
        ("Combien vaut un joker dans Level 8 ?", "Level 8"),
        ("Wie viele Joker hat Masters von Mattel?", "Masters (2018)"),
        ("in the Flip edition, can I put a 9 on 5 6 7 8", "Phase 10 Flip"),
    ],
)
def test_another_box_is_named_and_gets_none_of_the_classic_games_answers(question, title):
    (only,) = find_rulings(question)
    assert (only.id, only.verdict, only.basis) == ("other-box", None, "silent")
    assert title in only.answer


@pytest.mark.parametrize(
    "question",
    ["I'm on level 8, do wilds count as my colour", "do we flip a new card if the first is a skip"],
)
def test_an_everyday_word_names_no_other_box(question):
    assert best(question).id != "other-box"


@pytest.mark.parametrize("language", ["de", "fr"])
def test_the_replies_of_a_translation_use_just_the_values_that_the_english_ones_do(language):
    def values(language):
        return {
            key: set(re.findall(r"{(\w*)}", text)) for key, text in card_words(language)["replies"].items()
        }

    assert values(language) == values("en")


@pytest.mark.slow
@settings(seeded, max_examples=200)
@given(
    st.sampled_from(["can I put", "is", "darf ich", "passt", "je peux mettre", "how many points is"]),
    st.lists(
        st.sampled_from(
            """0 1 5 6 7 12 99 five 5s red W wilds skip R7 a on after before / and , run set of phase 1-12
            9-2 x cards Drilling Joker suite brelan de sur an""".split()  # noqa: SIM905
        ),
        max_size=10,
    ),
    st.sampled_from(list(EDITIONS)),
    st.sampled_from(LANGUAGES),
)
def test_any_jumble_of_cards_gets_an_answer_or_none(opening, words, edition, language):
    found = find_rulings(" ".join([opening, *words]), edition, language)
    assert all(ruling.answer for ruling in found)
    assert all(ruling.verdict is None for ruling in found[1:])
