"""`pytest --rule 8.3-a` runs only the tests that are marked with that rule."""

import gc
import os
import signal
import sys

import pytest

# The tests start many Pythons, and none should compile again what another has compiled.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# A general that falls back on its staff fails a test, in a command or a worker as it does here.
os.environ["PYTHONWARNINGS"] = "error:The general"
# Whole games are kept as thousands of clones, which the collector would otherwise walk again and again.
gc.set_threshold(50_000)
# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--rule", action="append", default=[], metavar="ID", help="run only the tests of this rule id")


def pytest_collection_modifyitems(config, items):
    items.sort(key=lambda item: "whole_game" not in item.path.name)  # the longest must not be left to run alone
    if not int(os.environ.get("WARTABLE_SOAK", "0")):
        for item in (item for item in items if item.get_closest_marker("soak")):
            item.add_marker(pytest.mark.skip(reason="`make soak` runs it"))
    if wanted := set(config.getoption("--rule")):
        marked = {item for item in items if any(wanted & set(mark.args[1:]) for mark in item.iter_markers("rule"))}
        config.hook.pytest_deselected(items=[item for item in items if item not in marked])
        items[:] = [item for item in items if item in marked]
