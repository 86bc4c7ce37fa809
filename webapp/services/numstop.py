"""Stores a move of Num Stop, unless another screen has been quicker."""

from scorer import Code, RuleError
from scorer.numstop import submissions
from scorer.numstop.entries import Move, Total
from scorer.numstop.kind import NUM_STOP
from scorer.numstop.replay import Game
from webapp.services.games import Submission


def make_move(sent: Submission, move: Move, screen: str, number: int, version: int, steps: int) -> None:
    """Stores a move. `number`, `version` and `steps` are the round and the game's length on this screen."""

    def decide(game: Game) -> list[Move]:
        submissions.require_round(game, number)
        if isinstance(move, Total) and game.position.options.quick:
            submissions.confirm_total(game, move, steps, sent.answers)
        elif (stored := sent.store.games.get(sent.game_id)) and version != stored.version:
            # Two people who tap the same card must not make a bust of it. One fast finger may run ahead.
            last = stored.last_step if stored.last == stored.version else ()
            if not (screen and last and last[-1].get("screen") == screen):
                raise RuleError(Code.STALE)
        return [move]

    sent.record(NUM_STOP, decide, **({"screen": screen} if screen else {}))
