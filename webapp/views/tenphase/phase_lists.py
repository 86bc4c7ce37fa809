"""The editor for a table's own phase lists."""

from random import Random

from flask import render_template, request, url_for
from flask_babel import gettext as _
from werkzeug import Response

from scorer.phase_lists import READY_LISTS, surprise
from scorer.phases import (
    MAX_GROUPS,
    MAX_PHASE_CARDS,
    MAX_PHASES,
    SMALLEST_GROUP,
    STANDARD_PHASES,
    Phase,
    PhaseList,
)
from webapp.access import may
from webapp.context import store
from webapp.services.tenphase import save_phase_list
from webapp.views.answers import Refusal, done
from webapp.views.tenphase.blueprint import blueprint

_READY = "ready-made/"
"""Tells the key of one of our lists from the name of a table's own."""
SURPRISE = f"{_READY}surprise"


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
