"""18.1, 18.3.4 to 18.3.7 and 19: the advanced scenarios and their orders of battle, against the printed figures."""

from collections import Counter, defaultdict
from functools import cache

import pytest

from tests.taiwan import positions
from tests.taiwan.advanced import world as worlds
from tests.taiwan.advanced.world import Table, scenario
from tests.taiwan.positions import terms_of, unit

NAMES = ("strategic", "tactical", "extended")
SPARE = {"P0": unit("0920", like="PRC-BDE3"), "R0": unit("5012", like="ROC-6-B")}
deployed = cache(worlds.deployed)


def later(name, units=SPARE, options=None, **changes):
    """A position under a scenario's terms, without its forces."""
    terms = terms_of(name) | {"rolled_levels": [], "forces": None} | changes
    if "bases" in terms:
        terms["bases"] = None
    return Table(positions.position(units, options, **terms).game)


def per_turn(kit, nation, kind):
    """Sixteen digits: what a nation is granted in each turn."""
    grants = [g for g in (*kit.forces.income, *kit.forces.allowances) if (g.nation, g.kind) == (nation, kind)]
    return "".join(str(sum(g.count for g in grants if g.turn == turn)) for turn in range(1, 17))


@pytest.mark.rule("taiwan", "18.3-a")
def test_the_order_of_setting_up():
    t = scenario("tactical", f35b=True).until("weather")
    rules = [line.rule for line in t.game.log()]
    order = [rules.index(rule) for rule in ("18.3.1.1-a", "17.4-a", "18.1.2-a", "18.3.5-b")]
    assert order == sorted(order) and "weather" in t.asks[1]
    assert any(t.air_box(unit.id) == "flown" for unit in t.pieces("taiwan", kind="air"))


@pytest.mark.parametrize("name", [*NAMES, "res-nullius"])
def test_one_answer_sets_up_everything_that_a_side_has(name):
    t = scenario(name, japan_level=4).until("allied_setup").play("automatic")
    assert t.state.step != "allied_setup"
    t.set_up()
    t.game.rules.check(t.state)
    assert all(map(t.state.in_play, t.state.kit.forces.setup)) and all(due.turn for due in t.state.due.values())


@pytest.mark.rule("taiwan", "18.3.4-a", "18.3.5-a", "18.3.6-a")
@pytest.mark.parametrize(
    ("name", "points", "tracks", "amphibious", "carriers", "helicopters"),
    [
        ("strategic", (35, 2, 38, 2), (6, 7, 2, 0), [], 1, 1),
        ("tactical", (40, 3, 42, 3), (7, 7, 2, 1), ["1AM"], 1, 2),
        ("extended", (45, 4, 46, 4), (8, 8, 2, 2), ["1AM", "124AM"], 2, 2),
    ],
)
def test_what_the_prc_starts_with(name, points, tracks, amphibious, carriers, helicopters):
    t = deployed(name)
    state, types, air = t.state, t.types(nation="PRC"), t.state.defences["PRC"]
    assert (
        state.supply_points["PRC"],
        state.airmobile["PRC"],
        state.missiles["PRC"],
        state.submarines["PRC"],
    ) == points
    assert (air.detection, air.sam, air.aaa, state.awacs) == tracks
    assert {u.formation[4:] for u in t.pieces(nation="PRC", kind="ground")} == {
        "MAR1",
        "MAR164",
        "43",
        "44",
        "45",
        *amphibious,
    }
    assert [types[type] for type in ("CV", "SAG", "AMPH", "Zhi-10", "msu")] == [carriers, 2, 4, helicopters, 2]
    assert types["sof"] == sum(state.kit.units[team].nation == "PRC" for team in state.kit.teams["PRC"]) > 0
    assert [t.air_box(u.id) for u in t.pieces("home", kind="air")] == ["ready"] * 32
    assert (t.pieces("home") == t.pieces(nation="PRC")) == (name == "strategic")


@pytest.mark.rule("taiwan", "18.3.5-b", "18.3.6-b")
@pytest.mark.parametrize("name", NAMES[1:])
def test_who_may_start_in_the_inshore_box(name):
    t = scenario(name, us_level=0, japan_level=0).until("prc_setup")
    assert t.places("PRC-CV-1") == {"home", "inshore"} and t.where("PRC-43-127") == "home"
    t.play("PRC-AMPH-1", "inshore", "PRC-MAR1-1", "board:PRC-AMPH-1", "PRC-MAR1-HQ", "board:PRC-AMPH-1")
    assert t.copy().play("PRC-MAR164-HQ").options == ["box:prc_box"]
    assert ("unit:PRC-1AM-1" in t.options) == (name == "extended")


@pytest.mark.rule("taiwan", "18.3.4-c", "18.3.5-d", "18.3.6-d")
@pytest.mark.parametrize(
    ("name", "supply", "tracks", "depots", "mines", "reserves"),
    [("strategic", 15, (7, 5, 2), 1, 0, 0), ("tactical", 20, (8, 6, 2), 2, 2, 0), ("extended", 20, (8, 7, 2), 2, 4, 4)],
)
def test_what_the_allies_start_with(name, supply, tracks, depots, mines, reserves):
    t = deployed(name, 1, 0)
    state, air = t.state, t.state.defences["Allies"]
    early = sum(group.supply for group in state.kit.forces.groups.values() if not group.turn)
    assert (state.supply_points["Allies"] - early, (air.detection, air.sam, air.aaa)) == (supply, tracks)
    assert (t.types(nation="ROC")["depot"], sum(state.mines.values())) == (depots, mines)
    regulars = [u for u in state.kit.units if u.nation == "ROC" and u.kind != "supply" and "reserve" not in u.traits]
    assert len(t.in_play(*(u.id for u in regulars))) == len(regulars)
    assert sum("reserve" in u.traits for u in t.pieces()) == reserves
    assert t.where("US-SOF-1") == "us-box" and (t.where("US-SOF-2") is None) == (name == "strategic")


@pytest.mark.rule("taiwan", "18.3.4-d", "18.3.5-e", "18.3.6-e")
@pytest.mark.parametrize(("name", "base"), [*zip(NAMES, (1, 1, 2), strict=True)])
def test_each_ally_at_level_two_adds_to_the_asw_level(name, base):
    levels = [(1, 0), (2, 1), (1, 2), (4, 4)]
    assert [deployed(name, *each).state.submarines["Allies"] - base for each in levels] == [0, 1, 1, 2]


@pytest.mark.rule("taiwan", "18.3.4-e")
@pytest.mark.parametrize(("name", "inshore"), [("strategic", [True, False]), ("tactical", [True, True])])
def test_in_strategic_surprise_one_roc_sag_stays_out_of_the_inshore_box(name, inshore):
    t = scenario(name).until("allied_setup")
    assert [{"inshore", "1513", "1611"} - t.places(f"ROC-SAG-{n}") for n in (1, 2)] == [
        set() if allowed else {"inshore"} for allowed in inshore
    ]


@pytest.mark.rule("taiwan", "18.1.2-c", "18.1.2-d")
def test_roc_hqs_start_in_their_corps_city_and_aircraft_on_taiwan():
    t = scenario("strategic").until("allied_setup")
    cities = [{"4709", "4710", "4810"}, {"3308", "3408", "3508"}, {"1513", "1613", "1614"}]
    assert [t.places(f"ROC-{corps}-HQ") for corps in (6, 10, 8)] == cities
    assert t.bar("ROC-6-HQ", "4608") == "18.1.2-c"
    assert "4710" in t.play("ROC-6-HQ", "4710").places("ROC-6-542")
    assert len(t.pieces("taiwan", kind="air")) == 13


@pytest.mark.rule("taiwan", "18.1.4.1-a", "18.1.4.2-a")
def test_what_level_two_puts_in_japan():
    assert deployed("strategic", 2, 1).types("japan", kind="air") == {"F-15C": 1, "F-16D": 2, "A-10C": 1}
    assert deployed("strategic", 1, 2).types("japan") == {"F-15J": 1, "F-4EJ": 1, "F-2A": 1, "SAG": 1, "sof": 2}
    assert not deployed("strategic", 1, 0).pieces("japan")


@pytest.mark.rule("taiwan", "18.3.4-b", "18.3.5-c", "18.3.6-c")
@pytest.mark.parametrize(
    ("name", "pieces", "grants"),
    [
        (
            "strategic",
            "2 1AM BDE34, 3 CV 124AM BDE3 Z10, 4 BDE92, 6 BDE179, 7 BDE36",
            "0001011011011100 0101001001001010 0200010010010000 0011111111111111 0001111111111111 0000222222222222",
        ),
        (
            "tactical",
            "2 124AM BDE34, 3 BDE3, 4 CV BDE92, 5 BDE179, 6 BDE36",
            "0011110101011000 0011010001001100 0000100100010000 0022222222222222 0111111111111111 0022222222222222",
        ),
        (
            "extended",
            "1 BDE34, 2 BDE3, 3 BDE92, 4 BDE179, 5 BDE36 Z10",
            "0111111110000000 1110010111101010 0001000110000000 0222222222222222 0222222222222222 0222222222222222",
        ),
    ],
)
def test_the_prcs_schedule(name, pieces, grants):
    state, found = deployed(name).state, defaultdict(set)
    for number, due in state.due.items():
        if state.kit.units[number].nation == "PRC":
            found[str(due.turn)].add(state.kit.units[number].id.split("-")[1])
    assert found == {turn: {*ids} for turn, *ids in map(str.split, pieces.split(","))}
    kinds = ("division", "sof", "airmobile", "replacements", "supply", "missiles")
    assert [per_turn(state.kit, "PRC", kind) for kind in kinds] == grants.split()


@pytest.mark.rule("taiwan", "18.3.4-f", "18.3.5-g", "18.3.6-g")
@pytest.mark.parametrize(
    ("name", "groups", "reserves", "replacements"),
    [
        ("strategic", "- B A C D E FI G H J KL M NO PQR ST UV", "0002224444200000", "0011111111111111"),
        ("tactical", "- D E I FG H J KL M NO PQR - ST UV - -", "0223344420000000", "0011122222222222"),
        ("extended", "- L M - NO P - QR - ST UV - - - - -", "0330330400000000", "1122222222222222"),
    ],
)
def test_the_allies_schedule(name, groups, reserves, replacements):
    kit = deployed(name).state.kit
    letters = ["".join(sorted(k for k, g in kit.forces.groups.items() if g.turn == turn)) for turn in range(1, 17)]
    assert [each or "-" for each in letters] == groups.split()
    assert (per_turn(kit, "ROC", "reserves"), per_turn(kit, "ROC", "replacements")) == (reserves, replacements)
    assert per_turn(kit, "US", "supply") == per_turn(kit, "JPN", "supply") == "1" * 16


@pytest.mark.rule("taiwan", "18.3.4-g", "18.3.5-h", "18.3.6-h")
@pytest.mark.parametrize(
    ("name", "points"), [*zip(NAMES, ("0000111111111111", "0001111222222222", "0111112222222222"), strict=True)]
)
def test_us_replacements_need_an_aggressive_posture(name, points):
    assert per_turn(deployed(name).state.kit, "US", "replacements") == points
    for posture, gained in (("aggressive", int(points[15])), ("moderate", None)):
        t = later(name, {}, forces=name, turn=16, step="replacement_points", us_level=4, us_posture=posture)
        assert t.state.replacements.get("US") == gained


@pytest.mark.rule("taiwan", "18.3.5-f", "18.3.6-f")
@pytest.mark.parametrize(("name", "letters"), [("strategic", ""), ("tactical", "ABC"), ("extended", "ABCDEFGHIJK")])
def test_the_groups_that_are_received_before_play(name, letters):
    state = deployed(name, japanese_brigade=True).state
    groups = state.kit.forces.groups
    assert {k for k, group in groups.items() if group.members and all(map(state.in_play, group.members))} == {*letters}
    assert state.missiles["Allies"] == sum(groups[letter].cruise_missiles for letter in letters)
    assert state.airmobile.get("US", 0) == sum(groups[letter].airmobile for letter in letters)


@pytest.mark.rule("taiwan", "18.3.4-n", "18.3.5-n", "18.3.6-k")
@pytest.mark.parametrize(("name", "last"), [*zip(NAMES, (2, 2, 1), strict=True)])
def test_the_turns_of_surprise(name, last):
    def surprised(turn):
        t = later(name, {"PRC-BDE3": "1612", "ROC-8-A": "1711"}, turn=turn, step="basic_combat").attack("1711")
        return dict(t.state.battle.tally.shifts).get("surprise")

    assert (surprised(last), surprised(last + 1)) == (1, None)


@pytest.mark.rule("taiwan", "18.3.4-o", "18.3.5-o", "18.3.6-l")
@pytest.mark.parametrize(("name", "needed"), [*zip(NAMES, (11, 12, 14), strict=True)])
def test_the_prc_has_two_turns_of_weather_and_initiative_and_must_then_earn_it(name, needed):
    def holder(turn, scored):
        return later(name, turn=turn, step="initiative", initiative="PRC", turn_vp={"PRC": scored}).state.initiative

    assert [holder(2, 0), holder(3, needed), holder(3, needed - 1)] == ["PRC", "PRC", None]
    assert [later(name, turn=turn, step="weather").asks[0] for turn in (2, 3)] == ["PRC", "chance"]


@pytest.mark.rule("taiwan", "18.3.4-p", "18.3.5-p", "18.3.6-m")
@pytest.mark.parametrize(("name", "lead"), [*zip(NAMES, (120, 100, 80), strict=True)])
def test_the_lead_for_an_automatic_victory(name, lead):
    rules = [later(name, step="victory", vp={"PRC": each}).asks[1] for each in (lead, lead - 1)]
    assert rules[0] == "S12.2-a" != rules[1]


@pytest.mark.rule("taiwan", "18.3.4-q", "18.3.5-q", "18.3.6-n")
@pytest.mark.parametrize(
    ("name", "leads"), [*zip(NAMES, [(46, 80, 110, 130), (41, 60, 90, 110), (30, 50, 70, 90)], strict=True)]
)
def test_the_levels_of_victory(name, leads):
    def level(lead):
        t = later(name, turn=16, step="victory", vp={"Allies": lead + 7, "PRC": 7}, automatic_victory_vp=0)
        return t.game.result.level.split()[0]

    levels = ["draw", "marginal", "substantial", "decisive", "overwhelming"]
    assert ([level(lead - 1) for lead in leads], [*map(level, leads)]) == (levels[:-1], levels[1:])


@pytest.mark.rule("taiwan", "18.3.7-a", "18.3.7-e")
@pytest.mark.parametrize("name", NAMES)
def test_res_nullius_takes_its_air_and_sea_war_from_the_base_scenario(name):
    def war(t):
        state, opening = t.state, t.state.kit.terms.surprise
        pieces = [t.pieces(kind=kind) for kind in ("air", "ship")]
        flown = sum(t.air_box(u.id) == "flown" for u in pieces[0])
        tracks = state.defences, state.missiles, state.submarines, state.airmobile, state.awacs
        return [{u.id for u in each} for each in pieces], flown, tracks, opening.missile_strikes, opening.japan_grounded

    t = worlds.deployed("res-nullius", base_scenario=name).until("opening_missiles")
    assert war(t) == war(worlds.deployed(name).until("opening_missiles"))


@pytest.mark.rule("taiwan", "18.3.7-b")
def test_in_res_nullius_only_japan_rolls():
    t = scenario("res-nullius").play("spring", 0, 0, 0)
    assert (t.levels[0], t.state.politics.us_posture, t.state.politics.japan_posture) == (4, "aggressive", "passive")
    assert t.state.step == "allied_setup"


@pytest.mark.rule("taiwan", "18.3.7-c")
def test_res_nullius_uses_only_troops_who_can_be_carried():
    t = deployed("res-nullius")
    troops = [unit for unit in t.state.kit.units if unit.kind == "ground"]
    assert all(unit.traits & {"marine", "airborne", "airmobile"} for unit in troops)
    assert {u.id: t.where(u.id) for u in troops if u.nation == "ROC"} == {
        "ROC-MAR66": "taiwan",
        "ROC-MAR99": "taiwan",
        "ROC-MAR77": "penghu",
    }
    assert not any(step.used(t.state) for step in t.state.kit.procedures.turn if step.kind == "combat")


@pytest.mark.rule("taiwan", "18.3.7-f")
def test_in_res_nullius_us_ships_always_start_in_the_us_box():
    t = worlds.world(groups={"A": (2, "USN-SAG-1 USN-AMPH-1", {"r_number": 10})}, air_naval_only=True)
    assert (t.where("USN-SAG-1"), t.where("USN-AMPH-1")) == ("us-box", "us-box")
    t = deployed("res-nullius", base_scenario="extended")
    assert {t.where(unit.id) for unit in t.pieces(nation="US", kind="ship")} == {"us-box"}


@pytest.mark.rule("taiwan", "18.3.7-o")
@pytest.mark.parametrize(
    ("turn", "prc", "allies", "holder"), [(2, 0, 9, "PRC"), (3, 1, 2, "Allies"), (3, 30, 20, "PRC"), (3, 4, 4, None)]
)
def test_in_res_nullius_the_higher_score_takes_the_initiative(turn, prc, allies, holder):
    scores = {"PRC": prc, "Allies": allies}
    t = later("res-nullius", {}, turn=turn, step="initiative", initiative="PRC", turn_vp=scores)
    assert t.state.initiative == holder


@pytest.mark.rule("taiwan", "18.3.7-v", "18.3.7-w")
@pytest.mark.parametrize(("prc", "winner"), [(2, "Allies"), (3, None), (4, "PRC")])
def test_res_nullius_ends_in_turn_ten_with_points_for_each_step_on_taiwan(prc, winner):
    units = {"USA-82-1": "taiwan", "USA-82-2": unit("taiwan", "reduced"), "USA-82-3": "penghu"}
    units |= {"PRC-43-127": "taiwan", "PRC-43-128": unit("taiwan", "reduced")}
    result = later("res-nullius", units, turn=10, step="victory", vp={"PRC": prc}).game.result
    assert (result.scores, result.winner) == ({"PRC": prc + 3, "Allies": 6}, winner)
    t = later("res-nullius", units, turn=9, step="victory")
    assert (t.vp, t.game.over) == ((0, 0), False)


def squadrons(service, optional=False):
    """Each type's pilot skills, among the counters that a game may use with or without the options for aircraft."""
    options = dict.fromkeys(("f22", "f35b", "f35c", "prc_stealth", "prc_carrier_air"), True) if optional else {}
    found = defaultdict(list)
    for each in deployed("strategic", budget_restored=True, **options).state.kit.units:
        if (
            each.kind == "air"
            and service in (each.service, each.nation)
            and optional == bool({*each.needs} & {*options})
        ):
            found[each.type].append(each.pilot)
    return found


@pytest.mark.rule("taiwan", "19.1-a", "19.1.1-a", "19.2-a", "19.3-a", "19.3.1-a", "19.4-a")
@pytest.mark.parametrize(
    ("service", "optional", "skills", "counts"),
    [
        (
            "PRC",
            False,
            "J-7 0 0 0 1, JH-7 -1 0 0, J-8 -1 0 0 1, J-10 -1 -1 0 0, J-11 -1 -1 0 0, H-6 -1 -1 0 0 1, Su-30 -1 0 0",
            {"J-16": 2, "Q-5": 1, "Su-27": 2},
        ),
        ("PRC", True, "", {"J-20": 2, "J-31": 1, "J-15": 2}),
        ("ROC", False, "F-16 -1 -1 0 0 0 1, F-CK-1 -1 0 0 1 1, Mirage -1 0", {}),
        (
            "USAF",
            False,
            "F-15C -2 -2 -1 -1, F-15E -2 -2 -2 -1, F-16D -2 -2 -1 -1 0 0, A-10C -2 -1 -1 -1 0 0",
            {"B-52H": 4, "F-35A": 2, "B-1B": 2, "B-2A": 2, "F-16DJ": 4},
        ),
        ("USN", False, "F/A-18E -2 -2 -1 -1, F/A-18F -2 -2 -2 -1 -1 -1 -1 0", {"EA-18G": 4}),
        ("USMC", False, "F/A-18 -2 -2 -1 -1, AV-8B -2 -1", {}),
        ("US", True, "F-15C -2 -1 -1 0", {"F-22A": 2, "F-35C": 3, "F-35B": 2}),
        ("JPN", False, "F-15J -1 0, F-4EJ -1 0, F-2A -1 0", {}),
    ],
)
def test_the_air_orders_of_battle(service, optional, skills, counts):
    found = squadrons(service, optional)
    listed = {type: [*map(int, pilots)] for type, *pilots in map(str.split, filter(None, skills.split(",")))}
    assert {type: sorted(found[type]) for type in listed} == listed
    assert {type: len(pilots) for type, pilots in found.items() if type not in listed} == counts


@pytest.mark.rule("taiwan", "18.3.3.5.4-a")
def test_japans_order_of_battle():
    types = Counter(unit.type for unit in deployed("strategic").state.kit.units if unit.nation == "JPN")
    assert types == {"F-15J": 2, "F-4EJ": 2, "F-2A": 2, "SAG": 1, "infantry": 1, "sof": 2}
