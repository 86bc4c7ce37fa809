"""Writes the site.

A host serves a few plain files, `release.json` and `files/`. The page unpacks those into the browser's cache,
under their real names. So the download is compressed on any host, and an update fetches only what changed.
"""

import gzip
import hashlib
import io
import json
import re
import zipfile
from collections.abc import Callable, Mapping
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath

from babel.support import Translations
from jinja2 import Environment, FileSystemLoader
from PIL import Image

from webapp.site import bundles
from webapp.site.parts import Part, SiteError, fetch
from webapp.views.device import LANGUAGES

RELEASE = "release.json"

_ONNX_RUNTIME = ("dist/ort.wasm.bundle.min.mjs", "dist/ort-wasm-simd-threaded.wasm")
_LICENCE = re.compile(r"(^|/)(licen[cs]e|copying|thirdpartynotices)[^/]*$", re.IGNORECASE)
# Python's own table differs between systems, and a browser refuses a script of another type.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".mp4": "video/mp4",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webm": "video/webm",
    ".webmanifest": "application/manifest+json",
}
_SERVICE_WORKER = "service-worker.js"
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


def build(folder: Path, cache: Path, source_url: str | None, report: Callable[[str], None]) -> int:
    """Returns the bytes that a first visit downloads."""
    if folder.exists() and any(folder.iterdir()) and not (folder / _SERVICE_WORKER).exists():
        raise SiteError(f"{folder} holds other files; name an empty or a new folder")
    parts, own = fetch(cache, report), bundles.own_files()
    python = {f"python/{name}": data for name, data in bundles.python_files(parts, cache, report).items()}
    static = {
        f"app/_/{name.removeprefix('webapp/')}": data
        for name, data in own.items()
        if name.startswith("webapp/static/")
    }
    reader = parts["onnxruntime-web"].files(_ONNX_RUNTIME.__contains__) | own
    reader = {
        f"reader/{PurePosixPath(name).name}": data
        for name, data in reader.items()
        if name in _ONNX_RUNTIME or name.endswith(".onnx")
    }
    plain = _page_files() | {"licences.html": _licences_page(parts, source_url)}
    source = bundles.zipped({**own, "LICENSE": _own_licence().encode()}, zipfile.ZIP_DEFLATED)
    (folder / "files").mkdir(parents=True, exist_ok=True)
    for name, data in (plain | {"source.zip": source}).items():
        (folder / name).write_bytes(data)
    del plain[_SERVICE_WORKER]  # The browser keeps and renews that by itself.
    return write_release(folder, python | static | reader | plain)


def write_release(folder: Path, files: Mapping[str, bytes]) -> int:
    listed, total = [], 0
    for name, data in files.items():
        packed = folder / "files" / f"{hashlib.sha256(data).hexdigest()}.bin"
        total += (size := packed.write_bytes(gzip.compress(data, 6, mtime=0)))
        kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        listed.append({"name": name, "sha256": packed.stem, "bytes": size, "type": kind})
    identity = hashlib.sha256(json.dumps(listed).encode()).hexdigest()[:16]
    (folder / RELEASE).write_text(json.dumps({"id": identity, "files": listed}), encoding="utf-8")
    for file in (folder / "files").glob("*.bin"):
        if file.stem not in {one["sha256"] for one in listed}:
            file.unlink()
    return total


def _licences_page(parts: Mapping[str, Part], source_url: str | None) -> bytes:
    """Pyodide's package has no licence file, so this one holds copies for it and for Python."""
    copies = Path(__file__).with_name("licences")
    texts = {
        "Phase 10 Companion": _own_licence(),
        f"Pyodide {parts['pyodide'].version}": (copies / "pyodide.txt").read_text(encoding="utf-8"),
        "Python": (copies / "python.txt").read_text(encoding="utf-8"),
    }
    for part in parts.values():
        if part.registry == "pypi":
            found = part.files(lambda name: bool(_LICENCE.search(name))).values()
            texts[f"{part.name} {part.version}"] = b"\n\n".join(found).decode(errors="replace")
    return _TEMPLATES.get_template("licences.html").render(licences=texts, source_url=source_url).encode()


def _page_files() -> dict[str, bytes]:
    """The page that holds the app, with its words, its icons and what makes it installable."""
    translations = _PAGE.parents[1] / "translations"
    words = {code: _words(Translations.load(translations, [code]).gettext) for code in LANGUAGES}
    scripts = [*sorted(_PAGE.glob("*.js")), _PAGE.parents[1] / "static" / "save-file.js"]
    return {
        **{script.name: script.read_bytes() for script in scripts},
        **{f"icon-{side}.png": _icon(side) for side in _ICON_SIDES},
        "manifest.webmanifest": json.dumps(_MANIFEST).encode(),
        "index.html": _TEMPLATES.get_template("index.html").render(words=words).encode(),
    }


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
