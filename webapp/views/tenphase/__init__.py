"""The screens of the ten-phase game. Importing them puts their routes on the blueprint."""

from webapp.views.tenphase import board, changes, rounds, setup, sheets  # noqa: F401
