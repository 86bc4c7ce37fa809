"""`phase10 score`."""

import json

import click

from scorer import Code, RuleError, parse_cards, score_sequence
from scorer.cards import Points
from scorer.editions import DEFAULT_EDITION, EDITIONS, edition_named
from scorer.numstop.sequence import Score
from webapp.messages import say
from webapp.messages.numstop import card_name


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
def command(cards: tuple[str, ...], game: str, edition: str, joker_first: bool, as_json: bool) -> None:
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
