"""What is entered for one player at once, with no round sheet: going out, laying, the phase."""

from flask import abort, render_template, request, url_for
from flask_babel import gettext as _
from werkzeug import Response

from scorer.tenphase import OUT, Close, Declare, Hand, Held, MarkLaid, submissions
from webapp.services.tenphase import save, save_hands
from webapp.views.answers import Refusal, done, int_field, local_url, submission
from webapp.views.tenphase.blueprint import HAND, ROUND, blueprint
from webapp.views.tenphase.games import open_game, record, round_or_404


@blueprint.post(f"/_{HAND}/hand")
def save_hand(game_id: int, number: int, player: int) -> Response:
    save_hands(submission(game_id), number, [Hand(number, player, _held_from_form())])
    return done()


def _held_from_form() -> Held:
    if request.form.get("out"):
        return OUT
    if cards := request.form.get("cards", "").strip():
        return Held.parse(cards)
    if not request.form.get("points", "").strip():
        raise Refusal(_("Enter the cards or their total. A blank does not count as 0."))
    return Held.of_points(int_field("points"))


@blueprint.post(f"/_{HAND}/clear")
def clear_hand(game_id: int, number: int, player: int) -> Response:
    record(game_id, lambda game: submissions.clear_hand(game, number, player, request.form))
    return done()


@blueprint.post(f"/_{HAND}/keep")
def keep_hand(game_id: int, number: int, player: int) -> Response:
    save(submission(game_id), number, lambda game: submissions.keep_hand(game, number, player, request.form))
    return done()


@blueprint.post(f"/_{HAND}/laid")
def mark_laid(game_id: int, number: int, player: int) -> Response:
    record(
        game_id, lambda game: submissions.mark_laid(game, MarkLaid(number, player, bool(int_field("laid"))))
    )
    return done(local_url(request.form.get("next"), "") or None)


@blueprint.post(f"/_{ROUND}/laid")
def set_laid(game_id: int, number: int) -> Response:
    save(
        submission(game_id),
        number,
        lambda game: submissions.set_laid(game, number, request.form.getlist("laid", int)),
    )
    return done(url_for(".board", game_id=game_id))


@blueprint.get(f"{HAND}/phase")
def choose_phase(game_id: int, number: int, player: int) -> str:
    stored, game = open_game(game_id)
    played = round_or_404(game, number)
    line = played.line(player) or abort(404)
    back = local_url(request.args.get("next"), url_for(".board", game_id=game_id))
    return render_template(
        "tenphase/declare.html", live=stored, game=game, round=played, line=line, back=back
    )


@blueprint.post(f"/_{HAND}/phase")
def declare(game_id: int, number: int, player: int) -> Response:
    declared, is_edit = Declare(number, player, int_field("phase")), bool(request.form.get("edit"))
    save(submission(game_id), number, lambda game: submissions.declare(game, declared, is_edit))
    return done(local_url(request.form.get("next"), url_for(".board", game_id=game_id)))


@blueprint.post(f"/_{ROUND}/close")
def close_round(game_id: int, number: int) -> Response:
    record(
        game_id, lambda game: submissions.close_round(game, Close(number, bool(request.form.get("override"))))
    )
    return done()
