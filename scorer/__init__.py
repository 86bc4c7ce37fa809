"""The rules. The names in `__all__` are public; every module that starts with `_` is private."""

from scorer._cards import Card, Colour, parse_cards, penalty
from scorer._reasons import Reason, RuleError

__all__ = ["Card", "Colour", "Reason", "RuleError", "parse_cards", "penalty"]
