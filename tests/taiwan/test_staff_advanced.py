"""The staff's judgement in the advanced game, on the ground, at sea and in politics."""

from random import Random

import pytest

import wartable
from tests.taiwan.advanced.front import Table, front
from tests.taiwan.positions import position, unit
from wartable.ai.deputy import deputise
from wartable.board import grid
from wartable.games.taiwan.advanced.branches import BRANCHES, KINDS
from wartable.games.taiwan.staff.answers import ANSWERS

PORT = {"1503": "flat port"}
LODGED = {"1503": "PRC", "taiwan-inshore": "PRC"}
EVERY_BRANCH = frozenset(branch.id for branch in BRANCHES)


def played(table, die=4):
    """The staff answers for both sides until the step is over."""
    game, staff, step = table.game, wartable.bot("staff", 1), table.state.step
    while not game.over and game.state.step == step:
        game.apply(die if game.decision.side == "chance" else staff.choose(game))
    return table


def answer(table):
    return str(wartable.bot("staff", 1).choose(table.game))


def at_sea(units, step="second_movement", **more):
    return Table(position(units, **{"rules": "advanced", "us_level": 4, "step": step} | more).game)


def lodged(units, step="basic_movement", **more):
    return front(units, step, **{"ground": PORT, "control": LODGED} | more)


def distance(table, one, other):
    return grid.distance(*(table.state.at[table.number(each)] for each in (one, other)))


def test_each_kind_that_a_branch_names_is_one_that_is_asked():
    assert {kind for kinds in KINDS.values() for kind in kinds.split()} <= {*ANSWERS}


def test_an_hq_follows_its_troops_into_range_and_keeps_out_of_the_front_line():
    t = played(lodged("P1 inf 1508 moved, P2 inf 1508 moved, PH hq 1503, R1 inf 1509"))
    assert distance(t, "PH", "P1") <= 3
    assert t.at("PH") == "1508" or distance(t, "PH", "R1") > 1


@pytest.mark.parametrize(
    ("units", "choice"),
    [("P1 big 1505, R1 inf 1506", "hq:PH"), ("P1 inf 1505, P2 inf 1505, P3 big 1505, R1 big 1506", "none")],
)
def test_an_hq_joins_an_attack_only_if_it_makes_a_difference(units, choice):
    t = lodged(f"{units}, PH far 1504", "basic_combat").declare("1506")
    assert t.asks == ("PRC", "hq_support")
    assert answer(t) == choice


def test_an_msu_moves_up_to_supply_troops_that_have_outrun_the_port():
    t = played(lodged("P1 inf 1512 moved, P2 inf 1512 moved, PM msu 1503"))
    assert distance(t, "PM", "P1") <= 4
    assert t.until("first_supply_emergency", turn=3).marked("unsupplied") == ""


def test_two_shipped_msus_become_a_depot_where_it_works_and_not_where_it_would_not():
    def depots(hex):
        units = f"P1 inf 1512, PM msu {hex} shipped, PN msu {hex} shipped, PD depot -"
        return played(lodged(units, "first_supply", supply_points={"PRC": 20})).at("PD")

    assert depots("1508") == "1508"
    assert depots("1511") == "Not in play"


def test_it_resupplies_the_unit_in_the_line_before_one_in_the_rear():
    units = "P1 inf 1912 unsupplied, P2 inf 1305 unsupplied, R1 inf 1306"
    assert answer(front(units, "first_supply_emergency", supply_points={"PRC": 20})) == "unit:P2"


def test_it_repairs_its_only_port_but_not_in_the_last_turn():
    def repair(turn):
        ruin = [{"hex": "1503", "kind": "port", "damage": 3, "ruined": True}]
        ground, beachheads = PORT | {"1703": "flat beach"}, {"1703": "PRC"}
        more = {"sites": ruin, "beachheads": beachheads, "supply_points": {"PRC": 20}, "turn": turn}
        return answer(lodged("P1 inf 1503", "repairs", ground=ground, **more))

    assert (repair(2), repair(16)) == ("repair:1503:port", "end")


def test_the_allies_put_a_zone_of_control_on_the_port_that_supplies_the_invader():
    t = played(lodged("P1 inf 1503, P2 inf 1503, R1 big 1506", "second_movement"))
    assert distance(t, "R1", "P1") == 1


def test_a_carrier_waits_beside_the_strait_where_its_aircraft_reach_the_island():
    guards = dict.fromkeys(("PRC-CV-1", "PRC-CV-2", "PRC-SAG-1", "PRC-SAG-2"), "taiwan-strait")
    t = played(at_sea({"USN-CVN-1": "northern-approaches"} | guards, control={"ryukyus": "Allies"}))
    assert t.at("USN-CVN-1") == "Ryukyu Islands"


def test_a_strong_fleet_enters_the_strait_together_and_a_crippled_ship_goes_home():
    fleet = dict.fromkeys(("USN-CVN-1", "USN-CVN-2", "USN-SAG-1"), "ryukyus")
    t = played(at_sea(fleet | {"USN-SAG-2": unit("ryukyus", damage=2)}, control={"ryukyus": "Allies"}), die=0)
    assert {t.at(ship) for ship in fleet} == {"Taiwan Strait"}
    assert t.at("USN-SAG-2") == "Japan Box"


def test_a_lone_escort_stays_at_home_under_enemy_air_supremacy():
    t = at_sea({"JPN-SAG": "japan-box"}, japan_level=2, air={"level": 3})
    assert played(t).at("JPN-SAG") == "Japan Box"


def test_an_amph_takes_the_hq_of_the_troops_that_it_loads():
    troops = ("PRC-MAR1-HQ", "PRC-1AM-HQ", "PRC-1AM-1", "PRC-AMPH-1")
    t = played(at_sea(dict.fromkeys(troops, "prc-box"), "basic_movement"), die=0)
    assert (t.at("PRC-1AM-HQ"), t.at("PRC-MAR1-HQ")) == ("Aboard", "PRC Box")


def test_four_marine_battalions_become_a_task_force_unless_one_is_reduced():
    def formed(*status):
        marines = {f"USMC-III-{name}": unit("1513") for name in ("1", "2", "3")}
        marines |= {"USMC-III-LAR": unit("1513", *status), "USMC-TF3": unit(None)}
        return played(at_sea(marines, "task_forces")).at("USMC-TF3")

    assert (formed(), formed("reduced")) == ("1513", "Not in play")


def test_a_coup_de_main_takes_penghu_alone():
    game, staff = wartable.new_game("taiwan", "strategic", 1, {"coup_de_main": True}), wartable.bot("staff", 1)
    while game.state.step != "prc_setup" and game.state.step in [s.id for s in game.state.kit.procedures.before_play]:
        game.apply("automatic" if game.decision.kind == "setup" else staff.choose(game))
    kit = game.state.kit
    assert [kit.label(land) for land in kit.display.lands if game.state.owner(land) == "PRC"] == ["Penghu"]


@pytest.mark.parametrize(("turn", "air", "us", "choice"), [(4, 3, 0, "veto"), (12, -3, 4, "allow")])
def test_the_prc_vetoes_a_ceasefire_only_while_the_war_goes_its_way(turn, air, us, choice):
    more = {"turn": turn, "air": {"level": air}, "us_level": us, "vp": {"PRC": 30}}
    t = front("P1 big 1505, R1 big 1509", "united_nations", **more).do(9)
    assert t.asks == ("PRC", "veto")
    assert answer(t) == choice


def test_in_res_nullius_marines_are_ferried_to_taiwan():
    game, staff = wartable.new_game("taiwan", "res-nullius", 1), wartable.bot("staff", 1)
    marine, taiwan = game.state.kit.unit_numbers["PRC-MAR1-1A"], game.state.kit.places["box:taiwan"]
    while game.state.at[marine] != taiwan and game.state.turn <= 3:
        game.apply(staff.choose(game))
    assert game.state.at[marine] == taiwan


@pytest.mark.parametrize(("branch", "moved"), [("naval", {"PRC-AMPH-1", "PRC-SAG-1"}), ("supply", {"PRC-MSU-1"})])
def test_a_deputy_moves_its_own_branch_and_leaves_the_troops(branch, moved):
    units = dict.fromkeys(("PRC-AMPH-1", "PRC-SAG-1", "PRC-1AM-1", "PRC-43-127"), "prc-box")
    units |= {"PRC-MSU-1": "prc-box", "PRC-BDE3": "3616", "PRC-BDE34": "3616"}
    t = at_sea(units, "basic_movement", control={"2308": "PRC", "taiwan-inshore": "PRC"})
    before = t.state.at.copy()
    while choice := "0" if t.asks[0] == "chance" else deputise(wartable.bot("staff", 1), t.game, frozenset({branch})):
        t.game.apply(choice)
    assert t.asks == ("PRC", "move")
    changed = {t.state.kit.units[n].id for n, at in enumerate(t.state.at) if at != before[n]}
    assert changed - {"PRC-1AM-1"} == moved


@pytest.mark.parametrize("scenario", ["tactical", "res-nullius"])
def test_it_takes_over_from_a_random_player_at_any_question(scenario):
    game, random, staff = wartable.new_game("taiwan", scenario, 2), Random(2), wartable.bot("staff", 2)
    asked = set()
    while game.state.turn < 2:
        asked.add(game.decision.kind)
        choice = random.choice(game.decision.options) if random.random() < 0.3 else None
        game.apply(choice or deputise(staff, game, EVERY_BRANCH) or staff.choose(game))
    assert {"sail", "lift", "missile"} <= asked
