"""4.0, S4.0 and 17.15: the season, the weather, and ships caught in a storm."""

from typing import get_args

from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.schedule import HOMES
from wartable.games.taiwan.places import JAPAN, STRAIT, TAIWAN, US_BOX, Place
from wartable.games.taiwan.rules import access, contacts, dice, losses, voyages, withdrawals
from wartable.games.taiwan.rules.questions import choose_party, party
from wartable.games.taiwan.sides import ENEMY, PRC
from wartable.games.taiwan.state import Season, State, Units, Weather

WEATHERS: dict[str, Weather] = {weather: weather for weather in get_args(Weather)}


def is_rolled(state: State) -> bool:
    kit = state.kit
    return not kit.switches.clear_weather and (kit.terms.turns > kit.terms.chosen_weather_turns or kit.switches.typhoon)


async def choose_season(state: State) -> bool:
    options = [Option(season, season.capitalize(), season) for season in get_args(Season)]
    state.season = await ask(PRC, "season", "4.1-a", "Choose the season of the invasion", lambda: options)
    state.tell(News("4.1-a", "season", PRC, word=state.season))
    return True


def _seas(state: State) -> list[Place]:
    """17.15-a."""
    display = state.kit.display
    if not state.kit.switches.typhoon:
        return [STRAIT]
    return sorted(display.seas, key=lambda sea: display.areas[sea].typhoon_order)


async def _forecast(state: State, sea: Place) -> Weather:
    """S4.0-a, S4.0-b, 4.1-b, 17.14-a, 18.2-i, 18.2-j, 18.2.4-i."""
    kit = state.kit
    if kit.switches.clear_weather:
        state.tell(News("18.2-j", "weather_agreed"))
        return "clear"
    if sea == STRAIT and state.turn <= kit.terms.chosen_weather_turns:
        options = [Option(weather, weather.capitalize(), weather) for weather in WEATHERS.values()]
        chosen = await ask(kit.opener, "weather", "S4.0-a", "Choose this turn's weather", lambda: options)
        state.tell(News("S4.0-a", "weather_chosen", kit.opener, word=chosen))
        return chosen
    terms = kit.tables.terms(
        "weather",
        summer=state.season == "summer",
        winter=state.season == "winter",
        satellites=kit.switches.weather_satellites and state.stormy(sea),
    )
    rule = "S4.0-b" if sea == STRAIT else "17.15-a"
    return WEATHERS[await dice.on_chart(state, rule, "weather", None, terms, place=sea)]


async def set_weather(state: State) -> bool:
    """One sea box an act."""
    sea, *later = [sea for sea in _seas(state) if sea not in state.resolved]
    weather = await _forecast(state, sea)
    state.resolved += (sea,)
    state.skies.pop(sea, None)
    if weather != "clear":
        state.skies[sea] = weather
        if sea == STRAIT:
            state.tell(News("S4.1-b" if weather == "storm" else "S4.1-a", weather))
    if weather == "storm":
        await _run_for_shelter(state, sea)
    return not later


def refuges(state: State, ship: UnitNumber) -> list[Place]:
    """4.2-b, 4.2-c, 17.15-b, 17.15-c. A sea that has yet to roll counts as calm."""
    kit, side = state.kit, state.kit.units[ship].side
    sea = kit.display.sea_box(state.at[ship])
    american = kit.switches.typhoon and not access.closed_to(state, ship, US_BOX)
    homes = [HOMES[kit.units[ship].nation]] if side == PRC else [JAPAN, *[US_BOX] * american]
    calm = [
        near
        for near in kit.display.beside[sea]
        if near in kit.display.seas
        and state.owner(near) == side
        and voyages.open_to(state, ship, near)
        and not (state.stormy(near) and near in state.resolved)
    ]
    ports = [TAIWAN] * (side != PRC) if kit.terms.air_naval_only else access.ports(state, side)
    return [*(home for home in homes if home in kit.display.boxes), *calm, *ports * (sea == STRAIT)]


async def _ride_it_out(state: State, sea: Place, ships: list[UnitNumber]) -> Units:
    """17.15.1-a."""
    side, rule = state.kit.units[ships[0]].side, "17.15.1-a"
    _, staying = await choose_party(
        state,
        side,
        "ride_out",
        rule,
        f"A storm in the {state.kit.label(sea)}: choose any ships that stay, for 1 damage each",
        party(state, sea, ships, (), growing=True),
        lambda staying: [Option("go", "These stay" if staying else "None stays", None)],
        lambda _: None,
        lambda _: ("is not caught in this storm", rule),
        may_be_empty=True,
    )
    if staying:
        state.tell(News(rule, "rides_out", side, staying))
    for ship in staying:
        await losses.damage_ship(state, ship, 1, rule)
    return staying


async def _run_for_shelter(state: State, sea: Place) -> None:
    """S4.1-c, S4.1-d."""
    kit = state.kit
    for side in (state.first, ENEMY[state.first]):
        afloat = [ship for ship in kit.ships[side] if contacts.at_sea(state, ship)]
        caught = [ship for ship in afloat if kit.display.sea_box(state.at[ship]) == sea]
        if caught and kit.advanced and kit.switches.typhoon:
            staying = await _ride_it_out(state, sea, caught)
            caught = [ship for ship in caught if ship not in staying]
        prompt = f"A storm in the {kit.label(sea)}: choose ships, and their refuge"
        for ship in await withdrawals.withdraw(state, caught, "S4.1-c", prompt, lambda ship: refuges(state, ship)):
            await losses.damage_ship(state, ship, 1, "S4.1-d")
