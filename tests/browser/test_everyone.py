"""The hex games by touch alone, by keys alone, on a phone, without colour or motion, and by screen reader."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible, small_targets
from tests.browser.hands import PHONE, TABLET, Fingers, Keys
from tests.browser.hosting import Seat
from tests.browser.positions import played_until, position
from tests.browser.table import Table

pytestmark = pytest.mark.usefixtures("bare_ground")

KRISHNANAGAR, BANGAON, JESSORE, CALCUTTA = "5715", "5916", "6016", "5718"
RETREAT_AND_ADVANCE, A_STAND = 2, 1  # seeds


def seated(new_page, server, hand, game):
    page = new_page(**TABLET) if hand is Fingers else new_page()
    table = Table(page, server, server.import_game(game))
    return table, hand(table)


def play_out_the_turn(table, hand):
    """Takes the first answer to each sequel, for both sides, until Pakistan is to move. Gives the questions met."""
    met = []
    while True:
        if table.data["state"] == "covered":
            hand.press(re.compile("^I am"))
        prompt = table.view()["prompt"]
        if (table.data["seat"], prompt["kind"]) == ("Pakistan", "move"):
            return met
        met.append(prompt["kind"])
        if isinstance(hand, Fingers):
            assert not small_targets(table.page)
        first = prompt["choices"][0]
        if any(choice.get("ends_phase") for choice in prompt["choices"]) and prompt["kind"] != "landing":
            hand.end_phase()
        elif first.get("counter"):
            (hand.choose if first.get("final") else hand.select)(table.where()[first["counter"]])
        elif first.get("hex") and not prompt["picks"]:
            hand.choose(first["hex"])
        else:
            hand.answer(first["id"])


def logged(table):
    return "\n".join(line["text"] for line in table.server.snapshot(table.id)["log"])


@pytest.mark.parametrize("hand", [Fingers, pytest.param(Keys, marks=pytest.mark.soak)])
def test_a_turn_of_showdown(new_page, server, hand):
    table, hand = seated(new_page, server, hand, position("turn", seed=RETREAT_AND_ADVANCE))
    hand.select("2521")
    if isinstance(hand, Fingers):
        before = table.view()["revision"]
        hand.drag(hand.spot("2521"), (40, -30))
        hand.drag(hand.spot("2522"), (-40, 30))
        hand.pinch(hand.spot("2522"), 1.2)
        expect(table.page.locator(".tip")).to_have_count(0)
        assert table.view()["revision"] == before
        hand.choose("2522")
    else:
        hand.type("ArrowRight")
        hand.act("Enter")
    while table.data.get("prompt") != "attack":
        hand.press(re.compile("^I am")) if table.data["state"] == "covered" else hand.end_phase()
    hand.select("2523")
    if isinstance(hand, Keys):
        hand.act("Enter")  # the new question has put the cursor away
    assert {"support", "retreat", "advance", "advance_hex"} <= set(play_out_the_turn(table, hand))
    assert table.where()["IN-ARM1"] == "2523"
    assert "India attacks" in logged(table)


@pytest.mark.parametrize("hand", [Fingers, Keys])
def test_a_turn_of_the_indo_pakistani_wars(new_page, server, hand):
    table, hand = seated(new_page, server, hand, position("ipw-turn", seed=A_STAND))
    if isinstance(hand, Fingers):
        hand.tap_hex(KRISHNANAGAR)
        assert not small_targets(table.page)
        hand.press(table.page.locator('.map-tray [data-counter="I1"]'))
        hand.tap("Whole stack")
    else:
        hand.jump_to(KRISHNANAGAR)
        hand.type("Enter")
        hand.act("Enter")
        hand.type("t")
    hand.choose(BANGAON)
    hand.press("Next")
    assert table.view()["prompt"]["counter"] == "A1"
    hand.choose(JESSORE)
    while table.data["prompt"] != "attack":
        hand.end_phase()
    hand.select(JESSORE)
    assert {"attackers", "stand", "landing"} <= set(play_out_the_turn(table, hand))
    assert [table.where()[id] for id in ("I1", "I2", "A1")] == [BANGAON, BANGAON, CALCUTTA]
    assert "India attacks" in logged(table)


@pytest.mark.soak
def test_keys_choose_a_hexside(sit):
    game = played_until("melee", lambda game: game.decision.kind == "lay" and len(game.decision.options) > 1)
    table = sit(game, "human,human")
    keys = Keys(table)
    keys.type("]", "]")
    side = table.page.locator(".map-hexside[data-pointed]").evaluate("side => [side.dataset.hex, side.dataset.across]")
    [wanted] = [each for each in table.view()["prompt"]["choices"] if [each.get("hex"), each.get("across")] == side]
    with table.page.expect_request("**/actions*") as sent:
        keys.act("Enter")
    assert sent.value.post_data_json["answer"] == wanted["id"]


def test_a_correspondence_move_is_made_on_a_phone(new_page, host):
    india, _ = host.pair(position("turn"))
    table = Seat(host, india).sit(new_page(**PHONE), Table)
    page, fingers = table.page, Fingers(table)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert page.locator(".map").bounding_box()["height"] > 0.75 * PHONE["viewport"]["height"]
    assert not small_targets(page)
    page.touchscreen.tap(*table.page.get_by_role("button", name="Undo").evaluate(MIDDLE))
    expect(table.refusal).to_contain_text(table.view()["undo"]["why_not"])
    fingers.tap("Dismiss")

    fingers.select("2521")
    fingers.tap_hex("2522")
    fingers.press("Confirm")
    fingers.end_phase()
    fingers.end_phase()
    fingers.select("2523")
    expect(table.counter("PA-INF1")).to_be_in_viewport()
    fingers.press(re.compile("^Attack with"))
    marker = page.locator('[data-choice="marker:artillery+3"]')
    fingers.tap(marker)
    expect(table.card).to_contain_text("If you choose +3 artillery")
    column = table.card.locator(".chances")
    shown = int(column.get_attribute("data-column"))
    fingers.tap("The column before")
    expect(column).to_have_attribute("data-column", str(shown - 1))
    fingers.answer("marker:artillery+3")
    expect(table.prompt).to_contain_text("Waiting for")
    expect(table.saving).to_have_text("Saved")

    fingers.tap_hex("2523")
    fingers.tap("Show the side panel")
    fingers.tap(page.get_by_role("tab", name="Details"))
    expect(table.inspector).to_contain_text("PA-INF1")
    fingers.tap("Menu")
    assert not small_targets(page)
    fingers.tap("Charts")
    expect(table.dialog).to_be_visible()


MIDDLE = (
    "each => { const { x, y, width, height } = each.getBoundingClientRect(); return [x + width / 2, y + height / 2]; }"
)
# What a screen reader would be handed, and every animation that a script starts.
OVERHEAR = """() => {
    Object.assign(window, { heard: [], animated: 0 });
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...args) { window.animated++; return animate.apply(this, args); };
    new MutationObserver((changes) => {
        const regions = changes.map(({ target }) =>
            (target.closest ? target : target.parentElement)?.closest("[aria-live], [role=status], [role=alert]"));
        for (const region of new Set(regions))
            if (region?.textContent && region.ariaLive !== "off") heard.push(region.textContent);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


def test_a_screen_reader_follows_the_game_and_nothing_glides(sit, page):
    table = sit(position("march"), "human,staff")
    page.evaluate("localStorage.setItem('wartable.replay-speed', 8)")
    table.reload()
    keys = Keys(table)
    page.evaluate(OVERHEAR)
    cursor, events = (page.get_by_role("region", name=name) for name in ("Under the cursor", "Latest events"))
    assert re.fullmatch(r"- application .*keys.*", page.get_by_role("application").aria_snapshot())

    keys.jump_to("2522")
    expect(cursor).to_have_text(re.compile(r"^2522, India, Clear.* IN-INF1, .*India, 3-4-3\. On offer"))
    keys.act("Enter")
    keys.type(*["ArrowRight"] * 4)
    assert page.locator(".map[data-moving]").count() == 0
    keys.type("Enter")
    expect(page.get_by_role("alert")).to_contain_text("movement points away")
    keys.jump_to("2521")
    expect(cursor).to_contain_text("cost 1")
    keys.act("Enter")
    expect(events).to_have_text(re.compile("^IN-INF1 moves from 2522 to 2521"))
    heard = page.evaluate("heard.splice(0)")
    assert any("Move IN-INF1" in words for words in heard)
    assert not any("Sav" in words for words in heard)

    while table.data["state"] == "asking":
        page.evaluate("heard.length = 0")
        keys.end_phase()
    table.wait("asking")
    expect(events).to_contain_text(re.compile("PA-.* moves"))
    heard = page.evaluate("heard")
    assert not any(words.count("Replay:") for words in heard)
    assert sum("moves" in words for words in heard) == 1
    assert page.evaluate("animated") == 0


def test_the_board_passes_axe_and_needs_no_colour(sit, page):
    table = sit(position("ipw-march", "unit:I1"), "human,human")
    table.button("Supply lines").click()
    assert_accessible(page)
    page.get_by_role("tab", name="Forces").click()
    assert_accessible(page, ".side-panel")
    assert [table.counter(id).locator(".piece-side").text_content() for id in ("I1", "P1")] == ["I", "P"]
    expect(table.counter("I1").locator(".map-brackets")).to_have_count(1)
    shields = page.locator("[data-objective] > :first-child").evaluate_all(
        "all => all.map(each => each.getAttribute('d'))"
    )
    assert len(set(shields)) == 2


@pytest.mark.soak
def test_a_combat_the_replay_and_the_sheets_pass_axe(sit, page):
    table = sit(position("unsupported"), "human,human")
    table.choose("2523")
    assert_accessible(page, ".column")
    table.press(re.compile("^Attack with"))
    assert_accessible(page, ".column")
    page.get_by_role("tab", name="Victory").click()
    assert_accessible(page, ".side-panel")
    page.get_by_role("tab", name="Log").click()
    table.menu("Keys")
    assert_accessible(page, "dialog")
    table.button("Close").click()
    table.button("Replay game").click()
    table.wait("replay")
    table.button("Pause").click()
    assert_accessible(page, ".prompt-bar")
    table.press("Skip replay")
    table.menu("Resign…")
    table.button("Resign").click()
    expect(table.dialog).to_contain_text("resigned")
    expect(page.get_by_role("button", name="game", exact=True)).to_have_count(0)
    assert_accessible(page, "dialog")
