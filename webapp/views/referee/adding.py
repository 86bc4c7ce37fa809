"""The page that judges cards which somebody wants to add to a group. All that is drawn is in its address."""

from flask import abort, redirect, render_template, request
from flask_babel import gettext as _
from werkzeug import Response

from scorer import Card, RuleError
from scorer.check.judgement import LEFT_OUT
from scorer.check.melds import LaidGroup
from scorer.check.plays import addition_to, groups_made_by
from scorer.check.verdict import MAX_CARDS, Goal, require_some
from scorer.phases import NO_WILDS, Phase
from scorer.tenphase import Game
from vision.reading import Reading
from webapp.context import store
from webapp.messages import say
from webapp.messages.check import only_if_text, opening_text, stands_for_text
from webapp.messages.terms import phase_name
from webapp.views.answers import int_field
from webapp.views.device import me
from webapp.views.referee.blueprint import blueprint
from webapp.views.referee.scope import came_from, card_table, drawn_moment, tapped

_KEPT = ("player", "cards", "add", "into", "kind", "turn", "down", "out", "last")
_UNKNOWN = "?"


@blueprint.get("/check/add")
def add() -> str | Response:
    table, rules = card_table()
    kept = {name: request.args.get(name) for name in _KEPT} | {"back": came_from()}

    def here(**changes: str | None) -> str:
        return table.url("add", **kept | changes)

    into = "add" if request.args.get("into", "add" if kept["cards"] else "") == "add" else "cards"
    if "photo" in request.args:
        photo = store().photos.get(request.args["photo"]) or abort(404)
        return redirect(here(**{into: _words_for(photo.reading), "into": "add"}))
    game: Game | None = table.stored.game if table.stored else None
    round_ = game.current if game else None
    line = round_.line(int_field("player", me() or 0)) if round_ else None
    # The groups that can lie on the table now come first, since the first that fits is drawn.
    seats = table.briefing.seats
    in_play = [(seat.easier or table.briefing.phases)[seat.phase] for seat in seats if seat.phase]
    easier = [phase for seat in seats for phase in seat.easier.values()]
    goal = Goal.of(1, rules.edition, [*in_play, *table.briefing.phases.values(), *easier])
    moment = drawn_moment(down=not line or line.laid is not False, out=bool(round_ and round_.out))
    is_last = bool(int_field("last", 0))
    lying, offered = _row("cards"), _row("add")
    cards = [card for card in offered.values() if card]
    groups: dict[str, LaidGroup] = {}
    laid = addition = refusal = None
    try:
        if not all((*lying.values(), *offered.values())):
            refusal = _("I don’t know a card here. Tap it and say what it is.")
        elif lying:
            require_some([*filter(None, lying.values()), *cards])
            groups = {
                _key(each): each for each in groups_made_by([*filter(None, lying.values())], goal.phases)
            }
            laid = groups.get(request.args.get("kind", "")) or next(iter(groups.values()), None)
            addition = addition_to(laid, *cards) if laid and cards else None
    except RuleError as error:
        refusal = say(error.reason)
    faults = (*moment.faults(adding=True), *filter(None, [addition.fault])) if addition else ()
    allowed_by = (
        *(addition.rulings if addition else ()),
        "hit-same-turn",
        *["out-without-discard"] * is_last,
    )
    return render_template(
        "referee/add.html",
        table=table,
        edition=rules.edition,
        floating=rules.floating,
        goal=goal,
        round=round_,
        line=line,
        moment=moment,
        is_last=is_last,
        into=into,
        lying=lying,
        offered=offered,
        groups=groups,
        laid=laid,
        wilds={at: stands_for_text(laid, at) for at in laid.stands_for} if laid else {},
        addition=addition,
        faults=faults,
        notes=list(goal.joker_notes(cards)),
        decided=table.decided(faults, allowed_by),
        refusal=refusal,
        here=here,
        name_of=lambda laid: phase_name(Phase((laid.group,))),
        opening_text=opening_text,
        only_if_text=only_if_text,
    )


def _row(name: str) -> dict[int, Card | None]:
    """By their place among the taps. None is a card that the reader could not name."""
    words = enumerate(tapped(name))
    return {at: None if word == _UNKNOWN else Card.parse(word) for at, word in words if word != LEFT_OUT}


def _words_for(reading: Reading) -> str:
    """The largest heap in a photo, and any card that the reader could not name."""
    cards = [str(seen.card) for seen in max(reading.groups, key=len, default=())]
    return " ".join([*cards, *[_UNKNOWN] * len(reading.unknown)][:MAX_CARDS])


def _key(laid: LaidGroup) -> str:
    return f"{laid.group.kind} {NO_WILDS}" if laid.group.no_wilds else laid.group.kind
