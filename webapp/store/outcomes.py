"""How a game stands, as its replay last gave it. Kept so that lists and records need no replay."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import astuple

from sqlite_utils import Database

from scorer.games import Outcome, Result

RECORDS_VERSION = "records-version"
"""A setting that changes with any outcome that counts in the records."""


def save_outcome(db: Database, game_id: int, outcome: Outcome) -> None:
    if outcome.counts or db.execute("SELECT counts FROM games WHERE id = ?", [game_id]).fetchone()[0]:
        db.execute("REPLACE INTO settings VALUES (?, ?)", [RECORDS_VERSION, json.dumps(secrets.token_hex(8))])
    values = [outcome.title, outcome.finished, outcome.round, outcome.counts, game_id]
    db.execute("UPDATE games SET title = ?, finished = ?, round = ?, counts = ? WHERE id = ?", values)
    db.execute("DELETE FROM results WHERE game_id = ?", [game_id])
    db.conn.executemany(
        """INSERT INTO results (game_id, seat, player_id, total, completed, place, won, tokens, handicap)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [(game_id, seat, *astuple(result)) for seat, result in enumerate(outcome.results)],
    )
    db.execute("DELETE FROM attempts WHERE game_id = ?", [game_id])
    db.conn.executemany(
        "INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?)",
        [(game_id, one.player, one.number, str(one.phase), one.rounds, one.laid) for one in outcome.attempts],
    )
    db.execute("DELETE FROM marks WHERE game_id = ?", [game_id])
    db.conn.executemany(
        "INSERT INTO marks VALUES (?, ?, ?, ?, ?)", [(game_id, *astuple(mark)) for mark in outcome.marks]
    )


def hand_over_outcomes(db: Database, game_ids: Sequence[int], old: int, new: int) -> None:
    for table in ("results", "attempts", "marks"):
        db.execute(
            f"""UPDATE {table} SET player_id = ?
            WHERE player_id = ? AND game_id IN (SELECT value FROM json_each(?))""",
            [new, old, json.dumps(game_ids)],
        )


def load_results(db: Database, game_id: int) -> tuple[Result, ...]:
    query = """SELECT player_id, total, completed, place, won, tokens, handicap FROM results
        WHERE game_id = ? ORDER BY seat"""
    return tuple(
        Result(player, total, completed, place, bool(won), tokens, bool(handicap))
        for player, total, completed, place, won, tokens, handicap in db.execute(query, [game_id])
    )
