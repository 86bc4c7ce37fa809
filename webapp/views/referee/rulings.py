"""The pages of the rules: search, one ruling, the table's own decision, which box, and the cheat sheet."""

from dataclasses import replace

from flask import abort, render_template, request
from flask_babel import gettext as _
from werkzeug import Response

from scorer.cards import format_cards
from scorer.kinds import KIND_OF_EDITION
from scorer.rulings.answers import MAX_QUESTION, Found, look_up
from scorer.rulings.book import TITLES, Book, Ruling, book, stories_for
from scorer.rulings.box import NOT_COVERED, QUESTIONS, UNSURE, identify
from scorer.tenphase.kind import TEN_PHASE
from webapp.access import may
from webapp.context import store
from webapp.messages.terms import has_ordinary_cards, own_cards
from webapp.views.answers import Refusal, done
from webapp.views.device import language
from webapp.views.joining import host_only
from webapp.views.referee.blueprint import Table, blueprint, came_from, this_table

MAX_DECISION = 300


def _book() -> Book:
    printed = book(language())
    return replace(printed, rulings={name: _in_own_cards(one) for name, one in printed.rulings.items()})


def _in_own_cards(ruling: Ruling) -> Ruling:
    """What is said of a box, or of another game, stays in its words."""
    answers = {
        edition: replace(
            one, rule=own_cards(one.rule), text=own_cards(one.text), reason=own_cards(one.reason)
        )
        for edition, one in ruling.answers.items()
        if has_ordinary_cards() and ruling.topic != "box" and KIND_OF_EDITION[edition] is TEN_PHASE
    }
    if not answers:
        return ruling
    return replace(ruling, question=own_cards(ruling.question), answers={**ruling.answers, **answers})


@blueprint.get("/rules")
def rules() -> str:
    return render_template("referee/rules.html", most=MAX_QUESTION, **_found(this_table()))


@blueprint.get("/_/rules/found")
def found() -> str:
    return render_template("referee/as_typed.html", **_found(this_table()))


def _found(table: Table) -> dict[str, object]:
    question = request.args.get("q", "").strip()
    found = look_up(question, table.edition, table.briefing, language())
    here = table.url("rules", q=question or None, back=came_from())
    return {
        "table": table,
        "question": question,
        "found": replace(found, rulings=list(map(_in_own_cards, found.rulings))),
        "lying": found.cards and found.cards.lying,
        "reply": found.reply if _holds_here(found, table) else None,
        "card_screen": _card_screen(found, table, here),
        "book": _book(),
        "titles": TITLES,
        "here": here,
    }


def _holds_here(found: Found, table: Table) -> bool:
    """A decision, or a child's easier list, may turn the reply round. The card screen shows those."""
    if not (found.cards and found.reply):
        return False
    hangs_on_player = found.cards.phase and any(seat.easier for seat in table.briefing.seats)
    return not hangs_on_player and table.decisions.keys().isdisjoint(found.reply.rulings)


def _card_screen(found: Found, table: Table, back: str) -> str | None:
    """Filled in with the cards that were named, and with the moment that the best ruling is about."""
    if not (asked := found.cards) or asked.about == "cost":
        return None
    best = found.rulings[0].id
    moment = {"out": 1} if best == "round-ends-at-once" else {}
    if asked.about == "add":
        moment |= {"down": 0} if best == "hit-needs-phase" else {}
        return table.url(
            "add", cards=format_cards(asked.lying), add=format_cards(asked.cards), back=back, **moment
        )
    if asked.group or (
        not asked.phase and len(asked.cards) < min(each.size for each in table.briefing.phases.values())
    ):
        return table.url("add", cards=format_cards(asked.cards), back=back, **moment)
    phase = asked.phase if asked.phase in table.briefing.phases else None
    return table.url(
        "check", phase=phase, cards=" / ".join(map(format_cards, asked.rows)), back=back, **moment
    )


@blueprint.get("/rules/<ruling_id>")
def ruling(ruling_id: str) -> str:
    table, asked = this_table(), _ruling_or_404(ruling_id)
    if table.edition not in asked.answers:
        table = table.looking_at(next(iter(asked.answers)))
    names, stories = stories_for(asked.id, tuple(seat.name for seat in table.briefing.seats))
    return render_template(
        "referee/ruling.html",
        table=table,
        ruling=asked,
        book=_book(),
        titles=TITLES,
        decision=table.decisions.get(asked.id, ""),
        most=MAX_DECISION,
        names=names,
        stories=stories,
    )


@blueprint.post("/_/rules/<ruling_id>/decision")
def decision(ruling_id: str) -> Response:
    text = " ".join(request.form.get("text", "").replace("\0", " ").split())
    if len(text) > MAX_DECISION:
        raise Refusal(_("A decision can have %(most)d characters at most.", most=MAX_DECISION), status=422)
    return _decide(ruling_id, text)


@blueprint.post("/_/rules/<ruling_id>/withdraw")
def withdraw(ruling_id: str) -> Response:
    return _decide(ruling_id, "")


def _decide(ruling_id: str, text: str) -> Response:
    table, asked = this_table(), _ruling_or_404(ruling_id)
    if table.edition not in asked.answers:
        abort(404)
    with store().writing():
        if table.decisions.get(asked.id, text) != text and not may("referee.withdraw"):
            raise host_only()
        store().decisions.set(table.edition, asked.id, text, table.saved)
    return done(table.url("ruling", ruling_id=asked.id, back=came_from()))


def _ruling_or_404(ruling_id: str) -> Ruling:
    return _in_own_cards(book(language()).rulings.get(ruling_id) or abort(404))


@blueprint.get("/box")
def box() -> str:
    """One question a page, with the answers so far in the address."""
    answers = {
        question: answer
        for question, choices in QUESTIONS.items()
        if (answer := request.args.get(question, "")) in (*choices, UNSURE)
    }
    found = identify(answers)
    choices = (*QUESTIONS[found.question], UNSURE) if found.question else ()
    return render_template(
        "referee/box.html", answers=answers, found=found, choices=choices, not_covered=NOT_COVERED
    )


@blueprint.get("/cheat-sheet")
def cheat_sheet() -> str:
    table, rulings = this_table(), _book()
    topics = rulings.by_topic(table.edition, table.briefing.on_cheat_sheet(table.own))
    return render_template("referee/cheat_sheet.html", table=table, book=rulings, topics=topics)
