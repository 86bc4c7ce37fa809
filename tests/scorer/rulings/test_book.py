"""The rulings' data, and the story of a played skip."""

import re
from itertools import product

import pytest

from scorer.editions import EDITIONS, MATTEL_2018, MATTEL_2021, NumberCard
from scorer.rulings.book import LANGUAGES, Basis, Part, book, read_data, skip_story

PUBLIC_IDS = """
    turn-steps draw-source dealer first-card-wild first-card-skip stock-empty save-card phase-order
    whole-phase one-phase-per-round hold-back-phase same-number-sets oversize-group no-extra-groups
    colour-irrelevant colour-group run-no-wrap run-no-duplicate misprint-phase-7 wrong-phase-laid wild-limit
    wild-no-swap wild-natural-per-group wild-discard wild-hit wild-at-edge wild-as-skip skip-target
    skip-placement skip-no-pickup skip-repeat skip-after-draw skip-one-per-turn skip-last-card
    skip-played-scores skip-not-in-phase skip-two-players hit-needs-phase hit-same-turn hit-must-fit
    out-without-discard card-points advance-without-out win-without-out tie-break tie-replay variants
    ending-early deck-contents player-count play-on tokens leaving-forfeit round-ends-at-once other-box
"""
RULINGS = book("en").rulings


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_ruling_has_an_answer_for_every_edition(language):
    for ruling_id, edition in product(PUBLIC_IDS.split(), EDITIONS):
        answer = book(language).rulings[ruling_id].answers[edition]
        assert answer.rule in answer.text
        assert all((answer.rule, answer.reason, answer.source))


@pytest.mark.parametrize("language", ["de", "fr"])
@pytest.mark.parametrize("file", ["ten-phase.toml", "num-stop.toml"])
def test_a_translation_has_its_own_words_for_just_what_the_english_has(language, file):
    def texts(table, path=()):
        for key, value in table.items():
            yield from texts(value, (*path, key)) if isinstance(value, dict) else [((*path, key), value)]

    english, translated = dict(texts(read_data("en", file))), dict(texts(read_data(language, file)))
    assert english.keys() == translated.keys()
    assert not english.items() & translated.items()
    assert {path[1] for path in english if len(path) == 3} <= read_data(language, "labels.toml")[
        "sources"
    ].keys()


def test_the_answers_agree_with_the_options_that_the_game_is_scored_by():
    for edition in EDITIONS.values():
        answers = {ruling.id: ruling.answers.get(edition.id) for ruling in RULINGS.values()}
        assert answers["wild-natural-per-group"].yes == (edition.number_card is NumberCard.PER_GROUP)
        assert answers["save-card"].yes == edition.saved_card
        assert answers["phase-order"].yes != edition.free_order
        assert ("in front" in answers["skip-placement"].rule) == (edition.skip_place == "before-target")
        assert (answers["skip-placement"].basis is Basis.SILENT) == (edition.skip_place == "not-stated")
        assert (answers["skip-repeat"].basis is Basis.SILENT) == (edition.skip_guard == "not-stated")
        assert ("share" in answers["tie-break"].rule) == (edition.tie == "share")
        assert (answers["tokens"].basis is Basis.STATED) == edition.tokens
        assert re.search(f"{edition.skips} (skips|action cards)", answers["deck-contents"].rule)


def test_each_basis_is_given_once_for_a_ruling_that_exists():
    for known in read_data("bases.toml").values():
        listed = " ".join(known.values()).split()
        assert len(listed) == len({*listed} & RULINGS.keys())


def test_what_an_edition_does_not_say_is_given_as_a_custom():
    answers = RULINGS["wild-no-swap"].answers
    assert (answers["mattel-2018"].basis, answers["mattel-2018"].text[:3]) == ("stated", "No.")
    assert answers["masters-2001"].basis is Basis.SILENT
    assert answers["masters-2001"].text.startswith("Usual custom: No.")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_sheet_that_we_know_at_second_hand_is_cited_so(language):
    answers = book(language).rulings["dealer"].answers
    cited = [edition for edition in EDITIONS if "spielstrategen.de" in answers[edition].source]
    assert cited == ["mattel-2018", "mattel-2021", "masters-2001"]


@pytest.mark.parametrize("ruling_id", ["numstop-turn", "numstop-special-timing", "numstop-joker"])
def test_num_stop_rulings_name_the_contradiction_and_our_reading(ruling_id):
    answer = RULINGS[ruling_id].answers["num-stop"]
    assert answer.basis is Basis.INFERRED
    assert "contradicts itself" in answer.reason
    assert "Our reading" in answer.reason


def draws(edition, seats):
    """For each player who draws: the seat, whether the discard may be taken, whether the target is safe."""
    steps = skip_story(edition, seats)
    return [
        (step.seat, not step.skip_on_pile, step.target_is_safe) for step in steps if step.part is Part.DRAWS
    ]


def test_in_2018_the_player_after_the_skipper_must_use_the_draw_pile():
    assert draws(MATTEL_2018, 4) == [(1, False, True), (3, True, True)]


def test_in_2021_the_player_after_the_target_must_use_the_draw_pile():
    assert draws(MATTEL_2021, 4) == [(1, True, True), (3, False, False)]
    assert draws(MATTEL_2021, 3) == [(1, True, True), (0, False, False)]


def test_with_two_players_the_skipper_finds_the_skip_on_top_in_both():
    assert draws(MATTEL_2018, 2) == [(0, False, True)]
    assert draws(MATTEL_2021, 2) == [(0, False, False)]
