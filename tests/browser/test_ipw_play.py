"""Stacks, boxes, groups, supply, options and the score, in Indo-Pakistani Wars.

Laying out the board takes seconds, so each test makes several checks at one sitting.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.positions import position
from tests.browser.theatre import Theatre

pytestmark = pytest.mark.usefixtures("bare_ground")

KRISHNANAGAR, BANGAON, JESSORE, CALCUTTA, COXS_BAZAR, EXIT = "5715", "5916", "6016", "5718", "7122", "5115"
DACCA = "6514"


def press(table, key):
    with table.acting():
        table.page.keyboard.press(key)


def open_a_stack_and_move_it_as_one(table, page):
    table.click(KRISHNANAGAR)
    assert table.marked(".map-tray [data-counter]", "counter") == ["I1", "I2", "I3"]
    expect(table.inspector.get_by_role("button", name="Select")).to_have_count(3)
    with table.acting():
        table.tray.locator('[data-counter="I3"]').click()
    marches = [choice for choice in table.view()["prompt"]["choices"] if "path" in choice and "look" not in choice]
    shared = {choice["hex"] for choice in marches if choice.get("along") == ["I1", "I2"]}
    beyond = {choice["hex"] for choice in marches if "along" not in choice}
    assert shared | beyond <= set(table.highlighted())

    page.keyboard.press("t")
    expect(table.button("Whole stack")).to_have_attribute("aria-pressed", "true")
    assert shared <= set(table.highlighted())
    assert not beyond & set(table.highlighted())
    table.click(min(beyond))
    expect(table.refusal).to_be_visible()
    table.choose(goal := min(shared))
    assert {table.where()[id] for id in ("I1", "I2", "I3")} == {goal}

    press(table, "u")
    table.button("Take I2 along").click()
    table.choose(goal)
    assert [table.where()[id] for id in ("I1", "I2", "I3")] == [KRISHNANAGAR, goal, goal]


def go_into_a_box_and_out_with_none_missed_in_the_round(table, page):
    ready = [choice["counter"] for choice in table.view()["prompt"]["choices"] if "counter" in choice]
    expect(page.locator(".roster")).to_contain_text(f"{len(ready)} can still act")
    for id in ready[: ready.index("REAR") + 1]:
        press(table, "n")
        assert table.view()["prompt"]["counter"] == id
    expect(table.counter("REAR")).to_be_in_viewport()
    table.choose(entry := table.highlighted()[0])
    table.select("EDGE")
    table.choose("Central India")
    assert (table.where()["REAR"], table.where()["EDGE"]) == (entry, "Central India")

    page.get_by_role("tab", name="Forces").click()
    expect(page.locator(".held-in", has_text="Arrives on turn 2").get_by_role("button", name="LATE")).to_be_visible()
    page.get_by_role("tab", name="Log").click()
    table.button("Replay game").click()
    table.wait("replay")
    assert (table.where()["REAR"], table.where()["EDGE"]) == ("Central India", EXIT)
    table.button("Step on").click()
    expect(table.counter("REAR")).to_have_attribute("data-at", entry)
    assert table.where()["EDGE"] == EXIT
    table.button("Skip replay").click()
    table.wait("asking")


def be_asked_what_a_click_on_a_friend_within_range_means(table):
    table.select("A1")
    table.click(KRISHNANAGAR)
    with table.acting():
        table.shortlist.get_by_role("button", name=re.compile("Select I. instead")).click()
    assert table.data["prompt"] == "destination"
    assert table.where()["A1"] == CALCUTTA
    table.click(EXIT)
    expect(table.shortlist.get_by_role("button")).to_have_text([re.compile("By rail"), "5.3-c", "Select EDGE instead"])


def trace_supply_and_be_warned_of_those_cut_off(table, page):
    line = page.locator(".map-supply-line path").first

    def traced():
        return table.marked("[data-source]", "source"), table.marked(".map-supply-flags [data-cut-off]", "cutOff")

    assert traced() == ([], [])
    table.button("Supply lines").click()
    assert traced() == ([CALCUTTA], [COXS_BAZAR])
    all_lines = line.evaluate("path => path.getTotalLength()")
    table.point(EXIT)
    expect(table.supply).to_contain_text("EDGE In supply from Calcutta")
    assert traced() == ([CALCUTTA], [])
    assert 0 < line.evaluate("path => path.getTotalLength()") < all_lines
    table.button("Pakistan's lines").click()
    assert traced()[0] == [DACCA]
    page.keyboard.press("o")
    expect(line).to_have_count(0)

    expect(table.supply).to_contain_text("1 cut off")
    table.button("Find LOST, which is cut off").click()
    expect(page.locator(f'.map-pulse[data-at="{COXS_BAZAR}"]')).to_be_attached()
    expect(table.inspector).to_contain_text("Cut off: it will break")
    table.button("End Movement").click()
    expect(table.dialog).to_contain_text(re.compile(r"Cut off.*LOST"))
    table.button("Go back").click()


def test_stacks_boxes_and_supply(page, server):
    page.add_init_script("localStorage.setItem('wartable.replay-speed', 0.001)")
    table = Theatre(page, server, server.import_game(position("ipw-march")))
    trace_supply_and_be_warned_of_those_cut_off(table, page)
    open_a_stack_and_move_it_as_one(table, page)
    press(table, "a")
    be_asked_what_a_click_on_a_friend_within_range_means(table)
    press(table, "a")
    go_into_a_box_and_out_with_none_missed_in_the_round(table, page)


def toggle_a_group_and_drop_it_whole(table, page):
    table.choose(JESSORE)
    attack = table.card.locator(".strength").first
    expect(attack.locator("p")).to_have_count(4)
    for id in ("A1", "I3", "I2", "I3"):
        with table.acting():
            page.locator(f'[data-pick="{id}"]').click()
    assert table.marked('[data-pick][aria-pressed="true"]', "pick") == ["I1", "I3"]
    assert table.marked("[data-choice]", "choice") == ["attack"]
    expect(attack.locator("p")).to_have_count(2)
    expect(table.card.locator(".differential")).to_have_text(table.view()["prompt"]["choices"][0]["odds"]["ratio"])

    press(table, "Escape")
    assert (table.data["prompt"], table.view()["undo"]["steps"]) == ("attack", 0)


def a_battle_that_drives_out_the_stack():
    for seed in range(200):
        game = position("ipw-battle", f"hex:{JESSORE}", "attack", seed=seed)
        if not game.over and game.decision.kind == "retreat" and game.decision.about.companions:
            return position("ipw-battle", seed=seed)
    raise AssertionError("No die makes the defenders retreat together")


def test_a_battle_a_retreat_and_a_cease_fire_at_one_uncovered_screen(page, server):
    table = Theatre(page, server, server.import_game(a_battle_that_drives_out_the_stack()))
    expect(table.button("My secrets")).to_have_count(0)
    toggle_a_group_and_drop_it_whole(table, page)
    table.choose(JESSORE)
    for _ in ("out", "in"):
        with table.acting():
            page.locator('[data-pick="I2"]').click()
    press(table, "Enter")
    expect(table.dice).to_be_visible()

    assert (table.data["seat"], table.data["prompt"]) == ("Pakistan", "retreat")
    with page.expect_request("**/actions*") as request:
        table.choose(hex := table.highlighted()[0])
    assert request.value.post_data_json["answer"] == f"hex:{hex}+P2"
    while table.data["prompt"] != "move":
        press(table, "Enter")

    table.select("P4")
    table.menu("Offer a cease-fire…")
    table.dialog.locator(".primary").click()
    expect(page.locator('main[data-state="asking"][data-prompt="cease_fire"]')).to_be_attached()
    table.press("Accept the cease-fire")
    expect(table.dialog.get_by_role("heading", level=3)).to_have_text("No winner: tie")
    expect(table.dialog).to_contain_text(re.compile(r"A cease-fire was agreed.*2\.0-f"))


def test_options_are_chosen_in_the_lobby_and_a_resignation_is_a_surrender(page, server):
    page.goto(server.url)
    page.get_by_role("button", name="Indo-Pakistani Wars").click()
    campaign = page.get_by_role("checkbox", name="American air campaign")
    page.get_by_role("radio", name="Superpower Crisis").check()
    campaign.check()
    page.get_by_role("radio", name="The Road to Dacca").check()
    expect(campaign).to_have_count(0)
    expect(page.locator("footer")).to_contain_text("House-made components: The Road to Dacca")
    page.get_by_role("radio", name="Play Pakistan").check()
    page.get_by_role("checkbox", name="Air game").uncheck()
    page.get_by_role("combobox", name="Special weapons").select_option("0")
    page.get_by_role("button", name="Start game").click()
    table = Theatre(page, server)
    assert server.snapshot(table.id)["summary"]["options"] == ["Air game: off", "Special weapons: 0"]

    table.menu("Resign…")
    table.press("Resign")
    expect(table.dialog).to_contain_text(re.compile(r"India wins: \w+ victory.*Pakistan surrendered"))
    table.dialog.get_by_role("link", name="Lobby").click()
    expect(page.locator(f'[data-game="{table.id}"]')).to_contain_text(re.compile("India won.*Air game: off"))


def test_a_short_war_is_played_to_its_verdict_against_the_computer(page, server):
    table = Theatre(page, server, server.import_game(position("ipw-march"), "human,staff"))
    table.menu("Stop replaying the computer's moves")
    table.select("I1")
    table.button("Whole stack").click()
    table.choose(BANGAON)
    while table.data["state"] != "over":
        prompt = table.view()["prompt"]
        wanted = prompt["suggested"] or ("end" if prompt["kind"] == "move" else prompt["choices"][0]["id"])
        if prompt["kind"] == "retreat":
            table.choose(table.highlighted()[0])
        elif wanted == prompt["suggested"]:
            with table.acting():
                page.locator("main .button.primary").click()
                table.confirm_if_asked()
        else:
            table.give(next(choice for choice in prompt["choices"] if choice["id"] == wanted))

    snapshot = server.snapshot(table.id, "India")
    result = snapshot["view"]["result"]
    expect(table.dialog).to_contain_text(result["reason"])
    score = ", ".join(f"{side} {points}" for side, points in result["scores"].items())
    expect(page.locator(".score")).to_have_accessible_name(f"Score: {score}")
    assert snapshot["summary"]["turn"] == 2
    assert any(line.get("kind") == "combat" and line["side"] == "India" for line in snapshot["log"])
