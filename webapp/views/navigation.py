"""The list of the app's pages: its blueprints, each game's way in, and the menu."""

from collections.abc import Callable, Mapping
from typing import Any

from flask_babel import lazy_gettext

from scorer.numstop.kind import NUM_STOP
from scorer.tenphase.kind import TEN_PHASE
from webapp.messages.numstop import entry_alone_text
from webapp.messages.tenphase import entry_text
from webapp.views import backup, camera, device, history, home, live, photos, self_test
from webapp.views.numstop import blueprint as numstop
from webapp.views.referee.blueprint import blueprint as referee
from webapp.views.tenphase.blueprint import blueprint as tenphase

BLUEPRINTS = (
    home.blueprint,
    device.blueprint,
    live.blueprint,
    camera.blueprint,
    backup.blueprint,
    history.blueprint,
    photos.blueprint,
    self_test.blueprint,
    referee,
    tenphase,
    numstop,
)

GAME_PAGES = {
    TEN_PHASE.id: {
        "new": "tenphase.new",
        "board": "tenphase.board",
        "result": "tenphase.sheet",
        "table": "tenphase.table_of_game",
    },
    NUM_STOP.id: {"new": "numstop.new", "board": "numstop.board", "result": "numstop.board"},
}

ENTRY_TEXTS: dict[str, Callable[[Any, Mapping[int, str]], str]] = {
    TEN_PHASE.id: entry_text,
    NUM_STOP.id: entry_alone_text,
}
"""How each game words an entry that an undo took back."""

LINKS = (
    ("referee.how_to_play", "help", lazy_gettext("How to play")),
    ("referee.check", "cards", lazy_gettext("Check a phase")),
    ("referee.rules", "book", lazy_gettext("Ask the rules")),
    ("history.index", "chart", lazy_gettext("History")),
)

SETTINGS_LINKS = (
    ("backup.data", "download", lazy_gettext("Backup and import")),
    ("photos.index", "picture", lazy_gettext("Saved photos")),
    ("photos.lessons", "cards", lazy_gettext("Learned cards")),
)
