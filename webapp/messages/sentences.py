"""A reason as a sentence."""

from collections.abc import Mapping
from typing import Any

from flask_babel import gettext as _
from flask_babel import ngettext

from scorer import Card, Code, Reason
from scorer.cards import format_cards
from scorer.phases import Group, GroupKind, Phase
from webapp.messages import terms
from webapp.messages.reasons import SEVERAL, TEXTS

_LONGEST_QUOTE = 40


def say(reason: Reason, names: Mapping[int, str] | None = None, **more: object) -> str:
    """`names` are for a reason that knows players by id, and `more` adds to its values."""
    code, values = Code(reason.code), {**reason.values, **more}
    worded = {name: _worded(name, value, names or {}) for name, value in values.items()}
    several = any(isinstance(value, tuple) and value[1:] for value in map(values.get, ("names", "rounds")))
    texts = SEVERAL if several and code in SEVERAL else TEXTS
    return _composed(code, values, worded) or str(texts[code]) % worded


def _worded(name: str, value: object, names: Mapping[int, str]) -> object:
    match name, value:
        case _, Reason() as cause:
            return say(cause, names)
        case _, Card() as card:
            return terms.card_name(card)
        case _, Group() as group:
            return terms.group_name(group)
        case _, Phase() as phase:
            return terms.phase_name(phase)
        case "colour", str(colour):
            return terms.colour_name(colour)
        case "player" | "target" | "up", int(player):
            return names.get(player, "?")
        case "choices", tuple(choices):
            return ", ".join(choices)
        case "made" | "worths", tuple(choices):
            return terms.either(choices)
        case "names" | "rivals" | "rounds" | "editions", tuple(items):
            return terms.names_list(names.get(item, item) if name == "names" else item for item in items)
        case "text", _:
            text = " ".join(str(value).split())
            return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
    return value


def _composed(code: Code, values: Mapping[str, Any], worded: Mapping[str, object]) -> Any:
    """The sentences whose form hangs on their values. None for any other."""
    match code:
        case Code.OTHER_PHASE if values.get("name"):
            return _("These cards make phase %(made)s, but %(name)s is on phase %(wanted)d.", **worded)
        case Code.RUN_LACKS | Code.RUN_LACKS_END:
            joined = terms.names_list if code is Code.RUN_LACKS else terms.either
            lacks = _("The run lacks %(cards)s.", cards=joined(map(terms.one_card, values["numbers"])))
            more = values.get("more", 0)
            too = ngettext("It needs one more card too.", "It needs %(num)d more cards too.", more)
            return f"{lacks} {too}" if more else lacks
        case Code.WILDS_WENT:
            places = [terms.either(map(terms.one_card, numbers)) for numbers in values["places"]]
            return ngettext(
                "The run’s wild is in use, as %(cards)s.",
                "The run’s wilds are in use, as %(cards)s.",
                len(places),
                cards=terms.names_list(places),
            )
        case Code.GROUP_SHORT:
            short = max(1, values["group"].size - values["have"])
            return ngettext(
                "A group is one card short: %(group)s.",
                "A group is %(num)d cards short: %(group)s.",
                short,
                **worded,
            )
        case Code.WRONG_COLOUR if values["colour"]:
            return _("Every card of this group must be %(colour)s.", **worded)
        case Code.WRONG_PARITY if values["kind"] is GroupKind.EVEN:
            return _("This group takes only even numbers.")
        case Code.REGROUP:
            groups = (format_cards(placed.card for placed in laid.cards) for laid in values["groups"])
            return _("Grouped another way, the cards make the phase: %(groups)s", groups=" / ".join(groups))
        case Code.OWN_PHASES:
            return ngettext("We play one phase.", "We play %(num)d phases.", values["count"])
        case Code.CHANGE_MOVED_ON if values["count"] > 1:
            return _("%(name)s moves on %(count)d phases.", **worded)
        case Code.OWN_MERCY if values["count"] == 1:
            return _("Mercy: whoever misses a phase moves on anyway, except from the last.")
        case Code.OWN_STAKE if not values["count"]:
            return _("We play with no stake: no tokens move by rank.")
        case Code.OWN_STAKE:
            return ngettext(
                "Our stake is %(num)d token: the first wins it, and the last pays it.",
                "Our stake is %(num)d tokens: the first wins it, the last pays it, and the places between "
                "are spaced evenly.",
                values["count"],
            )
        case Code.OWN_FORFEIT if not values["count"]:
            return _("We play with no forfeit: leaving is free.")
        case Code.OWN_FORFEIT:
            return ngettext(
                "Leaving from round 2 on costs %(num)d token in place of your loss, until there is a winner.",
                "Leaving from round 2 on costs %(num)d tokens in place of your loss, "
                "until there is a winner.",
                values["count"],
            )
        case Code.NUMSTOP_BANKED if not values["points"]:  # Quick mode enters a bust as a total of 0.
            return _("%(player)s scores nothing.", **worded)
        case Code.NUMSTOP_EDIT_UNFIT:
            return ngettext(
                "%(num)d later entry no longer fits. It is kept, but does not count.",
                "%(num)d later entries no longer fit. They are kept, but do not count.",
                values["count"],
            )
    return None
