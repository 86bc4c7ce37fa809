"""What a laid group takes, what its wilds stand for, and what a hand lacks."""

from flask_babel import gettext as _
from flask_babel import pgettext

from scorer.cards import NUMBERS, WILD, Card, Colour
from scorer.check.melds import LaidGroup, Opening
from scorer.check.plays import Addition, Prospect
from scorer.phases import PARITY, GroupKind
from webapp.messages.terms import colour_name, either, one_card, own_cards, rank_name


def opening_text(opening: Opening, laid: LaidGroup, wilds: tuple[Card, ...]) -> str:
    """What may be added to a group, where the deck has these `wilds`."""
    if not opening.numbers:
        return str(_("The run is full.") if opening.span else _("The set is full."))
    fitting = (wild for wild in wilds if opening.wild and set(wild.stands_for) & set(opening.numbers))
    cards = _number_cards(opening.numbers, opening.colour)
    if laid.group.kind is GroupKind.RAINBOW_SET:
        cards = [_("%(cards)s in another colour", cards=either(cards))]
    cards += map(_one_wild, fitting)
    words: str = _("You can add %(cards)s.", cards=either(cards))
    if opening.span and len(laid.openings) > 1:
        first, last = rank_name(opening.span[0]), rank_name(opening.span[-1])
        return str(_("If it runs from %(first)s to %(last)s: %(add)s", first=first, last=last, add=words))
    return words


def only_if_text(addition: Addition) -> str:
    spans = (
        _("from %(first)s to %(last)s", first=rank_name(span[0]), last=rank_name(span[-1]))
        for span in addition.only_if
    )
    return str(_("Only if the run goes %(spans)s.", spans=either(spans)))


def need_text(prospect: Prospect) -> str:
    if prospect.can_lay:
        return str(_("Yes, with these %(count)d cards", count=prospect.goal.phase.size))
    if prospect.lacking > 1:
        return str(_("You need %(count)d more cards.", count=prospect.lacking))
    by_colour: dict[Colour | None, list[int]] = {}
    for card in prospect.completed_by:
        if card.number:
            by_colour.setdefault(card.colour, []).append(card.number)
    cards = [
        words for colour, numbers in by_colour.items() for words in _number_cards(tuple(numbers), colour)
    ]
    cards += [_one_wild(card) for card in prospect.completed_by if card.is_wild]
    return str(_("You need one more card: %(cards)s.", cards=either(cards)))


def _one_wild(card: Card) -> str:
    first, last = card.stands_for[0], card.stands_for[-1]
    return str(
        own_cards(_("a wild")) if card == WILD else _("a joker %(first)d–%(last)d", first=first, last=last)
    )


def _number_cards(numbers: tuple[int, ...], colour: Colour | None) -> list[str]:
    cards: list[str] = [_("any number")] if numbers == tuple(NUMBERS) else list(map(one_card, numbers))
    return (
        [_("%(cards)s in %(colour)s", cards=either(cards), colour=colour_name(colour))] if colour else cards
    )


def stands_for_text(laid: LaidGroup, position: int) -> str:
    """Short enough to stand under the wild."""
    numbers = laid.stands_for.get(position, ())
    if laid.colour and laid.group.kind is GroupKind.COLOUR:
        return colour_name(laid.colour)
    if laid.group.kind in PARITY and len({number % 2 for number in numbers}) == 1:
        return str(_("odd") if numbers[0] % 2 else _("even"))
    if numbers == tuple(NUMBERS):
        return str(pgettext("a wild stands for", "any"))
    return "/".join(map(rank_name, numbers))
