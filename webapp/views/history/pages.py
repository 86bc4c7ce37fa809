"""The list of games, and the blueprint for all of the history."""

from flask import Blueprint, render_template

from webapp.views.history import bin, profiles, transfers

blueprint = Blueprint("history", __name__)
for area in (profiles, transfers, bin):
    area.add_routes(blueprint)


@blueprint.get("/history")
def index() -> str:
    return render_template("history/index.html", **profiles.page_of_games())
