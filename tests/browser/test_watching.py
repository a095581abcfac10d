"""Replays, the log, and what lies one click from the board."""

import json
import re

import pytest
from playwright.sync_api import expect

import wartable
from tests.browser.positions import passing_until, played_until, position
from tests.browser.table import Table
from wartable.server import reels

pytestmark = pytest.mark.usefixtures("bare_ground")

INDIA_MOVES = ("unit:IN-INF1", "hex:2521")
PAKISTAN_MOVES = ("unit:PA-ARM1", "hex:2813", "unit:PA-INF1", "hex:2614")


def after_both_have_moved():
    game = passing_until(position("march", *INDIA_MOVES), lambda game: game.decision.side == "Pakistan")
    for answer in PAKISTAN_MOVES:
        game.apply(answer)
    return passing_until(game, lambda game: (game.decision.side, game.decision.kind) == ("India", "move"))


def hexes_of(view):
    return {counter["id"]: counter["hex"] for counter in view["position"]["counters"] if counter["hex"]}


def test_the_computers_turn_is_replayed_before_my_next_question(sit, page):
    last = passing_until(position("march"), lambda game: game.view()["position"]["phase"] == "Mobile Movement")
    table = sit(last, "human,staff")
    table.hold_replays()
    start = table.where()
    table.end_phase()
    table.button("Pause").click()
    assert table.data["state"] == "replay"
    expect(page.locator("[data-ends-phase], [data-choice]")).to_have_count(0)
    assert table.where() == start

    live = table.view()
    table.button("Step on").click()
    expect(table.prompt).to_contain_text(re.compile("Replay: PA-.* moves"))
    expect(page.locator('[data-arrow="move"]')).to_be_attached()
    page.get_by_label("Replay speed").select_option("8")
    table.button("Play").click()
    table.wait("asking")
    assert table.view() == live
    assert table.where() == hexes_of(live) != start
    assert page.evaluate("localStorage.getItem('wartable.replay-speed')") == "8"


def test_the_computers_progress_is_shown_on_a_live_page(sit, page):
    sockets = []
    page.route_web_socket("**/live*", lambda socket: sockets.append(socket))
    table = sit(position("march"))
    snapshot = table.server.snapshot(table.id, "India")
    snapshot["view"] |= {"revision": snapshot["view"]["revision"] + 1, "waiting_on": "Pakistan", "prompt": None}
    while not sockets:
        page.evaluate("0")
    sockets[0].send(json.dumps({**snapshot, "thinking": {"side": "Pakistan", "decisions": 17}}))
    expect(table.prompt).to_contain_text("Pakistan is thinking… 17 decisions made")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page).to_have_title(re.compile("^(?!Your move)"))
    table.point("3215")
    expect(table.inspector).to_contain_text("Faisalabad")


def test_replaying_the_computer_can_be_switched_off_for_good(sit):
    last = passing_until(position("march"), lambda game: game.view()["position"]["phase"] == "Mobile Movement")
    table = sit(last, "human,staff")
    start = table.where()
    table.menu("Stop replaying the computer's moves")
    table.reload()
    table.end_phase()
    assert table.data["state"] == "asking"
    assert table.where() != start


def test_the_menu_closes_after_an_item_that_changes_its_own_label(sit, page):
    table = sit(position("march"), "human,staff")
    for item in (
        "Hide the counters",
        "Show the counters",
        "Stop replaying the computer's moves",
        "Replay the computer's moves",
    ):
        table.menu(item)
        expect(page.locator(":popover-open")).to_have_count(0)


def test_what_was_missed_is_offered_on_return(sit, page):
    game = passing_until(position("march", *INDIA_MOVES), lambda game: game.decision.side == "Pakistan")
    for answer in PAKISTAN_MOVES:
        game.apply(answer)
    table = sit(passing_until(game, lambda game: game.decision.side == "India"), "human,random")
    table.hold_replays()
    live = table.view()
    table.press("Watch them")
    table.button("Step on").click()
    assert table.where()["PA-ARM1"] == "2813"
    page.get_by_label("Jump to a phase").select_option(index=0)
    assert table.where() == {**hexes_of(live), "PA-ARM1": "2812", "PA-INF1": "2613"}
    table.press("Skip replay")
    assert (table.view(), table.where()) == (live, hexes_of(live))


def test_the_log_is_grouped_filtered_and_leads_to_the_map(sit, page):
    table = sit(after_both_have_moved())
    log = page.locator(".log-list")
    moves = log.locator(".log-line", has_text=" moves ")
    expect(log.get_by_role("heading", name="Pakistan: Movement")).to_be_visible()
    expect(log.get_by_text("India ends Movement.")).to_be_hidden()
    log.locator("summary").first.click()
    expect(log.get_by_text("India ends Movement.")).to_be_visible()

    expect(moves).to_have_count(3)
    page.get_by_label("Filter the log").select_option("side:Pakistan")
    expect(moves).to_contain_text(["PA-ARM1", "PA-INF1"])
    expect(moves).to_have_count(2)
    page.get_by_label("Filter the log").select_option("unit:PA-INF1")
    moves.locator(".log-text").click()
    expect(log.locator(".log-detail")).to_contain_text("2614:")
    assert table.marked(".map-pulse", "at") == ["2613", "2614"]


def test_a_long_log_is_drawn_only_as_far_as_it_is_opened(sit, page):
    game = played_until("melee", lambda game: game.state.turn == 3)
    for number in range(3000):
        game.notice(f"Notice {number}.")
    table = sit(game, "human,human")
    table.uncover()
    first, last = page.locator(".log-turn").first, page.locator(".log-turn").last
    expect(last.get_by_text("Notice 2999.")).to_be_in_viewport()
    expect(last.locator(".log-line")).to_have_count(200)
    last.get_by_text("Show earlier lines").click()
    expect(last.locator(".log-line").first).to_contain_text("Notice 2600.")
    expect(first.locator(".log-line")).to_have_count(0)
    first.get_by_role("button", name="Turn 1 of 3", exact=True).click()
    expect(first.locator(".log-line").first).to_be_attached()


def test_play_opens_close_enough_to_read_the_counters(sit):
    table = sit(played_until("melee", lambda game: game.decision.kind == "move"))
    expect(table.counter("IN-ARM1")).to_be_in_viewport()
    close = table.counter("IN-ARM1").bounding_box()["width"]
    table.button("Show the whole play area").click()
    table.spot("3117")
    assert close > 36 > table.counter("IN-ARM1").bounding_box()["width"]


def test_references_are_one_click_away(sit, page):
    table = sit(position("march"))
    for button, words in (("Charts", "Combat"), ("Rules", "8.2.1-h"), ("House values", "stand-ins")):
        table.button(button).click()
        expect(table.dialog).to_contain_text(words)
        page.keyboard.press("Escape")
    table.button("Hide the side panel").click()
    table.button("Turn 1 of 2").click()
    expect(page.locator(".turn-track li:has(.end-marker)")).to_have_text("2End")
    table.button("Peshawar").click()
    expect(page.locator('.map-pulse[data-at="4410"]')).to_be_in_viewport()


def test_markup_in_a_name_stays_text(sit, page):
    name = "<img src=x onerror=alert(1)><b>&amp;"
    sit(position("march"), name=name)
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page.locator("h1 *")).to_have_count(0)
    expect(page).to_have_title(f"Your move · {name} · Wartable")


def test_resigning_asks_first_and_the_finished_game_is_exported(sit, page):
    table = sit(position("march"))
    table.menu("Resign…")
    table.button("Go back").click()
    assert table.view()["result"] is None
    table.menu("Resign…")
    table.press("Resign")
    expect(table.dialog).to_contain_text("Pakistan wins")
    with page.expect_download() as download:
        table.button("Export").click()
    assert wartable.load(download.value.path()).result.winner == "Pakistan"
    table.dialog.get_by_role("link", name="Lobby").click()
    expect(table.button("Start game")).to_be_visible()


@pytest.mark.soak
def test_a_long_replay_comes_in_parts_and_reaches_the_last_turn(sit, page):
    game, player = wartable.new_game("showdown", seed=1), wartable.bot("random", 1)
    while game.loop.act.number < 2.5 * reels.ACTS_IN_A_REEL:
        game.apply(player.choose(game))
    table = sit(game, "human,human")
    table.hold_replays()
    table.uncover()
    table.press("Replay game")
    turn = game.view(None)["position"]["turn"]
    expect(page.get_by_label("Jump to a phase").locator("option").last).to_contain_text(f"Turn {turn} ")
    expect(page.locator(".replay-count")).to_contain_text(re.compile(r"^1 / "))


def test_a_link_to_a_replay_plays_a_game_that_no_computer_sits_at(page, server):
    id = server.import_game(after_both_have_moved(), "human,human")
    page.goto(f"{server.url}/#/replay/{id}")
    expect(Table(page, server).root).to_have_attribute("data-state", "replay")


@pytest.mark.soak
def test_an_overlay_follows_the_replay(sit, page):
    def reach():
        return str(len(game.rules.overlay(game.state, "command", "PRC").zones[0].hexes))

    game = passing_until(position("taiwan-skies"), lambda game: game.decision.kind == "move")
    before = reach()
    game.apply("unit:PRC-1AM-HQ")
    game.apply([option for option in game.decision.options if option.id.startswith("hex:")][-1])
    assert reach() != before
    table = sit(game, "human,human")
    table.hold_replays()
    table.button("HQ range").click()
    zone = page.locator("[data-zone]")
    expect(zone).to_have_attribute("data-hexes", reach())
    table.button("Replay game").click()
    expect(zone).to_have_attribute("data-hexes", before)
