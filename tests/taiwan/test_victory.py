"""S12.0, 18.2 and 21.5: victory points and verdicts."""

import pytest

from tests.taiwan.field import Table, field
from tests.taiwan.positions import position, terms_of
from wartable.games.taiwan.rules import installations

GARRISON = {"ROC-6-B": "3311"}


def ending(name, held="", units=GARRISON, **more):
    """The verdict of a short scenario in which the PRC holds some hexes."""
    terms = terms_of(name) | {"forces": None, "control": dict.fromkeys(held.split(), "PRC")}
    result = position(units, step="victory", turn=4, **terms, **more).game.result
    return f"{result.winner or ''} {result.level.removesuffix(' victory')}".strip()


@pytest.mark.rule("taiwan", "18.2-s", "18.2-t", "18.2-u", "18.2.1-e", "18.2.1-f")
@pytest.mark.parametrize(
    ("held", "verdict"),
    [
        ("1612 1714 1811 3306", "Allies major"),
        ("2308", "Allies minor"),
        ("2308 2118", "draw"),
        ("2219", "draw"),
        ("1513 1910", "draw"),
        ("1513 1613 2308", "PRC minor"),
        ("1513 1613 1614 1910", "PRC minor"),
        ("1513 1613 1614 2219 2308", "PRC major"),
    ],
)
def test_the_verdict_at_kaohsiung(held, verdict):
    assert ending("kaohsiung", held) == verdict


@pytest.mark.rule("taiwan", "18.2.2-f", "18.2.2-g")
@pytest.mark.parametrize(
    ("held", "verdict"),
    [
        ("3616", "Allies minor"),
        ("3306 3408", "draw"),
        ("3306 3408 3616", "PRC minor"),
        ("3306 3408 3308 3508", "PRC minor"),
        ("3306 3408 3308 3508 3616", "PRC major"),
    ],
)
def test_the_verdict_at_taichung(held, verdict):
    assert ending("taichung", held) == verdict


@pytest.mark.rule("taiwan", "18.2.3-e", "18.2.3-f")
@pytest.mark.parametrize(
    ("held", "verdict"),
    [
        ("5011 4713 4415", "Allies minor"),
        ("4207 5011 4713", "draw"),
        ("4207 4608 4415", "PRC minor"),
        ("4207 4608 4709 5011 4415", "PRC major"),
    ],
)
def test_the_verdict_at_taipei(held, verdict):
    assert ending("taipei", held) == verdict


@pytest.mark.rule("taiwan", "18.2-v")
def test_destroying_every_roc_unit_is_worth_a_level():
    dead = {"ROC-6-B": "eliminated", "USA-82-1": "1714", "ROC-6-C": {"turn": 5}}
    assert ending("kaohsiung", "1513", dead) == "PRC minor"
    assert ending("kaohsiung", "1513", dead | {"ROC-6-D": "1614"}) == "draw"
    assert ending("kaohsiung", "1513 1613 1614 2219 2308", dead) == "PRC major"


@pytest.mark.rule("taiwan", "18.2-w")
def test_a_beachhead_hex_in_roc_hands_is_worth_a_level():
    assert ending("kaohsiung", "1513", overrun=["1612"]) == "Allies minor"
    assert ending("kaohsiung", "1513 1612", overrun=["1612"]) == "draw"
    assert ending("kaohsiung", overrun=["1612"]) == "Allies major"
    more = {"ground": {"1503": "flat beach", "1903": "urban"}, "objectives": {"major": 3, "minor": 2}}
    t = field("R1 inf 1504", "second_movement", turns=2, beachheads={"1503": "PRC"}, control={"1903": "PRC"}, **more)
    result = t.move("R1", "1503").pass_to_the_end()
    assert (result.winner, result.level, "(18.2-w)" in result.reason) == ("Allies", "minor victory", True)
    assert t.lines("S12.1.1-a") == []


@pytest.mark.rule("taiwan", "18.2.1-a", "18.2.2-a", "18.2.3-a")
@pytest.mark.parametrize(
    ("name", "start", "inside", "beyond"),
    [
        ("kaohsiung", "2309", "24", "2509"),
        ("taichung", "2610", "25", "2409"),
        ("taichung", "4107", "42", "4307"),
        ("taipei", "4107", "40", "3907"),
    ],
)
def test_nobody_leaves_a_short_scenarios_play_area(name, start, inside, beyond):
    t = position({"ROC-6-269": start}, step="second_movement", rows=terms_of(name)["rows"]).do("unit:ROC-6-269")
    assert (inside in {hex[:2] for hex in t.ends}, beyond[:2] in {hex[:2] for hex in t.ends}) == (True, False)
    assert t.refusal(f"hex:{beyond}") == "18.2-b"


@pytest.mark.rule("taiwan", "S12.1.1-a", "S12.1-a")
def test_a_hex_scores_every_feature_each_time_that_it_changes_hands():
    ground = {"1405": "urban port airbase", "1406": "urban taipei", "1504": "flat city", "1506": "flat town airfield"}
    start = field("R1 inf 1505", "second_movement", ground=ground, control=dict.fromkeys(ground, "PRC"), vp={"PRC": 7})
    assert [start.copy().move("R1", hex).vp for hex in ground] == [(7, 24), (7, 40), (7, 3), (7, 11)]
    t = field("P1 inf 1505, R1 inf 1806", ground=ground).do("unit:P1", "via:1506", "hex:1505")
    t.until("second_movement").move("R1", "1506")
    assert (t.vp, t.game.state.turn_vp) == ((11, 11), {"PRC": 11, "Allies": 11})
    assert t.says("S12.1.1-a") == "The Allies score 11 VP for 1506."


@pytest.mark.rule("taiwan", "S12.1-a")
def test_points_for_an_option_do_not_count_toward_the_initiative():
    state = position({"JPN-ABN1": {"turn": 2}, **GARRISON}, {"japanese_brigade": True}, step="options").game.state
    assert (state.vp["PRC"], state.turn_vp["PRC"]) == (3, 0)


@pytest.mark.rule("taiwan", "S12.1.3-a")
@pytest.mark.parametrize(("make", "vp"), [("inf", 0), ("militia", 1), ("guard", 2), ("big 1506 reduced", 3)])
def test_an_eliminated_unit_scores_by_its_size_and_a_step_scores_nothing(make, vp):
    t = field(f"P1 inf 1505, R1 {make if ' ' in make else f'{make} 1506'}", "basic_combat", result="1/1")
    assert t.attack("1506").vp == (vp, 0)


@pytest.mark.rule("taiwan", "S12.1.3-a")
@pytest.mark.parametrize(("piece", "vp"), [("R1 heli 1505", 4), ("U1 cvn 1505", 7)])
def test_helicopters_and_ships_score_too(piece, vp):
    t = field(f"P1 inf 1504, {piece}", ground={"1505": "flat port airbase"}).move("P1", "1505").do(9)
    assert t.vp == (vp, 0)


def campaign(prc, allies, turn=5):
    terms = {key: terms_of("red-dragon")[key] for key in ("turns", "automatic_victory_vp")}
    return field("", "victory", turn=turn, vp={"PRC": prc, "Allies": allies}, **terms)


@pytest.mark.rule("taiwan", "S12.2-a", "18.2.4-g")
@pytest.mark.parametrize(
    ("prc", "allies", "winner", "most"), [(80, 5, "PRC", 2), (0, 84, "Allies", 2), (95, 0, "PRC", 4)]
)
def test_a_lead_of_75_may_win_at_once(prc, allies, winner, most):
    t = campaign(prc, allies)
    assert not t.copy().do(most + 1).game.over
    assert (t.do(most).game.result.winner, t.game.result.level) == (winner, "overwhelming victory")


@pytest.mark.rule("taiwan", "S12.3-a", "18.2.4-a", "18.2.4-g")
def test_otherwise_the_lead_after_turn_16_gives_the_level():
    assert campaign(79, 5, 15).asks == ("chance", "S4.0-b")
    results = [campaign(*vp, 16).game.result for vp in ((34, 10), (35, 10), (0, 65))]
    assert [(result.winner, result.level) for result in results] == [
        (None, "draw"),
        ("PRC", "marginal victory"),
        ("Allies", "decisive victory"),
    ]


class Harbour(Table):
    """Nothing in the standard game damages a port, so the players agree that it has happened."""

    def strike(self, points=3, kind="port"):
        self.game.correct(lambda state: installations.strike(state, 1503, kind, points), "A strike")
        return self

    def repair(self):
        """S27.7-a: after this turn's Reorganization."""
        self.until("basic_movement", self.game.state.turn + 1)
        self.game.correct(lambda state: installations.begin_repair(state, 1503, "port"), "A repair")
        return self

    def level(self, side="Allies"):
        return self.game.state.submarines[side]

    @property
    def damage(self):
        return installations.damage(self.game.state, 1503, "port")


def harbour(**more):
    more = {"submarines": {"Allies": 2}, "ground": {"1503": "flat port airbase"}, "areas": []} | more
    return Harbour(field("", turn=1, **more).game)


@pytest.mark.rule("taiwan", "21.5-a", "S12.1.2-a", "S7.4.3-b", "S27.6-a", "S27.7-a")
def test_the_rulebooks_example_of_a_port_destroyed_twice():
    t = harbour().strike()
    assert (t.vp, t.level()) == ((2, 0), 1)
    assert t.repair().damage == 2
    again = t.copy().strike()
    assert (again.damage, again.vp, again.level()) == (3, (2, 0), 1)
    assert (t.until("basic_movement", 3).damage, t.level()) == (1, 1)
    assert (t.until("basic_movement", 4).damage, t.level()) == (0, 2)
    assert (t.strike().vp, t.level()) == ((4, 0), 1)


@pytest.mark.rule("taiwan", "S12.1.2-a", "S7.4.3-b", "S27.6-a")
def test_damage_adds_up_and_wears_off_but_a_ruin_stays():
    t = harbour().strike(1).strike(1)
    assert (t.damage, t.vp, t.copy().strike(1).vp) == (2, (0, 0), (2, 0))
    t.strike(3, "airbase").until("basic_movement", 3)
    assert (t.damage, t.vp, t.level()) == (0, (2, 0), 2)
    assert installations.destroyed(t.game.state, 1503, "airbase")


@pytest.mark.rule("taiwan", "S7.4.3.1-a", "S7.4.3-b")
@pytest.mark.parametrize(
    ("side", "before", "after"), [("PRC", 1, 0), ("PRC", 2, 2), ("Allies", 1, 1), ("Allies", 0, 0)]
)
def test_a_repair_gives_back_only_what_was_lost_and_never_revives_the_submarines(side, before, after):
    t = harbour(submarines={side: before}, control={"1503": side}).strike()
    assert t.level(side) == max(0, before - 1)
    assert t.repair().until("basic_movement", 4).level(side) == after


@pytest.mark.rule("taiwan", "S12.2-a", "S12.3-a")
def test_an_automatic_victory_in_the_last_turn_is_the_verdict():
    t = field("", "victory", turn=16, automatic_victory_vp=30, vp={"PRC": 30}).do(0)
    assert t.game.result.level == "overwhelming victory"
