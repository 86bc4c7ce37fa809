"""Score sheets: one game's as a page and as a file, importing one, and typed final scores."""

import hashlib
import io
import re
import secrets
import time
import unicodedata
from datetime import date
from typing import Any

from flask import flash, redirect, render_template, request, send_file, url_for
from flask_babel import gettext as _
from flask_babel import ngettext
from werkzeug import Response

from scorer.games import MAX_PLAYERS
from scorer.names import clean_name
from scorer.reasons import Code, Query, Reason, RuleError
from scorer.sheets import MAX_SHEET_BYTES, files, write_sheet
from scorer.sheets.cells import whole
from scorer.sheets.rule_lines import Origin
from scorer.sheets.table import ROLES, Record, Table
from scorer.tenphase import FinalScore
from scorer.tenphase.kind import TEN_PHASE
from webapp.context import game_or_404, store
from webapp.services import exports, imports
from webapp.services.imports import Upload
from webapp.store import StoredGame, statistics
from webapp.views.answers import done, int_field, request_key
from webapp.views.backup import csv_delimiter
from webapp.views.tenphase.blueprint import GAME, blueprint

_CELLS_SHOWN = 1200
_ASKED = re.compile(r"laid-\d+-.*|none-laid|dates")
"""Answers that have no field of their own in the preview."""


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


@blueprint.get("/import")
def import_page() -> str:
    too_large = Reason(Code.SHEET_TOO_LARGE, {"most": MAX_SHEET_BYTES // 1_000_000})
    return render_template(
        "history/import.html", key=secrets.token_hex(12), most_bytes=MAX_SHEET_BYTES, too_large=too_large
    )


@blueprint.post("/_/sheets/preview")
def preview() -> str:
    upload = _upload()
    shown = imports.preview(store(), upload)
    sheet, problem = shown.sheet, shown.problem
    faulty = problem.reason.values.get("row") if problem else None
    return render_template(
        "history/preview.html",
        sheet=sheet,
        problem=problem,
        choices=problem.choices if isinstance(problem, Query) else (),
        faulty=faulty,
        rows=_rows_shown(sheet.table, faulty) if sheet else (),
        ROLES=ROLES,
        candidates=shown.candidates,
        people=shown.people,
        known=store().players.with_games().values(),
        reason=Reason,
        free_name=store().players.free_name,
        encodings=files.other_encodings(upload.data) if sheet and sheet.encoding else {},
        answers=upload.answers,
        asked=[name for name in upload.answers if _ASKED.fullmatch(name)],
        iso_day=lambda seconds: date.fromtimestamp(seconds).isoformat(),
        today=date.today().isoformat(),
    )


def _rows_shown(table: Table, faulty: object) -> list[Record]:
    """Of a long table: the first rows, the first that are left out, and the one that is refused."""
    most = _CELLS_SHOWN // len(table.places)
    wanted = {faulty, *[*table.left_out][:most]}
    return [record for at, record in enumerate(table.body) if at < most or record.number in wanted]


@blueprint.post("/_/sheets")
def import_sheet() -> Response:
    upload = _upload()
    # The back button brings the form's key back, with another file perhaps.
    key = hashlib.sha256(f"{request_key()}{upload}".encode()).hexdigest()
    added = imports.add_sheet(store(), upload, key)
    if added[1:]:
        flash(ngettext("%(num)d game was added.", "%(num)d games were added.", len(added)))
        return done(url_for("history.index"))
    flash(_("The sheet is imported."))
    return done(url_for(".sheet", game_id=added[0]))


def _upload() -> Upload:
    file, form = request.files["sheet"], request.form
    rules: dict[str, object] = {
        name: int_field(name) for name in ("phases", "finishers", "stake") if form.get(name, "").strip()
    }
    rules |= {"edition": form.get("edition") or None, "fixed_rounds": bool(form.get("fixed_rounds")) or None}
    return Upload(file.read(MAX_SHEET_BYTES + 1), file.filename or "", rules, form.to_dict())


@blueprint.get("/final-scores")
def final_scores() -> str:
    return render_template("history/final_scores.html", seats=MAX_PLAYERS, today=date.today().isoformat())


@blueprint.post("/_/final-scores")
def add_final_scores() -> Response:
    fields = zip(*map(request.form.getlist, ("name", "total", "completed")), strict=False)
    scores = []
    for seat, (name, total, completed) in enumerate(fields):
        won = str(seat) in request.form.getlist("winner")
        if name.strip() or total or completed or won:
            name = clean_name(name)
            if not total:
                raise RuleError(Code.HANDS_MISSING, names=(name,))
            phases = whole(completed, _("Phases")) if completed else None
            scores.append((name, FinalScore(0, whole(total, _("Total")), phases, won)))
    game_id = imports.add_final_scores(store(), scores, request.form, request_key())
    return done(url_for(".sheet", game_id=game_id))
