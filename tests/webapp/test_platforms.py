"""What Windows and macOS do differently, as far as Linux can be made to do it too."""

import http.client
import json
import mimetypes
import os
import re
import subprocess
import sys
from contextlib import ExitStack, closing
from types import SimpleNamespace

import ifaddr
import pytest

from tests.clients import joined_client
from tests.pictures import picture_of
from tests.processes import PHASE10, serve_command, serving
from tests.webapp.filling import upload
from webapp import network
from webapp.app import close_app, create_app

WINDOWS = {
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "VMware Virtual Ethernet Adapter for VMnet8": "192.168.10.2",
    "Hyper-V Virtual Ethernet Adapter": "172.17.16.1",
    "Software Loopback Interface 1": "127.0.0.1",
    "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.23",
}
MACOS = {"bridge100": "192.168.64.1", "utun3": "100.70.1.2", "en0": "10.0.0.23"}
UNKNOWN_MAKE = {"Some Host Adapter": "192.168.137.1", "Realtek PCIe GbE Family Controller": "10.0.0.23"}


@pytest.fixture
def adapters(monkeypatch):
    def plug_in(named):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in named.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return plug_in


def invited_to(client):
    return re.search(r'href="http://([\d.]+):\d+/join/', client.get("/invite").text)[1]


@pytest.mark.parametrize("named", [WINDOWS, MACOS, UNKNOWN_MAKE], ids=["windows", "macos", "unknown"])
def test_the_qr_code_names_no_virtual_adapter(client, adapters, named):
    adapters(named)
    assert invited_to(client) == "10.0.0.23"


def test_a_chosen_address_holds_for_all_screens_and_while_the_computer_has_it(app, client, adapters):
    adapters(WINDOWS)
    backup = client.get("/_/backup").data
    assert all("VirtualBox Host-Only" in client.get(page).text for page in ("/invite", "/help"))
    assert client.send("/_/address", address="172.17.16.1").status_code == 200
    assert client.send("/_/address", address="10.0.0.99").status_code == 409
    upload(client, "/_/restore", "backup", backup)
    assert invited_to(joined_client(app)) == "172.17.16.1"
    adapters(MACOS)
    assert invited_to(client) == "10.0.0.23"


def test_a_stranger_is_shown_no_adapter(app, adapters):
    adapters(WINDOWS)
    assert "VirtualBox" not in app.test_client().get("/help").text


def test_scripts_and_styles_are_served_as_such_whatever_the_registry_says(data):
    types = {"page.js": "text/javascript", "base.css": "text/css", "icon.svg": "image/svg+xml"}
    for suffix in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    app = create_app(data)
    for name, mimetype in types.items():
        with app.test_client().get(f"/_/static/{name}") as answer:
            assert answer.mimetype == mimetype
    close_app(app)


def test_read_expands_a_pattern_that_no_shell_has(tmp_path):
    for name in ("b.jpg", "a.jpg", "[a].jpg"):
        (tmp_path / name).write_bytes(picture_of("R7"))
    command = [*PHASE10, "read", "--json", "?.jpg", "[a].jpg", "*.png"]
    lines = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout.splitlines()
    assert [(line["file"], line.get("points")) for line in map(json.loads, lines)] == [
        ("a.jpg", 5),
        ("b.jpg", 5),
        ("[a].jpg", 5),
        ("*.png", None),
    ]


def test_a_mac_answers_to_its_bonjour_name(data, monkeypatch):
    def scutil(command, **_options):
        assert command == ["/usr/sbin/scutil", "--get", "LocalHostName"]
        return SimpleNamespace(stdout="Omas-MacBook-Air\n")

    monkeypatch.setattr(network, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(network, "subprocess", SimpleNamespace(run=scutil))
    monkeypatch.setattr(network, "local_name", network.local_name.__wrapped__)
    app = create_app(data)
    client = joined_client(app)
    assert "http://omas-macbook-air.local" in client.get("/help").text
    assert client.get("/help", headers={"Host": "Omas-MacBook-Air.local:8010"}).status_code == 200
    close_app(app)


def test_the_database_asks_for_a_sync_that_reaches_a_macs_disk(store):
    assert store.db.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="has no such limit")
def test_a_club_connects_where_a_program_starts_with_256_open_files(data):
    import resource

    def as_on_a_mac():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))

    with serving(serve_command(data), preexec_fn=as_on_a_mac) as app, ExitStack() as links:
        for _ in range(300):
            link = links.enter_context(closing(http.client.HTTPConnection("127.0.0.1", app.port, timeout=30)))
            link.request("GET", "/_/static/icon.svg")
            answer = link.getresponse()
            assert (answer.status, answer.read()[:4]) == (200, b"<svg")
    assert app.complaints == []


@pytest.mark.slow
def test_where_onnx_runtime_cannot_be_imported_photos_are_off_and_scores_are_kept(data, tmp_path):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    with serving(serve_command(data), env=os.environ | {"PYTHONPATH": path}) as app:
        assert "Enter the cards by hand" in app.send("/_/photos", photo=picture_of("R7"))[1]["message"]
        app.send("/_/games", name=["Anna", "Ben"])
        assert app.send("/_/games/1/rounds/1/players/2/hand", points="30")[0] == 200
        assert 'type="file"' not in app.page("/games/1/board")
    (complaint,) = app.complaints
    assert "ONNX Runtime cannot start (DLL load failed)" in complaint
