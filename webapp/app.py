"""Puts the app together."""

import mimetypes
import secrets
from pathlib import Path

from flask import Flask, current_app, request
from flask_babel import Babel

from vision.photo import MAX_BYTES
from webapp import access, context, errors, templating
from webapp.services.housekeeping import Housekeeping
from webapp.services.reader import ReaderQueue, Viewfinders
from webapp.store import open_store
from webapp.views import device, joining, navigation
from webapp.views.answers import require_true_claims

MAX_REQUEST_BYTES = MAX_BYTES + 1_000_000
"""A view that takes more, such as a restore, raises `request.max_content_length` itself."""

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""The Windows registry may give these other types, and a browser then refuses the files."""


def create_app(
    data: Path | None = None, models: Path | None = None, host: str = "0.0.0.0", alone_at: str = ""
) -> Flask:
    """`alone_at` is the app's path inside a browser, where it serves that device and no other."""
    for suffix, mimetype in _TYPES.items():
        mimetypes.add_type(mimetype, suffix)
    # A new address at each start lets a browser keep the site's files in memory, and yet see an update.
    static = f"{alone_at}/_/static-{secrets.token_hex(4)}" if alone_at else "/_/static"
    app = Flask("webapp", static_url_path=static)
    store = app.extensions["store"] = open_store(data)
    app.extensions["idle stores"] = []
    app.extensions["reader"] = ReaderQueue(models)
    app.extensions["viewfinders"] = Viewfinders(app.extensions["reader"])
    app.extensions["housekeeping"] = Housekeeping(store)
    access.join_key(store)
    app.config.update(
        ALONE=bool(alone_at),
        DATA=store.folder,
        GAME_PAGES=navigation.GAME_PAGES,
        HOST=host,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        # Signs flashed messages only, so it need not outlive the process.
        SECRET_KEY=secrets.token_bytes(32),
        SESSION_COOKIE_NAME="phase10-notes",
        SESSION_COOKIE_SAMESITE="Lax",
    )
    Babel(app, locale_selector=device.language)
    app.teardown_appcontext(context.release_store)
    for part in (templating, errors) if alone_at else (templating, errors, joining):
        part.init_app(app)
    app.before_request(_keep_house)
    app.before_request(_receive_form)
    app.before_request(require_true_claims)
    for blueprint in navigation.BLUEPRINTS:
        app.register_blueprint(blueprint, url_prefix=alone_at)
    return app


def _keep_house() -> None:
    """Along with a request, since Python has no threads in a browser."""
    if (housekeeping := current_app.extensions["housekeeping"]).is_due():
        housekeeping.run(context.store())


def _receive_form() -> None:
    """Before a view takes the write lock, which a slow phone would else hold."""
    if request.mimetype == "application/x-www-form-urlencoded":
        request.get_data(parse_form_data=True)


def close_app(app: Flask) -> None:
    for store in (*app.extensions["idle stores"], app.extensions["store"]):
        store.close()
