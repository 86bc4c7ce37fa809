"""English, German or French: the browser's choice, unless the device has made its own."""

from flask import has_request_context, request

from webapp.access import cookie

LANGUAGES = {"en": "English", "de": "Deutsch", "fr": "Français"}


def language() -> str:
    if not has_request_context():
        return "en"
    wishes = [cookie("language"), *(tag[:2].lower() for tag, quality in request.accept_languages if quality)]
    return next((wish for wish in wishes if wish in LANGUAGES), "en")
