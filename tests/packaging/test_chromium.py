"""How `make test` comes by a browser. The installers are stand-ins, so nothing is installed."""

import os

import pytest

from scripts import chromium


class Machine:
    def __init__(self, folder):
        self.folder, self.tried, self.brings = folder, [], {}

    def program(self, name, status=0):
        (self.folder / name).write_text(f"#!/bin/sh\nexit {status}\n")
        (self.folder / name).chmod(0o755)
        return str(self.folder / name)

    def run(self, *command):
        installer = "apt-get" if "apt-get" in command else "playwright"
        if "install" in command:
            self.tried.append(installer)
            return installer in self.brings and bool(self.program(self.brings[installer]))
        return True


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("WARTABLE_CHROMIUM", raising=False)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(chromium, "run", machine.run)
    monkeypatch.setattr(chromium, "downloaded", lambda: chromium.runnable("downloaded"))
    return machine


def test_a_browser_that_is_there_is_used_and_a_named_one_comes_first(machine, monkeypatch):
    machine.program("chromium-browser", status=1)
    chrome, named = machine.program("google-chrome"), machine.program("mine")
    assert chromium.chromium() == chrome
    monkeypatch.setenv("WARTABLE_CHROMIUM", named)
    assert chromium.chromium() == named
    monkeypatch.setenv("WARTABLE_CHROMIUM", "absent")
    with pytest.raises(SystemExit, match="'absent', which cannot be run"):
        chromium.chromium()
    assert machine.tried == []


@pytest.mark.parametrize(
    ("has_apt", "brings", "tried"),
    [
        (True, {"apt-get": "chromium-headless-shell"}, ["apt-get"]),
        (True, {"apt-get": "chromium"}, ["apt-get"]),
        (True, {"playwright": "downloaded"}, ["apt-get", "apt-get", "playwright"]),
        (False, {"playwright": "downloaded"}, ["playwright"]),
    ],
)
def test_with_none_it_tries_apt_and_then_playwright(machine, has_apt, brings, tried):
    machine.brings = brings
    if has_apt:
        machine.program("apt-get")
    assert chromium.chromium() == str(machine.folder / brings[tried[-1]])
    assert machine.tried == tried


def test_when_nothing_works_it_fails_and_says_what_to_do(machine):
    with pytest.raises(SystemExit, match="WARTABLE_CHROMIUM"):
        chromium.chromium()
