"""Barrages, counter-battery fire, support groups, smoke and illumination."""

from math import dist

import pytest

from tests.ww3.grounds import FAR
from tests.ww3.positions import feature, group, position, stand
from tests.ww3.shooting import (
    HERE,
    NIGHT,
    STORM,
    duel,
    fire,
    marks,
    needed,
    north,
    play,
    points,
    shooters,
    shots,
    sight,
    to_turn_of,
    told,
)

BOTH = {"smoke": True, "illumination": True}


def guns(x="t72", gap=500, type="m109", a="t72", **more):
    return duel(a, x, gap, blue=[stand("g", type, (6400, 3000) if type == "mortars" else None)], **more)


def called(type, gap, support=False, **file):
    """The target is that far from the HQ of B1, and close to a spotter and to the HQ of B2."""
    near = north(gap - 750)
    supporting = stand("g", type, (5000, near[1]) if type in ("heli1", "mortars") else None)
    first = [stand("hq", "t72", HERE), stand("eye", "t72", near)]
    blue = [group(*first), group(supporting)] if support else [group(*first, supporting)]
    blue += [] if support else [group(stand("other", "t72", (6400, near[1])))]
    red = group(stand("x", "btr", north(gap), "moved"), stand("y", "truck", (6600, 5000)))
    return position(blue, red, BOTH, phase="raid" if type == "cas" else "tactical", **file).do("unit:g")


ATTACKS = [("m109", "shell:x"), ("mlrs", "shell:x"), ("mortars", "fire:x"), ("heli1", "fire:x"), ("cas", "raid:x")]


@pytest.mark.rule("ww3", "army-g", "detection-i")
@pytest.mark.parametrize(("type", "answer"), ATTACKS)
def test_in_a_mixed_group_targets_are_within_5000_m_of_its_own_hq_and_need_no_call(type, answer):
    table = play(called(type, 5000), answer)
    assert (shooters(table), table.lines("army-i")) == (["g"], [])
    assert called(type, 5001).refusal(answer) == "army-g"


@pytest.mark.rule("ww3", "army-g")
def test_the_5000_m_rule_binds_neither_tanks_nor_replies():
    blue = group(stand("hq", "t72", (500, 500)), stand("a", "t72", (9000, 9000)), stand("h", "heli1", (9400, 9000)))
    red = group(stand("x", "rg", (9200, 9600), "moved"))
    assert shooters(fire(position(blue, red))) == ["a"]
    assert shooters(play(position(blue, red, phasing="Red"), "unit:x", "fire:h", initiative=(1, 6))) == ["h"]


@pytest.mark.rule("ww3", "army-h")
@pytest.mark.parametrize(("type", "answer"), [attack for attack in ATTACKS if attack[0] in ("m109", "mlrs", "cas")])
def test_a_support_group_serves_any_friendly_hq(type, answer):
    assert shooters(play(called(type, 5000, support=True), answer, 4)) == ["g"]
    assert called(type, 5001, support=True).refusal(answer) == "army-h"


@pytest.mark.rule("ww3", "army-i")
@pytest.mark.parametrize(("type", "answer"), ATTACKS)
def test_each_attack_from_a_support_group_needs_4_and_a_failure_costs_only_the_points(type, answer):
    table = called(type, 3000, support=True).do(answer)
    assert table.asks == ("chance", "army-i")
    assert shooters(play(table.copy(), 4)) == ["g"]
    assert "g does not answer the call.\nA stand of a support group attacks on 4" in table.do(3).says("army-i")
    assert (shooters(table), table.asks[0], points(table, "B2")) == ([], "Blue", 8 if type == "cas" else 11)
    assert type != "cas" or "3 of 3 attacks left" in table.counter("g")["detail"]


@pytest.mark.rule("ww3", "detection-a")
def test_a_barrage_needs_its_spotters_detection_and_draws_no_reply():
    table = guns("t72", 2000).do("unit:g", "shell:x")
    assert table.game.decision.prompt == "T64/T72 a tries to detect T64/T72 x"
    assert (shooters(table.copy().do(3)), table.copy().do(3).asks) == ([], ("Blue", "order"))
    assert shots(table.do(4, 5, 2)) == [("g", "x", "pinned")]
    assert (table.asks, points(table), table.stance("a").get("fire")) == (("Blue", "order"), 11, None)
    assert guns("t72", 2001).do("unit:g").refusal("shell:x") == "detection-a"
    assert guns(features=[feature("wood", (6000, 3400), 600, 100)]).do("unit:g").refusal("shell:x") == "detection-a"


@pytest.mark.rule("ww3", "detection-a", "detection-i")
def test_the_spotter_is_the_best_placed_stand_of_the_calling_group_and_of_no_other():
    eye, red = stand("eye", "rg", north(2000)), group(stand("x", "t72", north(2500)))
    own = [stand("a", "t72", HERE), stand("g", "m109")]
    assert position([group(*own), group(eye)], red).do("unit:g").refusal("shell:x") == "detection-a"
    table = position(group(*own, stand("far", "rg", north(500)), eye), red).do("unit:g", "shell:x")
    assert table.game.decision.prompt == "Rifle group eye tries to detect T64/T72 x"


@pytest.mark.rule("ww3", "effect-b")
def test_mortars_shell_what_a_spotter_sees_within_their_own_range():
    def table(gap):
        wood = [feature("wood", (6000, 3500), 600, 200)]
        return duel("mortars", "btr", gap, blue=[stand("eye", "rg", north(1200))], features=wood).do("unit:a")

    assert table(2000).refusal("fire:x") == "ground-g"
    assert needed(play(table(2000), "shell:x")) == 6
    assert table(2001).refusal("shell:x") == "effect-b"


@pytest.mark.rule("ww3", "types-q")
def test_batteries_stay_off_the_table_and_out_of_reach_of_it():
    table = guns(red=[stand("y", "m109", None, "fire"), stand("z", "aaa_sp")])
    assert table.at("g") == "Off table"
    assert table.copy().do("unit:g").refusal("move:6000,0;6000,500") == "types-q"
    assert table.copy().do("unit:g").reason("fire:x") == "A battery fires through a spotter."
    assert table.copy().do("unit:g").refusal("shell:z") == "types-q"
    assert table.copy().do("unit:g").refusal("shell:y") == "effect-c"
    assert table.do("unit:a").refusal("fire:z") == "types-q"


def counter_battery(y, at=None, *status):
    red = [stand("y", y, at, *status), stand("fired", "l_bar", None, "has_fired")]
    return guns("t72 fire", type="c_battery", red=red).do("unit:g")


@pytest.mark.rule("ww3", "types-n", "types-r")
@pytest.mark.parametrize(("y", "at"), [("m109", None), ("h_bar", None), ("mlrs", None), ("mortars", (6000, 8000))])
def test_counter_battery_fire_needs_no_detection_and_reads_the_artillery_column(y, at):
    table = counter_battery(y, at, "has_fired").do("shell:y")
    assert table.asks == ("chance", "effect-a")
    assert "against artillery (types-n) needs 4" in told(table.do(4, 4), "g")
    assert "has no need to detect" in table.says("types-r")
    assert (marks(table, "y"), table.at("y")) == ((2, "repulsed"), (6000, 8500) if at else "Off table")


@pytest.mark.rule("ww3", "types-h")
def test_counter_battery_guns_shoot_at_nothing_else():
    table = counter_battery("sa6", None, "has_fired")
    assert (table.refusal("shell:x"), table.refusal("shell:y")) == ("types-h", "types-h")
    assert [id for id in table.options if id != "rest"] == ["shell:fired"]


@pytest.mark.rule("ww3", "types-s")
def test_counter_battery_fire_waits_until_its_target_has_fired_and_may_then_answer_at_any_time():
    assert counter_battery("m109").refusal("shell:y") == "types-s"
    table = guns(type="c_battery", a="btr", red=[stand("y", "mortars", (6400, 4500))])
    assert table.refusal("unit:g") == "types-s"
    play(to_turn_of(table, "Red"), "unit:y", "shell:a")
    to_turn_of(table, "Red").do("unit:y", "move:6400,4600")
    assert shooters(play(to_turn_of(table, "Blue"), "unit:g", "shell:y")) == ["y", "g"]


def mission(answer, type="m109", gap=1000, **file):
    return guns(type=type, gap=gap, options=BOTH, **file).do("unit:g", answer)


def laid(table):
    return [(mark["kind"], *mark["centre"], mark["width"], mark["depth"]) for mark in table.seen()["field"]["marks"]]


@pytest.mark.parametrize(
    ("type", "width", "rule"),
    [
        pytest.param("m109", 500, "smoke-a", marks=pytest.mark.rule("ww3", "smoke-a", "smoke-e")),
        pytest.param("mortars", 250, "smoke-b", marks=pytest.mark.rule("ww3", "smoke-b", "smoke-e")),
    ],
)
def test_a_screen_blocks_sight_across_its_width_and_no_further(type, width, rule):
    table = mission(f"smoke:{6000 + width // 2},3600@0", type)
    assert (laid(table), points(table)) == ([("smoke", 6000 + width // 2, 3600, width, 250)], 11)
    assert f"g lays smoke on ({6000 + width // 2}, 3600)." in table.says(rule)
    assert (sight(table).blocker, sight(table, "x", "a").blocker) == ("smoke", "smoke")
    assert table.do("unit:a").refusal("fire:x") == "smoke-e"
    assert shooters(fire(mission(f"smoke:{6001 + width // 2},3600@0", type))) == ["a"]
    assert sight(mission("smoke:6125,3600@90", type)).blocker == "smoke"
    assert sight(mission("smoke:6126,3600@90", type)).blocker == ""


@pytest.mark.rule("ww3", "smoke-e")
def test_smoke_blocks_even_at_the_closest_range_and_from_the_air():
    assert mission("smoke:6000,3130", gap=0).do("unit:a").refusal("fire:x") == "smoke-e"
    screens = [{"kind": "smoke", "at": north(500), "width": 250}]
    assert guns(type="cas", phase="raid", screens=screens).do("unit:g").refusal("raid:x") == "smoke-e"


@pytest.mark.parametrize(
    ("kind", "rule"),
    [
        pytest.param("smoke", "smoke-c", marks=pytest.mark.rule("ww3", "smoke-c")),
        pytest.param("light", "illumination-c", marks=pytest.mark.rule("ww3", "illumination-c")),
    ],
)
def test_smoke_and_light_are_aimed_as_shells_are(kind, rule):
    table = guns(options=BOTH, features=[feature("wood", (7000, 3000), 200, 3000)]).do("unit:g")
    assert table.refusal(f"{kind}:8000,4000") == rule
    assert table.refusal(f"{kind}:6000,8251") == "army-g"
    assert f"T64/T72 a can see the point ({rule})." in table.do(f"{kind}:6000,8250").game.log()[-1].detail
    table = guns(type="mortars", options=BOTH).do("unit:g")
    assert table.refusal(f"{kind}:6400,5251") == rule
    assert len(laid(table.do(f"{kind}:6400,5250"))) == 1
    table = called("m109", 3000, support=True).do(f"{kind}:6000,5000")
    assert (len(laid(table.copy().do(3))), len(laid(table.do(4)))) == (0, 1)


@pytest.mark.parametrize(
    ("kind", "rule"),
    [
        pytest.param("smoke", "smoke-a", marks=pytest.mark.rule("ww3", "smoke-a")),
        pytest.param("light", "illumination-a", marks=pytest.mark.rule("ww3", "illumination-a")),
    ],
)
def test_only_guns_and_mortars_fire_them_and_only_by_agreement(kind, rule):
    assert guns(options=BOTH).do("unit:a").refusal(f"{kind}:6000,3500") == rule
    assert guns(type="mlrs", options=BOTH).do("unit:g").refusal(f"{kind}:6000,3500") == rule
    assert guns().do("unit:g").refusal(f"{kind}:6000,3500") == "points-h"


@pytest.mark.rule("ww3", "smoke-d")
def test_light_ends_with_the_turn():
    table = mission("light:6000,3600").do("unit:a", "move:6100,3000")
    assert len(laid(table)) == 1
    assert laid(table.do("end")) == []
    assert table.says("smoke-d") == "Blue ends its turn: the lights go out."


@pytest.mark.rule("ww3", "smoke-d")
def test_smoke_shields_through_the_enemys_next_turn_and_no_longer():
    table = to_turn_of(mission("smoke:6000,3600", red=[stand("y", "m109")]), "Red")
    assert (table.lines("smoke-d"), table.copy().do("unit:x").refusal("fire:a")) == ([], "smoke-e")
    table = to_turn_of(table.do("unit:y", "smoke:8000,4250"), "Blue")
    assert table.says("smoke-d") == "Red ends its turn: Blue's smoke clears."
    assert (laid(table), sight(table).blocker) == ([("smoke", 8000, 4250, 500, 250)], "")
    assert laid(table.do("end")) == []


@pytest.mark.parametrize(
    ("kind", "other", "rule"),
    [
        pytest.param("smoke", "light", "smoke-f", marks=pytest.mark.rule("ww3", "smoke-f")),
        pytest.param("light", "smoke", "illumination-e", marks=pytest.mark.rule("ww3", "illumination-e")),
    ],
)
@pytest.mark.parametrize("type", ["m109", "mortars"])
def test_a_battery_has_two_turns_of_each_unless_there_is_a_defender(kind, other, rule, type):
    def third_turn(**file):
        table = to_turn_of(mission(f"{kind}:7000,3600", type, grades="AC", **file), "Blue")
        table.do("unit:g", f"{kind}:7000,3600", "unit:g", f"{kind}:5000,3600")
        return to_turn_of(table, "Blue").do("unit:g")

    table = third_turn()
    assert table.refusal(f"{kind}:7000,3600") == rule
    assert len(laid(table.do(f"{other}:7000,3600"))) == 1
    assert len(laid(third_turn(defender="Red").do(f"{kind}:7000,3600"))) == 1


@pytest.mark.rule("ww3", "weather-c")
def test_smoke_is_useless_in_adverse_weather():
    assert guns(options=BOTH, **STORM).do("unit:g").refusal("smoke:6000,3400") == "weather-c"
    screens = [{"kind": "smoke", "at": (6000, 3400), "width": 250}]
    assert shooters(fire(guns(screens=screens, **STORM))) == ["a"]
    assert sight(guns(screens=screens, **STORM | {"adverse": False})).blocker == "smoke"


@pytest.mark.parametrize(
    ("type", "width", "rule"),
    [
        pytest.param("m109", 500, "illumination-a", marks=pytest.mark.rule("ww3", "illumination-a")),
        pytest.param("mortars", 250, "illumination-b", marks=pytest.mark.rule("ww3", "illumination-b")),
    ],
)
def test_a_light_shows_the_stands_inside_its_circle(type, width, rule):
    table = mission(f"light:{6000 + width // 2},4250", type, **NIGHT)
    assert laid(table) == [("light", 6000 + width // 2, 4250, width, width)]
    assert "g lights up" in table.says(rule)
    assert shooters(fire(table)) == ["a"]
    assert mission(f"light:{6001 + width // 2},4250", type, **NIGHT).do("unit:a").refusal("fire:x") == "detection-e"


@pytest.mark.rule("ww3", "illumination-d")
@pytest.mark.parametrize(("adverse", "far"), [(False, 2000), (True, 1000)])
def test_a_lit_stand_is_detected_as_by_day_in_that_weather_and_its_enemy_stays_in_the_dark(adverse, far):
    def lit(gap):
        file = NIGHT | {"optional": ["time_of_day", "weather"], "adverse": adverse}
        return mission(f"light:6000,{north(gap)[1]}", gap=gap, a="brdm3", **file).do("unit:a")

    assert lit(far + 1).refusal("fire:x") == "detection-e"
    assert lit(far // 2).do("fire:x").asks == ("chance", "detection-c")
    table = lit(far).do("fire:x", 4)
    assert "a detects" in table.says("detection-d") and "in a lit zone" in table.says("detection-d")
    assert "x cannot detect BRDM3 a. A halted vehicle in the open at night" in table.says("detection-e")


@pytest.mark.rule("ww3", "army-g")
def test_an_hq_calls_fire_from_inside_its_carrier_but_not_once_it_is_lost():
    def table(hq):
        blue = group(hq, stand("c", "btr", HERE), stand("g", "m109"))
        return position(blue, group(stand("x", "t72", north(500))))

    assert shooters(play(table(stand("hq", "rg", carrier="c")), "unit:g", "shell:x")) == ["g"]
    assert table(stand("hq", "rg", (6300, 3000), "destroyed")).refusal("unit:g") == "army-g"


@pytest.mark.rule("ww3", "army-h")
def test_a_broken_groups_hq_calls_on_no_support():
    far = [group(stand(None, "truck", (x, 100))) for x in (100, 400)]
    blue = [group(stand("a", "t72", HERE), broken=True), group(stand("g", "m109")), *far]
    assert position(blue, group(stand("x", "t72", north(500)))).refusal("unit:g") == "army-h"


@pytest.mark.rule("ww3", "detection-a")
def test_of_two_equal_spotters_the_one_that_sees_past_the_crest_is_used():
    more = {"blue": [stand("g", "m109"), stand("eye", "rg", (6400, 3600))]}
    table = duel("t72", "t72", 250, features=[feature("rise", (6000, 3400), 700, 200)], **more)
    assert needed(play(table, "unit:g", "shell:x"), "g") == 5


@pytest.mark.rule("ww3", "types-s", "initiative-l")
def test_laying_smoke_is_firing():
    table = guns(options=BOTH, red=[stand("y", "c_battery")]).do("unit:g", "smoke:7000,3600")
    assert table.stance("g")["fire"]
    assert shooters(play(to_turn_of(table, "Red"), "unit:y", "shell:g")) == ["y"]


@pytest.mark.rule("ww3", "smoke-a")
def test_a_screen_lies_across_its_spotters_line_of_sight_unless_it_is_turned():
    assert sight(mission("smoke:6100,3600")).blocker == sight(mission("smoke:6200,3900")).blocker == "smoke"


@pytest.mark.rule("ww3", "smoke-e", "illumination-d")
def test_light_does_not_block_and_smoke_does_not_illuminate():
    assert sight(mission("light:6000,3600")).blocker == ""
    beside = [{"kind": "smoke", "at": (6200, 4250), "width": 500, "depth": 250, "angle": 90}]
    assert guns(gap=1000, screens=beside, **NIGHT).do("unit:a").refusal("fire:x") == "detection-e"


@pytest.mark.rule("ww3", "smoke-c", "illumination-c")
def test_a_mission_names_one_point_of_the_table_and_light_is_offered_only_in_the_dark():
    def offered(**file):
        t = duel("t72", "t72", blue=[stand("g", "m109")], **file).do("unit:g")
        return t, [id for id in t.options if id.startswith(("smoke:", "light:"))]

    t, by_day = offered(optional=["smoke", "illumination"])
    assert by_day == ["smoke:6000,3500@0"]
    assert {t.refusal(id) for id in ("smoke:12001,3000", "smoke:", "smoke:6000,3500;6000,3600", "light:near")} == {
        "house-c"
    }
    assert (t.refusal("shell:a"), t.refusal("shell:nobody")) == ("initiative-a", "army-d")
    dark = {**NIGHT, "optional": ["time_of_day", "smoke", "illumination"]}
    assert offered(**dark)[1] == ["smoke:6000,3500@0", "light:6000,3750@0"]


@pytest.mark.rule("ww3", "army-g", "smoke-c")
def test_a_battery_with_no_enemy_in_call_may_still_lay_smoke():
    def far(**file):
        return duel("t72", "t72", 5001, blue=[stand("g", "m109")], **file)

    assert far().refusal("unit:g") == "army-g"
    assert far(optional=["smoke"]).do("unit:g", "smoke:6000,4000").says("smoke-a")
    assert position([group(stand("a", "t72", HERE)), group(stand("g", "m109"))], FAR).refusal("unit:g") == "army-h"


@pytest.mark.rule("ww3", "smoke-d")
def test_the_log_says_whose_smoke_clears_and_when_the_lights_go_out():
    smoke, light = ({"kind": kind, "at": (1000, 6000), "width": 500} for kind in ("smoke", "light"))
    optional = ["smoke", "illumination"]
    assert not duel("t72", "t72", screens=[smoke], optional=optional).do("end").lines("smoke-d")
    t = duel("t72", "t72", screens=[smoke | {"lingering": True}], optional=optional).do("end")
    assert t.says("smoke-d") == "Blue ends its turn: Red's smoke clears."
    t = duel("t72", "t72", screens=[light], optional=optional).do("end")
    assert t.says("smoke-d") == "Blue ends its turn: the lights go out."


@pytest.mark.rule("ww3", "smoke-c")
def test_smoke_is_offered_in_front_of_the_three_nearest_enemies():
    red = [stand(None, "t72", (6000 + 400 * n, 3750 + 300 * n)) for n in (3, 1, 2)]
    t = duel("t72", "t72", blue=[stand("g", "m109")], red=red, optional=["smoke"]).do("unit:g")
    screens = [option.value.screen.at for option in t.game.decision.options if option.id.startswith("smoke:")]
    enemies = [(6000 + 400 * n, 3750 + 300 * n) for n in range(3)]
    assert [dist(HERE, b) - dist(HERE, a) for a, b in zip(screens, enemies, strict=True)] == pytest.approx(
        [250] * 3, abs=1
    )
