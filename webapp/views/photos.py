"""Photos coming in and going out, the page of the saved ones, and the lessons learned from them."""

import math
from base64 import b64encode
from io import BytesIO

from flask import Blueprint, abort, current_app, jsonify, render_template, request
from flask_babel import gettext as _
from werkzeug import Response

from scorer import Card
from scorer.cards import SKIP, WILD
from scorer.tenphase.kind import TEN_PHASE
from vision.deck import LessonError, close_up
from vision.photo import MAX_BYTES, MAX_JPEG_PIXELS, MAX_PIXELS, MAX_WEBP_PIXELS, Photo, PhotoError
from webapp.context import game_or_404, last_game, reader, store
from webapp.messages.terms import card_name, problem_text
from webapp.services.labels import label, shown_in, standing
from webapp.services.reader import (
    KEPT_PIXELS,
    NoCardsError,
    NoRoomError,
    OtherCardError,
    end_offer,
    read_photo,
    teach,
    teach_from_photo,
)
from webapp.store.photos import PRIVATE
from webapp.views.answers import Refusal, done, int_field, local_url

blueprint = Blueprint("photos", __name__)

CAPS_MB = (50, 200, 500, 1000)
CAPS_ALONE_MB = CAPS_MB[:2]
"""Inside a browser, all photos are in memory while the app runs."""

_PER_PAGE = 12
_SHOWN = {"wild": WILD, "skip": SKIP}
_A_WEEK = 7 * 24 * 3600


@blueprint.get("/photos")
def index() -> str:
    last_game(kind=TEN_PHASE.id)  # For its deck.
    photos = store().photos
    page = max(int_field("page", 1), 1)
    count, size = photos.usage()
    listed = photos.recent(_PER_PAGE + 1, (page - 1) * _PER_PAGE)
    shown = [standing(store(), photo) for photo in listed[:_PER_PAGE]]
    return render_template(
        "photos/index.html",
        photos=[(photo, label(photo), shown_in(store(), photo)) for photo in shown],
        count=count,
        megabytes=math.ceil(size / 1_000_000),
        cap=photos.cap_mb,
        caps=sorted({*(CAPS_ALONE_MB if current_app.config["ALONE"] else CAPS_MB), photos.cap_mb}),
        page=page,
        more=len(listed) > _PER_PAGE,
    )


@blueprint.post("/_/photos/delete")
def delete() -> Response:
    if request.form.get("all"):
        store().photos.delete_all()
    else:
        store().photos.delete(*request.form.getlist("photo"))
    return done()


@blueprint.post("/_/photos/cap")
def set_cap() -> Response:
    if int_field("megabytes") not in CAPS_MB:
        abort(400)
    store().photos.set_cap(int_field("megabytes"))
    store().photos.delete(*store().photos.beyond_cap())
    return done()


@blueprint.post("/_/photos/<photo_id>/places/<int:place>")
def name_card(photo_id: str, place: int) -> Response:
    """An answer that arrives after its photo was deleted is dropped in silence."""
    if photo := store().photos.get(photo_id):
        if place not in photo.places:
            abort(404)
        teach(store(), photo, place, Card.parse(request.form["card"]) if request.form["card"] else None)
    return done()


@blueprint.get("/lessons")
def lessons() -> str:
    last_game(kind=TEN_PHASE.id)  # For its deck.
    kept = store().lessons.all()
    return render_template(
        "photos/lessons.html",
        lessons=[(source, one.card, b64encode(one.close_up).decode()) for source, one in kept.items()][::-1],
        learned=kept.get(request.args.get("photo", "")),
        is_full=store().lessons.is_full,
        offered_at=local_url(request.args.get("next"), ""),
    )


@blueprint.post("/_/lessons/decline")
def decline() -> Response:
    end_offer(store())
    return done()


@blueprint.post("/_/lessons/forget")
def forget() -> Response:
    store().lessons.forget(*request.form.getlist("lesson"))
    return done()


@blueprint.post("/_/photos")
def upload() -> Response:
    """The answer names the photo that was kept, or the lesson that was learned from it."""
    kind = request.form.get("kind", "hand")
    if kind not in KEPT_PIXELS | _SHOWN:
        abort(400)
    game_id = game_or_404(int_field("game")).id if request.form.get("game") else None
    file = request.files["photo"].stream if "photo" in request.files else BytesIO()
    try:
        if kind in _SHOWN:
            return jsonify(id=teach_from_photo(store(), reader(), file, _SHOWN[kind]))
        return jsonify(id=read_photo(store(), reader(), file, kind, game_id))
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


@blueprint.get("/_/photos/<photo_id>.jpg")
@blueprint.get("/_/photos/<photo_id>/places/<int:place>.jpg")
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


@blueprint.app_template_global()
def upload_words() -> dict[str, object]:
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
