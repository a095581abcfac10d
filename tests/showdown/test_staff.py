"""The staff in small positions where the right choice is plain. components.py has the map and the counters."""

import wartable
from tests.showdown.positions import position
from tests.tables import chain

CITIES = {"0305": "city", "0705": "city", "1305": "city", "1705": "city"}
TOWNS = {"0814": "clear town", "1214": "clear town"}
LAST_TURN = 6
IN_THE_CITIES = "IN-INF1 0305, IN-INF2 0705, IN-INF3 1305, IN-INF4 1705"
BESIDE_THE_CITIES = "IN-INF1 0306, IN-INF2 0706, IN-INF3 1306, IN-INF4 1706"
RIVER = {
    f"{line:02}09-{other:02}{place:02}": "river"
    for line in range(1, 20)
    for other, place in [(line, 10), *([(line - 1, 10), (line + 1, 10)] if line % 2 else [])]
    if 1 <= other <= 19
}


def choice(table):
    return str(wartable.bot("staff", 1).choose(table.game))


def play_turn(table, die=3):
    """The staff answers for both sides until the player turn is over. Returns its answers."""
    staff, answers, turn = wartable.bot("staff", 1), [], table.when[:2]
    while not table.game.over and (table.game.state.turn, table.game.state.phasing) == turn:
        if table.game.decision.side == "chance":
            table.game.apply(die)
        else:
            answers.append(str(staff.choose(table.game)))
            table.game.apply(answers[-1])
    return answers


def test_it_attacks_at_good_odds_and_not_at_bad():
    assert choice(position("IN-ARM1 1011, IN-ARM2 1109, PA-INF1 1010", "combat")) == "hex:1010"
    assert choice(position("IN-ENG1 1011, PA-INF1 1010", "combat", ground={"1010": "mountain"})) == "end"


def test_it_closes_every_retreat_before_it_attacks():
    table = position("IN-MEC1 1013, IN-MEC2 1113, PA-INF1 1010")
    play_turn(table, die=1)  # a retreat result
    assert table.health("PA-INF1") != "full"


def test_it_spends_a_marker_that_moves_the_column_and_not_one_that_cannot():
    units = "IN-ARM1 1011, IN-ARM2 1109, IN-ARM3 0910, PA-INF1 1010"
    close = position(units, "combat", india="artillery+6").declare("1010", "IN-ARM1")
    assert "marker:artillery+6" in play_turn(close)[:2]
    crushing = position(units, "combat", india="artillery+6").declare("1010", "IN-ARM1", "IN-ARM2", "IN-ARM3")
    assert "marker:artillery+6" not in play_turn(crushing)


def test_it_bombards_the_weak_unit_in_the_open_and_does_not_risk_friendly_fire():
    units, ground = "IN-INF1 1016, PA-BDE1 1005, PA-INF1 0505", {"0505": "mountain"}
    assert choice(position(units, "bombardment", ground=ground, india="aircraft+5 aircraft+5")) == "hex:1005"
    assert choice(position("IN-INF1 0506, PA-INF1 0505", "bombardment", ground=ground, india="artillery+2")) == "end"


def test_a_sam_fires_at_aircraft():
    table = position("IN-INF1 1016, PA-INF1 1010, PA-SAM1 1008", "bombardment", india="aircraft+5")
    assert choice(table.bombard("1010", "aircraft+5")) == "fire:1"


def test_it_stands_in_a_city_and_gives_ground_in_the_open():
    def answer(ground):
        table = position("IN-ARM1 1011, PA-INF1 1010", "combat", result="D2", ground=ground)
        return choice(table.attack("1010", "IN-ARM1"))

    assert answer({"1010": "city"}) == "stand"
    assert answer({}).startswith("retreat:")


def test_the_cheaper_unit_takes_the_loss():
    table = position("IN-ARM1 1011, IN-INF1 1109, PA-INF1 1010", "combat", result="Ex")
    assert choice(table.attack("1010", "IN-INF1", "IN-ARM1")) == "unit:IN-INF1"


def test_it_advances_into_a_town_that_it_must_take_back():
    table = position("IN-INF1 0815, PA-INF1 0814", "combat", result="D2", ground=TOWNS, turn=LAST_TURN)
    table.attack("0814", "IN-INF1")
    table.do(table.options[0])
    assert play_turn(table)[:2] == ["unit:IN-INF1", "hex:0814"]


def test_india_waits_outside_a_lone_city_and_enters_four_together():
    lone = position("IN-INF1 0306, PA-GAR1 1901", ground=CITIES)
    play_turn(lone)
    assert lone.at("IN-INF1") != "0305"
    together = position(f"{BESIDE_THE_CITIES}, PA-GAR1 1001", ground=CITIES)
    play_turn(together)
    assert {together.at(f"IN-INF{n}") for n in range(1, 5)} == set(CITIES)


def test_a_mobile_unit_is_held_back_to_enter_the_city_that_a_kill_empties():
    units = "IN-INF1 0305, IN-INF2 0705, IN-INF3 1305, IN-INF4 1706, IN-INF5 1704, IN-BDE1 1708, PA-INF1 1705"
    table = position(units, ground=CITIES, result="De", turn=LAST_TURN)
    play_turn(table)
    assert table.at("IN-BDE1") == "1705"


def test_india_garrisons_the_town_that_a_raider_can_reach():
    table = position(f"{IN_THE_CITIES}, IN-INF5 0816, PA-BDE1 0509", ground=CITIES | TOWNS, turn=LAST_TURN)
    play_turn(table)
    assert table.at("IN-INF5") == "0814"


def test_pakistan_raids_two_empty_towns_in_the_last_turn():
    table = position("PA-ARM1 0910, PA-BDE1 1010, IN-INF1 1919", ground=TOWNS, turn=LAST_TURN, phasing="Pakistan")
    play_turn(table)
    assert table.game.result.winner == "Pakistan"


def test_pakistan_garrisons_a_city_before_a_dash_can_reach_it():
    table = position("PA-INF1 0703, IN-ARM1 0711", ground={"0705": "city"}, phasing="Pakistan")
    play_turn(table)
    assert table.at("PA-INF1") == "0705"


def test_engineers_bridge_a_river_that_bars_the_way():
    table = position(
        "IN-INF1 1010, IN-INF2 1011, IN-ARM1 1012, IN-ENG1 1013, PA-INF1 1002", ground={"1002": "city"}, sides=RIVER
    )
    assert choice(table) == "lay:IN-ENG1"


def test_engineers_repair_a_bridge_on_the_way():
    sides = RIVER | chain("road", "1012", "1011", "1010") | {"1009-1010": "river road"}
    blown = {"blown": ["1009-1010"]}
    assert choice(position("IN-ARM1 1012, IN-ENG1 1013", ground={"1002": "city"}, sides=sides, bridges=blown)) == (
        "repair:IN-ENG1"
    )


def test_pakistan_blows_a_bridge_unless_its_own_army_has_still_to_cross():
    def answer(pakistanis):
        table = position(f"IN-BDE1 1012, {pakistanis}", sides=RIVER | {"1009-1010": "river road"})
        return choice(table.move("IN-BDE1", "1010"))

    assert answer("PA-INF1 1007") == "blow"
    assert answer("PA-ARM1 1211, PA-ARM2 1210") == "leave"


def test_pakistan_ends_the_game_when_it_is_winning():
    units = "PA-INF1 0814, PA-INF2 1214, IN-ARM1 0305"
    table = position(units, "combat", ground=CITIES | TOWNS, turn=4, phasing="Pakistan", released=True)
    play_turn(table)
    assert (table.game.result.winner, table.game.state.turn) == ("Pakistan", 4)


def test_pakistan_does_not_end_a_game_that_it_is_losing():
    units = f"{IN_THE_CITIES}, IN-ARM1 1010, PA-INF1 1001"
    table = position(units, "combat", ground=CITIES | TOWNS, turn=5, phasing="Pakistan", released=True)
    assert "strike" not in play_turn(table)


def test_india_strikes_the_best_unit_and_never_a_city_that_it_needs():
    freed = {"strikes": 1}
    table = position("IN-INF1 1019, PA-ARM1 0705, PA-INF1 1001, PA-ARM2 1003", "combat", ground=CITIES, pakistan=freed)
    answers = play_turn(table)
    assert answers[:2] == ["strike", "hex:1003"]
    assert table.health("PA-ARM1") == "full"
