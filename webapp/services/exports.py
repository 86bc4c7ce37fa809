"""Results for other programs: all of them as one CSV file, and one game as a link for BG Stats."""

import csv
import io
import json
from datetime import datetime
from typing import Any
from urllib.parse import quote

from scorer.kinds import KINDS
from scorer.sheets.cells import write_name
from webapp.store import Store, StoredGame

_COLUMNS = (
    "date",
    "game",
    "edition",
    "player",
    "total",
    "phases",
    "place",
    "winner",
    "rounds played",
    "tokens",
)
_BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="
_ONE_EVENING = 12 * 3600


def results_csv(store: Store, delimiter: str) -> bytes:
    """A row for each player in each game that counts, the oldest first. It imports as final scores."""
    text, names = io.StringIO(), store.players.names()
    table = csv.writer(text, delimiter=delimiter)
    table.writerow(_COLUMNS)
    for game in reversed(store.games.by_day(counts=True)):
        began = datetime.fromtimestamp(game.created).isoformat(" ", "seconds")
        has_phases = any(result.completed for result in game.results)
        for result in game.results:
            who = began, KINDS[game.kind].title, game.title, write_name(names[result.player])
            standing = result.total, result.completed if has_phases else None, result.place
            table.writerow(
                (*who, *standing, "yes" if result.won else "no", game.round or None, result.tokens)
            )
    return text.getvalue().encode("utf-8-sig")


def bg_stats_link(store: Store, stored: StoredGame[Any]) -> str:
    """The link for a finished ten-phase game. One that was ended on a later day is dated by its start."""
    kind, ended = KINDS[stored.kind], store.games.last_change(stored.id)
    minutes = round((ended - stored.created) / 60) if ended - stored.created < _ONE_EVENING else 0
    play = {
        "sourceName": "Phase 10 Companion",
        "sourcePlayId": stored.uid,
        "playDate": datetime.fromtimestamp(ended if minutes else stored.created).isoformat(" ", "seconds"),
        **({"durationMin": minutes} if minutes > 0 else {}),
        "game": {"name": kind.title, "sourceGameId": kind.id, "highestWins": False, "noPoints": False},
        "players": [
            {
                "name": stored.names[result.player],
                "sourcePlayerId": store.identities.uid("players", result.player),
                "winner": result.won,
                "score": result.total,
                "rank": result.place,
            }
            for result in kind.outcome(stored.game).results
        ],
    }
    return _BG_STATS + quote(json.dumps(play, separators=(",", ":")), safe="")
