"""How long the lobby and each board take to open on loopback, in a browser that has nothing in its cache.

Run from the repository's root as `python -m benchmarks.opening`, with the client built. It drives a real server and
Chromium, with no graphics card, through the browser tests' own helpers. A time runs from the start of the navigation
until the page is painted: the lobby with Start game enabled, or a board with its question and all the terrain in view.
Each page is first opened on a server that has just started, and then again in fresh profiles.
"""

import argparse
import os
import statistics
import tempfile
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

import wartable
from benchmarks.long_game import last_turn, turn
from tests.browser.conftest import QUIET, find_chromium
from tests.browser.serving import Server
from wartable.engine.game import Game

LOBBY, BOARD = ".lobby-go:enabled", 'main.game[data-state="asking"] .map[data-ready]'
LOBBY_SECONDS, BOARD_SECONDS = 1, 2
LARGEST = "taiwan", "tactical", 30001  # with this seed it goes the whole way
# A message posted in an animation frame is heard once that frame has been painted.
TIME_THE_PAGE = """window.opened = new Promise(done => {
    const look = () => {
        if (!document.querySelector(%r)) return requestAnimationFrame(look);
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done(performance.now() / 1000);
        port2.postMessage(0);
    };
    requestAnimationFrame(look);
})"""
OPENED = """async () => {
    const never = new Promise((_, fail) => setTimeout(fail, 60000, new Error("The page did not open")));
    const seconds = await Promise.race([window.opened, never]);
    const fetched = performance.getEntries().filter(each => each.responseEnd <= seconds * 1000);
    return [seconds, fetched.reduce((sum, each) => sum + each.transferSize, 0)];
}"""


class Opening(NamedTuple):
    seconds: float
    fetched: float  # bytes
    server: float  # processor seconds, which a busy machine disturbs less than it does the clock
    page: float  # likewise, of its main thread


def processor_seconds(server: Server) -> float:
    ticks = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def open_once(browser: Browser, server: Server, address: str, ready: str) -> Opening:
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.add_init_script(TIME_THE_PAGE % ready)
        page = context.new_page()
        meter = context.new_cdp_session(page)
        meter.send("Performance.enable", {"timeDomain": "threadTicks"})
        before = processor_seconds(server)
        page.goto(f"{server.url}/{address}", wait_until="commit")
        seconds, fetched = page.evaluate(OPENED)
        metrics = {metric["name"]: metric["value"] for metric in meter.send("Performance.getMetrics")["metrics"]}
        return Opening(seconds, fetched, processor_seconds(server) - before, metrics["TaskDuration"])


def measure(browser: Browser, home: Path, name: str, id: str | None, times: int) -> None:
    address, ready, aim = (f"#/game/{id}", BOARD, BOARD_SECONDS) if id else ("", LOBBY, LOBBY_SECONDS)
    server = Server(home)
    server.start()
    try:
        first, *later = (open_once(browser, server, address, ready) for _ in range(1 + times))
    finally:
        server.stop()
    usual = Opening(*map(statistics.median, zip(*later, strict=True)))
    print(
        f"| {name} | {aim} s | {first.seconds:.2f} s | {usual.seconds:.2f} s | {usual.fetched / 1e3:,.0f} kB",
        f"| {first.server:.2f} s, {usual.server:.2f} s | {usual.page:.2f} s |",
        flush=True,
    )


def late_game(keep: Path | None) -> Game:
    if keep and keep.exists():
        return wartable.load(keep)
    game = last_turn(wartable.new_game(*LARGEST), LARGEST[-1])
    if keep:
        game.save(keep)
    return game


def stored(home: Path, games: list[Game]) -> list[str]:
    """Their ids, with a person at the seat that is to move."""
    server = Server(home)
    server.start()
    try:
        return [
            server.import_game(
                game, ",".join("human" if it == game.decision.side else "staff" for it in game.title.sides)
            )
            for game in games
        ]
    finally:
        server.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=5, choices=range(1, 101), metavar="N", help="after the first")
    parser.add_argument("--keep", type=Path, metavar="SAVE", help="keep the long game here; if it exists, use it")
    args = parser.parse_args()
    games = {title.title: wartable.new_game(title.id, seed=1) for title in wartable.games()}
    late = late_game(args.keep)
    games[f"{late.rules.scenario_title}, turn {turn(late)}"] = late
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        ids = stored(Path(folder), list(games.values()))
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=[*QUIET, "--disable-gpu"])
        print(f"Chromium {browser.version}, load average {os.getloadavg()[0]:.1f}, medians of {args.times}")
        print("| Page | Aim | First | Later | Fetched | Server's processor time: first, later | The page's |")
        print("|---|---|---|---|---|---|---|")
        for name, id in {"The lobby": None, **dict(zip(games, ids, strict=True))}.items():
            measure(browser, Path(folder), name, id, args.times)


if __name__ == "__main__":
    main()
