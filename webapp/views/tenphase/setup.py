"""Setting up: a new game, saved tables, and their own phase lists."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from random import Random
from uuid import UUID

from flask import abort, g, render_template, request, url_for
from flask_babel import gettext as _
from werkzeug import Response

from scorer.cards import Points
from scorer.editions import DEFAULT_EDITION, EDITIONS, Edition, edition_named
from scorer.games import MAX_PLAYERS
from scorer.phases import (
    MAX_GROUPS,
    MAX_PHASE_CARDS,
    MAX_PHASES,
    READY_LISTS,
    SMALLEST_GROUP,
    STANDARD_PHASES,
    Phase,
    PhaseList,
    surprise,
)
from scorer.tenphase import MAX_STAKE, Game, Handicap, Only, Rules, start
from scorer.tenphase.kind import TEN_PHASE
from webapp.access import may
from webapp.context import store
from webapp.services import tenphase
from webapp.services.games import create, seat
from webapp.services.tenphase import save_phase_list
from webapp.store.identities import new_uid
from webapp.store.tables import SavedTable, TableSeat
from webapp.views.answers import Refusal, done, int_field, names_field, request_key
from webapp.views.tenphase.blueprint import GAME, blueprint, open_game

_MOST = {"players": MAX_PLAYERS, "stake": MAX_STAKE}
_KEPT = "kept/"
"""Begins the key of a list that the table has its own copy of."""

blueprint.app_context_processor(lambda: {"EDITIONS": EDITIONS.values(), "MOST": _MOST})
_READY = "ready-made/"
"""Tells the key of one of our lists from the name of a table's own."""
SURPRISE = f"{_READY}surprise"


@blueprint.get("/new")
def new() -> str:
    wanted = request.args.get("edition") or store().settings.get("last-edition", "")
    return _form(SavedTable("", "", Rules(EDITIONS.get(wanted, DEFAULT_EDITION)), ()))


@blueprint.get("/tables/<uuid:uid>")
def edit_table(uid: UUID) -> str:
    return _form(store().tables.get(str(uid)) or abort(404))


@blueprint.get(f"{GAME}/table")
def table_of_game(game_id: int) -> str:
    return _form(_as_table(new_uid(), "", open_game(game_id)[1]), game_id)


def _form(table: SavedTable, game_id: int | None = None) -> str:
    g.ordinary_cards = False  # The form is about every deck.
    return render_template(
        "tenphase/new.html",
        table=table,
        game_id=game_id,
        ready_lists=ready_names(),
        easier_lists=easier_names(),
        lists=store().phase_lists.all(),
        chosen_list=SURPRISE if table.surprise else request.args.get("list"),
    )


def _as_table(uid: str, name: str, game: Game) -> SavedTable:
    seats = [TableSeat(player.id, player.name, player.handicap) for player in game.players]
    return SavedTable(uid, name, game.rules, seats, request.form.get("list") == SURPRISE)


@blueprint.post("/_/games")
def start_game() -> Response:
    with store().writing():
        if not (game_id := store().games.find(request_key())):
            game = _game_from_form({})
            game_id = create(store(), TEN_PHASE, game, request_key())
            store().settings.set("last-edition", game.rules.edition.id)
            if name := request.form.get("table", "").strip():
                store().tables.save(_as_table(new_uid(), name, game))
    return done(url_for(".board", game_id=game_id))


@blueprint.post("/_/tables/<uuid:uid>")
def save_table(uid: UUID) -> Response:
    with store().writing():
        game_id = int_field("game", 0)
        old = (
            _as_table("", "", open_game(game_id)[1])
            if game_id
            else store().tables.get(str(uid)) or abort(404)
        )
        own_lists = (old.rules.own_list, *(one.handicap.own_list for one in old.seats))
        game = _game_from_form({_KEPT + own.name: own for own in own_lists if own})
        store().tables.save(_as_table(str(uid), request.form.get("table", ""), game))
        if game_id:
            store().tables.add_game(str(uid), game_id)
    return done(url_for("home.home"))


@blueprint.post("/_/tables/<uuid:uid>/delete")
def delete_table(uid: UUID) -> Response:
    store().tables.delete(str(uid))
    return done(url_for("home.home"))


@blueprint.post("/_/tables/<uuid:uid>/start")
def start_table(uid: UUID) -> Response:
    with store().writing():
        table, present = store().tables.get(str(uid)) or abort(404), request.form.getlist("present", int)
        unfinished = store().games.recent(1, table=table.uid, kind=TEN_PHASE.id, finished=False)
        running = next(iter(unfinished), None)
        if running and request.form.get("running") == "play-on":
            return done(url_for(".board", game_id=running.id))
        game_id = tenphase.start_game(store(), table, present, request_key())
        if running and running.id != game_id and "running" not in request.form:
            question = Refusal(
                _(
                    "%(name)s has an unfinished game, in round %(round)d.",
                    name=table.name,
                    round=running.round,
                )
            )
            question.choices = [
                {"label": _("Play on"), "fields": {"running": "play-on"}, "primary": True},
                {"label": _("Start a new game"), "fields": {"running": "stays"}},
            ]
            raise question  # That takes the new game back.
    return done(url_for(".board", game_id=game_id))


def _game_from_form(kept: Mapping[str, PhaseList]) -> Game:
    rules, seats = _rules_from_form(kept), seat(store(), names_field(), request.form)
    fields = zip(request.form.getlist("name"), request.form.getlist("handicap"), strict=False)
    handicaps = [_handicap(choice, kept) for name, choice in fields if name.strip()]
    return start(rules, seats, dict(zip(seats, handicaps, strict=False)))


def _handicap(choice: str, kept: Mapping[str, PhaseList]) -> Handicap:
    if choice.startswith("list:"):
        key = choice.removeprefix("list:")
        return Handicap(own_list=kept.get(key) or chosen_list(key))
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
        Points(**points),
        bool(form.get("runs_wrap")),
        bool(form.get("any_order")),
        bool(form.get("ordinary_cards")),
    )


def _rules_from_form(kept: Mapping[str, PhaseList]) -> Rules:
    form = request.form
    if form.get("only", Only.ALL) not in tuple(Only):
        abort(400)
    return Rules(
        _edition_from_form(),
        phases=int_field("phases") if form.get("phases") else None,
        fixed_rounds=bool(form.get("fixed_rounds")),
        only=Only(form.get("only", Only.ALL)),
        floating=bool(form.get("floating")),
        own_list=kept.get(form["list"]) or chosen_list(form["list"]) if form.get("list") else None,
        finishers=int_field("finishers", 1),
        stake=int_field("stake", 0),
        forfeit=int_field("forfeit", 0),
        mercy=int_field("mercy", 0),
        no_points=bool(form.get("no_points")),
    )


def ready_names() -> dict[str, str]:
    names = {
        "children": _("For children"),
        "short": _("Five short phases"),
        "hard": _("Ten hard phases"),
        "surprise": _("Surprise us"),
    }
    return {_READY + key: name for key, name in names.items()}


def easier_names() -> dict[str, str]:
    """The lists that one player can be given."""
    children = f"{_READY}children"
    return {children: ready_names()[children]} | {name: name for name in store().phase_lists.all()}


def chosen_list(key: str) -> PhaseList:
    if name := ready_names().get(key):
        return PhaseList(name, READY_LISTS.get(key.removeprefix(_READY)) or surprise(Random()))
    return _saved_list(key)


def _saved_list(name: str) -> PhaseList:
    phases = store().phase_lists.all().get(name)
    if phases is None:
        raise Refusal(_("That phase list has been deleted."), status=404)
    return PhaseList(name, tuple(map(Phase.parse, phases)))


@blueprint.get("/phase-lists")
def lists() -> str:
    name = request.args.get("name", "")
    shown = name or request.args.get("like")
    return render_template(
        "tenphase/lists.html",
        name=name,
        phases=chosen_list(shown).phases if shown else STANDARD_PHASES,
        ready_lists=ready_names(),
        saved=store().phase_lists.all(),
        sizes=range(SMALLEST_GROUP, MAX_PHASE_CARDS + 1),
        most={"phases": MAX_PHASES, "groups": MAX_GROUPS},
    )


@blueprint.post("/_/phase-lists")
def save_list() -> Response:
    form = request.form
    own = PhaseList(form.get("name", ""), tuple(map(Phase.parse, form.getlist("phase"))))
    save_phase_list(store(), own, form.get("was", ""), form, may("tenphase.delete_list"))
    return done(url_for(".new", list=own.name))


@blueprint.post("/_/phase-lists/delete")
def delete_list() -> Response:
    store().phase_lists.delete(request.form.get("was", ""))
    return done(url_for(".lists"))
