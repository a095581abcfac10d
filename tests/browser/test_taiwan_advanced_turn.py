"""A whole turn of Taiwan's advanced game for both sides, by touch alone and by keys alone, with no branch handed over.

The staff says what to answer, and each answer is given through the page's controls.
"""

import pytest

import wartable
from tests import tables
from tests.browser.axe import small_targets
from tests.browser.hands import MOST_DRAGS, MOST_JUMPS, TABLET, Fingers, Keys
from tests.browser.invasion import Invasion
from tests.browser.test_taiwan_advanced_questions import AIR_WAR, READY

pytestmark = [pytest.mark.soak, pytest.mark.usefixtures("bare_ground")]

MET = {"sorties", "engage", "missile", "air_strike", "mission", "gun_strike", "attackers", "move", "destination"}
# The middle of an element, and whether it is clear of all that lies over the map.
IN_SIGHT = """element => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const at = [left + width / 2, top + height / 2];
    return { at, clear: Boolean(document.elementFromPoint(...at)?.closest(".map")) };
}"""


class ByTouch(Fingers):
    def work(self, control):
        self.tap(control)
        if self.page.locator("[data-armed]").count():
            self.tap(control)

    def turn_to_the_map(self):
        self.tap(self.page.get_by_role("navigation", name="Map or air display").get_by_text("Map"))

    def point(self, place, counter=None):
        if place in self.table.cells:
            self.tap_hex(place)
            return
        name = self.page.locator(f'[data-box="{place}"] .map-berth-name')
        for _ in range(MOST_DRAGS):
            found = (self.table.counter(counter) if counter else name).evaluate(IN_SIGHT)
            if found["clear"]:
                self.page.touchscreen.tap(*found["at"])
                return
            self.drag(
                (330, 430), [max(-300, min(300, to - at)) for to, at in zip((330, 430), found["at"], strict=True)]
            )
        raise AssertionError(f"Dragging did not bring {place} into view")

    def confirm_if_asked(self):
        if (confirm := self.page.locator("[data-confirms]")).count():
            self.tap(confirm)
        super().confirm_if_asked()


class ByKeys(Keys):
    def work(self, control):
        if control.evaluate("control => Boolean(control.closest('.cards, .prompt-bar'))"):
            self.type("j")
        ahead = "control => document.activeElement.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING"
        self.tab_to(control, "Tab" if control.evaluate(ahead) else "Shift+Tab")
        self.type("Enter")

    def turn_to_the_map(self):
        self.type("d")

    def point(self, place, counter=None):
        """By the places on offer to a unit or a box, and from there by arrows to a hex."""
        cells = self.table.cells
        for _ in range(MOST_JUMPS):
            if (at := self.page.locator(".map").get_attribute("data-keyed")) == place:
                self.type("Enter")
                return
            if counter or not {at, place} <= cells.keys():
                self.type("]")
                continue
            across, down = (cells[place][axis] - cells[at][axis] for axis in "xy")
            sideways = abs(across) > 0.6
            self.type(("ArrowLeft", "ArrowRight")[across > 0] if sideways else ("ArrowUp", "ArrowDown")[down > 0])
        raise AssertionError(f"The keys did not come to {place}")


def on_the_table(hand, place, counter):
    t, page = hand.table, hand.page
    while page.locator(".air-display").count():
        hand.turn_to_the_map()
    hand.point(place, counter)
    if counter and t.tray.count():
        hand.work(t.tray.locator(f'[data-counter="{counter}"]'))


def give(hand, prompt, choice):
    t, page, id = hand.table, hand.page, choice["id"]
    while (folded := t.card.locator('.listing-head[aria-expanded="false"]')).count():
        hand.work(folded.first)
    button, counter = page.locator(f'[data-choice="{id}"]').first, choice.get("counter")
    setter = t.card.locator(f'[data-entry~="{id}"], [data-notch="{id}"]')
    if pick := next((pick for pick in prompt["picks"] if pick["answer"] == id), None):
        hand.work(page.locator(f'[data-pick="{pick["id"]}"]'))
    elif button.count():
        hand.work(button)
    elif setter.count():
        hand.work(setter.first)
        hand.work(button)
    elif choice.get("ends_phase"):
        hand.work(page.locator("[data-ends-phase]"))
    elif (offered := t.card.locator(f'[data-tray="{counter}"]')).count():
        hand.work(offered)
    else:
        place = choice.get("hex") or choice.get("box")
        selects = counter and (prompt["asks_for"] == "unit" or not place)
        on_the_table(hand, *((t.places()[counter], counter) if selects else (place, None)))
        if t.shortlist.count():
            hand.work(button)
    hand.confirm_if_asked()


@pytest.mark.parametrize("Hand", [ByTouch, ByKeys])
def test_a_whole_turn_is_played(new_page, server, tmp_path, Hand):
    (path := tmp_path / "turn.toml").write_text(
        tables.toml(AIR_WAR | {"step": "weather", "units": AIR_WAR["units"] | READY})
    )
    game, staff = wartable.new_game("taiwan", path, 1), wartable.bot("staff", seed=1)
    page = new_page(**(TABLET if Hand is ByTouch else {}))
    t = Invasion(page, server, server.import_game(game))
    hand, sent, met, turn = Hand(t), [], set(), game.state.turn
    page.on("request", lambda request: "/actions" in request.url and sent.append(request.post_data_json["answer"]))
    while game.state.turn == turn:
        if t.data["state"] == "covered":
            hand.press(t.cover.get_by_role("button", name="I am"))
        prompt = t.view()["prompt"]
        choices = {choice["id"]: choice for choice in prompt["choices"]}
        # The staff has shorthands, such as a whole mission in one answer, which no one control gives.
        choice = choices.get(staff.choose(game).id) or choices[prompt["suggested"]]
        if Hand is ByTouch and prompt["kind"] not in met:
            assert not small_targets(page), prompt["kind"]
        met.add(prompt["kind"])
        with t.acting():
            give(hand, prompt, choice)
        assert sent[0] == choice["id"]
        while sent:
            game.apply(sent.pop(0))
    assert met >= MET
    assert t.view()["position"]["turn"] == turn + 1
