"""What every template can use, and the headers of every answer."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from flask import Flask, current_app, get_flashed_messages, request
from markupsafe import Markup
from werkzeug import Response

from scorer import Card, Colour
from scorer.check.examples import example
from scorer.kinds import KINDS
from scorer.names import MAX_NAME
from webapp import access
from webapp.context import reader, store
from webapp.messages import say, terms
from webapp.store import StoredGame
from webapp.store.statistics import usual_tables
from webapp.views import device, live, navigation
from webapp.views.answers import no_reader_text, stated_claims
from webapp.views.device import LANGUAGES, language
from webapp.views.emblems import deal_emblems

_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "media-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors "
)


def init_app(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        alone=app.config["ALONE"],
        LANGUAGES=LANGUAGES,
        MAX_NAME=MAX_NAME,
        photos_are_full=lambda: store().photos.is_full,
        COLOURS=tuple(Colour),
        as_card=lambda card: card if isinstance(card, Card) else Card.parse(card),
        card_name=terms.card_name,
        card_names=terms.card_names,
        rank_name=terms.rank_name,
        has_ordinary_cards=terms.has_ordinary_cards,
        day=terms.day,
        duration=terms.duration,
        time_of_day=terms.time_of_day,
        example=example,
        deal_emblems=deal_emblems,
        group_help=terms.group_help,
        device_name=lambda one: terms.device_name(one.number, one.owner, one.computer),
        no_reader_text=no_reader_text,
        colour_name=terms.colour_name,
        group_name=terms.group_name,
        phase_name=terms.phase_name,
        problem_text=terms.problem_text,
        names_list=terms.names_list,
        icon=_icon,
        get_flashed_messages=_notes,
        qr_svg=_qr_svg,
        addresses=access.addresses,
        join_host=access.join_host,
        join_link=access.join_link,
        join_code=lambda: access.join_code(store()),
        recent_tables=lambda: store().players.recent_tables(),
        usual_tables=usual_tables,
        can_read=lambda: reader().failure is None,
        claims=stated_claims,
        live_tag=live.tag,
        language=language,
        theme=device.theme,
        me=device.me,
        is_host=access.is_host,
        may=access.may,
        is_new_device=device.is_new,
        KINDS=KINDS,
        LINKS=navigation.LINKS,
        SETTINGS_LINKS=navigation.SETTINGS_LINKS,
        say=say,
        undone_entries=_undone_entries,
    )
    app.add_template_filter(terms.colour_name)
    app.add_template_filter(terms.own_cards)
    app.after_request(_add_headers)


def _notes() -> Sequence[object]:
    """A page that only fetches its live parts would take a note and never show it."""
    return [] if "Live-Parts" in request.headers else get_flashed_messages()


def _undone_entries(stored: StoredGame[Any]) -> list[str]:
    """What the last undo took back, in words. It may be about a player who is no longer in the game."""
    text, names = navigation.ENTRY_TEXTS[stored.kind], store().players.names()
    return [text(KINDS[stored.kind].load_entry(entry), names) for entry in stored.undone_step]


@cache
def _icon(name: str) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>').format(name)


@lru_cache(maxsize=64)
def _qr_svg(text: str) -> Markup:
    import segno  # A browser has none.

    code = segno.make_qr(text, error="m")
    return Markup(code.svg_inline(omitsize=True, border=3, dark="#000", light="#fff", svgclass="qr"))


def _add_headers(response: Response) -> Response:
    framed_by = "'self'" if current_app.config["ALONE"] else "'none'"
    response.headers["Content-Security-Policy"] = _POLICY + framed_by
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
