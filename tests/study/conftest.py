import sys

import pytest

from wartable.cli import app
from wartable.study import bots


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    """Each test has its own current folder, and its own bots in it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    bots._maker.cache_clear()
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


@pytest.fixture
def command(capfd):
    """Runs a command in this process, which has the libraries loaded already. Its workers are real."""

    def run(*arguments):
        capfd.readouterr()
        app([*map(str, arguments)], standalone_mode=False)
        return capfd.readouterr()

    return run


@pytest.fixture
def no_page(monkeypatch):
    """For a test of something else: the charts take a second."""
    monkeypatch.setattr("wartable.study.page.page", lambda *_: "")
