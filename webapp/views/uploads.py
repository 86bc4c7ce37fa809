"""Photos coming in and going out."""

from io import BytesIO

from flask import abort, jsonify, request
from flask_babel import gettext as _
from werkzeug import Response

from scorer.cards import SKIP, WILD
from vision.lessons import LessonError, close_up
from vision.photo import MAX_BYTES, MAX_JPEG_PIXELS, MAX_PIXELS, MAX_WEBP_PIXELS, Photo, PhotoError
from webapp.context import game_or_404, reader, store
from webapp.messages.terms import card_name, problem_text
from webapp.services.lessons import NoRoomError, OtherCardError, show
from webapp.services.photos import KEPT_PIXELS, NoCardsError, add
from webapp.store.photos import PRIVATE
from webapp.views.answers import Refusal, int_field

_SHOWN = {"wild": WILD, "skip": SKIP}
_A_WEEK = 7 * 24 * 3600


def upload() -> Response:
    """The answer names the photo that was kept, or the lesson that was learned from it."""
    kind = request.form.get("kind", "hand")
    if kind not in KEPT_PIXELS | _SHOWN:
        abort(400)
    game_id = game_or_404(int_field("game")).id if request.form.get("game") else None
    file = request.files["photo"].stream if "photo" in request.files else BytesIO()
    try:
        if kind in _SHOWN:
            return jsonify(id=show(store(), reader(), file, _SHOWN[kind]))
        return jsonify(id=add(store(), reader(), file, kind, game_id))
    except (PhotoError, LessonError) as error:
        raise Refusal(_refusal_text(error.code), status=422) from error
    except OtherCardError as error:
        message = _(
            "This is clearly another card, so nothing was learned: %(card)s.", card=card_name(error.card)
        )
        raise Refusal(message, status=422) from error
    except NoRoomError as error:
        raise Refusal(_("There is no room for more learned cards. Forget some first."), status=422) from error
    except NoCardsError as error:
        details = map(problem_text, error.problems)
        raise Refusal(_refusal_text("no-card"), details=details, status=422) from error


def photo(photo_id: str, place: int | None = None) -> Response:
    """The whole photo, or the close-up of one place."""
    stored = store().photos.get(photo_id)
    jpeg = stored and store().photos.jpeg(stored)
    if not stored or not jpeg or place not in (None, *stored.places):
        abort(404)
    response = Response(
        jpeg if place is None else close_up(Photo(jpeg), stored.places[place]), mimetype="image/jpeg"
    )
    response.headers["Cache-Control"] = (
        "no-store" if stored.kind == PRIVATE else f"private, max-age={_A_WEEK}"
    )
    return response


def words() -> dict[str, object]:
    """What the browser says while it sends a photo."""
    return {
        "sending": _("Sending the photo…"),
        "reading": _("Reading the cards…"),
        "cancel": _("Cancel"),
        "failed": _("The photo could not be sent. Check the connection."),
        "again": _("Try again"),
        "tooLarge": _refusal_text("too-large"),
        "mostBytes": MAX_BYTES,
    }


def _refusal_text(code: str) -> str:
    messages: dict[str, str] = {
        "empty": _("That file is empty."),
        "not-a-picture": _("That file is not a picture."),
        "too-large": _("That picture is larger than %(most)d MB.", most=MAX_BYTES // 1024**2),
        "too-many-pixels": _(
            "That picture has more than %(most)d megapixels. A camera’s own JPEG may have %(jpeg)d, "
            "and a WebP only %(webp)d.",
            most=MAX_PIXELS // 1_000_000,
            jpeg=MAX_JPEG_PIXELS // 1_000_000,
            webp=MAX_WEBP_PIXELS // 1_000_000,
        ),
        "damaged": _("That picture is damaged or incomplete."),
        "no-card": _("No cards were found in this photo."),
        "several-cards": _("This photo shows more than one card. Photograph the card alone."),
    }
    return messages[code]
