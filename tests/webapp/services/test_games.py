"""Recording, the snapshot and the rematch, for every kind of game."""

import random

import pytest

from scorer import OUT, Hand, Held, RuleError
from scorer.kinds import KINDS
from scorer.numstop.kind import NUM_STOP
from scorer.tenphase import Stop
from scorer.tenphase.kind import TEN_PHASE
from scorer.tenphase.submissions import fingerprint
from tests.scorer.numstop.random_games import random_game
from tests.scorer.tenphase.playing import NAMES, enter, new, play
from tests.scorer.tenphase.random_games import histories
from webapp.services.games import Submission, create, rematch, seat
from webapp.services.tenphase import save_hands
from webapp.store import Store


def ten_phase(seed):
    games = histories("mattel-2018", "places")[seed]
    return TEN_PHASE, games[0], games[-1].entries[len(games[0].entries) :]


def num_stop(seed):
    steps = [(game, entry) for game, entry, after in random_game(seed) if after]
    return NUM_STOP, steps[0][0], [entry for _, entry in steps]


def from_the_start(stored):
    kind = KINDS[stored.kind]
    game = kind.replay(kind.load(stored.setup), map(kind.load_entry, stored.entries))
    return kind.named(game, stored.names)


@pytest.fixture
def game_id(store):
    seat(store, NAMES[:3])
    return create(store, TEN_PHASE, new())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("story", [ten_phase, num_stop])
def test_a_snapshot_equals_a_fresh_replay_through_entries_corrections_undos_and_renames(store, story, seed):
    (kind, game, entries), rng = story(seed), random.Random(seed)
    seat(store, [f"Player {number}" for number in range(20)])
    game_id = create(store, kind, game)
    with store.writing():
        for number, entry in enumerate(entries):
            store.games.append(game_id, f"{number}", lambda _, entry=entry: [kind.dump_entry(entry)])
            if rng.random() < 0.2:
                store.games.undo(game_id, f"undo {number}", store.games.get(game_id).last)
                store.games.append(
                    game_id, f"again {number}", lambda _, entry=entry: [kind.dump_entry(entry)]
                )
            if rng.random() < 0.1:
                store.players.rename(1, f"Renamed {number}")
            stored = store.games.get(game_id)
            assert list(stored.entries) == [kind.dump_entry(one) for one in entries[: number + 1]]
            assert stored.game == from_the_start(stored)


def test_a_write_that_is_rolled_back_leaves_no_trace_in_the_snapshot(store, game_id):
    with pytest.raises(ZeroDivisionError), store.writing():
        save_hands(Submission(store, game_id, "a"), 1, [Hand(1, 2, Held.of_points(5))])
        assert store.games.get(game_id).version / 0
    with Store(store.folder) as other:
        other.db.execute("INSERT INTO entries VALUES (?, 1, 'b', '[]', NULL, 0)", [game_id])
        other.db.execute("UPDATE games SET version = 1")
        other.db.commit()
    assert store.games.get(game_id).game.current.line(2).hand is None


def test_a_hand_replays_no_closed_round(store):
    seat(store, NAMES[:3])
    game_id = create(store, TEN_PHASE, play(new(), ["out", 5, 5], ["out", 5, 5]))
    before = store.games.get(game_id).game
    for player, held in enumerate((OUT, Held.of_points(5), Held.of_points(10)), 1):
        save_hands(Submission(store, game_id, f"{player}"), 3, [Hand(3, player, held)])
    after = store.games.get(game_id).game
    assert len(after.rounds) == 3
    assert all(old is kept for old, kept in zip(before.rounds, after.rounds, strict=False))


def test_an_entry_of_another_kind_of_game_is_refused(store, game_id):
    with pytest.raises(RuleError, match="no-game"):
        Submission(store, game_id, "a").record(NUM_STOP, lambda game: [])


def test_once_a_rematch_is_over_the_next_request_starts_another(store, game_id):
    first = store.games.get(game_id)
    second = rematch(store, first, "a")
    assert rematch(store, first, "b") == second
    Submission(store, second, "c").record(TEN_PHASE, lambda game: [Stop()])
    assert rematch(store, first, "d") not in (game_id, second)


def test_a_phone_that_saw_a_hand_in_the_first_release_still_matches_it():
    assert fingerprint(enter(new(), None, "R7 W", None).current.line(2)) == "29ad96214068"
