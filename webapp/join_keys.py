"""The table's secrets: a long key in the join link, a short code for typing, and the host's code."""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable

from webapp.store import Store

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
