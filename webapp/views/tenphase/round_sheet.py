"""The round sheet, which is part of the scoreboard's page. The browser sends its draft with every request."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial

from flask import abort, jsonify, redirect, render_template, request, url_for
from werkzeug import Response

from scorer import Card, RuleError
from scorer.tenphase import Game, arrival
from scorer.tenphase.draft import Draft, Showing, deck_inks
from scorer.tenphase.submissions import fingerprint
from vision.reading import Point
from webapp.context import store
from webapp.messages.terms import card_names
from webapp.services import drafts
from webapp.services.lessons import is_offered
from webapp.services.photos import photos_of
from webapp.services.tenphase import entered_on
from webapp.store import StoredPhoto
from webapp.views.answers import json_field, submission
from webapp.views.device import me
from webapp.views.tenphase.blueprint import ROUND, blueprint
from webapp.views.tenphase.games import open_game, round_or_404

blueprint.add_app_template_global(deck_inks)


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
        preview = sheet.preview()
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
