import io
import uuid

from scorer.tenphase import Handicap, Rules
from tests.webapp.services.test_merging import backup_of, merge, play
from webapp.services import players
from webapp.services.backups import restore
from webapp.store import open_store
from webapp.store.tables import SavedTable, TableSeat


def test_a_saved_table_survives_a_merge_and_a_restore(store, tmp_path):
    def seen(own):
        (table,) = own.tables.all()
        games = {uid for game, uid in own.games.ids().items() if own.tables.of_game(game)}
        return table.name, table.rules, [(seat.name, seat.handicap) for seat in table.seats], games

    with open_store(tmp_path / "tablet") as tablet, open_store(tmp_path / "new") as new:
        store.players.named("Somebody")
        play(tablet)
        seats = [
            TableSeat(tablet.players.named(name), name, Handicap(1))
            for name in ("Ben", "Mia", "Anna", "Clara")
        ]
        tablet.tables.save(SavedTable(str(uuid.uuid4()), "Sunday", Rules(phases=5), seats))
        players.merge(tablet, tablet.players.find("Ben"), tablet.players.named("Benno"))
        for _ in range(2):
            merge(store, tablet)
        restore(new, io.BytesIO(backup_of(store)))
        assert seen(new) == seen(store) == seen(tablet)
        assert [len(part) for part in seen(new)[2:]] == [4, 1]
