"""What the wilds in a group stand for."""

import pytest

from scorer import check_phase


@pytest.mark.parametrize(
    ("cards", "values"),
    [
        ("W R1 G2 B3 Y4 W R6", [(7,), (5,)]),
        ("W 12 11 W 9 8 7", [(6,), (10,)]),
        ("W 6 W 8 2 W 4", [(5,), (7,), (3,)]),
        ("W 1 2 W W 5 6", [(7,), (3,), (4,)]),
        ("W 3 2 4 W 6 7", [(1, 8), (5,)]),
        ("W W 1 2 3 4 6", [(5,), (7,)]),
    ],
)
def test_a_wild_between_two_cards_is_the_number_between_them_although_the_run_is_out_of_order(cards, values):
    (run,) = check_phase(cards, 4).groups
    assert [run.stands_for[wild.position] for wild in run.wilds] == values
