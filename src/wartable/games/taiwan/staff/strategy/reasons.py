"""One line on why an answer is advised."""

from collections.abc import Callable

from wartable.engine.decisions import END
from wartable.games.taiwan.events.wording import the_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import RATIOS
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import clearing, control, movement, ships, strengths
from wartable.games.taiwan.staff import air, attacks, moves, odds
from wartable.games.taiwan.staff.aims import Aims
from wartable.games.taiwan.staff.air_war.answers import AIMING
from wartable.games.taiwan.staff.ground import Ground
from wartable.games.taiwan.staff.replies import Answer, Asked
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import Lift

# For the kinds of question whose answer always has the same grounds.
GROUNDS = {
    "setup": "The heaviest units are placed first, while the best posts are free.",
    "mines": "These are the beaches on which the PRC would most like to land.",
    "interdict": "A corps is held back only if the delay is worth the air points.",
    "lift_party": "Send as many as the lift can carry to where they are needed, escorted if the risk repays it.",
    "convoy": "Ships bound for the same waters are safer together.",
    "abort": "Turning back costs only time, so press on only if time is short and nothing would be sunk.",
    "damage": "This ship can best bear the damage.",
    "load": "This is the strongest load that fits.",
    "landing_party": "Land as many as fit, the strongest first.",
    "beachhead": "A beachhead lets the next wave unload before a port is won.",
    "refuge": "From here the ship is soonest of use again.",
    "support": "This much support repays the risk from air defences, and the sorties that it uses up.",
    "loss": "This is the step that costs least.",
    "advance": "Only units that are better off in the emptied hex should advance.",
    "defenders": "This is the legal stack with the most defence.",
    "lead": "The most efficient lead shifts the column in your favour.",
    "stand": "Holding keeps the enemy out of the hex.",
    "clearing": "This lead has the best chance of clearing it.",
    "convert": "An AMPH with nobody left to carry does more good as a SAG.",
    "division": "Take the strongest division that can get across.",
    "replace": "This buys the most strength for the points, where it is needed.",
    "rebuild": "Here the unit is safe, and near to where it is wanted.",
    "fleet": "Ships are wanted as soon as they can come, but not by way of the Indian Ocean.",
    "season": "Summer has the fewest storms to stop the crossing.",
    "weather": "Ships, aircraft and helicopters all do best in clear weather.",
    # The advanced game
    **dict.fromkeys(("air_ground", "air_loss"), "Spare your own best aircraft, and take the enemy's."),
    **dict.fromkeys(("air_rebase", "air_base"), "An air unit belongs where it is safe and in range of the fighting."),
    "sorties": "Fighters go up for as long as each does more for air superiority than it would on a mission.",
    **dict.fromkeys(("engage", "opponent", "gang_up", "air_target", "prey"), "This duel gains most for its risk."),
    "intercept": "Intercept only with fighters that can expect to do more harm than they suffer.",
    "escort": "An escort goes along if the enemy's interceptors are a greater risk than its own loss.",
    "mission": "A second striker, a Wild Weasel or an escort goes only if it repays the risk.",
    **dict.fromkeys(("launcher", "gunner"), "This firer does the job at the least cost."),
    "track": "Damage to this track does most for the missions to come.",
    "listen": "An HQ that has been found can be struck.",
    "team": "Teams raid, or mark a target that will then be worth striking.",
    **dict.fromkeys(("hq_support", "air_support"), "This much support repays what it uses up."),
    **dict.fromkeys(("deny_sea", "deny_passage"), "Spend a missile point only if it does more here than in a strike."),
    **dict.fromkeys(
        ("buy_supply", "resupply", "repair", "repair_tracks", "replace_air"),
        "Buy what is worth more than its supply points, the best bargain first.",
    ),
    "raise_msu": "Here it feeds the most troops.",
    **dict.fromkeys(("veto", "ceasefire"), "Fight on only if the turns gained will repay the points that it costs."),
    "coup": "Seize a land area only if it is worth the enemies that it would bring in.",
}


def _purpose(stakes: Stakes, unit: UnitNumber, goal: Place) -> str:
    """What a piece is for in a place."""
    state, kit, counter = stakes.state, stakes.kit, stakes.kit.units[unit]
    name = the_place(kit, goal)
    if counter.kind == "ship":
        if goal == state.at[unit]:
            return "to take Marines aboard"
        return f"to {name}, " + ("to bring its Marines to the shore" if state.cargo(unit) else "toward its station")
    if counter.kind != "ground" or counter.hq:
        tasks = {"helicopter": "in range of the fighting", "supply": "to keep troops supplied"}
        return f"to {name}, {tasks.get(counter.kind, 'to serve the units that depend on it')}"
    if state.stack(goal, stakes.enemy):
        return f"to {name}, where the enemy has troops"
    if goal in stakes.prizes and state.owner(goal) != stakes.side:
        if not control.needs_clearing(state, stakes.side, goal):
            return f"to take {name}"
        return f"to clear {name}, which needs {clearing.safe_stack(kit, goal)} stacking points to be done safely"
    if goal in stakes.prizes:
        return f"to guard {name}"
    if goal <= LAST_AREA:
        return f"to {name}"
    if enemies := [hex for hex in kit.island.neighbours[goal] if state.stack(hex, stakes.enemy)]:
        target = max(enemies, key=lambda hex: stakes.prizes.get(hex, 0))
        return f"to {name}, to engage the enemy in {the_place(kit, target)}"
    aim, _ = Aims(Ground(stakes)).best(unit, goal)
    return f"to {name}" + (f", on the way to {the_place(kit, aim.hex)}" if aim and aim.hex != goal else "")


def _move(stakes: Stakes, decision: Asked, option: Answer) -> str | None:
    if option.id == END.id:
        return "No other move gains more than it risks."
    if isinstance(option.value, movement.LiftBeachhead):
        return "This beachhead is no longer worth the risk: if it were overrun, that would cost a level of victory."
    order = moves.Segment(moves.plan).next_order(stakes)
    if not order or order.unit != option.value:
        order = next((each for each in moves.plan(stakes) if each.unit == option.value), None)
    if not order:
        return f"{option.label} is wanted elsewhere."
    return f"Send {stakes.kit.units[order.unit]} {_purpose(stakes, order.unit, order.goal)}."


def _going(stakes: Stakes, decision: Asked, option: Answer) -> str | None:
    about = decision.about.units if isinstance(decision.about, Lift) else decision.about
    unit = about if isinstance(about, int) else about[0]
    if isinstance(option.value, str) and option.value in movement.MODE_OPTIONS:
        return f"{option.label} gets {stakes.kit.units[unit]} to where it is wanted, which no march can."
    if option.value == ships.LOAD.value:
        return f"{stakes.kit.units[unit]} has room for Marines who are waiting to cross."
    if not isinstance(option.value, int):
        return f"{stakes.kit.units[unit]} is best off where it is." if option.value is None else None
    return f"Send {stakes.kit.units[unit]} {_purpose(stakes, unit, option.value)}."


def _battle(stakes: Stakes, place: Place) -> str:
    state, attack = stakes.state, attacks.attack_on(stakes, place)
    tally = strengths.tally(state, place, attack.units, attack.lead)
    chance = odds.outlook(stakes, tally, air.expected_edge(state, place)).vacated
    name = the_place(stakes.kit, place)
    return f"At {RATIOS[tally.ratio]} the attack empties {name} about {round(10 * chance)} times in 10."


def _attack(stakes: Stakes, decision: Asked, option: Answer) -> str:
    return "No attack that is left repays its losses." if option.value is None else _battle(stakes, option.value)


def _strike(stakes: Stakes, decision: Asked, option: Answer) -> str:
    if option.value is None:
        return "No target that is left repays the risk, or what could be done later."
    return f"{option.label}: of all the targets, damage here is worth most for its cost."


_PARTICULARS: dict[str, Callable[[Stakes, Asked, Answer], str | None]] = {
    "move": _move,
    **dict.fromkeys(("destination", "lift", "rebase", "sail", "landing", "place", "arrival", "exploit"), _going),
    **dict.fromkeys(("retreat", "flee"), lambda *_: "This is the safest place that keeps the unit of use."),
    **dict.fromkeys((*AIMING, "choke_point"), _strike),
    "attack": _attack,
    "attackers": lambda stakes, decision, option: _battle(stakes, decision.about.subject),
}


def reason(stakes: Stakes, decision: Asked, option: Answer) -> str | None:
    particular = _PARTICULARS.get(decision.kind)
    return particular(stakes, decision, option) if particular else GROUNDS.get(decision.kind)
