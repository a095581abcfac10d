"""Any game screen worked by touch alone, or by keys alone. Each wraps a `Table`, which still does the looking."""

import time

from playwright.sync_api import Locator, expect

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
PHONE = {**TABLET, "viewport": {"width": 390, "height": 844}}
FINGER_PX = 44
MOST_TABS = MOST_JUMPS = 150
MOST_DRAGS = 40
DOUBLE_TAP_SECONDS = 0.5

# From now on these are errors in the console, which fail the test.
FORBID = """kinds => {
    for (const kind of ["keydown", "pointerdown", "pointermove", "wheel", "contextmenu"])
        addEventListener(kind, (event) => {
            const by = event.type === "keydown" ? "keys" : event.pointerType || "mouse";
            if (kinds.includes(by)) console.error(`${event.type} by ${by}`);
        }, true);
}"""
ON_SCREEN = """({ x, y, sheet }) => {
    const drawing = document.querySelector(`[data-sheet="${sheet}"]`);
    const at = new DOMPoint(x * 100, y * 100).matrixTransform(drawing.getScreenCTM());
    const free = (dx, dy) => document.elementFromPoint(at.x + dx, at.y + dy)?.closest(".map");
    const { left, top, right, bottom } = document.querySelector(".map").getBoundingClientRect();
    const column = document.querySelector(".column").getBoundingClientRect();
    const middle = [(left + (column.left > left ? column.left : right)) / 2, (top + bottom) / 2];
    return { at: [at.x, at.y], middle, clear: [-20, 20].every((by) => free(by, 0) && free(0, by)) };
}"""


class Fingers:
    """For a page opened with `TABLET` or `PHONE`. A mouse, a key or too small a control fails the test."""

    def __init__(self, table):
        self.table, self.page = table, table.page
        self.screen = self.page.context.new_cdp_session(self.page)
        self.page.evaluate(FORBID, ["mouse", "keys"])
        self.tapped = 0

    def tap(self, control):
        """A locator, or a button's name."""
        control = control if isinstance(control, Locator) else self.table.button(control)
        box = control.bounding_box()
        assert min(box["width"], box["height"]) > FINGER_PX - 1, f"{control} is {box['width']} by {box['height']}"
        # The page ignores the second half of a double tap, which would land on the next question.
        time.sleep(max(0, self.tapped + DOUBLE_TAP_SECONDS - time.monotonic()))
        control.tap()
        self.tapped = time.monotonic()

    def press(self, control):
        with self.table.acting():
            self.tap(control)

    def touch(self, *moments):
        """Each moment is where every finger is. All are lifted at the end."""
        down = 0
        for fingers in (*moments, []):
            kind = "touchEnd" if not fingers else "touchStart" if len(fingers) > down else "touchMove"
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
            self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            down = len(fingers)

    def drag(self, start, by):
        self.touch(*([(start[0] + by[0] * part, start[1] + by[1] * part)] for part in (0, 0.5, 1, 1)))

    def pinch(self, at, factor):
        """One finger stays at that point."""
        self.touch(*([at, (at[0] - 60 * spread, at[1])] for spread in (1, (1 + factor) / 2, factor)))

    def spot(self, hex):
        """Where a hex is on the screen, after dragging it into view."""
        for _ in range(MOST_DRAGS):
            self.page.wait_for_selector(".map:not([data-moving])")
            found = self.page.evaluate(ON_SCREEN, self.table.cells[hex])
            if found["clear"]:
                return found["at"]
            middle = found["middle"]
            self.drag(middle, [max(-150, min(150, to - at)) for to, at in zip(middle, found["at"], strict=True)])
        raise AssertionError(f"Dragging did not bring {hex} into view")

    def tap_hex(self, hex):
        self.page.touchscreen.tap(*self.spot(hex))

    def select(self, hex):
        """One tap, on a unit or a target."""
        with self.table.acting():
            self.tap_hex(hex)

    def choose(self, hex):
        """A tap that must only preview, and another at the same point of the screen."""
        revision, at = self.table.data["revision"], self.spot(hex)
        self.page.touchscreen.tap(*at)
        expect(self.page.locator(".tip")).to_contain_text("Tap again")
        assert self.table.data["revision"] == revision
        with self.table.acting():
            self.page.touchscreen.tap(*at)

    def answer(self, id):
        """A button of the card, tapped again if it asks for that."""
        button = self.page.locator(f'[data-choice="{id}"]')
        with self.table.acting():
            self.tap(button)
            if self.page.locator("[data-armed]").count():
                self.tap(button)
            self.confirm_if_asked()

    def end_phase(self):
        with self.table.acting():
            self.tap(self.page.locator("[data-ends-phase]"))
            self.confirm_if_asked()

    def confirm_if_asked(self):
        if self.table.button("Go back").count():
            self.tap(self.table.dialog.locator(".primary"))


class Keys:
    """Nothing is given the focus by script, and any pointer fails the test."""

    def __init__(self, table):
        self.table, self.page = table, table.page
        self.page.evaluate(FORBID, ["mouse", "touch"])

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def act(self, key):
        with self.table.acting():
            self.type(key)

    def tab_to(self, control, key="Tab"):
        """A locator, or a button's name. The focus must show when it gets there."""
        control = control if isinstance(control, Locator) else self.table.button(control)
        for _ in range(MOST_TABS):
            if control.evaluate("control => control.matches(':focus-visible')"):
                return
            self.type(key)
        raise AssertionError(f"{key} never came to {control}")

    def press(self, control):
        self.tab_to(control)
        self.act("Enter")

    def jump_to(self, place):
        """Steps the hex cursor through the places on offer until it is at this hex or box."""
        for _ in range(MOST_JUMPS):
            self.type("]")
            if self.page.locator(".map").get_attribute("data-keyed") == place:
                return
        raise AssertionError(f"{place} is not on offer")

    def choose(self, place):
        self.jump_to(place)
        self.act("Enter")

    select = choose

    def answer(self, id):
        self.type("j")
        self.tab_to(self.page.locator(f'[data-choice="{id}"]'))
        with self.table.acting():
            self.type("Enter")
            self.confirm_if_asked()

    def end_phase(self):
        with self.table.acting():
            self.type("e")
            self.confirm_if_asked()

    def confirm_if_asked(self):
        if self.table.button("Go back").count():
            self.type("Enter")
