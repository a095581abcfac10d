"""Crossroads against the computer, decided and played from what the page shows."""

from playwright.sync_api import expect

from tests.browser.open_table import OpenTable

ORDERS_IN_A_TURN = 2
VILLAGE = (3000, 3000)


def fire(t):
    """At the first stand that has cross-hairs, with the first option."""
    target = t.stands("target")[0]
    t.point(target)
    offers = t.tip.locator(".offer").count()
    with t.acting():
        t.click(target)
        if offers > 1:
            t.offers.locator(".primary").click()


def answer(t, done):
    """Two stands a turn fire if they can, and make for the village if they cannot."""
    kind, turn = t.data["prompt"], t.page.locator(".when").inner_text()
    if kind in ("option", "shot") and t.stands("target"):
        fire(t)
    elif kind == "option":
        t.point(VILLAGE)
        if t.tip.locator(".cost").count():
            t.choose(VILLAGE)
        else:
            t.answer("rest")
    elif kind == "hq":
        t.select(t.stands("can-act")[0])
    elif kind == "order" and done.count(turn) < ORDERS_IN_A_TURN and t.button("Next").count():
        done.append(turn)
        t.press("Next")
    else:
        t.end_phase()


def test_crossroads_is_played_to_its_verdict_through_visible_controls(page, server, bare_ground):
    page.goto(server.url)
    game = page.get_by_role("region", name="World War 3")
    game.get_by_role("radio", name="Play Blue").check()
    game.get_by_role("button", name="Start game").click()
    t, done, replays = OpenTable(page, server), [], 0
    t.hold_replays()
    while (state := t.data["state"]) != "over":
        if state == "replay":
            replays += 1
            t.menu("Stop replaying the computer's moves")
            t.wait("asking", "over")
        else:
            answer(t, done)

    snapshot = server.snapshot(t.id, "Blue")
    result = snapshot["view"]["result"]
    expect(t.dialog).to_contain_text(result["reason"])
    expect(t.dialog.get_by_role("heading", level=3)).to_contain_text(result["winner"] or "No winner")
    mine = "\n".join(line["text"] for line in snapshot["log"] if line.get("side") == "Blue")
    assert snapshot["summary"]["seats"] == {"Blue": "human", "Red": "staff"}
    assert replays == 1
    assert " moves " in mine
    assert " engages " in mine
