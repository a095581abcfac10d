"""Crossroads against the computer, decided and played from what the page shows."""

import math
import re
from collections import Counter

from playwright.sync_api import expect

from tests.browser.open_table import OpenTable

ORDERS_IN_A_TURN = 2
VILLAGE = (3000, 3000)
PLACES = "all => all.map(({ dataset }) => [dataset.counter, dataset.at.split(',').map(Number)])"


def foremost(t):
    """Of the stands on the table that can act, the nearest to an enemy."""
    ours, theirs = (
        dict(t.page.locator(f".tabletop [data-counter]{which}").evaluate_all(PLACES))
        for which in ("[data-can-act]", '[data-side="Red"]')
    )
    return min(ours, key=lambda id: min(math.dist(ours[id], at) for at in theirs.values() or [VILLAGE]), default=None)


def fire(t):
    """At the first stand that has cross-hairs, with the first option."""
    target = t.stands("target")[0]
    t.point(target)
    offers = t.tip.locator(".offer").count()
    with t.acting():
        t.click(target)
        if offers > 1:
            t.offers.locator(".primary").click()


def advance(t):
    """Towards the village, by a point that no stand covers."""
    for place in (VILLAGE, (2600, 2800), (3400, 2800)):
        t.point(place)
        if t.tip.locator(".offer").filter(has_text=re.compile(r"^Move \d")).count():
            t.choose(place)
            return True
    return False


def answer(t, done):
    """Two stands a turn fire if they can, and make for the village if they cannot."""
    kind, turn = t.data["prompt"], t.page.locator(".when").inner_text()
    if kind in ("option", "shot") and t.stands("target"):
        fire(t)
        done["engages"] += 1
    elif kind == "option" and advance(t):
        done["moves"] += 1
    elif kind in ("option", "shot", "move"):
        with t.acting():
            t.card.locator("[data-choice]").last.click()
    elif kind == "hq":
        with t.acting():
            t.page.locator(".battlefield [data-can-act]").first.click(force=True)
    elif kind == "order" and done[turn] < ORDERS_IN_A_TURN and (stand := foremost(t)):
        done[turn] += 1
        t.select(stand)
    else:
        t.end_phase()


def test_crossroads_is_played_to_its_verdict_through_visible_controls(page, server, bare_ground):
    page.goto(server.url)
    page.get_by_role("navigation", name="Games").get_by_role("button", name="World War 3").click()
    game = page.get_by_role("region", name="World War 3")
    game.get_by_role("radio", name="Play Blue").check()
    game.get_by_role("button", name="Start game").click()
    t, done, replays = OpenTable(page, server), Counter(), 0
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
    verdict = f"{result['winner']} wins" if result["winner"] else "No winner"
    expect(t.dialog).to_contain_text(result["reason"])
    expect(t.dialog.get_by_role("heading", level=3)).to_have_text(f"{verdict}: {result['level']}")
    mine = [line for line in snapshot["log"] if line.get("side") == "Blue"]
    assert snapshot["summary"]["seats"] == {"Blue": "human", "Red": "staff"}
    assert replays == 1
    assert done["moves"] + done["engages"] > 0
    assert sum(line["rule"] == "tactical-f" and "tracks" in line for line in mine) == done["moves"]
    assert sum(line.get("kind") == "combat" for line in mine) == done["engages"]
