"""The tracks beside the map: the state of the war, and the sequence of play."""

from typing import Literal, get_args

from wartable.engine.views.tracks import Gauge, Reading, Segment
from wartable.engine.wording import count
from wartable.games.taiwan.events.wording import air_situation
from wartable.games.taiwan.kit.counters import HALVES
from wartable.games.taiwan.kit.tables import LEVELS, SUPREMACY
from wartable.games.taiwan.procedures import Step
from wartable.games.taiwan.rules import initiative, sequence, victory
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, SIDE_OF, SIDES, Side
from wartable.games.taiwan.state import Mode, State, Weather
from wartable.games.taiwan.view import war_tracks

CONTESTED = "Contested"


def _weather(state: State) -> Gauge:
    kit, now = state.kit, state.weather().capitalize()
    note = "It is clear by agreement (18.2-j)."
    if not kit.switches.clear_weather:
        chosen = count(kit.terms.chosen_weather_turns, "turn")
        note = f"The {kit.opener} chooses it for {chosen}. Then it is rolled, for {state.season} (S4.0-b)."
    return Gauge("Weather", "S4.0-a", [each.capitalize() for each in get_args(Weather)], now, note=note, brief=now)


def _initiative(state: State) -> Gauge:
    kit, boxes, holder = state.kit, [PRC, CONTESTED, ALLIES], state.initiative or CONTESTED
    brief = f"{state.initiative} initiative" if state.initiative else "Contested turn"
    if state.turn >= kit.terms.turns:
        return Gauge("Initiative", "S5.1-a", boxes, holder, note="This is the last turn.", brief=brief)
    if state.turn < len(kit.fixed_initiative):
        note = f"Next turn: {kit.fixed_initiative[state.turn] or 'contested'}, by the scenario."
        return Gauge("Initiative", "S5.1-a", boxes, holder, note=note, brief=brief)
    need = kit.terms.initiative_vp if state.initiative and not kit.terms.air_naval_only else None
    how = f"A side that alone scores {need} in this turn takes it" if need else "The higher score in this turn takes it"
    readings = [Reading(side, state.turn_vp[side], need, "VP this turn") for side in SIDES]
    note = f"{how}. As things stand, next turn: {initiative.earned(state) or 'contested'}."
    return Gauge("Initiative", "S5.1-b" if need else "S5.1-d", boxes, holder, readings, note, brief)


def _air(state: State) -> Gauge:
    lost = {side: f", {state.air_lost[side]} lost for good" * bool(state.air_lost[side]) for side in SIDES}
    readings = [Reading(side, state.air_points[side], label=f"air points in hand{lost[side]}") for side in SIDES]
    levels = ", ".join(f"{level} {LEVELS[level]}" for level in range(1, SUPREMACY + 1))
    note = f"There is {air_situation(state.air_level)}. Levels: {levels}."
    brief = f"Air {state.air_points[PRC]}:{state.air_points[ALLIES]}"
    return Gauge(
        "Air superiority",
        "S6.2-a",
        war_tracks.leads(SUPREMACY),
        war_tracks.lead(state.air_level),
        readings,
        note,
        brief,
    )


def _score(state: State) -> Gauge:
    if aims := state.kit.aims:
        held = sum(victory.objectives_taken(state, aims))
        note = f"The PRC needs {aims.minor} for a minor victory and {aims.major} for a major one."
        reading = Reading(PRC, held, aims.major, "held")
        return Gauge("Objectives", aims.rule, readings=[reading], note=note, brief=f"Objectives {held}")
    return Gauge("Victory points", "S12.1-a", readings=[Reading(side, state.vp[side], label="VP") for side in SIDES])


def _submarines(state: State) -> Gauge:
    labels = {PRC: "submarine threat", ALLIES: "ASW level"}
    readings = [Reading(side, state.submarines[side], label=labels[side]) for side in SIDES]
    return Gauge("Submarines", "S7.4.3-a", readings=readings, note="The higher level makes a contested passage safer.")


def _lift(state: State) -> Gauge:
    numbers = state.kit.numbers
    ceilings: list[tuple[Side, Mode, int]] = [
        (PRC, "sea_transport", max(0, state.sea_lift[PRC] - bool(state.diversions))),
        (PRC, "air_transport", numbers.prc_air_transport),
        (PRC, "paradrop", numbers.prc_paradrop),
        (ALLIES, "sea_transport", state.sea_lift[ALLIES]),
        (ALLIES, "air_transport", numbers.allied_air_transport),
    ]
    readings = [
        Reading(side, most - state.lifted.get(mode, 0) * (side == state.actor) / HALVES, most, mode.replace("_", " "))
        for side, mode, most in ceilings
    ]
    readings += [
        Reading(SIDE_OF[nation], most - state.airmobile_used.get(nation, 0) / HALVES, most, f"{nation} airmobile")
        for nation, most in state.airmobile.items()
        if most
    ]
    readings.sort(key=lambda reading: reading.side != PRC)
    note = "In stacking points. Airmobile points last a turn, and the others a segment."
    if state.diversions:
        note += f" PRC sea transport is cut by 1 until turn {max(state.diversions)} (6.5.1.3-b)."
    return Gauge("Lift left", "6.4-a", readings=readings, note=note)


def _replacements(state: State) -> Gauge:
    points = {"PRC": 0, "ROC": 0} | {str(nation): n for nation, n in state.replacements.items()}
    readings = [Reading(side, points[nation], label=nation) for nation, side in SIDE_OF.items() if nation in points]
    return Gauge("Replacement points", "S11.0-a", readings=readings)


def gauges(state: State) -> list[Gauge]:
    playing = state.now in state.kit.procedures.turn
    if state.kit.advanced:
        of_the_turn = [gauge(state) for gauge in (_weather, _initiative, war_tracks.superiority) * playing]
        rest = (_lift, _submarines, *[_replacements] * (not state.kit.terms.air_naval_only))
        return [
            *of_the_turn,
            *war_tracks.of_the_air(state),
            *war_tracks.of_the_nations(state),
            *(g(state) for g in rest),
        ]
    of_a_turn = (_weather, _initiative, _air) * playing
    return [gauge(state) for gauge in (*of_a_turn, _score, _lift, _submarines, _replacements)]


def _side_in(state: State, step: Step) -> Side | None:
    sides: dict[str, Side] = {"first": state.first, "second": ENEMY[state.first], PRC: PRC, ALLIES: ALLIES}
    return state.actor if step is state.now and step.who == "both" else sides.get(step.who)


def sequence_of_play(state: State) -> list[Segment]:
    """S3.0-b. Steps that this scenario never uses are left out."""
    procedures = state.kit.procedures
    steps = procedures.turn if state.now in procedures.turn else procedures.before_play
    now = steps.index(state.now)

    def status(n: int, step: Step) -> Literal["done", "now", "coming", "skipped"]:
        if not sequence.is_played(state, step):
            return "skipped"
        return "done" if n < now or state.result else "now" if n == now else "coming"

    return [
        Segment(step.phase, step.name, step.rule, status(n, step), _side_in(state, step))
        for n, step in enumerate(steps)
        if step.used(state)
    ]
