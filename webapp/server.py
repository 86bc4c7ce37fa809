"""Serves the app with Cheroot, sized for a club night.

It also serves HTTPS on a second port, since a browser gives its camera only to a secure page. The certificate
is one that the app signs itself, or one that it was given.
"""

import errno
import ipaddress
import re
import socket
import ssl
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cheroot.makefile import MakeFile
from cheroot.ssl import Adapter
from cheroot.wsgi import Server
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from flask import Flask
from werkzeug.exceptions import ClientDisconnected
from werkzeug.wsgi import LimitedStream, get_content_length

from webapp import network
from webapp.services.backups import MAX_BACKUP_BYTES

SERVER_NAME = "phase10"

_THREADS = 150
"""One for each device: a slow upload holds one, and so does a new connection until it speaks."""
_OPEN_FILES = 4096
"""For the connections, and for each thread's database and upload. macOS starts a program with 256."""


def make_server(app: WSGIApplication, host: str, port: int, tls: Adapter | None = None) -> Server:
    """A server that listens, and is ready for `serve()`."""
    with suppress(OSError):
        tempfile.gettempdir()  # For uploads. Once the disk is full, the search finds no folder.
    _allow_open_files()
    server = Server(
        (host or "0.0.0.0", port),
        partial(_with_whole_body, app),
        numthreads=_THREADS,
        server_name=SERVER_NAME,
        request_queue_size=1024,
        timeout=30,
        shutdown_timeout=1,
    )
    server.keep_alive_conn_limit = 400  # Windows can wait for 512 sockets at once.
    server.max_request_header_size = 256 * 1024
    server.max_request_body_size = MAX_BACKUP_BYTES  # Flask holds every other request to far less.
    server.ssl_adapter = tls
    server.prepare()
    return server


def serve_until_interrupted(server: Server) -> None:
    """Serves on a thread, since Ctrl+C inside Cheroot's queue can leave `stop()` waiting for a worker."""
    serving = threading.Thread(target=server.serve, name="server")
    serving.start()
    while serving.is_alive():
        time.sleep(0.5)  # On Windows, Ctrl+C does not end a join.


def _allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def _with_whole_body(app: WSGIApplication, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
    """A form that was cut off must not count. A browser reads a refusal only once it has sent everything."""
    if length := get_content_length(environ):
        environ["wsgi.input"] = LimitedStream(environ["wsgi.input"], length)
    answer = app(environ, start)
    try:
        while environ["wsgi.input"].read(64 * 1024):
            pass  # Cheroot would take the rest into memory in one piece.
    except ClientDisconnected as error:
        raise ConnectionResetError(errno.ECONNRESET, "the device has gone") from error
    return answer


# HTTPS

_FILE = "https.pem"
_LIFETIME = timedelta(days=397)
"""Apple takes 825 days from anybody. Chrome takes 398 from a public authority."""
_CLOCKS_DIFFER = timedelta(days=1)
_HOST_NAME = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*")


class CertificateError(Exception):
    pass


class GivenCertificate:
    def __init__(self, certificate: Path, key: Path | None) -> None:
        try:
            self._context = _context(certificate, key)
            hosts = _hosts(x509.load_pem_x509_certificate(certificate.read_bytes()))
        except (OSError, ValueError) as error:
            files = f"{certificate} and {key}" if key else str(certificate)
            raise CertificateError(
                f"expected a PEM certificate and its key, with no password, in {files}"
            ) from error
        self.hosts = sorted((host for host in hosts if not host.startswith("*")), key=network.is_address)
        """Under these a browser gives no warning."""

    def context(self, address: str) -> ssl.SSLContext:
        return self._context


class OwnCertificate:
    """Each new one costs every device another warning, so it is kept until it no longer serves."""

    def __init__(self, folder: Path, bound_to: str) -> None:
        self.hosts: list[str] = []
        self._file, self._bound_to = folder / _FILE, bound_to
        self._names = set(filter(_HOST_NAME.fullmatch, network.own_names()))
        try:
            self._load()
        except (OSError, ValueError):
            self._renew(set())
        self.context(next(iter(network.addresses(bound_to))))

    def context(self, address: str) -> ssl.SSLContext:
        """For a connection to this address, which may be one that the machine got while the app ran."""
        certified, wanted = set(_hosts(self._certificate)), self._names | {_plain(address)}
        first, last = self._certificate.not_valid_before_utc, self._certificate.not_valid_after_utc
        with suppress(OSError):  # On a full disk the old one still does, after a warning.
            if not first <= datetime.now(UTC) <= last - _CLOCKS_DIFFER:
                self._renew(wanted)
            elif not wanted <= certified:
                self._renew(wanted | certified)  # A laptop comes back to its earlier networks.
        return self._context

    def _load(self) -> None:
        self._certificate = x509.load_pem_x509_certificate(self._file.read_bytes())
        self._context = _context(self._file)

    def _renew(self, hosts: set[str]) -> None:
        addresses = {"127.0.0.1", *map(_plain, network.addresses(self._bound_to))}
        draft = self._file.with_suffix(".new")
        try:
            draft.touch(mode=0o600)
            draft.write_bytes(self_signed(hosts | addresses | self._names, datetime.now(UTC)))
            draft.replace(self._file)
        finally:
            draft.unlink(missing_ok=True)
        self._load()


def self_signed(hosts: set[str], now: datetime) -> bytes:
    """A certificate and its key, as PEM. It is no authority, so its key can vouch for no other site."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Phase 10 Companion")])
    names = [
        x509.IPAddress(ipaddress.ip_address(host)) if network.is_address(host) else x509.DNSName(host)
        for host in sorted(hosts)
    ]
    signs_only = x509.KeyUsage(True, *[False] * 8)
    start = now - _CLOCKS_DIFFER
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(signs_only, critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret


def _context(certificate: Path, key: Path | None = None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key, password="")  # With none, OpenSSL would ask in the terminal.
    return context


def _hosts(certificate: x509.Certificate) -> list[str]:
    values = (extension.value for extension in certificate.extensions)
    return [
        str(name.value).lower()
        for value in values
        if isinstance(value, x509.SubjectAlternativeName)
        for name in value
        if isinstance(name, x509.DNSName | x509.IPAddress)
    ]


def _plain(host: str) -> str:
    """A socket that listens on IPv6 has its own spelling of an IPv4 address, and may add an adapter."""
    return host.lower().removeprefix("::ffff:").partition("%")[0]


Certificate = GivenCertificate | OwnCertificate


@contextmanager
def serving_https(app: Flask, port: int, http_port: int, certificate: Certificate) -> Iterator[Server]:
    server = make_server(app, app.config["HOST"], port, _Adapter(certificate))
    app.config.update(HTTP_PORT=http_port, HTTPS_PORT=server.bind_addr[1], CERTIFIED=certificate.hosts)
    app.config["NAMES"] |= set(certificate.hosts)
    thread = threading.Thread(target=server.serve, daemon=True)
    thread.start()
    try:
        yield server
    finally:
        server.stop()
        thread.join()


class _Adapter(Adapter):
    """Cheroot's own shakes hands in the loop that accepts, where one silent device would stall all others."""

    def __init__(self, certificate: Certificate) -> None:
        self._certificate = certificate

    def bind(self, sock: socket.socket) -> socket.socket:
        return sock

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        context = self._certificate.context(sock.getsockname()[0])
        context.sslsocket_class = _Socket
        with _as_a_hang_up():
            return context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False), {}

    def get_environ(self) -> dict[str, str]:
        return {}

    def makefile(self, sock: socket.socket, mode: str = "r", bufsize: int = -1) -> Any:
        return MakeFile(sock, mode, bufsize)


class _Socket(ssl.SSLSocket):
    def recv_into(self, *arguments: Any, **options: Any) -> int:
        with _as_a_hang_up():
            return super().recv_into(*arguments, **options)

    def send(self, *arguments: Any, **options: Any) -> int:
        with _as_a_hang_up():
            return super().send(*arguments, **options)


@contextmanager
def _as_a_hang_up() -> Iterator[None]:
    """A browser breaks off whenever it doubts the certificate, and Cheroot would print a traceback."""
    try:
        yield
    except OSError as error:
        raise ConnectionResetError(errno.ECONNRESET, "the device has gone") from error
