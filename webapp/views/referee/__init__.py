"""The pages of the phase check and of the rules. Importing them puts their routes on the blueprint."""

from webapp.views.referee import check, rulings  # noqa: F401
