"""The editor, worked as a person works it."""

import re

from playwright.sync_api import expect

from tests.browser.table import HEX_ON_SCREEN


class Editor:
    def __init__(self, page, server, game):
        self.page = page
        page.emulate_media(reduced_motion="reduce")
        self.panel = page.locator(".editor-body")
        self.faults = page.get_by_role("region", name="Faults")
        self.dialog = page.get_by_role("dialog")
        self.cells = {}
        page.goto(f"{server.url}/#/editor/{game}")

    def open(self, scenario, **fields):
        self.button("Open…").click()
        self.dialog.get_by_label("Scenario").select_option(label=scenario)
        for label, value in fields.items():
            self.dialog.get_by_label(f"Hexes {label}").fill(str(value))
        with self.page.expect_response(re.compile(r"/drafts$")) as reply:
            self.button("Open").click()
        sheets = [each["sheet"] for each in reply.value.json()["draft"]["sheets"]]
        self.cells = {cell["hex"]: {**cell, "sheet": n} for n, each in enumerate(sheets) for cell in each["cells"]}
        expect(self.dialog).to_have_count(0)
        self.page.wait_for_selector(".editor :is(.map, .tabletop)[data-ready]", state="attached")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tool(self, name, *choices):
        self.page.get_by_role("toolbar").get_by_role("button", name=name).click()
        for choice in choices:
            self.panel.get_by_role("button", name=choice, exact=True).click()

    def field(self, label):
        return self.panel.get_by_label(label, exact=True)

    def checked(self):
        expect(self.faults).to_have_attribute("aria-busy", "false")
        return self.faults

    def spot(self, *hexes):
        """On the screen, the middle of some hexes: of two it is their side, and of three their corner."""
        cells = [self.cells[hex] for hex in hexes]
        middle = {axis: sum(cell[axis] for cell in cells) / len(cells) for axis in "xy"}
        at = self.page.evaluate(HEX_ON_SCREEN, {**middle, "sheet": cells[0]["sheet"]})
        assert at["clear"], f"{hexes} cannot be seen"
        return at["x"], at["y"]

    def on_table(self, east, north):
        table = self.page.locator(".tabletop")
        x, y, scale = map(float, table.get_attribute("data-view").split())
        box = table.bounding_box()
        return box["x"] + x + east * scale, box["y"] + y - north * scale

    def click(self, hex):
        self.page.mouse.click(*self.spot(hex))

    def drag(self, *spots, button="left"):
        """Through hexes, or points on the screen."""
        first, *rest = (self.spot(spot) if isinstance(spot, str) else spot for spot in spots)
        self.page.mouse.move(*first)
        self.page.mouse.down(button=button)
        for spot in rest:
            self.page.mouse.move(*spot, steps=2)
        self.page.mouse.up(button=button)
