"""Photo in, cards out. What `__all__` lists is public, and all else is private."""

from vision.deck import Deck, Lesson, LessonError
from vision.errors import ReaderUnavailableError
from vision.photo import PhotoError
from vision.reader import Reader
from vision.reading import Problem, Reading, SeenCard, UnknownCard
from vision.tracking.hands import Need
from vision.tracking.tracker import Glimpse, ShownHand, Tracker

__all__ = [
    "Deck",
    "Glimpse",
    "Lesson",
    "LessonError",
    "Need",
    "PhotoError",
    "Problem",
    "Reader",
    "ReaderUnavailableError",
    "Reading",
    "SeenCard",
    "ShownHand",
    "Tracker",
    "UnknownCard",
]
