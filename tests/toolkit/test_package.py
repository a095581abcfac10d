"""The fifth game as an installed package, and packages that are broken."""

import ast
import json
import re

import pytest

from tests.manual import ROOT
from tests.toolkit.installing import EXAMPLE, add_package, install, python
from wartable import toolkit

PAGE = ROOT / "docs" / "adding-a-game.md"
BROKEN = {
    "crashes": ("1 / 0", "ZeroDivisionError"),
    "exits": ("raise SystemExit(3)", "SystemExit(3)"),
    "other": ("GAME = 7", "other:GAME is not a registered game"),
    "aimpostor": (
        "import dataclasses, millford\nGAME = dataclasses.replace(millford.GAME, id='showdown')",
        "already has a game with the id 'showdown'",
    ),
    "packless": (
        "import dataclasses, pathlib, millford\n"
        "GAME = dataclasses.replace(millford.GAME, id='packless', folder=pathlib.Path('nowhere'))",
        "Cannot read nowhere",
    ),
}
LISTING = """
import json, wartable
from wartable.server.lobby import catalog
try:
    wartable.new_game("crashes")
except wartable.WartableError as error:
    release = wartable.new_game("millford").record().header.release
    print(json.dumps([[entry.title for entry in catalog()], str(error), release]))
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return install(tmp_path_factory.mktemp("installed"))


def test_the_page_is_the_package_and_its_examples_run(installed, tmp_path):
    python(installed, tmp_path, "-m", "tests.manual", PAGE)
    assert (tmp_path / "millford.wartable").exists()


def test_it_passes_the_conformance_suite(installed):
    suite = ["tests/conformance/test_conformance.py", "-k", "millford", "-q", "-p", "no:cacheprovider"]
    done = python(installed | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}, ROOT, "-m", "pytest", *suite)
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) >= 20


def test_it_imports_only_the_toolkit_whose_every_member_is_on_the_page():
    tree = ast.parse((EXAMPLE / "millford" / "__init__.py").read_text())
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert [node.module for node in imports] == ["wartable.toolkit"]
    members = {*toolkit.__all__, *vars(toolkit.HexGame), *toolkit.HexGame.__annotations__} - {"eliminated"}
    described = set(re.findall(r"`(\w+)[`(]", PAGE.read_text("utf-8").partition("## The toolkit")[2]))
    assert {name for name in members if not name.startswith("_")} <= described


def test_a_broken_package_costs_only_its_own_game(tmp_path):
    variables = install(tmp_path)
    for name, (code, _) in BROKEN.items():
        add_package(tmp_path, name, code)
    done = python(variables, tmp_path, "-c", LISTING)
    titles, refusal, release = json.loads(done.stdout)
    assert titles == ["Showdown", "Indo-Pakistani Wars", "World War 3", "Next War: Taiwan", "Millford"]
    assert "from the package crashes cannot be loaded: ZeroDivisionError" in refusal
    assert release == "millford 1.0"
    warnings = {line.split()[2]: line for line in done.stderr.splitlines()}
    assert warnings.keys() == BROKEN.keys()
    assert all(cause in warnings[name] for name, (_, cause) in BROKEN.items())
