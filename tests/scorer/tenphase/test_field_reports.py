"""What goes wrong in other scorekeepers, as far as the rules are concerned."""

from itertools import permutations

from scorer.cards import USUAL_POINTS
from scorer.tenphase import Close, Held, Leave, Seat, Status, admit, replay
from scorer.tenphase.players import late_join, rematch_seats
from tests.scorer.tenphase.playing import (
    ANNA,
    BEN,
    CLARA,
    TEN,
    each,
    enter,
    hand,
    new,
    play,
    refused,
    winners,
)


def test_everyone_who_laid_advances_also_with_fifty_points():
    assert each(play(new(), ("out", "W W", TEN)), "phase") == [2, 2, 1]


def test_a_typo_in_the_winning_round_can_be_edited_or_undone():
    game = play(new(2, phases=2), ("out", TEN), ("1", "out"))
    assert winners(game) == ["Anna"]
    fixed = admit(game, hand(2, ANNA, TEN))
    assert (fixed.status, each(fixed, "total")) == (Status.PLAYING, [50, 50])
    assert replay(game.rules, game.entries[:-1]).current.number == 2


def test_a_missed_player_is_named_and_not_scored_zero():
    with refused("hands-missing") as caught:
        admit(enter(new(), "out", None, "1"), Close(1))
    assert caught.value.reason.values["names"] == ("Ben",)


def test_a_half_entered_round_survives_a_replay():
    game = enter(new(), None, "W 9", None)
    assert replay(game.rules, game.entries).current.line(BEN).points == 30


def test_six_players_play_thirty_rounds():
    game = play(
        new(6), *(["out" if seat == number % 6 else TEN for seat in range(6)] for number in range(30))
    )
    assert (game.current.number, each(game, "phase"), each(game, "total")) == (31, [6] * 6, [1250] * 6)


def test_players_join_and_leave_mid_game():
    game = play(new(), ("out", "1", TEN))
    game = play(admit(game, late_join(game, "Dirk"), Leave(2, BEN)), ("1", TEN, "out"))
    assert (each(game, "total"), each(game, "phase")) == ([5, 5, 100, 50], [3, None, 1, 2])


def test_a_hand_entered_twice_counts_once():
    game = admit(enter(new(2), "out", "W"), hand(1, BEN, "W"), Close(1))
    assert each(game, "total") == [0, 25]
    with refused("round-closed"):
        admit(game, Close(1))


def test_the_sum_is_known_card_by_card_and_two_red_sevens_are_two():
    held = Held.parse("R7 R7 B12 W")
    assert (list(map(USUAL_POINTS.of, held.items)), held.points) == ([5, 5, 10, 25], 45)


def test_tied_winners_replay_whatever_the_seat_order():
    for order in permutations((ANNA, BEN, CLARA)):
        game = admit(new(phases=2), Seat(1, order))
        for number, hands in enumerate((("out", "1", TEN), ("1", "out", TEN)), 1):
            game = admit(
                game, *(hand(number, seat, held) for seat, held in enumerate(hands, 1)), Close(number)
            )
        assert {line.player for line in game.current.lines} == {ANNA, BEN}
        assert winners(admit(game, hand(3, BEN, "out"), Close(3))) == ["Ben"]


def test_dealer_and_starter_are_always_known_and_a_rematch_keeps_the_names():
    game = play(new(phases=2), ("out", TEN, TEN), ("out", TEN, TEN))
    assert [(played.dealer, played.starter) for played in game.rounds] == [(ANNA, BEN), (BEN, CLARA)]
    assert tuple(rematch_seats(game).values()) == ("Clara", "Anna", "Ben")
