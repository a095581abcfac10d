"""11.0: surface to air missiles. Their range in these tests is 3."""

import pytest

from tests.showdown.positions import position

FRONT = "IN-INF1 1011, PA-INF1 1010"


def air_raid(sams="PA-SAM1 1008", markers=("aircraft+5",), hex="1010", **more):
    t = position(f"{FRONT}, {sams}", "bombardment", india="artillery+2 aircraft+3 aircraft+5", result="NE", **more)
    return t.bombard(hex, *markers)


def dogfight():
    """Each side has placed two markers, and has two SAMs in range of 1010."""
    units = f"{FRONT}, PA-SAM1 1008, PA-SAM2 1007, IN-SAM1 1012, IN-SAM2 1013"
    t = position(units, "combat", india="aircraft+3 aircraft+5", pakistan="artillery+1 aircraft+4", result="NE")
    return t.declare("1010", "IN-INF1").do(
        "marker:aircraft+5", "marker:artillery+1", "marker:aircraft+3", "marker:aircraft+4"
    )


@pytest.mark.rule("showdown", "11.0-c")
def test_a_sam_never_attacks():
    t = position(f"{FRONT}, IN-SAM1 1110, PA-INF2 1210", "combat")
    assert t.refusal("hex:1210") == "11.0-c"
    assert t.do("hex:1010").refusal("with:IN-INF1,IN-SAM1") == "11.0-c"


@pytest.mark.rule("showdown", "11.0-d")
def test_a_sam_is_bombarded_and_attacked_and_retreats_like_any_unit():
    t = position("IN-INF1 1011, PA-SAM1 1010 fired", "bombardment", india="artillery+2", result="D2")
    assert t.copy().bombard("1010", "artillery+2").do(1).combat[:2] == (2, 1)
    t.do("end").declare("1010", "IN-INF1").do("pass", "pass", 1, "retreat:1009-1008")
    assert (t.combat[:2], t.at("PA-SAM1")) == ((3, 1), "1008")


@pytest.mark.rule("showdown", "11.0-f", "11.1-a", "11.1-b")
@pytest.mark.parametrize(
    ("sam", "target", "fires"), [("1007", "1010", True), ("1006", "1010", False), ("1006", "1006", True)]
)
def test_range_counts_the_target_hex_and_not_the_sams_own(sam, target, fires):
    t = air_raid(f"PA-SAM1 {sam}", hex=target)
    assert t.asks == (("Pakistan", "sam") if fires else ("chance", "8.1.2-d"))
    assert fires or "no ready SAM in range" in t.says("11.1-a")


@pytest.mark.rule("showdown", "11.1-a", "11.1-g")
def test_a_sam_may_hold_its_fire_and_stay_ready():
    t = air_raid().do("hold", 1)
    assert (t.combat[:2], t.counter("PA-SAM1")["tags"]) == ((5, 4), [])
    assert t.bombard("1008", "aircraft+3").asks == ("Pakistan", "sam")


@pytest.mark.rule("showdown", "11.1-c", "11.1-e", "11.1-g")
@pytest.mark.parametrize("die", range(1, 7))
def test_one_or_two_hits_and_the_sam_is_marked_fired_either_way(die):
    t = air_raid(markers=("artillery+2", "aircraft+5")).do("fire:1", die, 1)
    assert (t.combat[0], t.counter("PA-SAM1")["tags"]) == (2 if die <= 2 else 7, ["Fired"])
    assert (t.lines("11.1-c")[-1].dice, "hits on 1-2" in t.says("11.1-c")) == ([die], True)


@pytest.mark.rule("showdown", "11.1-d")
def test_a_marker_that_is_hit_never_comes_back():
    t = air_raid(allotments=[(0, 0), (10, 0)]).do("fire:1", 2).pass_to("India", "Movement", 2)
    assert (len(t.hand("India").split()), t.hand("India").count("aircraft+5")) == (9, 1)
    assert t.says("11.1-d") == "India's +5 aircraft marker is shot down and leaves the game."


@pytest.mark.rule("showdown", "11.1-e", "8.0-c")
def test_a_bombardment_whose_markers_are_all_shot_down_is_used_up_without_a_roll():
    t = air_raid().do("fire:1", 1)
    assert (t.asks, t.refusal("hex:1010")) == (("India", "bombard"), "8.0-c")
    assert "not rolled" in t.says("11.1-e")


@pytest.mark.rule("showdown", "11.1-f")
def test_artillery_cannot_be_fired_at():
    assert air_raid(markers=("artillery+2",)).asks == ("chance", "8.1.2-d")
    t = air_raid(markers=("artillery+2", "aircraft+5"))
    assert (t.options, t.refusal("fire:2")) == (["fire:1", "hold"], "11.1-f")


@pytest.mark.rule("showdown", "11.0-i", "11.1-a", "11.1-e")
def test_in_ground_combat_the_defender_then_the_attacker_declares_every_shot_before_any_roll_or_reveal():
    t = dogfight()
    for side, shot in [("Pakistan", "fire:2"), ("Pakistan", "fire:1"), ("India", "hold"), ("India", "fire:1")]:
        assert (t.asks, t.lines("8.2.1-e"), t.lines("11.1-c")) == ((side, "sam"), [], [])
        assert "+" not in " ".join(choice["label"] for choice in t.prompt["choices"])
        t.do(shot)
    assert t.do(1, 3, 2, 1).combat[:2] == (3 + 5, 4 + 1)


@pytest.mark.rule("showdown", "11.0-h", "11.1-d")
@pytest.mark.parametrize("dice", [(6, 1), (1, 6), (1, 1)])
def test_several_sams_may_fire_at_one_marker_and_all_spend_their_shots(dice):
    t = dogfight().do("fire:1", "fire:1", "hold", "hold", *dice)
    assert [t.counter(sam)["tags"] for sam in ("PA-SAM1", "PA-SAM2")] == [["Fired"], ["Fired"]]
    assert (t.do(1).combat[:2], len(t.lines("11.1-d"))) == ((3 + 3, 4 + 1 + 4), 1)


@pytest.mark.rule("showdown", "11.0-g", "11.1-h")
def test_a_sam_has_one_shot_in_each_of_the_four_combat_phases():
    units = "IN-ARM1 1011, IN-ARM2 1110, IN-INF1 0910, PA-ARM1 1010, PA-ARM2 1111, PA-INF1 0911, PA-SAM1 1009"
    t = position(units, "combat", india={"hand": ["aircraft+3"] * 2 + ["aircraft+5"] * 2}, result="NE")
    t.declare("1010", "IN-ARM1").do("marker:aircraft+3", "marker:aircraft+3", "fire:1")
    assert t.asks == ("chance", "11.1-c")
    t.do(6, 1)
    assert t.copy().declare("0911", "IN-INF1").do("marker:aircraft+5", "pass").asks == ("chance", "8.2.1-h")
    t.pass_to("India", "Mobile Combat").declare("1010", "IN-ARM2").do("marker:aircraft+5", "pass", "fire:1", 6, 1)
    t.pass_to("Pakistan", "Combat").declare("1011", "PA-INF1")
    assert t.copy().do("marker:aircraft+5", "fire:1", 6, 1).counter("PA-SAM1")["tags"] == ["Fired"]
    t.do("pass", "pass", 1).pass_to("Pakistan", "Mobile Combat").declare("1011", "PA-ARM1")
    assert t.do("marker:aircraft+5").asks == ("Pakistan", "sam")


@pytest.mark.rule("showdown", "11.1-h")
def test_both_sides_sams_are_ready_again_when_a_combat_phase_closes():
    for side, phase in [("India", "combat"), ("Pakistan", "mobile_combat")]:
        t = position("IN-ARM1 1011, PA-ARM1 1010, IN-SAM1 1919 fired, PA-SAM1 0101 fired", phase, phasing=side)
        assert [t.counter(sam)["tags"] for sam in ("IN-SAM1", "PA-SAM1")] == [["Fired"], ["Fired"]]
        assert [t.do("end").counter("IN-SAM1")["tags"], t.counter("PA-SAM1")["tags"]] == [[], []]


@pytest.mark.rule("showdown", "11.0-g")
def test_a_shot_at_a_bombardment_is_the_sams_shot_for_the_combat_phase():
    t = air_raid().do("fire:1", 6, 1, "end").declare("1010", "IN-INF1").do("marker:aircraft+3", "pass")
    assert t.asks == ("chance", "8.2.1-h")


@pytest.mark.rule("showdown", "11.0-i")
def test_the_odds_allow_for_a_shot_that_is_declared_and_not_yet_rolled():
    units = "IN-INF1 1011, IN-SAM1 1012, PA-INF1 1010, PA-SAM1 1008"
    t = position(units, "combat", india="aircraft+5", pakistan="aircraft+2").declare("1010", "IN-INF1")
    t.do("marker:aircraft+5", "marker:aircraft+2", "fire:1")
    assert 3 in [column["number"] for column in t.seen("India")["battle"]["odds"]["columns"]]
    assert t.do("hold", 1, 1).combat == (3, 6, 3)


@pytest.mark.rule("showdown", "11.0-i", "11.1-a", "8.2.1-e")
def test_the_log_names_each_sams_target_by_what_can_be_seen_of_it():
    t = dogfight().do("fire:2", "hold")
    assert t.says("11.0-i") == "PA-SAM1 aims at India's second marker (aircraft) and is marked Fired."
    assert t.says("11.1-a") == "PA-SAM2 holds its fire."
    assert "first marker (+5 aircraft)" in air_raid().do("fire:1").says("11.0-i")


@pytest.mark.rule("showdown", "11.1-d", "7.2-a")
def test_a_marker_that_is_shot_down_is_lost_rather_than_spent():
    t = air_raid(markers=("artillery+2", "aircraft+5")).do("fire:1", 1)
    assert t.notes("India", "Support markers")[1:] == ["Spent: +2 artillery", "1 shot down in all"]
    labels = [token["label"] for token in dogfight().do("fire:2", "hold", "hold", "hold", 1).seen()["battle"]["tokens"]]
    assert labels == ["+5 aircraft", "+1 artillery", "+3 aircraft, shot down", "+4 aircraft"]


@pytest.mark.rule("showdown", "11.1-a", "11.1-f")
def test_no_sam_fires_from_off_the_map_and_none_is_missed_when_nothing_flies():
    t = position("IN-INF1 1919, PA-INF1 0101", "bombardment", india="aircraft+3").bombard("0101", "aircraft+3")
    assert t.asks == ("chance", "8.1.2-d")
    assert air_raid("PA-SAM1 0101", ("artillery+2",)).lines("11.1-a") == []
