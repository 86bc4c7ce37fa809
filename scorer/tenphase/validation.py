"""Checks each new entry against the rules. A doubtful hand passes, and holds up only its round's close."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from scorer.games import require_players
from scorer.names import name_key
from scorer.reasons import Code, RuleError
from scorer.tenphase.entries import (
    MAX_ROUNDS,
    ClearHand,
    ClearJoin,
    Close,
    Declare,
    Entry,
    Hand,
    Join,
    Leave,
    MarkLaid,
    MoveOn,
    PlayerId,
    Rename,
    RuleChange,
    Seat,
    SetGoal,
    SetList,
    SetMercy,
    SetStart,
    Stop,
)
from scorer.tenphase.replay import play_on, replay
from scorer.tenphase.rules import NO_HANDICAP, Handicap, Rules
from scorer.tenphase.state import Game, Question, Round, Status


def start(
    rules: Rules,
    names: Iterable[str] | Mapping[PlayerId, str],
    handicaps: Mapping[PlayerId, Handicap] | None = None,
) -> Game:
    """A new game; the first seat deals. Names that come without ids get 1, 2, ..."""
    seats = dict(names.items() if isinstance(names, Mapping) else enumerate(names, 1))
    handicaps = handicaps or {}
    if handicaps.keys() - seats.keys():
        raise RuleError(Code.UNKNOWN_PLAYER)
    joins = (
        Join(player, name, handicap=handicaps.get(player, NO_HANDICAP)) for player, name in seats.items()
    )
    game = admit(replay(rules, ()), *joins)
    require_players(len(game.players))
    return game


def admit(game: Game, *entries: Entry) -> Game:
    """The game with these entries, or a RuleError for the first that it cannot take."""
    for entry in entries:
        _check(game, entry)
        game = play_on(game, [entry])
    return game


def _check(game: Game, entry: Entry) -> None:
    match entry:
        case Join():
            _check_join(game, entry)
        case SetStart():
            if game.player(entry.player).joined != entry.round:
                raise RuleError(Code.STALE)
            _check_start(game.in_force, entry.applied_to(Join(entry.player, game.names[entry.player])))
        case ClearJoin():
            _open_round(game, entry.round - 1)
            if not game.player(entry.player).waits:
                raise RuleError(Code.STALE)
        case Rename():
            _check_name(game, game.player(entry.player).id, entry.name)
        case Leave():
            _open_round(game, entry.round)
            player = game.player(entry.player)
            sits_out = not game.round(entry.round).line(player.id)
            if player.left or player.waits or (player.finished and sits_out):
                raise RuleError(Code.NOT_IN_ROUND, name=player.name, round=entry.round)
        case Seat():
            _open_round(game, entry.round)
            for seated in entry.order:
                game.player(seated)
            if entry.dealer is not None:
                _check_plays(game, entry.round, entry.dealer)
        case Declare():
            _check_declare(game, entry)
        case SetGoal() | SetMercy() | SetList() | MoveOn():
            _check_change(game, entry)
        case Hand() if game.rules.no_points:
            raise RuleError(Code.NO_POINTS)
        case Hand() | MarkLaid():
            _check_plays(game, entry.round, entry.player)
        case ClearHand():
            game.round(entry.round)
        case Close():
            _check_close(game, entry)
        case Stop(stopped=True) if game.status is Status.FINISHED:
            raise RuleError(Code.GAME_OVER, round=len(game.rounds))


def _open_round(game: Game, number: int) -> Round:
    if game.current is None:
        raise RuleError(Code.GAME_OVER, round=len(game.rounds))
    if number != game.current.number:
        raise RuleError(
            Code.ROUND_CLOSED if 0 < number < game.current.number else Code.UNKNOWN_ROUND, round=number
        )
    return game.current


def _check_plays(game: Game, number: int, player: PlayerId) -> None:
    if number > len(game.rounds):
        _open_round(game, number)
    if game.round(number).past_limit:
        raise RuleError(Code.TOO_MANY_ROUNDS, most=MAX_ROUNDS)
    if not game.round(number).line(player):
        raise RuleError(Code.NOT_IN_ROUND, name=game.player(player).name, round=number)


def _check_name(game: Game, player: PlayerId, name: str) -> None:
    for other, taken in game.names.items():
        if other != player and name_key(taken) == name_key(name):
            raise RuleError(Code.NAME_TAKEN, name=taken)


def _check_join(game: Game, entry: Join) -> None:
    next_deal = game.current is not None and entry.round == game.current.number + 1
    current = _open_round(game, entry.round - next_deal)
    if next_deal and not has_next_deal(game):
        raise RuleError(Code.NO_NEXT_DEAL)
    _check_name(game, entry.player, entry.name)
    for player in game.players:
        if player.id == entry.player and player.left is None:
            raise RuleError(Code.NAME_TAKEN, name=player.name)
    require_players(len(game.names.keys() | {entry.player}), least=1)
    if current.tiebreak:
        raise RuleError(Code.JOIN_IN_TIEBREAK)
    _check_start(game.in_force, entry)


def has_next_deal(game: Game) -> bool:
    """Whether another round can follow the open one."""
    last = game.in_force.goal if game.rules.fixed_rounds else MAX_ROUNDS
    return game.current is not None and game.current.number < last


def _check_start(rules: Rules, entry: Join) -> None:
    entry.handicap.require_fit(rules)
    if not 0 <= entry.completed < rules.goal:
        raise RuleError(Code.PHASE_NOT_IN_GAME, phase=entry.completed + 1)
    if entry.phase not in (None, *rules.track):
        raise RuleError(Code.PHASE_NOT_IN_GAME, phase=entry.phase)


def least_goal(game: Game) -> int:
    """The shortest goal that nobody has reached yet."""
    return 1 + (len(game.rounds) if game.rules.fixed_rounds else max(one.completed for one in game.players))


def _check_change(game: Game, entry: RuleChange) -> None:
    next_deal = game.current is not None and entry.round == game.current.number + 1
    current, rules = _open_round(game, entry.round - next_deal), game.in_force
    if current.tiebreak:
        raise RuleError(Code.CHANGE_IN_TIEBREAK)
    if next_deal and not has_next_deal(game):
        raise RuleError(Code.NO_NEXT_DEAL)
    if not next_deal and any(line.hand for line in current.lines):
        raise RuleError(Code.CHANGE_TOO_LATE, round=current.number)
    match entry:
        case SetGoal() if game.winners:
            raise RuleError(Code.GOAL_AFTER_WIN)
        case SetGoal() if not least_goal(game) <= entry.phases <= rules.longest_goal:
            raise RuleError(Code.GOAL_RANGE, least=least_goal(game), most=rules.longest_goal)
        case SetMercy():
            replace(rules, mercy=entry.rounds)
        case SetList() | MoveOn():
            player = game.player(entry.player)
            if not (current.line(player.id) or (next_deal and player.waits)):
                raise RuleError(Code.NOT_IN_ROUND, name=player.name, round=entry.round)
    if isinstance(entry, MoveOn):
        if rules.fixed_rounds:
            raise RuleError(Code.FIXED_ROUNDS_MOVE_ON)
        if player.completed + 1 >= rules.goal or not 0 < entry.phases < rules.goal:
            raise RuleError(Code.MOVE_PAST_LAST, name=player.name)


def _check_declare(game: Game, entry: Declare) -> None:
    _check_plays(game, entry.round, entry.player)
    if not game.rules.edition.free_order or game.round(entry.round).tiebreak:
        raise RuleError(Code.PHASE_NOT_FREE)
    if entry.phase not in game.in_force.track:
        raise RuleError(Code.PHASE_NOT_IN_GAME, phase=entry.phase)
    for question in play_on(game, [entry]).round(entry.round).questions:
        if question.player == entry.player and question.reason.code == Code.PHASE_DONE:
            raise RuleError(question.reason.code, **question.reason.values)


def ended_with_nobody_out(game: Game, number: int) -> bool:
    """Whether an edit has left this closed round so, and the table has yet to accept it."""
    return any(asked.round == number and asked.reason.code == Code.NOBODY_OUT for asked in game.questions)


def _check_close(game: Game, entry: Close) -> None:
    if entry.override and ended_with_nobody_out(game, entry.round):
        return
    current = _open_round(game, entry.round)
    if current.past_limit:
        raise RuleError(Code.TOO_MANY_ROUNDS, most=MAX_ROUNDS)
    if current.missing:
        raise RuleError(Code.HANDS_MISSING, names=tuple(line.name for line in current.missing))
    for question in current.questions:
        if question.blocking and not (entry.override and question.overridable and question.player is None):
            raise RuleError(question.reason.code, **question.reason.values)


def questions_about(game: Game, hand: Hand) -> tuple[Question, ...]:
    """What the table would be asked about this hand."""
    asked = admit(game, hand).round(hand.round).questions
    return tuple(question for question in asked if question.player == hand.player)
