"""A move is never lost and never played twice."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import passing_until, position
from tests.browser.table import Table

pytestmark = pytest.mark.usefixtures("bare_ground")

ACTIONS = "**/actions*"
NO_NETWORK = r"net::ERR_|WebSocket connection"
DECLARED = ("hex:2523", "with:IN-ARM1,IN-INF1")


def sent_actions(page):
    sent = []
    page.on("request", lambda request: "/actions" in request.url and sent.append(request.post_data_json))
    return sent


def moves_logged(table):
    return [line["path"][-1] for line in table.server.snapshot(table.id)["log"] if line.get("path")]


def second_click(page, x, y):
    """The second half of a double click, coming only after the first has been answered."""
    page.mouse.move(x, y)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def test_a_double_click_has_one_effect(sit, page):
    table, sent = sit(position("march")), sent_actions(page)
    with table.acting():
        page.mouse.dblclick(*table.spot("2522"))
    table.choose("2521")
    second_click(page, *table.spot("2521"))
    table.move("IN-INF2", "2525")
    table.end_phase()
    box = page.locator("[data-ends-phase]").bounding_box()
    second_click(page, box["x"] + box["width"] - 9, box["y"] + 9)
    table.press("Undo")
    assert [action["answer"] for action in sent] == ["unit:IN-INF1", "hex:2521", "unit:IN-INF2", "hex:2525", "end", ""]
    assert len({action["id"] for action in sent}) == len(sent)


def test_a_reload_in_mid_combat_brings_the_same_question(sit):
    table = sit(position("assault", *DECLARED))
    table.press("+3 artillery")
    before = table.prompt.inner_text(), table.card.inner_text(), table.data
    table.reload()
    assert "step 3" in before[0]
    assert (table.prompt.inner_text(), table.card.inner_text(), table.data) == before


def test_a_move_made_offline_is_saved_when_the_network_is_back(sit, page, expected_errors):
    expected_errors.append(NO_NETWORK)
    table, sent = sit(position("march", "unit:IN-INF1")), sent_actions(page)
    page.context.set_offline(True)
    table.click("2521")
    expect(table.saving).to_have_text("Not saved")
    assert table.where()["IN-INF1"] == "2522"
    page.context.set_offline(False)
    expect(table.saving).to_have_text("Saved")
    assert table.where()["IN-INF1"] == "2521"
    assert moves_logged(table) == ["2521"]
    assert len(sent) > 1
    assert all(action == sent[0] for action in sent)


def test_a_lost_reply_does_not_repeat_the_move(sit, page, expected_errors):
    expected_errors.append(NO_NETWORK)
    table, sent, held = sit(position("march", "unit:IN-INF1")), sent_actions(page), []
    page.route(ACTIONS, lambda route: held.append(route), times=1)
    table.click("2521")
    expect(table.saving).to_have_text("Saving…")
    while not held:
        page.evaluate("0")
    held[0].fetch()
    held[0].abort()
    expect(table.saving).to_have_text("Saved")
    assert sent == [sent[0], sent[0]]
    assert moves_logged(table) == ["2521"]
    expect(table.refusal).to_have_count(0)


def test_a_late_reply_does_not_replace_a_newer_position(sit, page, server):
    table, held = sit(position("march", "unit:IN-INF1")), []
    page.route(ACTIONS, lambda route: held.append(route), times=1)
    table.click("2521")
    while not held:
        page.evaluate("0")
    reply = held[0].fetch()
    undo = {"id": "elsewhere", "seat": "India", "revision": table.view()["revision"], "do": "undo_all"}
    newest = server.call("POST", f"/api/games/{table.id}/actions", json=undo)["view"]["revision"]
    expect(table.root).to_have_attribute("data-revision", str(newest))
    held[0].fulfill(response=reply)
    table.wait()
    assert table.data["revision"] == str(newest)
    assert table.where()["IN-INF1"] == "2522"
    expect(page.locator(".log-list")).not_to_contain_text("moves")


def test_another_tab_follows_and_a_stale_one_is_told(sit, new_page, server):
    table = sit(position("march", "unit:IN-INF1"))
    follower = Table(new_page(), server, table.id)
    deaf = new_page()
    deaf.route_web_socket("**/live*", lambda socket: None)
    stale = Table(deaf, server, table.id)

    table.choose("2521")
    expect(follower.counter("IN-INF1")).to_have_attribute("data-at", "2521")
    stale.click("2523")
    expect(stale.refusal).to_contain_text("The game had moved on")
    assert stale.where() == table.where()
    assert moves_logged(table) == ["2521"]
    stale.wait()
    stale.move("IN-INF2", "2525")
    assert moves_logged(table) == ["2521", "2525"]


@pytest.mark.soak
def test_play_goes_on_after_the_server_is_killed(page, own_server, expected_errors):
    expected_errors.append(NO_NETWORK)
    table = Table(page, own_server, own_server.import_game(position("march"), "human,random"))
    table.move("IN-INF1", "2521")
    table.select("IN-INF2")
    own_server.kill()
    expect(table.saving).to_contain_text("reconnecting")
    table.click("2525")
    expect(table.saving).to_have_text("Not saved")
    own_server.start()
    expect(table.saving).to_have_text("Saved")
    assert moves_logged(table) == ["2521", "2525"]

    undo = {"id": "elsewhere", "seat": "India", "revision": table.view()["revision"], "do": "undo_all"}
    own_server.call("POST", f"/api/games/{table.id}/actions", json=undo)
    expect(table.counter("IN-INF1")).to_have_attribute("data-at", "2522")


def test_settled_log_lines_are_not_sent_again(sit, page):
    game = position("march", "unit:IN-INF1", "hex:2521")
    table = sit(passing_until(game, lambda game: game.state.turn == 2 and game.decision.kind == "move"), "human,human")
    with page.expect_response(ACTIONS) as reply:
        table.select("IN-INF2")
    assert "patch" in reply.value.json()
    assert "IN-INF1 moves" not in reply.value.text()
    assert "since=0" not in reply.value.url
    kept = page.locator(".log-list").text_content()
    table.reload()
    assert "IN-INF1 moves" in kept
    assert page.locator(".log-list").text_content() == kept


def test_a_game_that_is_not_there_says_so(page, server, expected_errors):
    expected_errors.append("status of 404")
    page.goto(f"{server.url}/#/game/nothing")
    expect(page.get_by_role("alert")).to_have_text(server.http.get("/api/games/nothing").json()["reason"])
    expect(page.get_by_role("link", name="Back to the lobby")).to_be_visible()
