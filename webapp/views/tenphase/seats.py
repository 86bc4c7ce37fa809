"""Who sits at the table: order, dealer, joining late, leaving, and stopping early."""

from flask import redirect, render_template, request, url_for
from werkzeug import Response

from scorer.tenphase import Entry, Game, Seat, Stop, has_next_deal, late_start, players, would_forfeit
from webapp.context import store
from webapp.services.players import latecomer
from webapp.services.tenphase import save
from webapp.views.answers import done, int_field, submission
from webapp.views.tenphase.blueprint import GAME, HAND, ROUND, blueprint
from webapp.views.tenphase.games import open_game, record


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
