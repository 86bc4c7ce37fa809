"""The page that holds the app, with its words, its icons and what makes it installable."""

import io
import json
import zipfile
from collections.abc import Callable, Mapping
from importlib.metadata import distribution
from pathlib import Path

from babel.support import Translations
from jinja2 import Environment, FileSystemLoader
from PIL import Image

from webapp.site.bundles import zipped
from webapp.views.device import LANGUAGES

SERVICE_WORKER = "service-worker.js"

_PAGE = Path(__file__).with_name("page")
_TEMPLATES = Environment(loader=FileSystemLoader(_PAGE), autoescape=True)
_ICON_SIDES = (180, 192, 512)
_MANIFEST = {
    "name": "Phase 10 Companion",
    "short_name": "Phase 10",
    "start_url": "./",
    "scope": "./",
    "display": "standalone",
    "background_color": "#f3efe6",
    "theme_color": "#0f6b63",
    "icons": [
        {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ],
}


def files() -> dict[str, bytes]:
    translations = _PAGE.parents[1] / "translations"
    words = {code: _words(Translations.load(translations, [code]).gettext) for code in LANGUAGES}
    scripts = [*sorted(_PAGE.glob("*.js")), _PAGE.parents[1] / "static" / "save-file.js"]
    return {
        **{script.name: script.read_bytes() for script in scripts},
        **{f"icon-{side}.png": _icon(side) for side in _ICON_SIDES},
        "manifest.webmanifest": json.dumps(_MANIFEST).encode(),
        "index.html": _TEMPLATES.get_template("index.html").render(words=words).encode(),
    }


def licences_page(of_parts: Mapping[str, str], source_url: str | None) -> bytes:
    licences = {"Phase 10 Companion": _own_licence(), **of_parts}
    return _TEMPLATES.get_template("licences.html").render(licences=licences, source_url=source_url).encode()


def source_archive(own: Mapping[str, bytes]) -> bytes:
    return zipped({**own, "LICENSE": _own_licence().encode()}, zipfile.ZIP_DEFLATED)


def _own_licence() -> str:
    return distribution("phase10-companion").read_text("licenses/LICENSE") or ""


def _icon(side: int) -> bytes:
    output = io.BytesIO()
    with Image.open(_PAGE / "icon.png") as icon:
        icon.resize((side, side), Image.Resampling.LANCZOS).save(output, "PNG")
    return output.getvalue()


def _words(_: Callable[[str], str]) -> dict[str, object]:
    """What the page says where the app cannot speak."""
    return {
        "downloading": _("Loading the app. After this it needs no network."),
        "starting": _("Starting…"),
        "slow": _("The start takes unusually long. Wait, or close other apps and try again."),
        "old": _("This browser is too old for the app, or in Lockdown Mode. Update it, or try another one."),
        "insecure": _("The app needs an address that begins with https."),
        "blocked": _(
            "This browser does not let the app store anything. "
            "Allow cookies and site data for it, in a window that is not private."
        ),
        "offline": _("The app could not be loaded. Check the connection."),
        "full": _("There is no room for the app. Free some space on this device."),
        "storage": _("The browser cannot open its storage. Free some space, and restart the browser."),
        "memory": _("The device has too little memory free. Close other apps and tabs."),
        "crashed": _("The browser crashed twice while the app started. Close other apps, or update it."),
        "failed": _("The app has run into a fault. Your games are untouched."),
        "elsewhere": _("The app is now open in another tab or window."),
        "here": _("Use it here"),
        "again": _("Try again"),
        "update": _("Update now"),
        "paste": _("For a bug report"),
        "copy": _("Copy"),
        "alarms": {
            "full": _(
                "This device is full, so nothing new is saved. Download a backup, then free some space."
            ),
            "failing": _("The browser stores nothing new. The device may be full. Download a backup now."),
            "cleared": _(
                "The browser has cleared this app’s storage. Your games are still open here: "
                "download a backup before you close it."
            ),
        },
        "backup": _("Download a backup"),
        "save": _("Save"),
        "photos": _("Delete photos"),
        "dismiss": _("Close"),
    }
