"""`phase10 check`."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from scorer.cards import parse_groups
from scorer.check.plays import Prospect
from scorer.check.verdict import RULINGS, Goal
from scorer.editions import DEFAULT_EDITION, EDITIONS, edition_named
from scorer.phases import Phase, PhaseList
from scorer.reasons import Code
from vision import PhotoError, Reading
from webapp.cli import reporting
from webapp.cli.reader import deck_option, model_option, reader_and_deck
from webapp.messages import say
from webapp.messages.check import need_text, opening_text, stands_for_text
from webapp.messages.terms import either, group_name, problem_text
from webapp.services.phase_check import NEXT_GROUP, Judgement, clusters_of, judge, judge_hand, places_of

_INVALID = 1


@click.command("check")
@click.argument("photo", required=False, type=click.Path(path_type=Path))
@click.option("--phase", type=int, help="The phase that the cards should make, from 1 to 10.")
@click.option("--needs", help="In place of --phase: any groups, such as set3+run4.")
@click.option("--hand", is_flag=True, help="The cards are a whole hand: can some of them be laid?")
@click.option("--runs-wrap", is_flag=True, help="The house rule that 1 follows 12.")
@click.option("--cards", help='In place of a photo, such as "R7 G7 W / B3 B4 Y5 R6".')
@click.option(
    "--edition", default=DEFAULT_EDITION.id, show_default=True, help=f"One of {', '.join(EDITIONS)}."
)
@model_option
@deck_option
@click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
def check_command(
    photo: Path | None,
    phase: int | None,
    needs: str | None,
    hand: bool,
    runs_wrap: bool,
    cards: str | None,
    edition: str,
    model: Path | None,
    deck: Path | None,
    as_json: bool,
) -> None:
    """Check whether laid cards make a phase. The exit status is 1 unless they do."""
    if (photo is None) == (cards is None):
        raise click.UsageError("give either a photo or --cards")
    if (phase is None) == (needs is None):
        raise click.UsageError("give either --phase or --needs")
    played = edition_named(edition).with_house_rules(runs_wrap=runs_wrap)
    if phase is None:
        goal = Goal.of(1, played, PhaseList("--needs", (Phase.parse(needs or ""),)).phases)
    else:
        goal = Goal.of(phase, played)
    title = f"phase {phase}" if phase else str(goal.phase)
    reading = _read(photo, model, deck) if photo else Reading()
    said = [word for group in parse_groups(cards or "") for word in (*map(str, group), NEXT_GROUP)]
    judgement = (judge_hand if hand else judge)(places_of(reading, said), goal)
    valid = judgement.valid
    doubts = [*_questions(judgement), *(() if valid else map(problem_text, reading.problems))]
    if as_json:
        click.echo(json.dumps(_fields(judgement) | {"sure": not doubts, "unknown": len(reading.unknown)}))
    else:
        click.echo("\n".join(_lines(judgement, goal, title, doubts)))
    if not valid:
        click.get_current_context().exit(_INVALID)


def _read(photo: Path, model: Path | None, deck: Path | None) -> Reading:
    reader, lessons = reader_and_deck(model, deck)
    with reporting(PhotoError, OSError, about=photo):
        reading = reader.read(photo, deck=lessons)
    if not (reading.cards or reading.unknown):
        raise click.ClickException(f"{photo}: no cards found")
    return reading


def _hand_fields(prospect: Prospect) -> dict[str, object]:
    return {
        "valid": prospect.can_lay,
        "groups": [[str(placed.card) for placed in laid.cards] for laid in prospect.groups],
        "reasons": [] if prospect.can_lay else [need_text(prospect)],
        "rulings": [] if prospect.can_lay else [RULINGS[Code.GROUP_SHORT]],
        "notes": [say(note.reason) for note in prospect.notes],
        "lacking": prospect.lacking,
        "completed_by": list(map(str, prospect.completed_by)),
    }


def _fields(judgement: Judgement) -> dict[str, object]:
    if judgement.prospect:
        return _hand_fields(judgement.prospect)
    verdict = judgement.verdict
    faults, notes = (verdict.faults, verdict.notes) if verdict else ((), ())
    groups = [[place.card for place in cluster] for cluster in clusters_of(judgement.counted)]
    if verdict and verdict.valid:
        groups = [[placed.card for placed in laid.cards] for laid in verdict.groups]
    return {
        "valid": verdict and verdict.valid,
        "groups": [list(map(str, group)) for group in groups],
        "reasons": [say(fault.reason) for fault in faults],
        "rulings": [fault.ruling for fault in faults],
        "notes": [say(note.reason) for note in notes],
    }


def _questions(judgement: Judgement) -> Iterator[str]:
    for place in judgement.doubts:
        if place.unknown:
            yield "A card is unknown. Teach it with `phase10 teach`, or give all the cards with --cards."
        elif place.card:
            yield f"Look again at the card read as {place.card}."
        else:
            yield f"There may be one more card: {either(place.choices)}."


def _lines(judgement: Judgement, goal: Goal, title: str, doubts: list[str]) -> Iterator[str]:
    if verdict := judgement.verdict:
        heading = f"{'valid' if verdict.valid else 'not valid'} as {title}"
        yield f"Probably {heading}." if doubts else f"{heading.capitalize()}."
    elif prospect := judgement.prospect:
        heading = f"{'can' if prospect.can_lay else 'cannot'} lay {title}"
        yield f"Probably {heading}." if doubts else f"{heading.capitalize()}."
        yield from () if prospect.can_lay else [f"  {need_text(prospect)}"]
        yield from (f"  {say(note.reason)}" for note in prospect.notes)
    else:
        yield f"No verdict on {title}."
    if doubts:
        yield f"  Read: {' '.join(str(place.card) for place in judgement.counted) or 'nothing'}"
    yield from (f"  {doubt}" for doubt in doubts)
    for finding in (*verdict.faults, *verdict.notes) if verdict else ():
        cards = "".join(f" {placed.card}" for placed in finding.offending)
        yield f"  {say(finding.reason)}{cards} [{finding.ruling}]"
    for laid, _ in judgement.groups:
        if laid.complete or judgement.prospect:
            wilds = {
                wild: f"{wild.card}={stands_for_text(laid, wild.position)}"
                for wild in laid.wilds
                if wild.position in laid.stands_for
            }
            cards = " ".join(wilds.get(placed, str(placed.card)) for placed in laid.cards)
            openings = " ".join(opening_text(opening, laid, goal.wilds) for opening in laid.openings)
            yield f"  {group_name(laid.group).capitalize()}: {cards}. {openings}".rstrip()
