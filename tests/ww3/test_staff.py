"""The staff in small positions where the right choice is plain. It plays Blue, from the south."""

import pytest

import wartable
from tests.ww3.positions import feature, group, position, scenario, stand
from tests.ww3.shooting import HERE, NIGHT, duel, entry, north
from wartable.board.plane import distance
from wartable.games.ww3.rules import aiming, spotting

FAR = stand("far", "t72", (6000, 11_500))


def orders(table):
    """The staff answers until a die is due or its phase ends. Gives the answers."""
    game, staff, given = table.game, wartable.bot("staff", 1), []
    began = game.decision.side, game.state.phase
    while not game.over and (game.decision.side, game.state.phase) == began:
        given.append(str(staff.choose(game)))
        game.apply(given[-1])
    return given


def now(table, id):
    state = table.game.state
    return state.stands[state.index.numbers[id]]


def wrecks(count):
    return [stand(f"wreck{n}", "t72", (300 + 300 * n, 11_000), "destroyed") for n in range(count)]


# Targets


def test_it_fires_at_the_group_that_is_one_loss_from_a_test():
    fresh, frail = stand("fresh", "t72", (5600, 4200)), stand("frail", "t72", (6500, 4300))
    table = position(group(stand("a", "m1", HERE)), [group(fresh), group(frail, *wrecks(3))])
    assert orders(table) == ["unit:a", "fire:frail:B"]


@pytest.mark.parametrize("loaded", ["x", "y"])
def test_it_prefers_a_loaded_carrier_to_an_empty_one(loaded):
    red = group(FAR, stand("x", "btr", (5700, 4100)), stand("y", "btr", (6300, 4100)), stand("z", "rg", carrier=loaded))
    assert orders(position(group(stand("a", "m1", HERE)), red)) == ["unit:a", f"fire:{loaded}:B"]


@pytest.mark.parametrize("weakness", [{"facing": 90}, {"markers": 2}], ids=["a flank", "suppression"])
@pytest.mark.parametrize("weak", ["x", "y"])
def test_of_two_like_tanks_it_takes_the_easier(weak, weakness):
    places = {"x": (5700, 4100), "y": (6300, 4100)}
    tanks = [stand(id, "t72", at, **(weakness if id == weak else {})) for id, at in places.items()]
    assert orders(position(group(stand("a", "m1", HERE)), group(FAR, *tanks))) == ["unit:a", f"fire:{weak}:B"]


def test_it_wastes_no_shot_on_a_broken_group():
    table = position(
        group(stand("a", "m1", HERE)),
        [group(stand("x", "t72", north(600)), broken=True), group(FAR), group(stand("y", "t72", (500, 11_500)))],
    )
    assert not any(answer.startswith("fire") for answer in orders(table))


def test_a_barrage_goes_before_a_shot_that_can_be_answered():
    table = duel("m60", "t72", 900, blue=[stand("guns", "h_bar")])
    assert orders(table) == ["unit:guns", "shell:x"]


@pytest.mark.parametrize("fired", [True, False])
def test_it_fires_counter_battery_as_soon_as_it_may(fired):
    guns = stand("guns", "m_bar", None, *["has_fired"] * fired)
    table = position(group(stand("a", "m1", HERE), stand("counter", "c_battery")), group(FAR, guns))
    assert ("shell:guns" in orders(table)) == fired


def test_it_lights_up_a_target_that_the_night_hides():
    night = {**NIGHT, "optional": ["time_of_day", "illumination"]}
    table = duel("m1", "t72", 900, blue=[stand("guns", "m_bar")], **night)
    given = orders(table)
    assert given[0] == "unit:guns"
    assert given[1].startswith("light:")
    assert given[-1] in ("fire:x:B", "shell:x")


@pytest.mark.parametrize("adverse", [False, True])
def test_smoke_hides_a_pinned_tank_from_missiles_that_it_cannot_detect_unless_the_weather_spoils_it(adverse):
    weather = {"optional": ["smoke", "weather"], "season": "summer", "adverse": adverse}
    blue = group(stand("a", "m60", HERE, "pinned", "moved", "done"), stand("guns", "m_bar"))
    table = position(blue, group(stand("x", "brdm3", north(1100), "dug_in")), defender="Red", **weather)
    assert any(answer.startswith("smoke") for answer in orders(table)) != adverse
    assert bool(spotting.sight(table.game.state, now(table, "x"), now(table, "a")).blocker) != adverse


# Ground


def test_missiles_fire_from_beyond_the_range_of_guns_and_go_no_nearer():
    assert orders(duel("m901", "t72 moved", 2400)) == ["unit:a", "fire:x:B"]


def test_it_waits_in_the_wood_nearby_and_not_in_the_open():
    wood = feature("wood", (6500, 3000), 500, 500)
    blue, red = group(stand("a", "m1", HERE)), group(stand("x", "t72", north(1800)))
    table = position(blue, red, features=[wood], defender="Blue", wins_at_limit="Blue")
    orders(table)
    _, cover, deep = table.game.state.ground.place(now(table, "a").at)
    assert cover
    assert not deep


def test_a_defender_stays_dug_in():
    blue, red = group(stand("a", "m1", HERE, "dug_in")), group(stand("x", "t72", north(1800)))
    table = position(blue, red, defender="Blue", wins_at_limit="Blue")
    assert orders(table) == ["end"]


def test_it_moves_round_to_a_flank_before_it_fires():
    table = position(
        group(stand("a", "m1", (6700, 3200)), grade="A", command_points=1),
        group(stand("x", "t80u", (6000, 4200), facing=180), FAR),
    )
    assert aiming.arc(now(table, "x"), now(table, "a").at) == "front"
    assert orders(table)[-1].startswith("fire:x")
    assert aiming.arc(now(table, "x"), now(table, "a").at) != "front"


def test_it_turns_its_front_to_a_gun_that_it_cannot_answer():
    wood = feature("wood", north(1200), 200, 200)
    table = duel("m1 pinned", "t72", 1200, a_more={"facing": 180}, features=[wood])
    orders(table)
    assert aiming.arc(now(table, "a"), now(table, "x").at) == "front"


@pytest.mark.parametrize(("grade", "option"), [("B", "D"), ("A", "F")])
def test_with_one_command_point_a_tank_shoots_at_a_lorry_and_backs_away_from_hidden_guns(grade, option):
    tanks = [stand(f"x{n}", "t72", (5700 + 300 * n, 4680), "dug_in") for n in range(3)]
    red = group(*tanks, stand("lorry", "truck", (6700, 4550), "moved"))
    blue = group(stand("a", "m60", HERE), *wrecks(3), grade=grade, command_points=1)
    table = position(blue, red, defender="Red")
    assert orders(table)[-1].startswith(f"fire:lorry:{option}")
    while table.game.decision.side == "chance":
        table.do(1)
    orders(table)
    assert now(table, "a").at[1] < HERE[1]


def test_it_fires_to_the_side_and_keeps_its_front_to_a_gun():
    red = group(stand("lorry", "truck", (6800, 3000)), stand("x", "t72", north(1200), "dug_in"), *wrecks(3))
    table = position(group(stand("a", "m1", HERE)), red, defender="Red")
    assert orders(table)[-1].startswith("fire:lorry")
    assert aiming.arc(now(table, "a"), now(table, "x").at) == "front"


@pytest.mark.parametrize(("dug_in", "way"), [("west", 1), ("east", -1)])
def test_it_makes_for_the_group_that_is_not_dug_in(dug_in, way):
    places = {"west": (500, 5000), "east": (11_500, 5000)}
    red = [group(stand(id, "t72", at, *["dug_in"] * (id == dug_in))) for id, at in places.items()]
    table = position(group(stand("a", "m1", HERE)), red, defender="Red", wins_at_limit="Red")
    orders(table)
    assert (now(table, "a").at[0] - HERE[0]) * way > 300


def test_a_group_marches_as_one_towards_the_enemy():
    tanks = [stand(f"a{n}", "m60", (5200 + 400 * n, 1000)) for n in range(5)]
    table = position(group(*tanks, command_points=3), group(FAR), phase="march")
    orders(table)
    assert all(now(table, f"a{n}").at[1] > 4000 for n in range(5))


def test_a_march_finds_the_bridge():
    tanks = [stand(f"a{n}", "m60", (5600 + 400 * n, 1500)) for n in range(3)]
    ground = {"optional": ["river"], "river": [(0, 3000), (12_000, 3000)], "roads": [[(7500, 0), (7500, 12_000)]]}
    table = position(group(*tanks, command_points=3), group(FAR), phase="march", **ground)
    orders(table)
    assert max(now(table, f"a{n}").at[1] for n in range(3)) > 3200


@pytest.mark.parametrize(("gap", "place"), [(1900, "table"), (7000, "carried")])
def test_foot_get_out_before_contact_and_no_sooner(gap, place):
    table = duel("m113", "t72", gap, blue=[stand("foot", "rg", carrier="a")])
    orders(table)
    assert now(table, "foot").place == place


@pytest.mark.parametrize("foot", [(6251, 3000), (6800, 2700)], ids=["beside it", "a move away"])
def test_a_carrier_takes_up_its_foot_when_the_enemy_is_far_off(foot):
    table = position(group(stand("a", "m113", HERE), stand("foot", "rg", foot), grade="B"), group(FAR))
    orders(table)
    assert now(table, "foot").place == "carried"


def test_the_new_hq_is_a_vehicle_among_the_rest():
    lost, stray = stand("hq", "m1", HERE, "destroyed"), stand("stray", "m1", (500, 500))
    rest = stand("foot", "rg", (6400, 3000)), stand("tank", "m1", (6800, 3000)), stand("more", "rg", (7200, 3000))
    assert orders(position(group(lost, stray, *rest), group(FAR), phase="command")) == ["unit:tank"]


def test_it_deploys_out_of_the_sight_of_missiles_and_with_its_foot_unloaded():
    launchers = [stand(f"x{n}", "m901") for n in range(5)]
    table = scenario(
        {
            "width": 6000,
            "depth": 6000,
            "zone": "temperate",
            "features": [],
            "short_groups": True,
            "blue": {"groups": [group(*launchers, command_points=0)]},
            "red": {"groups": [group(stand("hq", "t72"), stand("a", "bmp2"), stand("foot", "rg"), command_points=0)]},
        }
    )
    table.game.apply("end")
    state = table.game.state
    assert now(table, "foot").place == "carried"
    assert state.near(0, now(table, "a").at, 2000)
    orders(table)
    assert now(table, "foot").place == "table"
    assert not table.game.state.near(0, now(table, "a").at, 2000)  # where a halted vehicle in the open is detected


# The air


def test_a_gunship_flies_on_and_keeps_beyond_the_flak():
    flak = stand("flak", "aaa_sp", (6300, 6000))
    table = position(
        group(stand("a", "m1", (6000, 1500), "done"), stand("gunship", "heli3"), grade="A", command_points=1),
        group(stand("x", "t72", (6000, 6000), "moved"), flak),
    )
    assert orders(table)[-1].startswith("fire:x")
    assert distance(now(table, "gunship").at, now(table, "flak").at) > 2250


def test_a_raid_goes_for_the_group_that_is_near_to_breaking():
    fresh, frail = entry("fresh", "t72 moved", (5000, 6500)), entry("frail", "t72 moved", (7000, 6500))
    blue = group(stand("a", "m1", HERE), stand("jet", "strike"))
    given = orders(position(blue, [group(fresh), group(frail, *wrecks(3))], phase="raid"))
    assert given[1].startswith("raid:frail:")


def test_a_strike_flight_is_not_spent_on_a_lorry():
    blue = group(stand("a", "m1", HERE), stand("jet", "strike"))
    sams = [stand(f"sam{n}", "sa6") for n in range(3)]
    table = position(blue, group(FAR, stand("lorry", "truck", (6000, 7000)), *sams), phase="raid")
    assert orders(table) == ["end"]


@pytest.mark.parametrize(("enemy", "flies"), [("strike", True), ("m_bar", False)])
def test_fighters_go_up_only_if_the_enemy_has_aircraft(enemy, flies):
    table = position(group(stand("a", "m1", HERE), stand("jet", "as")), group(FAR, stand("y", enemy)), phase="air")
    assert ("station" in orders(table)) == flies


def test_electronic_warfare_goes_up_ahead_of_a_raid_on_guarded_ground():
    blue = group(stand("a", "m1", HERE), stand("jet", "strike"), stand("jammer", "ewac"))
    table = position(blue, group(stand("x", "t72", north(3500)), stand("sam", "sa8", north(4000))), phase="air")
    assert orders(table)[:2] == ["unit:jammer", "station"]
