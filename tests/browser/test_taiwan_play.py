"""A whole game of Kaohsiung as the PRC, played as the guide and the red buttons suggest."""

import re

from playwright.sync_api import expect

import wartable
from tests.browser.invasion import MET_IN_PLAY, Invasion

ADVICE = re.compile(r"^(Load \d AMPHs|Sail to the inshore box|Choose a beach|Put them ashore)$")


def answer(table, ashore):
    """Follows the guide until Marines are ashore, attacks only where it must, and otherwise takes the default."""
    kind = table.data["prompt"]
    if kind == "move" and not ashore and table.shortcut(ADVICE).count():
        table.hit(table.shortcut(ADVICE).first)
    elif kind in ("sail", "landing") and not ashore:
        table.hit(table.guide.locator("[data-shortcut]").first)
    elif table.red.count():
        table.hit(table.red)
    elif kind == "move":  # an overstacked hex must be thinned
        table.press("Next")
    elif kind == "landing" or not table.highlighted():
        table.hit(table.page.locator("[data-choice], [data-shortcut]").first)
    else:
        table.choose(table.highlighted()[0])
    return kind


def test_a_whole_game_with_a_landing_is_played_through_visible_controls(page, server, bare_ground):
    game = wartable.new_game("taiwan", "kaohsiung", seed=1)
    table, asked = Invasion(page, server, server.import_game(game, "human,staff")), []
    table.menu("Stop replaying the computer's moves")
    while table.data["prompt"] != "move":
        asked.append(answer(table, False))

    table.page.locator("[data-ends-phase]").click()
    expect(table.dialog).to_contain_text("Marines could still board 4 AMPHs")
    table.button("Go back").click()
    while table.data["state"] != "over":
        asked.append(answer(table, "beachhead" in asked))

    snapshot = server.snapshot(table.id, "PRC")
    result, rules = snapshot["view"]["result"], [line["rule"] for line in snapshot["log"] if line.get("side") == "PRC"]
    assert {*asked} >= MET_IN_PLAY and "S8.5.8-f" in rules
    expect(table.dialog).to_contain_text(re.sub(r" \(.*", "", result["reason"]))
    headline = {"PRC": "The PRC wins: ", "Allies": "The Allies win: ", None: "No winner: "}[result["winner"]]
    expect(table.dialog.get_by_role("heading", level=3)).to_have_text(headline + result["level"])
