"""The referee checks a laid phase and settles disputes. Importing its pages puts them on the blueprint."""

from webapp.views.referee import check, disputes, leaflets  # noqa: F401
