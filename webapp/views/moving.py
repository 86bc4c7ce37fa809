"""Moves a device from plain HTTP to HTTPS, where its browser offers the live camera."""

from urllib.parse import urlsplit

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from werkzeug import Response

from webapp import access, join_keys, machine
from webapp.context import store
from webapp.views import joining
from webapp.views.answers import local_url
from webapp.views.device import SETTINGS

blueprint = Blueprint("moving", __name__)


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
    origin = machine.origin(host, current_app.config["HTTPS_PORT"], "https")
    # Under another name the device has no cookies, so the link holds all that it had.
    own = {name: access.cookie(name) or None for name in SETTINGS}
    path = url_for(".arrive", key=join_keys.join_key(store()), next=back, **own)  # type: ignore[arg-type]
    return render_template("moving.html", back=back, origin=origin, link=origin + path, warns=not certified)


@blueprint.get("/live-camera/<key>")
def arrive(key: str) -> Response:
    if not join_keys.matches(key, join_keys.join_key(store())):
        return joining.by_link(key)
    response = access.admit(redirect(local_url(request.args.get("next"))))
    for name in SETTINGS:
        if name in request.args:
            access.remember(response, name, request.args[name][:64])
    return access.remember(response, "moved", "1")
