"""What one side may not know is neither sent to its page nor left in a shared one."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.positions import played_until, position

pytestmark = pytest.mark.usefixtures("bare_ground")

DECLARED = ("hex:2523", "with:IN-ARM1,IN-INF1")
# In the assault scenario only India holds a +3 marker and only Pakistan a +4; their stocks are 7 and 5.
SECRETS = {
    "India": re.compile(r"\+3 artillery|artillery\+3|\b7 left, a secret"),
    "Pakistan": re.compile(r"\+4 artillery|artillery\+4|\b5 left, a secret"),
}


def overhear(page):
    """Gives a function that returns all that the server has said about games since it was last called."""
    frames, replies = [], []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.on("requestfinished", lambda request: "/api/games/" in request.url and replies.append(request))

    def heard():
        texts = [*frames, *(each.response().text() for each in replies if not each.url.endswith("/board"))]
        frames.clear()
        replies.clear()
        return "\n".join(texts)

    return heard


def knows(text):
    return [side for side, secret in SECRETS.items() if secret.search(text)]


def test_the_computers_secrets_reach_neither_the_wire_nor_the_page(sit, page):
    heard = overhear(page)
    table = sit(position("assault", *DECLARED, "pass", "marker:artillery+4"))
    expect(table.card).to_contain_text("Face-down artillery")
    seen = page.content()
    with page.expect_response("**/replay*"):
        table.button(re.compile("^Replay from")).click()
    table.wait("asking")
    page.get_by_role("tab", name="Forces").click()
    expect(page.locator(".forces")).to_contain_text("7 left, a secret")
    assert knows(heard()) == knows(seen + page.content()) == ["India"]


def test_a_shared_screen_is_covered_for_a_secret_and_forgets_it_at_the_handover(sit, page):
    heard = overhear(page)
    table = sit(position("assault", *DECLARED), "human,human")
    expect(table.cover).to_contain_text("India's eyes only")
    assert knows(heard() + page.content()) == []

    table.uncover()
    page.get_by_role("tab", name="Forces").click()
    table.press("+3 artillery")
    expect(table.cover).to_contain_text("Pakistan's eyes only")
    assert knows(heard()) == ["India"]
    assert knows(page.content()) == []

    table.uncover()
    assert knows(heard()) == knows(page.content()) == ["Pakistan"]
    page.get_by_role("tab", name="Log").click()
    expect(page.locator(".log-list")).to_contain_text("India places an artillery marker face down")
    assert knows(page.content()) == ["Pakistan"]


def test_the_die_shows_on_the_cover(sit):
    def covered_after_the_roll(game):
        if game.decision.kind != "support" or game.decision.about != 4:
            return False
        after = game.clone()
        after.apply("pass")
        return (
            not after.over
            and after.decision.side != game.decision.side
            and after.decision.kind == "attack"
            and after.state.hands[after.decision.side]
        )

    table = sit(played_until("assault", covered_after_the_roll), "human,human")
    table.uncover()
    table.press("No marker")
    expect(table.cover.get_by_role("img", name="Die")).to_be_visible()


def test_an_open_question_changes_seat_without_a_cover(sit, page):
    table = sit(position("muster", "unit:PA-INF1"), "human,human")
    table.choose("3215")
    assert (table.data["seat"], table.data["state"]) == ("India", "asking")
    assert page.title().startswith("India to move")

    page.get_by_role("tab", name="Forces").click()
    forces = page.locator(".forces")
    expect(forces).not_to_contain_text("left, a secret")
    table.button("My secrets").click()
    table.button("I am India: show me").click()
    expect(forces.get_by_role("region", name="India")).to_contain_text("left, a secret")
    expect(forces.get_by_role("region", name="Pakistan")).not_to_contain_text("left, a secret")
    table.wait()
    table.button("Hide secrets").click()
    expect(forces).not_to_contain_text("left, a secret")
