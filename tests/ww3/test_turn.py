"""The order of turns, phases and groups."""

from random import Random

import pytest

from tests.ww3.grounds import FAR, army, lone, undeployed, undiced
from tests.ww3.positions import group, position, stand
from wartable.engine import history
from wartable.engine.events import TurnBegan
from wartable.games.ww3.events.turn import PhaseBegan


@pytest.mark.rule("ww3", "time-a", "time-b")
@pytest.mark.parametrize(("first", "second"), [("Blue", "Red"), ("Red", "Blue")])
def test_the_sides_take_turns_of_fifteen_minutes(first, second):
    t, seen = undeployed(first=first, start="23:30", rounds=2).do("end", "end"), []
    while not t.game.over:
        if (now := (*t.when[:2], t.seen()["date"])) not in seen:
            seen.append(now)
        t.pass_once()
    assert seen == [(1, first, "23:30"), (1, second, "23:45"), (2, first, "00:00"), (2, second, "00:15")]
    assert len(t.lines("time-a")) == 2 and "00:00" in t.says("time-a")


@pytest.mark.rule("ww3", "time-a")
def test_a_side_cannot_pick_the_enemys_stands():
    assert lone("t72").refusal("unit:far") == lone("t72", phase="march").refusal("unit:far") == "time-a"


@pytest.mark.rule("ww3", "sequence-a")
def test_a_turn_has_five_phases_in_order():
    blue = group(stand("a", "t72", (3000, 1000)), stand("as", "as"), stand("cas", "cas"), grade="B")
    t = position(blue, group(stand("r", "t72", (3000, 4000))), phase="command")
    assert t.asks == ("chance", "command-f")
    asked = [t.do(6, 6).asks[1], *(t.do("end").asks[1] for _ in range(3))]
    assert (asked, t.refusal("unit:cas")) == (["march", "air", "raid", "order"], "sequence-a")
    phases = ["Command", "Marches", "Air cover", "Air attacks", "Tactical moves"]
    assert [line.text for line in t.do("end").lines("sequence-a")] == [*(f"Blue: {p}" for p in phases), "Red: Command"]


@pytest.mark.rule("ww3", "sequence-t")
def test_tactical_moves_are_made_by_one_stand_at_a_time():
    t = position(group(stand("a", "t72", (3000, 1000)), stand("b", "t72", (3400, 1000))), FAR)
    assert (t.game.decision.rule, t.refusal("unit:a+b")) == ("sequence-t", "army-d")
    t.do("unit:a")
    assert t.refusal("move:3000,1500+b") and t.refusal("unit:b")
    assert (t.do("move:3000,1500").at("b"), t.options) == ((3400, 1000), ["unit:b", "end"])


@pytest.mark.rule("ww3", "sequence-u")
def test_a_group_finishes_before_the_next_begins_and_does_not_begin_again_until_its_next_turn():
    first = group(stand("a", "t72", (3000, 1000)), stand("b", "t72", (3400, 1000)))
    t = position([first, group(stand("c", "t72", (3800, 1000)))], FAR)
    assert t.options == ["unit:a", "unit:b", "unit:c", "end"]
    t.do("unit:a", "move:3000,1500")
    assert (t.options, t.refusal("unit:c")) == (["unit:b", "done", "end"], "sequence-u")
    assert (t.do("done").refusal("unit:b"), t.group("B1")["state"]) == ("sequence-u", "finished")
    t.do("unit:c", "move:3800,1500").pass_to("Red", "Command").pass_to("Blue", "Tactical moves")
    assert t.options == ["unit:a", "unit:b", "unit:c", "end"]


@pytest.mark.rule("ww3", "dice-a")
def test_every_roll_is_of_a_fair_six_sided_die():
    options = {"time_of_day": True, "weather": True}
    t = undiced(army("m1"), army("t72", obstacles=2), options, defender="Red", rounds=1, width=3000)
    random, rules = Random(1), set()
    while not t.game.over:
        decision = t.game.decision
        if decision.side == "chance":
            assert (t.options, set(decision.weights)) == (list("123456"), {1})
            rules.add(decision.rule)
        t.game.apply(random.randint(1, 6) if decision.side == "chance" else t.options[-1])
    assert rules >= {"terrain-a", "placement-a", "minor-a", "night-c", "weather-a", "engineering-d", "command-g"}


@pytest.mark.rule("ww3", "time-a", "sequence-a")
def test_the_log_heads_each_round_once_and_each_phase_that_is_played():
    t = undeployed(first="Red").pass_to("Red", "Tactical moves", 2)
    events = history.events_since(t.game.loop.act, 0, 0)
    heads = [
        f"{e.side} {e.phase}" if isinstance(e, PhaseBegan) else "round"
        for e in events
        if isinstance(e, PhaseBegan | TurnBegan)
    ]
    red, blue = (["Red command", "Red tactical"], ["Blue command", "Blue tactical"])
    assert heads == ["Red deploy", "Blue deploy", "round", *red, *blue, "round", *red]
