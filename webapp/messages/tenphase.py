"""The entries of a ten-phase game in the table's words."""

from collections.abc import Mapping

from flask_babel import gettext, ngettext
from flask_babel import lazy_gettext as _

from scorer.tenphase import Handicap, entries

_ENTRIES = {
    entries.Join: _("%(name)s joins for round %(round)d"),
    entries.SetStart: _("%(name)s starts with %(total)d points"),
    entries.ClearJoin: _("%(name)s does not join for round %(round)d"),
    entries.Leave: _("%(name)s leaves in round %(round)d"),
    entries.Rename: _("the new name %(name)s"),
    entries.Seat: _("the new seats"),
    entries.Declare: _("phase %(phase)d for %(name)s in round %(round)d"),
    entries.MarkLaid: _("“Laid” for %(name)s in round %(round)d"),
    entries.Hand: _("%(points)d points for %(name)s in round %(round)d"),
    entries.ClearHand: _("removing the hand of %(name)s in round %(round)d"),
    entries.Close: _("closing round %(round)d"),
    entries.FinalScore: _("the final score of %(name)s"),
    entries.Stop: _("stopping the game early"),
    entries.SetGoal: _("the new number of phases"),
    entries.SetMercy: _("the change to the mercy rule"),
    entries.SetList: _("the change of list for %(name)s"),
    entries.MoveOn: _("moving %(name)s on a phase"),
    entries.FinishBy: _("the time to finish"),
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
    parts = [gettext("head start, %(ahead)s", ahead=ahead)] if handicap.head_start else []
    if handicap.own_list:
        parts.append(gettext("easier list “%(name)s”", name=handicap.own_list.name))
    return "; ".join(parts)
