"""What the board says of a roll beforehand is what the dice then do."""

from collections import Counter
from fractions import Fraction

import pytest

from tests.taiwan.positions import position, scenario, unit

ROUNDING = 1e-5  # the board gives six places
SEAS = {"fixed_seas": True, "control": {"taiwan-inshore": "PRC", "penghu": "PRC"}}


def futures(table, chance=Fraction(1)):
    """Every way in which the dice that are due can fall, with its chance."""
    decision = table.game.decision
    if decision and decision.side == "chance":
        for option, weight in zip(decision.options, decision.weights, strict=True):
            later = table.copy()
            later.game.apply(option.id)
            yield from futures(later, chance * weight / sum(decision.weights))
    else:
        yield table, chance


def tally(table, reading):
    found = Counter()
    for later, chance in futures(table):
        found[reading(later)] += chance
    return pytest.approx({result: float(chance) for result, chance in found.items()}, abs=ROUNDING)


def choice(table, id):
    return next(each for each in table.prompt["choices"] if each["id"] == id)


def risks(table, id):
    shown = [table.prompt["risks"][place] for place in choice(table, id).get("risks", ())]
    return [{each["label"]: each["chance"] for each in risk["chances"]} for risk in shown]


def hints(table):
    return {each["label"]: each["answers"] for hint in table.prompt["guide"]["hints"] for each in hint["shortcuts"]}


@pytest.mark.rule("taiwan", "S8.5.6-d", "S7.4.4-a")
def test_a_mined_passage_goes_as_shown_for_the_ships_that_sail():
    fleet = {"PRC-AMPH-1": "prc-box", "PRC-SAG-1": "prc-box", "PRC-MAR1-1": "PRC-AMPH-1"}
    table = position(fleet, mines={"west-1": 2}, **SEAS).do("unit:PRC-AMPH-1")
    at_first_sight, escorted = risks(table, "hex:1611"), table.do("hex:1611")
    alone = escorted.copy().do("leave:PRC-SAG-1")

    def reading(later):
        return f"Turn back, or take {later.game.decision.about.harm} damage" if later.asks[1] == "abort" else "Safe"

    assert at_first_sight == risks(escorted, "sail") != risks(alone, "sail")
    for convoy in (escorted, alone):
        assert risks(convoy, "sail") == [tally(convoy.copy().do("sail"), reading)]


@pytest.mark.rule("taiwan", "S6.5-c", "S8.5.2-c")
@pytest.mark.parametrize("answer", ["go", "go:2"])
def test_a_drop_meets_the_fire_and_the_ground_that_were_shown(answer):
    units = {"PRC-43-127": "prc-box", "ROC-8-298": "1613", "PRC-MAR1-1": "2209"}
    table = position(units, weather="overcast", air={"points": {"PRC": 2}, "level": -1})
    fire, drop = risks(table.do("unit:PRC-43-127", "paradrop", "hex:1712"), answer)

    def reading(later):
        counter = later.counter("PRC-43-127")
        if counter["hex"] is None:
            return "Turned back, and a step lost" if counter["reduced"] else "Turned back"
        if "Disrupted" not in counter["tags"]:
            return "Clean"
        return "Disrupted, and a step lost" if counter["reduced"] else "Disrupted: no attack this turn"

    through = fire.pop("Gets through")
    assert len(drop) == 3
    assert fire | {result: through * chance for result, chance in drop.items()} == tally(table.do(answer), reading)


@pytest.mark.rule("taiwan", "S8.4.1-d")
@pytest.mark.parametrize("along", [False, True])
def test_a_hex_is_cleared_as_often_as_was_shown_before_entering_it(along):
    table = position({"PRC-1AM-1": "1911", "PRC-1AM-2": "1911", "ROC-8-A": "4710"}, step="basic_movement", turns=2)
    alone, together = risks(table.do("unit:PRC-1AM-1"), "hex:1910")
    table.do("hex:1910+PRC-1AM-2" if along else "hex:1910")
    while table.asks[0] != "chance":
        table.pass_once()
    found = Counter()
    for marker, weight in zip(table.options, table.game.decision.weights, strict=True):
        for die in range(10):
            later = table.copy().do(int(marker), die)
            hurt = "Fails, and a step lost" if later.counter("PRC-1AM-1")["reduced"] else "Fails"
            found["Cleared" if later.lines("S8.4.1-e") else hurt] += weight / sum(table.game.decision.weights) / 10
    assert alone != together and (together if along else alone) == pytest.approx(found, abs=1e-6)


def faces(odds):
    (column,) = odds["columns"]
    return {die: outcome["code"] for outcome in column["outcomes"] for die in outcome["faces"]}


def rolled(table):
    return table.says("S9.7-a").split(": ")[1].split(",")[0]


@pytest.mark.rule("taiwan", "S8.5.8-d")
def test_an_assault_is_fought_at_the_odds_shown_when_the_marines_were_sent_in():
    units = {"PRC-AMPH-1": "1611", "PRC-1AM-1": "PRC-AMPH-1", "ROC-8-A": "1612"}
    table = position(units, step="exploitation_movement", initiative="PRC", **SEAS).do("unit:PRC-1AM-1")
    odds = choice(table, "hex:1612")["odds"]
    table.do("hex:1612", "end", "hex:1612", "attack:PRC-1AM-1")
    assert [term["low"] for term in odds["shifts"]] == [-1, -2]
    assert faces(odds) == {die: rolled(table.copy().do(die)) for die in range(10)}


@pytest.mark.rule("taiwan", "S6.5-b")
def test_the_chance_with_support_allows_for_air_defence_fire():
    units = {"PRC-43-127": "1712", "PRC-Z10-1": "prc-box", "ROC-8-298": "1812"}
    table = position(units, step="basic_combat", air={"points": {"PRC": 2}, "level": -1})
    odds = choice(table.do("hex:1812", "attack:PRC-43-127"), "air:2")["odds"]
    table.do("air:2")
    beaten = sum(chance for later, chance in futures(table) if "R" in rolled(later) or "/2" in rolled(later))
    assert f"the chance of retreat or destruction is {float(beaten):.0%}." in odds["notes"][0]
    assert not odds["summary"].startswith(f"{float(beaten):.0%}")
    assert faces(odds) == {die: rolled(table.copy().do(9, 9, die)) for die in range(10)}


def test_the_defender_sees_the_attackers_support_and_its_own():
    units = {"PRC-43-127": "1712", "ROC-8-298": "1812"}
    table = position(units, step="basic_combat", air={"points": {"PRC": 3, "Allies": 1}})
    odds = choice(table.do("hex:1812", "attack:PRC-43-127", "air:3"), "air:1")["odds"]
    assert faces(odds) == {die: rolled(table.copy().do("air:1", 9, 9, die)) for die in range(10)}


@pytest.mark.parametrize("name", ["kaohsiung", "taichung", "taipei"])
def test_the_guide_alone_leads_from_the_prc_box_to_a_beach(name):
    table = scenario(name, clear_weather=True).pass_to("PRC", "Initiative Movement")
    assert "Marines could still board" in choice(table, "end")["warning"]
    table.do(*next(answers for label, answers in hints(table).items() if label.endswith("AMPHs")))
    assert "could still sail" in choice(table, "end")["warning"]
    table.do(*hints(table)["Sail to the inshore box"], "sail")
    assert "warning" not in choice(table, "end")
    table.do("end").pass_to("PRC", "Exploitation Movement")
    assert "could still assault" in choice(table, "end")["warning"]
    table.do(*hints(table)["Choose a beach"])
    table.do(*next(iter(hints(table).values())), "sail")
    assert table.do(*[0] * (table.asks[0] == "chance")).asks == ("PRC", "landing")


def test_ending_warns_of_unused_transport_and_of_a_clearing_under_strength():
    units = {"PRC-127-1": "prc-box", "PRC-43-127": unit("1910", "moved"), "PRC-MAR1-1": "1711"}
    warning = choice(position(units, beachheads={"1711": "PRC"}, clearing={"1910": 0}, **SEAS), "end")["warning"]
    assert "sea transport" in warning and "Tainan (1910) is 3 SP short" in warning
    assert "warning" not in choice(position({"PRC-127-1": "prc-box", "PRC-MAR1-1": "1711"}, **SEAS), "end")


def test_a_contested_turn_shows_its_skipped_segments_and_what_is_still_to_arrive():
    table = scenario("kaohsiung", clear_weather=True).pass_to("PRC", "Initiative Movement")
    due = {(each["turn"], each["side"]): each for each in table.seen()["arrivals"]}
    assert "ROC-10-373" in due[2, "Allies"]["counters"]
    assert "2 reserve brigades of 8th Corps" in due[2, "Allies"]["lines"]
    seen = table.pass_to("PRC", "Basic Movement", 4).seen()
    statuses = {each["name"]: each["status"] for each in seen["sequence"]}
    wanted = {"Weather": "done", "Elite Reaction": "skipped", "Basic Movement": "now", "Basic Combat": "coming"}
    assert wanted.items() <= statuses.items()
    assert all(each["turn"] == 4 for each in seen["arrivals"])
