"""The pages of the saved photos and of the lessons, and what a person says about a card in a photo."""

import math
from base64 import b64encode

from flask import Blueprint, abort, current_app, render_template, request
from werkzeug import Response

from scorer import Card
from webapp.context import store
from webapp.services.labels import label, shown_in, standing
from webapp.services.lessons import teach
from webapp.views.answers import done, int_field, local_url

blueprint = Blueprint("photos", __name__)

CAPS_MB = (50, 200, 500, 1000)
CAPS_ALONE_MB = CAPS_MB[:2]
"""Inside a browser, all photos are in memory while the app runs."""

_PER_PAGE = 12


@blueprint.get("/photos")
def index() -> str:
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
    kept = store().lessons.all()
    return render_template(
        "photos/lessons.html",
        lessons=[(source, one.card, b64encode(one.close_up).decode()) for source, one in kept.items()][::-1],
        learned=kept.get(request.args.get("photo", "")),
        is_full=store().lessons.is_full,
        offered_at=local_url(request.args.get("next"), ""),
    )


@blueprint.post("/_/lessons/forget")
def forget() -> Response:
    store().lessons.forget(*request.form.getlist("lesson"))
    return done()
