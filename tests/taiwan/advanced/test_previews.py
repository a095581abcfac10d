"""What the board says of the advanced game's rolls beforehand is what the dice then do."""

from collections import Counter
from random import Random

import pytest

import wartable
from tests.taiwan.advanced.firing_range import firing_range
from tests.taiwan.advanced.front import front
from tests.taiwan.advanced.skies import skies
from tests.taiwan.advanced.world import world
from wartable.engine.acts import undoable
from wartable.games.taiwan.advanced.air import support
from wartable.games.taiwan.advanced.ground import isolation, resupply
from wartable.games.taiwan.advanced.strikes import odds
from wartable.games.taiwan.advanced.war import un
from wartable.games.taiwan.places import AREAS

ROUNDING = 1e-5  # the board gives six places
BEACH = {"1502": "sea assault north", "1503": "flat beach north"}


def tally(table, reading, going_on=lambda later: True):
    """The chance of each reading, over every way in which the dice can fall. Like positions are followed once."""
    found, frontier = Counter(), {None: (table, 1.0)}
    while frontier:
        earlier, frontier = frontier, {}
        for now, chance in earlier.values():
            if now.game.decision.side != "chance" or not going_on(now):
                found[reading(now)] += chance
                continue
            for die in range(10):
                later = now.copy().do(die)
                key = tuple(_results(later))
                frontier[key] = later, frontier.get(key, (later, 0))[1] + chance / 10
    return pytest.approx(dict(found), abs=ROUNDING)


def _results(table):
    for act in table.game.loop.act.backwards():
        yield from (getattr(getattr(event, "shot", event), "result", None) for event in act.events)


def choice(table, id):
    return next(each for each in table.prompt["choices"] if each["id"] == id)


def risks(table, id):
    shown = [table.prompt["risks"][place] for place in choice(table, id).get("risks", ())]
    return [{each["label"]: each["chance"] for each in risk["chances"]} for risk in shown]


def entries(table):
    sections = table.prompt["listing"]["sections"]
    return {id: entry for section in sections for entry in section["entries"] for id in entry["ids"]}


def presets(table):
    return {each["label"]: each["answer"] for each in table.prompt["listing"]["presets"]}


def in_the_air(table):
    return table.game.state.mission is not None


def fate(unit):
    def reading(later):
        if later.steps(unit) != (2,):
            return "Loses a step or more"
        return "Aborts" if later.boxes(unit) == "aborted" else "Unhurt"

    return reading


@pytest.mark.rule("taiwan", "S22.6.3-b", "S22.6.3-c")
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("rating=5 missiles=long_range", "missiles=long_range pilot=-1"),
        ("missiles=standoff", "stealth"),
        ("", "rating=3"),
    ],
)
def test_an_engagement_ends_as_shown_when_the_opponent_was_chosen(ours, theirs):
    def fighters(more=""):
        return skies(f"P1 jet home superiority {ours}, R1 jet taiwan superiority {theirs}, {more}", "air_superiority")

    enemy, own = risks(fighters("R2 jet taiwan superiority rating=1"), "unit:R1")
    for unit, shown in (("R1", enemy), ("P1", own)):
        assert shown == tally(fighters(), fate(unit), lambda later: later.state.step == "air_superiority")


@pytest.mark.rule("taiwan", "S23.4.1-a", "S24.5-b")
@pytest.mark.parametrize("way", ["standoff", "launch"])
def test_a_mission_does_the_damage_and_runs_the_risks_that_were_shown(way):
    table = firing_range("P1 glider home, P2 ace home", "first_air_strikes", tracks={"Allies": (5, 2, 1)})
    table = table.play("1714 airbase")
    if way == "launch":
        table.game.apply("only:P1")
    damage, detection, *fire = risks(table, way)

    def done(later):
        return ("No damage", "Damage 1", "Damage 2", "Destroyed")[later.site("1714 airbase")]

    table.do(way)
    assert damage == tally(table, done, in_the_air)
    assert detection == tally(
        table,
        lambda later: "Unseen" if later.rolls("detection")[0].result == "-" else "Fired on",
        lambda later: not later.rolls(),
    )
    assert len(fire) == 1 + (way == "standoff")


@pytest.mark.rule("taiwan", "S26.1-d")
def test_a_missile_meets_the_guns_of_the_ship_that_it_is_aimed_at():
    table = firing_range("R1 sag inshore marker=point damage=2", "first_missiles", missiles={"PRC": 1})
    (shown,), figures = risks(table, "unit:R1"), entries(table)["unit:R1"]["figures"]
    number = table.number("R1")
    assert shown == tally(
        table.do("unit:R1"),
        lambda later: "No damage" if later.state.in_play(number) else "Sunk",
        lambda later: later.state.step == "first_missiles" and later.state.in_play(number),
    )
    assert figures[0] == f"{shown['Sunk']:.0%}"


def test_targets_are_grouped_and_ranked_and_an_attack_on_japan_is_warned_of():
    table = firing_range("P1 s3 home", "first_air_strikes", tracks={"Allies": (5, 2, 1)})
    sections = {section["title"]: section["entries"] for section in table.prompt["listing"]["sections"]}
    assert [*sections] == ["Air defences", "Air bases", "Ports", "Factories", "Bridges", "Routes"]
    assert {*entries(table), "end"} == {*table.options}
    hits = {entry["ids"][0]: entry["figures"][0] for entry in sections["Air bases"]}
    assert [*hits].index("site:1714:airbase") < [*hits].index("site:2219:airbase")  # which is hardened
    warned = {each["id"] for each in table.prompt["choices"] if "warning" in each}
    assert warned == {f"site:{AREAS['japan-box']:04d}:{site}" for site in ("port", "airbase")}


@pytest.mark.rule("taiwan", "S20.2.3-a", "S20.2.4-a")
def test_a_raid_and_its_team_fare_as_shown():
    table = firing_range("P1 sof home", "second_sof", initiative="contested", first="PRC").do("raid:PRC")
    damage, team = risks(table, "site:1714:airbase")
    table.do("site:1714:airbase")

    def out(later):
        return not later.rolls("survival")

    assert team == tally(table, lambda later: "Comes back" if later.state.in_play(later.number("P1")) else "Lost", out)
    words = ("No damage", "Damage 1", "Damage 2", "Destroyed")
    assert damage == tally(table, lambda later: words[later.site("1714 airbase")], lambda later: not later.rolls())


@pytest.mark.rule("taiwan", "S25.0-a", "S25.0-b")
def test_a_drop_meets_the_fire_and_the_ground_that_were_shown():
    table = firing_range("R1 inf 1812", "basic_movement", tracks={"Allies": (8, 8, 2)})
    table.do("unit:P0", "paradrop")
    fire, drop = risks(table, "hex:1712")

    def reading(later):
        counter = later.counter("P0")
        if counter["hex"] is None:
            return "Turned back, and a step lost" if counter["reduced"] else "Turned back"
        if "Disrupted" not in counter["tags"]:
            return "Clean"
        return "Disrupted, and a step lost" if counter["reduced"] else "Disrupted: no attack this turn"

    through = fire.pop("Gets through")
    table.do("hex:1712", "go")
    assert fire | {result: through * chance for result, chance in drop.items()} == tally(table, reading)


@pytest.mark.rule("taiwan", "S23.5-c")
def test_the_chance_with_air_support_allows_for_the_air_defences():
    table = skies("P1 attack home, P2 attack home support=1.5, PI inf 1505, R1 inf 1506", "basic_combat")
    odds = choice(table.attack("1506"), "commit")["odds"]
    table.do("commit")
    whole = tally(table, lambda later: later.support[0], lambda later: later.asks[1] != "S9.7-a").expected[-3]
    assert 0 < whole < 1 and f"leaves your support whole {whole:.0%} of the time" in odds["notes"][0]


@pytest.mark.rule("taiwan", "S18.3-a")
@pytest.mark.parametrize(("answer", "attack"), [("hq:PA", [4, 2]), ("none", [4])])
def test_the_odds_keep_the_hqs_that_were_committed_and_no_others(answer, attack):
    table = front("P1 inf 1505, PA hq 1504, PH heli prc-box, R1 inf 1506", "basic_combat").declare("1506")
    foreseen = choice(table, answer)["odds"]
    odds = choice(table.do(answer), "none")["odds"]
    assert [term["low"] for term in odds["attack"]] == attack and odds["columns"] == foreseen["columns"]
    (column,) = odds["columns"]
    for outcome in column["outcomes"]:
        assert f": {outcome['code']}," in table.copy().do("none", outcome["faces"][0]).says("S9.7-a")


def test_a_destination_is_marked_as_cut_off_only_beyond_the_reach_of_the_msu():
    def marked(more):
        table = front(f"P1 inf 1508, {more}", ground=BEACH, beachheads={"1503": "PRC"}).do("unit:P1")
        return {each["hex"] for each in table.prompt["choices"] if each.get("unsupplied")}

    assert "1510" in marked("") - marked("PM msu 1507")


@pytest.mark.rule("taiwan", "S18.5-a")
def test_an_hq_is_promised_no_clearing():
    table = front("P1 inf 1505, PA hq 1505", ground={"1506": "flat city"})
    assert risks(table.copy().do("unit:P1"), "hex:1506")
    assert not any(each.get("risks") for each in table.do("unit:PA").prompt["choices"])


@pytest.mark.rule("taiwan", "15.1.3.1-a")
def test_a_passage_is_shown_with_and_without_the_missile_point():
    table = firing_range(
        "U1 sag ryukyus", "basic_movement", first="Allies", initiative="contested", missiles={"PRC": 2}
    )
    table.do("unit:U1", "box:taiwan_strait")
    ours = risks(table, "sail")
    table.do("sail")

    def reading(later):
        return f"Turn back, or take {later.game.decision.about.harm} damage" if later.asks[1] == "abort" else "Safe"

    assert ours == [*risks(table, "none"), *risks(table, "spend")] and ours[0] != ours[1]
    assert ours == [tally(table.copy().do(answer), reading) for answer in ("none", "spend")]


FLIGHT = "P1 attack home, P2 attack home, P3 bomber home, PW weasel home strike=0, PE jet home superiority"


def test_a_preset_or_a_swap_changes_the_whole_group_in_one_step_of_undo():
    table = skies(FLIGHT, "first_air_strikes").do("tracks")
    before = table.chosen
    table.game.apply(presets(table)["+ Both"])
    assert table.chosen.split() == [*before.split(), "PW", "PE"]
    table.game.undo()
    (spare,) = (pick for pick in table.prompt["picks"] if pick["id"] in ("P1", "P2") and not pick["on"])
    table.game.apply(spare["answer"])
    assert spare["id"] in table.chosen and len(table.chosen.split()) == 2


@pytest.mark.rule("taiwan", "S23.1-a")
@pytest.mark.parametrize(
    ("ids", "words"),
    [("P1+P2+P3", "2 strikers"), ("PE", "needs a unit that strikes"), ("", "only one left"), ("P1+X", "'X' is not")],
)
def test_a_group_that_is_set_at_once_is_refused_as_its_single_changes_would_be(ids, words):
    table = skies(FLIGHT, "first_air_strikes").do("tracks")
    before = table.chosen
    with pytest.raises(wartable.IllegalAction, match=words):
        table.game.apply(f"only:{ids}")
    assert table.chosen == before


def test_sorties_offer_all_or_none_and_say_what_the_enemy_could_send():
    table = skies("P1 jet home rating=5, P2 attack home, R1 jet taiwan, R2 bomber taiwan", "sorties")
    assert presets(table) == {"None": "only:", "Air 5+": "only:P1", "All": "only:P1+P2"}
    assert "The enemy can send up to 1," in choice(table, "fly")["note"]


def test_each_row_of_a_listing_is_marked_final_just_if_it_cannot_be_undone():
    game, chooser, seen = wartable.new_game("taiwan", "tactical", 1, {"us_level": 4}), Random(1), set()
    while game.state.now.kind != "movement":
        side, kind, options = game.decision.side, game.decision.kind, game.decision.options
        if (side, kind) not in seen and (prompt := game.view(side)["prompt"])["listing"]:
            for each in prompt["choices"]:
                (trial := game.clone()).apply(each["id"])
                undone = trial.decision.side == side and undoable(trial.loop.act, side).answers
                assert each.get("final", False) != bool(undone), (kind, each["id"])
        seen.add((side, kind))
        game.apply(options[0] if kind == "setup" else chooser.choice(options))
    assert {"missile", "team_target", "sorties", "air_strike", "mission"} <= {kind for _, kind in seen}


@pytest.mark.rule("taiwan", "S24.3-c", "S24.5-a", "S23.5-c")
def test_the_risks_and_the_worth_of_a_support_mission_are_read_from_the_charts():
    t = skies("P1 attack home, PI inf 1505, R1 inf 1506", "basic_combat")
    state, flight = t.state, t.number("P1")
    mission = support.air_mission(state, "PRC", 1506, (flight,))
    risk = odds.risk(state, mission)
    assert (risk.detected, risk.early) == pytest.approx((0.8, 0.4))  # Detection 8
    # SAM 8 lets 6 in 10 through, two each at +2, +1 and unharmed. AAA 3 hits 1, aborts 2, and gives 2, 2 and 3.
    hit, aborted, through = risk.fates[flight]
    assert (hit, aborted) == pytest.approx((0.8 * (0.2 + 0.6 * 0.1), 0.8 * (0.2 + 0.6 * 0.2)))
    assert through == pytest.approx({0: 0.2 + 0.16 * 0.3, 1: 0.16 * 0.5, 2: 0.16 * 0.7, 3: 0.16 * 0.4, 4: 0.16 * 0.2})
    assert odds.support_given(state, mission) == pytest.approx(2 * through[0] + through[1])
    assert odds.mean({0: 0.5, 1: 0.25, 3: 0.25}) == 1
    unopposed = support.air_mission(state, "Allies", 1910, (flight,))
    assert odds.risk(state, unopposed) == (None, 0, 0, {flight: (0, 0, {0: 1})})


@pytest.mark.rule("taiwan", "S19.6-a", "S19.7-b", "S28.0-b")
def test_the_chances_of_resupply_surrender_and_a_resolution():
    t = front("P1 inf 1505 isolated, PH hq 1504")
    assert [resupply.chance(t.state, t.number(id)) for id in ("P1", "PH")] == pytest.approx([0.6, 0.3])
    assert isolation.chances(t.state, t.number("P1")) == {"holds": 0.4, "step": 0.3, "surrenders": 0.3}
    t = world(us_posture="moderate", japan_posture="moderate")
    assert [un.chance(t.state, turn) for turn in (3, 4, 7, 8, 11, 12)] == pytest.approx([0.1, 0.2, 0.2, 0.3, 0.3, 0.4])
