"""Entering a round: one player's taps on the scoreboard, and the round sheet with its draft."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial

from flask import abort, jsonify, redirect, render_template, request, url_for
from flask_babel import gettext as _
from werkzeug import Response

from scorer import Card, RuleError
from scorer.tenphase import OUT, Close, Declare, Game, Hand, Held, MarkLaid, submissions
from scorer.tenphase.draft import Draft, Showing, deck_inks
from scorer.tenphase.players import arrival
from scorer.tenphase.preview import preview_of
from scorer.tenphase.submissions import fingerprint
from vision.reading import Point
from webapp.context import store
from webapp.messages.terms import card_names
from webapp.services import drafts
from webapp.services.labels import photos_of
from webapp.services.reader import is_offered
from webapp.services.tenphase import entered_on, save, save_hands
from webapp.store import StoredPhoto
from webapp.views.answers import Refusal, done, int_field, json_field, local_url, submission
from webapp.views.device import me
from webapp.views.tenphase.blueprint import HAND, ROUND, blueprint, open_game, record, round_or_404

blueprint.add_app_template_global(deck_inks)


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


@blueprint.app_template_global()
def card_points(game: Game) -> dict[str, int]:
    return {card: game.rules.edition.points.of(Card.parse(card)) for card in card_names()}


@blueprint.get(ROUND, endpoint="round")
def fix_round(game_id: int, number: int) -> str | Response:
    stored, game = open_game(game_id)
    played = round_or_404(game, number)
    if game.rules.no_points:
        return render_template("tenphase/who_laid.html", live=stored, game=game, round=played)
    return redirect(url_for(".board", game_id=game_id, _anchor=f"fix={number}"))


@blueprint.post(f"/_{ROUND}/draft")
def change_draft(game_id: int, number: int) -> Response:
    """Answers with the draft after `actions`, and the sheet that shows it. No score changes."""
    stored, game = open_game(game_id)
    played, fixing = round_or_404(game, number), bool(request.form.get("fix"))
    with _well_formed():
        sheet = drafts.open_sheet(store(), game, number, _draft(), me())
        for action in json_field("actions"):
            drafts.act(store(), sheet, action)
        preview = preview_of(sheet)
    draft = sheet.draft
    # The small ones are drawn on top, since an outline may enclose another.
    heaps = sorted((one for one in draft.showings if one.heap), key=lambda heap: -len(heap.cards))
    table = store().photos.get(heaps[0].photo) if heaps else None
    latest = sheet.showing(draft.latest)
    latest_photo = store().photos.get(latest.photo) if latest else table
    joins = (arrival(game, player.id) for player in game.players if fixing and player.joined == number)
    html = render_template(
        "tenphase/round_rows.html",
        live=stored,
        game=game,
        round=played,
        sheet=sheet,
        preview=preview,
        fixing=fixing,
        fingerprint=fingerprint,
        photo_of=store().photos.get,
        photos_of=partial(photos_of, store()),
        table=table,
        heaps=[(heap, _outline(table, heap)) for heap in heaps] if table else [],
        latest=latest,
        problems=latest_photo.reading.problems if latest_photo else (),
        offer=latest_photo and is_offered(store(), [latest_photo]),
        devices=entered_on(stored, number) if fixing else {},
        latecomers=[join for join in joins if number > 1 or join.total or join.completed or join.phase],
    )
    unsaved = any(row.unsaved for row in preview.rows)
    return jsonify(draft=json.dumps(asdict(draft)), html=html, unsaved=unsaved, closed=played.closed)


@blueprint.post(f"/_{ROUND}/save")
def save_round(game_id: int, number: int) -> Response:
    with _well_formed():
        drafts.save(submission(game_id), number, _draft(), json_field("actions"))
    return jsonify(closed=round_or_404(open_game(game_id)[1], number).closed)


def _draft() -> Draft:
    return Draft.from_json(json_field("draft"))


@contextmanager
def _well_formed() -> Iterator[None]:
    """The draft and the actions are the browser's, and may hold anything."""
    try:
        yield
    except RuleError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError):
        abort(400)


def _outline(photo: StoredPhoto, heap: Showing) -> list[Point]:
    """The convex hull of its cards."""
    places = (photo.places[card.place] for card in heap.cards if card.place in photo.places)
    corners = sorted(corner for seen in places for corner in seen.outline)
    return _half_hull(corners) + _half_hull(reversed(corners))


def _half_hull(points: Iterable[Point]) -> list[Point]:
    chain: list[Point] = []
    for x, y in points:
        while len(chain) > 1:
            (ax, ay), (bx, by) = chain[-2:]
            if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                break
            chain.pop()
        chain.append((x, y))
    return chain[:-1]
