"""Detection by day, in the dark and in bad weather."""

import pytest

from tests.ww3.positions import feature, stand
from tests.ww3.shooting import DUSK, LEVEL, NIGHT, STORM, duel, fire, north, play, shooters

# The rulebook's table: the target, whether it is in cover, and its two distances.
TABLE = [
    ("rg moved", True, 125, 500),
    ("rg", True, 0, 125),
    ("rg moved", False, 750, 1500),
    ("rg", False, 250, 500),
    ("mortars", False, 250, 500),
    ("t72 moved", True, 500, 1000),
    ("t72", True, 250, 500),
    ("t72 moved", False, 2500, 5000),
    ("t72", False, 1000, 2000),
    ("heli1 moved", True, 500, 1000),
    ("heli1", False, 1000, 2000),
]


def watched(x, gap, covered=False, **file):
    """Blue looks with a weapon that reaches as far as it can see."""
    wood = [feature("wood", (6000, north(gap)[1] + 400), 1000, 1000)] * covered
    a = "sa8" if "heli" in x else "heli3" if "t72" in x else "t72"
    return duel(a, x, gap, features=wood, **file)


def score(x, gap, covered=False, **file):
    """What the table asks for: option B adds 1, so a 4 makes 5 and a 3 does not. None if there is no roll."""
    table = watched(x, gap, covered, **file).do("unit:a")
    if table.game.decision.find("fire:x") is None:
        assert table.refusal("fire:x") in ("detection-e", "effect-b", "army-g")
        assert not any(sight.shot for sight in table.preview(tool="look", stands=["a"]).sights if sight.counter == "x")
        return None
    table.do("fire:x")
    rule = table.asks[1]
    least = next(face for face in range(1, 7) if " detects " in table.copy().do(face).says(rule))
    assert rule == {1: "detection-c", 4: "detection-d"}[least]
    return least + 1


def bands(x, near, far, covered=False, **file):
    expected = [2, 5, 5, None] if near < far else [2, None, 2, None]
    return [score(x, gap, covered, **file) for gap in (near, near + 1, far, far + 1)] == expected


@pytest.mark.rule("ww3", "detection-b", "detection-c", "detection-d", "detection-e")
@pytest.mark.parametrize(("x", "covered", "near", "far"), TABLE)
def test_detection_needs_2_to_the_first_distance_and_5_to_the_second(x, covered, near, far):
    assert bands(x, near, far, covered)


@pytest.mark.rule("ww3", "detection-e")
def test_a_target_too_far_off_is_refused_and_cannot_be_detected_in_reply():
    table = duel("brdm3", "t72", 2001).do("unit:a")
    assert table.refusal("fire:x") == "detection-e"
    assert table.reason("fire:x") == "A halted vehicle in the open can be detected within 2,000 m, and this is 2,001 m."
    table = duel("brdm3", "brdm3 moved", 2001).do("unit:a", "fire:x", 6)
    assert table.asks == ("chance", "initiative-c")
    assert table.says("detection-e").startswith("BRDM3 x cannot detect BRDM3 a.")


@pytest.mark.rule("ww3", "detection-f")
def test_halted_infantry_in_cover_need_2_only_in_contact():
    assert [score("rg", gap, covered=True) for gap in (0, 1)] == [2, 5]
    assert watched("rg", 0, covered=True).do("unit:a", "fire:x", 1).says("detection-c").splitlines() == [
        "T64/T72 a detects Rifle group x at 0 m.",
        "Halted infantry in cover (detection-b): 2 or more in contact (detection-f), 5 or more within 125 m",
        "The target is at the edge of a wood or forest (ground-b)",
        "+1 option B (detection-g)",
        "Die 1 makes 2, needing 2",
    ]


@pytest.mark.rule("ww3", "detection-g", "detection-c", "detection-d")
@pytest.mark.parametrize(
    ("option", "x", "gap", "least"),
    [
        ("D", "t72", 1000, 2),
        ("D", "t72", 1001, 5),
        ("B", "t72", 1001, 4),
        ("D", "t72 fire", 1001, 4),
        ("B", "t72 fire", 1001, 4),
    ],
)
def test_option_b_or_a_fire_marker_adds_1_and_both_add_no_more(option, x, gap, least):
    def fired(face):
        return shooters(fire(duel("t72", x, gap, "BB"), f"fire:x:{option}", detection=(face, 1)))

    assert (fired(least - 1), fired(least)) == ([], ["a"])


@pytest.mark.rule("ww3", "detection-g", "initiative-b")
@pytest.mark.parametrize(("a", "least"), [("t72", 5), ("t72 fire", 4)])
def test_a_reply_has_the_bonus_only_against_a_fire_marker(a, least):
    def fired(face):
        return shooters(fire(duel(a, "t72", 1200), detection=(6, face), initiative=(1, 2)))

    assert (fired(least - 1), fired(least)) == (["a"], ["a", "x"])


@pytest.mark.rule("ww3", "detection-a")
def test_a_stand_that_has_not_detected_cannot_shoot_even_with_the_initiative():
    table = fire(duel("t72", "t72", 1200), detection=(3, 4), initiative=LEVEL)
    assert shooters(table) == []
    assert table.says("detection-a") == "T64/T72 x has not detected its enemy, and cannot shoot."
    assert not table.stance("a").get("fire")


@pytest.mark.rule("ww3", "detection-a")
def test_detection_is_rolled_afresh_and_is_not_shared():
    table = fire(duel("t72", "t72", 1200, "AC", blue=[stand("b", "t72", (6300, 3000))]), detection=(6, 1))
    assert shooters(play(table, "unit:a", "fire:x", detection=1)) == ["a"]
    assert shooters(play(table, "unit:b", "fire:x", detection=1)) == ["a"]


@pytest.mark.rule("ww3", "detection-h")
def test_detection_is_rolled_where_the_shot_falls():
    after = duel("t72", "t72", 1400, "BB").do("unit:a", "move:6000,3400", "fire:x", 2)
    assert after.says("detection-c").startswith("T64/T72 a detects T64/T72 x at 1,000 m.")
    before = fire(duel("t72", "t72", 1400, "BB"), "fire:x:D", detection=(4, 1)).do("move:6000,3400")
    assert "T64/T72 a fails to detect T64/T72 x at 1,400 m." in [line.text for line in before.lines("detection-d")]
    assert shooters(before) == []


@pytest.mark.rule("ww3", "detection-b")
@pytest.mark.parametrize(("option", "row"), [("B", "halted"), ("D", "moving"), ("F", "moving")])
def test_a_stand_that_will_move_after_its_shot_is_seen_as_moving(option, row):
    table = duel("t72", "t72", 900, "AC").do("unit:a", f"fire:x:{option}", 6, 6)
    assert f"x detects T64/T72 a at 900 m.\nA {row} vehicle in the open" in table.says("detection-c")


@pytest.mark.rule("ww3", "night-e")
def test_twilight_halves_both_distances():
    assert bands("t72", 500, 1000, **DUSK)
    assert bands("rg moved", 62, 250, covered=True, **{**DUSK, "start": "05:45"})
    assert "in twilight" in watched("t72", 500, **DUSK).do("unit:a", "fire:x", 1).says("detection-c")


@pytest.mark.rule("ww3", "night-f")
@pytest.mark.parametrize("x", ["t72 moved", "rg"])
def test_at_night_nothing_in_the_open_is_detected_past_125_m(x):
    assert bands(x, 125, 125, **NIGHT)


@pytest.mark.rule("ww3", "night-g")
def test_at_night_nothing_in_cover_is_detected_past_75_m():
    assert bands("t72 moved", 75, 75, covered=True, **NIGHT)
    assert bands("rg", 0, 75, covered=True, **NIGHT)


@pytest.mark.rule("ww3", "weather-b")
def test_adverse_weather_halves_what_the_light_has_left():
    both = {**STORM, "optional": ["time_of_day", "weather"]}
    assert bands("t72", 500, 1000, **STORM)
    assert bands("t72", 250, 500, **DUSK | both)
    assert bands("t72", 62, 62, **NIGHT | both)
    assert bands("t72", 1000, 2000, **STORM | {"adverse": False})
    assert "in adverse weather" in watched("t72", 500, **STORM).do("unit:a", "fire:x", 1).says("detection-c")
