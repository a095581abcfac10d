"""6.3 to 6.5 and 18.3.7: the lifts of minor nations, the PRC's diverted shipping, and troops in Res Nullius."""

import pytest

import wartable
from tests.taiwan.advanced.firing_range import firing_range
from tests.taiwan.advanced.front import front
from wartable.games.taiwan.missions import Defences
from wartable.games.taiwan.places import AREAS, PENGHU
from wartable.games.taiwan.rules import lifts, readiness, ships

SPARE = "P0 inf prc-box, PZ amph prc-box, M0 inf japan-box, MZ amph japan-box"


def left(t, unit, mode):
    """In stacking points."""
    return lifts.capacity(t.state, t.number(unit), mode) / 2


def arrive(t):
    """Answer what is left of a lift."""
    while t.asks[1] != "move":
        t.do(4) if t.asks[0] == "chance" else t.first()
    return t


@pytest.mark.rule("taiwan", "6.3-c")
def test_a_minor_nation_drops_one_battalion_a_turn():
    more = {"ground": {"1505": "flat airbase"}}
    t = front("Y1 para 1505, Y2 para 1505, P1 para 1505", "initiative_movement", **more)
    t.do("unit:Y1", "paradrop", "hex:1707")
    assert t.refusal("add:Y2") == "6.3-c"
    assert (arrive(t).at("Y1"), left(t, "P1", "paradrop")) == ("1707", 4)
    assert t.until("basic_movement").copy().do("unit:Y2").refusal("paradrop") == "6.3-c"
    assert "paradrop" in t.until("basic_movement", 3).do("unit:Y2").options


@pytest.mark.rule("taiwan", "6.4-c")
def test_a_minor_nation_ships_one_stacking_point_a_turn_beside_its_sides():
    ports = {"1503": "flat port north", "1803": "flat port north"}
    more = {"ground": ports, "control": {"taiwan-inshore": "Allies"}, "initiative": "Allies"}
    t = front("V1 inf 1503, V2 battalion 1503, R1 inf 1503", "initiative_movement", **more)
    t.do("unit:V1", "sea_transport", "hex:1803")
    assert (t.options, t.refusal("add:V2"), t.refusal("add:R1")) == (["go"], "6.4-c", "S8.5.7-a")
    assert (arrive(t).at("V1"), left(t, "R1", "sea_transport")) == ("1803", 3)
    assert t.until("basic_movement").do("unit:V2").refusal("sea_transport") == "6.4-c"


@pytest.mark.rule("taiwan", "6.4-c")
def test_a_minor_nations_shipping_is_renewed_each_turn():
    more = {"ground": {"1503": "flat port north", "1803": "flat port north"}, "control": {"taiwan-inshore": "Allies"}}
    t = front("V1 inf 1503", "second_movement", fixed_seas=True, **more).do("unit:V1", "sea_transport", "hex:1803")
    assert left(arrive(t), "V1", "sea_transport") == 0
    assert left(t.until("basic_movement", 3), "V1", "sea_transport") == 1


@pytest.mark.rule("taiwan", "6.5.1.3-b")
@pytest.mark.parametrize(("diversions", "ceiling"), [((), 5), ((4,), 4), ((3, 4), 4)])
def test_prc_sea_transport_is_one_lower_while_an_amph_is_away(diversions, ceiling):
    t = front("P1 inf prc-box, R1 inf 1505")
    t.state.diversions = diversions
    assert (left(t, "P1", "sea_transport"), left(t, "R1", "sea_transport")) == (ceiling, 3)


def res_nullius(units, step="basic_movement", **more):
    return front(units, step, spare=SPARE, air_naval_only=True, **more)


@pytest.mark.rule("taiwan", "18.3.7-d", "18.3.7-h")
@pytest.mark.parametrize(("make", "mode"), [("para", "paradrop"), ("inf", "airmobile")])
def test_troops_fly_to_taiwan_as_one_place_that_both_sides_share(make, mode):
    t = res_nullius(f"P1 {make} prc-box, R1 inf taiwan", airmobile={"PRC": 1}).do("unit:P1", mode)
    assert all(id.startswith("box:") for id in t.options)
    assert t.refusal("hex:1505") == "18.3.7-d"
    assert arrive(t.do("box:taiwan")).at("P1", "R1") == "Taiwan Taiwan"


@pytest.mark.rule("taiwan", "18.3.7-d")
def test_nothing_stands_in_a_hex_in_res_nullius():
    with pytest.raises(wartable.BadFile, match="cannot be"):
        res_nullius("P1 inf 1505")


@pytest.mark.rule("taiwan", "18.3.7-h")
def test_an_amph_lands_troops_on_taiwan_from_the_inshore_box_and_no_transport_does():
    t = res_nullius("PS amph taiwan-inshore, P1 inf PS, PT amph taiwan-strait, P2 inf PT, R1 inf taiwan")
    assert "unit:P2" not in t.options
    assert t.do("unit:P1", "box:taiwan").at("P1") == "Taiwan"
    t = res_nullius("P1 inf prc-box", control={"penghu": "PRC"}).do("unit:P1")
    for mode in ("sea_transport", "air_transport"):
        assert t.copy().do(mode).refusal("box:taiwan") == "18.3.7-h"


@pytest.mark.rule("taiwan", "18.3.7-i")
def test_the_roc_marines_stay_on_taiwan():
    assert res_nullius("R1 inf taiwan", "second_movement", airmobile={"ROC": 1}).refusal("unit:R1") == "18.3.7-i"


@pytest.mark.rule("taiwan", "18.3.7-s", "18.3.7-t")
def test_double_the_steps_control_a_land_area_which_holds_any_number():
    flying = ", ".join(f"P{n} inf prc-box" for n in range(1, 5))
    t = res_nullius(f"{flying}, R1 inf penghu, R2 inf penghu", airmobile={"PRC": 4})
    for unit, owner in (("P1", "Allies"), ("P2", "Allies"), ("P3", "Allies"), ("P4", "PRC")):
        arrive(t.do(f"unit:{unit}", "airmobile", "box:penghu"))
        assert (t.at(unit), t.state.owner(PENGHU)) == ("Penghu", owner)
    t = arrive(res_nullius("P1 inf prc-box", airmobile={"PRC": 1}).do("unit:P1", "airmobile", "box:penghu"))
    assert (t.state.owner(PENGHU), t.state.clearing) == ("PRC", {})


@pytest.mark.rule("taiwan", "18.3.7-p")
def test_two_track_levels_are_repaired_free_in_res_nullius():
    whole = {side: {"detection": 6, "sam": 6, "aaa": 2} for side in ("PRC", "Allies")}
    worn = {"PRC": whole["PRC"] | {"sam": 1}, "Allies": whole["Allies"] | {"sam": 5, "aaa": 0}}
    t = res_nullius("", "track_repair", defences=whole, worn_defences=worn, supply_points={"Allies": 1})
    assert (t.state.defences["PRC"], t.options) == (Defences(6, 3, 2), ["tracks:sam+aaa", "tracks:aaa+aaa"])
    assert (t.first().state.defences["Allies"], t.points("Allies"), t.points("PRC")) == (Defences(6, 6, 1), 1, 0)


@pytest.mark.rule("taiwan", "18.3.7-g", "18.3.7-x")
def test_res_nullius_has_no_supply_isolation_or_replacements():
    units = "P1 inf penghu, P2 inf prc-box reduced, PM msu -, PRC-J10-1 PRC-J10-1 eliminated"
    t = res_nullius(units, supply_points={"PRC": 9}, replacements={"PRC": 9}, control={"taiwan-inshore": "Allies"})
    asked = set()
    while (t.state.turn, t.state.step) != (3, "basic_movement"):
        asked.add(t.pass_once().asks[1])
    assert asked.isdisjoint(("buy_supply", "resupply", "replace", "replace_air"))
    assert not [line for line in t.game.log() if line.rule.startswith("S19")]


@pytest.mark.rule("taiwan", "18.3.7-d", "18.3.7-h", "18.3.7-i", "S8.5.6-a")
def test_in_res_nullius_taiwan_is_a_port_from_which_only_the_roc_cannot_leave():
    def there(pieces, **more):
        return firing_range(
            pieces, "basic_movement", air_naval_only=True, first="Allies", initiative="contested", **more
        )

    t = there("UA amph taiwan, U1 battalion UA, R1 sag inshore, U2 heli taiwan")
    assert t.bar("R1", "1611") == "18.3.7-d" and "taiwan" in t.places("R1") and t.areas("R1") == t.places("R1")
    assert ships.route(t.state, AREAS["taiwan"], AREAS["taiwan-strait"]) == (
        AREAS["taiwan-inshore"],
        AREAS["taiwan-strait"],
    )
    assert ships.route(t.state, AREAS["taiwan-inshore"], AREAS["taiwan"]) == ()
    assert t.play("U1", "taiwan").where("U1") == "taiwan"
    t = there("U1 battalion taiwan, R1 inf taiwan, R2 sag inshore")
    assert [bool(readiness.idle(t.state, t.number(id))) for id in ("U1", "R1")] == [False, True]
    t = firing_range("U1 sag inshore", "basic_movement", first="Allies", initiative="contested")
    assert t.bar("U1", "taiwan") == t.bar("U1", "guam") == "S8.5.6-a"
