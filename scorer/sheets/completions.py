"""Who laid: by the column `laid`, by `completed`, which says yes and no or counts, or by the next `phase`."""

from collections.abc import Sequence

from scorer.reasons import Code, RuleError
from scorer.sheets.cells import number_in, yes_or_no
from scorer.sheets.table import Row
from scorer.tenphase import Held, Rules
from scorer.tenphase.hands import infer_laid


class Completions:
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
        """None where the row does not say."""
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
