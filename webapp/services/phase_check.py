"""Checks a phase that was read, corrected or tapped, and finds the doubts that could change the verdict."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice
from math import prod

from scorer.cards import Card
from scorer.check.melds import LaidGroup
from scorer.check.plays import Prospect, prospect_of
from scorer.check.verdict import MAX_CARDS, Goal, Verdict, verdict_on
from scorer.reasons import Code
from vision.reading import Reading, SeenCard, UnknownCard

AS_READ = "_"
LEFT_OUT = "-"
"""Alone, or before the card that a person had said lies there."""
NEXT_GROUP = "/"

_WORTH_ASKING = 0.005
"""Players mostly lay what they should, so even a faint alternative that would save a phase is asked about."""
_MOST_READINGS = 300
_NEGLIGIBLE = 1e-3
"""How much less likely than the best reading another must be, to be left unasked."""


@dataclass(frozen=True)
class Place:
    """Where a card lies, may lie or lay before it was tapped away."""

    number: int
    cluster: int
    card: Card | None
    seen: SeenCard | None = None
    settled: bool = True
    """Whether a person has said what lies here."""
    unknown: UnknownCard | None = None
    """In place of `seen`, where the reader saw a card that it could not name."""
    named: Card | None = None
    """What a person has said lies here, even if it is now left out."""

    @property
    def choices(self) -> tuple[Card, ...]:
        """The cards that the reader thought of."""
        if self.unknown:
            return tuple(self.unknown.guesses)
        cards = (self.seen.card, *(other.card for other in self.seen.alternatives)) if self.seen else ()
        return tuple(dict.fromkeys(card for card in cards if card))

    @property
    def unnamed(self) -> bool:
        return bool(self.unknown and not self.settled)

    @property
    def present(self) -> bool:
        return bool(self.card) or self.unnamed

    @property
    def face(self) -> Card | None:
        """What lies here, or lay here before it was tapped away."""
        return self.card or self.named or (self.seen.card if self.seen else None)


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict | None
    """None while an unknown card has been neither named nor left out. Those are then the doubts."""
    counted: tuple[Place, ...]
    doubts: tuple[Place, ...]
    """The verdict stands only once these are settled."""
    prospect: Prospect | None = None
    """In place of the verdict, for a whole hand."""

    @property
    def valid(self) -> bool:
        return self.prospect.can_lay if self.prospect else bool(self.verdict and self.verdict.valid)

    @property
    def groups(self) -> list[tuple[LaidGroup, list[Place]]]:
        """The verdict's groups with their places, once it stands."""
        answer = self.verdict or self.prospect
        groups = answer.groups if answer and not self.doubts else ()
        return [(laid, [self.counted[one.position] for one in laid.cards]) for laid in groups if laid.cards]

    @property
    def blamed(self) -> list[Place]:
        """The places of the cards at fault, once no doubt is open."""
        faults = self.verdict.faults if self.verdict and not self.doubts else ()
        return [self.counted[placed.position] for fault in faults for placed in fault.offending]


def places_of(reading: Reading, said: Sequence[str] = ()) -> list[Place]:
    """The reading's places, as corrected. `said` has a word for each, then one for each added card."""
    found = [(cluster, seen.card, seen) for cluster, group in enumerate(reading.groups) for seen in group]
    cluster = len(reading.groups)
    places = [Place(number, *each, settled=False) for number, each in enumerate(found)]
    places += [
        Place(number, cluster, None, seen, False) for number, seen in enumerate(reading.possible, len(found))
    ]
    for unknown in reading.unknown:
        among = cluster if unknown.group is None else unknown.group
        places.append(Place(len(places), among, None, settled=False, unknown=unknown))
    read = len(places)
    for number, word in enumerate(said):
        name = word.removeprefix(LEFT_OUT)
        named = None if name in ("", AS_READ, NEXT_GROUP) else Card.parse(name)
        card = named if name == word else None
        if number < read and word != AS_READ:
            places[number] = replace(places[number], card=card, settled=True, named=named)
        elif card:
            places.append(Place(number, cluster, card))
        cluster += word == NEXT_GROUP
    return sorted(places, key=lambda place: place.cluster)


def clusters_of(places: Sequence[Place]) -> list[list[Place]]:
    return [list(cluster) for _, cluster in groupby(places, key=lambda place: place.cluster)]


def judge(places: Sequence[Place], goal: Goal) -> Judgement:
    counted = tuple(place for place in places if place.card)
    if unnamed := tuple(place for place in places if place.unnamed):
        return Judgement(None, counted, unnamed)
    clusters = [[place.card for place in cluster if place.card] for cluster in clusters_of(counted)]
    as_grouped = len(clusters) > 1 and not any(place.seen or place.unknown for place in places)
    verdict = verdict_on(clusters, goal, as_grouped=as_grouped)
    asked = questions([_guess(place, verdict.valid) for place in places], goal)
    doubts = [places[at] for at in asked]
    if not doubts and not any(fault.reason.code == Code.OTHER_PHASE for fault in verdict.faults):
        # The reader may not have thought of the right card at all.
        blamed = Judgement(verdict, counted, ()).blamed
        doubts = [place for place in blamed if place.seen and place.seen.doubtful and not place.settled]
    return Judgement(verdict, counted, tuple(doubts))


def judge_hand(places: Sequence[Place], goal: Goal) -> Judgement:
    """Judges a whole hand. A card that the phase can do without is never asked about."""
    counted = tuple(place for place in places if place.card)
    hand = [place.card for place in places if place.card]
    unnamed = tuple(place for place in places if place.unnamed)
    if unnamed and (len(hand) > MAX_CARDS or not goal.is_in(hand)):
        return Judgement(None, counted, unnamed)
    prospect = prospect_of(hand, goal)
    asked = questions([_guess(place, prospect.can_lay) for place in places], goal, whole_hand=True)
    return Judgement(None, counted, tuple(places[at] for at in asked), prospect)


@dataclass(frozen=True)
class Guess:
    """What may lie at one place: cards with their probabilities, the one taken first. None is no card."""

    options: tuple[tuple[Card | None, float], ...]


def questions(guesses: Sequence[Guess], goal: Goal, whole_hand: bool = False) -> tuple[int, ...]:
    """The places to ask about before the verdict stands: those of the likeliest reading that overturns it."""
    readings = _readings(guesses)
    is_met = goal.is_in if whole_hand else goal.is_met_by
    verdict = is_met(_cards(guesses, next(readings)))
    for picks in islice(readings, _MOST_READINGS):
        if is_met(_cards(guesses, picks)) != verdict:
            return tuple(place for place, pick in enumerate(picks) if pick)
    if next(readings, None) is None:
        return ()
    # Too many readings remain to try, so the verdict is not known to stand.
    in_doubt = (place for place, guess in enumerate(guesses) if len(guess.options) > 1)
    return (min(in_doubt, key=lambda place: guesses[place].options[0][1]),)


def _guess(place: Place, valid: bool) -> Guess:
    seen = place.seen
    if place.settled or not seen or (valid and place.card and not seen.doubtful):
        return Guess(((place.card, 1.0),))
    others = [(other.card, other.probability) for other in seen.alternatives]
    others = [(card, probability) for card, probability in others if probability >= _WORTH_ASKING]
    if place.card:
        return Guess(((seen.card, seen.confidence), *others))
    cards = [(card, probability) for card, probability in others if card]
    return Guess(((None, 1 - seen.confidence), (seen.card, seen.confidence), *cards))


def _cards(guesses: Sequence[Guess], picks: tuple[int, ...]) -> list[Card]:
    cards = (guess.options[pick][0] for guess, pick in zip(guesses, picks, strict=True))
    return [card for card in cards if card]


def _readings(guesses: Sequence[Guess]) -> Iterator[tuple[int, ...]]:
    """Each choice of one option for every place, the likeliest first."""
    odds = [
        [min(1.0, p / max(guess.options[0][1], _NEGLIGIBLE)) for _, p in guess.options] for guess in guesses
    ]
    waiting = [(-1.0, 0, (0,) * len(guesses))]
    while waiting:
        _, first_free, picks = heapq.heappop(waiting)
        yield picks
        for place in range(first_free, len(guesses)):
            for pick in range(1, len(odds[place])):
                changed = (*picks[:place], pick, *picks[place + 1 :])
                likelihood = prod(odds[at][each] for at, each in enumerate(changed))
                if likelihood >= _NEGLIGIBLE:
                    heapq.heappush(waiting, (-likelihood, place + 1, changed))
