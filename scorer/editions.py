"""The editions, each a frozen value of options. Code asks for an option, never for an edition's id."""

from dataclasses import dataclass, replace
from enum import StrEnum

from scorer.cards import SKIP, USUAL_POINTS, WILD, Card, Colour, Key, Points, parse_cards
from scorer.phases import STANDARD_PHASES, Phase, parse_phases
from scorer.reasons import Code, RuleError


class NumberCard(StrEnum):
    """Where at least one card must be no wild."""

    PER_PHASE = "per-phase"
    PER_GROUP = "per-group"


class SkipPlace(StrEnum):
    """Where a played skip goes."""

    DISCARD_PILE = "discard-pile"
    BEFORE_TARGET = "before-target"
    NOT_STATED = "not-stated"


class SkipGuard(StrEnum):
    """How long a skipped player is safe from a second skip."""

    UNTIL_NORMAL_TURN = "until-normal-turn"
    WHILE_SKIP_LIES = "while-skip-lies"
    UNTIL_TURN_LOST = "until-turn-lost"
    NOT_STATED = "not-stated"


class Tie(StrEnum):
    """What follows when the first finishers have equal lowest totals."""

    REPLAY = "replay"
    SHARE = "share"


@dataclass(frozen=True)
class Edition:
    id: str
    title: str
    most_players: int = 6
    inks: tuple[Colour, ...] = ()
    """Empty where the rules name none. An ink that the edition lacks never refuses a card."""
    ink_count: int = 4
    copies: int = 2
    """Of each number in each ink."""
    wilds: int = 8
    skips: int = 4
    """With any other action cards."""
    points: Points = USUAL_POINTS
    hand_size: int = 10
    free_order: bool = False
    """Each player declares any open phase before the round."""
    number_card: NumberCard = NumberCard.PER_PHASE
    skip_place: SkipPlace = SkipPlace.DISCARD_PILE
    skip_guard: SkipGuard = SkipGuard.NOT_STATED
    saved_card: bool = False
    tie: Tie = Tie.REPLAY
    tokens: bool = False
    """Its own rules have tokens and playing on for places. Elsewhere both are house rules."""
    phases: tuple[Phase, ...] = STANDARD_PHASES
    specials: tuple[Card, ...] = (WILD, SKIP)
    """The faces of its cards that have no number."""
    points_known: bool = True
    """False where we could not confirm them, so that a table should compare them with its sheet."""
    larger_hands: bool = False
    """Action cards can add to a hand."""
    runs_wrap: bool = False
    ordinary_cards: bool = False
    """Played with ace to queen, kings as wilds and jokers as skips. It changes only how cards are shown."""

    @property
    def printed(self) -> "Edition":
        """The edition without the table's house rules."""
        return EDITIONS.get(self.id, self)

    def with_house_rules(
        self,
        points: Points | None = None,
        runs_wrap: bool = False,
        any_order: bool = False,
        ordinary_cards: bool = False,
    ) -> "Edition":
        return replace(
            self,
            points=points or self.points,
            runs_wrap=runs_wrap or self.runs_wrap,
            free_order=any_order or self.free_order,
            ordinary_cards=ordinary_cards or self.ordinary_cards,
        )

    @property
    def keys(self) -> dict[Key, int]:
        """The kinds of card that its deck holds, each with its points."""
        lacking = {Key.SKIP: not self.skips, Key.WILD: not self.wilds}
        return {key: self.points.of(key) for key in Key if not lacking.get(key)}

    @property
    def keypad(self) -> dict[Card | Key, int]:
        """What a hand is tapped in with, each with its points."""
        specials = sorted(filter(self.copies_of, self.specials), key=lambda card: card.is_wild)
        keys: list[Card | Key] = [Key.LOW, Key.HIGH, *specials]
        return {key: self.points.of(key) for key in keys}

    def copies_of(self, card: Card) -> int:
        """How often one deck holds the card; a number with no stated colour counts in every ink.

        How jokers and action cards divide among their faces is not known, so each face may have them all.
        """
        if card.is_wild:
            return self.wilds
        if card.is_action:
            return self.skips
        return self.copies if card.colour else self.copies * self.ink_count


MATTEL_2018 = Edition(
    "mattel-2018",
    "Mattel 2018",
    inks=(Colour.BLUE, Colour.GREEN, Colour.RED, Colour.YELLOW),
    skip_guard=SkipGuard.UNTIL_NORMAL_TURN,
)
MATTEL_2021 = replace(
    MATTEL_2018,
    id="mattel-2021",
    title="Mattel 2021",
    inks=(Colour.GREEN, Colour.YELLOW, Colour.RED, Colour.ORANGE),
    skip_place=SkipPlace.BEFORE_TARGET,
    skip_guard=SkipGuard.WHILE_SKIP_LIES,
)
MASTERS_2001 = Edition(
    "masters-2001",
    "Masters 2001",
    most_players=4,
    inks=(Colour.RED, Colour.YELLOW, Colour.GREEN, Colour.BLUE),
    skips=2,
    free_order=True,
    skip_place=SkipPlace.NOT_STATED,
    skip_guard=SkipGuard.UNTIL_TURN_LOST,
    saved_card=True,
)
DIX_MARCHES = Edition(
    "dix-marches", "Dix Marches", number_card=NumberCard.PER_GROUP, tie=Tie.SHARE, tokens=True
)
FUNDEX_CLASSIC = Edition(
    "fundex-classic",
    "Fundex Classic",
    inks=(Colour.RED, Colour.BLUE, Colour.YELLOW, Colour.GREEN),
    skip_place=SkipPlace.NOT_STATED,
)
RAVENSBURGER_CLASSIC = Edition(
    "ravensburger-classic",
    "Ravensburger Classic",
    inks=(Colour.RED, Colour.YELLOW, Colour.GREEN, Colour.PURPLE),
    skip_place=SkipPlace.NOT_STATED,
    points_known=False,
)
RAVENSBURGER_MASTER = replace(
    RAVENSBURGER_CLASSIC,
    id="ravensburger-master",
    title="Ravensburger Master",
    wilds=14,
    skips=21,
    specials=parse_cards("W1-6 W7-12 S TAKE KEEP PICK"),
    points=Points(skip=20, wild=20),
    larger_hands=True,
    phases=parse_phases(
        "set2+set2+set2+set2 colour6 set4+run4 run8 colour7 run9 set4+set4 colour-run4+set3 set5+set3 "
        "set5+colour-run3"
    ),
)

EDITIONS = {
    edition.id: edition
    for edition in (
        MATTEL_2018,
        MATTEL_2021,
        MASTERS_2001,
        DIX_MARCHES,
        FUNDEX_CLASSIC,
        RAVENSBURGER_CLASSIC,
        RAVENSBURGER_MASTER,
    )
}
DEFAULT_EDITION = MATTEL_2018


def edition_named(text: str | Edition) -> Edition:
    if isinstance(text, Edition):
        return text
    try:
        return EDITIONS[text.strip().lower()]
    except KeyError:
        raise RuleError(Code.UNKNOWN_EDITION, text=text, choices=tuple(EDITIONS)) from None
