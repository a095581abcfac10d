"""A whole game against the computer, decided and played from what the page shows."""

import math
import re
from collections import Counter

from playwright.sync_api import expect

from tests.browser.table import Table
from tests.conformance.playouts import SOAK
from wartable.engine import registry

MOVES_IN_A_PHASE = 2


def advance_on_the_enemy(table):
    """Sends the ready division that is nearest the enemy as close to it as it can go."""
    where = table.where()
    enemy = [table.cells[hex] for id, hex in where.items() if id.startswith("PA-")]

    def gap(hex):
        return min(math.dist(*((cell["x"], cell["y"]) for cell in (table.cells[hex], foe))) for foe in enemy)

    ready = table.marked(".map [data-can-act]", "counter")
    apart = [id for id in ready if gap(where[id]) > 1.1 and not re.search("SAM|ENG", id)]
    if apart:
        table.select(min(apart, key=lambda id: gap(where[id])))
        table.choose(min(table.highlighted(), key=gap))
    return bool(apart)


def answer(table, done):
    """Moves a little and attacks once in each phase, and takes the first answer to anything else."""
    kind, phase = table.data["prompt"], table.page.locator(".when").inner_text()
    done[phase, kind] += 1
    buttons = table.card.locator("[data-choice]")
    if (
        kind == "move"
        and done[phase, kind] <= MOVES_IN_A_PHASE
        and "MOBILE" not in phase
        and advance_on_the_enemy(table)
    ):
        return
    if kind in ("move", "bombard", "attack") and (kind != "attack" or done[phase, kind] > 1 or not table.highlighted()):
        table.end_phase()
    elif kind == "attack":
        table.choose(table.highlighted()[0])
    elif buttons.count():
        with table.acting():
            buttons.first.click()
    elif table.highlighted():
        table.choose(table.highlighted()[0])
    else:
        table.select(table.marked(".map [data-can-act]", "counter")[0])


def begun(page, server):
    """The invasion from its set-up, cut to four turns. A soak plays all twelve, from the lobby."""
    if SOAK:
        page.goto(server.url)
        page.get_by_role("radio", name="Play India").check()
        page.get_by_role("button", name="Start game").click()
        return Table(page, server)
    text = "last_turn = 4\n" + registry.scenario(registry.title("showdown"), "invasion").text
    return Table(page, server, server.new_game(scenario="short", pack={"scenarios/short.toml": text}))


def test_a_whole_game_is_played_to_its_verdict_through_visible_controls(page, server, bare_ground):
    table, done = begun(page, server), Counter()
    table.hold_replays()
    while (state := table.data["state"]) != "over":
        if state == "replay":
            done["replay"] += 1
            table.menu("Stop replaying the computer's moves")
            table.wait("asking", "over")
        else:
            answer(table, done)

    snapshot = server.snapshot(table.id, "India")
    result = snapshot["view"]["result"]
    expect(table.dialog).to_contain_text(result["reason"])
    expect(table.dialog.get_by_role("heading", level=3)).to_contain_text(result["winner"] or "No winner")
    mine = [line["text"] for line in snapshot["log"] if line.get("side") == "India"]
    assert snapshot["summary"]["seats"] == {"India": "human", "Pakistan": "staff"}
    assert done["replay"] == 1
    assert any(" moves from " in text for text in mine)
    assert any(text.startswith("India attacks") for text in mine)
