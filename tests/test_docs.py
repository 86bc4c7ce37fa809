import doctest
import re
import shlex
import shutil
from pathlib import Path

import click
from click.testing import CliRunner

from webapp.cli import cli

ROOT = Path(__file__).parents[1]
PAGES = [
    *ROOT.glob("docs/*.md"),
    *ROOT.glob("README.md"),
    ROOT / "models/README.md",
    ROOT / "datasets/README.md",
]


def test_every_command_is_in_the_manual():
    page = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
    assert [name for name in cli.list_commands(click.Context(cli)) if f"`phase10 {name}" not in page] == []


def test_every_page_is_in_the_readme():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_its_heading():
    links = [
        (page.parent / file if file else page, anchor)
        for page in PAGES
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [file for file, _ in links if not file.exists()] == []
    assert [(file.name, anchor) for file, anchor in links if anchor and anchor not in anchors(file)] == []


def examples(language):
    manual = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    found = re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)
    assert found
    return found


def test_the_commands_print_what_the_manual_shows():
    for example in examples("console"):
        command, _, output = example.removeprefix("$ phase10 ").partition("\n")
        assert CliRunner().invoke(cli, shlex.split(command)).output == output


def test_the_manuals_sheets_are_read(tmp_path):
    for example in examples("csv"):
        hands = "round,player,cards\n1,Anna,out\n1,Ben,W\n" if example.startswith("rule,") else ""
        (sheet := tmp_path / "sheet.csv").write_text(example + hands)
        result = CliRunner().invoke(cli, ["replay", str(sheet)])
        assert result.exit_code == 0, result.output


def test_the_examples_of_the_library_run(tmp_path, monkeypatch):
    shutil.copy(ROOT / "datasets/samples/hand.jpg", tmp_path)
    monkeypatch.chdir(tmp_path)
    session = "\n".join(examples("pycon"))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, "library", None, 0))
    assert result == (0, session.count(">>> "))
