"""`phase10 score` counts a hand, and `phase10 replay` a score sheet."""

import json
from collections.abc import Iterator
from datetime import date
from typing import BinaryIO

import click

from scorer import Code, RuleError, parse_cards, score_sequence
from scorer.cards import Points
from scorer.editions import DEFAULT_EDITION, EDITIONS, edition_named
from scorer.numstop.cards import Score
from scorer.sheets import MAX_SHEET_BYTES, Sheet
from scorer.tenphase import Game, Player, Status
from webapp.messages import say
from webapp.messages.numstop import card_name
from webapp.messages.tenphase import handicap_name


@click.command("score")
@click.argument("cards", nargs=-1, required=True)
@click.option(
    "--game",
    type=click.Choice(["phase-10", "num-stop"], case_sensitive=False),
    default="phase-10",
    show_default=True,
)
@click.option(
    "--edition", default=DEFAULT_EDITION.id, show_default=True, help=f"One of {', '.join(EDITIONS)}."
)
@click.option("--joker-first", is_flag=True, help="Num Stop: add the Joker's 20 before Num-X doubles.")
@click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
def score_command(cards: tuple[str, ...], game: str, edition: str, joker_first: bool, as_json: bool) -> None:
    """Count a leftover hand, such as "R7 B12 W S", or a Num Stop sequence."""
    if joker_first and game != "num-stop":
        raise click.UsageError("--joker-first needs --game num-stop")
    text = " ".join(cards)
    if game == "num-stop":
        score = score_sequence(text, joker_first=joker_first)
        click.echo(json.dumps(_sequence_json(score)) if as_json else _sequence_text(score))
    else:
        click.echo(_hand(text, edition_named(edition).points, as_json))


def _hand(text: str, points: Points, as_json: bool) -> str:
    hand = parse_cards(text)
    if not hand:
        raise RuleError(Code.NO_CARDS)
    if as_json:
        return json.dumps({"points": points.of(*hand), "cards": [str(card) for card in hand]})
    return f"{' + '.join(f'{card} ({points.of(card)})' for card in hand)} = {points.of(*hand)} points"


def _sequence_json(score: Score) -> dict[str, object]:
    return {
        "points": score.points,
        "bust": score.bust is not None,
        "reason": score.bust.code if score.bust else None,
        "must_draw": score.must_draw,
        "cards": [str(card) for card in score.sequence.cards],
    }


def _sequence_text(score: Score) -> str:
    lines = [", ".join(map(card_name, score.sequence.cards))]
    if score.bust:
        lines.append(f"Bust, 0 points: {say(score.bust)}.")
    else:
        lines.append(f"{score.sequence.arithmetic(joker_first=score.joker_first)} = {score.points} points")
    if score.must_draw:
        lines.append("It ends on a Rainbow: draw again before banking.")
    return "\n".join(filter(None, lines))


@click.command("replay")
@click.argument("sheet", type=click.File("rb"))
@click.option("--edition", help=f"One of {', '.join(EDITIONS)}.  [default: {DEFAULT_EDITION.id}]")
@click.option("--phases", type=int, help="An agreed number of phases.")
@click.option(
    "--fixed-rounds", is_flag=True, default=None, help="Everyone moves on each round; the lowest total wins."
)
@click.option("--finishers", type=int, help="Play on until this many have finished.")
@click.option("--stake", type=int, help="The tokens that the first wins and the last loses.")
@click.option("--forfeit", type=int, help="The tokens that leaving costs once round 2 has begun.")
@click.option("--tab", help="The workbook's tab, if several hold a game.")
@click.option("--encoding", help="Of text that is not Unicode, such as windows-1252.  [default: a guess]")
@click.option("--json", "as_json", is_flag=True, help="Answer in JSON, with a line for each game.")
def replay_command(
    sheet: BinaryIO, tab: str | None, encoding: str | None, as_json: bool, **options: object
) -> None:
    """Replay a score sheet (CSV or .xlsx; - for standard input). Options outrank its own rule lines."""
    answers = {name: value for name, value in (("tab", tab), ("encoding", encoding)) if value}
    read = Sheet(sheet.read(MAX_SHEET_BYTES + 1), answers)
    games = read.games(None, **options)
    about_sheet = [say(note) for note in read.notes()]
    for one in games:
        day = date.fromtimestamp(one.origin.began).isoformat() if one.origin.began else None
        notes = [*_notes(one.game), *about_sheet]
        if as_json:
            click.echo(json.dumps(_summary(one.game) | {"date": day, "notes": notes}))
        else:
            click.echo("\n".join(_report(one.game, day)))
    for note in () if as_json else about_sheet:
        click.echo(f"Note: {note}")


def _summary(game: Game) -> dict[str, object]:
    return {
        "status": game.status,
        "winners": [player.name for player in game.winners],
        "players": [_standing(game, player) for player in game.players],
        "edition": game.rules.edition.id,
        "rounds": len(game.rounds),
        "cut_short": game.cut_short,
    }


def _standing(game: Game, player: Player) -> dict[str, object]:
    standing: dict[str, object] = {"name": player.name, "total": player.total, "completed": player.completed}
    if game.status is Status.FINISHED:
        standing["place"] = player.place
    if player.tokens is not None:
        standing["tokens"] = player.tokens
    if handicap := player.handicap:
        listed = handicap.own_list.phases if handicap.own_list else ()
        standing["handicap"] = {"head_start": handicap.head_start, "phases": list(map(str, listed))}
    return standing


def _notes(game: Game) -> Iterator[str]:
    yield from map(say, game.notes)
    yield from (f"{one.name}: {handicap_name(one.handicap)}." for one in game.players if one.handicap)
    yield from (f"From round {change.round}: {say(change.reason)}" for change in game.changes)
    yield from dict.fromkeys(f"Round {asked.round}: {say(asked.reason)}" for asked in game.questions)
    for played in game.surplus:
        yield f"Round {played.number} comes after the end and does not count."


def _report(game: Game, day: str | None) -> Iterator[str]:
    yield f"{game.rules.edition.title}, {_state(game)}" + (f", played on {day}" if day else "")
    width = max(len(player.name) for player in game.players)
    for player in game.ranking:
        phases = f"{player.completed:>2} of {game.in_force.goal} phases"
        tokens = "" if player.tokens is None else f"  {player.tokens:+} tokens"
        left = f"  (left in round {player.left})" if player.left else ""
        yield f"{player.place:>2}. {player.name:<{width}}  {phases}  {player.total:>4} points{tokens}{left}"
    if game.why:
        yield say(game.why)
    yield from (f"Note: {note}" for note in _notes(game))


def _state(game: Game) -> str:
    if game.final_scores:
        return "final scores"
    if game.current is None and not game.rounds:
        return "ended before any round, with no winner"
    if game.current is None:
        return f"finished with round {len(game.rounds)}"
    if game.current.tiebreak:
        return f"a tie-break is due between {' and '.join(line.name for line in game.current.lines)}"
    return f"round {game.current.number} is next"
