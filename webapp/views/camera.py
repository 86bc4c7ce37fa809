"""The live camera: a device's move to HTTPS, where its browser offers one, and the frames that it sends."""

from urllib.parse import urlsplit

from flask import Blueprint, abort, current_app, jsonify, redirect, render_template, request, url_for
from werkzeug import Response

from vision import PhotoError, SeenCard, UnknownCard
from webapp import access, network
from webapp.context import reader, store
from webapp.services.reader import Frame
from webapp.views import joining
from webapp.views.answers import int_field, local_url
from webapp.views.device import SETTINGS

blueprint = Blueprint("camera", __name__)
_MOST_BYTES = 4_000_000


@blueprint.app_template_global()
def can_move() -> bool:
    return "HTTPS_PORT" in current_app.config and not request.is_secure


@blueprint.app_template_global()
def has_moved() -> bool:
    """Whether this device has been past the warning before. Cookies belong to a host, whatever the port."""
    return bool(access.cookie("moved"))


@blueprint.get("/live-camera")
def explain() -> str | Response:
    back = local_url(request.args.get("next"))
    if request.is_secure:
        return redirect(back)
    if not can_move():
        abort(404)
    here, certified = urlsplit(request.host_url).hostname or "", current_app.config["CERTIFIED"]
    host = certified[0] if certified and here not in certified else here
    origin = network.origin(host, current_app.config["HTTPS_PORT"], "https")
    # Under another name the device has no cookies, so the link holds all that it had.
    own = {name: access.cookie(name) or None for name in SETTINGS}
    path = url_for(".arrive", key=access.join_key(store()), next=back, **own)  # type: ignore[arg-type]
    return render_template("moving.html", back=back, origin=origin, link=origin + path, warns=not certified)


@blueprint.get("/live-camera/<key>")
def arrive(key: str) -> Response:
    if not access.matches(key, access.join_key(store())):
        return joining.by_link(key)
    response = access.admit(redirect(local_url(request.args.get("next"))))
    for name in SETTINGS:
        if name in request.args:
            access.remember(response, name, request.args[name][:64])
    return access.remember(response, "moved", "1")


@blueprint.app_template_global()
def has_live_camera() -> bool:
    return request.is_secure or network.is_loopback(urlsplit(request.host_url).hostname or "") or has_moved()


@blueprint.app_template_global()
def can_scan() -> bool:
    return reader().failure is None and (has_live_camera() or can_move())


@blueprint.post("/_/viewfinders/<any(hand, 'own-hand', check):kind>/<string(maxlength=64):name>")
def frame(kind: str, name: str) -> Response:
    """The body is a JPEG, and `at` its time in milliseconds. A frame that is dropped gets no content."""
    request.max_content_length = _MOST_BYTES
    sent = Frame(name, kind, int_field("game", 0) or None, int_field("at") / 1000, request.get_data())
    try:
        answer = current_app.extensions["viewfinders"].see(store(), sent)
    except PhotoError:
        abort(400)
    if not answer:
        return Response(status=204)
    glimpse, photo_id = answer
    tags = list(map(_tag, (*glimpse.reading.cards, *glimpse.reading.unknown)))
    return jsonify(tags=tags, need=glimpse.need, photo=photo_id)


def _tag(seen: SeenCard | UnknownCard) -> dict[str, object]:
    if isinstance(seen, UnknownCard):
        return {"card": None, "index": seen.index}
    return {"card": str(seen.card), "index": seen.index, "doubt": seen.doubtful}
