"""Every failure ends as one message: JSON for our scripts, a page for people."""

import sqlite3

from flask import Flask, current_app, jsonify, make_response, render_template, request, url_for
from flask_babel import gettext as _
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from scorer.reasons import Query, RuleError
from vision import ReaderUnavailableError
from webapp.context import store
from webapp.messages import say
from webapp.services.reader import QueueFullError
from webapp.store import StoreError, explain_failure
from webapp.views import live
from webapp.views.answers import Refusal, no_reader_text

_TRY_LATER = 503


def init_app(app: Flask) -> None:
    app.register_error_handler(Refusal, _refuse)
    app.register_error_handler(RuleError, _against_the_rules)
    app.register_error_handler(HTTPException, _http_error)
    for hindrance in (QueueFullError, ReaderUnavailableError):
        app.register_error_handler(hindrance, _reader_failed)
    for failure in (StoreError, sqlite3.Error, OSError):
        app.register_error_handler(failure, _store_failed)


def _refuse(refusal: Refusal, poll: tuple[str, str] | None = None) -> Response:
    """With `poll`, the page gives way to the one that was asked for as soon as that is there."""
    if request.accept_mimetypes.best == "application/json":
        body = jsonify(message=refusal.message, details=refusal.details, choices=refusal.choices)
        return make_response(body, refusal.status)
    return make_response(render_template("error.html", refusal=refusal, poll=poll), refusal.status)


def _against_the_rules(error: RuleError) -> Response:
    names = store().players.names()
    refusal = Refusal(say(error.reason, names))
    if isinstance(error, Query):
        refusal.choices = [{"label": say(label), "fields": answers} for label, answers in error.choices]
        refusal.details = [say(detail, names) for detail in error.details]
    return _refuse(refusal)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    game_id = (request.view_args or {}).get("game_id", 0)
    if status == 404 and game_id and any(game.id == game_id for game in store().games.binned()):
        link = url_for("history.bin"), _("Open the bin")
        refusal = Refusal(_("This game is in the bin."), status=404, link=link, title=_("Bin"))
        return _refuse(refusal, live.gone(game_id) if request.method == "GET" else None)
    message = {
        404: _("This page does not exist, or no longer does."),
        413: _("That is too large to send."),
        500: _("Something went wrong. Everything that was saved before is safe."),
    }.get(status, _("The app could not make sense of that. Reload the page and try again."))
    return _refuse(Refusal(message, status=status))


def _reader_failed(error: Exception) -> Response:
    if isinstance(error, QueueFullError):
        return _refuse(Refusal(_("Many photos are waiting. Try again in a moment."), status=_TRY_LATER))
    return _refuse(Refusal(no_reader_text(), status=_TRY_LATER))


def _store_failed(error: Exception) -> Response:
    failure = explain_failure(error, current_app.config["DATA"])
    if failure is None:
        raise error
    current_app.logger.error("%s", failure)
    message = {
        "full": _("The disk of the computer that runs the app is full. Free some space there."),
        "read-only": _("The app may not write to its data folder. Make the folder writable."),
        "damaged": _("The database is damaged. Stop the app and restore a backup into a new data folder."),
        "newer": _("The database comes from a newer version of the app. Upgrade the app to open it."),
        "busy": _("Another program keeps the database locked. Close it."),
        "failing": _("The disk of the computer that runs the app reports an error. It may be full."),
    }[failure.code]
    return _refuse(Refusal(message, status=_TRY_LATER))
