"""Dice typed in by hand, on the board."""

from random import Random

import pytest
from typer.testing import CliRunner

import wartable
from tests.conformance.playouts import POSITIONS
from tests.server.harness import SKIRMISH, action, choices, until
from tests.server.people import MELEES, seat
from tests.server.test_twins import alike, venue  # noqa: F401
from wartable.cli import app
from wartable.engine import audit, saves
from wartable.engine.game import Game
from wartable.engine.history import BY_HAND


def by_hand(game, scenario=None):
    return wartable.new_game(game, scenario or POSITIONS / f"{game}-melee.toml", 1, dice="manual")


def attack():
    """India's die is due in a combat."""
    game = by_hand("showdown", SKIRMISH)
    while game.decision.rule != "8.2.1-h":
        game.apply(game.decision.options[0])
    return game


def words(snapshot):
    return [text for line in snapshot["log"] for text in (line["text"], *line.get("detail", ()))]


@pytest.mark.parametrize("game", MELEES)
def test_a_person_types_every_open_die_against_the_computer_and_the_save_says_so(server, game):
    start, random = by_hand(game), Random(1)
    id, typed, with_odds = server.bring(start, "human,random"), [], 0
    while len(typed) < 4 or not with_odds:
        shown = server.asked(id)
        assert shown["view"]["side"] == start.title.sides[0]
        if roll := shown["roll"]:
            assert roll["text"] and roll["rule"] and not shown["view"]["prompt"]
            with_odds += bool(roll["stake"] or (shown["view"]["position"]["battle"] or {}).get("odds"))
            typed.append(random.choice(roll["faces"])["id"])
            server.act(shown, typed[-1])
        else:
            server.act(shown, random.choice(choices(shown)))
    shown = server.asked(id)
    record = server.export(id)
    rolls = [each for act in (*record.acts, record.open_act) for each in act.answers if each.side == "chance"]
    assert [(each.by, each.id) for each in rolls] == [("player", face) for face in typed]
    assert words(shown).count(BY_HAND) == 1 and any(text.startswith("Typed in by hand") for text in words(shown))
    again = server.call("POST", "/games/import", content=saves.encode(record))
    assert again["dice"] == "manual" and words(server.asked(again["id"])).count(BY_HAND) == 1


def test_a_secret_roll_is_never_asked_and_only_its_owner_learns_it(server):
    id = server.start(dice="manual")
    assert not server.snapshot(id)["roll"]
    told = {side: words(server.snapshot(id, side)).count("Rolled in secret by the program.") for side in ("India", "")}
    assert told == {"India": 1, "": 0}
    verified = audit.verify(server.export(id))
    assert (verified.rolls, verified.typed) == (2, 0)


def test_twins_that_differ_in_a_secret_roll_wait_for_a_die_alike(alike):  # noqa: F811
    def script(twin, second):
        random = Random(1)
        while not twin.look("")["roll"]:
            twin.answer(random.choice(twin.asked()["prompt"]["choices"])["id"])
        twin.overhear()
        twin.answer("2")
        twin.glance()

    heard = alike(lambda: by_hand("showdown"), "Pakistan", script, rigged="12.0-b")
    assert any(b"Typed in by hand: 2." in entry[-1] for entry in heard)


def test_a_die_outlives_a_restart_and_counts_once(launch):
    id = launch().bring(attack())
    server = launch()
    shown = server.asked(id)
    assert shown["roll"]["rule"] == "8.2.1-h" and [face["id"] for face in shown["roll"]["faces"]] == [*"123456"]
    assert server.send(id, action(shown, "7")).json()["reason"] == "This die shows 1 to 6, not '7'"
    for do in ("undo", "instead", "follow", "finish_phase"):
        assert "about to be rolled" in server.send(id, action(shown, "4", do, answers=["4"])).json()["reason"]
    advice = server.http.post(f"/api/games/{id}/advice", json={"seat": "India", "revision": shown["view"]["revision"]})
    assert advice.status_code == 422
    body = action(shown, "4")
    assert [server.send(id, each).status_code for each in (body, body, action(shown, "5"))] == [200, 200, 409]
    assert [text for text in words(server.asked(id)) if "by hand:" in text] == ["Typed in by hand: 4."]


def test_online_the_mover_types_the_log_says_who_and_a_wrong_number_is_taken_back_by_consent(club):
    people = seat(club, attack())
    india, pakistan = people["India"], people["Pakistan"]
    assert {(each["view"]["waiting_on"], each["roll"]["rule"]) for each in (who.look() for who in people.values())} == {
        ("India", "8.2.1-h")
    }
    for do, answer in (("answer", "1"), ("roll", ""), ("roll", "phase")):
        assert pakistan.attempt(do, answer).json()["reason"] == "It is for India to roll"
    assert pakistan.do("roll", "everything")["roll"]
    india.do("answer", "6")
    assert "From here on the dice are typed in by India." in words(people[""].look())

    india.do("roll", "everything")
    point = india.call("GET", "/amendments")["take_backs"][0]
    assert "before the 6 typed for “The attack on" in point["text"]
    india.do("propose", amendment={"kind": "take_back", "id": point["id"]})
    assert pakistan.do("accept", "1")["roll"]["rule"] == "8.2.1-h"
    assert "Typed in by hand: 1." in words(india.do("answer", "1"))
    india.do("resign")
    verified = audit.verify(saves.decode(india.request("GET", "/export").content))
    assert verified.take_backs == 1 and verified.typed == 2 + audit.verify(attack().record()).typed


def test_the_program_rolls_one_die_or_a_run_from_the_seed(server):
    id = server.bring(by_hand("ww3"))
    shown = server.act(server.asked(id), do="roll")
    assert len(shown["roll"]["thrown"]) == 1
    shown = server.act(shown, "run", "roll")
    assert shown["view"]["prompt"] and not shown["roll"] and shown["rolling"] == "nothing"
    assert server.send(id, action(shown, do="roll")).json()["reason"] == "No die is waiting to be rolled"
    verified = audit.verify(server.export(id))
    assert verified.rolls > 2 and not verified.typed


def test_what_is_left_to_the_program_for_a_phase_or_the_computers_turns_is_typed_again_after(server):
    id = server.bring(by_hand("ww3"), "human,staff")
    shown = server.act(server.asked(id), "phase", "roll")
    assert not shown["roll"] and shown["rolling"] == "nothing"
    server.act(shown, "computer", "roll")
    while not (shown := server.asked(id))["roll"]:
        server.act(shown, "end" if "end" in choices(shown) else choices(shown)[0])
    assert (shown["view"]["position"]["turn"], shown["view"]["position"]["phasing"]) == (2, "Blue")
    assert shown["rolling"] == "computer"


def test_the_staff_finishes_a_phase_and_orders_answer_while_the_person_rolls(server):
    game = by_hand("ipw")
    game.set_order("Pakistan", game.rules.topics[0].id, "staff")
    id, phases = server.bring(game), 0
    while not (shown := server.asked(id))["finishing"]:
        server.act(shown, "1") if shown["roll"] else server.act(shown, do="finish_phase")
        assert (phases := phases + 1) < 30
    assert shown["roll"] and not shown["thinking"]
    while (shown := server.asked(id))["finishing"]:
        server.act(shown, "3") if shown["roll"] else server.act(shown, choices(shown)[0])
    assert not shown["summary"]["fallbacks"]


def test_two_computers_roll_their_own_and_another_game_takes_no_roll(server):
    id = server.bring(by_hand("ipw", POSITIONS / "ipw-lone.toml"), "random,random")
    until(lambda: server.snapshot(id)["view"]["result"])
    assert Game.resume(server.export(id)).over
    shown = server.asked(id := server.start())
    assert "No dice are typed" in server.send(id, action(shown, "everything", "roll")).json()["reason"]


def test_the_command_says_that_the_dice_were_typed(tmp_path):
    (game := attack()).apply("4")
    game.save(path := tmp_path / "typed.wartable")
    said = CliRunner().invoke(app, ["replay", str(path), "--verify"]).output
    assert "Its dice are typed in by hand." in said and "Not verified: " in said
