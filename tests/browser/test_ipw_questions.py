"""Every kind of question in Indo-Pakistani Wars can be answered with the mouse, and its default is the red button."""

import pytest

from tests.browser.positions import played_until, position
from tests.browser.theatre import Theatre
from wartable.games.ipw.view.prompts import KINDS

WITH_A_DEFAULT = {"intervention", "react", "excess", "air_defence", "attackers", "advance", "landing", "lift"}


def asking(kind):
    if kind == "beach":
        return position("ipw-beach")
    if kind == "cease_fire":
        return position("ipw-march", "cease_fire")
    return played_until("ipw-melee", lambda game: game.decision.kind == kind, {"intervention": True})


def sent(page, do):
    with page.expect_response("**/actions*") as reply:
        do()
    assert reply.value.ok
    return reply.value.request.post_data_json["answer"].partition("+")[0]


@pytest.mark.parametrize("kind", KINDS)
def test_the_question_is_answered_by_mouse(page, server, kind):
    table = Theatre(page, server, server.import_game(asking(kind)))
    prompt = table.view()["prompt"]
    assert (table.data["prompt"], table.data["state"]) == (kind, "asking")
    assert prompt["text"] in table.prompt.inner_text()
    if kind in WITH_A_DEFAULT:
        default = next(choice for choice in prompt["choices"] if choice["id"] == prompt["suggested"])
        assert page.locator("main .button.primary").all_inner_texts() == [default["label"]]
    if prompt["companions"] and page.locator('[data-companion][aria-pressed="true"]').count():
        table.button("Whole stack").click()

    others = [choice for choice in prompt["choices"] if choice["id"] != prompt["suggested"]] or prompt["choices"]
    choice = others[(len(others) - 1) // 2]
    assert sent(page, lambda: table.give(choice)) == choice["id"]
