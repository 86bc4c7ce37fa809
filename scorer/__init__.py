"""The rules. What `__all__` lists is public, and all else is private."""

from scorer.cards import Card, Colour, parse_cards, penalty
from scorer.check.plays import Prospect, check_hand
from scorer.check.verdict import Verdict, check_phase
from scorer.editions import EDITIONS, Edition
from scorer.numstop.cards import score_sequence
from scorer.reasons import Code, Query, Reason, RuleError
from scorer.rulings.answers import FoundRuling, find_rulings
from scorer.sheets import read_sheet, write_sheet
from scorer.tenphase import OUT, Close, Declare, Game, Hand, Handicap, Held, Rules, admit, replay, start

__all__ = [
    "EDITIONS",
    "OUT",
    "Card",
    "Close",
    "Code",
    "Colour",
    "Declare",
    "Edition",
    "FoundRuling",
    "Game",
    "Hand",
    "Handicap",
    "Held",
    "Prospect",
    "Query",
    "Reason",
    "RuleError",
    "Rules",
    "Verdict",
    "admit",
    "check_hand",
    "check_phase",
    "find_rulings",
    "parse_cards",
    "penalty",
    "read_sheet",
    "replay",
    "score_sequence",
    "start",
    "write_sheet",
]
