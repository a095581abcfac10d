"""The score for effect: its table, its ranges, its modifiers, and arcs."""

import csv
from importlib.resources import files

import pytest

from tests.ww3.positions import feature, stand
from tests.ww3.shooting import HERE, LEVEL, TRAILS, duel, fire, modifiers, needed, play, shooters, shots, sight, told

# The rulebook's digits, column by column, and its ranges.
DIGITS = {
    "INF": "444544554345335",
    "SMT": "433543222444332223",
    "LA": "543654322432433234",
    "MA": "6546432543543334",
    "HA": "65543654654345",
    "XA": "66546565456",
    "ART": "445",
    "ACH": "664654",
    "SAM": "4",
}
RANGES = "500 500 500 2000 1000 1000 1000 1500 1500 2000 4000 8000 OT OT OT OT OT 3000 1500 OT 2000 6000 8000 6000"
WOOD, TOWN = ([feature(kind, (6000, 4000), 1000, 600)] for kind in ("wood", "BUA"))


def rows(name):
    return list(csv.DictReader((files("wartable.games.ww3") / "pack" / name).read_text("utf-8").splitlines()))


@pytest.mark.rule("ww3", "effect-a", "effect-b")
def test_the_table_without_its_dashes_is_the_rulebooks():
    table = rows("effect.csv")
    digits = {column: "".join(row[column] for row in table).replace("-", "") for column in DIGITS}
    assert digits == {row["column"]: row["digits_in_text"].replace(" ", "") for row in rows("effect_columns.csv")}
    assert digits == DIGITS
    assert [row["range_m"] for row in table] == RANGES.split()


@pytest.mark.parametrize(
    ("a", "x", "score", "column"),
    [
        pytest.param("t55", "obs", 5, "infantry (types-k)", marks=pytest.mark.rule("ww3", "types-k", "effect-a")),
        pytest.param("t55", "rg", 5, "infantry (types-k)", marks=pytest.mark.rule("ww3", "types-k")),
        pytest.param("t72", "ig", 4, "infantry (types-k)", marks=pytest.mark.rule("ww3", "types-k")),
        pytest.param("rg", "truck", 3, "soft transport (types-l)", marks=pytest.mark.rule("ww3", "types-l")),
        pytest.param("saladin", "btr", 3, "light armour (types-m)", marks=pytest.mark.rule("ww3", "types-m")),
        pytest.param("saladin", "t55", 4, "medium armour (types-m)", marks=pytest.mark.rule("ww3", "types-m")),
        pytest.param("saladin", "t72", 5, "heavy armour (types-m)", marks=pytest.mark.rule("ww3", "types-m")),
        pytest.param("saladin", "t80u", 6, "advanced armour (types-m)", marks=pytest.mark.rule("ww3", "types-m")),
        pytest.param("rg", "heli1", 6, "helicopters (types-o)", marks=pytest.mark.rule("ww3", "types-o")),
        pytest.param("sa8", "heli1", 5, "helicopters (types-o)", marks=pytest.mark.rule("ww3", "types-o")),
        pytest.param("t55", "mortars", 5, "infantry (types-k)", marks=pytest.mark.rule("ww3", "types-n")),
        pytest.param("t55", "sa6", 2, "light armour (types-m)", marks=pytest.mark.rule("ww3", "types-p")),
    ],
)
def test_the_score_is_read_by_the_shooters_class_and_the_targets(a, x, score, column):
    assert f"{column} needs {score} (effect-a)" in told(fire(duel(a, x, 250)))
    assert [shots(fire(duel(a, x, 250), effect=face, result=2))[0][2] for face in (score - 1, score)] == ["", "pinned"]


@pytest.mark.rule("ww3", "effect-c")
@pytest.mark.parametrize(
    ("a", "x"), [("btr", "t55"), ("scimitar", "t72"), ("rg", "t80u"), ("brdm3", "rg"), ("t72", "heli1"), ("sa8", "btr")]
)
def test_a_dash_allows_no_shot(a, x):
    table = duel(a, x, 250).do("unit:a")
    assert table.refusal("fire:x") == "effect-c"
    assert not [id for id in table.options if id.startswith("fire:")]


@pytest.mark.rule("ww3", "effect-b", "effect-c")
def test_each_weapon_has_its_own_range_and_its_own_dashes():
    assert needed(fire(duel("m2", "t55", 1000), "fire:x:B:AC_VLG")) == 6
    assert duel("m2", "t55", 1001).do("unit:a").refusal("fire:x:B:AC_VLG") == "effect-b"
    assert duel("m2", "t72", 1000).do("unit:a").refusal("fire:x:B:AC_VLG") == "effect-c"
    assert needed(fire(duel("m2", "t55", 1001))) == 4


@pytest.mark.rule("ww3", "effect-b")
@pytest.mark.parametrize(
    ("a", "x", "reach"),
    [("rg", "btr", 500), ("btr", "btr", 1000), ("t72", "t72", 1500), ("mortars", "btr", 2000), ("brdm3", "t72", 4000)],
)
@pytest.mark.parametrize("slant", [0, 0.6])
def test_the_board_the_preview_and_the_shot_agree_at_the_last_metre_of_range(a, x, reach, slant):
    def table(more):
        east = round(slant * (reach + 250)) + 1
        north = max(y for y in range(reach + 251) if (east**2 + y**2) ** 0.5 < reach + 250.5)
        return duel(a, f"{x} moved", x_more={"at": (HERE[0] + east, HERE[1] + north + more)}).do("unit:a")

    near, far = table(0), table(1)
    offer = next(offer for offer in near.preview(tool="act", over="x").offers if offer.answer == "fire:x:B")
    assert offer.forecast.gap == near.forecast("fire:x:B")["gap"] == sight(near).shot.gap == reach
    assert needed(play(near, offer.answer)) == sum(part.value for part in offer.forecast.out.score)
    assert any(f"x at {reach:,} m." in line.text for line in near.game.log())
    refused = far.preview(tool="act", over="x")
    assert (refused.offers, refused.rule, sight(far).shot, sight(far).gap) == ([], "effect-b", None, reach + 1)
    assert (far.refusal("fire:x"), far.reason("fire:x")) == ("effect-b", refused.reason)
    assert "fire:x:B" not in far.options


@pytest.mark.parametrize(
    ("table", "rules"),
    [
        pytest.param({"features": WOOD}, {"effect-e": 1}, marks=pytest.mark.rule("ww3", "effect-e", "effect-g")),
        pytest.param({"a": "t72 pinned"}, {"effect-f": 1}, marks=pytest.mark.rule("ww3", "effect-f")),
        pytest.param({"x": "t72 pinned repulsed"}, {}, marks=pytest.mark.rule("ww3", "effect-f", "effect-i")),
        pytest.param({"a": "brdm3"}, {}, marks=pytest.mark.rule("ww3", "effect-g")),
        pytest.param(
            {"a": "brdm3", "features": WOOD}, {"effect-e": 1, "effect-g": 1}, marks=pytest.mark.rule("ww3", "effect-g")
        ),
        pytest.param(
            {"a": "brdm3", "features": TOWN}, {"effect-h": 2, "effect-g": 1}, marks=pytest.mark.rule("ww3", "effect-g")
        ),
        pytest.param({"features": TOWN}, {"effect-h": 2}, marks=pytest.mark.rule("ww3", "effect-h")),
        pytest.param({"features": TOWN + WOOD}, {"effect-h": 2}, marks=pytest.mark.rule("ww3", "effect-h")),
        pytest.param({"a": "t72 repulsed"}, {"effect-i": 2}, marks=pytest.mark.rule("ww3", "effect-i")),
        pytest.param(
            {"a": "t72 pinned repulsed"}, {"effect-f": 1, "effect-i": 2}, marks=pytest.mark.rule("ww3", "effect-i")
        ),
        pytest.param({"facing": 90}, {"effect-j": -2}, marks=pytest.mark.rule("ww3", "effect-j", "effect-n")),
        pytest.param({"facing": 90, "a": "rg"}, {"effect-j": -2}, marks=pytest.mark.rule("ww3", "effect-n")),
        pytest.param({"facing": 0}, {"effect-k": -3}, marks=pytest.mark.rule("ww3", "effect-k")),
        pytest.param({"facing": 0, "x": "m1"}, {"effect-k": -3}, marks=pytest.mark.rule("ww3", "effect-k")),
        pytest.param({"facing": 90, "a": "rg", "x": "m1"}, {"effect-l": 0}, marks=pytest.mark.rule("ww3", "effect-l")),
        pytest.param({"facing": 90, "x": "m1"}, {"effect-m": -1}, marks=pytest.mark.rule("ww3", "effect-m")),
    ],
)
def test_each_modifier_to_the_score(table, rules):
    more = {"a": "t72", "x": "t72", **table}
    base, facing = {"t72": 3, "brdm3": 5, "rg": 6}[more["a"].split()[0]], more.pop("facing", 180)
    table, score = duel(x_more={"facing": facing}, **more).do("unit:a"), base + sum(rules.values())
    assert {part["rule"]: part["value"] for part in table.forecast("fire:x:B")["out"]["score"]} == {
        "effect-a": base,
        **rules,
    }
    play(table, "fire:x", effect=4, result=3)
    assert needed(table) == score
    assert {rule: value for rule, value in modifiers(told(table)).items() if "effect" in rule} == rules
    assert f"\nResult {3 + 4 - score}" in told(table)


@pytest.mark.rule("ww3", "effect-d")
@pytest.mark.parametrize(
    ("answers", "score"),
    [
        (["fire:x:B"], 3),
        (["move:6000,3100", "fire:x:C"], 4),
        (["fire:x:D"], 4),
        (["move:6700,3000", "fire:x:E"], 4),
        (["fire:x:F"], 4),
    ],
)
def test_options_c_to_f_add_1_but_never_to_the_reply(answers, score):
    table = play(duel("t72", "t72 moved", 700, "AA"), "unit:a", *answers, initiative=LEVEL)
    assert (needed(table), needed(table, "x")) == (score, 3)


@pytest.mark.rule("ww3", "arcs-a", "effect-j", "effect-k")
@pytest.mark.parametrize("way", [1, -1])
def test_a_vehicle_has_four_equal_arcs_and_their_edges_belong_to_the_more_forward(way):
    scores = [needed(fire(duel("t72", "t72", x_more={"facing": 180 + way * off}))) for off in (45, 46, 135, 136)]
    assert scores == [3, 1, 1, 0]


@pytest.mark.rule("ww3", "arcs-a")
def test_foot_and_helicopters_have_no_rear_and_shells_ignore_arcs():
    away = {"facing": 0}
    assert needed(fire(duel("t72", "rg", x_more=away))) == 4
    assert needed(fire(duel("vulcan", "heli1", x_more=away))) == 6
    assert needed(fire(duel("mortars", "btr", x_more=away))) == 6
    assert needed(play(duel("t72", "t72", x_more=away, blue=[stand("g", "m109")]), "unit:g", "shell:x"), "g") == 5


@pytest.mark.parametrize(
    ("type", "last", "rule"),
    [
        pytest.param("t72", 135, "arcs-b", marks=pytest.mark.rule("ww3", "arcs-b")),
        pytest.param("heli1", 135, "arcs-b", marks=pytest.mark.rule("ww3", "arcs-b")),
        pytest.param("strv103", 45, "arcs-d", marks=pytest.mark.rule("ww3", "arcs-d")),
    ],
)
def test_a_vehicle_shoots_only_into_the_arcs_that_its_gun_covers(type, last, rule):
    assert shooters(fire(duel(type, "t72"), f"fire:x@{last}")) == ["a"]
    assert duel(type, "t72").do("unit:a").refusal(f"fire:x@{last + 1}") == rule
    assert shooters(fire(duel("ig", type, x_more={"facing": 180 - last}), initiative=TRAILS)) == ["x"]
    table = fire(duel("ig", type, x_more={"facing": 179 - last}), initiative=TRAILS)
    assert shooters(table) == []
    assert " x cannot shoot. " in table.says(rule)


@pytest.mark.rule("ww3", "arcs-b")
def test_a_stand_turns_to_its_target_in_its_own_turn_and_shows_its_front_to_the_reply():
    table = fire(duel("t72", "t72", a_more={"facing": 180}), initiative=LEVEL)
    assert (table.stance("a").get("facing", 0), needed(table, "x")) == (0, 3)
    assert needed(fire(duel("t72", "t72"), "fire:x@90", initiative=LEVEL), "x") == 1


@pytest.mark.rule("ww3", "arcs-e")
def test_infantry_shoot_all_round():
    table = fire(duel("rg", "rg", 250, x_more={"facing": 0}), "fire:x@180", initiative=LEVEL)
    assert shooters(table) == ["a", "x"]


@pytest.mark.rule("ww3", "effect-g")
@pytest.mark.parametrize(
    ("a", "weapon", "score"), [("bmp1", "L_ATGW", 7), ("bmp1", "L_GUN", 5), ("m2", "M_ATGW", 6), ("heli3", "H_ATGW", 5)]
)
def test_cover_counts_twice_against_every_missile_but_not_against_the_gun_beside_it(a, weapon, score):
    assert needed(fire(duel(a, "t55", features=WOOD), f"fire:x:B:{weapon}")) == score


@pytest.mark.rule("ww3", "effect-n")
def test_it_is_the_targets_skirts_that_count():
    side = {"facing": 90}
    assert (needed(fire(duel("m1a1", "t72", x_more=side))), needed(fire(duel("t72", "m1", x_more=side)))) == (1, 2)
