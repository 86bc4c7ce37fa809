"""Changing a running game: its goal, mercy, help for one player, and the time to finish."""

from datetime import datetime, time, timedelta

from flask import redirect, render_template, request, url_for
from flask_babel import gettext as _
from werkzeug import Response

from scorer import Code, RuleError
from scorer.tenphase import Entry, FinishBy, Game, MoveOn, SetGoal, SetList, SetMercy, admit, has_next_deal
from scorer.tenphase.entries import Log
from scorer.tenphase.validation import least_goal
from webapp.context import store
from webapp.services import tables
from webapp.views.answers import Refusal, done, int_field
from webapp.views.tenphase.blueprint import GAME, blueprint
from webapp.views.tenphase.games import open_game, record
from webapp.views.tenphase.phase_lists import chosen_list, easier_names

_STILL_TODAY = timedelta(hours=3)


@blueprint.get(f"{GAME}/changes")
def changes(game_id: int) -> str | Response:
    stored, game = open_game(game_id)
    if game.current is None:
        return redirect(url_for(".board", game_id=game_id))
    times = tables.round_times(store(), game_id, stored.created, len(game.rounds))
    return render_template(
        "tenphase/changes.html",
        live=stored,
        game=game,
        pace=tables.pace(store(), stored, times),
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
    earliest = datetime.now() - _STILL_TODAY
    try:
        moment = datetime.combine(earliest, time.fromisoformat(clock), tzinfo=None)
    except ValueError:
        raise Refusal(_("Choose a time first."), status=422) from None
    return int((moment + timedelta(days=moment < earliest)).timestamp())
