"""Photos coming in and going out."""

from flask import abort, jsonify, request, send_file
from flask_babel import gettext as _
from werkzeug import Response

from vision._photo import MAX_BYTES
from webapp._core.answers import Refusal, int_field
from webapp._core.context import game_or_404, store
from webapp._core.reader import reader, refusal_text, uploaded_photo
from webapp._core.words import problem_text

_KEPT_PIXELS = {"hand": 1600, "check": 1600, "table": 3200}
_A_WEEK = 7 * 24 * 3600


def upload() -> Response:
    kind = request.form.get("kind", "hand")
    if kind not in _KEPT_PIXELS:
        abort(400)
    game_id = game_or_404(int_field("game")).id if request.form.get("game") else None
    picture = uploaded_photo()
    reading, jpeg = reader().read(picture, table=kind == "table", keep=_KEPT_PIXELS[kind])
    if not reading.groups:
        details = map(problem_text, reading.problems)
        raise Refusal(_("No cards were found in this photo."), details=details, status=422)
    return jsonify(id=store().photos.add(jpeg, picture.size, kind, reading, game_id))


def photo(photo_id: str) -> Response:
    stored = store().photos.get(photo_id)
    if not stored or not store().photos.path(stored).is_file():
        abort(404)
    response = send_file(store().photos.path(stored), "image/jpeg")
    response.headers["Cache-Control"] = f"private, max-age={_A_WEEK}"
    return response


def words() -> dict[str, object]:
    """What the browser says while it sends a photo."""
    return {
        "sending": _("Sending the photo…"),
        "reading": _("Reading the cards…"),
        "cancel": _("Cancel"),
        "failed": _("The photo could not be sent. Check the connection."),
        "again": _("Try again"),
        "tooLarge": refusal_text("too-large"),
        "mostBytes": MAX_BYTES,
    }
