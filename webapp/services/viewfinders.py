"""A tracker for each open viewfinder. Of all its frames, only the best of each hand is kept."""

import time
from collections import Counter
from dataclasses import dataclass, field, replace

from scorer import Card
from vision import Deck, Glimpse, Need, Reader, Reading, ShownHand, Tracker
from vision.photo import Photo
from webapp.services.photos import keep
from webapp.services.reader_queue import QueueFullError, ReaderQueue
from webapp.store import Store

_MOST_OPEN = 32
_SILENT_SECONDS = 60
_LOOK_AGAIN, _MAKE_SURE = 1.0, 0.4
"""Seconds between two looks for more cards beside a finished hand, and after one that has found some."""


@dataclass(frozen=True)
class Frame:
    viewfinder: str
    kind: str
    game_id: int | None
    at: float
    """Seconds by the device's clock."""
    jpeg: bytes


@dataclass
class _Viewfinder:
    tracker: Tracker
    deck: Deck
    heard: float = 0
    at: float = -1
    photo: str | None = None
    given: Counter[Card] = field(default_factory=Counter)
    """The cards of that photo."""
    found: Counter[Card] = field(default_factory=Counter)
    due: float = 0

    def see(self, reader: Reader, frame: Frame) -> Glimpse:
        glimpse = self.tracker.see(frame.jpeg, frame.at)
        if glimpse.need is Need.NEXT and not glimpse.shown and frame.kind == "hand" and frame.at >= self.due:
            glimpse = replace(glimpse, shown=self._grown(reader, frame))
        if glimpse.shown:
            self.given = Counter(seen.card for seen in glimpse.shown.reading.cards)
            self.due = frame.at + _LOOK_AGAIN
        return glimpse

    def _grown(self, reader: Reader, frame: Frame) -> ShownHand | None:
        """The tracker gives a hand once. This gives it again when more cards are laid beside it or show."""
        reading = reader.read(Photo(frame.jpeg), False, self.deck)
        groups = (Counter(seen.card for seen in group) for group in reading.groups)
        at, cards = next(
            ((at, cards) for at, cards in enumerate(groups) if cards > self.given), (0, Counter())
        )
        is_steady, self.found = cards == self.found, cards
        self.due = frame.at + (_MAKE_SURE if cards else _LOOK_AGAIN)
        if not (cards and is_steady):
            return None
        unknown = tuple(replace(one, group=0) for one in reading.unknown if one.group == at)
        return ShownHand(frame.at, Reading((reading.groups[at],), unknown=unknown), frame.jpeg)


class Viewfinders:
    def __init__(self, queue: ReaderQueue) -> None:
        self._queue = queue
        self._open: dict[str, _Viewfinder] = {}
        """The one last heard from is last. Only the reader's jobs change this, and they run one at a time."""

    def see(self, store: Store, frame: Frame) -> tuple[Glimpse, str | None] | None:
        """What is in view, and the photo of the latest hand: again and again, since an answer may get lost.

        None if the frame was dropped, because the reader is busy or has seen a later one.
        """
        deck = Deck(() if frame.viewfinder in self._open else tuple(store.lessons.all().values()))

        def look(reader: Reader) -> tuple[_Viewfinder, Glimpse | None]:
            one = self._open.pop(frame.viewfinder, None) or _Viewfinder(
                Tracker(reader, deck, whole_view=frame.kind == "check"), deck
            )
            self._heard_from(frame.viewfinder, one)
            if frame.at <= one.at:
                return one, None
            one.at = frame.at
            return one, one.see(reader, frame)

        try:
            one, glimpse = self._queue.run(look, most_waiting=1)
        except QueueFullError:
            return None
        if glimpse and (shown := glimpse.shown):
            assert isinstance(shown.frame, bytes)
            best = Photo(shown.frame)
            one.photo = keep(store, best.jpeg(), best.size, frame.kind, shown.reading, frame.game_id)
        return (glimpse, one.photo) if glimpse else None

    def _heard_from(self, name: str, one: _Viewfinder) -> None:
        one.heard = time.monotonic()
        others = list(self._open.items())[1 - _MOST_OPEN :]
        self._open = {key: other for key, other in others if one.heard - other.heard < _SILENT_SECONDS}
        self._open[name] = one
