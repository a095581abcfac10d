"""A lesson, worked as a person works it. Whatever is clicked must be in sight already: the map is never dragged."""

import re
import time

from playwright.sync_api import expect

from tests.browser.hands import DOUBLE_TAP_SECONDS
from wartable.lessons import script
from wartable.lessons.pointing import pointing
from wartable.server import schooling

AT_REST = """before => {
    const { revision, state } = document.querySelector("main.game")?.dataset ?? {};
    if (state === "replay") dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
    return ["asking", "over"].includes(state) && revision !== before;
}"""
STILL = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    do await frame().then(frame).then(frame); while (document.querySelector("[data-moving]"));
}"""
# Of a hex, a point of an open table, or the last element that a selector finds.
ON_SCREEN = """({ cell, spot, selector }) => {
    let at, element;
    if (cell) {
        const drawing = document.querySelector(`[data-sheet="${cell.sheet}"]`);
        at = new DOMPoint(cell.x * 100, cell.y * 100).matrixTransform(drawing.getScreenCTM());
    } else if (spot) {
        const table = document.querySelector(".tabletop");
        const [x, y, k] = table.dataset.view.split(" ").map(Number);
        const { left, top } = table.getBoundingClientRect();
        at = { x: left + x + spot[0] * k, y: top + y - spot[1] * k };
    } else {
        element = [...document.querySelectorAll(selector)].findLast((each) => each.getClientRects().length);
        if (!element) return { clear: false };
        const { left, top, width, height } = element.getBoundingClientRect();
        at = { x: left + width / 2, y: top + height * (element.matches("[data-box]") ? 0.08 : 0.5) };
    }
    const top = document.elementFromPoint(at.x, at.y);
    const surface = element?.closest(".air-display") ? ".air-display" : ".battlefield";
    return { x: at.x, y: at.y, clear: Boolean(top?.closest(surface)) };
}"""


class Learner:
    def __init__(self, page, id, touch=False):
        """The page is on its way to the lesson."""
        self.page, self.id, self.touch = page, id, touch
        self.bar = page.get_by_role("region", name="Lesson", exact=True)
        self.refusal = page.locator(".refusal")
        sheets = script.setup(id).rules.board().sheets
        self.cells = {c.hex: {"x": c.x, "y": c.y, "sheet": n} for n, sheet in enumerate(sheets) for c in sheet.cells}
        page.emulate_media(reduced_motion="reduce")
        self.arrive()

    def arrive(self):
        self.page.wait_for_selector(".map[data-ready]", state="attached")
        self.settle(None)

    def settle(self, revision):
        """Skips any replay, and reads from the page how far the lesson has come."""
        self.page.wait_for_function(AT_REST, arg=revision)
        self.page.evaluate(STILL)
        place, self.revision = self.page.evaluate(
            "id => [localStorage[`wartable.lesson.${id}`], document.querySelector('main.game').dataset.revision]",
            self.id,
        )
        self.course = schooling.course_at(self.id, place)
        game = self.course.game.clone()
        self.prompt = None if game.over else game.rules.prompt(game.state, game.decision)
        self.counters = {each.id: each for each in game.rules.position(game.state, self.course.lesson.side).counters}

    def work(self, control):
        if self.touch:
            time.sleep(DOUBLE_TAP_SECONDS)  # or the page would take it for the second half of a double tap
        control.tap() if self.touch else control.click()

    def press(self, name):
        self.work(self.bar.get_by_role("button", name=name, exact=True))
        self.settle(self.revision)

    def find(self, place=None, counter=None, spot=None):
        if counter:
            where = {"selector": f':is(.battlefield, .air-display) [data-counter="{counter}"]'}
        elif place and place not in self.cells:
            where = {"selector": f'.map [data-box="{place}"], .air-display [data-spot="{place}"]'}
        else:
            where = {"cell": self.cells.get(place), "spot": spot and list(spot)}
        return self.page.evaluate(ON_SCREEN, where)

    def hidden(self):
        """What the step points at on the board, and cannot be seen."""
        at = pointing(self.course, self.prompt)
        on_board = [id for id in at.counters if (each := self.counters[id]).hex or (each.stance and each.stance.at)]
        wanted = [{"place": place} for place in at.places if place in self.cells]
        wanted += [{"place": hex} if (hex := self.counters[id].hex) else {"counter": id} for id in on_board]
        wanted += [{"spot": ring.centre} for ring in at.rings]
        return [each for each in wanted if not self.find(**each)["clear"]]

    def click(self, **what):
        at = self.find(**what)
        assert at["clear"], f"{what} is out of sight in step {self.course.number + 1}"
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(at["x"], at["y"])
        if self.touch and self.page.locator(".tip", has_text="Tap again").count():
            self.page.touchscreen.tap(at["x"], at["y"])

    def control(self, attribute, value):
        return self.page.locator(f'[data-{attribute}="{value}"]:visible').first

    def go_on(self):
        """Gives the next answer that the lesson wants, or presses Next."""
        if not (wanted := self.course.wanted):
            self.press("Next")
            return
        choice = next((each for each in self.prompt.choices if each.id == wanted), None)
        if self.prompt.handling and not (choice and (choice.ends_phase or self.control("choice", wanted).count())):
            self._on_the_table(wanted)
        else:
            self._give(wanted, choice)
        if choice and choice.warning:
            self.work(self.page.get_by_role("dialog").locator(".primary"))
        self.settle(self.revision)

    def _give(self, wanted, choice):
        button = self.control("choice", wanted)
        entry = self.page.locator(f'[data-entry~="{wanted}"]:visible, [data-notch="{wanted}"]:visible').first
        if pick := next((pick for pick in self.prompt.picks if pick.answer == wanted), None):
            self.work(self.control("pick", pick.id))
            return
        if not choice:  # a stack that moves together
            answer, *company = wanted.split("+")
            for id in company:
                self.work(self.page.locator(f'[data-companion="{id}"][aria-pressed="false"]'))
            choice = next(each for each in self.prompt.choices if each.id == answer)
        if choice.ends_phase:
            self.work(self.page.locator("[data-ends-phase]"))
            return
        if choice.picks:
            self._pick(list(choice.picks))
        if not button.count() and entry.count():
            self.work(entry)
        if button.count() or not (choice.counter or choice.hex or choice.box):
            self.work(button)
            if self.page.locator("[data-armed]").count():
                self.work(button)
        elif choice.counter:
            self._take(choice.counter)
        else:
            self.click(place=choice.hex or choice.box)
            if self.page.get_by_role("region", name="Which of these?").count():
                self.work(button)

    def _pick(self, ids):
        for pick in self.page.locator("[data-pick]:visible").all():
            if needed := (id := pick.get_attribute("data-pick")) in ids:
                ids.remove(id)
            if needed != (pick.get_attribute("aria-pressed") == "true"):
                self.work(pick)

    def _take(self, id):
        if self.control("tray", id).count():
            self.work(self.control("tray", id))
            return
        if not (in_tray := self.page.locator(f'.map-tray [data-counter="{id}"]')).count():
            self.click(counter=id)
        if in_tray.count():
            self.work(in_tray)

    def _on_the_table(self, wanted):
        """A click gives the answer, or opens a menu of them."""
        if spot := script.last_point(wanted):
            self.click(spot=spot)
        else:
            self.click(counter=re.split("[:+]", wanted)[1])
        menu = '[aria-label="Which of these?"] [data-choice]'
        self.page.locator(f'main.game:not([data-revision="{self.revision}"]), {menu}, .refusal').first.wait_for()
        if offers := self.page.locator(menu).evaluate_all("all => all.map(each => each.dataset.choice)"):
            taken = [offer for offer in offers if self.course.takes(offer)]
            assert taken, f"None of {offers} is {wanted}"
            self.work(self.page.locator(f'{menu}[data-choice="{taken[0]}"]'))
        expect(self.refusal).to_have_count(0)
