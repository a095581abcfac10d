"""Every rule of every installed game is cited by its code and has a test, and every rule that anything cites exists.

Marks are read from the test files' text, so the answer is the same whichever tests are being run, and by whom.
"""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

import wartable
from scripts import rule as finder
from wartable.engine.reference import reference

TESTS = Path(__file__).parent
DOCS = TESTS.parent / "docs"

each_game = pytest.mark.parametrize("title", wartable.games(), ids=lambda title: title.id)


def marks_in(source):
    """The (game, id) pairs in the decorators of a file's tests. A test that may be skipped or fail proves nothing."""
    found = set()
    for test in ast.walk(ast.parse(source)):
        if isinstance(test, ast.FunctionDef | ast.AsyncFunctionDef) and test.name.startswith("test"):
            decorators = [node for decorator in test.decorator_list for node in ast.walk(decorator)]
            if any(isinstance(node, ast.Attribute) and node.attr in ("skip", "skipif", "xfail") for node in decorators):
                continue
            for node in decorators:
                if isinstance(node, ast.Call) and ast.unparse(node.func) == "pytest.mark.rule":
                    game, *ids = map(ast.literal_eval, node.args)
                    found |= {(game, id) for id in ids}
    return found


@cache
def marks():
    return {path: marks_in(path.read_text(encoding="utf-8")) for path in TESTS.rglob("test_*.py")}


def inventory(title):
    return {rule.id for rule in reference(title).rules}


def id_pattern(title):
    """Numbered ids, and those named for one of the game's sections, such as effect-a."""
    named = "".join({f"|{rule.section}" for rule in reference(title).rules if rule.section.isalpha()})
    return re.compile(rf"(?<![\w.-])(?:S?\d+(?:\.\d+)+|[A-Z]{{3}}{named})-[a-z](?![\w-])")


def test_marks_are_read_from_tests_that_run_and_from_nothing_else():
    source = """
@pytest.mark.rule("a", "1.0-a", "1.0-b")
@pytest.mark.parametrize("n", [pytest.param(1, marks=pytest.mark.rule("b", "2.0-a"))])
def test_counted(n): ...
@pytest.mark.rule("a", "3.0-a")
def helper(): ...
@pytest.mark.skip
@pytest.mark.rule("a", "4.0-a")
def test_skipped(): ...
# @pytest.mark.rule("a", "5.0-a")
"""
    assert marks_in(source) == {("a", "1.0-a"), ("a", "1.0-b"), ("b", "2.0-a")}


@each_game
def test_every_rule_has_a_test(title):
    tested = {id for found in marks().values() for game, id in found if game == title.id}
    assert sorted(inventory(title) - tested) == []


@each_game
def test_every_rule_is_cited_where_it_is_kept(title):
    cited = {id for id, places in finder.citations(title).items() if any(place.enforces for place in places)}
    assert sorted(inventory(title) - cited) == []


def test_an_id_leads_to_its_code_and_its_tests():
    found = "\n".join(finder.describe(wartable.games()[0], "8.3.1-f"))
    assert re.search(r"rules/retreat\.py:\d+ _displace\n", found) and "Chains of displacement" in found
    assert "tests/showdown/test_retreat.py::test_" in found and "tests/ipw" not in found


def test_every_mark_names_a_known_game_and_rule():
    known = {(title.id, id) for title in wartable.games() for id in inventory(title)}
    assert {path.name: found - known for path, found in marks().items() if found - known} == {}


@each_game
def test_rules_and_rulings_are_numbered_once_each(title):
    book = reference(title)
    assert len(inventory(title)) == len(book.rules) > 0
    assert [ruling.number for ruling in book.rulings] == list(range(1, len(book.rulings) + 1))


@each_game
def test_every_ruling_bears_on_rules_that_exist(title):
    assert {id for ruling in reference(title).rulings for id in ruling.rules} - inventory(title) == set()


@each_game
def test_every_rule_that_the_source_the_pack_or_the_games_page_cites_exists(title):
    paths = [path for kind in ("py", "csv", "toml") for path in title.folder.parent.rglob(f"*.{kind}")]
    cited = {
        (path.name, id)
        for path in (*paths, DOCS / f"{title.id}.md")
        for id in id_pattern(title).findall(path.read_text(encoding="utf-8"))
    }
    known = inventory(title)
    assert {id for _, id in cited} >= known, "the pattern must match every id of this game"
    assert sorted((name, id) for name, id in cited if id not in known) == []
