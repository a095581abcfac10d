"""S3.0 to S5.2: the sequence of play, the initiative, and who may move in each segment."""

import pytest

from tests.taiwan.field import field
from tests.taiwan.positions import scenario, terms_of

QUIET = {"fixed_seas": True, "areas": []}
INITIATIVE = [
    *("PRC: Initiative Movement", "PRC: Initiative Combat", "Allies: Elite Reaction", "PRC: Exploitation Movement"),
    *("PRC: Exploitation Combat", "Allies: Reaction Movement", "Allies: Reaction Combat"),
]
BASIC = ["PRC: Basic Movement", "PRC: Basic Combat", "Allies: Second Movement", "Allies: Second Combat"]


def headings(t):
    return [line.text for line in t.game.log() if line.kind == "phase"]


@pytest.mark.rule("taiwan", "S3.0-a", "S3.0-b", "S3.1-a", "S3.2-a", "S1.0-c")
def test_a_turn_with_the_initiative_and_a_contested_one():
    t = field("", "weather", turn=1, turns=2, initiative_turns=["PRC", "contested"], **QUIET)
    t.pass_to_the_end()
    opening = ["Weather", "Initiative, Air and Naval"]
    close = ["Reorganization", "Reinforcement and Replacement", "Victory Determination"]
    assert headings(t) == [*opening, *INITIATIVE, *BASIC, *close, *opening, *BASIC, *close]
    assert [line.text for line in t.lines("S1.0-c")] == ["Turn 1 of 2", "Turn 2 of 2"]


@pytest.mark.rule("taiwan", "21.2-a", "S5.1-a", "S5.1-b", "S5.1-d", "S5.1-f", "S5.2-a", "S3.0-a")
def test_the_rulebooks_example_of_the_initiative():
    t = field("", "weather", turn=1, initiative_turns=["PRC", "PRC"], initiative_vp=20, **QUIET)
    found = []
    for turn, scored in enumerate([(19, 4), (23, 16), (17, 18), (11, 14), (21, 22), (14, 19), (11, 23), (6, 29)], 1):
        state = t.until("basic_movement", turn).game.state
        assert state.turn_vp == {"PRC": 0, "Allies": 0}
        found.append((state.initiative, t.asks[0]))
        earned = dict(zip(("PRC", "Allies"), scored, strict=True))
        t.game.correct(lambda state, earned=earned: state.turn_vp.update(earned), "The turn's points")
    a, b = ("PRC", "PRC"), ("Allies", "Allies")
    assert found == [a, a, a, (None, "PRC"), b, (None, "Allies"), b, b]
    assert t.until("basic_movement", 9).game.state.initiative == "Allies"
    assert sum(heading.endswith("Initiative Movement") for heading in headings(t)) == 7


@pytest.mark.rule("taiwan", "S5.1-b", "S5.1-c", "S5.1-d", "S5.1-e", "18.2.4-f")
@pytest.mark.parametrize(
    ("holder", "scored", "rule", "text"),
    [
        ("PRC", (11, 10), "S5.1-b", "The PRC has the initiative."),
        ("PRC", (10, 11), "S5.1-c", "The Allies have the initiative."),
        ("PRC", (10, 0), "S5.1-b", "The turn is contested, with the PRC as first player."),
        ("contested", (1, 0), "S5.1-d", "The PRC has the initiative."),
        ("contested", (12, 12), "S5.1-e", "The turn is contested, with the PRC as first player."),
    ],
)
def test_the_campaigns_initiative_goes_by_last_turns_points(holder, scored, rule, text):
    terms = {key: terms_of("red-dragon")[key] for key in ("initiative_turns", "initiative_vp")}
    points = dict(zip(("PRC", "Allies"), scored, strict=True))
    t = field("", "initiative", turn=3, initiative=holder, turn_vp=points, **terms)
    assert t.says(rule).startswith(f"{text}\nLast turn the PRC scored {scored[0]} VP and the Allies {scored[1]}")


@pytest.mark.rule("taiwan", "18.2-a", "18.2-g", "18.2-h", "18.2.4-f", "18.2.4-h", "18.2-r")
@pytest.mark.parametrize("name", ["kaohsiung", "taichung", "taipei", "red-dragon"])
def test_each_scenario_fixes_its_length_initiative_surprise_and_last_turn(name):
    kept = ("turns", "initiative_turns", "surprise_turns", "urban_freeze_turn")
    terms, short = {key: terms_of(name).get(key) for key in kept}, name != "red-dragon"
    t = field("P1 inf 1505, R1 motor 1506, R2 inf 1808", "weather", turn=1, ground={"1808": "urban"}, **terms, **QUIET)
    found = []
    for turn in range(1, 5):
        shifts = t.until("basic_combat", turn).terms("1506", "shifts")
        found.append((t.game.state.initiative, shifts, "unit:R2" in t.until("second_movement").options))
    assert found == [
        ("PRC", [("S9.4-b", 1)], True),
        ("PRC", [], True),
        ("PRC" if short else None, [], True),
        (None, [], not short),
    ]
    while not t.game.over and t.game.state.turn == 4:
        t.pass_once()
    assert t.game.over == short


@pytest.mark.rule("taiwan", "S3.1-b", "S19.5-b", "6.1-a")
def test_elite_reaction_is_for_efficient_ground_units_that_are_not_engaged():
    units = "R1 elite 1505, R2 inf 1505, R3 elite 1807, P1 big 1808, R4 elite 1305, U1 elite 1305, R5 sag 1502"
    t = field(f"{units}, R6 elite 1308 unsupplied", "elite_reaction", ground={"1505": "flat airbase"})
    assert t.options == ["unit:R1", "unit:R0", "end"]
    assert [t.refusal(f"unit:R{n}") for n in (2, 3, 4, 5, 6)] == [*["S3.1-b"] * 4, "S19.5-b"]
    assert t.do("unit:R1").refusal("air_transport") == "S3.1-b"


@pytest.mark.rule("taiwan", "S3.1-b")
def test_marines_do_not_land_in_elite_reaction():
    more = {"ground": {"1503": "flat port"}, "control": {"1503": "PRC"}, "initiative": "Allies"}
    assert field("P1 amph 1503, P2 elite P1", "elite_reaction", **more).refusal("unit:P2") == "S3.1-b"


@pytest.mark.rule("taiwan", "S3.1-c", "S19.5-b")
def test_exploitation_is_for_units_that_are_not_engaged():
    units = "P1 light 1505, P2 inf 1807, R1 big 1808, P3 inf 1305 unsupplied, P4 cv 1502"
    t = field(units, "exploitation_movement", ground={"1505": "flat airbase"})
    assert t.options == ["unit:P1", "unit:P4", "unit:P0", "end"]
    assert (t.refusal("unit:P2"), t.refusal("unit:P3")) == ("S3.1-c", "S19.5-b")
    t.do("unit:P1")
    assert [t.refusal(mode) for mode in ("paradrop", "air_transport", "sea_transport")] == ["S3.1-c"] * 3


@pytest.mark.rule("taiwan", "S3.1-c")
def test_marines_who_unload_in_an_enemy_zone_did_not_start_there():
    more = {"ground": {"1503": "flat beach", "1502": "sea assault"}, "beachheads": {"1503": "PRC"}}
    t = field("P1 amph 1502, P2 elite P1, R1 big 1504", "exploitation_movement", **more)
    assert "unit:P2" in t.do("unit:P2", "hex:1503").options


@pytest.mark.rule("taiwan", "18.2-r", "1.5-b", "1.5-a")
def test_the_last_turns_freeze_binds_roc_units_in_urban_hexes_in_the_basic_phase():
    units = "R1 inf 1505, U1 inf 1505, R2 inf 1506, R3 heli 1505, J1 inf 1507"
    ground = {"1505": "urban airfield", "1506": "flat city airfield"}
    t = field(units, "reaction_movement", urban_freeze_turn=2, ground=ground)
    assert {"unit:R1", "unit:R3"} <= {*t.options}
    assert t.until("second_movement").options == ["unit:U1", "unit:R2", "unit:J1", "unit:R0", "end"]
    assert (t.refusal("unit:R1"), t.refusal("unit:R3")) == ("18.2-r", "18.2-r")


@pytest.mark.rule("taiwan", "18.2-r")
def test_the_freeze_binds_the_first_player_too_but_not_a_unit_that_is_flown_into_a_city():
    ground = {"1505": "urban airbase", "1805": "flat airbase"}
    t = field("R1 inf 1505, R2 inf 1805", urban_freeze_turn=2, ground=ground, initiative="Allies")
    assert t.refusal("unit:R1") == "18.2-r"
    assert "unit:R2" in t.do("unit:R2", "air_transport", "hex:1505", "go").options


SHORE = {"ground": {"1503": "flat beach", "1502": "sea assault"}, "alerted": False, "spare": False}
SHORE |= {"control": {"taiwan-inshore": "PRC"}, "airmobile": {"PRC": 2, "ROC": 1}}


@pytest.mark.rule("taiwan", "18.1.2.5-a")
@pytest.mark.parametrize(("goal", "free"), [("box:penghu", False), ("hex:1705", True)])
def test_the_allies_hold_their_hexes_until_the_prc_tries_to_land_on_the_island_by_air(goal, free):
    t = field("P1 elite prc-box, P2 elite prc-box, R1 inf 1505, R2 sag 1902", **SHORE)
    t.do("unit:P1", "airmobile", goal).do(t.options[0], 0)
    assert t.at("P1") != "1705"
    assert ("unit:R1" in t.until("second_movement").options) == free
    assert free or t.refusal("unit:R1") == "18.1.2.5-a"


@pytest.mark.rule("taiwan", "18.1.2.5-a")
@pytest.mark.parametrize(("result", "free"), [("-/-", False), ("-/1", True)])
def test_only_an_assault_that_succeeds_frees_them(result, free):
    t = field("P1 amph 1502, P2 elite P1, R1 inf 1505, R2 sag 1902, R3 militia 1503", result=result, **SHORE)
    t.do("unit:P2", "hex:1503").until("basic_combat").attack("1503").until("second_movement")
    assert ("unit:R1" in t.options, len(t.lines("18.1.2.5-a"))) == (free, free)


@pytest.mark.rule("taiwan", "1.0-b", "18.0-a", "18.2.4-a")
def test_the_campaign_is_a_standard_game_on_the_whole_map():
    t = scenario("red-dragon")
    kit = t.game.rules.kit
    assert (kit.island.open_land, kit.aims) == (sorted(kit.island.land), None)
    assert {unit.nation for unit in kit.units} == {"PRC", "ROC", "US", "JPN"}  # 18.1.4 is Advanced
    t = field("P1 inf 1510", "weather", **QUIET).until("basic_movement")  # So is 10.0
    assert (max(t.reach("P1").values()), "Supply" in headings(t)) == ("4", False)


@pytest.mark.rule("taiwan", "S5.1-a")
def test_the_log_says_who_has_the_initiative():
    assert not field("", "initiative", turn=1).untold("S5.1-a")
