import pytest

from scorer.rulings.box import identify


def outcome(**box):
    """Answer each question from the box, and "unsure" where it has nothing to say."""
    answers = {}
    while (found := identify(answers)).question:
        answers[found.question] = box.get(found.question, "unsure")
    return found.edition and found.edition.id, found.certain, len(answers)


@pytest.mark.parametrize(("code", "edition"), [("ffy05", "mattel-2018"), ("hhr41", "mattel-2021")])
def test_a_known_code_settles_it_at_once(code, edition):
    assert outcome(code=code, colours="other") == (edition, True, 1)


@pytest.mark.parametrize(
    ("box", "edition"),
    [
        ({"maker": "mattel", "colours": "blue"}, "mattel-2018"),
        ({"code": "other", "name": "plain", "maker": "mattel", "colours": "blue"}, "mattel-2018"),
        ({"code": "other", "name": "plain", "maker": "mattel", "colours": "orange"}, "mattel-2021"),
        ({"colours": "orange", "phases": "boards", "skips": "4"}, "mattel-2021"),
        ({"code": "other", "colours": "blue", "phases": "cards", "skips": "2"}, "masters-2001"),
        ({"name": "plain", "maker": "fundex"}, "fundex-classic"),
        ({"name": "plain", "colours": "purple"}, "ravensburger-classic"),
        ({"name": "master", "maker": "ravensburger"}, "ravensburger-master"),
    ],
)
def test_with_no_code_the_contents_give_a_likely_edition(box, edition):
    assert outcome(**box)[:2] == (edition, False)


@pytest.mark.parametrize(
    ("box", "title"),
    [
        ({"name": "master", "maker": "mattel"}, "Mattel Phase 10 Masters (2018)"),
        ({"name": "twist"}, "Phase 10 Twist"),
        ({"name": "level-8", "maker": "ravensburger"}, "Level 8"),
    ],
)
def test_another_game_of_the_family_is_named_and_gets_no_edition(box, title):
    found = identify(box)
    assert (found.not_covered, found.edition, found.question) == (title, None, None)


@pytest.mark.parametrize(
    "box",
    [
        {},
        {"code": "other"},
        {"maker": "other", "colours": "blue", "skips": "4"},
        {"maker": "mattel", "skips": "4"},
        {"colours": "blue", "phases": "boards"},
    ],
)
def test_a_box_that_fits_no_single_edition_is_not_guessed(box):
    assert outcome(**box)[0] is None
