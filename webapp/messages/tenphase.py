"""A ten-phase game in the table's words: its entries, its news and its awards."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from flask_babel import gettext as _
from flask_babel import lazy_gettext, ngettext

from scorer.tenphase import Game, Handicap, Line, Player, Round, entries, highlights
from scorer.tenphase.highlights import Award, Feat
from webapp.messages.reasons import say
from webapp.messages.terms import names_list, phase_name

_ENTRIES = {
    entries.Join: lazy_gettext("%(name)s joins for round %(round)d"),
    entries.SetStart: lazy_gettext("%(name)s starts with %(total)d points"),
    entries.ClearJoin: lazy_gettext("%(name)s does not join for round %(round)d"),
    entries.Leave: lazy_gettext("%(name)s leaves in round %(round)d"),
    entries.Rename: lazy_gettext("the new name %(name)s"),
    entries.Seat: lazy_gettext("the new seats"),
    entries.Declare: lazy_gettext("phase %(phase)d for %(name)s in round %(round)d"),
    entries.MarkLaid: lazy_gettext("“Laid” for %(name)s in round %(round)d"),
    entries.Hand: lazy_gettext("%(points)d points for %(name)s in round %(round)d"),
    entries.ClearHand: lazy_gettext("removing the hand of %(name)s in round %(round)d"),
    entries.Close: lazy_gettext("closing round %(round)d"),
    entries.FinalScore: lazy_gettext("the final score of %(name)s"),
    entries.Stop: lazy_gettext("stopping the game early"),
    entries.SetGoal: lazy_gettext("the new number of phases"),
    entries.SetMercy: lazy_gettext("the change to the mercy rule"),
    entries.SetList: lazy_gettext("the change of list for %(name)s"),
    entries.MoveOn: lazy_gettext("moving %(name)s on a phase"),
    entries.FinishBy: lazy_gettext("the time to finish"),
}


def entry_text(entry: entries.Entry, names: Mapping[int, str]) -> str:
    text = _ENTRIES[type(entry)]
    values: dict[str, object] = {field: getattr(entry, field, 0) for field in ("round", "total", "phase")}
    player = getattr(entry, "player", 0)
    match entry:
        case entries.Hand() if entry.held.out:
            text = _("“Out” for %(name)s in round %(round)d")
        case entries.Hand():
            values["points"] = entry.held.points
            if entry.laid is not None:
                values["said"] = _("laid") if entry.laid else _("not laid")
                text = _("%(points)d points (%(said)s) for %(name)s in round %(round)d")
        case entries.MarkLaid(laid=False):
            text = _("removing “Laid” for %(name)s in round %(round)d")
        case entries.Seat(dealer=int(player)):
            text = _("%(name)s deals round %(round)d")
        case entries.Stop(stopped=False):
            text = _("playing on")
    return str(text) % {"name": names.get(player, "?"), **values}


def handicap_name(handicap: Handicap) -> str:
    ahead = ngettext("%(num)d phase ahead", "%(num)d phases ahead", handicap.head_start)
    parts = [_("head start, %(ahead)s", ahead=ahead)] if handicap.head_start else []
    if handicap.own_list:
        parts.append(_("easier list “%(name)s”", name=handicap.own_list.name))
    return "; ".join(parts)


def verdict(game: Game) -> str:
    if len(game.winners) > 1:
        return str(_("%(names)s share the win!", names=_names(game.winners)))
    return str(_("%(name)s wins!", name=game.winners[0].name) if game.winners else _("Game over"))


def lead(game: Game) -> str:
    leaders = highlights.leaders(game)
    if game.winners or not leaders:
        return ""
    if len(leaders) > 1:
        return str(_("%(names)s share the lead.", names=_names(leaders)))
    if highlights.has_new_leader(game):
        return str(_("%(name)s takes the lead.", name=leaders[0].name))
    return str(_("%(name)s stays in the lead.", name=leaders[0].name))


def spoken_result(game: Game) -> str:
    """Of the round that has just closed, or of the game."""
    if not game.current:
        return " ".join((verdict(game), say(game.why) if game.why else ""))
    if not (played := game.just_closed):
        return ""
    return " ".join((*map(_hand, played.lines), say(game.why) if game.why else lead(game)))


def spoken_outlook(game: Game) -> str:
    """Who deals and who needs what, until something is entered in the round."""
    if not game.current or game.current.begun:
        return ""
    return " ".join(_outlook(game, game.current))


def award_words(award: Award) -> tuple[str, str]:
    """Its title, and what it was won with."""
    figure = award.figure
    words = {
        Feat.COMEBACK: (_("Comeback"), ngettext("climbed %(num)d place", "climbed %(num)d places", figure)),
        Feat.MOST_OUTS: (_("Most often out"), _("%(count)d times", count=figure)),
        Feat.NEVER_GAVE_UP: (_("Never gave up"), _("made it after %(count)d tries", count=figure)),
        Feat.ON_A_ROLL: (_("On a roll"), _("%(count)d phases in a row", count=figure)),
    }
    return words[award.feat]


def _hand(line: Line) -> str:
    if line.out:
        return str(_("%(name)s went out.", name=line.name))
    return str(_("%(name)s, %(points)d points.", name=line.name, points=line.points)) if line.hand else ""


def _outlook(game: Game, coming: Round) -> Iterator[str]:
    yield (_("Tie-break") if coming.tiebreak else _("Round %(number)d", number=coming.number)) + "."
    if coming.dealer and coming.starter:
        dealer, starter = game.player(coming.dealer).name, game.player(coming.starter).name
        yield _("%(dealer)s deals, %(starter)s starts", dealer=dealer, starter=starter) + "."
    yield from (say(change.reason) for change in game.changes if change.round == coming.number)
    alike: dict[str, list[Line]] = defaultdict(list)
    for line in coming.lines:
        if line.needs:
            alike[phase_name(line.needs)].append(line)
    for groups, lines in alike.items():
        values = {"names": _names(lines), "groups": names_list(groups.split(" + "))}
        yield ngettext("%(names)s needs: %(groups)s.", "%(names)s need: %(groups)s.", len(lines), **values)
    if last := [player for player in game.players if highlights.on_last_phase(game, player)]:
        yield _("On the last phase: %(names)s.", names=_names(last))


def _names(people: Iterable[Player | Line]) -> str:
    return names_list(one.name for one in people)
