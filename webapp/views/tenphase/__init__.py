"""The screens of the ten-phase game. Importing them puts their routes on the blueprint."""

from webapp.views.tenphase import (  # noqa: F401
    board,
    changes,
    hands,
    imports,
    phase_lists,
    round_sheet,
    seats,
    setup,
    sheets,
)
