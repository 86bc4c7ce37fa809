from webapp._core.areas import Area, GameKind
from webapp._reasons import say
from webapp._tenphase import board, hands, lists, review, seats, setup, table
from webapp._tenphase.blueprint import blueprint
from webapp._tenphase.games import KIND, outcome

VIEWS = (board, hands, lists, review, seats, setup, table)
"""Importing them puts their routes on the blueprint."""

blueprint.add_app_template_global(say)

AREA = Area(
    blueprints=(blueprint,),
    kind=GameKind(KIND, "Phase 10", new="tenphase.new", board="tenphase.board", outcome=outcome, order=0),
)
