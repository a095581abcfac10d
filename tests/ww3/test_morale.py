"""Battle group morale, the retreat of a broken group, and the end of the game."""

import pytest

from tests.ww3.grounds import FAR
from tests.ww3.positions import feature, group, position, stand
from tests.ww3.shooting import HERE, LEVEL, entry, fire, north, play, points, shooters

MISS, PIN, REPULSE, KILL = ({"effect": 3, "result": face} for face in (1, 2, 4, 6))
TEST = "chance", "morale-d"


def twelve(first, states, y, **more):
    """A stand, and a row of eleven more of which some are pinned (P), repulsed (R), both (B) or destroyed (D)."""
    words = {"P": "pinned", "R": "repulsed", "B": "pinned repulsed", "D": "destroyed", "-": ""}
    rest = [entry(None, f"t72 {words[mark]}", (500 + 300 * n, y)) for n, mark in enumerate(states.ljust(11, "-"))]
    return group(first, *rest, **more)


def lorries(count, y, broken=0):
    return [group(stand(None, "truck", (11_500 - 300 * n, y)), broken=n < broken) for n in range(count)]


def shaken(states, x="t72", grade="C", others=2, broken=0, options=None, own=""):
    blue = twelve(stand("a", "t72", HERE), own, 500, grade="B" if grade == "A" else "C")
    red = twelve(entry("x", x, north(500)), states, 11_000, grade=grade)
    return position(blue, [red, *lorries(others, 11_500, broken)], options)


@pytest.mark.rule("ww3", "morale-a")
def test_the_fourth_repulsed_stand_brings_a_test():
    assert fire(shaken("RR"), **REPULSE).asks == ("Blue", "order")
    assert fire(shaken("RRR"), **PIN).asks == ("Blue", "order")
    assert fire(shaken("RR", "t72 repulsed"), **REPULSE).asks == ("Blue", "order")
    assert fire(shaken("RRR"), **REPULSE).do(5).says("morale-a").splitlines() == [
        "Battle group R1 tests its morale with 4 stands repulsed or destroyed, and holds.",
        "One die for the group (morale-d) passes on 5 or more (morale-e).",
    ]


@pytest.mark.rule("ww3", "morale-b")
@pytest.mark.parametrize(("states", "tests"), [("PPPP", False), ("PPPPP", True), ("BBBP", False), ("RRDPP", True)])
def test_the_sixth_pinned_or_repulsed_stand_brings_a_test_and_each_counts_once(states, tests):
    table = fire(shaken(states), **PIN)
    assert (table.asks == TEST) == tests
    assert not tests or "with 6 stands pinned or repulsed" in table.do(6).says("morale-b")


@pytest.mark.rule("ww3", "morale-a", "morale-b")
@pytest.mark.parametrize(
    ("options", "counted"),
    [({}, True), ({"losses_in_morale": False}, False), ({"as_printed": True, "losses_in_morale": True}, False)],
)
def test_losses_count_as_repulsed_unless_the_game_is_played_as_printed(options, counted):
    assert (fire(shaken("DDD", options=options), **KILL).asks == TEST) == counted
    assert (fire(shaken("DPPPP", options=options), **PIN).asks == TEST) == counted
    table = fire(shaken("RRRD", options=options), **REPULSE).do(6)
    assert ("5 stands repulsed or destroyed," if counted else "4 stands repulsed,") in table.says("morale-a")
    assert table.group("R1")["shaken"] == 4 + counted


@pytest.mark.rule("ww3", "morale-a")
def test_a_loaded_carrier_counts_twice():
    red = twelve(stand("x", "btr", north(500)), "RR", 11_000)
    red["stands"][-1] = stand("p", "rg", carrier="x")
    assert fire(position(group(stand("a", "t72", HERE)), red), effect=2, result=4).asks == TEST


@pytest.mark.rule("ww3", "morale-j")
@pytest.mark.parametrize("options", [{}, {"as_printed": True}])
def test_a_group_that_is_wiped_out_has_failed(options):
    table = fire(shaken("D" * 11, others=0, options=options), **KILL)
    assert table.game.result.winner == "Blue"
    assert "Red has lost the whole of Battle group R1, which counts as broken." in [
        line.text for line in table.lines("morale-j")
    ]


@pytest.mark.rule("ww3", "morale-c")
def test_a_group_tests_again_each_time_that_it_is_hurt_but_not_otherwise():
    assert fire(shaken("RRRR"), **MISS).asks == ("Blue", "order")
    table = fire(shaken("RRRR", options={"tactical_points": "per command point"}), **PIN).do(6)
    assert fire(table, effect=3, result=1).asks == TEST
    assert fire(shaken("", own="RRRR"), **PIN).asks == ("Blue", "order")
    assert fire(shaken("", own="RRRR"), initiative=(1, 6), **PIN).asks == TEST


@pytest.mark.rule("ww3", "morale-d", "morale-e")
@pytest.mark.parametrize(("grade", "score"), [("A", 3), ("B", 4), ("C", 5), ("D", 6)])
def test_one_die_decides_for_the_whole_group(grade, score):
    table = fire(shaken("RRRR", grade=grade), effect=3, result=4)
    held, broke = table.copy().do(score), table.do(score - 1)
    assert (held.asks, broke.asks) == (("Blue", "order"), ("Blue", "order"))
    assert [broke.group(id)["state"] for id in ("R1", "R2")] == ["broken", "waiting"]
    for table, broken in ((held, 0), (broke, 12)):
        assert sum(counter["stance"].get("broken", False) for counter in table.seen()["counters"]) == broken


def routed(*stands, command_points=3, x="t72", gap=1000, **file):
    """Blue's first group has broken."""
    blue = group(*stands or [stand("a", "t72", HERE)], broken=True, command_points=command_points)
    return position([blue, *lorries(2, 500)], group(stand("x", x, north(gap))), **file)


@pytest.mark.rule("ww3", "morale-f")
def test_a_broken_stand_comes_at_least_half_a_move_nearer_its_edge():
    table = routed(stand("a", "t55", HERE)).do("unit:a")
    for answer in ("move:6000,2502", "move:6900,2600", "move:6000,3500", "move:@180", "rest"):
        assert table.refusal(answer) == "morale-f"
    assert table.reason("move:6000,2502") == "A broken stand must come at least 500 m nearer its base edge."
    assert table.do("move:6000,2500").says("morale-f") == "T55/T62 a retreats 500 m to (6000, 2500)."
    assert table.refusal("unit:a")
    assert (points(table), table.do("end").at("a")) == (3, (6000, 2500))


@pytest.mark.rule("ww3", "morale-f")
def test_half_a_move_is_less_in_bad_going():
    table = routed(stand("a", "t55", HERE), features=[feature("LFA", HERE, 2000, 2000)]).do("unit:a")
    assert table.refusal("move:6000,2753") == "morale-f"
    assert table.do("move:6000,2750").at("a") == (6000, 2750)


@pytest.mark.rule("ww3", "morale-f")
def test_broken_stands_retreat_by_themselves_every_turn_and_leave_at_their_edge():
    carrier, foot = stand("c", "btr", (7000, 1500)), stand("p", "rg", carrier="c")
    table = routed(stand("a", "t55", HERE, "pinned"), carrier, foot, command_points=0).do("end")
    assert (table.at("a"), table.at("c")) == ((6000, 2000), (7000, 500))
    table.pass_to("Blue", "Tactical moves").do("end")
    assert (table.at("a"), table.at("c"), table.at("p")) == ((6000, 1000), "Left play", "Left play")


@pytest.mark.rule("ww3", "morale-f")
def test_red_retreats_north_and_a_stand_goes_round_what_it_cannot_cross():
    red = [group(stand("x", "btr", (6000, 9000)), broken=True), *lorries(2, 11_500)]
    wood = [feature("wood", (6000, 9400), 500, 300)]
    table = position(group(stand("a", "t72", HERE)), red, phasing="Red", features=wood).do("end")
    assert table.at("x")[1] >= 9500


@pytest.mark.rule("ww3", "morale-g")
def test_a_broken_group_cannot_open_fire_but_its_stands_reply():
    table = routed(stand("a", "t72", HERE), stand("m", "mortars", (6300, 3000)), stand("g", "m109"))
    assert table.refusal("unit:g") == "morale-g"
    assert table.copy().do("unit:m").refusal("shell:x") == "morale-g"
    assert table.do("unit:a").refusal("fire:x") == "morale-g"
    assert not [id for id in table.options if id.startswith("fire:")]
    assert shooters(play(routed(phasing="Red"), "unit:x", "fire:a", initiative=LEVEL)) == ["x", "a"]


@pytest.mark.rule("ww3", "morale-g")
def test_a_broken_groups_stands_off_the_table_cease_fire():
    red = twelve(stand("x", "t72", north(500)), "RRR", 11_000)
    red["stands"][-2:] = stand("s", "sa6"), stand("f", "as", None, "station")
    blue = group(stand("a", "t72", HERE), stand("c", "cas"))
    table = fire(position(blue, [red, *lorries(2, 11_500)]), **REPULSE).do(1)
    assert table.at("f") == "Off table"
    while table.when != (2, "Blue", "Air attacks"):
        table.do(6 if table.asks[0] == "chance" else "end")
    assert shooters(play(table, "unit:c", "raid:x")) == ["a", "c"]


@pytest.mark.rule("ww3", "morale-h")
def test_a_broken_groups_points_only_halt_its_stands():
    stands = stand("a", "t72", HERE), stand("c", "btr", (6300, 3000)), stand("p", "rg", carrier="c")
    table = routed(*stands, command_points=1)
    assert table.copy().do("unit:c").refusal("unload:6550,3000") == "morale-h"
    assert table.do("unit:a", "halt").says("morale-h") == "T64/T72 a is halted (1 CP)."
    assert points(table) == 0
    assert table.do("unit:c").refusal("halt") == "morale-h"
    table.do("move:6300,2500", "end")
    assert table.at("a") == HERE
    assert table.pass_to("Blue", "Tactical moves").do("end").at("a") == (6000, 1750)


@pytest.mark.rule("ww3", "morale-h")
@pytest.mark.parametrize(("phase", "type"), [("march", "t72"), ("air", "as"), ("raid", "cas")])
def test_a_broken_group_neither_marches_nor_flies(phase, type):
    def force(id, x, **more):
        return group(stand(None, "t72", (x, 3000)), stand(id, type, (x, 2500) if type == "t72" else None), **more)

    blue = [force("b", 6000, broken=True), force("c", 7000), *lorries(1, 500)]
    table = position(blue, group(stand("x", "t72", north(3000))), phase=phase)
    assert table.refusal("unit:b") == "morale-h"
    assert table.do("unit:c").asks[1] in ("route", "mission")


@pytest.mark.rule("ww3", "morale-i")
def test_a_retreating_stand_may_keep_its_front_to_the_enemy():
    assert routed().do("end").stance("a").get("facing", 0) == 0
    assert routed().do("unit:a", "move:6000,2000@10").stance("a")["facing"] == 10


@pytest.mark.rule("ww3", "morale-j")
@pytest.mark.parametrize(
    ("others", "broken", "lost"), [(0, 0, True), (1, 0, True), (2, 0, False), (2, 1, True), (3, 1, True), (4, 1, False)]
)
def test_a_side_loses_when_half_its_groups_have_failed(others, broken, lost):
    table = fire(shaken("RRR", others=others, broken=broken), **REPULSE)
    assert not table.copy().do(5).game.over
    assert table.do(4).game.over == lost
    assert not lost or (table.game.result.winner, table.game.log()[-1].rule) == ("Blue", "morale-j")


@pytest.mark.rule("ww3", "morale-j")
@pytest.mark.parametrize(("dice", "winner"), [((1, 1), None), ((1, 6), "Blue"), ((6, 1), "Red")])
def test_both_sides_test_before_the_game_ends_and_both_failing_is_a_draw(dice, winner):
    table = fire(shaken("RRR", others=0, own="RRR"), initiative=LEVEL, **REPULSE)
    assert table.do(*dice).game.result.winner == winner


def at_the_limit(blue, red, **file):
    return position(blue, red, rounds=3, round=3, phasing="Red", **file).do("end").game.result


def army(y, *lost, **more):
    """100 points at grade C: an M109 at 40, two T55 at 25 and two mortars at 5."""
    types = "m109", "t55", "t55", "mortars", "mortars"
    places = [None, *((1000 * n, y) for n in range(1, 5))]
    return group(*(stand(None, types[n], places[n], *["destroyed"] * (n in lost)) for n in range(5)), **more)


@pytest.mark.rule("ww3", "house-a")
@pytest.mark.parametrize(
    ("blue", "red", "winner"),
    [((), (), None), ((3,), (), None), ((), (3,), None), ((3, 4), (), "Red"), ((3, 4), (1,), "Blue")],
)
def test_at_the_limit_the_smaller_share_lost_wins_by_more_than_5_points(blue, red, winner):
    assert at_the_limit(army(500, *blue), army(11_500, *red)).winner == winner


@pytest.mark.rule("ww3", "house-a")
def test_shares_go_by_price_and_a_broken_group_is_lost_in_full():
    # Blue loses 25 of 100. Red loses 40 of 300, or with its grade D group broken as well, 90.
    def red(broken):
        return [army(11_500, 0), army(11_000, grade="B"), army(10_500, grade="D", broken=broken)]

    result = at_the_limit(army(500, 1), red(False))
    assert (result.winner, result.reason) == ("Red", "Blue has lost 25% of its points and Red 13.3%.")
    assert at_the_limit(army(500, 1), red(True)).winner is None
    assert at_the_limit(army(500, 3), red(True)).winner == "Blue"


@pytest.mark.rule("ww3", "house-a")
def test_the_game_ends_only_when_both_sides_have_had_the_last_round():
    assert not position(army(500), army(11_500), rounds=3, round=3).do("end").game.over
    assert not position(army(500), army(11_500), rounds=3, round=2, phasing="Red").do("end").game.over
    assert at_the_limit(army(500), army(11_500, 1), wins_at_limit="Red").winner == "Red"


def supported(red_states="RRRR", own="", phase="raid", broken=False, x="t72"):
    """Blue also has a flight `f` and a battery `g`."""
    blue = twelve(stand("a", "t72", HERE), own, 500)
    blue["stands"][-2:] = stand("f", "strike"), stand("g", "m109")
    red = twelve(entry("x", x, north(500)), red_states, 11_000, broken=broken)
    return position(blue, [red, *lorries(2, 11_500)], phase=phase)


@pytest.mark.rule("ww3", "morale-c")
def test_a_raid_or_a_barrage_brings_a_test_too_but_a_broken_group_tests_no_more():
    assert play(supported(), "unit:f", "raid:x", effect=4, result=2).asks == TEST
    assert play(supported(phase="tactical"), "unit:g", "shell:x", effect=5, result=2).asks == TEST
    assert fire(supported(phase="tactical", broken=True), **PIN).asks == ("Blue", "order")


@pytest.mark.rule("ww3", "results-t")
@pytest.mark.parametrize(("face", "tests"), [(4, False), (6, True)])
def test_a_flight_that_is_shot_down_brings_a_test_and_one_that_is_driven_off_does_not(face, tests):
    table = play(supported("", "DDDD", x="sa8"), "unit:f", "raid:x", effect=5, result=face)
    assert (table.asks == TEST) == tests


@pytest.mark.rule("ww3", "morale-g")
def test_a_broken_group_shoots_at_a_raid_from_the_table_but_not_from_behind_it():
    red = group(stand("x", "vulcan", (6000, 5000)), stand("s", "sa6"), broken=True)
    blue = group(stand("a", "t72", HERE), stand("f", "cas"))
    table = position(blue, [red, *lorries(2, 5900)], phase="raid", depth=6000)
    assert shooters(play(table, "unit:f", "raid:x")) == ["x", "f"]


@pytest.mark.rule("ww3", "morale-f")
def test_a_broken_stand_must_still_roll_to_cross_an_obstacle():
    table = routed(obstacles=[{"at": (6000, 2500), "kind": "anti-tank"}], defender="Red")
    assert table.do("unit:a", "move:6000,2000").asks == ("chance", "engineering-g")
    assert table.do(3).at("a")[1] >= 2749


def fleeing(at, *others, **file):
    """Blue's first group has broken, and two sound groups keep the game going."""
    return position([group(stand("a", "t72", at), *others, broken=True), *lorries(2, 6000)], FAR, **file)


@pytest.mark.rule("ww3", "morale-f")
def test_a_broken_stand_on_its_edge_leaves_with_its_passenger():
    t = fleeing((3000, 3000), stand("b", "m113", (5000, 0)), stand("f", "rg", None, carrier="b")).do("end")
    assert [each.place for each in t.game.state.stands[:3]] == ["table", "gone", "gone"]
    assert [line.counters for line in t.lines("morale-f")] == [["b"], ["f"], ["a"]]
    assert t.at("a") == (3000, 1750)


@pytest.mark.rule("ww3", "morale-f")
def test_a_broken_stand_that_is_walled_in_goes_as_far_as_it_can_or_stays():
    def walled(y):
        return fleeing((3000, y), river=[(0, 2000), (12_000, 2000)])

    t = walled(2400).do("unit:a")
    assert t.refusal("move:3000,2300") == t.refusal("rest") == "morale-f"
    assert t.do("move:3000,2126").at("a") == (3000, 2126)
    t = walled(2126)
    assert t.copy().do("end").says("morale-f").endswith("a has no way back.")
    assert t.do("unit:a").refusal("move:3000,2127") == "morale-f" and t.options == ["rest", "halt"]
    assert t.copy().do("rest").at("a") == (3000, 2126)
    assert t.do("move:3100,2126").at("a") == (3100, 2126)


@pytest.mark.rule("ww3", "morale-f", "ground-p")
def test_a_broken_stand_makes_for_a_bridge():
    t = fleeing((3000, 2126), river=[(0, 2000), (12_000, 2000)], roads=[[(3300, 0), (3300, 12_000)]]).do("end")
    assert t.at("a")[1] < 1875


@pytest.mark.rule("ww3", "morale-f", "morale-h", "morale-g")
def test_a_broken_stand_is_offered_the_longest_ways_back_and_nothing_but_a_halt():
    t = fleeing((3000, 3000)).do("unit:a")
    gains = [3000 - option.value.path[-1][1] for option in t.game.decision.options[:-1]]
    assert gains == pytest.approx([1250, 1175, 1175, 958, 958, 625, 625], abs=1)
    assert [t.refusal(answer) for answer in ("move:3000,1749", "move:south", "load:a", "smoke:1,1")] == [
        "move-b",
        "house-c",
        "morale-h",
        "morale-g",
    ]
    t = fleeing((3000, 300)).do("unit:a")
    assert {option.value.path[-1][1] for option in t.game.decision.options[:-1]} == {0}


@pytest.mark.rule("ww3", "morale-f", "tactical-o")
def test_a_carrier_that_retreats_leaves_its_foot_to_their_own_fate():
    t = fleeing((3000, 3000), stand("b", "m113", (5000, 100)), stand("f", "rg", (5000, 360), carrier="b"))
    assert t.do("unit:b", "move:5000,0").game.state.stands[2].carrier is None


@pytest.mark.rule("ww3", "morale-g")
def test_a_group_that_breaks_calls_its_flights_home():
    red = group(
        stand("x", "t72", north(500)),
        stand("y", "as", None, "station"),
        *[stand(None, "t72", (400 * n, 11_000), "repulsed") for n in (1, 2, 3)],
    )
    t = fire(position(group(stand("a", "t72", HERE)), [red, *lorries(2, 11_500)]), **KILL).do(1)
    assert t.at("y") == "Off table" and t.says("morale-g").endswith("y leaves its station.")


@pytest.mark.rule("ww3", "tactical-i", "morale-g")
def test_a_stand_whose_group_breaks_under_the_reply_loses_its_move():
    blue = twelve(stand("a", "t72", HERE), "PPPPP", 500, grade="B")
    t = position([blue, *lorries(2, 6000)], group(stand("x", "t72", north(500))))
    play(t, "unit:a", "fire:x:D", initiative=LEVEL, effect=(1, 3), result=(1, 3)).do(1)
    assert t.asks == ("Blue", "order") and "loses the move" in t.says("results-n")


@pytest.mark.rule("ww3", "morale-j", "house-a")
def test_the_score_is_the_share_that_the_enemy_has_lost_and_all_of_an_army_that_breaks():
    t = fire(shaken("RRR", others=1, own="DDD"), **KILL).do(1)
    assert (t.game.result.scores, t.game.result.reason) == (
        {"Blue": 100, "Red": 25},
        "1 of Red's 2 battle groups broke.",
    )
    assert fire(shaken("RRR", others=0), **KILL).do(1).game.result.reason == "Red's battle group broke."


@pytest.mark.rule("ww3", "morale-j", "results-t")
def test_a_group_with_as_many_flights_spent_as_stands_lost_is_not_wiped_out():
    def broken(spent):
        red = group(stand("x", "t72", north(500)), *[stand(None, "strike", None, "gone")] * spent)
        return (
            fire(position(group(stand("a", "t72", HERE)), [red, *lorries(2, 11_500)]), **KILL)
            .game.state.commands[1]
            .broken
        )

    assert (broken(0), broken(1)) == (True, False)


@pytest.mark.rule("ww3", "morale-f")
def test_half_a_move_back_is_measured_towards_the_edge_to_the_metre():
    t = fleeing((3000, 3000)).do("unit:a")
    assert t.refusal("move:3000,2377") == t.refusal("move:3800,2400") == t.refusal("move:@90") == "morale-f"
    assert "625 m" in t.reason("move:@90") and t.do("move:3000,2376").at("a") == (3000, 2376)
