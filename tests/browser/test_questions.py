"""Every kind of question can be answered with the mouse."""

import pytest

from tests.browser.positions import played_until
from tests.browser.table import Table
from wartable.games.showdown.view.prompts import QUESTION_KINDS

pytestmark = pytest.mark.usefixtures("bare_ground")


def click_choice(table, prompt, choice):
    page = table.page
    if choice.get("picks"):
        wanted = list(choice["picks"])
        for pick, button in zip(prompt["picks"], page.locator("[data-pick]").all(), strict=True):
            on = pick["id"] in wanted
            if on:
                wanted.remove(pick["id"])
            if on != (button.get_attribute("aria-pressed") == "true"):
                button.click()
    if choice.get("across"):
        table.click(choice["hex"], choice["across"])
    elif choice.get("counter") in table.where():
        table.click(table.where()[choice["counter"]])
    elif choice.get("counter"):
        page.locator(f'[data-tray="{choice["counter"]}"]').click()
    elif choice.get("hex"):
        table.click(choice["hex"])
    on_the_map = any(choice.get(field) for field in ("hex", "counter"))
    shared = choice.get("path") and sum(other.get("hex") == choice["hex"] for other in prompt["choices"]) > 1
    if shared or not on_the_map:
        page.locator(f'[data-choice="{choice["id"]}"]').click()
    if choice.get("warning"):
        table.dialog.locator(".primary").click()


def answer_by_mouse(page, server, kind):
    game = played_until("muster" if kind.startswith("setup") else "melee", lambda game: game.decision.kind == kind)
    earlier = page.query_selector("main.game")
    page.goto(f"{server.url}/#/game/{server.import_game(game)}")
    if earlier:
        earlier.wait_for_element_state("hidden")
    table = Table(page, server)
    table.uncover()
    prompt = table.view()["prompt"]
    assert table.data["prompt"] == kind
    assert prompt["text"] in table.prompt.inner_text()
    hexes = {choice["hex"] for choice in prompt["choices"] if "hex" in choice and "across" not in choice}
    assert table.highlighted() == sorted(hexes)

    choice = prompt["choices"][(len(prompt["choices"]) - 1) // 2]
    with page.expect_response("**/actions*") as reply, table.acting():
        click_choice(table, prompt, choice)
    assert reply.value.ok
    assert reply.value.request.post_data_json["answer"] == choice["id"]


@pytest.mark.soak
def test_every_kind_of_question_is_answered_by_mouse(page, server):
    """One game after another in one page, because loading the page costs more than a question does."""
    for kind in QUESTION_KINDS:
        try:
            answer_by_mouse(page, server, kind)
        except Exception as error:
            error.add_note(f"The kind of question: {kind}")
            raise
