"""Every kind of question in Indo-Pakistani Wars is answered with the mouse, in the course of one game."""

import random
import uuid

import pytest
from playwright.sync_api import expect

from tests.browser.positions import position
from tests.browser.theatre import Theatre
from wartable.games.ipw.view.prompts import KINDS

WITH_A_DEFAULT = {"intervention", "react", "excess", "air_defence", "attackers", "advance", "landing", "lift"}
PLAIN_ANSWERS = {"end", "default", "back", "pass", "accept"}
TRIALS, LONGEST_TRIAL, SEEDS = 25, 30, 40


def opening(seed):
    return position("ipw-melee", seed=seed, options={"intervention": True})


def trial(game, wanted, chooser, longest):
    """Random answers until a wanted kind of question comes, or None. The first is one that is given on the map."""
    game, answers = game.clone(), []
    while len(answers) < longest and not game.over:
        ids = [option.id for option in game.decision.options]
        if not answers:
            ids = [id for id in ids if id not in PLAIN_ANSWERS] or ids
        elif "end" in ids and game.decision.kind in ("move", "strike", "react") and chooser.random() < 0.5:
            ids = ["end"]
        answers.append(chooser.choice(ids))
        game.apply(answers[-1])
        if not wanted or (not game.over and game.decision.kind in wanted):
            return answers
    return None


def tour():
    """A seed, and a short run of answers that meets every kind of question."""
    for seed in range(SEEDS):
        game, chooser, route = opening(seed), random.Random(seed), ["cease_fire", "refuse"]
        for answer in route:
            game.apply(answer)
        wanted = set(KINDS) - {"cease_fire"}
        while wanted:
            wanted.discard(game.decision.kind)
            best = None
            for _ in range(TRIALS):
                best = trial(game, wanted, chooser, len(best) - 1 if best else LONGEST_TRIAL) or best
            if not best:
                break
            for answer in best:
                game.apply(answer)
            route += best
        else:
            return seed, route
    raise AssertionError(f"No game came to these kinds of question: {wanted}")


def answer_by_mouse(table, kind, answer):
    page, prompt = table.page, table.view()["prompt"]
    assert table.data["prompt"] == kind
    assert prompt["text"] in table.prompt.inner_text()
    if kind in WITH_A_DEFAULT:
        default = next(choice for choice in prompt["choices"] if choice["id"] == prompt["suggested"])
        assert [text.strip() for text in page.locator("main .primary").all_inner_texts()] == [default["label"]]
    if page.locator('[data-companion][aria-pressed="true"]').count():
        table.button("Whole stack").click()
    with page.expect_response("**/actions*") as reply:
        table.give(next(choice for choice in prompt["choices"] if choice["id"] == answer))
    assert (reply.value.ok, reply.value.request.post_data_json["answer"]) == (True, answer)


@pytest.mark.soak
def test_every_kind_of_question_is_answered_by_mouse(page, server):
    seed, route = tour()
    game, answered = opening(seed), set()
    table = Theatre(page, server, server.import_game(game))
    for answer in route:
        side, kind = game.decision.side, game.decision.kind
        revision = game.revisions[side]
        if kind in answered or answer == "cease_fire":
            action = {"id": uuid.uuid4().hex, "seat": side, "revision": revision, "do": "answer", "answer": answer}
            server.call("POST", f"/api/games/{table.id}/actions", json=action)
        else:
            asking = f'main[data-state="asking"][data-seat="{side}"][data-revision="{revision}"]'
            expect(page.locator(asking)).to_be_attached()
            answer_by_mouse(table, kind, answer)
            answered.add(kind)
        game.apply(answer)
    assert answered == set(KINDS)
