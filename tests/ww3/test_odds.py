"""The board's forecasts, against examples worked by hand and against every throw of the dice."""

from fractions import Fraction
from random import Random

import pytest

from tests.ww3.positions import feature, group, position, stand
from tests.ww3.shooting import HERE, NIGHT, chances, duel, entry, north, outcomes, shown
from wartable.games.ww3.rules import aiming, odds, raids


def out_of_36(_nothing, pins, repulses, destroys, fires=1):
    return tuple(fires * Fraction(count, 36) for count in (36, pins, repulses, destroys))


def agreed(table, answer):
    """The forecast of a listed answer must be what the dice bring about. Gives their outcomes."""
    forecast, found = table.forecast(answer), outcomes(table.do(answer))
    for volley in filter(None, (forecast["out"], forecast["back"])):
        exact = [float(chance) for chance in chances(found, volley["shooter"])]
        assert [volley[key] for key in ("fires", "pins", "repulses", "destroys")] == pytest.approx(exact, abs=1e-12)
    return found


def once_fired(table, answer):
    """Detection and initiative are behind it, so the odds are out of 36. The stand has orders to ask."""
    table.do("orders:ask:a", answer, 6, 1, 6, 1)
    return chances(agreed(table, table.options[0]), "a")


@pytest.mark.rule("ww3", "effect-a", "effect-j", "results-b", "results-c", "results-d")
@pytest.mark.parametrize(("facing", "odds"), [(180, (6, 9, 11, 10)), (90, (1, 5, 9, 21))])
def test_a_heavy_gun_at_a_t72(facing, odds):
    assert once_fired(duel("m1a1", "t72", x_more={"facing": facing}).do("unit:a"), "fire:x") == out_of_36(*odds)


@pytest.mark.rule("ww3", "effect-d", "effect-e", "results-c")
def test_a_t55_on_the_move_at_a_challenger_in_cover():
    blue = group(stand("a", "t55", HERE), traits=["mobile"])
    red = group(stand("x", "challenger", north(500)), grade="B")
    table = position(blue, red, features=[feature("wood", (6000, 4000), 1000, 600)]).do("unit:a", "move:6000,3100")
    assert once_fired(table, "fire:x:C") == out_of_36(30, 5, 1, 0)


@pytest.mark.rule("ww3", "initiative-d", "initiative-f", "initiative-i", "initiative-j", "detection-g")
def test_a_halted_m1a1_against_a_t72_that_has_moved():
    table = duel("m1a1", "t72 moved", 1200, "BC").do("unit:a")
    forecast, found = table.forecast("fire:x:B"), agreed(table, "fire:x:B")

    def chance(holds):
        return sum(share for shots, share in found.items() if holds({who: effect for who, _, effect in shots}))

    alone, both, beaten = Fraction(13, 18), Fraction(29, 108), Fraction(1, 108)
    assert [chance(lambda shots, who=who: set(shots) == set(who)) for who in ("a", "ax", "x")] == [alone, both, beaten]
    assert shown(forecast["out"])[::3] == chances(found, "a")[::3] == (alone + both, Fraction(535, 1944))
    assert shown(forecast["back"])[::3] == chances(found, "x")[::3] == (beaten + both, Fraction(5, 216))
    assert chance(lambda shots: [*shots.values()] == ["destroyed"] * 2) == Fraction(145, 23328)


@pytest.mark.rule("ww3", "detection-d", "detection-g")
def test_an_m901_at_a_woods_edge_against_a_t72_at_3000_m():
    table = duel("m901", "t72 moved", 3000, "BC", features=[feature("wood", (6000, 2800), 1000, 500)]).do("unit:a")
    forecast, found = table.forecast("fire:x:B"), agreed(table, "fire:x:B")
    assert shown(forecast["out"]) == chances(found, "a") == out_of_36(15, 11, 7, 3, fires=Fraction(1, 2))
    assert (chances(found, "a")[3], chances(found, "x")[0], forecast["out"]["detects"]) == (Fraction(1, 24), 0, 0.5)


@pytest.mark.rule("ww3", "effect-h", "results-h")
@pytest.mark.parametrize(("markers", "odds"), [(0, (21, 9, 5, 1)), (3, (6, 9, 11, 10))])
def test_a_medium_barrage_on_rifles_at_a_towns_edge(markers, odds):
    town = [feature("BUA", (6000, 3550), 600, 500)]
    table = duel("t72", "rg moved", 100, x_more={"markers": markers}, blue=[stand("g", "m_bar")], features=town)
    assert shown(table.do("unit:g").forecast("shell:x")["out"]) == out_of_36(*odds)
    assert chances(agreed(table, "shell:x"), "g") == out_of_36(*odds)


@pytest.mark.rule("ww3", "results-e", "results-f")
@pytest.mark.parametrize(("escorts", "odds"), [(0, (26, 7, 3, 0)), (1, (33, 3, 0, 0))])
def test_a_point_defence_sam_at_an_armoured_flight(escorts, odds):
    blue = [stand("f", "cas_armoured"), *[stand("e", "ewac", None, "station")] * escorts]
    table = duel("t72", "sa8", 3750, "BC", x_more={"order": "ask"}, blue=blue, phase="raid")
    table.do("unit:f", "raid:x:6000,5500")
    detected = out_of_36(*odds, fires=Fraction(5, 6))
    assert shown(table.forecast("unit:x")["out"]) == detected
    assert chances(outcomes(table.do("unit:x")), "x") == detected


def worn(random, id, types, at):
    """A stand in some state or other."""
    status = [word for word in ("moved", "moved", "fire", "pinned", "repulsed") if random.random() < 0.3]
    more = {"markers": random.choice((0, 0, 1, 2)), "facing": random.randrange(360)}
    return entry(id, " ".join([random.choice(types.split()), *status]), at, **more)


def some_attack(seed, verb, phase, blue, red, **file):
    """Positions are drawn until the stand `a` has such an attack."""
    random = Random(f"{verb}/{seed}")
    while True:
        at = north(random.choice((100, 400, 900, 1400)))
        kind = random.choice(("wood", "BUA", "rise", None, None))
        ground = [feature(kind, (at[0], at[1] + (200 if kind != "rise" else -50)), 700, 500)] if kind else []
        ours = [group(*stands, grade=random.choice("ABCD")) for stands in blue(random)]
        theirs = group(*red(random, at), grade=random.choice("ABCD"))
        table = position(ours, theirs, phase=phase, features=ground, **file)
        if table.game.decision.find("unit:a") and (found := [id for id in table.do("unit:a").options if verb in id]):
            return table, random.choice(found)


@pytest.mark.rule("ww3", "initiative-j")
@pytest.mark.parametrize("seed", range(6))
def test_the_forecast_of_an_exchange_is_what_the_dice_do(seed):
    types = "t72 t55 m1 m2 bmp1 strv103 ig_atgw rg_lm heli2 m901"

    def blue(random):
        return [[stand("hq", "t72", (5000, 2000)), worn(random, "a", types, HERE)]]

    agreed(*some_attack(seed, "fire:x", "tactical", blue, lambda random, at: [worn(random, "x", types, at)]))


@pytest.mark.rule("ww3", "army-i", "detection-a")
@pytest.mark.parametrize("seed", range(6))
def test_the_forecast_of_a_barrage_is_what_the_dice_do(seed):
    def blue(random):
        guns, spotter = worn(random, "a", "l_bar m109 m110 mlrs", None), stand("hq", "rg", HERE)
        return [[spotter], [guns]] if seed % 2 else [[spotter, guns]]

    agreed(*some_attack(seed, "shell:x", "tactical", blue, lambda random, at: [worn(random, "x", "rg t55 m2", at)]))


@pytest.mark.rule("ww3", "sequence-n", "sequence-o", "types-v")
@pytest.mark.parametrize("seed", range(4))
def test_the_forecast_of_a_raid_allows_for_the_fire_that_meets_it(seed):
    """The target is a defender too, and so may give itself away. Odd seeds raid the guns behind the table."""

    def blue(random):
        flight, hq = stand("a", random.choice(("strike", "cas_armoured"))), stand("hq", "t72", HERE)
        return [[hq], [flight]] if seed == 3 else [[hq, flight]]

    def red(random, at):
        if seed % 2:
            return [stand("g", "m109"), worn(random, "s", "sa8 sa6", None), stand("t", "aaa_sp")]
        return [stand("x", "vulcan", at), stand("s", "as", None, "station")]

    table, answer = some_attack(seed, "raid:g" if seed % 2 else "raid:x", "raid", blue, red)
    note, found = table.forecast(answer)["notes"][-1], agreed(table, answer)
    lost, driven = (
        sum(chance for shots, chance in found.items() if any(shot[1:] == ("a", effect) for shot in shots))
        for effect in ("destroyed", "repulsed")
    )
    assert f"destroys it {float(lost):.0%} of the time and drives it off {float(driven):.0%}" in note


@pytest.mark.rule("ww3", "sequence-l")
@pytest.mark.parametrize(
    ("flight", "enemy"),
    [
        ("as", stand("y", "as", None, "station", "fire", "pinned", markers=1)),
        ("as", stand("y", "heli2", (7000, 2000))),
        ("ewac", stand("y", "sa8", (7000, 4000), facing=90)),
        ("ewac", stand("y", "sa6")),
    ],
)
def test_the_forecast_of_an_exchange_from_a_station_is_what_the_dice_do(flight, enemy):
    blue = [group(stand("hq", "t72", HERE)), group(stand("a", flight), grade="B")]
    table = position(blue, group(stand("x", "t72", north(500)), enemy), phase="air", depth=6000)
    assert chances(agreed(table.do("unit:a", "station"), "fire:y"), "a")[3] > 0


@pytest.mark.parametrize(("a", "answer"), [("c_battery", "shell:x"), ("mortars", "shell:x"), ("mortars", "fire:x:D")])
def test_the_forecast_of_counter_battery_and_mortar_fire_is_what_the_dice_do(a, answer):
    blue = [stand("g", a, (6400, 3000) if a == "mortars" else None, "pinned")]
    table = duel("t72", "mortars fire moved", 800, "BD", blue=blue).do("unit:g")
    assert chances(agreed(table, answer), "g")[3] > 0


@pytest.mark.rule("ww3", "results-r", "sequence-n")
def test_the_forecast_of_a_raid_allows_for_a_pin_that_a_later_shot_may_lift():
    red = [stand("s", "sa8", (7000, 4000)), stand("t", "vulcan", (5000, 4000))]
    table = duel("t72", "t72", blue=[stand("f", "cas", None, "pinned", markers=1)], red=red, phase="raid")
    assert chances(agreed(table, table.do("unit:f").options[0]), "f")[3] > 0


@pytest.mark.rule("ww3", "types-v")
def test_the_forecast_of_a_shot_at_a_raid_off_the_table_allows_for_initiative():
    red = [stand("g", "m109"), stand("s", "aaa_sp", order="ask")]
    table = duel("t72", "t72", blue=[stand("f", "strike")], red=red, phase="raid", **NIGHT).do("unit:f", "raid:g")
    assert chances(agreed(table, "unit:s"), "s") == out_of_36(21, 9, 5, 1, fires=Fraction(15, 36))


@pytest.mark.rule("ww3", "initiative-j", "effect-c", "detection-g", "sequence-n")
def test_a_stand_with_no_shot_never_fires_and_a_target_that_fires_at_a_raid_shows_it():
    state = duel("truck", "t72").game.state
    out, back = (aiming.aim(state, state.stands[a], state.stands[b]) for a, b in ((0, 2), (2, 0)))
    assert odds.who_fires(state, out, back)[::2] == odds.who_fires(state, back, out)[1:] == (0, 0)
    for status, bonuses in (("vulcan moved", {0, 1}), ("vulcan moved fire", {1})):
        t = duel("t72", status, 3750, blue=[stand("f", "cas")], red=[stand("s", "sa8", (7000, 7000))], phase="raid").do(
            "unit:f"
        )
        attack = t.game.decision.options[0].value
        raid = odds.of_raid(t.game.state, attack, raids.defenders(t.game.state, attack.shooter, False))
        assert {aim.look.bonus for _, aim in raid.attacks} == bonuses
        assert raid.destroyed + raid.driven_off + sum(chance for chance, _ in raid.attacks) == pytest.approx(1)
