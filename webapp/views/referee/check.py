"""The pages that judge a phase, a whole hand, or cards to add. All that is drawn is in the address."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from flask import abort, redirect, render_template, request
from flask_babel import gettext as _
from werkzeug import Response

from scorer import Card, RuleError
from scorer.check.examples import inks_of, puzzles
from scorer.check.melds import LaidGroup
from scorer.check.plays import Moment, Prospect, addition_to, best_discard, groups_made_by, nearest_phases
from scorer.check.verdict import MAX_CARDS, Goal, require_some
from scorer.editions import EDITIONS
from scorer.phases import NO_WILDS, Phase
from scorer.tenphase import Game, Line, Rules
from scorer.tenphase.kind import TEN_PHASE
from vision.reading import Point, Reading
from webapp.context import store
from webapp.messages import say
from webapp.messages.check import need_text, only_if_text, opening_text, stands_for_text
from webapp.messages.terms import phase_name
from webapp.services.phase_check import LEFT_OUT, Judgement, Place, clusters_of, judge, judge_hand, places_of
from webapp.services.reader import is_offered
from webapp.store import StoredPhoto
from webapp.views.answers import int_field
from webapp.views.device import me
from webapp.views.referee.blueprint import Table, blueprint, came_from, this_table


@dataclass(frozen=True)
class Mark:
    place: Place
    state: str
    stands_for: str


@dataclass(frozen=True)
class Area:
    """Where a group of the verdict lies in the photo."""

    laid: LaidGroup
    outlines: list[tuple[Point, ...]]

    @property
    def label_at(self) -> Point:
        """The middle of its cards, kept inside the photo."""
        xs, ys = zip(*(corner for outline in self.outlines for corner in outline), strict=True)
        return min(max(fmean(xs), 0.15), 0.85), min(max((fmean(ys) + max(ys)) / 2, 0.05), 0.95)


def areas_of(photo: StoredPhoto, judgement: Judgement) -> list[Area]:
    return [
        Area(laid, [photo.places[place.number].outline for place in places if place.number in photo.places])
        for laid, places in judgement.groups
    ]


def marks_of(places: Sequence[Place], judgement: Judgement | None) -> dict[int, Mark]:
    """By the place's number."""
    states = {place.number: "" if place.present else "away" for place in places}
    wilds: dict[int, str] = {}
    if judgement:
        states |= {place.number: "offending" for place in judgement.blamed}
        states |= {place.number: "asked" for place in judgement.doubts[:1]}
        for laid, _places in judgement.groups:
            for position in laid.stands_for:
                wilds[judgement.counted[position].number] = stands_for_text(laid, position)
    return {place.number: Mark(place, states[place.number], wilds.get(place.number, "")) for place in places}


_MOST_TAPS = 400
_UNKNOWN = "?"
_KEPT_BY_ADD = ("player", "cards", "add", "into", "kind", "turn", "down", "out", "last")
_KEPT = ("player", "phase", "photo", "cards", "hand", "turn", "down", "out")


@blueprint.get("/check")
def check() -> str | Response:
    table, rules = _card_table()
    game: Game | None = table.stored.game if table.stored else None
    round_ = game.current if game else None
    # Cards that were laid in one round say nothing about the next.
    if game and int_field("round", 0) not in (0, round_ and round_.number):
        return redirect(table.home)
    line = round_.line(int_field("player", me() or 0)) if round_ else None
    kept = {name: request.args.get(name) for name in _KEPT}
    kept |= {"round": str(round_.number) if round_ and line else None, "back": came_from()}

    def here(**changes: object) -> str:
        return table.url("check", **kept | changes)

    if round_ and not line and not request.args.get("phase"):
        return render_template("referee/whose.html", table=table, rules=rules, round=round_, here=here)
    if game and line:
        rules = game.rules_for(line.player)
    goal = Goal.of(_phase(rules, game, line), rules.edition, rules.phase_list)
    photo = store().photos.get(request.args.get("photo", ""))
    said = _tapped("cards")
    if request.args.get("photo") and not photo:
        abort(404)
    reading = photo.reading if photo else Reading()
    places = places_of(reading, said)
    whole_hand = bool(request.args.get("hand"))
    nearest = _nearest(places, goal, rules, game, line) if whole_hand and rules.edition.free_order else []
    if nearest and not (request.args.get("phase") or (line and line.phase)):
        goal = nearest[0].goal
    judgement = refusal = None
    try:
        judgement = (judge_hand if whole_hand else judge)(places, goal) if places else None
    except RuleError as error:
        refusal = say(error.reason)
    prospect = judgement.prospect if judgement and not judgement.doubts else None
    is_whole = prospect and len(prospect.hand) >= rules.edition.hand_size
    # A phase is often checked when it lies there already, so the round as it stands now says nothing.
    moment = _drawn_moment(down=False, out=False)
    untimely, verdict = moment.faults(adding=False), judgement.verdict if judgement else None
    return render_template(
        "referee/check.html",
        table=table,
        rules=rules,
        round=round_,
        line=line,
        is_on_it=bool(line and line.phase == goal.number),
        goal=goal,
        whole_hand=whole_hand,
        nearest=nearest,
        discard=best_discard(prospect, rules.edition.points) if prospect and is_whole else None,
        moment=moment,
        untimely=untimely,
        decided=table.decided((*untimely, *verdict.faults), verdict.rulings) if verdict else [],
        looks_like_a_hand=not whole_hand and judgement and _is_a_hand_that_lays(judgement, goal, rules),
        photo=photo,
        judgement=judgement,
        refusal=refusal,
        marks=marks_of(places, judgement),
        clusters=clusters_of([place for place in places if place.card or place.seen not in reading.possible]),
        areas=areas_of(photo, judgement) if photo and judgement else [],
        offer=photo and is_offered(store(), [photo]),
        here=here,
        kept=kept,
        editions=EDITIONS.values(),
        opening_text=opening_text,
        need_text=need_text,
    )


def _nearest(
    places: list[Place], goal: Goal, rules: Rules, game: Game | None, line: Line | None
) -> list[Prospect]:
    hand = [place.card for place in places if place.card]
    still_open = game.player(line.player).open_phases if game and line else rules.track
    return nearest_phases(hand, goal, still_open) if 0 < len(hand) <= MAX_CARDS else []


def _is_a_hand_that_lays(judgement: Judgement, goal: Goal, rules: Rules) -> bool:
    hand = [place.card for place in judgement.counted if place.card]
    fails = bool(judgement.verdict and not judgement.verdict.valid)
    return fails and len(hand) >= max(rules.edition.hand_size, goal.phase.size + 1) and goal.is_in(hand)


def _phase(rules: Rules, game: Game | None, line: Line | None) -> int:
    if not line or not game:
        return int_field("phase", rules.track[0])
    still_open = game.player(line.player).open_phases or rules.track
    return int_field("phase", line.phase or still_open[0])


@blueprint.get("/check/add")
def add() -> str | Response:
    table, rules = _card_table()
    kept = {name: request.args.get(name) for name in _KEPT_BY_ADD} | {"back": came_from()}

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
    moment = _drawn_moment(down=not line or line.laid is not False, out=bool(round_ and round_.out))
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


@blueprint.get("/how-to-play")
def how_to_play() -> str:
    table, rules = _card_table()
    goals = [Goal.of(number, rules.edition, rules.phase_list) for number in rules.track[:3]]
    asked, inks = list(puzzles(goals, rules.edition)), inks_of(rules.edition)
    return render_template("referee/how_to_play.html", table=table, rules=rules, inks=inks, puzzles=asked)


def _row(name: str) -> dict[int, Card | None]:
    """By their place among the taps. None is a card that the reader could not name."""
    words = enumerate(_tapped(name))
    return {at: None if word == _UNKNOWN else Card.parse(word) for at, word in words if word != LEFT_OUT}


def _words_for(reading: Reading) -> str:
    """The largest heap in a photo, and any card that the reader could not name."""
    cards = [str(seen.card) for seen in max(reading.groups, key=len, default=())]
    return " ".join([*cards, *[_UNKNOWN] * len(reading.unknown)][:MAX_CARDS])


def _key(laid: LaidGroup) -> str:
    return f"{laid.group.kind} {NO_WILDS}" if laid.group.no_wilds else laid.group.kind


def _card_table() -> tuple[Table, Rules]:
    table = this_table(TEN_PHASE)
    if table.edition not in EDITIONS:
        abort(404)
    return table, table.game.in_force if table.game else Rules(EDITIONS[table.edition])


def _tapped(name: str) -> list[str]:
    words = request.args.get(name, "").split()
    return words if len(words) <= _MOST_TAPS else abort(400)


def _drawn_moment(down: bool, out: bool) -> Moment:
    """The arguments hold until somebody taps otherwise."""
    return Moment(bool(int_field("down", down)), bool(int_field("turn", 1)), bool(int_field("out", out)))
