"""The screen of a miniatures game, worked as a person works it. Places are metres east and north."""

import math
import re
import tempfile
from pathlib import Path

from playwright.sync_api import expect

import wartable
from tests import tables
from tests.browser.table import Table

ON_SCREEN = """([east, north]) => {
    const table = document.querySelector(".tabletop");
    const [x, y, k] = table.dataset.view.split(" ").map(Number);
    const { left, top } = table.getBoundingClientRect();
    const at = { x: left + x + east * k, y: top + y - north * k };
    return { ...at, clear: Boolean(document.elementFromPoint(at.x, at.y)?.closest(".tabletop")) };
}"""


def battle(blue, red, options=None, seed=1, works=None, **file):
    """Blue, in the south, is in its tactical phase on a bare table 6 km square. Each side is a list of groups."""
    bare = {"game": "ww3", "width": 6000, "depth": 6000, "zone": "temperate", "features": [], "short_groups": True}
    sides = {"phase": "tactical", "blue": {"groups": blue, **(works or {})}, "red": {"groups": red}}
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "battle.toml")).write_text(tables.toml({**bare, **sides, **file}), encoding="utf-8")
        return wartable.new_game("ww3", path, seed, options)


def sit_at(page, server, game, seats="human,random"):
    return OpenTable(page, server, server.import_game(game, seats))


def near(place, wanted, metres=20):
    """A pixel is about ten metres."""
    return math.dist(place, wanted) <= metres


class OpenTable(Table):
    def __init__(self, page, server, game_id=None):
        super().__init__(page, server, game_id)
        self.tip = page.locator(".tip")
        self.offers = page.get_by_role("region", name="Which of these?")
        self.inspector = page.get_by_role("region", name="Stand inspector")
        self.enemies = page.get_by_role("table", name="Enemies from here")
        self.chances = page.get_by_role("table", name="The chances")

    def counter(self, id):
        return self.page.locator(f'.battlefield [data-counter="{id}"]')

    def enemy(self, id):
        """Its row in the card."""
        return self.enemies.locator(f'[data-sight="{id}"]')

    def stands(self, state):
        return self.marked(f".battlefield [data-counter][data-{state}]", "counter")

    def at(self, id):
        return tuple(map(int, self.counter(id).get_attribute("data-at").split(",")))

    def facing(self, id):
        return int(self.counter(id).get_attribute("data-facing"))

    def log(self):
        return "\n".join(line["text"] for line in self.server.snapshot(self.id, self.data.get("seat"))["log"])

    def stance(self, id):
        return next(counter["stance"] for counter in self.view()["position"]["counters"] if counter["id"] == id)

    def asks(self, kind):
        expect(self.root).to_have_attribute("data-prompt", kind)
        expect(self.root).to_have_attribute("data-state", "asking")

    def spot(self, place):
        """Where a place or a stand is on the screen, with the table moved if it was out of sight."""
        if isinstance(place, str):
            if not self.counter(place).get_attribute("data-at"):
                self.counter(place).scroll_into_view_if_needed()
                box = self.counter(place).bounding_box()
                return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            place = self.at(place)
        self.page.wait_for_selector(".tabletop:not([data-moving])")
        if not (at := self.page.evaluate(ON_SCREEN, list(place)))["clear"]:
            self.button(re.compile("^Show the whole")).click()
            wanted = f"place => {{ const at = ({ON_SCREEN})(place); return at.clear && at; }}"
            at = self.page.wait_for_function(wanted, arg=list(place)).json_value()
        return at["x"], at["y"]

    def point(self, place):
        """Rests the pointer there until its preview has come."""
        self.page.mouse.move(*self.spot(place))
        self.settle()

    def settle(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        expect(self.page.locator(".battlefield")).to_have_attribute("data-previewing", "false")

    def click(self, place, holding=None):
        spot = self.spot(place)
        if holding:
            self.page.keyboard.down(holding)
        self.page.mouse.click(*spot)
        if holding:
            self.page.keyboard.up(holding)

    def tap(self, place):
        self.page.touchscreen.tap(*self.spot(place))

    def drag(self, start, end):
        self.spot(end)
        self.page.mouse.move(*self.spot(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(end), steps=3)
        self.page.mouse.up()

    def carry(self, start, end):
        """A drag that is played. It may begin with a selection, so the stand's place is what is awaited."""
        before = self.counter(start).get_attribute("data-at")
        self.drag(start, end)
        expect(self.page.locator(f'.tabletop [data-counter="{start}"][data-at="{before}"]')).to_have_count(0)
        self.wait()

    def select(self, id):
        self.choose(id)

    def tool(self, name):
        self.page.get_by_role("toolbar").get_by_role("button", name=name).click()

    def uncover(self):
        """At a shared screen, once the seat that is to answer has been fetched."""
        self.wait()
        super().uncover()

    def answer(self, id):
        with self.acting():
            self.page.locator(f'[data-choice^="{id}"]').first.click()
