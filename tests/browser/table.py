"""The game screen, worked as a person works it."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

STEADY = ("asking", "covered", "over", "replay")
APART = (*STEADY, "waiting")  # with another person at the other seat

HAS_MOVED_ON = """([before, steady]) => {
    const { seat, revision, state } = document.querySelector("main.game").dataset;
    return steady.includes(state) && `${seat} ${revision} ${state}` !== before;
}"""
# The map's drawing has a hundred units to a hex.
HEX_ON_SCREEN = """({ x, y, sheet }) => {
    const drawing = document.querySelector(`[data-sheet="${sheet}"]`);
    const at = new DOMPoint(x * 100, y * 100).matrixTransform(drawing.getScreenCTM());
    return { x: at.x, y: at.y, clear: Boolean(document.elementFromPoint(at.x, at.y)?.closest(".map")) };
}"""


class Table:
    def __init__(self, page, server, game_id=None):
        """Opens the game, or takes up the one that the page is about to show."""
        self.page, self.server = page, server
        page.emulate_media(reduced_motion="reduce")
        if game_id:
            page.goto(f"{server.url}/#/game/{game_id}")
        self.root = page.locator("main.game")
        self.prompt = page.locator(".prompt")
        self.refusal = page.locator(".refusal")
        self.saving = page.locator(".saving")
        self.card = page.get_by_role("region", name="The question")
        self.dice = page.get_by_role("region", name="The dice")
        self.inspector = page.get_by_role("region", name="Hex inspector")
        self.cover = page.get_by_role("region", name="Handover")
        self.dialog = page.get_by_role("dialog")
        self.steady = APART if server.hosted else STEADY
        self.wait()
        self.id = re.search(r"#/game/([\w-]+)", page.url)[1]
        board = server.call("GET", f"/api/games/{self.id}/board")
        self.cells = {
            cell["hex"]: {**cell, "sheet": n} for n, sheet in enumerate(board["sheets"]) for cell in sheet["cells"]
        }

    def wait(self, *states):
        expect(self.root).to_have_attribute("data-state", re.compile("|".join(states or self.steady)))
        self.page.wait_for_selector(".map[data-ready]", state="attached")

    def hold_replays(self):
        """Slows replays to a standstill, so that none ends before the test has looked at it."""
        self.page.evaluate("localStorage.setItem('wartable.replay-speed', 0.001)")
        self.reload()

    def reload(self):
        self.page.reload()
        self.wait()

    @property
    def data(self):
        return self.root.evaluate("root => ({ ...root.dataset })")

    def view(self):
        """What the server holds for the seat on show."""
        return self.server.snapshot(self.id, self.data.get("seat"))["view"]

    @contextmanager
    def acting(self):
        """Waits, after the block, for the page to come to rest at something new."""
        data = self.data
        yield
        self.page.wait_for_function(
            HAS_MOVED_ON, arg=[f"{data['seat']} {data['revision']} {data['state']}", self.steady]
        )

    def button(self, name):
        if isinstance(name, str):
            name = re.compile(f"^{re.escape(name)}( Cannot be undone)?$")
        return self.page.get_by_role("button", name=name)

    def press(self, name):
        with self.acting():
            self.button(name).click()

    def counter(self, id):
        return self.page.locator(f'.map [data-counter="{id}"]')

    def where(self):
        """The hex of every counter on the map."""
        pairs = self.page.locator(".map [data-counter]").evaluate_all(
            "all => all.map(({ dataset }) => [dataset.counter, dataset.at])"
        )
        return dict(pairs)

    def marked(self, selector, attribute):
        return sorted(self.page.locator(selector).evaluate_all(f"all => all.map(each => each.dataset.{attribute})"))

    def highlighted(self):
        return self.marked(".map [data-hex]:not([data-across])", "hex")

    def spot(self, *hexes):
        """The point of the screen amid these hexes, with the map moved if it was out of sight."""
        middle = {axis: sum(self.cells[hex][axis] for hex in hexes) / len(hexes) for axis in "xy"}
        middle["sheet"] = self.cells[hexes[0]]["sheet"]
        self.page.wait_for_selector(".map:not([data-moving])")
        if not (at := self.page.evaluate(HEX_ON_SCREEN, middle))["clear"]:
            self.button("Show the whole play area").click()
            at = self.page.wait_for_function(
                f"middle => {{ const at = ({HEX_ON_SCREEN})(middle); return at.clear && at; }}", arg=middle
            ).json_value()
        return at["x"], at["y"]

    def point(self, hex):
        self.page.mouse.move(*self.spot(hex))

    def click(self, *hexes):
        self.page.mouse.click(*self.spot(*hexes))

    def choose(self, *hexes):
        with self.acting():
            self.click(*hexes)

    def select(self, id):
        self.choose(self.counter(id).get_attribute("data-at"))

    def move(self, id, hex):
        self.select(id)
        self.choose(hex)

    def end_phase(self):
        with self.acting():
            self.page.locator("[data-ends-phase]").click()
            self.confirm_if_asked()

    def confirm_if_asked(self):
        question = self.dialog.filter(has=self.button("Go back"))
        if question.count():
            question.locator(".primary").click()

    def uncover(self):
        if self.data["state"] == "covered":
            self.press(re.compile("^I am"))

    def menu(self, item):
        self.button("Menu").click()
        self.button(item).click()
        expect(self.page.locator("#game-menu")).to_be_hidden()
