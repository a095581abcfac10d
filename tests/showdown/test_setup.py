"""16.0: setting up."""

import pytest

from tests.showdown.positions import CORRIDOR, position


def muster(indian, pakistani, **more):
    units = [f"IN-INF{n + 1}" for n in range(indian)] + [f"PA-INF{n + 1}" for n in range(pakistani)]
    return position(",".join(units), "setup", lines=CORRIDOR, **more)


def place_next(table):
    table.do(table.options[0])
    return table.do(table.options[0])


@pytest.mark.rule("showdown", "16.0-f", "16.0-g")
@pytest.mark.parametrize(("indian", "pakistani", "order"), [(4, 5, "PIIPIIPPP"), (3, 4, "PIIPIPP"), (5, 1, "PIIIII")])
def test_pakistan_places_one_and_india_two_until_a_side_has_none_left(indian, pakistani, order):
    t, placed = muster(indian, pakistani), ""
    while t.asks[1] == "setup_unit":
        placed += t.asks[0][0]
        place_next(t)
    assert (placed, len(t.lines("16.0-e"))) == (order, len(order))


@pytest.mark.rule("showdown", "16.0-f")
def test_a_side_places_its_own_units_once_each():
    t = place_next(place_next(muster(2, 2)))
    assert (t.refusal("unit:PA-INF2"), t.refusal("unit:IN-INF1")) == ("16.0-f", "16.0-f")


@pytest.mark.rule("showdown", "16.0-e")
def test_each_side_sets_up_anywhere_in_its_own_country_even_beside_the_enemy():
    t = muster(1, 1).do("unit:PA-INF1")
    assert (t.ends, t.refusal("hex:1013")) == ({str(hex) for hex in range(1001, 1013)}, "16.0-e")
    t.do("hex:1012", "unit:IN-INF1")
    assert (t.ends, t.refusal("hex:1011")) == ({str(hex) for hex in range(1013, 1020)}, "16.0-e")


@pytest.mark.rule("showdown", "16.0-c")
def test_one_unit_to_a_hex():
    assert (
        muster(2, 1).move("PA-INF1", "1001").move("IN-INF1", "1015").do("unit:IN-INF2").refusal("hex:1015") == "16.0-c"
    )


@pytest.mark.rule("showdown", "16.0-d")
def test_nobody_sets_up_in_the_cease_fire_zone():
    t = muster(1, 1, ground=dict.fromkeys(("1012", "1013"), "clear cease_fire")).do("unit:PA-INF1")
    assert t.refusal("hex:1012") == "16.0-d"
    assert t.do("hex:1011", "unit:IN-INF1").refusal("hex:1013") == "16.0-d"


@pytest.mark.rule("showdown", "16.0-c", "16.0-d", "16.0-e")
def test_the_automatic_set_up_keeps_the_rules_even_where_its_plan_does_not():
    plan = {"PA-INF1": "1005", "PA-INF2": "1015", "IN-INF1": "1013", "IN-INF2": "1014"}
    t = muster(2, 2, plan=plan, ground=dict.fromkeys(("1012", "1013"), "clear cease_fire")).do("automatic", "automatic")
    assert [t.at(unit) for unit in plan] == ["1005", "1011", "1014", "1015"]


@pytest.mark.rule("showdown", "16.0-e", "16.0-f")
def test_the_automatic_set_up_follows_its_plan_in_order_and_leaves_the_other_side_to_choose():
    t = muster(1, 2, plan={"PA-INF2": "1003", "PA-INF1": "1007"}).do("automatic")
    assert (t.at("PA-INF1"), t.at("PA-INF2"), t.asks) == (None, "1003", ("India", "setup_unit"))
    assert "Pakistan sets up its other units" in t.says("16.0-f")
    assert (t.move("IN-INF1", "1015").at("PA-INF1"), t.when) == ("1007", (1, "India", "Movement"))


@pytest.mark.rule("showdown", "16.0-c", "16.0-e", "12.3-d")
@pytest.mark.parametrize(
    ("more", "hexes"),
    [
        ({"ground": {"1006": "city"}}, ["1006", "1005"]),
        ({}, ["1001", "1002"]),
        ({"plan": {"PA-INF1": "1008", "PA-INF2": "1008"}}, ["1008", "1007"]),
        ({"plan": {"PA-INF1": "1008", "PA-INF2": "1003"}, "irradiated": ["1007", "1008"]}, ["1009", "1003"]),
    ],
)
def test_a_unit_with_no_free_hex_in_the_plan_goes_as_near_as_it_can_to_that_or_else_to_a_city(more, hexes):
    t = muster(0, 2, **more).do("automatic")
    assert [t.at("PA-INF1"), t.at("PA-INF2")] == hexes


@pytest.mark.rule("showdown", "16.0-e", "16.0-f")
def test_a_refused_placement_says_why_and_the_last_hex_is_not_taken_unasked():
    t = muster(2, 1, irradiated=["1014"], ground=dict.fromkeys(map(str, range(1002, 1013)), "sea")).do("unit:PA-INF1")
    assert (t.options, t.blame("hex:1002"), t.blame("hex:2020")) == (["hex:1001"], "5.2-f 1002", "16.0-e")
    t.do("hex:1001").move("IN-INF1", "1015")
    assert [t.blame(f"unit:{unit}") for unit in ("IN-INF1", "IN-INF3", "PA-INF1")] == [
        "16.0-f 1015",
        "10.3-a",
        "16.0-f",
    ]
    assert t.do("unit:IN-INF2").blame("hex:1014") == "12.3-d 1014"
