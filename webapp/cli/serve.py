"""The two ways to run the app: `phase10 serve` on this computer, and `phase10 site` inside a browser."""

import errno
import http.client
import os
import socket
import sqlite3
import sys
import threading
import webbrowser
from contextlib import ExitStack, closing
from pathlib import Path

import click
import segno

from vision import ReaderUnavailableError
from webapp import access, network
from webapp.app import close_app, create_app
from webapp.cli import reporting
from webapp.server import (
    SERVER_NAME,
    CertificateError,
    GivenCertificate,
    OwnCertificate,
    make_server,
    serve_until_interrupted,
    serving_https,
)
from webapp.site.builder import build
from webapp.site.parts import SiteError, default_cache
from webapp.store import Store, StoreError, data_folder, explain_failure

DEFAULT_PORT = 8010
_TO_HTTPS = 433
"""8010 gives 8443, and two apps on neighbouring ports do not collide."""
_PORT = click.IntRange(0, 65535)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("serve")
@click.option("--host", default="0.0.0.0", help="The address to listen on.  [default: all]")
@click.option("--port", type=_PORT, default=DEFAULT_PORT, show_default=True)
@click.option("--https-port", type=_PORT, help=f"For the live camera.  [default: the port plus {_TO_HTTPS}]")
@click.option("--cert", type=_FILE, help="A PEM certificate for HTTPS, in place of the app's own.")
@click.option("--key", type=_FILE, help="Its private key, unless that is in the same file.")
@click.option("--data", type=click.Path(path_type=Path), help="The folder for games and photos.")
@click.option("--model", type=click.Path(exists=True, path_type=Path), help="A folder that `train` wrote.")
@click.option("--no-browser", is_flag=True, help="Do not open the app in this computer's browser.")
def serve_command(
    host: str,
    port: int,
    https_port: int | None,
    cert: Path | None,
    key: Path | None,
    data: Path | None,
    model: Path | None,
    no_browser: bool,
) -> None:
    """Serve the scoreboard to the tablet and the phones on this network."""
    if key and not cert:
        raise click.UsageError("--key needs --cert")
    opens = not no_browser and _has_browser()
    try:
        _try_port(host, port, "--port")
    except click.ClickException:
        if not (opens and open_running(host, port, data)):
            raise
        click.echo("The app is running already, and opens in the browser.")
        return
    if https_port is None:
        https_port = port + _TO_HTTPS if 0 < port <= 65535 - _TO_HTTPS else 0
    with reporting(CertificateError, StoreError):
        given = GivenCertificate(cert, key) if cert else None
        app = create_app(data, model, host)
    try:
        app.extensions["reader"].run(lambda _reader: None)  # So that the first photo is as quick as any.
    except ReaderUnavailableError as error:
        click.echo(f"phase10: photos are off, but scoring by hand works: {error}", err=True)
    with ExitStack() as running:
        running.callback(close_app, app)
        server = make_server(app, host, port)
        running.callback(server.stop)
        port = int(server.bind_addr[1])
        try:
            _try_port(host, https_port, "--https-port")
            certificate = given or OwnCertificate(app.config["DATA"], host)
            running.enter_context(serving_https(app, https_port, port, certificate))
        except (click.ClickException, OSError) as error:
            cause = explain_failure(error, app.config["DATA"]) or error
            click.echo(f"phase10: the live camera is off, but all else works: {cause}", err=True)
        _announce(app.extensions["store"], host, port, app.config.get("HTTPS_PORT"))
        if opens:
            _open_new(host, port, access.host_path(app.extensions["store"]))
        serve_until_interrupted(server)


def _try_port(host: str, port: int, option: str) -> None:
    """First of all: a second start must not upgrade the database under the first."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = (
                f"port {port} is in use; the app may be running already, or choose another with {option}"
            )
        else:
            message = f"cannot listen on {host}, port {port}: {error.strerror}"
        raise click.ClickException(message) from error


def _announce(store: Store, host: str, port: int, https_port: int | None) -> None:
    addresses = network.addresses(host, store.settings.get("address"))
    first, *others = (network.origin(address, port) for address in addresses)
    link = f"{first}/join/{access.join_key(store)}"
    try:
        segno.make_qr(link).terminal(compact=True, border=2)
    except UnicodeEncodeError:
        segno.make_qr(link).terminal(border=2)
    if host in network.EVERY_INTERFACE:
        others.append(network.origin(network.local_name(), port))
    click.echo(f"Scan the code or open  {link}")
    click.echo(f"Or open {' or '.join([first, *others])} and type the code {access.join_code(store)}.")
    click.echo(f"On this computer, open  {_local_link(host, port, access.host_path(store))}")
    click.echo(f"To make another device a host, open Settings, Host and type {access.host_code(store)}.")
    if https_port:
        click.echo(f"The live camera uses HTTPS on port {https_port}; the app leads each device there.")
    # Python from the Microsoft Store writes elsewhere, which shows only once the folder exists.
    click.echo(f"Games are kept in {store.folder.resolve()}. Press Ctrl+C to stop.")


def _has_browser() -> bool:
    """On Linux without a desktop, Python would start a text browser in the app's terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def _open_new(host: str, port: int, path: str) -> None:
    """In a thread, since some browsers return only when they are closed."""
    threading.Thread(target=webbrowser.open, args=[_local_link(host, port, path)], daemon=True).start()


def open_running(host: str, port: int, data: Path | None) -> bool:
    """Opens the browser if what listens there is this app, with the same data folder."""
    try:
        with Store(data_folder(data)) as store:  # Not prepared, which would upgrade it under the other.
            key, path = store.settings.get("join-key"), access.host_path(store)
        if _head(host, port, "/help").getheader("Server") != SERVER_NAME:
            return False
        if _head(host, port, f"/join/{key}").status != http.HTTPStatus.FOUND:
            return False
    except (OSError, sqlite3.Error, http.client.HTTPException):
        return False
    return webbrowser.open(_local_link(host, port, path))


def _local_link(host: str, port: int, path: str) -> str:
    return network.origin(_own(host), port) + path


def _own(host: str) -> str:
    """Loopback where it can be: there a browser offers the live camera with no warning."""
    return {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def _head(host: str, port: int, path: str) -> http.client.HTTPResponse:
    with closing(http.client.HTTPConnection(_own(host), port, timeout=5)) as connection:
        connection.request("HEAD", path)
        return connection.getresponse()


@click.command("site")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--source", metavar="URL", help="Your repository, for the site's page of source and licences.")
@click.option("--cache", type=click.Path(file_okay=False, path_type=Path), help="For the fetched parts.")
def site_command(folder: Path, source: str | None, cache: Path | None) -> None:
    """Write the static site that runs the app inside a browser, with no computer."""
    try:
        size = build(folder, (cache or default_cache()).resolve(), source, click.echo)
    except SiteError as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"cannot write {error.filename or folder}: {error.strerror}") from error
    click.echo(
        f"The site is in {folder}, and a device downloads {size / 1e6:.1f} MB. Put it on any HTTPS host."
    )
