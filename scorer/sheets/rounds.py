"""Turns a sheet's rows into entries, replays them, asks who laid where that is open, and checks totals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum

from scorer.games import require_players
from scorer.names import clean_name, name_key
from scorer.phases import MAX_PHASES, PhaseList, parse_phases
from scorer.reasons import Answers, Code, Query, Reason, RuleError
from scorer.sheets.cells import in_row, number_in, read_held, read_name, refusal, whole, yes_or_no
from scorer.sheets.files import RuleLine
from scorer.sheets.rule_lines import with_handicaps
from scorer.sheets.table import Row, Scores
from scorer.tenphase import (
    MAX_ROUNDS,
    Close,
    Declare,
    Entry,
    Game,
    Hand,
    Held,
    Join,
    Leave,
    MarkLaid,
    MoveOn,
    PlayerId,
    Question,
    Rules,
    Seat,
    SetGoal,
    SetList,
    SetMercy,
    Stop,
    replay,
)
from scorer.tenphase.hands import MISFITS, infer_laid

Identify = Callable[[str], PlayerId]
"""Gives the player's id for a name."""


class Completions:
    """Who laid: by the column `laid`, by `completed` (yes, no or a count), or by the next `phase`."""

    def __init__(self, rules: Rules, rows: Sequence[Row], as_entered: bool) -> None:
        """`rows` are the hands and the joins, in the order of their rounds.

        In a sheet that is `as_entered`, no later phase answers what the table has left open.
        """
        self._rules = rules
        phases_tell = not (rules.fixed_rounds or as_entered)
        self._by_phases = _told_by_later_phases(rows, rules.edition.free_order) if phases_tell else {}
        self._counts: dict[Row, tuple[int | None, int]] = {}
        """For each row with a number: the number in the player's row before, and this one."""
        last: dict[str, int | None] = {}
        for row in rows:
            player, count = row.player.casefold(), number_in(row.completed)
            if count is not None:
                self._counts[row] = last.get(player, 0), count
            last[player] = count
        pairs = self._counts.values()
        self._ones_are_yes = (1, 0) in pairs and all(count <= 1 for _, count in pairs)

    def laid(self, row: Row, held: Held) -> bool | None:
        """Whether the row's player laid, or None where the sheet does not say."""
        if row in self._counts:
            completed = None if row.laid else self._counted(*self._counts[row])
        else:
            completed = yes_or_no(row.completed, "completed") if row.completed else None
        if not row.laid:
            if completed is False and not held.points:
                raise RuleError(Code.OUT_NOT_LAID)
            return self._by_later_phases(row, held) if completed is None else completed
        stated = yes_or_no(row.laid, "laid")
        if completed not in (None, stated):
            raise RuleError(Code.SHEET_LAID_DIFFERS)
        return stated

    def _by_later_phases(self, row: Row, held: Held) -> bool | None:
        """Only where the hand leaves it open, so that a phase which contradicts it is still refused."""
        rules, phase = self._rules, number_in(row.phase) or 0
        is_open = phase in rules.track and infer_laid(rules.edition, held, rules.phase(phase)) is None
        return self._by_phases.get(row) if is_open else None

    def _counted(self, before: int | None, count: int) -> bool | None:
        """A 1 after a 1 may be a second yes, or a count that stands still."""
        if self._ones_are_yes or not count:
            return bool(count)
        if before == count - 1:
            return True
        return False if before == count != 1 else None


def _told_by_later_phases(rows: Sequence[Row], free_order: bool) -> dict[Row, bool]:
    """Who tries a phase again has not laid it. Who goes on has, unless phases may be chosen."""
    told = {}
    later: dict[str, list[int | None]] = {}
    for row in reversed(rows):
        phase, phases = number_in(row.phase), later.setdefault(row.player.casefold(), [])
        if phase in phases:
            told[row] = False
        elif phases and phases[-1] and not free_order:
            told[row] = True
        phases.append(phase)
    return told


class Event(StrEnum):
    """The words of the `event` column. In a change of rules, its value follows the word."""

    HAND = ""
    OVERRIDE = "override"
    JOIN = "join"
    MISSED = "missed"
    LEAVE = "leave"
    SEAT = "seat"
    DEALS = "deals"
    DECLARES = "declares"
    MARKED = "marked"
    OPEN = "open"
    CLOSED = "closed"
    NOBODY_OUT = "nobody-out"
    STOP = "stop"
    GOAL = "goal"
    MERCY = "mercy"
    LIST = "list"
    MOVES_ON = "moves-on"


_ENDINGS = (Event.OPEN, Event.CLOSED, Event.NOBODY_OUT)
_CHANGES = (Event.GOAL, Event.MERCY, Event.LIST, Event.MOVES_ON)
_TELLING = (Event.HAND, Event.OVERRIDE, Event.JOIN)


class Transcript:
    """A sheet's rows as entries, with a note of the row that each came from."""

    def __init__(self, rules: Rules, rows: Iterable[Row], identify: Identify, as_entered: bool) -> None:
        self.entries: list[Entry] = []
        self.first_rows: dict[int, int] = {}
        self.hand_rows: dict[tuple[int, PlayerId], int] = {}
        self.stated_phases: dict[tuple[int, PlayerId], int] = {}
        self._rules = rules
        self._identify = identify
        self._players: dict[str, PlayerId] = {}
        rounds = sorted(self._by_round(rows).items())
        goal_changes = any(event is Event.GOAL for _, own in rounds for _, event in own)
        self._widest = replace(rules, phases=None) if goal_changes else rules
        telling = [row for _, own in rounds for row, event in own if event in _TELLING]
        self._completions = Completions(rules, telling, as_entered)
        for number, own in rounds:
            self._read_round(number, own)
        if not self._players:
            raise RuleError(Code.SHEET_EMPTY)
        require_players(len(self._players))

    def row_of(self, number: int, player: PlayerId | None = None) -> int:
        return self.hand_rows.get((number, player or 0)) or self.first_rows[number]

    def _by_round(self, rows: Iterable[Row]) -> dict[int, list[tuple[Row, Event]]]:
        rounds: dict[int, list[tuple[Row, Event]]] = defaultdict(list)
        number = 0
        for row in rows:
            with in_row(row.number):
                event = _event(row.event)
                if event is Event.STOP:
                    self.entries.append(Stop())
                    continue
                # People write the round once, on its first row.
                number = whole(row.round, "round") if row.round or not number else number
                if not 1 <= number <= MAX_ROUNDS + 1:
                    raise RuleError(Code.TOO_MANY_ROUNDS, most=MAX_ROUNDS)
            rounds[number].append((row, event))
            self.first_rows.setdefault(number, row.number)
        return rounds

    def _read_round(self, number: int, rows: list[tuple[Row, Event]]) -> None:
        ending, order = None, []
        for row, event in rows:
            with in_row(row.number):
                if number > 1 and number - 1 not in self.first_rows:
                    raise RuleError(Code.SHEET_ROUND_MISSING, round=number - 1)
                if event is Event.JOIN or (number == 1 and event not in (*_ENDINGS, *_CHANGES)):
                    self._seat(number, row, event)
        for row, event in rows:
            with in_row(row.number):
                if event in _ENDINGS:
                    ending = event
                elif event in _CHANGES:
                    self.entries.append(self._change(number, row, event))
                elif event is Event.SEAT:
                    order.append(self._player(row))
                elif event is not Event.JOIN:
                    self._read_row(number, self._player(row), row, event)
        if order:
            self.entries.append(Seat(number, tuple(order)))
        played = any(event in (Event.HAND, Event.OVERRIDE) for _, event in rows)
        if ending is not Event.OPEN and (played or ending):
            if number > MAX_ROUNDS:
                raise refusal(self.first_rows[number], Reason(Code.TOO_MANY_ROUNDS, {"most": MAX_ROUNDS}))
            self.entries.append(Close(number, override=ending is Event.NOBODY_OUT))

    def _change(self, number: int, row: Row, event: Event) -> Entry:
        value = row.event.partition(" ")[2].strip()
        if row.cards or row.points:
            raise RuleError(Code.SHEET_EVENT_WITH_HAND, text=event)
        if event is Event.GOAL:
            return SetGoal(number, replace(self._rules, phases=whole(value, event)).goal)
        if event is Event.MERCY:
            return SetMercy(number, replace(self._rules, mercy=whole(value, event)).mercy)
        if event is Event.MOVES_ON:
            return MoveOn(number, self._player(row), min(whole(value or "1", event), MAX_PHASES))
        name, _, phases = value.rpartition(":")
        return SetList(
            number, self._player(row), PhaseList(name or "?", parse_phases(phases)) if value else None
        )

    def _seat(self, number: int, row: Row, event: Event) -> None:
        name = clean_name(read_name(row.player))
        known = name_key(name) in self._players
        if not known:
            require_players(len(self._players) + 1, least=1)
            self._players[name_key(name)] = self._identify(name)
        if event is Event.JOIN:
            phase = self._phase(row) if row.phase and self._rules.fixed_rounds else None
            start = self._start(row), _start_total(row), phase
            self.entries.append(Join(self._player(row), name, number, *start))
        elif not known:
            self.entries.append(Join(self._player(row), name))

    def _start(self, row: Row) -> int:
        """A joiner's completed phases, stated as a count or by the phase that they start on."""
        if row.phase and not row.completed and not self._rules.fixed_rounds:
            return self._widest.track.index(self._phase(row))
        completed = whole(row.completed or "0", "completed")
        if completed >= self._widest.goal:
            raise RuleError(Code.PHASE_NOT_IN_GAME, phase=completed + 1)
        return completed

    def _player(self, row: Row) -> PlayerId:
        name = read_name(row.player)
        if name_key(name) not in self._players:
            raise RuleError(Code.SHEET_STRANGER, name=clean_name(name))
        return self._players[name_key(name)]

    def _phase(self, row: Row) -> int:
        phase = whole(row.phase, "phase")
        if phase not in self._widest.track:
            raise RuleError(Code.PHASE_NOT_IN_GAME, phase=phase)
        return phase

    def _read_row(self, number: int, player: PlayerId, row: Row, event: Event) -> None:
        if row.phase and self._rules.edition.free_order:
            self.entries.append(Declare(number, player, self._phase(row)))
        elif row.phase:
            self.stated_phases[number, player] = whole(row.phase, "phase")
        if event in (Event.HAND, Event.OVERRIDE):
            if (number, player) in self.hand_rows:
                raise RuleError(Code.SHEET_HAND_TWICE, name=row.player, round=number)
            self.hand_rows[number, player] = row.number
            if self._rules.no_points:
                if row.cards or row.points:
                    raise RuleError(Code.NO_POINTS)
                self.entries.append(MarkLaid(number, player, yes_or_no(row.laid or "no", "laid")))
            elif held := _held(row, self._rules):
                laid = self._completions.laid(row, held)
                self.entries.append(Hand(number, player, held, laid, override=event is Event.OVERRIDE))
        elif event is Event.MISSED and any(
            isinstance(one, Leave) and one.player == player for one in self.entries
        ):
            self.entries.append(Join(player, read_name(row.player), number, missed=_start_total(row)))
        elif row.cards or row.points:
            raise RuleError(Code.SHEET_EVENT_WITH_HAND, text=event)
        elif event is Event.LEAVE:
            self.entries.append(Leave(number, player))
        elif event is Event.DEALS:
            self.entries.append(Seat(number, dealer=player))
        elif event is Event.MARKED:
            self.entries.append(MarkLaid(number, player))


def _event(text: str) -> Event:
    if (word := text.lower().partition(" ")[0]) in _CHANGES:
        return Event(word)
    if text.lower() not in tuple(Event):
        raise RuleError(Code.SHEET_EVENT, text=text, choices=tuple(filter(None, Event)))
    return Event(text.lower())


def _start_total(row: Row) -> int:
    if row.cards:
        raise RuleError(Code.SHEET_EVENT_WITH_HAND, text=Event.JOIN)
    return whole(row.points or "0", "points")


def _held(row: Row, rules: Rules) -> Held | None:
    points = whole(row.points, "points") if row.points else None
    if not row.cards:
        return None if points is None else Held.of_points(points)
    held = read_held(row.cards).counted_by(rules.edition.points)
    if points not in (None, held.points):
        raise RuleError(Code.SHEET_POINTS_DIFFER, points=points, counted=held.points)
    return held


def flaws(game: Game) -> Iterator[Question]:
    """What makes a sheet unacceptable once it is replayed, in the order of the rounds."""
    for played in (*game.rounds, *filter(None, [game.current])):
        for line in played.uncounted:
            reason = Reason(Code.NOT_IN_ROUND, {"name": line.name, "round": played.number})
            yield Question(reason, played.number, line.player)
        for question in played.questions:
            if question.reason.code == Code.HANDS_MISSING:
                yield Question(question.reason, played.number, played.missing[0].player)
            elif question.blocking:
                yield question
    for played in game.surplus:
        if game.current:
            yield Question(Reason(Code.SHEET_ROUND_MISSING, {"round": game.current.number}), played.number)
        else:
            yield Question(Reason(Code.GAME_OVER, {"round": len(game.rounds)}), played.number)


_NONE_LAID = "none-laid"


def replay_scores(
    rules: Rules,
    scores: Scores,
    rule_lines: Sequence[RuleLine],
    identify: Identify,
    answers: Answers,
    as_entered: bool,
) -> Game:
    transcript = Transcript(rules, scores.rows, identify, as_entered)
    game = replay(rules, with_handicaps(transcript.entries, rule_lines, rules))
    if as_entered:
        return game
    game = _with_stated_overrides(_with_answers(game, answers))
    found = (*_wrong_phases(game, transcript), *flaws(game))
    first = min(found, key=lambda flaw: flaw.round, default=None)
    if first and not _is_about_laying(first):
        reason = _at_its_row(first, transcript, scores)
        raise RuleError(reason.code, **reason.values)
    if not any(flaw.reason.code == Code.HANDS_MISSING for flaw in found):
        _check_totals(game, scores)
    if first:
        raise _query(game, first, _at_its_row(first, transcript, scores))
    return game


def _at_its_row(flaw: Question, transcript: Transcript, scores: Scores) -> Reason:
    values = {"row": transcript.row_of(flaw.round, flaw.player), "round": flaw.round, "cause": flaw.reason}
    return Reason(Code.SHEET_ROW_AND_ROUND if scores.rounds_across else Code.SHEET_ROW, values)


def _is_about_laying(flaw: Question) -> bool:
    return flaw.reason.code in (Code.LAID_UNKNOWN, *MISFITS)


def _answer_key(game: Game, number: int, player: PlayerId | None) -> str:
    """By name, since the ids may differ from one call to the next."""
    return f"laid-{number}-{game.names[player or 0]}"


def _query(game: Game, flaw: Question, reason: Reason) -> Query:
    key = _answer_key(game, flaw.round, flaw.player)
    choices = [(Reason(Code.ANSWER_LAID), {key: "1"}), (Reason(Code.ANSWER_NOT_LAID), {key: "0"})]
    unknown = [one for one in flaws(game) if one.reason.code == Code.LAID_UNKNOWN]
    if flaw in unknown and unknown[1:]:
        choices.append((Reason(Code.ANSWER_NONE_LAID), {_NONE_LAID: "1"}))
    return Query(reason, *choices, details=[Reason(Code.SHEET_STATE_LAID)])


def _with_answers(game: Game, answers: Answers) -> Game:
    hands = [(entry.round, entry.player) for entry in game.entries if isinstance(entry, Hand)]
    given = {hand: answers[key] == "1" for hand in hands if (key := _answer_key(game, *hand)) in answers}
    game = _with_laid(game, given)
    unknown = [
        (flaw.round, flaw.player or 0) for flaw in flaws(game) if flaw.reason.code == Code.LAID_UNKNOWN
    ]
    return _with_laid(game, dict.fromkeys(unknown, False)) if _NONE_LAID in answers else game


def _with_laid(game: Game, laid: dict[tuple[int, PlayerId], bool]) -> Game:
    entries = (
        replace(entry, laid=laid.get((entry.round, entry.player), entry.laid))
        if isinstance(entry, Hand)
        else entry
        for entry in game.entries
    )
    return replay(game.rules, entries) if laid else game


def _with_stated_overrides(game: Game) -> Game:
    """To state `laid` is a sheet's way to stand by a hand that does not fit its phase."""
    misfits = {(flaw.round, flaw.player) for flaw in flaws(game) if flaw.reason.code in MISFITS}
    entries = (
        replace(entry, override=True)
        if isinstance(entry, Hand) and entry.laid is not None and (entry.round, entry.player) in misfits
        else entry
        for entry in game.entries
    )
    return replay(game.rules, entries) if misfits else game


def _wrong_phases(game: Game, transcript: Transcript) -> Iterator[Question]:
    """Most often a sheet of an edition with free order, read as another edition."""
    for played in game.rounds:
        for line in played.lines:
            stated = transcript.stated_phases.get((played.number, line.player), line.phase)
            if stated != line.phase:
                values = {"name": line.name, "phase": line.phase, "stated": stated}
                yield Question(Reason(Code.SHEET_PHASE, values), played.number, line.player)


def _check_totals(game: Game, scores: Scores) -> None:
    """A total that differs shows a mistyped cell, a slip of the pencil, or a pad that was misread."""
    sums: Counter[PlayerId] = Counter()
    for entry in game.entries:
        if isinstance(entry, Hand | Join):
            sums[entry.player] += entry.held.points if isinstance(entry, Hand) else entry.total
    players = {name_key(player.name): player for player in game.players}
    for row in scores.totals:
        player, stated = row.player and players.get(name_key(read_name(row.player))), number_in(row.points)
        if player and stated not in (None, player.total, sums[player.id]):
            values = {"name": player.name, "total": stated, "counted": sums[player.id]}
            raise refusal(row.number, Reason(Code.SHEET_TOTAL_DIFFERS, values))
