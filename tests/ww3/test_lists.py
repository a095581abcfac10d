"""Buying an army: prices, what makes a list legal, and the secrecy of a pick-up battle."""

import tomllib
from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

import wartable
from tests.ww3.buying import (
    ARMOURY,
    QUARTERMASTER,
    army,
    blue_stands,
    broken,
    deployed,
    field,
    group,
    own,
    pick_up,
    price,
    review,
)
from tests.ww3.positions import Table
from wartable.engine import registry
from wartable.engine.armies import ArmyList
from wartable.engine.views.tabletop import Muster
from wartable.games.ww3.rules import muster
from wartable.games.ww3.rules.muster import army_answer

# The rulebook's lists, and the stands that it prices without listing them:
# id, nation, what it is shot at as, weapons, speed on the table, points at grade C.
STANDS = """
m3 US LA AC_VLG+M_ATGW very_fast 20
m2 US LA AC_VLG+M_ATGW very_fast 20
m109 US ART M_BAR - 40
m110 US ART H_BAR - 40
mlrs US ART SALVO_RL - 50
sheridan US LA L_GUN+M_ATGW very_fast 20
m60 US MA M_GUN fast 30
m60a2 US MA L_GUN+M_ATGW fast 35
m1 US HA M_GUN very_fast 30
m1a1 US XA H_GUN fast 40
m150 US LA M_ATGW very_fast 15
m901 US LA M_ATGW very_fast 15
vulcan US LA AAA fast 13
chaparral US LA+SAM PD_SAM fast 70
m113 US LA HMG very_fast 10
hawk US LA+SAM AD_SAM fast 50
ferret UK LA - wheeled 10
saladin UK LA L_GUN wheeled 15
scorpion UK LA L_GUN very_fast 15
scimitar UK LA AC_VLG very_fast 15
chieftain UK HA H_GUN fast 30
challenger UK XA H_GUN fast 40
fv438 UK LA M_ATGW fast 15
striker UK LA M_ATGW fast 15
spartan_atgw UK LA L_ATGW fast 15
spartan_aaa UK LA AAA very_fast 13
warrior_gulf_atgw UK MA L_ATGW fast 20
warrior_gulf UK MA AC_VLG very_fast 15
warrior UK LA AC_VLG very_fast 15
fv432 UK LA HMG fast 10
saxon UK LA HMG wheeled 10
rapier UK LA+SAM PD_SAM very_fast 70
amx10rc France LA M_GUN wheeled 15
amx30 France LA M_GUN very_fast 25
leclerc France XA H_GUN very_fast 40
amx10p France LA AC_VLG very_fast 10
leopard1 Germany MA M_GUN very_fast 25
leopard2 Germany HA H_GUN very_fast 30
leopard3 Germany XA H_GUN very_fast 40
jaguar Germany LA M_ATGW very_fast 15
marder Germany LA AC_VLG+L_ATGW very_fast 20
bengurion Israel MA M_GUN medium 25
merkava1 Israel HA M_GUN fast 30
merkava3 Israel XA H_GUN fast 40
zelda Israel LA HMG fast 10
t55 USSR MA M_GUN fast 25
t72 USSR HA H_GUN very_fast 30
t80u USSR XA H_GUN very_fast 40
brdm3 USSR LA M_ATGW wheeled 15
bmp1 USSR LA L_ATGW+L_GUN very_fast 20
bmp2 USSR LA L_ATGW+AC_VLG very_fast 20
bmp3 USSR LA M_ATGW+M_GUN very_fast 20
btr USSR LA HMG wheeled 10
sa8 USSR LA+SAM PD_SAM wheeled 70
sa6 USSR LA+SAM AD_SAM fast 50
strv103 Sweden HA M_GUN fast 30
ikv91 Sweden LA L_GUN very_fast 15
pbv302 Sweden LA AC_VLG very_fast 10
truck generic SMT - wheeled 2
heli1 generic ACH AC_VLG+M_ATGW helicopter 105
heli2 generic ACH HMG+M_ATGW+AAA helicopter 108
heli3 generic ACH HMG+H_ATGW+AAA helicopter 108
obs generic INF OBS foot 1
rg generic INF RG foot 1.5
ig generic INF IG foot 2
rg_lm generic INF RG foot 1.75
ig_lm generic INF IG foot 2.25
rg_atgw generic INF RG+L_ATGW foot 6.5
ig_atgw generic INF IG+L_ATGW foot 7
mortars generic INF+ART MORTARS foot 5
aaa_foot generic INF AAA foot 4
aaa_sp generic LA AAA fast 13
l_bar generic ART L_BAR - 40
m_bar generic ART M_BAR - 40
h_bar generic ART H_BAR - 40
c_battery generic ART C_BATTERY - 40
salvo_rl generic ART SALVO_RL - 50
strike generic ACH STRIKE - 200
cas generic ACH CAS - 200
cas_armoured generic ACH CAS - 225
as generic ACH AS - 200
ewac generic ACH EWAC - 200
heli_transport generic ACH - helicopter 20
"""
GROUP_POINTS = {
    "us_team": 236.25,
    "su_advance_guard": 229.5,
    "il_armour": 357,
    "il_mech": 190.5,
    "eg_infantry": 145.5,
    "eg_armour": 259.5,
    "eg_reserve": 131,
    "uk_armour": 493.5,
    "uk_mech": 276,
    "uk_screen": 937.5,
    "su_tank": 314.5,
    "su_guards_tank": 591.75,
    "su_motor_rifle": 214.5,
    "su_support": 1116,
    "us_armour": 505.5,
    "us_mech": 406.5,
    "de_panzer": 417,
    "nato_support": 1951.5,
    "su_air_defence": 383,
}
WORKED_EXAMPLE = {"m1a1": 4, "m2": 3, "ig_atgw": 3, "vulcan": 1, "m109": 1}


# Prices


@pytest.mark.rule("ww3", "vehicles-a", "vehicles-d", "points-a", "points-b", "points-c", "points-d", "types-b")
def test_every_stand_has_the_characteristics_and_the_price_of_its_entry():
    listed = {each.id: each for each in QUARTERMASTER.catalogue().types}
    found = [
        [
            id,
            make.nation,
            "+".join(target.id for target in listed[id].targets),
            "+".join(make.weapons) or "-",
            make.mobility if listed[id].move else "-",
            f"{listed[id].prices['C']:g}",
        ]
        for id, make in ARMOURY.makes.items()
    ]
    assert found == [line.split() for line in STANDS.strip().splitlines()]


@pytest.mark.rule("ww3", "vehicles-a")
def test_the_entries_with_infantry_a_star_or_a_fixed_gun_have_them():
    def having(feature):
        return {id for id, make in ARMOURY.makes.items() if feature in make.features and make.kind == "vehicle"}

    with_infantry = "m113 warrior_gulf warrior fv432 saxon amx10p zelda btr pbv302 truck"
    other_micvs = "m3 m2 warrior_gulf_atgw marder bmp1 bmp2 bmp3"
    assert having("carries") == {*with_infantry.split(), *other_micvs.split()}
    assert (having("remote_launcher"), having("fixed_gun")) == ({"m901", "fv438"}, {"strv103"})


@pytest.mark.rule("ww3", "points-e", "points-f", "points-g", "command-b")
@pytest.mark.parametrize(("grade", "points"), [("A", 588), ("B", 441), ("C", 294), ("D", 147)])
def test_a_groups_grade_multiplies_every_stand_and_its_extras(grade, points):
    seen = review(army(group(WORKED_EXAMPLE, grade)))
    assert (seen.points, seen.left, seen.faults) == (points, 20_000 - points, [])
    assert seen.groups[0].lines == [line * points / 294 for line in (160, 60, 21, 13, 40)]


def test_the_stock_groups_are_legal_and_cost_what_was_worked_out_for_them():
    seen = {id: review(army(group(), stock), traits=True) for id, stock in ARMOURY.stock.items()}
    assert {id: each.groups[1].points for id, each in seen.items()} == GROUP_POINTS
    assert not any(each.faults for each in seen.values())


@pytest.mark.parametrize(
    ("scenario", "blue", "red"),
    [("crossroads", 236.25, 229.5), ("sinai", 547.5, 560), ("weser", 3028.5, 3086), ("fulda", 10_662, 10_906)],
)
def test_the_scenarios_armies_cost_what_was_worked_out_for_them(scenario, blue, red):
    file = tomllib.loads(registry.setup("ww3", scenario).scenario.text)
    for side, points in ((file["blue"], blue), (file["red"], red)):
        groups = [ARMOURY.stock[id] for id, n in side["stock"].items() for _ in range(n)]
        works = {name: side.get(name, 0) for name in ("dug_in", "obstacles")}
        seen = review(army(*groups, **works), defends=True, traits=True)
        assert (seen.points, seen.faults) == (points, [])


@pytest.mark.rule("ww3", "points-a", "points-b", "points-c", "points-d")
@pytest.mark.parametrize(
    ("mine", "points"),
    [
        (own("TANK_MINUS", "M_GUN"), 25),
        (own("TANK_PLUS", "H_GUN", "AAA"), 40 + 3),
        (own("APC", "L_ATGW", "H_ATGW"), 10 + 5),
        (own("SMT", "M_ATGW"), 2 + 5),
        (own("IG", "L_ATGW", features=("light_mortars",)), 2 + 5 + 0.25),
    ],
)
def test_a_players_own_type_costs_its_class_and_its_extras(mine, points):
    assert price(mine) == points


def test_the_form_shows_what_each_extra_costs():
    (like,) = (each for each in QUARTERMASTER.catalogue().classes if each.id == "IG")
    assert [each.note for each in (*like.weapons, *like.features)] == ["500 m", "2,000 m, +5 pts", "+0.25 pts"]


def test_house_prices_are_marked():
    marked = {each.id for each in QUARTERMASTER.catalogue().types if each.house_price}
    assert {"m2", "heli1", "aaa_foot", "cas_armoured"} <= marked
    assert marked.isdisjoint({"m1a1", "vulcan", "rg_lm", "ewac", "cas"})


@pytest.mark.rule("ww3", "types-a")
def test_each_army_may_cost_the_agreed_total_and_no_more():
    exact = army(group(WORKED_EXAMPLE))
    dearer = army(
        group({"m1a1": 4, "m2": 3, "ig_atgw": 2, "ig_lm": 1, "vulcan": 1, "m109": 1}), group({"obs": 12}, "D")
    )
    table = pick_up(points=294)
    for side in ("Blue", "Red"):
        assert table.asks == (side, "muster")
        assert table.refusal(army_answer(dearer)) == "types-a"
        assert "295.25 points, and its budget is 294" in table.reason(army_answer(dearer))
        table.game.apply(army_answer(exact))
    assert len(table.seen()["counters"]) == 24


@pytest.mark.rule("ww3", "points-h")
def test_the_optional_rules_are_settled_before_the_armies_are_bought():
    works, mobile = army(dug_in=12, obstacles=3), army(group(traits=("mobile",)))
    plain, agreed = pick_up(), pick_up(defender="Red", traits=True)
    assert plain.prompt["handling"]["muster"] == {"points": 500, "defends": False, "traits": False}
    assert [plain.refusal(army_answer(each)) for each in (works, mobile)] == ["engineering-b", "command-j"]
    assert agreed.refusal(army_answer(works)) == "engineering-b"
    agreed.game.apply(army_answer(mobile))
    assert agreed.prompt["handling"]["muster"] == {"points": 500, "defends": True, "traits": True}
    agreed.game.apply(army_answer(works))
    assert "36 points" in agreed.says("types-a")


@pytest.mark.rule("ww3", "engineering-b")
def test_field_works_are_not_multiplied_by_grade_and_need_stands_to_dig_in():
    assert review(army(group(grade="A"), dug_in=12, obstacles=2), defends=True).points == 36 + 12 + 4
    assert broken(army(group({"rg": 11, "m109": 1}), dug_in=12), defends=True) == ["engineering-b"]
    assert broken(army(obstacles=1)) == ["engineering-d"]


# Groups


@pytest.mark.rule("ww3", "army-a")
def test_an_army_has_one_group_or_more():
    assert pick_up().refusal(army_answer(ArmyList())) == "army-a"
    assert "done" not in pick_up().options
    assert Counter(each["side"] for each in field(army(*[group()] * 5)).seen()["field"]["groups"]) == {
        "Blue": 5,
        "Red": 1,
    }


@pytest.mark.parametrize(
    ("legal", "not_legal", "refusal"),
    [
        (army(*[group()] * 30), army(*[group()] * 31), "army-a"),
        (army(obstacles=200), army(obstacles=201), "engineering-d"),
        (army(zone="cold"), army(zone="arctic"), "terrain-b"),
        (army(group(traits=("mobile", "jungle"))), army(group(traits=("mobile", "cautious"))), "command-k"),
    ],
)
def test_a_list_keeps_to_the_limits(legal, not_legal, refusal):
    assert [broken(each, defends=True, traits=True) for each in (legal, not_legal)] == [[], [refusal]]


@pytest.mark.rule("ww3", "army-b")
@pytest.mark.parametrize("stands", [{"rg": 11}, {"rg": 13}, {"rg": 12, "mortars": 1}])
def test_a_group_has_exactly_twelve_stands(stands):
    odd = army(group(), group(stands))
    assert [(fault.rule, fault.group) for fault in review(odd).faults] == [("army-b", 1)]
    assert pick_up().refusal(army_answer(odd)) == "army-b"


@pytest.mark.rule("ww3", "army-c")
@pytest.mark.parametrize("hq", ["", "t72", "m1", "m109"])
def test_the_hq_is_one_of_the_groups_own_stands_and_is_on_the_ground(hq):
    assert broken(army(group({"rg": 11, "m1": 0, "m109": 1}, hq=hq))) == ["army-c"]


@pytest.mark.rule("ww3", "army-c", "army-h")
def test_mortars_keep_the_hq_on_the_ground_and_guns_alone_need_another_group_there():
    assert broken(army(group({"mortars": 6, "m109": 6}, hq="m109"))) == ["army-c"]
    assert broken(army(group({"mortars": 6, "m109": 6}))) == []
    assert broken(army(group({"m109": 12}))) == ["army-h"]
    assert broken(army(group(), group({"m109": 12}))) == []


@pytest.mark.rule("ww3", "army-c", "command-c", "command-d")
@pytest.mark.parametrize(("command_stand", "shown"), [(False, "flag"), (True, "model")])
def test_one_of_the_twelve_is_marked_as_the_hq(command_stand, shown):
    table = deployed(field(army(group({"rg": 9, "m113": 3}, hq="m113", command_stand=command_stand))))
    stands = blue_stands(table)
    assert len(stands) == 12
    assert [(each["stance"]["kind"], each["stance"]["hq"]) for each in stands if "hq" in each["stance"]] == [
        ("m113", shown)
    ]
    assert "43.5 points" in table.lines("types-a")[0].text


@pytest.mark.rule("ww3", "army-d")
def test_a_carrier_and_its_foot_are_two_stands():
    assert broken(army(group({"m113": 6}))) == ["army-b"]
    kinds = Counter(each["stance"]["kind"] for each in blue_stands(field(army(group({"m113": 7, "rg": 5})))))
    assert kinds == {"m113": 7, "rg": 5}


@pytest.mark.rule("ww3", "army-f")
def test_a_group_may_mix_every_kind_of_stand():
    mixed = dict.fromkeys(
        ("m1", "m2", "rg", "ig", "mortars", "truck", "hawk", "vulcan", "mlrs", "heli1", "cas", "as"), 1
    )
    assert [each["stance"]["kind"] for each in blue_stands(field(army(group(mixed)), points=1000))] == list(mixed)


@pytest.mark.rule("ww3", "grade-a", "command-b")
def test_a_group_has_one_grade_from_a_to_d():
    table = field(army(*(group({"rg": 6, "truck": 6}, grade) for grade in "ABCD")))
    assert "".join(each["stance"]["grade"] for each in blue_stands(table)) == "A" * 12 + "B" * 12 + "C" * 12 + "D" * 12
    assert [broken(army(group(grade=grade))) for grade in ("E", "", "AB")] == [["grade-a"]] * 3


@pytest.mark.parametrize(
    ("grade", "traits", "drill"),
    [
        ("A", (), ["2d6", "4 a turn", "3+"]),
        ("B", ("mobile",), ["2d6 +2", "4 a turn", "4+"]),
        ("C", ("cautious",), ["lowest 2 of 3d6 \N{MINUS SIGN}2", "2 a turn", "5+"]),
        ("D", ("no_radio",), ["lowest 2 of 4d6, less 1d6/2 rounded down", "2 a turn", "6+"]),
    ],
)
def test_a_roster_gives_the_grades_dice_and_morale(grade, traits, drill):
    seen = review(army(group(grade=grade, traits=traits)), traits=True)
    assert [value for _, value in seen.groups[0].drill[:3]] == drill


@pytest.mark.rule("ww3", "fantasy-a")
def test_an_invented_army_needs_a_home_and_insignia():
    for home, insignia in (("", ""), ("Jersey", " "), (" ", "J")):
        assert broken(army(invented=True, home=home, insignia=insignia)) == ["fantasy-a"]
    table = field(army(invented=True, home="Jersey", insignia="J"))
    assert {each["stance"]["insignia"] for each in blue_stands(table)} == {"J"}
    assert "Jersey" in table.lines("types-a")[0].text


@pytest.mark.rule("ww3", "fantasy-b")
def test_an_invented_army_buys_from_every_nation():
    bought = {"m1": 2, "challenger": 2, "amx30": 2, "marder": 2, "zelda": 2, "t72": 1, "strv103": 1}
    table = field(army(group(bought), invented=True, home="Jersey", insignia="J"))
    assert Counter(each["stance"]["kind"] for each in blue_stands(table)) == bought


# The pick-up battle


@pytest.mark.parametrize("terms", [(500, False, False), (1200, True, True)])
def test_the_battle_that_a_review_proposes_is_fought_on_the_lists_terms(terms):
    battle = review(army(), *terms).battle
    table = Table(wartable.new_game("ww3", battle.scenario, 1, battle.options))
    assert table.prompt["handling"]["muster"] == msgspec.to_builtins(Muster(*terms))


def test_lists_stay_secret_until_both_are_complete():
    """Twin games that differ only in Blue's list look alike to everyone else, and so do the computer's copies."""
    twins = pick_up(), pick_up()
    twins[0].game.apply(army_answer(replace(own("TANK", "H_GUN"), name="Hush", zone="cold")))
    twins[1].do("group:us_team", "group:su_motor_rifle", "done")
    for viewer in ("Red", None):
        first, second = ((twin.game.view(viewer), list(twin.game.log(viewer))) for twin in twins)
        assert first == second
    first, second = (msgspec.json.encode(twin.game.rules.redraw(twin.game.state, "Red", Random(1))) for twin in twins)
    assert first == second
    twins[0].game.apply(army_answer(army()))
    assert "12 Mine" in "\n".join(twins[0].lines("types-a", "Red")[0].detail)


@pytest.mark.parametrize(
    "answer", ["army:", "army:[]", 'army:{"groups": 3}', 'army:{"grade": "A"}', "army:" + "[" * 9999]
)
def test_what_is_not_a_list_is_refused(answer):
    assert "not an army list" in pick_up().reason(answer)


def test_as_printed_sets_the_rulings_that_the_lobby_says_it_does():
    sets = registry.title("ww3").options["as_printed"].sets
    others = {"grade_a_dice": "best two of three", "tactical_points": "per turn", "losses_in_morale": True}
    printed = registry.setup("ww3", "pick-up", {"as_printed": True, **others}).rules.kit.terms
    assert (
        printed
        == registry.setup("ww3", "pick-up", sets).rules.kit.terms
        != registry.setup("ww3", "pick-up", others).rules.kit.terms
    )


@pytest.mark.rule("ww3", "types-a", "army-a")
def test_stock_groups_are_added_one_at_a_time_while_the_points_last():
    t = pick_up(points=400)
    assert "done" not in t.options and {"group:us_team", "group:eg_reserve"} <= {*t.options}
    assert t.refusal("group:us_armour") == t.refusal("done") == "types-a"
    assert t.do("group:us_team").refusal("group:su_advance_guard") == "types-a"
    assert t.do("group:eg_reserve").options == ["done"] and t.do("done").asks == ("Red", "muster")
    t.do("group:su_advance_guard", "done")
    assert [line.text for line in t.lines("types-a")] == [
        "Blue fields Blue Force: 2 battle groups, 367.25 points.",
        "Red fields Red Force: 1 battle group, 229.5 points.",
    ]
    state = t.game.state
    assert [(g.id, g.side, g.members[0]) for g in state.groups] == [("B1", 0, 0), ("B2", 0, 12), ("R1", 1, 24)]
    assert [state.units[n].id for n in (0, 11, 12, 24)] == ["B1-01", "B1-12", "B2-01", "R1-01"]
    assert [(each.hq, state.units[each.hq].make.id) for each in state.commands] == [(0, "m1"), (12, "t55"), (24, "t72")]
    assert not state.lists


@pytest.mark.rule("ww3", "types-a", "army-b")
def test_the_smallest_budget_buys_a_militia_and_a_guessed_army_is_legal():
    t = pick_up(points=25)
    assert t.options == ["group:militia"] and t.do("group:militia").options == ["done"]
    assert [unit.make.id for unit in t.do("done", "group:militia", "done").game.state.units] == ["obs"] * 24
    guess = muster.any_army(pick_up().game.rules.kit, 0, Random(1))
    assert guess.groups and not broken(guess, points=500)
