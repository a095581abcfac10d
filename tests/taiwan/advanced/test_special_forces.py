"""Special forces: their phases, missions and survival."""

import pytest

import wartable
from tests.taiwan.advanced.firing_range import firing_range

LEVELS = {"japan_level": 1, "options": {"commonwealth": True}}


def teams(pieces, **more):
    return firing_range(pieces, "first_sof", **more)


def askings(t):
    """Who is asked for a team, and in which step, for the rest of the turn."""
    asked = []
    while t.state.step != "basic_movement":
        asked += [(t.asks[0], t.state.step)] * (t.asks[1] == "team")
        t.pass_once()
    return asked


@pytest.mark.rule("taiwan", "S20.1.2-a", "S20.1.2-b")
def test_the_initiative_player_has_the_first_phase_and_his_opponent_the_second():
    pieces = "P1 sof home, R1 sof taiwan"
    assert askings(teams(pieces)) == [("PRC", "first_sof"), ("Allies", "second_sof")]
    assert askings(teams(pieces, initiative="Allies")) == [("Allies", "first_sof"), ("PRC", "second_sof")]
    assert askings(teams(pieces, initiative="contested")) == [("PRC", "second_sof"), ("Allies", "second_sof")]


@pytest.mark.rule("taiwan", "S20.1.2-b")
def test_all_are_sent_before_any_die_two_at_most_to_a_target_and_each_once_a_turn():
    t = teams("P1 sof home, P2 sof home, P3 sof home").play("raid:PRC", "2308 port", "targeting:PRC", "2308 port")
    assert t.bar("raid:PRC", "2308 port") == "S20.1.2-b"
    assert t.play("raid:PRC", "japan port").asks == ("chance", "S20.2.3-a")
    t.play(9, 0, 9, 0, 9, 0)
    assert t.state.step != "first_sof"
    while t.asks[1] != "team":
        t.pass_once()
    assert t.state.turn == 3 and "3 teams available" in t.game.decision.prompt


@pytest.mark.rule("taiwan", "S20.2.1-a")
@pytest.mark.parametrize(
    ("target", "need"),
    [
        ("hq 2009", 4),
        ("hq 1613", 1),
        ("depot 2411", 4),
        ("msu 2611", 4),
        ("inf 2810", 6),
        ("inf 2613", 3),
        ("inf penghu", 6),
    ],
)
def test_reconnaissance_goes_by_target_and_terrain(target, need):
    t = teams(f"P1 sof home, R1 {target}", weather="storm").play("recon:PRC", "R1")
    assert [t.copy().play(die).mark("R1") for die in (need, need + 1)] == [1, None]


@pytest.mark.rule("taiwan", "11.0-a", "S20.2.1-b")
@pytest.mark.parametrize(
    ("team", "nation", "marker"), [("U1", "US", 2), ("C1", "CW", 2), ("R1", "ROC", 1), ("J1", "JPN", 1)]
)
def test_us_and_commonwealth_teams_place_the_better_marker(team, nation, marker):
    t = teams(f"{team} sof japan, P1 inf 2411", initiative="Allies", **LEVELS)
    assert t.play(f"recon:{nation}", "P1", 0).mark("P1") == marker


@pytest.mark.rule("taiwan", "S20.2.2-a", "S20.2.2-b")
def test_targeting_marks_what_is_fixed_or_detected_for_the_strikes_that_follow():
    t = teams("P1 sof home, PA s3 home, R1 inf 2411, R2 inf 2412 marker=detected").play("targeting:PRC")
    assert t.open("R1", "R2", "2308 port") == ["R2", "2308 port"] and t.bar("R1") == "S20.2.2-b"
    for die, modifier in ((4, -1), (5, 0)):
        later = t.copy().play("2308 port", die, 0).until("first_air_strikes")
        assert later.copy().raid("2807 port", 9, 9).roll("strike")[1] == 0
        assert later.raid("2308 port", 9, 9).roll("strike")[1] == modifier


@pytest.mark.rule("taiwan", "S20.2.2-b")
def test_a_target_keeps_its_best_marker():
    t = teams(
        "U1 sof japan, R1 sof taiwan, P1 inf 2411 marker=detected, P2 inf 2412 marker=target_1", initiative="Allies"
    )
    assert t.bar("targeting:ROC", "P2") == "S20.2.2-b" and t.copy().play("targeting:US").open("P2")
    assert t.play("targeting:US", "P1", "targeting:ROC", "P1", 0, 0, 0).mark("P1") == 2


@pytest.mark.rule("taiwan", "S20.2.2-b")
def test_a_marker_on_one_track_is_no_help_against_another():
    t = teams("P1 sof home", tracks={"Allies": (5, 5, 0)}, missiles={"PRC": 2}).play("targeting:PRC", "track:sam", 0, 0)
    t.until("first_missiles").play("track:sam", "track:detection")
    assert (t.play(9).roll("strike")[1], t.play(9).roll("strike")[1]) == (0, 1)


@pytest.mark.rule("taiwan", "S20.2.3-a", "S20.2.3-c", "2.4-a")
@pytest.mark.parametrize(
    ("pieces", "target", "roll"),
    [
        ("R1 hq 2009 marker=detected", ["R1"], ("1", 0)),
        ("R1 depot 2419 marker=detected", ["R1"], ("2", 0)),  # flat woods
        ("R1 msu 2412 marker=detected", ["R1"], ("6", 0)),  # highland woods
        ("R1 heli 2509", ["R1"], ("3", 0)),
        ("R1 sag 1513", ["R1"], ("5", 1)),
        ("", ["1020 airfield"], ("3", 0)),
        ("", ["1714 airbase"], ("2", -1)),  # in a city
        ("", ["1813 bridge 1814"], ("2", -1)),
        ("R1 inf 2308", ["2308 port"], ("2", 2)),
        ("U1 battalion 2308", ["2308 port"], ("2", 1)),
        ("", ["interdict", "2613"], ("3", 0)),
        ("", ["interdict", "4711"], ("1", -2)),
    ],
)
def test_the_column_and_modifiers_of_a_raid(pieces, target, roll):
    assert teams(f"P1 sof home, {pieces}").play("raid:PRC", *target, 9).roll("raid") == roll


@pytest.mark.rule("taiwan", "S20.2.3-a")
def test_a_raid_does_1_2_or_3_damage_and_a_storm_helps():
    t = teams("P1 sof home", weather="storm").play("raid:PRC", "1513 port")
    assert [t.copy().play(die).site("1513 port") for die in (2, 4, 6, 7)] == [3, 2, 1, 0]


@pytest.mark.rule("taiwan", "S20.2.3-a", "S20.2.3-c")
def test_what_cannot_be_raided():
    t = teams("P1 sof home, R1 inf 2009 marker=detected, R2 hq 2411, R3 sag 1611 marker=point").play("raid:PRC")
    assert [t.bar(id) for id in ("R1", "R2", "R3")] == ["S20.2.3-a", "S20.2.3-c", "S20.2.3-c"]


@pytest.mark.rule("taiwan", "S20.2.3-b")
def test_a_raid_on_a_track():
    t = teams("P1 sof home", tracks={"Allies": (5, 5, 2)}).play("raid:PRC")
    assert [t.copy().play("track:detection", die).tracks("Allies")[0] for die in (1, 2, 4, 5)] == [3, 4, 4, 5]
    assert [t.copy().play("track:sam", die).tracks("Allies")[1] for die in (0, 1, 3, 4)] == [3, 4, 4, 5]
    assert not t.open("track:aaa")


@pytest.mark.rule("taiwan", "S20.2.3-d")
def test_a_raid_on_an_airbase_rolls_collateral_damage_at_once():
    t = teams("P1 sof home, R1 s1 taiwan").play("raid:PRC", "2509 airbase", 1, 2)
    assert t.steps("R1") == 1 and t.asks == ("chance", "S20.2.4-a")


@pytest.mark.rule("taiwan", "S20.2.4-a", "S20.1.2-a")
@pytest.mark.parametrize(
    ("team", "mission", "more", "fatal"),
    [
        ("P1 sof home", ["targeting:PRC", "2308 port"], {}, 7),
        ("P1 sof home", ["raid:PRC", "2308 port"], {}, 6),
        ("P1 sof home", ["raid:PRC", "interdict", "2613"], {}, 5),
        ("P1 sof home", ["raid:PRC", "2308 port"], {"surprise_turns": 2}, 8),
        ("R1 sof taiwan", ["targeting:ROC", "home port"], {"initiative": "Allies", "surprise_turns": 2}, 8),
        ("U1 sof japan", ["raid:US", "home port"], {"initiative": "Allies"}, 9),
    ],
)
def test_the_die_on_which_a_team_is_lost(team, mission, more, fatal):
    t = teams(team, **more).play(*mission, 9)
    assert [t.copy().play(die).steps(team[:2]) for die in (fatal - 1, fatal)] == [1, 0]


@pytest.mark.rule("taiwan", "18.3.7-k", "18.3.7-l")
def test_in_res_nullius_a_team_needs_an_even_die_from_turn_2():
    surprise = {"double_sof": True, "allied_sof_on_tracks": True}
    t = firing_range("P1 sof home, R1 sof taiwan", "sof_muster", turn=1, air_naval_only=True, surprise=surprise)
    assert t.play("raid:PRC", "taiwan port", 9).asks == ("chance", "S20.2.4-a")
    assert t.play(0).until("second_sof").play("raid:ROC").open("home port")
    t = firing_range("P1 sof home, P2 sof home, R1 sof taiwan", "sof_muster", air_naval_only=True).play(3, 8, 1)
    assert "1 team available" in t.game.decision.prompt and askings(t) == [("PRC", "first_sof")]


@pytest.mark.rule("taiwan", "S20.1.2-b", "18.3.2.2-b", "18.3.4-m")
def test_a_mission_that_is_not_offered_is_refused_with_its_reason():
    def allied(**more):
        pieces = "R1 sof taiwan, R2 sof taiwan, U1 sof us-box, J1 sof japan, P1 sof home"
        return firing_range(pieces, "second_sof", tracks={"PRC": (5, 5, 2)}, **more)

    def reason(t, answer):
        with pytest.raises(wartable.IllegalAction) as refused:
            t.game.apply(answer)
        return f"{refused.value.rule} {refused.value.reason}"

    t = allied().play("raid:US", "track:sam")
    assert reason(t, "raid:US").startswith("S20.1.2-b U1 is used")
    assert reason(t, "raid:JPN").startswith("18.3.2.2-b J1 cannot act")
    assert reason(t, "unit:P1").startswith("S20.1.2-b P1 is not yours")
    assert "no team" in reason(t, "raid:VN") and "kind of mission first" in reason(t, "hex:1513")
    assert reason(t, "recon:ROC").startswith("S20.2.1-a No target")
    assert allied(turn=1, surprise={"allied_sof_on_tracks": True}).bar("targeting:ROC") == "18.3.4-m"


@pytest.mark.rule("taiwan", "S20.1.2-b", "S20.2.4-b")
def test_a_team_or_a_target_that_is_named_before_the_mission_is_refused():
    t = firing_range("P1 sof home, P2 sof eliminated, R1 inf 2009", "first_sof")
    assert t.bar("P2") == "S20.2.4-b"
    assert all(
        "kind of mission first" in t.reason(each)
        for each in ("unit:P1", "unit:R1", "site:1714:airbase", "track:sam", "hex:1714")
    )
    assert "is not an answer" in t.reason("picnic:PRC")


@pytest.mark.rule("taiwan", "S20.2.3-a", "S20.2.2-b", "S20.1.2-b")
def test_a_second_team_finds_its_target_gone_or_marked_already():
    t = firing_range("P1 sof home, P2 sof home", "first_sof", tracks={"Allies": (1, 0, 0)})
    t.play("raid:PRC", "track:detection", "raid:PRC", "track:detection", 2, 0, 0)
    assert len(t.rolls("raid_track")) == 1 and not t.untold("S20.1.2-b team_sent", "S23.4-a target_gone")
    t = firing_range("P1 sof home, P2 sof home", "first_sof").play(*["targeting:PRC", "1714 airbase"] * 2, 0, 0, 0, 0)
    assert not t.untold("11.0-a marked") and len(t.lines("11.0-a")) == 1


@pytest.mark.rule("taiwan", "S20.2.3-a")
def test_troops_on_a_land_area_guard_it_against_a_raid():
    t = firing_range("P1 sof home, R1 hq penghu marker=detected, R2 inf penghu", "first_sof").play("raid:PRC", "R1", 9)
    assert t.roll("raid")[1] == 2
