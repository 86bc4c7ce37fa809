"""The ten-phase game: its rules plus what was entered, replayed."""

from scorer.cards import Key
from scorer.tenphase.admission import admit, has_next_deal, start
from scorer.tenphase.advice import (
    arrival,
    late_join,
    late_start,
    questions_about,
    rematch_seats,
    would_forfeit,
)
from scorer.tenphase.edits import Consequences, consequences
from scorer.tenphase.entries import (
    MAX_ROUNDS,
    ClearHand,
    ClearJoin,
    Close,
    Declare,
    Entry,
    FinalScore,
    FinishBy,
    Hand,
    Join,
    Leave,
    MarkLaid,
    MoveOn,
    PlayerId,
    Rename,
    Seat,
    SetGoal,
    SetList,
    SetMercy,
    SetStart,
    Stop,
)
from scorer.tenphase.final_scores import from_final_scores
from scorer.tenphase.game import replay
from scorer.tenphase.handicaps import Handicap
from scorer.tenphase.holdings import OUT, Held
from scorer.tenphase.rules import LEAST_PLAYERS, MAX_PLAYERS, MAX_STAKE, Only, Rules
from scorer.tenphase.state import Game, Line, Player, Question, Round, Status
from scorer.tenphase.storage import entry_from_json, entry_to_json, rules_from_json, rules_to_json

__all__ = [
    "LEAST_PLAYERS",
    "MAX_PLAYERS",
    "MAX_ROUNDS",
    "MAX_STAKE",
    "OUT",
    "ClearHand",
    "ClearJoin",
    "Close",
    "Consequences",
    "Declare",
    "Entry",
    "FinalScore",
    "FinishBy",
    "Game",
    "Hand",
    "Handicap",
    "Held",
    "Join",
    "Key",
    "Leave",
    "Line",
    "MarkLaid",
    "MoveOn",
    "Only",
    "Player",
    "PlayerId",
    "Question",
    "Rename",
    "Round",
    "Rules",
    "Seat",
    "SetGoal",
    "SetList",
    "SetMercy",
    "SetStart",
    "Status",
    "Stop",
    "admit",
    "arrival",
    "consequences",
    "entry_from_json",
    "entry_to_json",
    "from_final_scores",
    "has_next_deal",
    "late_join",
    "late_start",
    "questions_about",
    "rematch_seats",
    "replay",
    "rules_from_json",
    "rules_to_json",
    "start",
    "would_forfeit",
]
