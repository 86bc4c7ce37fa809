"""Changing a running game: its goal, help for a player, the time to finish, the seats, and stopping."""

import math
import time
from datetime import datetime, timedelta

from flask import redirect, render_template, request, url_for
from flask_babel import gettext as _
from werkzeug import Response

from scorer import Code, RuleError
from scorer.tenphase import (
    Entry,
    FinishBy,
    Game,
    MoveOn,
    Seat,
    SetGoal,
    SetList,
    SetMercy,
    Stop,
    admit,
    players,
)
from scorer.tenphase.entries import Log
from scorer.tenphase.players import late_start, would_forfeit
from scorer.tenphase.validation import has_next_deal, least_goal
from webapp.context import store
from webapp.services import tenphase
from webapp.services.players import latecomer
from webapp.services.tenphase import save
from webapp.views.answers import Refusal, done, int_field, submission
from webapp.views.tenphase.blueprint import GAME, HAND, ROUND, blueprint, open_game, record
from webapp.views.tenphase.setup import chosen_list, easier_names

_STILL_TODAY = timedelta(hours=3)
_HALF_AN_HOUR = 1800


@blueprint.get(f"{GAME}/changes")
def changes(game_id: int) -> str | Response:
    stored, game = open_game(game_id)
    if game.current is None:
        return redirect(url_for(".board", game_id=game_id))
    times = tenphase.round_times(store(), game_id, stored.created, len(game.rounds))
    return render_template(
        "tenphase/changes.html",
        live=stored,
        game=game,
        pace=tenphase.pace(store(), stored, times),
        in_an_hour=math.ceil(time.time() / _HALF_AN_HOUR + 2) * _HALF_AN_HOUR,
        least_goal=least_goal(game),
        has_next_deal=has_next_deal(game),
        easier_lists=easier_names(),
    )


@blueprint.post(f"/_{GAME}/changes")
def change_rules(game_id: int) -> Response:
    def changing(game: Game) -> list[Entry]:
        entry = _change_from_form(game, int_field("from"))
        return [entry] if admit(game, entry).changes != game.changes else []

    record(game_id, changing)
    return done(url_for(".board", game_id=game_id))


def _change_from_form(game: Game, number: int) -> Entry:
    form = request.form
    if "phases" in form:
        return SetGoal(number, int_field("phases"))
    if "mercy" in form:
        return SetMercy(number, int_field("mercy"))
    for player in game.names:
        if (key := form.get(f"list-{player}")) is not None:
            return SetList(number, player, chosen_list(key) if key else None)
    # Two who want to move somebody on must not do so twice.
    if int_field("seen") != len(game.changes):
        raise RuleError(Code.STALE)
    player = int_field("move")
    return MoveOn(number, player, Log(game.entries).rounds[number].moves.get(player, 0) + 1)


@blueprint.post(f"/_{GAME}/finish-by")
def finish_by(game_id: int) -> Response:
    end = None if request.form.get("none") else _coming(request.form.get("at", ""))
    record(game_id, lambda game: [FinishBy(end)] if game.current and end != game.finish_by else [])
    return done(url_for(".board", game_id=game_id))


def _coming(clock: str) -> int:
    """The next time that the clock shows this, unless it has only just done so."""
    earliest = datetime.fromtimestamp(time.time()) - _STILL_TODAY
    try:
        moment = datetime.fromisoformat(f"{earliest.date()}T{clock}").replace(tzinfo=None)
    except ValueError:
        raise Refusal(_("Choose a time first."), status=422) from None
    return int((moment + timedelta(days=moment < earliest)).timestamp())


@blueprint.get(f"{GAME}/players")
def seats(game_id: int) -> str | Response:
    stored, game = open_game(game_id)
    if game.current is None:
        return redirect(url_for(".board", game_id=game_id))
    return render_template(
        "tenphase/seats.html",
        live=stored,
        game=game,
        offer=late_start(game),
        has_next_deal=has_next_deal(game),
        would_forfeit=would_forfeit(game),
        would_end=players.would_end(game),
    )


@blueprint.post(f"/_{ROUND}/seats")
def reseat(game_id: int, number: int) -> Response:
    if "dealer" in request.form:
        record(game_id, lambda _game: [Seat(number, dealer=int_field("dealer"))])
    else:
        record(game_id, lambda game: players.move_up(game, number, int_field("up")))
    return done()


@blueprint.post(f"/_{ROUND}/join")
def join(game_id: int, number: int) -> Response:
    def joining(game: Game) -> list[Entry]:
        seated, left = (
            [one.name for one in game.players if bool(one.left) is gone] for gone in (False, True)
        )
        name = latecomer(store(), request.form.get("name", ""), seated, left, request.form)
        holds_cards = {"now": True, "next": False}.get(request.form.get("plays", ""))
        return players.join(game, number, store().players.named(name), name, _start_from_form(), holds_cards)

    record(game_id, joining)
    return done(url_for(".board", game_id=game_id))


@blueprint.post(f"/_{HAND}/deal-in")
def deal_in(game_id: int, number: int, player: int) -> Response:
    record(game_id, lambda game: players.deal_in(game, number, player))
    return done()


@blueprint.post(f"/_{HAND}/start")
def set_start(game_id: int, number: int, player: int) -> Response:
    save(
        submission(game_id), number, lambda game: players.set_start(game, number, player, _start_from_form())
    )
    return done(url_for(".board", game_id=game_id))


def _start_from_form() -> players.Start:
    fields = ("completed", "total", "missed")
    return players.Start(
        *(int_field(name) if request.form.get(name, "").strip() else None for name in fields)
    )


@blueprint.post(f"/_{ROUND}/leave")
def leave(game_id: int, number: int) -> Response:
    save(submission(game_id), number, lambda game: players.leave(game, number, int_field("player")))
    return done(url_for(".board", game_id=game_id))


@blueprint.post(f"/_{GAME}/stop")
def stop(game_id: int) -> Response:
    record(game_id, lambda _game: [Stop(stopped=bool(int_field("stopped", 1)))])
    return done(url_for(".board", game_id=game_id))
