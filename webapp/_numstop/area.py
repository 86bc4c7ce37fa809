"""Plugs Num Stop into the app."""

from flask import Blueprint

from scorer import Reason
from scorer._numstop import entries
from scorer._numstop.cards import MAX_VALUE, Special
from scorer._numstop.position import MAX_PLAYERS
from webapp._core.areas import Area, GameKind
from webapp._numstop import board, corrections, games, setup, telling, words

blueprint = Blueprint(
    "numstop",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/_/static/numstop",
)
for pages in (setup, board, corrections):
    pages.add_routes(blueprint)


@blueprint.context_processor
def _template_names() -> dict[str, object]:
    most = {
        "players": MAX_PLAYERS,
        "value": MAX_VALUE,
        "rounds": entries.MAX_ROUNDS,
        "turns": entries.MAX_TURNS,
        "points": entries.MAX_POINTS,
        "malus": entries.MAX_MALUS,
    }
    return {"words": words, "telling": telling, "Special": Special, "most": most}


def _explain(reason: Reason) -> str | None:
    return words.explain(reason) if reason.code.startswith("numstop-") else None


AREA = Area(
    blueprints=(blueprint,),
    explain=_explain,
    kind=GameKind(games.KIND, games.TITLE, "numstop.new", "numstop.board", games.outcome, order=60),
)
