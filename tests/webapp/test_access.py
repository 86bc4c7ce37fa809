import re

import pytest

from tests.clients import Client, joined_client
from webapp import access, network
from webapp.app import close_app, create_app


@pytest.fixture
def stranger(app):
    return Client(app, app.response_class, use_cookies=True)


def test_a_device_without_the_key_reaches_nothing(app, stranger, store):
    open_to_all = {"access.help", "static", "device.settings"}
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint not in open_to_all]
    assert len(rules) > 30
    for rule in rules:
        path = re.sub(r"<any\(\W*([\w-]+)[^>]*>", r"\1", rule.rule)
        for method in rule.methods & {"GET", "POST"}:
            answer = stranger.open(re.sub(r"<[^>]+>", "1", path), method=method)
            assert answer.status_code == 401, rule
            assert access.join_key(store) not in answer.text


def test_the_link_lets_a_device_in(stranger, store):
    assert stranger.get("/join/wrong-é").status_code == 401
    assert stranger.get(f"/join/{access.join_key(store)}", follow_redirects=True).status_code == 200


def test_the_code_lets_a_device_in_and_leads_on_within_the_app_only(stranger, store):
    code = access.join_code(store)
    answer = stranger.post("/_/code", data={"code": f"{code[:3]} {code[3:]}", "next": "//other.example"})
    assert answer.location == "/"
    assert stranger.get("/home").status_code == 200


def test_after_five_wrong_codes_even_the_right_one_must_wait(stranger, store):
    assert [stranger.post("/_/code", data={"code": "1"}).status_code for _ in range(5)] == [401] * 5
    assert stranger.post("/_/code", data={"code": access.join_code(store)}).status_code == 429


def test_guesses_are_limited_for_all_devices_together_and_the_limit_lifts():
    now = [0]
    guesses = access.Guesses(lambda: now[0])
    assert [guesses.check(f"device {number}", "0", "1") for number in range(31)] == [False] * 30 + [None]
    now[0] = 3601
    assert guesses.check("device 0", "1", "1")


def test_the_key_survives_a_restart_and_differs_between_tables(app, store, data, tmp_path):
    again, other = create_app(data), create_app(tmp_path / "other")
    assert access.join_key(again.extensions["store"]) == access.join_key(store)
    assert access.join_key(other.extensions["store"]) != access.join_key(store)
    close_app(again)
    close_app(other)


def test_a_new_key_locks_out_every_other_device(app, client):
    other = joined_client(app)
    client.send("/_/renew-key")
    assert (client.get("/home").status_code, other.get("/home").status_code) == (200, 401)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:81"},
        {"Origin": "null"},
        {"Referer": "http://other.example/localhost"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_post_from_another_site_is_refused(client, store, headers):
    assert client.post("/_/games", data={"name": ["Anna", "Ben"]}, headers=headers).status_code == 403
    assert store.games.count() == 0


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.168.1.20:8010", 200),
        ("[::1]:8010", 200),
        (f"{network.local_name().upper()}:8010", 200),
        ("other.example", 400),
        ("192.168.1.20.other.example", 400),
        ("not-this-network.local", 400),
    ],
)
def test_only_addresses_and_the_machines_own_names_are_served(stranger, host, status):
    assert stranger.get("/help", headers={"Host": host}).status_code == status


def test_the_tablet_shows_the_link_as_a_qr_code_and_the_code(client, store):
    page = client.get("/invite", headers={"Host": "localhost"}).text
    assert f"/join/{access.join_key(store)}" in page
    assert 'class="qr"' in page
    assert access.join_code(store)[3:] in page
