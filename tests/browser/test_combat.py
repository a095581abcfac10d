"""Odds before the commit, the die after it, and a log that agrees with both."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.positions import played_until, position

pytestmark = pytest.mark.usefixtures("bare_ground")

CHANCES = """table => ({
    column: table.dataset.column,
    rows: [...table.rows].map(row => [row.dataset.faces.split(" "), ...[...row.cells].map(cell => cell.textContent)]),
})"""


def strengths(table):
    return table.card.locator(".strength h4 b").all_inner_texts()


def test_odds_follow_the_pointer_and_the_picks(sit, page):
    table = sit(position("assault"))
    table.point("2523")
    expect(table.card).to_contain_text("Clear row")
    assert strengths(table)[0] == "10 to 15"
    assert re.fullmatch(r"4 to \d+", strengths(table)[1])

    table.choose("2527")
    table.choose("2523")
    assert table.marked(".map [data-picked]", "counter") == ["IN-ARM1", "IN-INF1"]
    table.click("2522")
    commit = table.card.get_by_role("button", name="Attack with IN-INF1")
    expect(commit.get_by_label("Cannot be undone")).to_be_visible()
    assert strengths(table)[0] == "3 to 8"
    page.locator('[data-pick="IN-INF1"]').click()
    expect(table.card.locator(".choice")).to_be_disabled()
    table.click("2526")
    expect(table.refusal).to_contain_text("IN-MEC1 is not next to 2523")


def test_one_marker_too_many_takes_the_place_of_the_oldest(sit, page):
    table = sit(played_until("melee", lambda game: game.decision.kind == "bombard_markers"), "human,staff")
    chosen = page.locator('[data-pick][aria-pressed="true"]')
    expect(chosen).to_have_count(2)
    page.locator('[data-pick="artillery+2"]').first.click()
    expect(chosen).to_have_count(2)
    expect(table.card.locator(".choice")).to_contain_text("+2 artillery")


def test_the_preview_is_what_the_die_and_the_log_then_show(sit, page):
    table = sit(position("unsupported"), "human,human")
    table.choose("2523")
    attack, defence = strengths(table)
    preview = table.card.locator(".chances").evaluate(CHANCES)
    assert all(chance == f"{len(faces) / 6:.0%}" for faces, _, chance, _ in preview["rows"])
    table.press(re.compile("^Attack with"))

    die = table.dice.get_by_role("img", name="Die")
    expect(die).to_be_in_viewport()
    face = die.get_attribute("aria-label").removeprefix("Die: ")
    code, meaning = next((code, meaning) for faces, code, _, meaning in preview["rows"] if face in faces)
    expect(table.dice).to_contain_text(f"{code}, {meaning}")
    page.locator(".log-combat .log-text:has(.die)").click()
    for words in (
        f"Attack {attack}:",
        f"Defense {defence}:",
        f"Column {preview['column']},",
        f"Die {face} gives {code}",
    ):
        expect(page.locator(".log-detail")).to_contain_text(words)

    expect(table.button("Undo")).to_be_disabled()
    page.locator(".undo").hover()
    expect(page.get_by_role("tooltip")).to_have_text(table.view()["undo"]["why_not"])


def test_routes_to_one_hex_are_offered_as_a_list(sit, page):
    def shared(game):
        if game.decision.kind != "retreat":
            return []
        choices = [choice for choice in game.view(game.decision.side)["prompt"]["choices"] if choice.get("hex")]
        ends = [choice["hex"] for choice in choices]
        return [choice for choice in choices if choice["hex"] == max(ends, key=ends.count)][1:]

    game = played_until("unsupported", shared)
    route = shared(game)[-1]
    table = sit(game, "human,human")
    table.click(route["hex"])
    expect(table.card).to_contain_text("Which of these?")
    with table.acting():
        page.locator(f'[data-choice="{route["id"]}"]').click()
    assert route["path"] in [line.get("path") for line in table.server.snapshot(table.id)["log"]]
