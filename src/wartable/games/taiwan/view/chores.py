"""The questions of the set-up, the weather and the end of the turn, laid on the board."""

from wartable.engine.layout import each
from wartable.engine.views import Chance, Guide, Hint, Prompt, Risk, Shortcut
from wartable.engine.wording import count
from wartable.games.taiwan.kit.tables import total
from wartable.games.taiwan.places import ELIMINATED
from wartable.games.taiwan.rules import boarding, replacements, setup
from wartable.games.taiwan.sides import PRC
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view import risks
from wartable.games.taiwan.view.counters import brief
from wartable.games.taiwan.view.laying import Asked, at_risk, focus, group, names, say
from wartable.games.taiwan.view.moves import to_board

WEATHER = {
    "clear": "Everything sails and flies.",
    "overcast": "Helicopters fly less and drops are riskier, but air defence fire is weaker (S4.1-a).",
    "storm": "Nothing sails, lands or is lifted, and ships run for shelter (S4.1-d).",
}
FEW_PLACES = 4  # are listed as well
FEW_HEXES = 30  # are each ringed, so as to show on built-up ground


def season(state: State, decision: Asked, shown: Prompt) -> None:
    tables, shown.dial, shown.suggested = state.kit.tables, "Season", "summer"
    for name, choice in each(decision, shown):
        terms = tables.terms("weather", summer=name == "summer", winter=name == "winter")
        found = tables.chances("weather", total(terms))
        chances = (
            Chance("Clear", found.get("clear", 0), "good"),
            Chance("Overcast", found.get("overcast", 0), "poor"),
            Chance("Storm", found.get("storm", 0), "bad"),
        )
        choice.notch, choice.label = choice.label, f"Invade in {name}"
        at_risk(shown, choice, Risk("A turn's weather", "S4.0-b", chances, risks.terms_of(state, "weather", terms)))


def weather(state: State, decision: Asked, shown: Prompt) -> None:
    shown.suggested = "clear" if decision.side == PRC else None
    for name, choice in each(decision, shown):
        say(choice, WEATHER[name])


def set_up(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for, shown.suggested = "unit", setup.AUTOMATIC.id
    plan = (
        "Ships go inshore, loaded." if decision.side == PRC else "Troops guard the ports and cities near the beaches."
    )
    say(shown.choices[0], plan, "Or place some yourself first.")
    for choice in shown.choices[1:]:
        choice.like = "selects"


def place(state: State, decision: Asked, shown: Prompt) -> None:
    focus(state, shown, decision.about)
    shown.tentative, listed = True, []
    for spot, choice in each(decision, shown):
        choice.like = "placed" * (spot is not None)
        if isinstance(spot, boarding.Board):
            to_board(state, choice, spot)
        elif spot in state.kit.island.sea:
            choice.look = "sea" if spot in state.kit.island.assault_hexes else "range"
        elif choice.hex and len(shown.choices) <= FEW_HEXES:
            choice.look = "base"
        listed += [] if choice.hex else [Shortcut(choice.label, [choice.id])]
    shown.guide = Guide("Set-up", [Hint("It may start off the island.", listed)]) if listed else None


def mines(state: State, decision: Asked, shown: Prompt) -> None:
    island, zones = state.kit.island, dict[str, Hint]()
    shown.asks_for, each_point = "hex", state.kit.tables.modifiers["contested_sea_movement"]["mines"].value
    for hex, choice in sorted(each(decision, shown), key=lambda pair: island.coast[pair[0]] == "east"):
        zone = island.zones[hex]
        density = state.mines.get(zone, 0)
        choice.label, choice.look = f"Mine {island.zone_name(zone)}", "sea"
        say(choice, f"Density {density} becomes {density + 1}: {each_point * (density + 1):+d} to a passage there.")
        say(choice, "The PRC lands in the east only with air supremacy (2.6-b)." * (island.coast[hex] == "east"))
        zones.setdefault(zone, Hint(choice.note or "", [Shortcut(choice.label, [choice.id])]))
    shown.guide = Guide("Mines", [*zones.values()])


def interdict(state: State, decision: Asked, shown: Prompt) -> None:
    left = state.air_points[PRC] - state.kit.terms.air.interdiction_cost
    for units, choice in each(decision, shown):
        if units:
            say(choice, f"Delays {names(state, units)} to the end of the turn, and leaves {count(left, 'air point')}.")
        else:
            choice.label, choice.ends_phase, shown.suggested = "Keep the air points", False, choice.id


def convert(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for, shown.suggested = "unit", "end"
    for ship, choice in each(decision, shown):
        if ship is None:
            choice.label = "Keep them as they are"
        else:
            support = state.kit.units[ship].faces[-1].support
            choice.label = f"Convert {choice.label}"
            choice.note = "Choose an AMPH only to turn it into a warship."
            choice.warning = f"It becomes a SAG with support {support}, and never carries Marines again (S7.3.2.1-a)."


def division(state: State, decision: Asked, shown: Prompt) -> None:
    def strength(units: tuple[int, ...]) -> int:
        return sum(state.face(unit).attack for unit in units)

    shown.dial, shown.suggested = "Division", max(decision.options, key=lambda option: strength(option.value)).id
    for units, choice in each(decision, shown):
        choice.notch, choice.label = choice.label, f"Take {choice.label}"
        choice.like = "taken"
        say(choice, *(f"{brief(state, unit)}." for unit in units))


def somewhere(state: State, decision: Asked, shown: Prompt) -> None:
    """Where one piece arrives, flees or is rebuilt."""
    focus(state, shown, decision.about)
    shown.tentative = decision.kind == "rebuild"
    side = state.kit.units[decision.about].side
    places = [(goal, choice) for goal, choice in each(decision, shown) if goal is not None]
    for goal, choice in places:
        choice.look = "base" if choice.hex and len(places) <= FEW_HEXES else None
        say(choice, "It is in an enemy zone of control (S8.2-c)." * state.in_enemy_zone(goal, side))
    if len(places) <= FEW_PLACES:
        shortcuts = [Shortcut(choice.label, [choice.id]) for _, choice in places]
        shown.guide = Guide("Where", [Hint("Choose here or on the map.", shortcuts)])


def fleet(state: State, decision: Asked, shown: Prompt) -> None:
    group(state, decision, shown)
    say(shown.choices[1], "Japan is nearer to Taiwan, but they lose a turn.")


def replace(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for, shown.dial = "unit", "Unit"
    units = [(unit, choice) for unit, choice in each(decision, shown) if unit is not None]
    for unit, choice in units:
        nation, price = state.kit.units[unit].nation, replacements.cost(state, unit)
        choice.notch = choice.label
        choice.label = f"{'Rebuild' if state.at[unit] == ELIMINATED else 'Restore'} {choice.label}"
        say(
            choice, f"It costs {price} of the {count(state.replacements[nation], 'replacement point')} of the {nation}."
        )
    shown.suggested = max(units, key=lambda pair: (state.in_play(pair[0]), state.face(pair[0]).attack))[1].id
