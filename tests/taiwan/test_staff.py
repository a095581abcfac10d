"""The staff in small positions on the real map, where the right choice is plain."""

import pytest

import wartable
from tests.taiwan.positions import position, unit
from wartable.games.taiwan.staff import Staff
from wartable.games.taiwan.staff.answers import ANSWERS
from wartable.games.taiwan.staff.orders import Order
from wartable.games.taiwan.view.prompts import ADVANCED_KINDS, KINDS

SOUTH = {
    "rows": [1, 24],
    "turns": 4,
    "areas": ["prc-box", "taiwan-strait", "taiwan-inshore", "penghu", "japan-box"],
    "fixed_seas": True,
    "objectives": {"major": 5, "minor": 3},
}
SEAS = {"taiwan-inshore": "PRC", "penghu": "PRC"}
REMOTE = {"ROC-8-R1": "1020"}  # far from everything
SECOND_WAVE = {"PRC-127-1": {"turn": 2}}
MARINES = ("PRC-1AM-1", "PRC-MAR1-1", "PRC-MAR1-2")


def south(units, control=(), **more):
    return position(REMOTE | units, control=SEAS | dict(control), **SOUTH | more)


def taken(hexes):
    return dict.fromkeys(hexes.split(), "PRC")


def played(table, die=4, staff=None):
    """The staff answers for both sides until the step is over."""
    game, staff = table.game, staff or wartable.bot("staff", 1)
    step = game.state.step
    while not game.over and game.state.step == step:
        game.apply(die if game.decision.side == "chance" else str(staff.choose(game)))
    return table


def answer(table):
    return str(wartable.bot("staff", 1).choose(table.game))


def test_every_kind_of_question_has_its_answer():
    assert {*ANSWERS} == {*KINDS, *ADVANCED_KINDS}


def test_it_loads_its_marines_and_sails_inshore_with_an_escort():
    t = played(south(dict.fromkeys((*MARINES, "PRC-AMPH-1", "PRC-SAG-1"), "prc-box"), alerted=False))
    state, numbers = t.game.state, t.game.rules.kit.unit_numbers
    assert state.cargo(numbers["PRC-AMPH-1"]) == tuple(sorted(numbers[id] for id in MARINES))
    assert t.at("PRC-AMPH-1") == t.at("PRC-SAG-1") == "Taiwan Strait Inshore"


@pytest.mark.parametrize(("mined", "beaches"), [("west_1", {"2108", "2209"}), ("west_2", {"1612", "1711"})])
def test_it_lands_away_from_the_mines_and_places_a_beachhead(mined, beaches):
    afloat = {"PRC-AMPH-1": "taiwan-inshore", **dict.fromkeys(MARINES, "PRC-AMPH-1")}
    garrisons = {"ROC-8-A": "1513", "ROC-8-B": "1910", "ROC-8-C": "2308"}
    t = played(south(afloat | garrisons | SECOND_WAVE, mines={mined: 4}, alerted=False))
    assert t.at("PRC-1AM-1") in beaches
    assert t.game.state.beachheads == {int(t.at("PRC-1AM-1")): "PRC"}


def test_it_enters_an_empty_city_with_a_safe_stack():
    t = played(south({"PRC-1AM-1": "2009", "PRC-1AM-2": "2009"}, control=taken("2308 1513 1613 1614")))
    assert t.at("PRC-1AM-1") == t.at("PRC-1AM-2") == "1910"


def test_it_stays_to_finish_a_clearing_though_the_next_city_is_empty():
    t = played(south({"PRC-1AM-1": "1613", "PRC-1AM-2": "1613"}, taken("2308 1513 1910"), clearing={"1613": 0}))
    assert t.at("PRC-1AM-1") == t.at("PRC-1AM-2") == "1613"


def test_it_fills_its_sea_transport_as_far_as_the_port_can_unload():
    regiments = ("PRC-127-1", "PRC-127-2", "PRC-127-3")
    t = played(south(dict.fromkeys(regiments, "prc-box"), control={"1513": "PRC"}))
    assert sorted(t.at(id) == "PRC Box" for id in regiments) == [False, False, True]  # 5 points hold two regiments


def test_an_empty_amph_goes_home_while_marines_wait_there():
    t = played(south({"PRC-AMPH-1": "2208", "PRC-124AM-1": "prc-box", "PRC-MAR1-1": "2209"}))
    assert t.at("PRC-AMPH-1") == "PRC Box"


def test_it_drops_on_an_empty_port_near_its_army():
    airborne = ("PRC-43-127", "PRC-43-128")
    t = played(south({"PRC-MAR1-1": "1909", **dict.fromkeys(airborne, "prc-box")}), die=5)
    assert {t.at(id) for id in airborne} == {"2308"}


def test_it_attacks_at_good_odds_with_support_and_advances():
    units = {"PRC-1AM-1": "2209", "PRC-1AM-3": "2209", "ROC-8-A": "2308", "PRC-SAG-1": "2208"}
    t = played(south(units, step="basic_combat", air={"points": {"PRC": 4}}), die=5)
    assert "PRC SAG 1" in t.says("S9.5-a")
    assert "2308" in {t.at("PRC-1AM-1"), t.at("PRC-1AM-3")}


def test_it_declines_an_attack_at_long_odds():
    t = south({"PRC-MAR1-1": "1911", "ROC-8-A": "1910", "ROC-8-B": "1910"}, step="basic_combat")
    assert t.offers("hex:1910")
    assert answer(t) == "end"


@pytest.mark.parametrize(("enemy", "kept"), [("1910", False), ("1020", True)])
def test_it_lifts_a_beachhead_that_it_cannot_guard_once_it_has_a_port(enemy, kept):
    units = {"ROC-8-564": enemy, **SECOND_WAVE, "PRC-43-127": unit("2308", "moved")}
    t = played(south(units | {"PRC-SAG-1": "prc-box"}, beachheads={"2108": "PRC"}))
    assert bool(t.game.state.beachheads) == kept


def test_the_allies_overrun_an_unguarded_beachhead():
    t = played(south({"ROC-8-564": "1714", "PRC-127-1": "prc-box"}, step="second_movement", beachheads={"1711": "PRC"}))
    assert t.game.state.overrun == (1711,)


def test_the_allies_counterattack_a_weak_stack_under_a_clearing_marker():
    units = {"ROC-8-564": "1714", "ROC-8-298": "1714", "PRC-MAR1-1": "2308"}
    t = played(played(south(units, step="second_movement", clearing={"2308": 0})))
    assert t.at("PRC-MAR1-1") == "Eliminated"


def test_the_allies_put_a_garrison_in_the_port_beside_a_landing():
    t = played(south({"ROC-8-A": "2410", "PRC-MAR1-1": "2108", "ROC-8-B": "1910"}, step="second_movement"))
    assert (t.at("ROC-8-A"), t.at("ROC-8-B")) == ("2308", "1910")


def test_the_allies_fly_their_marines_to_the_island_and_sail_for_the_strait():
    units = {"USMC-III-1": "japan-box", "USN-CVN-1": "japan-box", "PRC-1AM-1": "2108"}
    t = played(position(units, step="second_movement", us_level=4), die=5)
    assert t.at("USMC-III-1").isdecimal()
    assert t.at("USN-CVN-1") == "Ryukyu Islands"


def test_another_planner_can_give_it_other_orders():
    t = south({"PRC-1AM-1": "2009"})
    regiment = t.game.rules.kit.unit_numbers["PRC-1AM-1"]
    assert played(t, staff=Staff(1, lambda stakes: [Order(regiment, 2109)])).at("PRC-1AM-1") == "2109"
