import pytest

from scorer import EDITIONS
from scorer.check.examples import example, puzzles
from scorer.check.verdict import Goal, verdict_on
from scorer.phases import READY_LISTS, parse_phases

RARE = parse_phases("rainbow-set4+run4+no-wilds colour-set2+odd8 run10 even10 colour10")


@pytest.mark.parametrize("phases", [None, *READY_LISTS.values(), RARE])
def test_every_example_is_its_phase_and_the_puzzles_go_both_ways(phases):
    for edition in (EDITIONS["dix-marches"], EDITIONS["ravensburger-master"]):
        goals = [Goal.of(number, edition, phases) for number in range(1, len(phases or edition.phases) + 1)]
        assert all(verdict_on(example(goal.phase, edition), goal, as_grouped=True).valid for goal in goals)
        for goal in goals[::3]:
            verdicts = [puzzle.verdict.valid for puzzle in puzzles([goal], edition)]
            assert verdicts == [False, not goal.phase.no_wilds, False]
