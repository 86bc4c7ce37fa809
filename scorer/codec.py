"""Frozen dataclasses to JSON values and back, by their annotations.

A library such as cattrs would need hooks for the notations, the tags, the versions and strict types. That is
as much code as this, and more wheels for the site to fetch and import.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from enum import StrEnum
from functools import cached_property
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from scorer.reasons import Code, RuleError

VERSION = 1
_DECIMALS = 7

Notation = tuple[Callable[[Any], Any], Callable[[Any], Any]]
"""How to write a value, and how to read it."""


@dataclass(frozen=True)
class Codec:
    """Fields and entries are stored by name, so renaming one changes the stored form."""

    notations: Mapping[Any, Notation] = field(default_factory=dict)
    """For the types that are not written field by field."""
    version_key: str = ""
    """If there is one, each value states its format under it, and a newer one is refused."""
    entries: UnionType | None = None
    tag: str = ""
    """The key under which each of the `entries` has its name: `mark-laid` for `MarkLaid`."""

    def dump(self, value: object) -> dict[str, Any]:
        version = {self.version_key: VERSION} if self.version_key else {}
        return {**version, **self._dump(value)}

    def load(self, kind: Any, data: Any) -> Any:
        """A value of this type. Absent fields take their defaults, so that later releases can add some."""
        try:
            if self.version_key and self._load(int, data[self.version_key]) > VERSION:
                raise RuleError(Code.DATA_NEWER)
            return self._load(kind, data)
        except RuleError:
            raise
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise RuleError(Code.DATA_DAMAGED) from error

    @cached_property
    def _names(self) -> dict[type, str]:
        return {kind: re.sub(r"\B([A-Z])", r"-\1", kind.__name__).lower() for kind in get_args(self.entries)}

    def _dump(self, value: Any) -> Any:
        for kind, (write, _) in self.notations.items():
            if isinstance(value, kind):
                return write(value)
        match value:
            case None | int():
                return value
            case str():
                return str(value)
            case tuple() | frozenset():
                return [self._dump(item) for item in value]
            case Mapping():
                return {str(key): self._dump(item) for key, item in value.items()}
        if not is_dataclass(value):
            return round(float(value), _DECIMALS)  # It may be one of NumPy's floats.
        tag = {self.tag: self._names[type(value)]} if type(value) in self._names else {}
        return tag | {one.name: self._dump(getattr(value, one.name)) for one in fields(value)}

    def _load(self, kind: Any, data: Any) -> Any:
        if kind in (int, bool, str, float):
            if type(data) is not kind and (kind, type(data)) != (float, int):
                raise TypeError(data)
            return data
        if kind in self.notations:
            return self.notations[kind][1](data)
        origin, args = get_origin(kind), get_args(kind)
        if origin is UnionType and NoneType in args:
            return None if data is None else self._load(args[0], data)
        if origin is UnionType:
            return self._load({self._names[one]: one for one in args}[data[self.tag]], data)
        if origin is tuple and ... not in args:
            return tuple(self._load(*pair) for pair in zip(args, data, strict=True))
        if origin in (tuple, frozenset):
            return origin(self._load(args[0], item) for item in data)
        if origin is Mapping:
            return {args[0](key): self._load(args[1], item) for key, item in data.items()}
        if issubclass(kind, StrEnum):
            return kind(data)
        given = (one for one in fields(kind) if one.name in data)
        return kind(**{one.name: self._load(one.type, data[one.name]) for one in given})
