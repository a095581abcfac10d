"""The log says why a shot had the figures that it had."""

import re
from random import Random

import pytest

from tests.ww3.positions import feature, group, position, stand
from tests.ww3.shooting import DUSK, HERE, LEVEL, NIGHT, STORM, duel, fire, north, play, to_turn_of, told
from tests.ww3.test_odds import worn
from tests.ww3.test_results import TABLE

LIT = [{"kind": "light", "at": north(50), "width": 250}]


def looked(table):
    """The first roll to detect."""
    line = next(line for line in table.game.log() if line.rule in ("detection-c", "detection-d"))
    return [line.text, *line.detail]


def cited(lines, *sections):
    return [rule for rule in re.findall(r"\(([a-z]+-[a-z])\)", "\n".join(lines)) if rule.startswith(sections)]


@pytest.mark.parametrize(
    ("a", "x", "kind", "y", "depth", "rules"),
    [
        ("t72", "t72", "wood", 3000, 200, []),
        ("t72", "t72", "rise", 3400, 200, ["ground-a"]),
        ("t72", "t72", "wood", 3700, 500, ["ground-b"]),
        ("t72", "t72", "wood", 3250, 600, ["ground-c"]),
        ("t72", "t72", "wood", 3550, 500, ["ground-c"]),
        ("t72", "t72", "BUA", 3700, 500, ["ground-d"]),
        ("t72", "t72", "BUA", 3250, 600, ["ground-e"]),
        pytest.param("vulcan", "heli1", "BUA", 3300, 100, ["ground-k"], marks=pytest.mark.rule("ww3", "ground-k")),
        ("t72", "t72 dug_in", "wood", 3700, 500, ["engineering-c"]),
    ],
)
def test_detection_and_the_shot_both_name_the_rule_that_gives_cover(a, x, kind, y, depth, rules):
    table = fire(duel(a, x, 250, features=[feature(kind, (6000, y), 700, depth)], defender="Red"))
    assert cited(looked(table), "ground", "engineering") == cited([told(table)], "ground", "engineering") == rules


@pytest.mark.parametrize(
    ("x", "file", "rules"),
    [
        ("t72", {}, []),
        ("t72", {"screens": LIT}, []),
        ("t72", DUSK, ["night-e"]),
        ("t72", NIGHT, ["night-f"]),
        ("t72 dug_in", NIGHT, ["night-g"]),
        ("t72", NIGHT | {"screens": LIT}, ["illumination-d"]),
        ("t72", STORM | DUSK | {"optional": ["time_of_day", "weather"]}, ["night-e", "weather-b"]),
    ],
)
def test_detection_names_the_light_and_the_weather(x, file, rules):
    assert cited(looked(fire(duel("t72", x, 50, **file))), "night", "illumination", "weather") == rules


@pytest.mark.rule("ww3", "night-f")
def test_a_single_distance_is_given_once_and_radar_is_not_said_to_be_in_the_dark():
    assert looked(fire(duel("t72", "t72", 50, **NIGHT)))[1].endswith("(detection-b): 2 or more within 125 m")
    table = duel("t72", "sa8", blue=[stand("f", "cas")], phase="raid", **NIGHT)
    assert cited(looked(play(table, "unit:f", "raid:x")), "night") == []


@pytest.mark.rule("ww3", "detection-g")
@pytest.mark.parametrize(("x", "option", "why"), [("t72", "B", "option B"), ("t72 fire", "D", "the target shows FIRE")])
def test_the_bonus_to_detection_gives_its_one_reason(x, option, why):
    assert f"+1 {why} (detection-g)" in looked(fire(duel("t72", x, grades="BB"), f"fire:x:{option}"))


@pytest.mark.rule("ww3", "initiative-l")
def test_only_a_new_fire_marker_is_announced():
    assert [cited([told(fire(duel(a, "t72")))], "initiative-l") for a in ("t72", "t72 fire")] == [["initiative-l"], []]


@pytest.mark.rule("ww3", "detection-i")
def test_a_spotter_is_named_with_its_battery():
    lines = looked(play(duel("t72", "t72", 2000, blue=[stand("g", "m109")]), "unit:g", "shell:x", detection=3))
    assert lines[0] == "T64/T72 a, spotting for M109 g, fails to detect T64/T72 x at 2,000 m."
    assert cited(lines, "detection-i") and not cited(looked(fire(duel("t72", "t72"))), "detection-i")


@pytest.mark.rule("ww3", "sequence-m")
def test_a_raid_says_where_it_comes_in():
    table = play(duel("t72", "t72", 1500, blue=[stand("f", "cas")], phase="raid"), "unit:f", "raid:x:6000,4000")
    assert table.says("sequence-m") == "Close support flight f comes in at (6000, 4000), 500 m short of T64/T72 x."


@pytest.mark.rule("ww3", "results-n")
def test_a_repulsed_battery_is_said_to_stay_put():
    table = duel("t72", "t72", blue=[stand("f", "strike")], red=[stand("g", "m109")], phase="raid")
    assert table.do("unit:f", "raid:g", 4, 4).says("results-n") == "M109 g is off the table, and stays put."


@pytest.mark.parametrize(
    ("kind", "rule", "size", "stock"),
    [("smoke", "smoke-a", "500 m by 250 m", "smoke-f"), ("light", "illumination-a", "500 m across", "illumination-e")],
)
def test_a_mission_gives_its_size_and_the_ammunition_that_is_left(kind, rule, size, stock):
    def fired(table):
        return table.do("unit:g", f"{kind}:7000,3600").says(rule)

    file = {"blue": [stand("g", "m109")], "options": {"smoke": True, "illumination": True}}
    table = duel("t72", "t72", **file)
    assert size in (first := fired(table)) and first.endswith(f"1 more turn ({stock}).")
    assert fired(to_turn_of(table, "Blue")).endswith(f"0 more turns ({stock}).")
    assert stock not in fired(duel("t72", "t72", defender="Red", **file))


def test_a_broken_stand_on_its_edge_just_leaves():
    blue = [
        group(stand("a", "t72", (6000, 0)), broken=True),
        *(group(stand(None, "truck", (x, 500))) for x in (1, 300)),
    ]
    table = position(blue, group(stand("x", "t72", north(500)))).do("end")
    assert [line.text for line in table.lines("morale-f")] == ["T64/T72 a leaves the table."]


def test_every_shot_can_be_redone_from_its_line():
    random, lines, types = Random(1), [], "t72 t55 m1 m2 bmp1 ig_atgw rg_lm"
    while len(lines) < 40:
        blue, red = (worn(random, id, types, at) for id, at in (("a", HERE), ("x", north(100))))
        ground = [feature(random.choice(("wood", "BUA")), (6000, random.choice((3400, 9000))), 500, 300)]
        table = position(group(blue), group(red, grade=random.choice("ABCD")), features=ground).do("unit:a")
        if table.game.decision.find("fire:x"):
            effect, result = (tuple(random.choices(range(1, 7), k=2)) for _ in range(2))
            lines += play(table, "fire:x", initiative=LEVEL, effect=effect, result=result).lines("results-b")
    for line in lines:
        score, result = "\n".join(line.detail).replace("\N{MINUS SIGN}", "-").split("\nEffect die ")
        added = [sum(map(int, re.findall(r"^[+-]\d+", part, re.MULTILINE))) for part in (score, result)]
        needs = int(re.search(r"needs (\d)", score)[1]) + added[0]
        assert result.startswith(f"{line.dice[0]}, needing {needs}\nResult die {line.dice[1]}")
        assert sum(map(int, re.findall(r"([+-]\d+) the effect die", result))) == line.dice[0] - needs
        grade, effect = re.search(r"against grade (.): (.)", result).groups()
        assert TABLE[grade][min(max(line.dice[1] + added[1], 1), 8) - 1] == effect.upper().replace("N", "-")


@pytest.mark.rule("ww3", "detection-a", "types-r", "arcs-b")
def test_the_log_says_why_a_stand_does_not_roll_or_cannot_shoot():
    t = fire(duel("t72", "t72", x_more={"facing": 0}), initiative=LEVEL)
    assert t.says("arcs-b").endswith("x cannot shoot into its rear arc.")
    t = fire(duel("t72", "t72"), detection=(6, 1), initiative=(1, 3))
    assert t.says("detection-a").endswith("x has not detected its enemy, and cannot shoot.")
    assert "neither is beaten" in t.says("initiative-j")
    assert "both may shoot" in fire(duel("t72", "t72"), initiative=LEVEL).says("initiative-j")
    assert "neither is beaten" in fire(duel("t72", "truck"), initiative=(1, 3)).says("initiative-j")
    t = fire(duel("m901", "t72 moved", 3000))
    assert "x cannot detect M901 a. A halted vehicle in the open can be" in t.says("detection-e")
    assert fire(duel("hawk", "heli1")).says("types-r").endswith("a has no need to detect Helicopter 1 x.")


@pytest.mark.rule("ww3", "ground-b", "ground-c", "ground-d", "ground-e")
@pytest.mark.parametrize(
    ("kind", "outside", "inside"), [("wood", "ground-b", "ground-c"), ("BUA", "ground-d", "ground-e")]
)
def test_cover_is_the_edges_unless_the_shooter_is_in_the_same_feature_or_the_target_deep_in_it(kind, outside, inside):
    def rule(south, north, gap=100, more=()):
        patch = feature(kind, (6000, (south + north) // 2), 700, north - south)
        return [
            id for id in (outside, inside) if f"({id})" in told(fire(duel("t72", "t72", gap, features=[patch, *more])))
        ]

    assert (rule(3300, 3400), rule(2950, 3400), rule(3100, 3600)) == ([outside], [inside], [inside])
    assert rule(3300, 3400, more=[feature(kind, (6000, 2950), 700, 120)]) == [outside]


@pytest.mark.rule("ww3", "detection-b")
def test_the_row_of_the_detection_table_is_named_with_its_light():
    def row(a, x, gap=50, **file):
        return fire(duel(a, x, gap, **file)).lines("detection-c")[0]

    light = {"screens": [{"kind": "light", "at": north(50), "width": 250}], "optional": ["time_of_day", "illumination"]}
    assert "Moving infantry in the open in twilight" in " ".join(row("t72", "rg moved", **DUSK).detail)
    assert "A halted vehicle in the open in a lit zone" in " ".join(row("t72", "t72", **NIGHT | light).detail)
    assert "A halted helicopter in the open in adverse weather" in " ".join(row("vulcan", "heli1", **STORM).detail)


@pytest.mark.rule("ww3", "ground-d")
def test_a_shooter_in_the_forest_round_a_town_is_outside_the_town():
    features = [feature("LFA", (6000, 3900), 2000, 2000), feature("BUA", (6400, 3000), 300, 150)]
    assert "(ground-d)" in told(fire(duel("t72", "t72", x_more={"at": (6300, 3000)}, features=features)))
