"""The questions of Next War: Taiwan, each answered with the mouse, and what the side panel and the rules show."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.invasion import MET_IN_PLAY, Invasion, play
from tests.browser.positions import passing_until, position
from wartable.games.taiwan.view.prompts import KINDS

pytestmark = pytest.mark.usefixtures("bare_ground")

AT_THE_OUTSET = {"setup", "place", "mines", "refuge", "division"}
TRIALS, LONGEST_TRIAL, SEEDS = 40, 40, 20


def trial(game, wanted, chooser, longest):
    """Random answers until a wanted kind of question comes, or None."""
    game, answers = game.clone(), []
    while len(answers) < longest and not game.over:
        ids = [option.id for option in game.decision.options]
        busy = "end" not in ids or chooser.random() < 0.7
        near = [id for id in ids if not id.startswith("hex:") or "1500" < id[4:] < "1900"]
        answers.append(chooser.choice(near or ids) if busy else "end")
        game.apply(answers[-1])
        if not game.over and game.decision.kind in wanted:
            return answers
    return None


def tours(wanted):
    """Some games, each with a short run of answers, that between them meet every wanted kind of question."""
    for seed in range(SEEDS):
        game, chooser, route = position("taiwan-melee", seed=seed), random.Random(seed), []
        while wanted:
            best = None
            for _ in range(TRIALS):
                best = trial(game, wanted, chooser, len(best) - 1 if best else LONGEST_TRIAL) or best
            if not best:
                break
            for answer in best:
                game.apply(answer)
            route, wanted = route + best, wanted - {game.decision.kind}
        if route:
            yield position("taiwan-melee", seed=seed), [*route, game.decision.options[0].id]
        if not wanted:
            return
    raise AssertionError(f"No game came to these kinds of question: {wanted}")


@pytest.mark.soak
def test_the_questions_of_a_turn_are_answered_by_mouse(page, server):
    wanted = set(KINDS) - MET_IN_PLAY - AT_THE_OUTSET
    for game, route in tours(set(wanted)):
        play(page, server, game, route, wanted)
    assert not wanted


@pytest.mark.soak
def test_the_set_up_a_storm_and_a_call_up_are_answered_by_mouse(page, server):
    game, wanted = position("taiwan-outset"), set(AT_THE_OUTSET)
    scout, route = game.clone(), []
    placing = ["unit:ROC-8-298", "hex:1513"]
    while scout.decision.kind != "division":
        ids = [option.id for option in scout.decision.options]
        first = placing.pop(0) if placing and placing[0] in ids else None
        route.append(first or next((id for id in ("storm", "end") if id in ids), ids[0]))
        scout.apply(route[-1])
    play(page, server, game, [*route, scout.decision.options[0].id], wanted)
    assert not wanted


def test_the_panel_the_odds_and_the_rules_say_what_they_should(page, server):
    game = passing_until(position("taiwan-melee"), lambda game: game.state.step == "basic_movement")
    table = Invasion(page, server, server.import_game(game))
    expect(table.card).to_have_count(0)
    table.give({"label": "Lift the beachhead at 1711", "seldom": True})
    assert not [marker for marker in table.view()["position"]["markers"] if marker["kind"] == "beachhead"]

    table.hit(table.shortcut("Choose a beach"))
    table.point("1611")
    expect(page.get_by_role("tooltip")).to_contain_text(re.compile(r"Mines, density 2.*Contested passage.*\d0% Safe"))
    table.press("Cancel")
    table.end_phase()
    table.choose("1812")
    expect(table.card.locator(".die-faces small")).to_have_text([*"0123456789"])
    expect(table.card).to_contain_text("Column shifts")

    page.get_by_role("tab", name="Turn").click()
    sequence = page.get_by_role("region", name="Sequence of play")
    expect(sequence.locator('[aria-current="true"]')).to_contain_text("Basic Combat")
    page.get_by_role("tab", name="Tracks").click()
    expect(page.get_by_role("region", name="Air superiority")).to_contain_text("8air points in hand")
    page.get_by_role("tab", name="Forces").click()
    expect(page.get_by_role("region", name="Reinforcements").locator(".face-button")).to_have_count(2)

    link = table.prompt.get_by_role("button", name="S9.1-a")
    expect(link).to_have_attribute("data-sign", "†")
    link.click()
    expect(table.dialog.locator('[data-rule="S9.1-a"][aria-current] .rule-source')).to_have_text("House †")
    expect(table.dialog.locator('[data-rule="2.1-a"] .rule-source')).to_have_text("Printed")
