"""Starting a game."""

import re
from dataclasses import asdict

from flask import abort, render_template, request, url_for
from werkzeug import Response

from scorer.cards import Points
from scorer.editions import DEFAULT_EDITION, EDITIONS, Edition, edition_named
from scorer.tenphase import MAX_PLAYERS, MAX_STAKE, Handicap, Only, Rules, start
from scorer.tenphase.kind import TEN_PHASE
from webapp.context import store
from webapp.services.games import create, seat
from webapp.views.answers import done, int_field, names_field, request_key
from webapp.views.tenphase.blueprint import blueprint
from webapp.views.tenphase.phase_lists import chosen_list, easier_names, ready_names

_MOST = {"players": MAX_PLAYERS, "stake": MAX_STAKE}

blueprint.app_context_processor(lambda: {"EDITIONS": EDITIONS.values(), "MOST": _MOST})


@blueprint.get("/new")
def new() -> str:
    wanted = request.args.get("edition") or store().settings.get("last-edition", "")
    return render_template(
        "tenphase/new.html",
        chosen=EDITIONS.get(wanted, DEFAULT_EDITION),
        ready_lists=ready_names(),
        easier_lists=easier_names(),
        lists=store().phase_lists.all(),
    )


@blueprint.post("/_/games")
def start_game() -> Response:
    with store().writing():
        rules, seats = _rules_from_form(), seat(store(), names_field(), request.form)
        game = start(rules, seats, dict(zip(seats, _handicaps_from_form(), strict=False)))
        game_id = create(store(), TEN_PHASE, game, request_key())
        store().settings.set("last-edition", rules.edition.id)
    return done(url_for(".board", game_id=game_id))


def _handicaps_from_form() -> list[Handicap]:
    """One for each seat that is taken, as far as the form has any."""
    fields = zip(request.form.getlist("name"), request.form.getlist("handicap"), strict=False)
    return [_handicap(choice) for name, choice in fields if name.strip()]


def _handicap(choice: str) -> Handicap:
    if choice.startswith("list:"):
        return Handicap(own_list=chosen_list(choice.removeprefix("list:")))
    if ahead := re.fullmatch("ahead:([0-9]{1,2})", choice):
        return Handicap(head_start=int(ahead[1]))
    return abort(400) if choice else Handicap()


def _edition_from_form() -> Edition:
    form = request.form
    edition = edition_named(form.get("edition", DEFAULT_EDITION.id))
    points = {
        kind: int_field(f"points-{kind}") if form.get(f"points-{kind}") else printed
        for kind, printed in asdict(edition.points).items()
    }
    return edition.with_house_rules(
        Points(**points), bool(form.get("runs_wrap")), bool(form.get("any_order"))
    )


def _rules_from_form() -> Rules:
    form = request.form
    if form.get("only", Only.ALL) not in tuple(Only):
        abort(400)
    return Rules(
        _edition_from_form(),
        phases=int_field("phases") if form.get("phases") else None,
        fixed_rounds=bool(form.get("fixed_rounds")),
        only=Only(form.get("only", Only.ALL)),
        floating=bool(form.get("floating")),
        own_list=chosen_list(form["list"]) if form.get("list") else None,
        finishers=int_field("finishers", 1),
        stake=int_field("stake", 0),
        forfeit=int_field("forfeit", 0),
    )
