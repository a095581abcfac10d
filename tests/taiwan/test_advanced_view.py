"""What the board shows of the advanced game."""

import random

import pytest

import wartable
from tests.taiwan.advanced.front import front
from tests.taiwan.advanced.skies import skies
from wartable.board import grid
from wartable.games.taiwan.advanced.strikes import detection, targets
from wartable.games.taiwan.missions import POINT_DETECTED
from wartable.games.taiwan.places import JAPAN
from wartable.games.taiwan.rules.installations import site_key
from wartable.games.taiwan.rules.network import Network
from wartable.games.taiwan.state import Site
from wartable.games.taiwan.view import spots

DUEL = "P1 jet home rating=5 missiles=standoff, P2 jet home, U1 jet japan"


def shown(t, side=None):
    return t.game.rules.position(t.game.state, side)


def counter(t, id):
    return next(each for each in shown(t).counters if each.id == id)


def shelves(position, name):
    base = next(base for base in position.air.bases if base.name == name)
    return {shelf.name: shelf.counters for shelf in base.shelves}


def zones(t, lens, side):
    return t.game.rules.overlay(t.game.state, lens, side).zones


def test_an_air_unit_shows_its_ratings_and_lies_in_its_box():
    t = skies(
        "P1 jet home rating=5 missiles=long_range pilot=-1 support=0.5 strike=2 range=M, P2 jet home flown reduced,"
        "U1 bomber guam aborted, UC cvn strait, N1 jet UC naval_air,"
        "U2 jet japan superiority missiles=standoff",
        "basic_movement",
    )
    assert (counter(t, "P1").ratings, counter(t, "P1").imprint.corners) == (["5**", "½", 2], ("M", "-1"))
    assert [counter(t, id).ratings[0] for id in ("U1", "U2", "P2")] == ["(1)", "4*", "3"]
    assert counter(t, "P2").reduced and counter(t, "N1").aboard is None
    position = shown(t)
    assert shelves(position, "PRC Box") == {"Ready": ["P1"], "Flown": ["P2"], "Aborted": []}
    assert (shelves(position, "Guam")["Aborted"], shelves(position, counter(t, "UC").name)["Ready"]) == (["U1"], ["N1"])
    assert [shelf.counters for shelf in position.air.aloft] == [[], ["U2"]]
    assert not any(shelves(position, "Japan Box").values())


def test_sorties_are_shown_to_their_owner_alone():
    one, both = skies(DUEL, "sorties").only("P1").do("fly"), skies(DUEL, "sorties").only("P1", "P2").do("fly")
    assert shown(one, "PRC").air.aloft[0].counters == ["P1"]
    assert shelves(shown(one, "PRC"), "PRC Box")["Ready"] == ["P2"]
    for viewer in ("Allies", None):
        assert shown(one, viewer) == shown(both, viewer)
        assert shelves(shown(one, viewer), "PRC Box")["Ready"] == ["P1", "P2"]


def test_air_combat_is_shown_shot_by_shot_and_afterwards():
    t = skies("P1 jet home superiority rating=5 missiles=standoff, U1 jet japan superiority", "air_superiority")
    air = shown(t).air
    assert air.fighting and [fighter.counter for fighter in air.fights[0].fighters] == ["P1", "U1"]
    air = shown(t.do(9)).air
    assert air.fighting and [(s.round, s.firer, s.die, s.result) for s in air.fights[0].shots] == [
        ("Stand-off", "P1", 9, "Miss")
    ]
    air = shown(t.do(0)).air
    assert not air.fighting and [fighter.fate for fighter in air.fights[0].fighters] == ["", "Shot down"]
    assert (air.fights[0].shots[1].round, air.fights[0].shots[1].roll) == ("Dogfight", "col. +1")


def test_damage_and_detection_have_their_markers():
    t = skies("R1 inf 1506 damage=2, R2 hq 1507, P1 sag inshore", "basic_movement")
    state, kit = t.state, t.state.kit
    state.sites |= {"1910 airbase": Site(2), "1513 bridge 1514": Site(3)}
    state.box_damage[site_key(JAPAN, "port")] = 2
    state.interdicted[1508] = 1
    state.contacts[kit.unit_numbers["P1"]] = POINT_DETECTED
    state.marks |= {"R1": 2, "R2": 0, targets.key(state, targets.of_tracks("PRC", "sam")): 1}
    assert {(m.kind, m.hex, m.across, m.value) for m in shown(t).markers if m.kind != "control"} == {
        ("damage", "1910", None, "2"),
        ("bridge_demolished", "1513", "1514", None),
        ("damage", "Japan Box", None, "2"),
        ("damage", "Japan Box port", None, "2"),
        ("interdiction", "1508", None, "1"),
        ("target_1", "PRC SAM", None, None),
    }
    assert [counter(t, id).chits for id in ("R1", "R2", "P1")] == [["target_2"], ["detected"], ["point_detected"]]
    assert counter(t, "R1").imprint.damage == 2


def test_the_overlays_agree_with_the_rules():
    t = front("P1 inf 1505, PH hq 1504, R1 inf 1509", ground={"1503": "flat port"}, control={"1503": "PRC"})
    state, land = t.game.state, t.game.state.kit.island.open_land
    unit, network = state.kit.unit_numbers["P1"], Network(state, "PRC")
    tinted = {hex for zone in zones(t, "supply", "PRC") for hex in zone.hexes}
    assert "1505" in tinted and tinted == {grid.name(hex) for hex in land if network.line(unit, hex)}

    [reach] = zones(t, "command", "PRC")
    assert reach.counter == "PH" and "1507" in reach.hexes and "1508" not in reach.hexes

    seen = {hex: zone.rule for zone in zones(t, "detection", "PRC") if zone.tone != "good" for hex in zone.hexes}
    for hex in (hex for hex in land if not state.stack(hex, "Allies")):
        moved = t.game.clone().state
        moved.place(unit, hex)
        assert seen.get(grid.name(hex)) == detection.how_detected(moved, unit)


@pytest.mark.parametrize("scenario", ["tactical", "res-nullius"])
def test_everything_in_play_can_be_found_and_every_target_has_its_spot(scenario):
    game, chooser = wartable.new_game("taiwan", scenario, 1, options={"japan_level": 4}), random.Random(1)
    board = game.rules.board()
    on_table = {box.name for box in board.boxes} | {cell.hex for sheet in board.sheets for cell in sheet.cells}
    while game.state.turn < 2:
        game.apply(chooser.choice(game.decision.options[:2]))
        if chooser.random() < 0.9:
            continue
        state, position = game.state, game.rules.position(game.state, None)
        air, bases = position.air, [*position.air.bases, *position.air.defences]
        shelved = [id for shelf in (*air.aloft, *(s for base in bases for s in base.shelves)) for id in shelf.counters]
        flying = {id for party in air.mission.parties for id in party.counters} if air.mission else set()
        fliers = {each.id for each in position.counters if each.on_air_display}
        assert len(shelved) == len({*shelved}) and fliers - flying <= {*shelved} <= fliers
        for number, each in enumerate(position.counters):
            assert state.in_play(number) == (each.on_air_display or (each.hex or each.box) in on_table)
        names = on_table | {spot.name for base in bases for spot in (base, *base.facilities)}
        assert {marker.hex for marker in position.markers} <= names | {"Guam"}
        for side in ("PRC", "Allies"):
            aimed = [spots.target(state, target) for target in targets.belonging_to(state, side, by_track=True)]
            assert {spot.get("hex") or spot["box"] for spot in aimed if "counter" not in spot} <= names


def test_res_nullius_has_taiwan_as_a_box_and_no_map():
    board = wartable.new_game("taiwan", "res-nullius", 1).rules.board()
    homes = [berth.box for display in board.displays for berth in display.berths if not berth.echo]
    assert not board.sheets and not board.lenses and "Taiwan" in homes
    assert sorted(homes) == sorted(box.name for box in board.boxes)
    assert "Combat results" not in [chart.title for chart in board.charts]


def test_the_charts_and_the_standing_have_the_scenarios_own_levels():
    game = wartable.new_game("taiwan", "strategic", 1)
    charts = {chart.title: chart for chart in game.rules.board().charts}
    assert [row[1].text for row in charts["Victory levels"].rows] == ["0", "46", "80", "110", "130"]  # 18.3.4-q
    assert any("marginal from 46" in note for note in game.rules.position(game.state, None).standing.notes)
    assert {"Air combat", "SAM fire", "Strikes", "Raids", "Air units"} <= {*charts} and "Air points" not in charts


@pytest.mark.parametrize("level", [0, 4])
def test_the_schedule_lists_only_what_the_level_of_intervention_sends(level):
    game = wartable.new_game("taiwan", "tactical", 1, options={"us_level": level, "japan_level": 0})
    while not game.state.turn:
        game.apply(game.decision.options[0])
    position = game.rules.position(game.state, None)
    coming = [id for arrival in position.arrivals for id in arrival.counters if id.startswith("US")]
    promised = [line for arrival in position.arrivals for line in arrival.lines if "US " in line]
    assert (bool(coming), bool(promised)) == (bool(level), bool(level))
    assert next(gauge.marked for gauge in position.gauges if gauge.title == "US intervention") == str(level)
