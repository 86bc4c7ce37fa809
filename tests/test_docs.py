import doctest
import re
import shutil
from pathlib import Path

import click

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


def test_the_examples_of_the_library_run(tmp_path, monkeypatch):
    shutil.copy(ROOT / "datasets/samples/hand.jpg", tmp_path)
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, "library", None, 0)
    )
    assert result == (0, page.count(">>> "))
