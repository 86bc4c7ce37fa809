"""What every template can use, and the headers of every answer."""

from functools import cache, lru_cache
from typing import Any

import segno
from flask import Flask
from jinja2 import Template
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup
from werkzeug import Response

from scorer import Card, Colour
from scorer._names import MAX_NAME
from webapp._core import access, device, keys, live, uploads, words
from webapp._core.areas import kinds, links
from webapp._core.context import store
from webapp._core.fragments import shared
from webapp._core.language import LANGUAGES, language
from webapp._core.reader import reader, unavailable_text
from webapp._core.turns import page_turn

_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "media-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class _InTurn(Template):
    def render(self, *args: Any, **kwargs: Any) -> str:
        with page_turn():
            return super().render(*args, **kwargs)


def init_app(app: Flask) -> None:
    app.jinja_env.template_class = _InTurn
    # Jinja's own is a ChainMap, which each import and include then walks key by key.
    app.jinja_env.make_globals = lambda d: {**app.jinja_env.globals, **(d or {})}  # type: ignore[method-assign]
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        LANGUAGES=LANGUAGES,
        MAX_NAME=MAX_NAME,
        COLOURS=tuple(Colour),
        as_card=lambda card: card if isinstance(card, Card) else Card.parse(card),
        card_name=words.card_name,
        card_names=words.card_names,
        day=words.day,
        upload_words=lambda: shared(_upload_words),
        no_reader_text=unavailable_text,
        colour_name=words.colour_name,
        group_name=words.group_name,
        phase_name=words.phase_name,
        problem_text=words.problem_text,
        names_list=words.names_list,
        icon=_icon,
        shared=shared,
        qr_svg=_qr_svg,
        join_link=access.join_link,
        join_code=lambda: keys.join_code(store()),
        recent_names=lambda: store().players.recent(),
        can_read=lambda: reader().failure is None,
        live_tag=live.tag,
        language=language,
        theme=device.theme,
        me=device.me,
        is_new_device=device.is_new,
        kinds=kinds,
        links=links,
    )
    app.add_template_filter(words.colour_name)
    app.after_request(_add_headers)


def compile_templates(app: Flask) -> None:
    """Else the first devices all compile the same templates at once."""
    for name in app.jinja_env.list_templates(extensions=["html"]):
        app.jinja_env.get_template(name)


@cache
def _icon(name: str) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>').format(name)


def _upload_words() -> Markup:
    return htmlsafe_json_dumps(uploads.words())


@lru_cache(maxsize=64)
def _qr_svg(text: str) -> Markup:
    code = segno.make_qr(text, error="m")
    return Markup(code.svg_inline(omitsize=True, border=3, dark="#000", light="#fff", svgclass="qr"))


def _add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
