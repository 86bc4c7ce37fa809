"""A tracker for each open viewfinder. Of all its frames, only the best of each hand is kept."""

import time
from dataclasses import dataclass

from vision import Deck, Glimpse, Reader, Tracker
from vision.photo import Photo
from webapp.services.photos import keep
from webapp.services.reader_queue import QueueFullError, ReaderQueue
from webapp.store import Store

_MOST_OPEN = 32
_SILENT_SECONDS = 60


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
    heard: float = 0
    at: float = -1
    photo: str | None = None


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
                Tracker(reader, deck, whole_view=frame.kind == "check", growing=frame.kind == "hand")
            )
            self._heard_from(frame.viewfinder, one)
            if frame.at <= one.at:
                return one, None
            one.at = frame.at
            return one, one.tracker.see(frame.jpeg, frame.at)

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
