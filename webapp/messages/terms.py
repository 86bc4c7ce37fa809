"""The table's words for cards, phases, lists and a photo's problems."""

import re
from collections.abc import Iterable
from datetime import date, datetime

from babel.dates import format_date, format_time
from babel.lists import format_list
from flask import g, has_app_context
from flask_babel import get_locale, lazy_gettext, lazy_pgettext, pgettext
from flask_babel import gettext as _

from scorer import Card, Colour
from scorer.cards import NUMBERS, SPECIALS, SUIT_SIGNS, format_cards
from scorer.phases import Group, GroupKind, Phase
from vision.reading import Problem

_AFTER_AN = (8, 11)
_BY_NAME = {colour.name.lower(): colour for colour in Colour}
_COLOURS: dict[Colour | None, object] = {
    Colour.RED: lazy_gettext("red"),
    Colour.BLUE: lazy_gettext("blue"),
    Colour.GREEN: lazy_gettext("green"),
    Colour.YELLOW: lazy_gettext("yellow"),
    Colour.ORANGE: lazy_gettext("orange"),
    Colour.PURPLE: lazy_gettext("purple"),
}
_SETS = {
    2: lazy_gettext("pair"),
    3: lazy_gettext("set of 3"),
    4: lazy_gettext("set of 4"),
    5: lazy_gettext("set of 5"),
}
_GROUPS = {
    GroupKind.SET: lazy_gettext("set of %(size)d"),
    GroupKind.RUN: lazy_gettext("run of %(size)d"),
    GroupKind.COLOUR: lazy_gettext("%(size)d of one colour"),
    GroupKind.COLOUR_RUN: lazy_gettext("one-colour run of %(size)d"),
    GroupKind.EVEN: lazy_gettext("%(size)d even cards"),
    GroupKind.ODD: lazy_gettext("%(size)d odd cards"),
    GroupKind.EVEN_OR_ODD: lazy_gettext("%(size)d even or %(size)d odd cards"),
    GroupKind.COLOUR_EVEN_OR_ODD: lazy_gettext("%(size)d even or %(size)d odd of one colour"),
    GroupKind.COLOUR_SET: lazy_gettext("one-colour set of %(size)d"),
    GroupKind.RAINBOW_SET: lazy_gettext("rainbow set of %(size)d"),
}
_SPECIALS = {
    "W": lazy_pgettext("card", "Wild"),
    "W1-6": lazy_pgettext("card", "Joker 1–6"),
    "W7-12": lazy_pgettext("card", "Joker 7–12"),
    "S": lazy_pgettext("card", "Skip"),
    "TAKE": lazy_pgettext("card", "Take two"),
    "KEEP": lazy_pgettext("card", "Keep cards"),
    "PICK": lazy_pgettext("card", "Pick one"),
}
_GROUP_HELP = {
    GroupKind.SET: lazy_gettext("Cards of one number, whichever you like. Colours do not matter."),
    GroupKind.RUN: lazy_gettext("Numbers in a row, from wherever you like. Colours do not matter."),
    GroupKind.COLOUR: lazy_gettext("Any numbers, all in one colour of your choice."),
    GroupKind.COLOUR_RUN: lazy_gettext("Numbers in a row, all in one colour of your choice."),
    GroupKind.EVEN: lazy_gettext("Any even numbers, in any colours."),
    GroupKind.ODD: lazy_gettext("Any odd numbers, in any colours."),
    GroupKind.EVEN_OR_ODD: lazy_gettext("All even or all odd, in any colours."),
    GroupKind.COLOUR_EVEN_OR_ODD: lazy_gettext("All even or all odd, and all in one colour."),
    GroupKind.COLOUR_SET: lazy_gettext("Cards of one number and one colour."),
    GroupKind.RAINBOW_SET: lazy_gettext("Cards of one number, each in another colour."),
}

# Ordinary playing cards. Their faces are those that packs print almost everywhere.
_FACES: dict[int, str] = {1: "A", 11: "J", 12: "Q"}
_RANK = re.compile(r"(?<![Pp]hase )\b(1[12](?!\d)|1\b(?!\s?:| \w+ 10\b))")
"""Not a phase's number, as in "phase 1", "1: two sets" or "from 1 to 10"."""
_SUITS: dict[Colour | None, object] = {
    Colour.RED: lazy_gettext("hearts"),
    Colour.YELLOW: lazy_gettext("diamonds"),
    Colour.GREEN: lazy_gettext("clubs"),
    Colour.BLUE: lazy_gettext("spades"),
}
_ONE_FACE = {1: lazy_gettext("an ace"), 11: lazy_gettext("a jack"), 12: lazy_gettext("a queen")}
_ORDINARY_SPECIALS = {"W": lazy_pgettext("card", "King (wild)"), "S": lazy_pgettext("card", "Joker (skip)")}


def has_ordinary_cards() -> bool:
    """Whether the game that this request is about is played with them."""
    return has_app_context() and bool(g.get("ordinary_cards"))


def rank_name(number: int) -> str:
    """What a card of this number has printed on it."""
    return _FACES.get(number, str(number)) if has_ordinary_cards() else str(number)


def own_cards(text: str) -> str:
    """A text about the game's cards, for ordinary ones: with their ranks, and what is a wild and a skip."""
    if not has_ordinary_cards():
        return text
    text = _RANK.sub(lambda found: rank_name(int(found[0])), text)
    # Beside the word, since another noun in its place would upset German and French grammar.
    for word, card in (
        (pgettext("card in a sentence", "wild"), "K"),
        (pgettext("card in a sentence", "skip"), pgettext("playing card", "joker")),
    ):
        text = re.sub(
            rf"(?<![\w(])({word}|{word.title()})(s|n|-Karten?)?\b", rf"\g<0> ({card})", text, count=1
        )
    return text


def colour_name(colour: str) -> str:
    """Of a `Colour`, or of its English name. Any other word stays as it is."""
    names = _COLOURS | _SUITS if has_ordinary_cards() else _COLOURS
    return str(names.get(colour if isinstance(colour, Colour) else _BY_NAME.get(colour), colour))


def card_name(card: Card) -> str:
    if card.number is None:
        return str((_SPECIALS | _ORDINARY_SPECIALS if has_ordinary_cards() else _SPECIALS)[str(card)])
    if card.colour is None:
        return rank_name(card.number)
    if has_ordinary_cards() and card.colour in SUIT_SIGNS:
        return rank_name(card.number) + SUIT_SIGNS[card.colour]
    return str(pgettext("card", "%(colour)s %(number)d", colour=colour_name(card.colour), number=card.number))


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(card_name, cards)) if has_ordinary_cards() else format_cards(cards)


def card_names() -> dict[str, str]:
    """Of every card, by its notation."""
    cards = [Card(number, colour) for colour in (None, *Colour) for number in NUMBERS]
    return {str(card): card_name(card) for card in (*cards, *SPECIALS)}


def group_name(group: Group) -> str:
    if group.kind is GroupKind.SET and group.size in _SETS:
        return str(_SETS[group.size])
    if group.kind is GroupKind.COLOUR and has_ordinary_cards():
        return str(_("%(size)d of one suit", size=group.size))
    return str(_GROUPS[group.kind]) % {"size": group.size}


def group_help(group: Group) -> str:
    return str(_GROUP_HELP[group.kind])


def phase_name(phase: Phase) -> str:
    groups = " + ".join(map(group_name, phase.groups))
    return str(_("%(groups)s, no wilds", groups=groups)) if phase.no_wilds else groups


def names_list(names: Iterable[object]) -> str:
    return format_list([str(name) for name in names], locale=get_locale() or "en")


def either(choices: Iterable[object]) -> str:
    *others, last = map(str, choices)
    return str(_("%(others)s or %(last)s", others=", ".join(others), last=last)) if others else last


def one_card(number: int) -> str:
    if has_ordinary_cards() and number in _ONE_FACE:
        return str(_ONE_FACE[number])
    if number in _AFTER_AN:
        return str(pgettext("one card", "an %(number)d", number=number))
    return str(pgettext("one card", "a %(number)d", number=number))


def day(timestamp: float) -> str:
    return format_date(date.fromtimestamp(timestamp), "medium", locale=get_locale() or "en")


def time_of_day(timestamp: float, pattern: str = "short") -> str:
    return format_time(datetime.fromtimestamp(timestamp).time(), pattern, locale=get_locale() or "en")


def duration(seconds: float, step: int = 1) -> str:
    """Rounded to `step` minutes."""
    hours, minutes = divmod(max(1, round(seconds / 60 / step)) * step, 60)
    if hours:
        return str(_("%(hours)d h %(minutes)d min", hours=hours, minutes=minutes))
    return str(_("%(minutes)d min", minutes=minutes))


def device_name(number: int, owner: str, computer: bool) -> str:
    if computer:
        return str(_("The computer"))
    if owner:
        return str(_("%(name)s’s device, no. %(number)d", name=owner, number=number))
    return str(_("Shared device, no. %(number)d", number=number))


def problem_text(problem: Problem) -> str:
    texts: dict[Problem, str] = {
        Problem.BLURRED: _("The photo is blurred. Hold the camera still, a little further away."),
        Problem.GLARE: _("There is glare on the cards. Tilt them away from the lamp."),
        Problem.TOO_DARK: _("The photo is too dark. Move closer to the light."),
        Problem.CUT_OFF: _("Some cards are cut off. Get the whole hand into the picture."),
        Problem.CROWDED: _("The cards hide each other. Spread them until every corner shows."),
    }
    return texts[problem]
