"""The system's Chromium against a real server. Any error in a page's console fails the test."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.chromium import NAMES
from tests.browser.hosting import Host, Seat
from tests.browser.serving import Server
from tests.browser.table import Table

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE_MS = 30_000
# Chromium itself reports every reply of 400 or more, and a refused action is an ordinary part of play.
REFUSED_ACTION = r"status of (409|422) .*/actions"
# The map's tiles are the only opaque canvases, and the client leaves a tile blank if it gets no context.
REFUSE_OPAQUE_CANVASES = """{
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return options?.alpha === false ? null : getContext.call(this, kind, options);
    };
}"""

expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    named = os.environ.get("WARTABLE_CHROMIUM")
    found = next(filter(None, map(shutil.which, [named] if named else NAMES)), None)
    if not found:
        looked = f"WARTABLE_CHROMIUM is {named!r}, which cannot be run" if named else "there is none on PATH"
        pytest.fail(f"The browser tests need Chromium, and {looked}. Install it or set WARTABLE_CHROMIUM.", False)
    return found


@pytest.fixture(scope="module")
def browser():
    """By the module, because Playwright holds the thread's event loop, which other tests need."""
    path = find_chromium()
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=[*QUIET, "--disable-gpu"])
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests that leave it running."""
    running = Server(tmp_path_factory.mktemp("home"))
    running.start()
    yield running
    running.stop()


@pytest.fixture
def own_server(tmp_path):
    """An empty server, which the test may kill and start again."""
    running = Server(tmp_path)
    running.start()
    yield running
    running.stop()


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """One hosted server, with its limits lifted, for all the tests that leave it running."""
    running = Host(tmp_path_factory.mktemp("host"), REQUESTS_PER_MINUTE=0, GAMES_PER_DAY=0)
    running.start()
    yield running
    running.stop()


@pytest.fixture
def own_host(tmp_path):
    """Starts an empty hosted server with the given settings."""
    started = []

    def start(**settings):
        started.append(Host(tmp_path, **settings))
        started[-1].start()
        return started[-1]

    yield start
    for running in started:
        running.stop()


@pytest.fixture
def expected_errors():
    """Patterns of the console errors that a test brings about on purpose: append to it."""
    return [REFUSED_ACTION]


@pytest.fixture
def bare_ground():
    """Leaves the terrain under the pieces unpainted, which saves a third of a page's cost. For tests of play."""


@pytest.fixture
def new_page(browser, expected_errors, request):
    """Opens a page in a fresh profile. Options are those of Playwright's `new_context`."""
    contexts, errors = [], []

    def hear(message):
        if message.type == "error":
            errors.append(f"{message.text} {message.location['url']}")

    def open_page(**options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options})
        context.set_default_timeout(PATIENCE_MS)
        if "bare_ground" in request.fixturenames:
            context.add_init_script(REFUSE_OPAQUE_CANVASES)
        context.on("console", hear)
        context.on("weberror", lambda failure: errors.append(f"{failure.error.message}\n{failure.error.stack}"))
        contexts.append(context)
        return context.new_page()

    yield open_page
    unexpected = [error for error in errors if not any(re.search(pattern, error) for pattern in expected_errors)]
    for context in contexts:
        context.close()
    assert not unexpected


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def sit(page, server):
    """Imports a game and opens it in `page`."""
    return lambda game, seats="human,random", name="": Table(page, server, server.import_game(game, seats, name))


@pytest.fixture
def meet(new_page, host):
    """Seats Asha and Bilal at a game, each in a browser of their own. See `Host.pair`."""
    return lambda game="showdown", on=host, table=Table, **more: [
        Seat(on, token).sit(new_page(), table) for token in on.pair(game, **more)
    ]
