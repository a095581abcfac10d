"""The tracks that the advanced game adds: air defences, AWACS, stocks, the nations and the UN."""

from wartable.engine.views.tracks import Gauge, Reading
from wartable.engine.wording import count, listed
from wartable.games.taiwan.advanced.air import superiority as sky
from wartable.games.taiwan.advanced.strikes import detection, targets
from wartable.games.taiwan.advanced.war import nations, un
from wartable.games.taiwan.events.wording import air_situation
from wartable.games.taiwan.kit.tables import LEVELS, SUPREMACY
from wartable.games.taiwan.missions import TRACKS, Track
from wartable.games.taiwan.politics import ALL_OUT, MINORS, POWERS
from wartable.games.taiwan.sides import ALLIES, NAMES, PRC, SIDES, Nation, Side
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view import spots

LENGTHS: dict[Track, int] = {"detection": 10, "sam": 10, "aaa": 3}
SENDS = ("nothing", "supplies and special forces", "ships and aircraft too", "Marines and paratroops too", "everything")


def lead(level: int) -> str:
    """A box of a track that runs from the PRC's end to the Allies'."""
    return f"{'P' if level > 0 else 'A'}{abs(level)}" if level else "0"


def leads(most: int) -> list[str]:
    return [lead(level) for level in range(most, -most - 1, -1)]


def _full(state: State, side: Side, track: Track) -> int:
    given = state.kit.terms.defences.get(side)
    return int(getattr(given, track)) if given else state.defences[side].level(track)


def air_defences(state: State) -> list[Gauge]:
    return [
        Gauge(
            spots.track(side, track),
            "S24.1-a",
            [*map(str, range(LENGTHS[track] + 1))],
            str(state.defences[side].level(track)),
            side=side,
            ceiling=str(_full(state, side, track)),
        )
        for side in SIDES
        for track in TRACKS
    ]


def superiority(state: State) -> Gauge:
    readings = [Reading(side, detection.recon_range(state, side), label="hexes of air recon") for side in SIDES]
    levels = ", ".join(f"{level} {LEVELS[level]}" for level in range(1, SUPREMACY + 1))
    note = f"There is {air_situation(state.air_level)}. Levels: {levels}."
    brief = (
        f"{targets.ADJECTIVES[PRC if state.air_level > 0 else ALLIES]} air {abs(state.air_level)}"
        if state.air_level
        else "Air even"
    )
    readings *= not state.kit.terms.air_naval_only
    return Gauge("Air superiority", "S22.6.4-a", leads(SUPREMACY), lead(state.air_level), readings, note, brief)


def awacs(state: State) -> Gauge:
    note = f"The advantage is {sky.awacs_words(state.awacs)}. Its holder picks the first engagements (S22.6.2-a)."
    note = note if state.awacs else "Neither side has the advantage."
    return Gauge("AWACS", "S22.6.4-c", leads(state.kit.numbers.awacs_most), lead(state.awacs), note=note)


def _defences(state: State) -> Gauge:
    readings = [
        Reading(side, state.defences[side].level(track), _full(state, side, track), targets.TRACK_NAMES[track])
        for side in SIDES
        for track in TRACKS
    ]
    return Gauge("Air defences", "S24.1-a", readings=readings)


def _missiles(state: State) -> Gauge:
    readings = [Reading(side, state.missiles.get(side, 0), label="points") for side in SIDES]
    return Gauge("Cruise missiles", "15.1-a", readings=readings)


def _supply(state: State) -> Gauge:
    points = [state.supply_points.get(side, 0) for side in SIDES]
    readings = [Reading(side, held, label="points") for side, held in zip(SIDES, points, strict=True)]
    return Gauge("Supply points", "S19.3-a", readings=readings, brief="Supply {}:{}".format(*points))


def _teams(state: State) -> Gauge:
    teams = {side: [*filter(state.in_play, state.kit.teams[side])] for side in SIDES}
    readings = [
        Reading(side, sum(team not in state.missions for team in own), len(own) or None, "teams available")
        for side, own in teams.items()
    ]
    return Gauge("Special forces", "S20.1.2-a", readings=readings)


def _power(state: State, nation: Nation) -> Gauge:
    level, delay = state.level(nation), state.politics.delay(nation)
    sends = SENDS[min(level, 2) if nation == "JPN" else level]
    note = f"Its posture is {nations.posture(state, nation)} (18.3.1.2-a). It sends {sends}."
    note += f" Its schedule runs {count(delay, 'turn')} late (18.3.3.4-b)." * bool(delay)
    title = "US intervention" if nation == "US" else "Japanese intervention"
    return Gauge(title, "18.3.2-a", [*map(str, range(ALL_OUT + 1))], str(level), note=note)


def _minors(state: State) -> Gauge:
    def name(nation: Nation) -> str:
        return NAMES[nation].replace("The", "the")

    side_of = {
        nation: state.politics.malaysia if nation == "MA" else ALLIES for nation in MINORS if state.level(nation)
    }
    camps = {f"With the {side}": [name(each) for each in side_of if side_of[each] == side] for side in (PRC, ALLIES)}
    camps[f"With the {ALLIES}"] += [name("CW")] * bool(state.kit.switches.commonwealth and state.level("CW"))
    camps["Neutral"] = [name(nation) for nation in MINORS if nation not in side_of]
    note = " ".join(f"{camp}: {listed(members)}." for camp, members in camps.items() if members)
    return Gauge("Other nations", "18.3.3.3-a", note=note)


def _united_nations(state: State) -> Gauge:
    politics, boxes = state.politics, ["No resolution", "Refused", "Ceasefire"]
    if politics.last_turn:
        return Gauge("United Nations", "S28.3-a", boxes, boxes[2], note="This turn is the last.", brief="Ceasefire")
    if politics.resolution:
        refuser = f"The {politics.refusing} refused it. " * bool(politics.refusing)
        note = f"A resolution stands. {refuser}It is put to both sides again in each turn."
        return Gauge("United Nations", "S28.2-a", boxes, boxes[1], note=note)
    note = f"A call for a ceasefire has a {un.chance(state, state.turn + 1):.0%} chance of passing in the next turn."
    return Gauge("United Nations", "S28.0-a", boxes, boxes[0], note=note * (state.turn < state.kit.terms.turns))


def of_the_air(state: State) -> list[Gauge]:
    stocks = [_missiles(state), *[_supply(state)] * (not state.kit.terms.air_naval_only), _teams(state)]
    return [awacs(state), _defences(state), *stocks]


def of_the_nations(state: State) -> list[Gauge]:
    convenes = any(step.used(state) for step in state.kit.procedures.turn if step.play is un.convene)
    return [*(_power(state, nation) for nation in POWERS), _minors(state), *[_united_nations(state)] * convenes]
