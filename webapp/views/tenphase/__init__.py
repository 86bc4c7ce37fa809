"""The screens of the ten-phase game. Importing them puts their routes on the blueprint."""

from webapp.views.tenphase import board, hands, imports, phase_lists, round_sheet, seats, setup, sheets  # noqa: F401
