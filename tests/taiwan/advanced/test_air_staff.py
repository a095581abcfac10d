"""The air staff in small positions with made-up aircraft, where the right choice is plain."""

import pytest

import wartable
from tests.taiwan.advanced.firing_range import firing_range
from tests.taiwan.advanced.skies import TRACKS, skies
from wartable.games.taiwan.staff.air_war import expected_support

BARE = {"detection": 0, "sam": 0, "aaa": 0}
UNDEFENDED = {"PRC": BARE, "Allies": BARE}
DEADLY = {side: {"detection": 10, "sam": 10, "aaa": 3} for side in UNDEFENDED}


def many(letter, count, what):
    return ", ".join(f"{letter}{n} {what}" for n in range(1, count + 1))


def answer(t):
    """Of a staff that has seen nothing of the game before."""
    return str(wartable.bot("staff", 1).choose(t.game))


def answers(t):
    """Carried out, until a die falls due or the other side is asked."""
    given, side, step = [], t.asks[0], t.state.step
    while t.asks[0] == side and t.state.step == step:
        t.game.apply(chosen := answer(t))
        given.append(chosen)
    return given


def party(t):
    """The group that it settles on, and what it does with it."""
    while (chosen := answer(t)).startswith(("only:", "add:", "leave:")):
        t.game.apply(chosen)
    return sorted(t.game.decision.about.members[unit] for unit in t.game.decision.about.chosen), chosen


def test_it_sends_up_enough_for_supremacy_and_keeps_the_rest_to_strike():
    t = skies(f"{many('P', 8, 'attack home')}, R1 bomber taiwan", "sorties")
    assert len(party(t)[0]) == 3


def test_it_keeps_a_hopeless_fighter_down():
    t = skies(f"{many('P', 12, 'jet home rating=6')}, R1 jet taiwan rating=3", "sorties", side="Allies")
    assert party(t) == ([], "fly")


def test_it_contests_a_sky_that_it_can_deny():
    t = skies(f"{many('P', 4, 'jet home')}, {many('R', 4, 'jet taiwan')}", "sorties", side="Allies")
    assert len(party(t)[0]) == 4


def test_its_sorties_do_not_depend_on_the_enemy_s_secret():
    def reply(*first):
        return party(skies(f"{many('P', 6, 'jet home')}, {many('R', 2, 'attack taiwan')}", "sorties").do(*first, "fly"))

    assert reply() == reply(*(f"leave:P{n}" for n in range(1, 7)))


def test_it_sets_its_best_fighter_on_a_crippled_enemy():
    ours = "P1 jet home superiority rating=2, P2 jet home superiority rating=6"
    t = skies(f"{ours}, R1 jet taiwan superiority rating=4 reduced", "air_superiority", awacs=1)
    assert answer(t) == "unit:P2"


@pytest.mark.parametrize(("reach", "moves"), [("S", True), ("L", False)])
def test_it_brings_forward_only_aircraft_that_cannot_reach(reach, moves):
    t = skies(f"U1 attack japan range={reach}", "air_rebasing", side="Allies")
    assert (answer(t) == "unit:U1") == moves
    assert answer(t.do("U1")) == "box:taiwan"


@pytest.mark.parametrize(("escort", "reply"), [("", "intercept"), ("add:P2", "none")])
def test_it_intercepts_bombers_but_not_a_far_better_escort(escort, reply):
    t = skies("P1 bomber home, P2 jet home superiority rating=7, R1 jet taiwan superiority", "first_air_strikes")
    t.do("site:1910:airbase", *filter(None, [escort]), "launch", 0)
    assert party(t)[1] == reply


@pytest.mark.parametrize(("box", "wanted"), [("superiority", ["P1", "P2"]), ("flown", ["P1"])])
def test_it_escorts_a_strike_that_can_be_intercepted(box, wanted):
    t = skies(f"P1 bomber home, P2 jet home superiority rating=6, R1 jet taiwan {box} rating=5", "first_air_strikes")
    assert party(t.do("site:1910:airbase"))[0] == wanted


@pytest.mark.parametrize(("defences", "taken"), [(TRACKS, True), (UNDEFENDED, False)])
def test_it_takes_a_wild_weasel_only_through_strong_defences(defences, taken):
    aircraft = f"{many('U', 2, 'bomber taiwan strike=6 support=0')}, U3 weasel taiwan"
    t = skies(aircraft, "first_air_strikes", side="Allies", defences=defences)
    assert ("U3" in party(t.do("site:0001:port"))[0]) == taken


@pytest.mark.parametrize(("defences", "flies"), [(UNDEFENDED, True), (DEADLY, False)])
def test_it_does_not_throw_a_weak_striker_at_deadly_defences(defences, flies):
    t = skies("P1 jet home rating=5 strike=1", "first_air_strikes", defences=defences)
    assert (answer(t) != "end") == flies


def test_it_strikes_the_loaded_amph():
    fleet = "P1 amph inshore damage=2 marker=point, P2 amph inshore damage=2 marker=point, P3 marine P2"
    assert answer(firing_range(f"{fleet}, R1 s4 taiwan", "first_air_strikes", side="Allies")) == "unit:P2"


def test_it_strikes_the_defender_of_the_next_objective():
    ground = {"1506": "flat city port west", "1910": "flat"}
    t = skies(
        "P1 bomber home, P2 inf 1505, R1 inf 1506, R2 inf 1404", "first_air_strikes", ground=ground, defences=UNDEFENDED
    )
    assert answer(t) == "unit:R1"


@pytest.mark.parametrize(("coast", "reply"), [("west", "end"), ("east", "site:1903:port")])
def test_it_spares_a_port_that_it_could_use(coast, reply):
    ground = {"1903": f"flat port {coast}", "1910": "flat"}
    t = skies("P1 inf home", "first_missiles", ground=ground, missiles={"PRC": 90}, defences=UNDEFENDED)
    assert answer(t) == reply


@pytest.mark.parametrize(("level", "struck"), [(0, False), (4, True)])
def test_it_leaves_japan_alone_while_that_would_widen_the_war(level, struck):
    more = {"us_level": level, "japan_level": level, "ground": {"1910": "flat"}, "defences": UNDEFENDED}
    t = skies("P1 inf home", "first_missiles", missiles={"PRC": 90}, turn=12, **more)
    assert answer(t).startswith("site:0002") == struck


@pytest.mark.parametrize(("turn", "left"), [(2, 3), (16, 0)])
def test_it_keeps_its_last_missiles_until_the_end(turn, left):
    t = skies("R1 jet taiwan", "first_missiles", missiles={"PRC": 3}, turn=turn, initiative="contested", first="PRC")
    answers(t)
    assert t.state.missiles["PRC"] == left


@pytest.mark.parametrize(("sea", "reply"), [("Taiwan Strait Inshore", "spend"), ("Spratly Islands", "none")])
def test_it_spends_a_scarce_missile_on_the_crossing_and_not_on_a_far_sea(sea, reply):
    t = skies("P1 inf home", "sea_control", fixed_seas=False, missiles={"PRC": 8})
    while t.asks[1] != "deny_sea" or t.state.kit.label(t.game.decision.about) != sea:
        t.pass_once()
    assert answer(t) == reply


def test_its_ships_finish_off_a_cripple():
    fleets = "P1 sag inshore, R1 sag inshore marker=point, R2 sag inshore marker=point damage=2"
    assert answer(firing_range(fleets, "first_ship_targets")) == "unit:R2"


def test_its_missiles_spread_rather_than_all_fall_on_one_target():
    t = firing_range("R1 sag inshore marker=point damage=2", "first_missiles", missiles={"PRC": 90})
    aimed = answers(t)
    assert aimed[0] == "unit:R1"
    assert 1 < aimed.count("unit:R1") < 6


def test_its_teams_raid_the_air_defences_only_if_it_has_aircraft_to_send():
    def mission(aircraft):
        t = firing_range(f"P9 sof home, {aircraft}", "first_sof", tracks={"Allies": (8, 8, 2)}, initiative="PRC")
        return answers(t)

    assert mission(many("P", 8, "s4 home"))[:2] in (["raid:PRC", "track:detection"], ["raid:PRC", "track:sam"])
    assert not any(each.startswith("track") for each in mission("P1 fighter home"))


def test_it_interdicts_the_road_that_the_reserves_must_take():
    ground = {f"{row}{place:02d}": "rough" for row in (16, 19) for place in range(3, 13)} | {"1910": "flat"}
    t = skies(f"P1 bomber home, {many('R', 2, 'armor 1811')}", "first_air_strikes", ground=ground, defences=UNDEFENDED)
    assert answer(t.do("interdict")) in ("hex:1610", "hex:1611", "hex:1612")


@pytest.mark.parametrize(("defences", "reply"), [(UNDEFENDED, "commit"), (DEADLY, "none")])
def test_it_gives_support_where_that_repays_the_risk(defences, reply):
    t = skies("P1 jet home rating=6 support=1, P2 inf 1505, R1 inf 1506", "basic_combat", defences=defences)
    assert party(t.attack("1506"))[1] == reply


def test_it_expects_support_only_from_aircraft_that_are_ready_and_in_range():
    def expected(aircraft):
        return expected_support(skies(aircraft, "basic_combat").state, "Allies", 1506)

    assert 0 == expected("R1 bomber taiwan flown") == expected("U1 bomber japan range=S")
    assert 0 < expected("R1 bomber taiwan") <= 2
