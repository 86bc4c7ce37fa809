"""Games are played, carried over, merged and restored between two data folders, in any order."""

import io
import random
from collections import Counter

import pytest

from scorer.sheets import write_sheet
from scorer.sheets.rule_lines import Origin
from scorer.tenphase import OUT, Close, Hand, Held, Rules, start
from scorer.tenphase.kind import TEN_PHASE
from tests.webapp.services.test_merging import backup_of, merge
from webapp.services import games, imports, players
from webapp.services.backups import restore
from webapp.store import open_store

NAMES = ("Anna", "Ben", "Oma", "Mamie", "Cy")


def hands_in(store):
    """By each game's identity, the points of every hand in the order of the rounds and the seats."""
    stored = [store.games.get(game) for game in store.games.ids()]
    assert len({one.uid for one in stored}) == len(stored)
    for one in stored:
        entered = Counter((hand.round, hand.player) for hand in one.game.entries if isinstance(hand, Hand))
        assert set(entered.values()) <= {1}
    return {one.uid: [[line.points for line in played.lines] for played in one.game.rounds] for one in stored}


class Folders:
    """`expected` is what each folder should hold, worked out on plain lists."""

    def __init__(self, stores, rng):
        self.stores, self.rng, self.expected, self.rounds = stores, rng, [{}, {}], 0

    def begin(self, here, _there):
        store = self.stores[here]
        seats = games.seat(store, self.rng.sample(NAMES, 2), {"picked": "\n".join(NAMES)})
        game = games.create(store, TEN_PHASE, start(Rules(), seats))
        self.expected[here][store.identities.uid("games", game)] = []

    def play(self, here, _there):
        store, open_ones = (
            self.stores[here],
            [uid for uid, own in self.expected[here].items() if len(own) < 9],
        )
        if not open_ones:
            return
        uid, self.rounds = self.rng.choice(open_ones), self.rounds + 1
        points = 5 * self.rounds  # No two rounds are alike.

        def decide(game):
            first, second = (line.player for line in game.current.lines)
            number = game.current.number
            lost = Hand(number, second, Held.of_points(points), laid=False, override=True)
            return [Hand(number, first, OUT), lost, Close(number)]

        games.Submission(store, store.identities.number("games", uid), f"{points}").record(TEN_PHASE, decide)
        self.expected[here][uid] = [*self.expected[here][uid], [0, points]]

    def carry_a_sheet(self, here, there):
        for uid in [
            uid for uid, own in self.expected[there].items() if own and uid not in self.expected[here]
        ][:1]:
            stored = self.stores[there].games.get(self.stores[there].identities.number("games", uid))
            sheet = write_sheet(stored.game, origin=Origin(uid, stored.created))
            imports.add_sheet(
                self.stores[here], imports.Upload(sheet, "", {}, {}), f"sheet-{self.rng.random()}"
            )
            self.expected[here][uid] = self.expected[there][uid]

    def merge_players(self, here, _there):
        store = self.stores[here]
        known = list(store.players.with_games())
        strangers = [(a, b) for a in known for b in known if a != b and not store.players.have_met(a, b)]
        if strangers:
            players.merge(store, *self.rng.choice(strangers))

    def merge(self, here, there):
        store, apart = self.stores[here], set()
        for uid, theirs in self.expected[there].items():
            ours = self.expected[here].get(uid, [])
            if theirs[: len(ours)] == ours:
                self.expected[here][uid] = theirs
            elif ours[: len(theirs)] != theirs:
                apart.add(uid)
        *_, named = merge(store, self.stores[there])
        assert {store.identities.uid("games", game) for game in named} == apart

    def restore(self, here, there):
        store, before = self.stores[here], self.expected[here]
        copy = restore(store, io.BytesIO(backup_of(self.stores[there])))
        self.expected[here] = dict(self.expected[there])
        if copy and self.rng.random() < 0.5:
            restore(store, io.BytesIO(copy.read_bytes()))
            self.expected[here] = before
        assert copy or before in ({}, self.expected[here])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_no_entry_is_lost_or_doubled(tmp_path, seed):
    rng = random.Random(seed)
    with open_store(tmp_path / "home") as home, open_store(tmp_path / "tablet") as tablet:
        folders = Folders((home, tablet), rng)
        steps = {"begin": 3, "play": 9, "carry_a_sheet": 3, "merge_players": 2, "merge": 3, "restore": 1}
        for step in rng.choices(list(steps), list(steps.values()), k=50):
            getattr(folders, step)(*rng.sample((0, 1), 2))
            assert [hands_in(home), hands_in(tablet)] == folders.expected, step
        assert folders.rounds > 5
