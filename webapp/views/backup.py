"""The page for files: backup, restore, merging another backup, and the results as CSV."""

import io
import re
import time

from flask import (
    Blueprint,
    abort,
    current_app,
    flash,
    make_response,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask_babel import gettext as _
from flask_babel import ngettext
from werkzeug import Response

from webapp.context import store
from webapp.messages.terms import day, names_list
from webapp.services import backups, merging
from webapp.services.backups import MAX_BACKUP_BYTES
from webapp.services.exports import results_csv
from webapp.views.answers import done, int_field
from webapp.views.device import language

blueprint = Blueprint("backup", __name__)

_REFUSED = 422
_NAMED = 3
"""Games in one note, which travels in a cookie."""
_GIGABYTE = 1_000_000_000
_ROOM_FOR_THE_FORM = 10_000


@blueprint.get("/data")
def data(**problems: object) -> str:
    return render_template(
        "history/data.html",
        most_bytes=MAX_BACKUP_BYTES - _ROOM_FOR_THE_FORM,
        too_large=_("This backup is larger than %(size)d GB.", size=MAX_BACKUP_BYTES // _GIGABYTE),
        copies={copy.name: copy.stat() for copy in backups.copies(store().folder)},
        waiting=merging.waiting(store().folder),
        **problems,
    )


def csv_delimiter() -> str:
    """German and French spreadsheets split cells at semicolons."""
    return "," if language() == "en" else ";"


@blueprint.get("/_/results.csv")
def results() -> Response:
    file, name = (
        io.BytesIO(results_csv(store(), csv_delimiter())),
        time.strftime("phase10-results-%Y-%m-%d.csv"),
    )
    return send_file(file, "text/csv", as_attachment=True, download_name=name)


@blueprint.get("/_/backup")
def backup() -> Response:
    """A download can be cancelled, so it counts only once its `Backup-Mark` is sent to `backup_saved`."""
    mark = "{}.{}".format(*store().games.mark())
    response = Response(backups.pack(store()), mimetype="application/zip", headers={"Backup-Mark": mark})
    name = time.strftime("phase10-backup-%Y-%m-%d.zip")
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@blueprint.post("/_/backup/saved")
def backup_saved() -> Response:
    mark = re.fullmatch(r"([0-9]{1,18})\.([0-9]{1,18})", request.form.get("mark", "")) or abort(400)
    store().settings.set("backed-up", list(map(int, mark.groups())))
    return done()


@blueprint.get("/_/backup/replaced")
def replaced() -> Response:
    """One of the app's own copies, or with no name the one that the last restore made."""
    named = {copy.name: copy for copy in backups.copies(store().folder) if copy.suffix == ".zip"}
    copy = named.get(request.args.get("name", next(iter(named), ""))) or abort(404)
    return send_file(copy, "application/zip", as_attachment=True)


@blueprint.post("/_/backup/replaced/delete")
def delete_copy() -> Response:
    backups.delete_copies(store(), request.form.getlist("name"))
    return done()


@blueprint.app_template_global()
def games_without_backup() -> int:
    """Finished since this device last made one."""
    return store().games.finished_since(store().settings.get("backed-up") or (0, 0))


@blueprint.post("/_/restore")
def restore() -> Response:
    request.max_content_length = MAX_BACKUP_BYTES
    try:
        kept = backups.restore(store(), request.files["backup"].stream)
    except backups.BackupError as error:
        return make_response(data(backup_problem=_why_refused(error.code)), _REFUSED)
    flash(_("The backup is restored."))
    if kept:
        flash(_("What was here before is kept as a copy, under “Backup and import”."))
    if kept and current_app.config["ALONE"]:  # A browser's storage holds one.
        backups.delete_copies(store(), [one.name for one in backups.copies(store().folder) if one != kept])
    return redirect(url_for("history.index"), 303)


@blueprint.post("/_/merges")
def receive() -> Response:
    request.max_content_length = MAX_BACKUP_BYTES
    try:
        ticket = merging.receive(store(), request.files["backup"].stream)
        if merging.namesakes(store(), ticket):
            return redirect(url_for("backup.namesakes", ticket=ticket), 303)
    except backups.BackupError as error:
        return make_response(data(backup_problem=_why_refused(error.code)), _REFUSED)
    return merge(ticket)


@blueprint.get("/merges/<string(length=24):ticket>")
def namesakes(ticket: str) -> str:
    try:
        asked = merging.namesakes(store(), ticket)
    except backups.BackupError as error:
        return data(merge_problem=_why_refused(error.code))
    return render_template("history/namesakes.html", ticket=ticket, namesakes=asked)


@blueprint.post("/_/merges/<string(length=24):ticket>")
def merge(ticket: str) -> Response:
    strangers = [int_field(name, 0) for name in request.form if name.startswith("stranger-")]
    try:
        notes = _what_was_merged(merging.merge(store(), ticket, strangers))
    except backups.BackupError as error:
        notes = [_why_refused(error.code)]
    for note in notes:
        flash(note)
    return redirect(url_for("history.index"), 303)


@blueprint.post("/_/merges/<string(length=24):ticket>/cancel")
def cancel_merge(ticket: str) -> Response:
    merging.cancel(store(), ticket)
    return done(url_for("backup.data"))


def _what_was_merged(merged: merging.Merged) -> list[str]:
    notes = []
    if merged.added:
        notes.append(ngettext("%(num)d game was added.", "%(num)d games were added.", merged.added))
    if count := merged.continued:
        notes.append(
            ngettext("%(num)d game was brought up to date.", "%(num)d games were brought up to date.", count)
        )
    if merged.apart:
        games = "; ".join(
            f"{names_list(one.names.values())} · {day(one.created)}" for one in merged.apart[:_NAMED]
        )
        games += "; …" if merged.apart[_NAMED:] else ""
        notes.append(_("Played on in both places, and left as it is here: %(games)s", games=games))
    if count := merged.photos_left_out:
        notes.append(ngettext("%(num)d photo did not fit.", "%(num)d photos did not fit.", count))
    return notes or [_("All games of this backup are here already.")]


def _why_refused(code: str) -> str:
    causes: dict[str, str] = {
        "not-a-backup": _("This file is not a backup of this app."),
        "damaged": _("This backup is damaged or cut off."),
        "newer": _("This backup comes from a newer version of the app. Upgrade the app to restore it."),
        "gone": _("This backup is no longer waiting. If its games are missing here, choose it again."),
        "too-large": _(
            "This backup holds more than %(size)d GB or more than %(files)d files.",
            size=backups.MAX_UNPACKED_BYTES // _GIGABYTE,
            files=backups.MAX_FILES,
        ),
    }
    return causes[code]
