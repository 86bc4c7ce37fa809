"""English, German or French: the browser's choice, unless the device has made its own."""

from flask import Flask, has_request_context, request
from flask_babel import Babel

from webapp._core.areas import PACKAGE
from webapp._core.device import setting

LANGUAGES = {"en": "English", "de": "Deutsch", "fr": "Français"}


def init_app(app: Flask) -> None:
    # Later catalogues win, and the core's common words must read the same everywhere.
    folders = sorted(PACKAGE.glob("_*/translations"), key=lambda path: (path.parent.name == "_core", path))
    Babel(
        app,
        default_domain=";".join(folder.parent.name.removeprefix("_") for folder in folders),
        default_translation_directories=";".join(map(str, folders)),
        locale_selector=language,
    )


def language() -> str:
    if not has_request_context():
        return "en"
    wishes = [setting("language"), *(tag[:2].lower() for tag, quality in request.accept_languages if quality)]
    return next((wish for wish in wishes if wish in LANGUAGES), "en")
