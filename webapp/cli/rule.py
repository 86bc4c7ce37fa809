"""`phase10 rule`."""

import json
from collections.abc import Iterator
from dataclasses import asdict

import click

from scorer import FoundRuling, find_rulings
from scorer.editions import DEFAULT_EDITION
from scorer.rulings.book import LANGUAGES, TITLES, Book, book, ruled_edition
from scorer.rulings.search import understand


# A question may start with a dash.
@click.command("rule", context_settings={"ignore_unknown_options": True})
@click.argument("question", nargs=-1, required=True)
@click.option("--edition", default=DEFAULT_EDITION.id, show_default=True, help=f"One of {', '.join(TITLES)}.")
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The answer's language. By default it is the question's.",
)
@click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
def rule_command(question: tuple[str, ...], edition: str, lang: str | None, as_json: bool) -> None:
    """Settle a dispute: ask in English, German or French, or give a ruling's id."""
    if unknown := [word for word in question if word.startswith("--") and " " not in word]:
        raise click.NoSuchOption(unknown[0])
    text = " ".join(question).strip()
    if not text:
        raise click.UsageError("the question is empty")
    found = find_rulings(text, edition, lang)
    rulings = book(lang or understand(text).language)
    if as_json:
        click.echo(json.dumps([asdict(ruling) for ruling in found]))
    elif found:
        click.echo("\n".join(_lines(rulings, *found)))
    else:
        topics = ", ".join(rulings.topics[topic] for topic in rulings.by_topic(ruled_edition(edition)))
        click.echo(rulings.no_ruling.format(topics=topics))


def _lines(rulings: Book, best: FoundRuling, *others: FoundRuling) -> Iterator[str]:
    yield from (best.answer,) if best.verdict else (best.question, f"  {best.answer}")
    yield f"  {best.reason}"
    yield f"  {best.source}"
    answers = rulings.rulings[best.id].answers
    for edition, differing in answers.items():
        if differing.rule != answers[best.edition].rule:
            yield f"  {TITLES[edition]}: {differing.rule}"
    for ruling in others:
        yield from ("", ruling.question, f"  {ruling.answer}")
