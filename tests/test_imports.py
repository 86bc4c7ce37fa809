"""Which folder may import what, and how modules are named."""

import ast
import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TRAINING_ONLY = {"torch", "ultralytics", "onnx"}
SOURCES = [
    path for folder in ("scorer", "vision", "webapp", "scripts") for path in (ROOT / folder).rglob("*.py")
]

LISTS_OF_GAMES = {"scorer/__init__.py", "scorer/kinds.py", "webapp/views/navigation.py"}
ALSO_OWN = {
    "tenphase": r"scorer/sheets/|webapp/(cli/replay|views/referee/check)\.py"
    r"|webapp/services/(drafts|exports|imports|labels|photos)\.py|webapp/(services|store)/tables\.py",
    "numstop": r"webapp/cli/sequence_report\.py",
}
"""Besides the modules that bear a game's name: what exists for that game alone."""


def imports(folder):
    """Pairs of a file and a module that it imports, anywhere in it."""
    found = set()
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            file = path.relative_to(ROOT).as_posix()
            if isinstance(node, ast.Import):
                found |= {(file, alias.name) for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{file} has a relative import"
                found |= {(file, _module(node.module, alias.name)) for alias in node.names}
    assert found
    return found


def _module(parent, name):
    """`from a import b` imports the module `a.b`, if there is one."""
    path = ROOT / parent.replace(".", "/") / name
    return (
        f"{parent}.{name}"
        if name.islower() and (path.is_dir() or path.with_suffix(".py").exists())
        else parent
    )


def within(module, *parents):
    return any(module == parent or module.startswith(f"{parent}.") for parent in parents)


def package(module):
    return module.partition(".")[0]


def test_the_rules_import_no_other_folder_and_neither_flask_nor_opencv():
    allowed = {
        "scorer",
        "chardet",
        "dateutil",
        "numpy",
        "openpyxl",
        "snowballstemmer",
        *sys.stdlib_module_names,
    }
    assert {pair for pair in imports("scorer") if package(pair[1]) not in allowed} == set()


def test_vision_takes_only_the_card_type_from_the_rules():
    used = {module for _, module in imports("vision") if package(module) in ("scorer", "webapp", "flask")}
    assert used <= {"scorer.cards", "scorer.reasons"}


def test_only_training_imports_the_train_extra():
    users = {
        file
        for file, module in imports("vision") | imports("webapp")
        if package(module) in TRAINING_ONLY or module.startswith("vision.training")
    }
    assert {file for file in users if not file.startswith("vision/training/")} == {"webapp/cli/train.py"}


@pytest.mark.parametrize(
    ("layer", "below"),
    [
        ("store", ()),
        ("services", ("store",)),
        ("messages", ()),
        ("cli", ("store", "services", "messages")),
    ],
)
def test_a_layer_imports_only_those_below_it(layer, below):
    allowed = [f"webapp.{name}" for name in (layer, *below)]
    upward = {
        file
        for file, module in imports(f"webapp/{layer}")
        if within(module, "webapp") and not within(module, *allowed)
    }
    assert upward <= {"webapp/cli/opening.py", "webapp/cli/serve.py", "webapp/cli/site.py"}


def test_the_store_and_the_services_need_no_flask_and_no_command_imports_a_view():
    used = {package(module) for _, module in imports("webapp/store") | imports("webapp/services")}
    assert not used & {"flask", "flask_babel", "werkzeug", "jinja2"}
    assert [file for file, module in imports("webapp/cli") if within(module, "webapp.views")] == []


@pytest.mark.parametrize("game", ALSO_OWN)
def test_only_a_games_own_modules_and_the_lists_of_games_import_it(game):
    users = {file for file, module in imports("scorer") | imports("webapp") if game in module.split(".")}
    strangers = {file for file in users if not re.search(rf"/{game}[/.]|{ALSO_OWN[game]}", file)}
    assert strangers <= LISTS_OF_GAMES


def test_no_module_has_a_leading_underscore():
    parts = {part for path in SOURCES for part in path.relative_to(ROOT).parts}
    assert {part for part in parts if part.startswith("_")} == {"__init__.py", "__main__.py"}
