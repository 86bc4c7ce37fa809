"""Who may do what: the table's keys and codes, each route's right, and what a device's cookies prove."""

import hashlib
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from enum import IntEnum
from urllib.parse import urlsplit

from flask import current_app, g, request, url_for
from werkzeug import Response

from webapp import network
from webapp.context import store
from webapp.store import Store

_LONGEST_COOKIE = 400 * 24 * 3600


class Right(IntEnum):
    ANYBODY = 0
    GUEST = 1
    """A device that holds the table's key. It keeps the score, where every step can be undone."""
    HOST = 2
    """For what cannot be undone, and for taking all the data away."""


# A route that is missing here is the host's, and fails a test.
_ROUTES = {
    Right.ANYBODY: """
        static device.settings access.by_link access.by_code access.help camera.arrive
    """,
    Right.GUEST: """
        access.host access.ask access.claim camera.explain live.any_game live.version
        home.start home.home home.game home.join_screen home.undo home.rematch home.rename
        home.delete_game photos.upload photos.photo camera.frame
        self_test.page self_test.storage self_test.read_sample
        photos.index photos.lessons photos.name_card photos.decline
        history.index history.players history.player history.merge_players history.separate_players
        history.bin history.bring_back backup.data backup.results
        referee.check referee.add referee.rules referee.found referee.ruling referee.decision
        referee.box referee.cheat_sheet referee.how_to_play
        tenphase.new tenphase.start_game tenphase.lists tenphase.save_list
        tenphase.board tenphase.player tenphase.picture tenphase.sheet tenphase.export_sheet
        tenphase.round tenphase.change_draft tenphase.save_round tenphase.close_round
        tenphase.save_hand tenphase.clear_hand tenphase.keep_hand tenphase.mark_laid
        tenphase.choose_phase tenphase.declare
        tenphase.seats tenphase.reseat tenphase.join tenphase.deal_in tenphase.set_start
        tenphase.leave tenphase.stop tenphase.changes tenphase.change_rules tenphase.finish_by
        tenphase.set_laid tenphase.edit_table tenphase.table_of_game tenphase.save_table tenphase.start_table
        tenphase.import_page tenphase.preview tenphase.import_sheet
        tenphase.final_scores tenphase.add_final_scores
        numstop.new numstop.create numstop.board numstop.move numstop.end_round
        numstop.history numstop.turn numstop.amend numstop.settings numstop.change
    """,
    Right.HOST: """
        access.approve access.remove access.renew access.choose_address
        backup.backup backup.backup_saved backup.restore backup.replaced backup.delete_copy
        backup.receive backup.namesakes backup.merge backup.cancel_merge history.empty
        photos.delete photos.set_cap photos.forget
        tenphase.delete_list tenphase.delete_table referee.withdraw
    """,
}
RIGHTS = {endpoint: right for right, endpoints in _ROUTES.items() for endpoint in endpoints.split()}
"""Saving over something needs the right to delete it, which the view asks `may` about."""


def may(endpoint: str) -> bool:
    """Whether this device may use the route. Templates ask before they offer a button."""
    needed = RIGHTS.get(endpoint, Right.HOST)
    if needed is not Right.ANYBODY and "right" not in g:
        g.right = Right.ANYBODY  # If the database fails here, the page that says so must not ask it again.
        if joined():
            g.right = Right.HOST if is_host() else Right.GUEST
    return bool(g.get("right", Right.ANYBODY) >= needed)


def joined() -> bool:
    return current_app.config["ALONE"] or matches(cookie("key"), join_key(store()))


def is_host() -> bool:
    """Whether a host has approved this device. Its address says nothing: a proxy has the computer's too."""
    return current_app.config["ALONE"] or identity() in store().hosts.approved()


def cookie(name: str) -> str:
    return request.cookies.get(f"phase10-{name}", "")


def remember(response: Response, name: str, value: str) -> Response:
    response.set_cookie(f"phase10-{name}", value, max_age=_LONGEST_COOKIE, httponly=True, samesite="Lax")
    return response


def admit(response: Response) -> Response:
    return remember(response, "key", join_key(store()))


def identity(secret: str = "") -> str:
    """Stands for the device's secret wherever others can see it. Empty until it has one."""
    secret = secret or cookie("device")
    return secret and hashlib.sha256(secret.encode()).hexdigest()


def give_secret(response: Response) -> str:
    """The device's identity, which this response gives it if it has none."""
    secret = cookie("device") or secrets.token_urlsafe(16)
    remember(response, "device", secret)
    return identity(secret)


def addresses() -> dict[str, str]:
    return network.addresses(current_app.config["HOST"], store().settings.get("address"))


def join_host() -> str:
    """The address for the join link. It is no name, since not every phone resolves `.local`."""
    here, chosen = urlsplit(request.host_url).hostname or "", store().settings.get("address")
    if network.is_loopback(here) or not network.is_address(here):
        return next(iter(addresses()))
    return str(chosen) if chosen and chosen in addresses() else here


def join_link(game_id: int | None) -> str:
    path = url_for("access.by_link", key=join_key(store()), game=game_id or 0)
    return network.origin(join_host(), http_port()) + path


def http_port() -> int:
    """The port on which devices join: plain HTTP greets nobody with a warning."""
    port = urlsplit(request.host_url).port or 80
    return int(current_app.config.get("HTTP_PORT", port)) if request.is_secure else port


# The table's secrets: a long key in the join link, a short code for typing, and the host's code

CODE_DIGITS = 6


def join_key(store: Store) -> str:
    if not (key := store.settings.get("join-key")):
        with store.writing():
            key = store.settings.get("join-key") or renew(store)
    return str(key)


def join_code(store: Store) -> str:
    join_key(store)
    return str(store.settings.get("join-code"))


def host_code(store: Store) -> str:
    """Only the terminal shows it."""
    return str(store.settings.get("host-code"))


def host_path(store: Store) -> str:
    """Joins a browser as a host."""
    return f"/join/{store.settings.get('join-key')}?host={host_code(store)}"


def renew(store: Store) -> str:
    key = secrets.token_urlsafe(16)
    with store.writing():
        store.settings.set("join-key", key)
        for code in ("join-code", "host-code"):
            store.settings.set(code, f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}")
    return key


def matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


class Guesses:
    """Limits wrong codes for each device, and for all together, since an address is easily changed."""

    LIMITS = ((60, 5, True), (3600, 30, False))
    """Within so many seconds, so many guesses, and whether that is for each device."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._wrong: deque[tuple[float, str]] = deque(maxlen=max(most for _, most, _ in self.LIMITS))

    def check(self, device: str, given: str, code: str) -> bool | None:
        """Whether the code is right, or None if the device must wait."""
        with self._lock:
            now = self._clock()
            for seconds, most, each in self.LIMITS:
                if sum(now - at < seconds and (who == device or not each) for at, who in self._wrong) >= most:
                    return None
            if matches(given, code):
                return True
            self._wrong.append((now, device))
            return False
