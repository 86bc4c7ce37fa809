"""Rules and entries as versioned JSON values. Whatever one release wrote, every later one reads."""

from collections.abc import Mapping
from typing import Any

from scorer.cards import Card
from scorer.codec import Codec
from scorer.phases import Phase
from scorer.reasons import Code, RuleError
from scorer.tenphase import entries
from scorer.tenphase.entries import Entry
from scorer.tenphase.hands import Held
from scorer.tenphase.rules import Handicap, Rules

VERSION = 1

_ENTRIES: dict[str, type[Entry]] = {
    "join": entries.Join,
    "set-start": entries.SetStart,
    "clear-join": entries.ClearJoin,
    "leave": entries.Leave,
    "rename": entries.Rename,
    "seat": entries.Seat,
    "declare": entries.Declare,
    "mark-laid": entries.MarkLaid,
    "hand": entries.Hand,
    "clear-hand": entries.ClearHand,
    "close": entries.Close,
    "stop": entries.Stop,
    "final-score": entries.FinalScore,
    "set-goal": entries.SetGoal,
    "set-mercy": entries.SetMercy,
    "set-list": entries.SetList,
    "move-on": entries.MoveOn,
    "finish-by": entries.FinishBy,
}


def _load_held(data: Any) -> Held:
    return Held.parse(data) if isinstance(data, str) else Held.of_points(_CODEC.load(int, data))


_CODEC: Codec = Codec(
    "kind",
    _ENTRIES,
    {
        Held: (lambda held: held.notation or held.points, _load_held),
        Phase: (str, Phase.parse),
        Card: (str, Card.parse),
    },
    Code.DATA_DAMAGED,
)


def rules_to_json(rules: Rules) -> dict[str, Any]:
    return {"v": VERSION, **_CODEC.dump(rules)}


def rules_from_json(data: Any) -> Rules:
    rules: Rules = _CODEC.load(Rules, _readable(data))
    return rules


def handicap_to_json(handicap: Handicap) -> dict[str, Any]:
    return {"v": VERSION, **_CODEC.dump(handicap)}


def handicap_from_json(data: Any) -> Handicap:
    handicap: Handicap = _CODEC.load(Handicap, _readable(data))
    return handicap


def entry_to_json(entry: Entry) -> dict[str, Any]:
    return {"v": VERSION, **_CODEC.dump(entry)}


def entry_from_json(data: Any) -> Entry:
    entry: Entry = _CODEC.load(Entry, _readable(data))
    return entry


def _readable(data: Any) -> Any:
    if _CODEC.load(int, data.get("v") if isinstance(data, Mapping) else None) > VERSION:
        raise RuleError(Code.DATA_NEWER)
    return data
