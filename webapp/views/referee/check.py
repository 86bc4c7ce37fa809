"""The page that checks a phase or a whole hand. All taps are in its address, so a reload loses nothing."""

from flask import abort, redirect, render_template, request
from werkzeug import Response

from scorer import RuleError
from scorer.check.judgement import Judgement, Place, clusters_of, judge, judge_hand, places_of
from scorer.check.prospects import Prospect, nearest_phases
from scorer.check.verdict import MAX_CARDS, Goal
from scorer.editions import EDITIONS
from scorer.tenphase import Game, Line, Rules
from vision.reading import Reading
from webapp.context import store
from webapp.messages import say
from webapp.messages.check import need_text, opening_text
from webapp.services.lessons import is_offered
from webapp.views.answers import int_field
from webapp.views.device import me
from webapp.views.referee.blueprint import blueprint
from webapp.views.referee.markings import areas_of, marks_of
from webapp.views.referee.scope import came_from, card_table, drawn_moment, tapped

_KEPT = ("player", "phase", "photo", "cards", "hand", "turn", "down", "out")


@blueprint.get("/check")
def check() -> str | Response:
    table, rules = card_table()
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
    said = tapped("cards")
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
    # A phase is often checked when it lies there already, so the round as it stands now says nothing.
    moment = drawn_moment(down=False, out=False)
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
