"""A turn of Next War: Taiwan, and its air display, by touch alone and by keys alone, and a move on a phone."""

import pytest
from playwright.sync_api import expect

import wartable
from tests.browser.axe import assert_accessible, small_targets
from tests.browser.hands import PHONE, TABLET, Fingers, Keys
from tests.browser.invasion import Invasion
from tests.browser.positions import passing_until, position

pytestmark = pytest.mark.usefixtures("bare_ground")

INSHORE = "Taiwan Strait Inshore"


def sit_at(page, server, game):
    return Invasion(page, server, server.import_game(game))


def finishes_the_turn(t, take_the_default):
    assert [t.places()[id] for id in ("PRC-AMPH-2", "PRC-1AM-3", "PRC-43-127")] == [INSHORE, "1711", "1812"]
    assert t.counter("PRC-1AM-1").get_attribute("data-aboard") == "PRC-AMPH-2"
    while "Turn 1" in t.prompt.text_content():
        take_the_default()
    log = t.server.snapshot(t.id, "PRC")["log"]
    assert any(line.get("kind") == "combat" and "1712" in line["hexes"] for line in log)


def test_a_turn_is_played_by_touch_alone_on_a_tablet(new_page, server):
    page = new_page(**TABLET)
    t = sit_at(page, server, position("taiwan-landing"))
    fingers = Fingers(t)

    def default():
        with t.acting():
            fingers.tap(t.red)
            fingers.confirm_if_asked()

    fingers.press(t.shortcut("Load PRC AMPH 2"))
    assert t.data["prompt"] == "move"  # a party of one needs no confirming
    fingers.press(t.shortcut("Sail to the inshore box"))
    fingers.press(t.shortcut("Choose a beach"))
    fingers.choose("1710")
    fingers.choose("1711")
    fingers.answer("beachhead")
    fingers.select("1912")
    fingers.choose("1812")
    fingers.end_phase()
    fingers.select("1712")
    assert not small_targets(page)
    assert_accessible(page, ".table")
    finishes_the_turn(t, default)


def test_a_turn_is_played_by_keys_alone(page, server):
    t = sit_at(page, server, position("taiwan-landing"))
    keys = Keys(t)

    def select(id):
        while t.marked(".map [data-selected]", "counter") != [id]:
            keys.act("n")

    def default():
        with t.acting():
            keys.type("e" if "data-ends-phase" in t.red.evaluate("red => red.outerHTML") else "Enter")
            keys.confirm_if_asked()

    select("PRC-AMPH-2")
    keys.act("Enter")
    select("PRC-AMPH-2")
    keys.choose(INSHORE)
    select("PRC-AMPH-1")
    keys.jump_to("1710")
    expect(page.get_by_role("region", name="Under the cursor")).to_contain_text("Beach 1711 is undefended")
    keys.act("Enter")
    keys.choose("1711")
    keys.act("Enter")
    select("PRC-43-127")
    keys.choose("1812")
    keys.end_phase()
    keys.select("1712")
    finishes_the_turn(t, default)


@pytest.mark.soak
def test_sorties_are_chosen_and_read_by_keys_alone(page, server):
    t = sit_at(page, server, position("taiwan-skies"))
    keys, display = Keys(t), page.get_by_role("region", name="Air display")
    first, second = (display.locator(f'[data-counter="PRC-J11-{n}"]') for n in (1, 2))
    keys.press(t.cover.get_by_role("button"))
    keys.type("]")
    expect(first).to_be_focused()
    keys.type("ArrowRight")
    expect(second).to_have_attribute("aria-pressed", "true")
    keys.act("Enter")
    expect(second).to_have_attribute("aria-pressed", "false")
    assert_accessible(page, ".stage")
    keys.type("j")
    keys.press("Send up 1 air unit")
    keys.press(t.cover.get_by_role("button"))
    keys.act("Enter")

    shots = t.view()["position"]["air"]["fights"][0]["shots"]
    shot = next(shot for shot in shots if shot["detail"])
    keys.tab_to(display.locator(".air-shot").nth(shots.index(shot)))
    keys.type("Enter")
    expect(display.locator(".air-working")).to_contain_text(shot["detail"][0].split(" (")[0])
    assert_accessible(page, ".stage")


def test_a_missile_is_aimed_from_the_air_display_on_a_phone(new_page, server):
    page = new_page(**PHONE)
    t = sit_at(page, server, passing_until(position("taiwan-skies"), lambda game: game.decision.kind == "missile"))
    fingers, revision = Fingers(t), t.data["revision"]
    fingers.tap(page.get_by_role("button", name="Air display"))
    track = page.locator('button[data-spot="Allied SAM"]')
    fingers.tap(track)
    expect(page.locator(".tip")).to_contain_text("Tap again")
    assert t.data["revision"] == revision
    assert not small_targets(page, ".stage")
    assert page.locator(".air-columns").evaluate("all => all.scrollWidth <= all.clientWidth")
    assert_accessible(page, ".air-display")
    fingers.tap(page.get_by_role("button", name="AWACS"))
    expect(page.get_by_role("region", name="Air Superiority Box")).to_contain_text("advantage")
    fingers.press(track)
    expect(page.get_by_role("region", name="Declared")).to_contain_text("the Allied SAM track")


@pytest.mark.soak
def test_a_phone_opens_close_enough_to_move_a_unit(new_page, server):
    t = sit_at(new_page(**PHONE), server, position("taiwan-landing"))
    fingers = Fingers(t)
    assert t.counter("PRC-43-127").bounding_box()["width"] > 36  # the whole hex is the target
    fingers.select("1912")
    fingers.choose("1812")
    assert t.places()["PRC-43-127"] == "1812"


@pytest.mark.soak
def test_a_taps_tip_follows_a_pan(new_page, server):
    page = new_page(**TABLET)
    fingers = Fingers(sit_at(page, server, position("taiwan-landing")))
    fingers.select("1912")
    fingers.tap_hex("1812")

    def hex_and_tip():
        return fingers.spot("1812")[0], page.locator(".tip").bounding_box()["x"]

    hex, tip = hex_and_tip()
    fingers.drag((hex, 300), (-80, 0))
    moved, followed = hex_and_tip()
    assert moved < hex - 60
    assert followed - tip == pytest.approx(moved - hex, abs=2)


@pytest.mark.soak
def test_a_box_opens_when_its_counters_are_too_small_for_a_finger(new_page, server):
    page = new_page(**TABLET)
    game = passing_until(wartable.new_game("taiwan", "kaohsiung", 1), lambda game: game.decision.kind == "move")
    t = sit_at(page, server, game)
    fingers = Fingers(t)
    fingers.tap("The Strait")
    fingers.press(t.counter("PRC-AMPH-1"))
    fingers.press("Cancel")

    fingers.tap("Show the whole play area")
    assert t.counter("PRC-AMPH-2").bounding_box()["width"] < 44
    t.counter("PRC-AMPH-2").tap()
    fingers.press(t.tray.locator('[data-counter="PRC-AMPH-2"]'))
    assert t.view()["prompt"]["counter"] == "PRC-AMPH-2"
