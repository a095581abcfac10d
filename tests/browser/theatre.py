"""The game screen of a game with stacks, boxes and a table too large to play from in one view."""

from tests.browser.table import HEX_ON_SCREEN, Table

MIDDLE = {"x": 500, "y": 430}
LONGEST_DRAG = 440
MOST_DRAGS = 40


class Theatre(Table):
    def __init__(self, page, server, game_id=None):
        super().__init__(page, server, game_id)
        self.tray = page.locator(".map-tray")
        self.shortlist = page.get_by_role("region", name="Which of these?")
        self.supply = page.get_by_role("region", name="Supply")

    def _in_view(self, locate):
        """Drags the map until the point that `locate` gives is near the middle, and gives that point."""
        mouse = self.page.mouse
        for _ in range(MOST_DRAGS):
            self.page.wait_for_selector(".map:not([data-moving])")
            at = locate()
            if at["clear"]:
                return at["x"], at["y"]
            if self.tray.count():
                self.button("Close the stack").click()
                continue
            pull = {axis: max(-LONGEST_DRAG, min(LONGEST_DRAG, MIDDLE[axis] - at[axis])) for axis in "xy"}
            mouse.move(*(MIDDLE[axis] - pull[axis] / 2 for axis in "xy"))
            mouse.down()
            mouse.move(*(MIDDLE[axis] + pull[axis] / 2 for axis in "xy"), steps=2)
            mouse.up()
        raise AssertionError("Dragging the map did not bring it into view")

    def _element(self, element, across=0.5, down=0.5):
        return self._in_view(
            lambda: element.evaluate(
                """(element, [across, down]) => {
                    const { left, top, width, height } = element.getBoundingClientRect();
                    const [x, y] = [left + width * across, top + height * down];
                    return { x, y, clear: Boolean(document.elementFromPoint(x, y)?.closest(".map")) };
                }""",
                [across, down],
            )
        )

    def spot(self, place):
        if place not in self.cells:
            return self._element(self.page.locator(f'[data-box="{place}"]'), down=0.08)
        return self._in_view(lambda: self.page.evaluate(HEX_ON_SCREEN, self.cells[place]))

    def places(self):
        """Where the server has each counter."""
        return {each["id"]: each["hex"] or each["box"] for each in self.view()["position"]["counters"]}

    def click_counter(self, id):
        """On the table if it lies alone or in a box, and otherwise in its opened stack."""
        places = self.places()
        place = places[id]
        if place not in self.cells or list(places.values()).count(place) == 1:
            self.page.mouse.click(*self._element(self.counter(id)))
            return
        if self.tray.filter(has=self.page.locator(f'[data-counter="{id}"]')).count() == 0:
            self.page.mouse.click(*self.spot(place), button="right")
        self.tray.locator(f'[data-counter="{id}"]').click()

    def select(self, id):
        with self.acting():
            self.click_counter(id)

    def give(self, choice):
        """Works whichever control stands for one of the question's choices."""
        prompt = self.view()["prompt"]
        place = choice.get("hex") or choice.get("box")
        pick = next((pick for pick in prompt["picks"] if pick["answer"] == choice["id"]), None)
        button = self.page.locator(f'[data-choice="{choice["id"]}"]')
        with self.acting():
            if pick:
                self.page.locator(f'[data-pick="{pick["id"]}"]').click()
            elif choice.get("counter"):
                self.click_counter(choice["counter"])
            elif place:
                self.click(place)
                if self.shortlist.count():
                    button.click()
            elif choice.get("ends_phase"):
                self.page.locator("[data-ends-phase]").click()
            else:
                button.click()
            if choice.get("warning"):
                self.dialog.locator(".primary").click()
