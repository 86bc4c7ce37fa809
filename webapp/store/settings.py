"""Small named values, as JSON. Among them are the devices that have the host's rights, or have asked."""

import json
import secrets
from dataclasses import asdict, dataclass
from typing import Any

from sqlite_utils import Database

from webapp.store.database import writing


class Settings:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, key: str, default: Any = None) -> Any:
        row = self._db.execute("SELECT value FROM settings WHERE key = ?", [key]).fetchone()
        return json.loads(row[0]) if row else default

    def set(self, key: str, value: object) -> None:
        with writing(self._db):
            self._db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [key, json.dumps(value)])

    @property
    def epoch(self) -> str:
        """Changes when something outside a game's entries changes what its pages show."""
        return str(self.get("epoch", ""))

    def touch(self) -> None:
        self.set("epoch", secrets.token_hex(4))


_MOST_ASKING = 20


@dataclass(frozen=True)
class Device:
    """A browser, as the table knows it. It is stored as it was at the time."""

    number: int
    """Three digits that tell it from the others."""
    owner: str = ""
    computer: bool = False


class Hosts:
    """A device's `identity` is a hash of its secret."""

    def __init__(self, db: Database, settings: Settings) -> None:
        self._db = db
        self._settings = settings

    def approved(self) -> dict[str, Device]:
        return self._listed(approved=True)

    def asking(self) -> dict[str, Device]:
        return self._listed(approved=False)

    def ask(self, identity: str, device: Device) -> None:
        with writing(self._db):
            if identity not in (approved := self.approved()):
                asking = list((self.asking() | {identity: device}).items())
                self._save(approved, dict(asking[-_MOST_ASKING:]))

    def approve(self, identity: str, device: Device | None = None) -> None:
        """Makes a device a host. With no `device`, it must be one that is asking."""
        with writing(self._db):
            asking = self.asking()
            if (device := asking.pop(identity, device)) and device != self.approved().get(identity):
                self._save(self.approved() | {identity: device}, asking)

    def remove(self, identity: str) -> None:
        with writing(self._db):
            approved, asking = self.approved(), self.asking()
            approved.pop(identity, None)
            asking.pop(identity, None)
            self._save(approved, asking)

    def keep_only(self, identity: str) -> None:
        with writing(self._db):
            self._save({key: device for key, device in self.approved().items() if key == identity}, {})

    def _listed(self, approved: bool) -> dict[str, Device]:
        stored = (self._settings.get("hosts") or {}).get("approved" if approved else "asking", {})
        return {identity: Device(**fields) for identity, fields in stored.items()}

    def _save(self, approved: dict[str, Device], asking: dict[str, Device]) -> None:
        lists = {"approved": approved, "asking": asking}
        dumped = {name: {key: asdict(one) for key, one in own.items()} for name, own in lists.items()}
        self._settings.set("hosts", dumped)
        self._settings.touch()
