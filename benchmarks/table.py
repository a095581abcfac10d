"""How fast the open table answers in `fulda`: from a click to the screen, and from frame to frame while panning.

Run from the repository's root as `python -m benchmarks.table`, with the client built. It drives a real server and
Chromium, with no graphics card, through the browser tests' own helpers.
"""

import argparse
import itertools
import os
import re
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

import wartable
from tests.browser.conftest import QUIET, find_chromium
from tests.browser.open_table import ON_SCREEN, OpenTable, sit_at
from tests.browser.serving import Server
from wartable.engine.game import Game

SIDE = "Blue"
PAN_STEPS, PAN_PIXELS = 60, 600
MOST_DRAGS = 60
# A message posted in an animation frame is heard once that frame has been painted.
TIME_THE_CLICK = """id => {
    const painted = () => new Promise(done => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done(performance.now());
        port2.postMessage(0);
    }));
    const shown = selector => new Promise(done => {
        const observer = new MutationObserver(() => {
            if (!document.querySelector(selector)) return;
            observer.disconnect();
            done(painted());
        });
        observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    });
    const selected = `[data-counter="${id}"][data-selected]`;
    const clicked = new Promise(done => addEventListener("pointerup", done, { once: true, capture: true }));
    const stages = [shown(selected), shown(`[data-state="asking"] [data-previewing="false"] ${selected}`)];
    const times = Promise.all([clicked, ...stages]).then(([click, ...ends]) => ends.map(end => end - click.timeStamp));
    const never = new Promise((_, fail) => setTimeout(fail, 10000, new Error(`The click did not select ${id}`)));
    window.timed = Promise.race([times, never]);
}"""
TIME_THE_FRAMES = """() => {
    const times = (window.frameTimes = []);
    const tick = time => times === window.frameTimes && times.push(time) && requestAnimationFrame(tick);
    requestAnimationFrame(tick);
}"""
FRAME_TIMES = "() => { const times = window.frameTimes; window.frameTimes = null; return times; }"


def played_to(turn: int) -> Game:
    """Blue's tactical phase in that turn of a game between two `staff` players."""
    game, staff = wartable.new_game("ww3", "fulda", 1), wartable.bot("staff", seed=1)
    while (game.state.turn, game.decision.side, game.decision.kind) != (turn, SIDE, "order"):
        game.apply(staff.choose(game))
    return game


def nearest_the_enemy(table: OpenTable, game: Game, count: int) -> list[str]:
    """The vehicles that can act and have the most to look at. A click on foot may mean that it is to be loaded."""
    counters = [counter for counter in table.view()["position"]["counters"] if not counter.get("box")]
    at = {counter["id"]: complex(*counter["stance"]["at"]) for counter in counters}
    enemy = [at[counter["id"]] for counter in counters if counter["side"] != SIDE]
    foot = {unit.id for unit in game.state.units if unit.make.kind == "foot"}
    able = [id for id in table.stands("can-act") if id in at and id not in foot]
    return sorted(able, key=lambda id: min(abs(at[id] - other) for other in enemy))[:count]


def spread(values: list[float]) -> str:
    ninetieth = statistics.quantiles(values, n=10, method="inclusive")[-1]
    return f"median {statistics.median(values):.0f} ms, 9 in 10 within {ninetieth:.0f}, longest {max(values):.0f}"


class Meter:
    """Processor time, which a busy machine disturbs less than it does the clock."""

    def __init__(self, table: OpenTable) -> None:
        self.server = Path(f"/proc/{table.server.process.pid}/stat")
        self.page = table.page.context.new_cdp_session(table.page)
        self.page.send("Performance.enable", {"timeDomain": "threadTicks"})
        self.spent = [0.0, 0.0]

    def _now(self) -> tuple[float, float]:
        ticks = self.server.read_text().rpartition(")")[2].split()[11:13]
        metrics = {metric["name"]: metric["value"] for metric in self.page.send("Performance.getMetrics")["metrics"]}
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), metrics["TaskDuration"]

    @contextmanager
    def running(self) -> Iterator[None]:
        before = self._now()
        yield
        self.spent = [spent + now - then for spent, now, then in zip(self.spent, self._now(), before, strict=True)]

    def each(self, count: int) -> str:
        server, page = (1000 * spent / count for spent in self.spent)
        return f"server {server:.0f} ms, the page's main thread {page:.1f} ms"


def at_rest(table: OpenTable) -> None:
    table.page.wait_for_selector(".tabletop[data-sharp]:not([data-moving])")
    table.settle()


def bring_into_view(table: OpenTable, id: str) -> None:
    """By dragging the table with the right button, which neither selects nor zooms."""
    mouse, size = table.page.mouse, table.page.viewport_size
    middle = size["width"] / 3, size["height"] / 2
    for _ in range(MOST_DRAGS):
        at = table.page.evaluate(ON_SCREEN, list(table.at(id)))
        x, y = (max(-250, min(250, to - now)) for to, now in zip(middle, (at["x"], at["y"]), strict=True))
        if max(abs(x), abs(y)) < 100:
            return
        mouse.move(*middle)
        mouse.down(button="right")
        mouse.move(middle[0] + x, middle[1] + y)
        mouse.up(button="right")
    raise RuntimeError(f"{id} could not be brought into view")


def clicks(table: OpenTable, ids: list[str], dropping: bool) -> None:
    meter, times = Meter(table), []
    for id in ids:
        if dropping and table.stands("selected"):
            table.press("Cancel")
        bring_into_view(table, id)
        table.point(id)
        at_rest(table)
        spot = table.spot(id)
        table.page.evaluate(TIME_THE_CLICK, id)
        with meter.running():
            table.page.mouse.click(*spot)
            times.append(table.page.evaluate("window.timed"))
    print(f"A click on a stand, with {'none' if dropping else 'another'} selected ({len(ids)} stands)")
    print(f"  selected, with its moves shaded: {spread([first for first, _ in times])}")
    print(f"  with its sight lines and chances: {spread([last for _, last in times])}")
    print(f"  processor time for each: {meter.each(len(ids))}")


def pan(table: OpenTable, name: str) -> None:
    meter, mouse, size = Meter(table), table.page.mouse, table.page.viewport_size
    x, y = size["width"] / 8, size["height"] / 2
    mouse.move(x, y)
    at_rest(table)
    mouse.down(button="right")
    table.page.evaluate(TIME_THE_FRAMES)
    with meter.running():
        for across, down in ((PAN_PIXELS, 100), (0, 0)) * 2:
            mouse.move(x + across, y + down, steps=PAN_STEPS)
    times = table.page.evaluate(FRAME_TIMES)
    mouse.up(button="right")
    frames = [later - earlier for earlier, later in itertools.pairwise(times)]
    print(f"Panning {name} ({len(frames)} frames)")
    print(f"  from frame to frame: {spread(frames)}")
    print(f"  processor time for each: {meter.each(len(frames))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turn", type=int, default=5, help="the turn to play up to (default 5)")
    parser.add_argument("--save", type=Path, help="a saved game in Blue's tactical phase, to use instead")
    parser.add_argument("--clicks", type=int, default=20)
    parser.add_argument("--window", type=int, nargs=2, default=(1366, 768), metavar=("WIDTH", "HEIGHT"))
    arguments = parser.parse_args()
    game = wartable.load(arguments.save) if arguments.save else played_to(arguments.turn)
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        server = Server(Path(home))
        server.start()
        try:
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=[*QUIET, "--disable-gpu"])
            page = browser.new_page(viewport=dict(zip(("width", "height"), arguments.window, strict=True)))
            table = sit_at(page, server, game, "human,staff")
            print(f"Turn {game.state.turn}, {len(game.state.stands)} stands, load average {os.getloadavg()[0]:.1f}")
            ids = nearest_the_enemy(table, game, arguments.clicks)
            clicks(table, ids, dropping=True)
            clicks(table, ids, dropping=False)
            pan(table, "close up, with a stand selected")
            table.press("Cancel")
            table.button(re.compile("^Show the whole")).click()
            pan(table, "the whole table")
        finally:
            server.stop()


if __name__ == "__main__":
    main()
