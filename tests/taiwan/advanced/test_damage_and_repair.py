"""S27.0 and S23.4.2: what damage does on the ground, and what supply points mend."""

import pytest

from tests.tables import chain
from tests.taiwan.advanced.firing_range import firing_range
from tests.taiwan.advanced.front import front
from tests.taiwan.advanced.world import world
from tests.taiwan.positions import unit
from wartable.games.taiwan import TAIWAN
from wartable.games.taiwan.kit.counters import read_counters
from wartable.games.taiwan.missions import Defences
from wartable.games.taiwan.rules import installations, marches
from wartable.games.taiwan.rules.network import Network

PORT = {"ground": {"1503": "flat port"}, "control": {"1503": "PRC"}}
SAFE_SEAS = {"taiwan-inshore": "PRC", "penghu": "PRC"}
BRIDGE = {"hex": "1505", "kind": "bridge 1506", "damage": 3}
TRACKS = {"PRC": {"detection": 6, "sam": 7, "aaa": 2}, "Allies": {"detection": 7, "sam": 5, "aaa": 2}}


def river(kind):
    """It runs down the whole field, east of 1505, with a highway over it there."""
    sides = {}
    for row in range(11, 20):
        sides[f"{row}05-{row}06"] = kind
        if row % 2:
            sides |= {f"{row}05-{other}06": kind for other in (row - 1, row + 1) if 11 <= other <= 19}
    return sides | {"1505-1506": f"{kind} highway"}


def cost(t, unit, hex):
    """In sixths."""
    return marches.March(t.state, t.number(unit)).costs.get(hex)


def site(hex, kind, damage=3):
    return {"hex": hex, "kind": kind, "damage": damage}


@pytest.mark.rule("taiwan", "S27.1-a", "S27.1-b", "S9.2-a")
def test_damage_comes_off_strength_and_efficiency_before_any_other_change():
    units = "P1 big 1505 damage=2 unsupplied, P2 battalion 1505 damage=2, R1 inf 1506 damage=1"
    t = front(units, "basic_combat", ground={"1506": "urban"}).fight("1506")
    assert t.tally.totals == (2 + 1, 6)
    assert dict(t.tally.shifts)["efficiency"] == 3 - 4
    assert "less its damage (S27.1-a)" in t.do(4).says("S9.7-a")


@pytest.mark.rule("taiwan", "S27.1-b")
def test_damage_slows_a_unit():
    goals = front("P1 inf 1505 damage=2").goals("P1")
    assert ("1507" in goals, "1508" in goals) == (True, False)


@pytest.mark.rule("taiwan", "S27.3-a")
def test_a_major_river_with_its_bridge_down_stops_moves_attacks_zones_and_supply():
    def crosses(damage):
        more = PORT | {"sides": river("major_river"), "sites": [BRIDGE | {"damage": damage}]}
        moving, fighting = front("P1 inf 1505", **more), front("P1 inf 1505, R1 big 1506", "basic_combat", **more)
        supplied = 1507 in Network(moving.state, "PRC").coverage("PRC")
        zone = fighting.state.in_enemy_zone(1505, "PRC")
        return {"1506" in moving.goals("P1"), "hex:1506" in fighting.options, zone, supplied}

    assert (crosses(2), crosses(3)) == ({True}, {False})


@pytest.mark.rule("taiwan", "S27.3-a")
def test_a_minor_river_with_its_bridge_down_is_forded_but_not_in_retreat():
    down = {"sides": river("minor_river"), "sites": [BRIDGE]}
    unbridged = front("P1 inf 1505", sides=river("minor_river") | {"1505-1506": "minor_river"})
    assert cost(front("P1 inf 1505", **down), "P1", 1506) == cost(unbridged, "P1", 1506) > 6
    t = front("P1 inf 1504, R1 inf 1505", "basic_combat", result="-/-R", **down).fight("1505").do(4)
    assert t.refusal("hex:1506") == "S9.8-d"


@pytest.mark.rule("taiwan", "S27.3-a", "S8.5.1-a")
@pytest.mark.parametrize("kind", ["airbase", "airfield"])
def test_two_damage_closes_an_air_base_to_transport(kind):
    more = {"ground": {"1505": f"flat {kind}", "1705": f"flat {kind}"}, "control": {"1505": "PRC", "1705": "PRC"}}
    t = front("P1 inf prc-box", sites=[site("1505", kind, 1), site("1705", kind, 2)], **more)
    t.do("unit:P1", "air_transport")
    assert ("hex:1505" in t.options, t.refusal("hex:1705")) == (True, "S27.3-a")


@pytest.mark.rule("taiwan", "S8.5.7.4-b")
def test_a_damaged_beachhead_unloads_less():
    more = {"ground": {"1503": "flat beach"}, "beachheads": {"1503": "PRC"}, "control": SAFE_SEAS}
    t = front("P1 inf prc-box, P2 inf prc-box", sites=[site("1503", "beachhead", 1)], **more)
    assert t.do("unit:P1", "sea_transport", "hex:1503").refusal("add:P2") == "S8.5.7.4-b"


@pytest.mark.rule("taiwan", "S8.5.8-f")
def test_a_beachheads_damage_moves_and_goes_with_it():
    ground = dict.fromkeys(("1303", "1503", "1703"), "flat beach") | {"1502": "sea assault"}
    more = {"ground": ground, "beachheads": {"1303": "PRC", "1703": "PRC"}, "sites": [site("1303", "beachhead", 2)]}
    t = front("PS amph 1502, P1 inf PS", **more).move("P1", "1503").do("move:1303")
    assert {key: each.damage for key, each in t.state.sites.items()} == {"1503 beachhead": 2}
    assert t.do("lift:1503").state.sites == {}
    assert front("R1 inf 1304", "second_movement", **more).move("R1", "1303").state.sites == {}


@pytest.mark.rule("taiwan", "S23.4.2-a")
def test_interdiction_adds_its_damage_and_makes_a_highway_secondary_for_moves_and_supply():
    def across(road, damage):
        ground = {f"{row}05": "high_mountain" for row in range(11, 20)} | PORT["ground"] | {"1505": "rough"}
        t = front("P1 lar 1504", **PORT | {"ground": ground, "sides": chain(road, "1504", "1505")})
        t.state.interdicted = {1505: damage} if damage else {}
        return cost(t, "P1", 1505), max(hex for hex in Network(t.state, "PRC").coverage("PRC") if hex // 100 == 15)

    secondary, farthest = across("secondary_road", 0)
    assert across("highway", 0)[0] < secondary
    assert across("highway", 2) == (secondary + 12, farthest - 2)


def repairs(units="", *, points=2, ground=(), **more):
    ground = {"1503": "urban", "1703": "flat port", "1705": "flat airfield"} | dict(ground)
    return front(units, "repairs", ground=ground, supply_points={"Allies": points}, **more)


@pytest.mark.rule("taiwan", "S27.7-a", "S27.7-b")
@pytest.mark.parametrize(
    ("hex", "kind", "price"), [("1703", "port", 2), ("1705", "airfield", 1), ("1505", "bridge 1506", 1)]
)
def test_a_repair_leaves_two_damage(hex, kind, price):
    more = {"sites": [site(hex, kind)], "sides": river("major_river")}
    assert repairs(points=price - 1, **more).asks[1] != "repair"
    t = repairs(points=2, **more).do(f"repair:{hex}:{kind.replace(' ', ':')}")
    assert (installations.damage(t.state, int(hex), kind), t.points("Allies")) == (2, 2 - price)


@pytest.mark.rule("taiwan", "S27.3-a", "S27.7-b")
def test_a_bridge_is_mended_from_either_bank_and_carries_zones_again():
    more = {"sites": [BRIDGE], "sides": river("major_river"), "ground": {"1503": "flat", "1509": "urban"}}
    t = repairs("P1 big 1505", **more)
    assert not t.state.in_enemy_zone(1506, "Allies")
    assert t.do("repair:1505:bridge:1506").state.in_enemy_zone(1506, "Allies")


@pytest.mark.rule("taiwan", "S27.7-b")
@pytest.mark.parametrize(
    ("units", "more", "why"),
    [
        ("", {"control": {"1509": "PRC"}}, "friendly hands"),
        ("P1 big 1510", {}, "enemy zone"),
        ("", {"ground": {f"{row}07": "high_mountain" for row in range(11, 20)}}, "no line"),
    ],
)
def test_a_site_must_be_friendly_safe_and_in_touch(units, more, why):
    more = more | {"ground": more.get("ground", {}) | {"1509": "flat airbase"}}
    t = repairs(units, sites=[site("1509", "airbase"), site("1703", "port")], **more)
    assert why in t.reason("repair:1509:airbase")


@pytest.mark.rule("taiwan", "21.5-a", "S27.7-a", "S27.6-a", "S7.4.3-b")
def test_example_21_5_a_port_scores_again_only_after_its_full_repair():
    def destroyed(t):
        """A missile's die of 0 destroys the port: the PRC's VP, and the ASW level."""
        t.play("2308 port", "end", 0)
        assert t.site("2308 port") == 3
        return t.state.vp["PRC"], t.state.submarines["Allies"]

    stocks = {"missiles": {"PRC": 9}, "supply_points": {"Allies": 2}, "submarines": {"Allies": 2}}
    t = firing_range("", "first_missiles", turn=1, **stocks)
    assert destroyed(t) == (2, 1)
    t.until("repairs").play("repair:2308:port")
    assert t.state.supply_points["Allies"] == 0
    for turn, damage, level, outcome in ((2, 2, 1, (2, 1)), (3, 1, 1, (2, 1)), (4, 0, 2, (4, 1))):
        t.until("first_missiles", turn)
        assert (t.site("2308 port"), t.state.submarines["Allies"], destroyed(t.copy())) == (damage, level, outcome)


@pytest.mark.rule("taiwan", "S12.1.2-a")
def test_the_log_says_where_a_destruction_was():
    t = firing_range("U1 bomber japan", "first_missiles", missiles={"Allies": 1}).play("home port", 0)
    assert "The Allies score 2 VP for the destruction in the PRC Box." in [line.text for line in t.lines("S12.1.2-a")]
    t = firing_range("", "first_missiles", missiles={"PRC": 1}).play("1811 airbase", 0)
    assert t.lines("S12.1.2-a")[0].text == "Tainan airbase (1811) is destroyed."


def tracks(worn, points, **more):
    worn = {"PRC": TRACKS["PRC"] | worn}
    return front("", "track_repair", defences=TRACKS, worn_defences=worn, supply_points={"PRC": points}, **more)


@pytest.mark.rule("taiwan", "S27.8-a")
def test_a_track_level_costs_two_points_up_to_four_a_turn_and_its_starting_value():
    t = tracks({"detection": 5, "sam": 2}, 9)
    assert t.options == ["tracks:detection+sam", "tracks:sam+sam", "tracks:detection", "tracks:sam", "end"]
    assert t.refusal("tracks:aaa") == t.refusal("tracks:sam+sam+sam") == "S27.8-a"
    t.do("tracks:sam+sam")
    assert (t.state.defences["PRC"], t.points("PRC"), t.asks[1] == "repair_tracks") == (Defences(5, 4, 2), 5, False)
    assert tracks({"sam": 2}, 3).options == ["tracks:sam", "end"]


def hangar(units, side="PRC", points=9, **more):
    units = ", ".join(f"{id} {id} {rest}" for id, _, rest in (each.strip().partition(" ") for each in units.split(",")))
    return front(units, "air_replacements", supply_points={side: points}, **more)


@pytest.mark.rule("taiwan", "8.2.1.1-a", "8.3-a")
@pytest.mark.parametrize(("level", "weather", "open"), [(-1, "clear", True), (0, "clear", False), (-1, "storm", False)])
def test_a_rebuilt_squadron_comes_to_taiwan_only_as_a_reinforcement_could(level, weather, open):
    more = {"air": {"level": level}, "weather": weather, "ground": {"1509": "flat airbase"}}
    t = hangar("USAF-F16D-1 eliminated", "Allies", **more).do("unit:USAF-F16D-1")
    assert t.options == ["box:taiwan", "box:japan_box"] if open else t.at("USAF-F16D-1") == "Japan Box"


@pytest.mark.rule("taiwan", "S27.9.3.1-a")
def test_two_points_buy_an_air_step_for_each_of_two_units_a_turn():
    t = hangar("PRC-J10-1 eliminated, PRC-J10-2 prc-box reduced, PRC-Z10-1 eliminated").do("unit:PRC-J10-1")
    assert (t.at("PRC-J10-1"), t.steps("PRC-J10-1"), t.state.air_boxes) == ("PRC Box", (1,), {})
    assert t.refusal("unit:PRC-J10-1") == "S27.9.3.1-a"
    assert t.copy().do("unit:PRC-Z10-1").at("PRC-Z10-1") == "PRC Box"
    t.do("unit:PRC-J10-2")
    assert (t.steps("PRC-J10-2"), t.points("PRC"), t.asks[1] == "replace_air") == ((2,), 5, False)
    assert hangar("PRC-J10-1 eliminated", points=1).asks[1] != "replace_air"


@pytest.mark.rule("taiwan", "8.4-a", "8.4-b")
@pytest.mark.parametrize(
    ("side", "rule", "types"),
    [
        ("PRC", "8.4-b", "J-7 J-8 J-10 Q-5 H-6 Zhi-10"),
        ("Allies", "8.4-a", "F-15C F-15E F-16D A-10C F/A-18 F/A-18E F/A-18F AH-64"),
    ],
)
def test_only_the_listed_types_take_replacements(side, rule, types):
    counters = read_counters(TAIWAN.pack).values()
    flyers = {unit.id: unit for unit in counters if unit.kind in ("air", "helicopter") and unit.side == side}
    t = hangar(", ".join([*(f"{id} eliminated" for id in flyers), "USN-CVN-1 japan-box"]), side)
    offered = {id.removeprefix("unit:") for id in t.options[1:]}
    assert offered == {id for id, unit in flyers.items() if unit.nation in ("PRC", "US") and unit.type in types.split()}
    assert t.refusal(f"unit:{min(flyers.keys() - offered)}") == rule


@pytest.mark.rule("taiwan", "S27.3-a")
def test_a_destroyed_bridge_cuts_the_road_into_the_mountains():
    more = {"sides": river("minor_river"), "ground": {"1506": "high_mountain"}}
    assert "hex:1506" in front("P1 inf 1505, R1 inf 1506", "basic_combat", **more).options
    assert front("P1 inf 1505, R1 inf 1506", "basic_combat", sites=[BRIDGE], **more).refusal("hex:1506") == "S9.1-b"


@pytest.mark.rule("taiwan", "S27.3-a", "S19.7-a")
@pytest.mark.parametrize(("damage", "isolated"), [(2, ""), (3, "P1")])
def test_a_destroyed_bridge_can_isolate_a_unit(damage, isolated):
    more = PORT | {"sides": river("major_river"), "sites": [BRIDGE | {"damage": damage}]}
    assert front("P1 inf 1512 unsupplied", "isolation", **more).marked("isolated") == isolated


@pytest.mark.rule("taiwan", "S27.9.3.1-a", "13.4-c")
def test_a_navy_squadron_is_rebuilt_aboard_a_carrier_or_not_at_all():
    def losses(carrier):
        units = {"N": unit("eliminated", like="USN-FA18E-1"), "F": unit("japan-box", "reduced", like="USAF-F16D-1")}
        units |= {"P": unit("prc-box", "reduced", like="PRC-J10-1"), "G": unit("5012", "reduced", like="ROC-6-B")}
        return world(units | {"USN-CVN-1": unit(carrier)}, "air_replacements", supply_points={"Allies": 9})

    t = losses("eliminated")
    assert t.options == ["end", "unit:F"] and "no base" in t.reason("unit:N")
    assert all("is not a reduced or eliminated aircraft" in t.reason(f"unit:{id}") for id in "PG")
    t = losses("japan-box").play("N")
    assert (t.where("N"), t.steps("N"), t.state.supply_points["Allies"]) == ("USN-CVN-1", 1, 7)
    assert (
        not t.play("F").untold("S27.9.3.1-a air_rebuilt", "S27.9.3.1-a air_restored")
        and "aboard" in t.lines("S27.9.3.1-a")[0].text
    )


@pytest.mark.rule("taiwan", "S27.6-a", "S27.6-b", "6.5.3-d", "S21.4-a")
def test_the_last_point_of_damage_leaves_no_marker_behind():
    sites = [{"hex": "1714", "kind": "airbase", "damage": 1}, {"hex": "1513", "kind": "port", "damage": 2}]
    ledger = {"box_damage": {"0001 port": 1, "0001 airbase": 2}, "interdicted": {2010: 1}}
    t = firing_range(
        "R1 inf 2009 damage=1 marker=detected, R2 inf 2009 damage=2", "recovery", sites=sites, ledger=ledger
    )
    assert (t.state.damage, t.state.box_damage, [*t.state.sites]) == (
        {t.number("R2"): 1},
        {"0001 airbase": 1},
        ["1513 port"],
    )
    told = ("S27.6-a mended", "S27.6-a site_mended", "S27.6-a site_whole", "6.5.3-d box_mended", "6.5.3-d box_whole")
    assert not t.untold(*told, "S27.6-b interdiction_over", "S21.4-a markers_off")


@pytest.mark.rule("taiwan", "S27.7-a", "S27.7-b", "S27.8-a")
def test_a_repair_is_paid_for_and_told_and_one_that_cannot_be_made_says_why():
    ground = {"1509": "urban", "1507": "flat airbase", "1805": "flat airfield"}
    sites = [{"hex": hex, "kind": kind, "damage": 3} for hex, kind in (("1507", "airbase"), ("1805", "airfield"))]
    tracks = {"defences": {"Allies": {"sam": 5}}, "worn_defences": {"Allies": {"sam": 4}}}
    t = front(
        "P1 inf 1805",
        "track_repair",
        ground=ground,
        sites=sites,
        supply_points={"Allies": 5},
        control={"1805": "Allies"},
        **tracks,
    )
    assert t.refusal("tracks:sam+sam") == "S27.8-a"
    t.do("tracks:sam")
    assert (
        t.options == ["end", "repair:1507:airbase"]
        and t.refusal("repair:1805:airfield") == t.refusal("hex:1805") == "S27.7-b"
    )
    assert t.do("repair:1507:airbase").points("Allies") == 1
    assert not t.untold(
        "S27.8-a supply_spent", "S27.8-a track_repaired", "S27.7-a supply_spent", "S27.7-a site_repairing"
    )


@pytest.mark.rule("taiwan", "S27.3-a")
def test_a_march_is_refused_for_the_bridge_that_is_down():
    sites = [{"hex": "1505", "kind": "bridge 1506", "damage": 3}]
    river = {f"1506-{hex}": "major_river" for hex in ("1406", "1407", "1507", "1606", "1607")} | {
        "1505-1506": "major_river highway"
    }
    assert front("P1 inf 1505", sides=river, sites=sites).do("unit:P1").refusal("hex:1506") == "S27.3-a"
