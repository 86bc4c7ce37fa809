"""Turns away what `access` does not allow, and the pages on which a device joins or becomes a host."""

import re

from flask import Blueprint, Flask, current_app, make_response, redirect, render_template, request, url_for
from flask_babel import gettext as _
from werkzeug import Response

from webapp import access, network
from webapp.context import store
from webapp.store import Device
from webapp.views import device, live
from webapp.views.answers import Refusal, done, local_url

blueprint = Blueprint("access", __name__)


def init_app(app: Flask) -> None:
    app.extensions["guesses"] = access.Guesses()
    app.extensions["host guesses"] = access.Guesses()
    app.config["NAMES"] = network.own_names() | {app.config["HOST"].lower()}
    app.before_request(_guard)
    app.after_request(_mark_device)
    app.register_blueprint(blueprint)


def _guard() -> Response | None:
    if not _our_host():
        raise Refusal(_("Open the app under the address that it prints when it starts."), status=400)
    if request.method not in ("GET", "HEAD", "OPTIONS") and _from_another_site():
        raise Refusal(_("That came from another website, so it was refused."), status=403)
    if access.may(request.endpoint or "home.start"):  # An unknown address is a 404 to those who have joined.
        return None
    if access.joined():
        raise host_only()
    if request.method != "GET" or request.path.startswith("/_/"):
        raise Refusal(_("This device has not joined the table. Scan the QR code again."), status=401)
    return _ask_for_code(None, 401, next=request.full_path.removesuffix("?"))


def host_only() -> Refusal:
    message = _("Only the host can do that. Open “Host” under Settings to become one.")
    return Refusal(message, status=403, link=(url_for("access.host"), _("Host")))


def _our_host() -> bool:
    # Any address is ours: only a name can be made to point here by somebody else's DNS.
    host = re.sub(r":[0-9]*$", "", request.host).strip("[]").rstrip(".").lower()
    return bool(host) and (host in current_app.config["NAMES"] or network.is_address(host))


def _from_another_site() -> bool:
    source = request.headers.get("Origin") or request.headers.get("Referer")
    if source and source.lower().split("/")[2:3] != [request.host.lower()]:
        return True
    return request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")


def _mark_device(response: Response) -> Response:
    """A device gets its secret along with its first page."""
    is_page = response.mimetype == "text/html" and not request.path.startswith("/_/")
    if is_page and not access.identity() and not response.location:
        access.give_secret(response)
    return response


def _ask_for_code(problem: str | None, status: int, next: str = "/") -> Response:
    return make_response(render_template("code.html", problem=problem, next=next), status)


def _check_code(guesses: str, typed: str, code: str) -> bool | None:
    limit: access.Guesses = current_app.extensions[guesses]
    return limit.check(request.remote_addr or "", "".join(filter(str.isdigit, typed)), code)


@blueprint.get("/join/<key>")
def by_link(key: str) -> Response:
    """The link that the app opens on its own computer also has the host's code."""
    if not access.matches(key, access.join_key(store())):
        return _ask_for_code(_("This link is out of date. Scan the QR code again, or type the code."), 401)
    game_id = request.args.get("game", type=int)
    if game_id and game_id > 0 and store().games.version(game_id) is not None:
        return access.admit(redirect(url_for("home.game", game_id=game_id, who=1)))
    response = access.admit(redirect(url_for("home.start")))
    if "host" in request.args and _check_code(
        "host guesses", request.args["host"], access.host_code(store())
    ):
        identity = access.give_secret(response)
        _make_host(identity, Device(device.number(identity), computer=True))
    # The link in the terminal is for the shared screen; one in a QR code names a game, or 0 for none yet.
    return response if game_id is None else device.ask_whose(response)


@blueprint.post("/_/code")
def by_code() -> Response:
    next = local_url(request.form.get("next"))
    verdict = _check_code("guesses", request.form.get("code", ""), access.join_code(store()))
    if verdict is None:
        return _ask_for_code(_("Too many wrong codes. Wait a while, or scan the QR code."), 429, next)
    if not verdict:
        return _ask_for_code(_("That is not the code."), 401, next)
    return device.ask_whose(access.admit(redirect(next, 303)))


@blueprint.post("/_/renew-key")
def renew() -> Response:
    with store().writing():
        access.renew(store())
        store().hosts.keep_only(access.identity())
    return access.admit(done(url_for("home.join_screen")))


@blueprint.post("/_/address")
def choose_address() -> Response:
    if request.form.get("address") not in access.addresses():
        raise Refusal(_("The computer no longer has this address."))
    with store().writing():
        store().settings.set("address", request.form["address"])
        store().settings.touch()
    return done(local_url(request.form.get("next"), url_for("home.join_screen")))


@blueprint.get("/help")
def help() -> str:
    port = access.http_port()
    hosts = access.addresses() if access.joined() else {}
    return render_template(
        "help.html",
        port=port,
        origins=[network.origin(host, port) for host in hosts],
        local=network.origin(network.local_name(), port) if hosts else None,
    )


@blueprint.get("/host")
def host() -> str:
    return render_template(
        "host.html",
        hosts=store().hosts,
        identity=access.identity(),
        this_device=device.described(),
        poll=live.all_games(),
    )


@blueprint.post("/_/hosts/ask")
def ask() -> Response:
    store().hosts.ask(_known_identity(), device.described())
    return done()


@blueprint.post("/_/hosts/claim")
def claim() -> Response:
    verdict = _check_code("host guesses", request.form.get("code", ""), access.host_code(store()))
    if verdict is None:
        raise Refusal(_("Too many wrong codes. Wait a while, or ask the host."), status=429)
    if not verdict:
        raise Refusal(_("That is not the code."), status=403)
    _make_host(_known_identity(), device.described())
    return done()


@blueprint.post("/_/hosts/approve")
def approve() -> Response:
    store().hosts.approve(request.form["device"])
    return done()


@blueprint.post("/_/hosts/remove")
def remove() -> Response:
    store().hosts.remove(request.form["device"])
    return done()


def _make_host(identity: str, described: Device) -> None:
    with store().freeing():  # On a full disk too, where it takes a host to make room.
        store().hosts.approve(identity, described)


def _known_identity() -> str:
    if not (identity := access.identity()):
        raise Refusal(_("The app could not make sense of that. Reload the page and try again."), status=400)
    return identity
