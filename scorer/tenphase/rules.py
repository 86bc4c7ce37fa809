"""What a table agrees on before the first deal, and what makes the game easier for one player."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from scorer.cards import SKIP, WILD
from scorer.editions import DEFAULT_EDITION, Edition
from scorer.games import MAX_PLAYERS
from scorer.phases import Phase, PhaseList
from scorer.reasons import Code, RuleError

MAX_STAKE = 100_000
MAX_MERCY = 9


class Only(StrEnum):
    ALL = "all"
    EVEN = "even"
    ODD = "odd"


@dataclass(frozen=True)
class Rules:
    """An edition and its variants. Rules that exist can be played."""

    edition: Edition = DEFAULT_EDITION
    phases: int | None = None
    """An agreed number of phases."""
    fixed_rounds: bool = False
    only: Only = Only.ALL
    floating: bool = False
    own_list: PhaseList | None = None
    finishers: int = 1
    stake: int = 0
    forfeit: int = 0
    mercy: int = 0
    """After so many rounds on one phase a player moves on, except from the last. 0 is never."""
    no_points: bool = False
    """A round is only who laid."""

    def __post_init__(self) -> None:
        if not self._allowed:
            raise RuleError(Code.NO_PHASES)
        if self.phases is not None and not 1 <= self.phases <= len(self._allowed):
            raise RuleError(Code.PHASE_COUNT, most=len(self._allowed))
        for number in self.track:
            if (size := self.phase(number).size) > self.edition.hand_size:
                raise RuleError(Code.LIST_CARDS, phase=number, count=size, most=self.edition.hand_size)
        if self.fixed_rounds and self.edition.free_order:
            raise RuleError(Code.FIXED_ROUNDS_FREE_ORDER, edition=self.edition.title)
        if not 1 <= self.finishers <= MAX_PLAYERS:
            raise RuleError(Code.FINISHER_COUNT, most=MAX_PLAYERS)
        if self.fixed_rounds and self.finishers > 1:
            raise RuleError(Code.FIXED_ROUNDS_FINISHERS)
        if not (0 <= self.stake <= MAX_STAKE and 0 <= self.forfeit <= MAX_STAKE):
            raise RuleError(Code.STAKE_RANGE, most=MAX_STAKE)
        if not 0 <= self.mercy <= MAX_MERCY:
            raise RuleError(Code.MERCY_RANGE, most=MAX_MERCY)
        if self.fixed_rounds and self.mercy:
            raise RuleError(Code.FIXED_ROUNDS_MOVE_ON)
        if self.fixed_rounds and self.no_points:
            raise RuleError(Code.FIXED_ROUNDS_NO_POINTS)
        if self.edition.ordinary_cards and self.edition.specials != (WILD, SKIP):
            raise RuleError(Code.ORDINARY_CARDS_LACK, edition=self.edition.title)

    @property
    def phase_list(self) -> tuple[Phase, ...]:
        return self.own_list.phases if self.own_list else self.edition.phases

    @cached_property
    def _allowed(self) -> tuple[int, ...]:
        numbers = tuple(range(1, len(self.phase_list) + 1))
        return {Only.ALL: numbers, Only.ODD: numbers[::2], Only.EVEN: numbers[1::2]}[self.only]

    @cached_property
    def track(self) -> tuple[int, ...]:
        """The numbers of the phases in play, in their order."""
        return self._allowed if self.edition.free_order else self._allowed[: self.phases]

    @property
    def goal(self) -> int:
        """How many phases finish the game; with fixed rounds, how many rounds."""
        return self.phases or self.longest_goal

    @property
    def longest_goal(self) -> int:
        return len(self._allowed)

    @property
    def plays_for_tokens(self) -> bool:
        return bool(self.stake or self.forfeit)

    def phase(self, number: int) -> Phase:
        if not 1 <= number <= len(self.phase_list):
            raise RuleError(Code.PHASE_NOT_IN_GAME, phase=number)
        return self.phase_list[number - 1]


@dataclass(frozen=True, slots=True)
class Handicap:
    head_start: int = 0
    """The phases that count as done before the first deal."""
    own_list: PhaseList | None = None
    """Takes the place of the table's phases, number by number."""

    def __bool__(self) -> bool:
        return bool(self.head_start or self.own_list)

    def applied_to(self, rules: Rules) -> Rules:
        """The rules with this player's own phases. Where the own list ends, the table's goes on."""
        if not self.own_list:
            return rules
        own, shared = self.own_list.phases, rules.phase_list
        return replace(rules, own_list=replace(self.own_list, phases=own[: len(shared)] + shared[len(own) :]))

    def require_fit(self, rules: Rules) -> None:
        if self.head_start and rules.fixed_rounds:
            raise RuleError(Code.HEAD_START_FIXED_ROUNDS)
        if not 0 <= self.head_start < rules.goal:
            raise RuleError(Code.HEAD_START_RANGE, count=rules.goal)


NO_HANDICAP = Handicap()
