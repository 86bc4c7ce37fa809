import html
import http.client
import re
import socket
import ssl
import sys
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.x509.oid import ExtendedKeyUsageOID

from tests.clients import Client, joined_client
from tests.webapp.views.tenphase.playing import Table
from webapp import access, network
from webapp.cli import cli
from webapp.server import GivenCertificate, OwnCertificate, self_signed

HOME, AWAY = "192.168.1.20", "10.0.0.7"


def kept(folder):
    return x509.load_pem_x509_certificate((folder / "https.pem").read_bytes())


def extension(certificate, kind):
    return certificate.extensions.get_extension_for_class(kind).value


def hosts(certificate):
    return {str(name.value) for name in extension(certificate, x509.SubjectAlternativeName)}


def test_the_certificate_is_one_that_apple_and_chrome_take(tmp_path):
    OwnCertificate(tmp_path, HOME)
    made = kept(tmp_path)
    assert {HOME, "localhost", network.local_name()} <= hosts(made)
    assert list(extension(made, x509.ExtendedKeyUsage)) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert isinstance(made.signature_hash_algorithm, hashes.SHA256)
    assert made.public_key().curve.name == "secp256r1"
    assert made.not_valid_before_utc < datetime.now(UTC) - timedelta(hours=14)
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=397)
    usage = extension(made, x509.KeyUsage)
    assert (usage.digital_signature, usage.key_cert_sign) == (True, False)
    assert not extension(made, x509.BasicConstraints).ca
    assert sys.platform == "win32" or (tmp_path / "https.pem").stat().st_mode & 0o077 == 0


def test_it_is_kept_until_an_address_is_new_and_then_still_holds_for_the_old_one(tmp_path):
    OwnCertificate(tmp_path, HOME)
    first = kept(tmp_path)
    OwnCertificate(tmp_path, HOME).context(f"::ffff:{HOME}")
    assert kept(tmp_path) == first
    OwnCertificate(tmp_path, AWAY)
    second = kept(tmp_path)
    assert {HOME, AWAY} <= hosts(second)
    running = OwnCertificate(tmp_path, HOME)
    assert kept(tmp_path) == second
    assert running.context(HOME) is not running.context("192.168.1.21")
    assert "192.168.1.21" in hosts(kept(tmp_path))


@pytest.mark.parametrize("age", [400, -30, None], ids=["expired", "from a wrong clock", "damaged"])
def test_one_that_no_longer_serves_is_replaced(tmp_path, age):
    made = age and self_signed({HOME, *network.own_names()}, datetime.now(UTC) - timedelta(days=age))
    (tmp_path / "https.pem").write_bytes(made or b"-----BEGIN CERT")
    OwnCertificate(tmp_path, HOME)
    assert kept(tmp_path).not_valid_before_utc < datetime.now(UTC) < kept(tmp_path).not_valid_after_utc


def fetch(server, path, trusted):
    context = ssl.create_default_context(cafile=trusted)
    link = http.client.HTTPSConnection("127.0.0.1", server.https_port, context=context, timeout=20)
    with closing(link):
        link.request("GET", path, headers={"Cookie": f"phase10-key={access.join_key(server.store)}"})
        return link.getresponse().read().decode()


def test_silent_doubting_and_mistaken_devices_hold_up_nobody_and_fill_no_terminal(server, data, capfd):
    server.start_https()
    with ExitStack() as links:
        address = ("127.0.0.1", server.https_port)
        _silent, doubting, plain = (links.enter_context(socket.create_connection(address, 20)) for _ in "abc")
        with pytest.raises(ssl.SSLCertVerificationError):
            ssl.create_default_context().wrap_socket(doubting, server_hostname="127.0.0.1")
        plain.sendall(b"GET / HTTP/1.1\r\n\r\n")
        invitation = fetch(server, "/invite", data / "https.pem")
    assert f'href="http://127.0.0.1:{server.port}/join/' in invitation
    assert "Turn on the live camera" not in invitation
    server.stop()
    assert capfd.readouterr().err == ""


def test_a_given_certificate_is_served_and_a_device_moves_to_its_name_with_all_it_had(server, tmp_path):
    given = tmp_path / "given.pem"
    given.write_bytes(self_signed({"*.home.test", "cards.home.test", "127.0.0.1"}, datetime.now(UTC)))
    server.start_https(GivenCertificate(given, given))
    assert "All games" in fetch(server, "/home", given)

    phone = joined_client(server.app)
    table = Table(phone, "Anna", "Ben")
    phone.post("/_/device", data={"player": table.player("Ben"), "language": "de"})
    page = phone.get("/live-camera?next=/games/1/board").text
    assert "Safari" not in page
    link = urlsplit(html.unescape(re.search('data-link="(.*?)"', page)[1]))
    assert link[:2] == ("https", f"cards.home.test:{server.https_port}")
    moved = Client(server.app, server.app.response_class, use_cookies=True)
    assert "Karten scannen" in moved.get(link.geturl(), follow_redirects=True).text
    stranger = server.app.test_client()
    assert stranger.get(link._replace(path="/live-camera/guess").geturl()).status_code == 401
    assert stranger.get("/live-camera").status_code == 401


def test_a_key_that_is_not_the_certificates_is_refused_before_anything_starts(tmp_path, data):
    for name in ("one.pem", "other.pem"):
        (tmp_path / name).write_bytes(self_signed({HOME}, datetime.now(UTC)))
    files = ["--cert", tmp_path / "one.pem", "--key", tmp_path / "other.pem"]
    result = CliRunner().invoke(cli, ["serve", "--host", "127.0.0.1", "--port", "0", "--data", data, *files])
    assert (result.exit_code, "its key" in result.output, data.exists()) == (1, True, False)
