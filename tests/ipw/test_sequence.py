"""2.0 to 4.2: the sequence of play, reinforcements and C-3-I."""

import pytest

from tests.ipw.positions import PACK, SPARE, position

FED = "I1 inf_div 1210, I8 depot 1211, P1 inf_div 0410, P8 depot 0411"
BOTH_MAPS = {"maps": ["west", "east"]}


def headings(t):
    return [line.text for line in t.game.log() if line.kind == "phase"]


def movers(t):
    """The units that may move in each impulse of this player turn, if none does."""
    side, found = t.when[1], []
    while t.when[1:] == (side, "Movement"):
        found.append((t.seen()["stage"][-1], " ".join(id[5:] for id in t.options if id.startswith("unit:"))))
        t.do("end")
    return found


@pytest.mark.rule("ipw", "2.0-a", "2.0-g")
@pytest.mark.parametrize(("first", "second"), [("India", "Pakistan"), ("Pakistan", "India")])
def test_the_sides_take_turns_until_the_last_turn_is_over(first, second):
    t, seen = position(FED, "reinforcement", first=first, turns=2, points={second: 20}), []
    while not t.game.over:
        seen.append(t.when[:2])
        t.do("end")
    assert seen == [(1, first), (1, second), (2, first), (2, second)]
    assert (t.game.result.winner, len(t.lines("2.0-a"))) == (second, 2)


@pytest.mark.rule("ipw", "2.0-b", "2.0-e")
def test_a_player_turn_is_reinforcement_then_its_impulses_then_logistics():
    t = position(FED, "reinforcement", doctrine={"India": 3}).pass_to("India", "Movement", 2)
    assert headings(t)[:9] == [
        "India: Reinforcement",
        "India, impulse 1: Movement",
        "India, impulse 2: Movement",
        "India, impulse 3: Movement",
        "India: Logistics",
        "Pakistan: Reinforcement",
        "Pakistan, impulse 1: Movement",
        "Pakistan: Logistics",
        "India: Reinforcement",
    ]


@pytest.mark.rule("ipw", "2.0-c", "2.0-d", "5.6-a")
def test_the_segments_of_an_impulse_come_in_order():
    units = "I1 hunter 1210, I2 inf_div 0911, P1 sabre 0710, P2 inf_div 0910"
    t = position(units, ground={"1210": "clear airfield", "0710": "clear airfield"})
    assert t.refusal("unit:P1") == "2.0-c"
    t.move("I1", "0910").do("end")
    assert (t.asks, t.refusal("unit:I2")) == (("Pakistan", "react"), "5.6-a")
    t.move("P1", "0910").pass_to("Pakistan", "Movement")
    order = ["Movement", "Reaction", "Air Superiority", "Air Defence", "Strikes", "Land Combat", "Landing"]
    assert headings(t)[:8] == [*(f"India, impulse 1: {segment}" for segment in order), "India: Logistics"]


@pytest.mark.rule("ipw", "2.0-e")
@pytest.mark.parametrize("american", ["eliminated", "0410 turn:2", "0410 complete"])
def test_a_unit_that_cannot_act_gives_its_side_no_second_impulse(american):
    t = position(f"{FED}, U1 us_marine {american}", phasing="Pakistan").do("end")
    assert (t.when, t.lines("2.0-e")) == ((2, "India", "Movement"), [])


@pytest.mark.rule("ipw", "2.0-f")
@pytest.mark.parametrize(("segment", "side"), [("movement", "India"), ("reaction", "Pakistan"), ("combat", "India")])
def test_an_accepted_cease_fire_ends_the_game_with_the_score_as_it_stands(segment, side):
    t = position(f"P1 heli_lift 0410, {SPARE}", segment, points={"India": 45, "Pakistan": 5}).do("cease_fire")
    assert (t.asks[0] != side, t.options) == (True, ["refuse", "accept"])
    result = t.do("accept").game.result
    assert (result.winner, result.level) == ("India", "continental")
    assert t.lines("2.0-f")[0].text == f"{side} offers a cease-fire."


@pytest.mark.rule("ipw", "2.0-f")
def test_a_refused_cease_fire_can_be_offered_again_in_the_next_segment():
    t = position(SPARE).do("cease_fire", "refuse")
    assert (t.asks, t.offers("cease_fire"), t.refusal("cease_fire")) == (("India", "move"), False, "2.0-f")
    assert t.do("end", "cease_fire").asks == ("Pakistan", "cease_fire")


@pytest.mark.rule("ipw", "2.0-h")
@pytest.mark.parametrize(
    ("india", "level"), [(70, "national"), (0, "national"), (-39, "national"), (-40, "continental")]
)
def test_a_side_that_surrenders_does_no_better_than_a_national_defeat(india, level):
    t = position(SPARE, points={"India": india})
    t.game.resign("India")
    assert (t.game.result.winner, t.game.result.level) == ("Pakistan", level)
    assert "India surrendered" in t.says("2.0-h")


@pytest.mark.rule("ipw", "3.0-a")
def test_a_reinforcement_arrives_in_its_owners_phase_of_its_turn_and_may_move():
    t = position(f"{FED}, I2 inf_div 1212 turn:2, P2 inf_div 0412 turn:2")
    assert (t.at("I2"), t.refusal("unit:I2")) == ("Arrives on turn 2", "3.0-a")
    t.pass_to("India", "Movement", 2)
    assert (t.at("I2"), t.at("P2"), t.says("3.0-a")) == ("1212", "Arrives on turn 2", "I2 arrives in 1212.")
    assert t.move("I2", "1213").pass_to("Pakistan", "Movement").at("P2") == "0412"


@pytest.mark.rule("ipw", "3.0-a")
@pytest.mark.parametrize(
    "more",
    [
        {"units": "P1 inf_div 0910"},
        {"units": ", ".join(f"I{n} inf_bde 0910" for n in range(2, 6))},
        {"units": "", "contaminated": ["0910"]},
    ],
    ids=["enemy", "full", "contaminated"],
)
def test_a_reinforcement_whose_hex_cannot_take_it_comes_to_the_nearest_hex_at_home(more):
    t = position(**more | {"units": f"I1 inf_div 0910 turn:1, {more['units']}"}, segment="reinforcement")
    assert (t.ends, t.refusal("hex:0810")) == ({"0909", "0911", "1010", "1011"}, "3.0-a")
    assert t.do("hex:1011").says("3.0-a") == "I1 arrives in 1011, because 0910 cannot take it."


@pytest.mark.rule("ipw", "3.0-a")
def test_a_reinforcement_may_be_the_fourth_unit_in_its_hex():
    units = "I1 inf_div 0910 turn:1, I2 inf_bde 0910, I3 inf_bde 0910, I4 inf_bde 0910"
    assert position(units, "reinforcement").at("I1") == "0910"


@pytest.mark.rule("ipw", "3.0-a")
def test_a_reinforcement_with_nowhere_to_arrive_comes_when_there_is_somewhere():
    t = position(
        f"{FED}, I2 hunter 1210 turn:1", "reinforcement", ground={"1210": "clear airfield"}, interdicted=["1210"]
    )
    assert t.says("3.0-a") == "I2 has nowhere to arrive, and waits a turn."
    assert t.do("end", "default").pass_to("India", "Movement", 2).at("I2") == "1210"


@pytest.mark.rule("ipw", "4.0-a", "4.0-c", "4.1-a", "4.1-b")
def test_in_1971_pakistan_has_one_impulse_and_the_americans_two():
    t = position(f"{FED}, U1 us_marine 0402", phasing="Pakistan")
    assert t.copy().do("end").refusal("unit:P1") == "4.1-a"
    assert movers(t) == [("1", "P1 U1"), ("2", "U1")]


@pytest.mark.rule("ipw", "4.0-a", "4.0-c", "4.1-b", "4.1-c")
def test_in_the_1990s_each_level_acts_in_as_many_impulses():
    t = position(f"{FED}, K1 inf_bde 0402, U1 us_marine 0402", phasing="Pakistan", era="1990s")
    assert t.copy().do("end", "end").refusal("unit:P1") == "4.1-b"
    assert movers(t) == [("1", "P1 K1 U1"), ("2", "P1 U1"), ("3", "U1")]


@pytest.mark.rule("ipw", "4.0-c", "4.1-a", "4.1-b")
def test_only_qualified_units_attack_in_a_later_impulse_and_they_move_and_attack_afresh():
    t = position("P1 inf_div 1009, U1 us_marine 1012, I1 inf_div 1010", phasing="Pakistan", result="-/-")
    t.move("U1", "1011").do("end").attack("1010").move("U1", "1110").do("end", "hex:1010")
    assert (t.refusal("unit:P1"), t.do("attack", 1).battle[0]) == ("4.1-a", 6)


@pytest.mark.rule("ipw", "4.0-b")
def test_in_1971_india_has_two_impulses_in_the_east_and_one_in_the_west():
    t = position(f"{FED}, I2 inf_div 5203, I3 inf_div central_india", **BOTH_MAPS)
    assert movers(t.copy()) == [("1", "I1 I2 I3"), ("2", "I2 I3")]
    t.do("end", "unit:I3")
    assert ({hex[:2] for hex in t.ends}, t.refusal("hex:1505")) == ({"51"}, "4.0-b")


@pytest.mark.rule("ipw", "4.2-a", "4.2-b")
def test_each_soviet_unit_acts_in_any_one_impulse():
    t = position(f"{FED}, S1 su_tank 1202, S2 su_tank 1202, S3 su_tank 1202, S8 depot 1203")
    t.move("S1", "1204").do("end")
    assert (t.options, t.tags("S1"), t.refusal("unit:S1")) == (["unit:S2", "unit:S3", "end"], ["Op. Complete"], "4.2-b")
    t.move("S2", "1204").do("end")
    assert (t.options, t.says("4.2-b")) == (["unit:S3", "end"], "Operation Complete, after their one impulse: S2.")
    assert t.move("S3", "1204").pass_to("India", "Movement", 2).options[1:] == ["unit:S1", "unit:S2", "unit:S3", "end"]


@pytest.mark.rule("ipw", "4.2-a", "4.2-b")
def test_a_soviet_unit_moves_and_fights_in_its_impulse_and_fighting_alone_spends_it():
    t = position("S1 su_tank 1012, S2 su_tank 1009, S3 su_tank 1110, P1 inf_div 1010", result="-/-")
    t.move("S1", "1011").do("end").attack("1010", "S3")
    assert (t.battle[0], t.options) == (16, ["unit:S3", "end"])
    assert t.do("end").attack("1010").battle[0] == 8


@pytest.mark.rule("ipw", "2.0-b", "2.0-c", "2.0-d", "2.0-e")
def test_each_segment_has_one_heading_under_its_own_rule():
    units = "I1 hunter 1210, I2 inf_div 0911, P1 sabre 0710, P2 inf_div 0910"
    fields = {"1210": "clear airfield", "0710": "clear airfield"}
    t = position(units, "reinforcement", ground=fields, doctrine={"India": 2}).move("I1", "0910").do("end")
    t.move("P1", "0910").pass_to("Pakistan", "Movement")
    rules = [line.rule[-1] for line in t.game.log() if line.kind == "phase"]
    assert "".join(rules) == "b" + "ccdddcc" + "ecc" + "b" + "bc"


@pytest.mark.rule("ipw", "2.0-f")
def test_a_cease_fire_may_be_offered_in_combat_and_no_other_answer_is_an_offer():
    t = position(SPARE, "combat")
    assert (t.refusal("truce"), t.do("cease_fire", "accept").lines("2.0-f")[1].text) == (
        "8.0-a",
        "Pakistan accepts it.",
    )


@pytest.mark.rule("ipw", "3.0-a", "12.2-h", "12.2-j")
def test_an_aircraft_arrives_at_the_nearest_airfield_with_room_and_a_land_unit_overruns_as_it_arrives():
    fields = dict.fromkeys(("1210", "1213", "1214", "1205", "5203"), "clear airfield")
    t = position("I1 gnat 1210 turn:1, I2 gnat 1210, I3 gnat 1210, I4 gnat 1213", "reinforcement", ground=fields)
    assert (t.at("I1"), t.health("I2")) == ("1213", "effective")
    t = position("I1 inf_div 1210 turn:1, P1 sabre 1210", "reinforcement", ground=fields)
    assert t.health("P1") == "eliminated"
    t = position(
        f"I1 gnat 1210 turn:1, {FED.replace('I1', 'I7')}",
        "reinforcement",
        destroyed=["1210"],
        **BOTH_MAPS,
        ground={"1210": "clear airfield", "5203": "clear airfield"},
    )
    assert t.at("I1").startswith("Arrives")


@pytest.mark.rule("ipw", "3.0-a", "10.1-h")
def test_an_irregular_comes_to_its_friendly_country_and_any_other_unit_to_its_sides():
    more = {"friendly_country": {"India": ["West Pakistan"]}}
    assert position("I1 guerrilla 0910 turn:1, P1 depot 0910", "reinforcement", **more).ends == {"0810", "0811"}
    assert "0810" not in position("I1 inf_bde 0910 turn:1, P1 depot 0910", "reinforcement", **more).ends


@pytest.mark.rule("ipw", "4.2-b", "5.6-k")
def test_only_a_soviet_unit_that_acted_and_lives_is_marked_and_one_that_reacted_is_told_that_instead():
    t = position("S1 su_tank 1011 broken, I1 inf_div 1011, S2 su_tank 1202, P1 inf_div 1010", "combat", result="B/-")
    assert (t.attack("1010").lines("4.2-b"), t.tags("I1")) == ([], [])
    t = position(f"{FED}, S1 su_tank 1202 complete, S2 su_tank 1202, I2 inf_div 1202 complete")
    assert (t.blame("unit:S1"), t.do("end").blame("unit:I2")) == ("5.6-k 1202", "5.6-k 1202")


@pytest.mark.rule("ipw", "3.0-a", "12.2-j")
def test_an_aircraft_that_arrives_overruns_nothing():
    t = position("I1 gnat 1210 turn:1, P1 sabre 1210", "reinforcement", ground={"1210": "clear airfield"})
    assert (t.at("I1"), t.health("P1")) == ("1210", "effective")


@pytest.mark.rule("ipw", "4.0-b", "4.2-b")
def test_a_nation_that_has_echelons_on_one_map_only_is_marked_only_there():
    doctrine = (PACK / "doctrine.csv").read_text().replace("1971,India,east,2,", "1971,India,east,echelon,")
    t = position(f"{FED}, I2 inf_div 5203, I3 inf_div 5205", files={"doctrine.csv": doctrine}, **BOTH_MAPS)
    t.move("I1", "1209").move("I2", "5202").do("end")
    assert (t.tags("I1"), t.tags("I2")) == ([], ["Op. Complete"])
