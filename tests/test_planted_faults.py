"""scripts/faults.py: the faults that it draws, and that a planted one is live in its fork alone."""

import ast
import gc
from types import FunctionType

import pytest

from scripts import faults
from tests.showdown.positions import position

GAME = faults.SOURCE / "wartable" / "games" / "showdown"


def chapter(name):
    return faults.Chapter(GAME / "rules" / name, GAME)


def test_logic_is_altered_and_wording_asserts_and_annotations_are_not():
    (function,) = ast.parse("""
@lru_cache(8)
def rule(a: Literal[1], b=2):
    assert a > 0
    if a < 3 and not b:
        tell(f"{a + 1} left" if b else "none left")
    return max(a, b)
""").body
    found = [ast.unparse(new) for node, _ in faults.parts(function, function) for _, new in faults.changes(node)]
    assert found == ["False", "a < 3 or not b", "not b", "a < 3", "a <= 3", "4", "2", "b", "pass", "min(a, b)"]


def test_a_sample_takes_each_file_in_turn_and_follows_its_seed():
    chapters = [chapter(name) for name in ("losses.py", "victory.py", "bridges.py")]
    one, same, other = ([fault.id for fault in faults.sample(chapters, seed, 6)] for seed in (1, 1, 2))
    assert one == same != other
    assert [len({id.split()[0] for id in half}) for half in (one[:3], one[3:])] == [3, 3]


@pytest.mark.parametrize(
    ("change", "options"),
    [
        ("in MARKERS_TO_A_HEX: 2  ->  1", ["end"]),
        ("in targets: hexes.sort()  ->  pass", ["hex:1010", "hex:0101", "end"]),
    ],
)
def test_a_fault_in_a_constant_or_a_function_is_played_in_the_fork_and_nowhere_else(change, options):
    fault = next(fault for fault in chapter("bombardment.py").faults() if fault.change == change)

    def targets():
        units = "IN-INF1 1919, PA-INF1 1010, PA-INF2 0101"
        return position(units, "bombardment", india="aircraft+3", bombarded=["1010", "0101"]).options

    def with_the_fault():
        fault.plant([thing for thing in gc.get_objects() if type(thing) is FunctionType])
        yield targets()

    assert (faults.forked(with_the_fault), targets()) == (([options], 0), ["hex:0101", "hex:1010", "end"])
