import pytest

from scorer.sheets import read_sheet, write_sheet
from scorer.tenphase import Close, Join, Leave, MarkLaid, Stop, admit, players, replay
from scorer.tenphase.players import Start, rematch_seats
from tests.scorer.tenphase.playing import ANNA, BEN, DIRK, TEN, each, enter, hand, new, play, refused, winners

OFFER = Start()


def join(game, name="Dirk", player=DIRK, start=OFFER, holds_cards=None):
    return admit(game, *players.join(game, game.current.number, player, name, start, holds_cards))


@pytest.fixture
def game():
    return play(new(), ("out", TEN, "1"))


def test_a_stored_return_with_the_standing_of_that_day_follows_a_later_fix(game):
    game = play(admit(game, Leave(2, BEN)), ("out", "1"))
    fixed = replay(game.rules, [*game.entries, Join(BEN, "Ben", 3, 0, 50), hand(1, BEN, "W")])
    assert (fixed.player(BEN).total, fixed.player(BEN).phase) == (25, 2)


@pytest.mark.parametrize("start", ["", "50"])
def test_a_return_in_a_sheet_goes_on_from_the_rows_above(start):
    rows = "1,Anna,0,\n1,Ben,25,\n1,Cy,5,\n2,Ben,,leave\n2,Anna,0,\n2,Cy,5,\n"
    ben = read_sheet(f"round,player,points,event\n{rows}3,Ben,{start},join".encode()).player(BEN)
    assert (ben.total, ben.phase) == (25, 2)


@pytest.mark.parametrize("sign", [hand(2, ANNA, "out"), MarkLaid(2, BEN)])
def test_a_latecomer_to_a_round_that_has_begun_plays_from_the_next_deal(game, sign):
    game = join(admit(game, sign))
    assert (each(game, "waits"), game.player(DIRK).total) == ([False, False, False, True], 50)
    game = play(game, ("out", "1", "1"))
    assert (game.player(DIRK).waits, game.player(DIRK).phase, game.questions) == (False, 1, ())


def test_the_table_can_say_that_she_holds_cards_at_once_or_afterwards(game):
    game = enter(game, "out", None, None)
    at_once, waiting = join(game, holds_cards=True), join(game)
    afterwards = admit(waiting, *players.deal_in(waiting, 2, DIRK))
    assert (afterwards.players, afterwards.current) == (at_once.players, at_once.current)
    assert players.deal_in(afterwards, 2, DIRK) == []
    left = play(admit(afterwards, Leave(2, DIRK)), ("out", "1", "1"))
    assert left.player(DIRK).left == 2


def test_somebody_who_waits_can_go_again_without_a_trace(game):
    waiting = join(game, holds_cards=False)
    gone = admit(waiting, *players.leave(waiting, 2, DIRK))
    assert (gone.players, gone.names) == (game.players, game.names)


def test_somebody_who_waits_is_in_the_export_and_the_rematch_but_in_no_result(game):
    waiting = join(game, holds_cards=False)
    assert read_sheet(write_sheet(waiting)).players == waiting.players
    stopped = admit(waiting, Stop())
    assert (len(stopped.players), rematch_seats(stopped)[DIRK]) == (3, "Dirk")


def test_a_screen_that_is_a_round_behind_seats_nobody(game):
    with refused("round-closed"):
        players.join(game, 1, DIRK, "Dirk", OFFER, holds_cards=False)


def test_with_fixed_rounds_a_latecomer_moves_on_from_the_phase_that_was_picked():
    game = play(new(fixed_rounds=True, phases=5), *[("out", TEN, "1")] * 2)
    assert each(join(game), "phase") == [3, 3, 3, 3]
    game = join(game, start=Start(0, 40))
    assert (game.player(DIRK).phase, game.player(DIRK).completed) == (1, 0)
    game = play(game, ("out", "1", "1", TEN))
    assert each(game, "phase") == each(read_sheet(write_sheet(game)), "phase") == [4, 4, 4, 2]


def test_with_fixed_rounds_a_latecomer_who_is_ahead_stays_on_the_last_phase():
    game = join(play(new(fixed_rounds=True, phases=3), ("out", "1", "1")), start=Start(2))
    assert each(play(game, ("out", "1", "1", "1")), "phase") == [3, 3, 3, 3]


def test_a_join_that_was_stored_without_a_phase_stays_on_the_phase_of_the_round():
    game = play(new(fixed_rounds=True), *[("out", TEN, "1")] * 3)
    assert admit(game, Join(DIRK, "Dirk", 4, 1, 150)).player(DIRK).phase == 4


def test_a_latecomer_who_waits_starts_with_the_last_places_total_after_that_round():
    game = join(play(new(fixed_rounds=True, phases=3), ("out", TEN, "1")), holds_cards=False)
    game = play(game, ("out", TEN, "1"))
    assert each(game, "total") == each(read_sheet(write_sheet(game)), "total") == [0, 100, 10, 100]
    assert admit(game, *players.set_start(game, 3, DIRK, Start(total=20))).player(DIRK).total == 20


@pytest.mark.parametrize(("missed", "total"), [(None, 5 + 25 + 50), (10, 15), (0, 5)])
def test_with_fixed_rounds_somebody_who_comes_back_gets_each_missed_rounds_highest_hand(missed, total):
    game = play(new(fixed_rounds=True, phases=5), ("out", "1", "1"))
    game = play(admit(game, Leave(2, BEN)), ("out", "W"))
    assert game.player(BEN).missed == 25
    game = play(join(game, "Ben", BEN, Start(missed=missed), holds_cards=False), ("out", TEN))
    assert game.player(BEN).total == read_sheet(write_sheet(game)).player(BEN).total == total


def test_the_last_of_fixed_rounds_has_no_next_deal():
    game = enter(new(fixed_rounds=True, phases=1), "out", None, None)
    with refused("no-next-deal"):
        join(game, holds_cards=False)
    assert join(game).current.line(DIRK)


def test_fixed_rounds_that_are_stopped_early_go_by_points_alone():
    game = play(new(fixed_rounds=True), (TEN, "W W W W", "out"), ("out", "W 12 12", "W W W"))
    game = admit(game, Stop())
    assert (each(game, "total"), each(game, "completed")) == ([50, 145, 75], [1, 2, 2])
    assert (winners(game), each(game, "place"), game.cut_short) == (["Anna"], [1, 3, 2], True)


@pytest.mark.parametrize("end", [Stop(), Leave(1, BEN)])
def test_a_game_that_ends_before_any_round_has_no_winner_and_moves_no_token(end):
    game = admit(new(2, stake=10, forfeit=5), hand(1, ANNA, "out"), end)
    assert (game.current, game.winners, game.why, each(game, "tokens")) == (None, (), None, [0, 0])


def test_round_501_takes_no_hand_and_the_game_can_still_be_fixed_and_stopped():
    rounds = [(hand(n, ANNA, TEN), hand(n, BEN, TEN), Close(n, override=True)) for n in range(1, 501)]
    game = replay(new(2).rules, [*new(2).entries, *(entry for one in rounds for entry in one)])
    for entry in (hand(501, ANNA, "out"), MarkLaid(501, ANNA)):
        with refused("too-many-rounds"):
            admit(game, entry)
    assert winners(admit(game, hand(500, BEN, "out"), Stop())) == ["Ben"]
