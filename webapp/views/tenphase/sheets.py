"""One game's score sheet, as a page and as a file, and what its end offers."""

import io
import time
import unicodedata
from typing import Any

from flask import redirect, render_template, send_file, url_for
from werkzeug import Response

from scorer.sheets import write_sheet
from scorer.sheets.origin import Origin
from scorer.tenphase.kind import TEN_PHASE
from webapp.context import game_or_404, store
from webapp.services import exports
from webapp.store import StoredGame, statistics
from webapp.views.backup import csv_delimiter
from webapp.views.tenphase.blueprint import GAME, blueprint


@blueprint.get(f"{GAME}/sheet")
def sheet(game_id: int) -> str | Response:
    stored = game_or_404(game_id)
    if stored.kind != TEN_PHASE.id:
        return redirect(url_for("home.game", game_id=game_id))
    return render_template("tenphase/sheet.html", stored=stored, game=stored.game)


@blueprint.get(f"/_{GAME}/sheet.csv")
def export_sheet(game_id: int) -> Response:
    stored = game_or_404(game_id, TEN_PHASE)
    origin = Origin(stored.uid, stored.created, store().games.last_change(game_id))
    sheet = write_sheet(stored.game, csv_delimiter(), origin)
    day = time.strftime("%Y-%m-%d", time.localtime(stored.created))
    name = f"phase10-{day}-game-{game_id}.csv"
    return send_file(io.BytesIO(sheet), "text/csv", as_attachment=True, download_name=name)


@blueprint.app_template_global()
def bg_stats_link(stored: StoredGame[Any]) -> str:
    return exports.bg_stats_link(store(), stored)


@blueprint.app_template_global()
def records_broken(stored: StoredGame[Any]) -> list[statistics.Best]:
    return statistics.broken_in(store(), stored.id)


@blueprint.app_template_global()
def width_in_em(text: str) -> float:
    """At most, in a bold face. A picture is drawn with whatever font the device has."""
    wide = (char in "MWmw@%—ÆŒæœ" or char > "\u036f" for char in text if not unicodedata.combining(char))
    return sum(1.15 if is_wide else 0.72 for is_wide in wide) + 0.13 * sum(map(str.isupper, text))
