"""The pages of Num Stop: a new game, its settings, the table screen, and the history with its corrections."""

import secrets

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from scorer import Code, RuleError
from scorer.games import MAX_PLAYERS
from scorer.numstop import entries, submissions
from scorer.numstop.cards import MAX_VALUE, Special
from scorer.numstop.entries import Amend, Move, Options, Total
from scorer.numstop.kind import NUM_STOP
from scorer.numstop.position import Position
from scorer.numstop.replay import Game, Turn, rounds_of, turn_at
from scorer.numstop.rules import takeable
from webapp.context import game_or_404, store
from webapp.messages import numstop
from webapp.services import games
from webapp.services.numstop import make_move
from webapp.views.answers import done, int_field, names_field, request_key, submission
from webapp.views.emblems import deal_emblems

GAME = "/num-stop/<int:game_id>"

_MOST = {
    "players": MAX_PLAYERS,
    "value": MAX_VALUE,
    "rounds": entries.MAX_ROUNDS,
    "turns": entries.MAX_TURNS,
    "points": entries.MAX_POINTS,
    "malus": entries.MAX_MALUS,
}

blueprint = Blueprint("numstop", __name__)
blueprint.context_processor(
    lambda: {"words": numstop, "Special": Special, "most": _MOST, "deal_emblems": deal_emblems}
)


def move_from_form() -> Move:
    """The fields are those of the stored form."""
    fields = {name: _number_or_text(text) for name, text in request.form.items()}
    try:
        move = NUM_STOP.load_entry(fields)
    except RuleError as error:
        if error.reason.code == Code.DATA_DAMAGED:
            abort(400)
        raise
    return move if isinstance(move, Move) else abort(400)


def _number_or_text(text: str) -> int | str:
    try:
        return int(text)
    except ValueError:
        return text


def options_from_form() -> Options:
    return Options(
        rounds=int_field("rounds"),
        turns=int_field("turns") if request.form.get("turns", "").strip() else None,
        one_card_turns=request.form.get("turn") == "card",
        quick=request.form.get("entry") == "totals",
        joker_first="joker_first" in request.form,
    )


@blueprint.get("/num-stop/new")
def new() -> str:
    """The form starts from the options of the last game."""
    last = store().games.recent(1, kind=NUM_STOP.id)
    options = game_or_404(last[0].id).game.position.options if last else entries.Options()
    return render_template("numstop/new.html", options=options)


@blueprint.post("/_/num-stop")
def create() -> Response:
    with store().writing():
        game = Game(Position.start(options_from_form(), games.seat(store(), names_field(), request.form)))
        return done(url_for(".board", game_id=games.create(store(), NUM_STOP, game, request_key())))


@blueprint.get(f"{GAME}/settings")
def settings(game_id: int) -> str:
    return render_template("numstop/settings.html", table=game_or_404(game_id, NUM_STOP))


@blueprint.post(f"/_{GAME}/settings")
def change(game_id: int) -> Response:
    submission(game_id).record(NUM_STOP, lambda game: [_decision_from_form(game)])
    return done(None if request.form["do"] in ("leave", "move-up") else url_for(".board", game_id=game_id))


def _decision_from_form(game: Game) -> entries.Entry:
    match request.form.get("do"):
        case "agree":
            return entries.Agree(options_from_form())
        case "join":
            return submissions.join(
                game, store().players.named(request.form.get("name", "")), int_field("points", 0)
            )
        case "leave":
            return entries.Leave(int_field("player"))
        case "give-turn":
            return entries.GiveTurn(int_field("player"))
        case "move-up":
            return submissions.move_up(game, int_field("player"))
        case "stop":
            return entries.EndGame()
    return abort(400)


@blueprint.get(GAME)
def board(game_id: int) -> str:
    table = game_or_404(game_id, NUM_STOP)
    taken, screen = takeable(table.game.position), secrets.token_hex(4)
    return render_template("numstop/board.html", table=table, takeable=taken, screen=screen)


@blueprint.post(f"/_{GAME}/move")
def move(game_id: int) -> Response:
    seen = int_field("round"), int_field("version", -1), int_field("steps", 0)
    make_move(submission(game_id), move_from_form(), request.form.get("screen", "")[:16], *seen)
    return done()


@blueprint.post(f"/_{GAME}/end-round")
def end_round(game_id: int) -> Response:
    submission(game_id).record(NUM_STOP, lambda game: [submissions.end_round(game, int_field("round"))])
    return done()


@blueprint.get(f"{GAME}/history")
def history(game_id: int) -> str:
    table = game_or_404(game_id, NUM_STOP)
    return render_template("numstop/history.html", table=table, rounds=rounds_of(table.game))


@blueprint.get(f"/_{GAME}/turns/<int:index>")
def turn(game_id: int, index: int) -> str | Response:
    table = game_or_404(game_id, NUM_STOP)
    shown = turn_at(table.game, index)
    if shown is None:
        return redirect(url_for(".history", game_id=game_id))
    seen = submissions.fingerprint(table.game, shown)
    return render_template("numstop/turn.html", table=table, stored=table, turn=shown, seen=seen)


@blueprint.post(f"/_{GAME}/turns/<int:index>")
def amend(game_id: int, index: int) -> Response:
    def decide(game: Game) -> list[Amend]:
        shown = submissions.seen_turn(game, index, request.form)
        return submissions.correct(game, shown, _correction_from_form(shown), request.form)

    submission(game_id).record(NUM_STOP, decide)
    if request.form.get("type") in ("total", "remove-all"):
        return done(url_for(".history", game_id=game_id))
    return done(url_for(".turn", game_id=game_id, index=index))


def _correction_from_form(turn: Turn) -> Amend:
    if request.form.get("type") == "remove-all":
        return Amend(turn.index, len(turn.steps), ())
    move = None if request.form.get("type") == "remove" else move_from_form()
    if isinstance(move, Total):
        return turn.replaced_by(move)
    chosen = int_field("step")
    if chosen not in turn.indices:
        abort(400)
    how = request.form.get("how") if move else None
    return Amend(chosen + (how == "after"), 0 if how in ("before", "after") else 1, (move,) if move else ())
