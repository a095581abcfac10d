"""The season, the hour and the weather."""

from wartable.games.ww3.events.preparation import HourDiced, SeasonDiced, WeatherDiced
from wartable.games.ww3.events.turn import LightChanged
from wartable.games.ww3.kit.charts import Light
from wartable.games.ww3.rules.questions import dice, die
from wartable.games.ww3.state import State


async def settle(state: State) -> None:
    """night-a to night-c and weather-a, for whatever the scenario has left open."""
    charts, terms = state.kit.charts, state.kit.terms
    if not state.season and (terms.time_of_day or terms.weather):
        face = await die("night-a", "The season")
        state.season = charts.seasons[face - 1]
        state.tell(SeasonDiced("night-a", face, state.season))
    if terms.time_of_day and state.start is None:
        half = await die("night-b", "Before or after noon")
        one, other = await dice(2, "night-c", "The hour")
        state.start = (charts.hours_added[half - 1] + one + other) % 24 * 60
        state.tell(HourDiced("night-c", (half, one, other), state.start))
    if terms.weather and state.adverse is None:
        face, score = await die("weather-a", "The weather"), charts.zones[state.layout.zone].weather[state.season]
        state.adverse = face >= score
        state.tell(WeatherDiced("weather-a", face, score))
    keep_time(state)


def light(state: State) -> Light:
    """night-d."""
    if not state.kit.terms.time_of_day:
        return "day"
    dawn, day, dusk, night = (hour * 60 for hour in state.kit.charts.hours[state.season])
    return "day" if day <= state.minutes < dusk else "twilight" if dawn <= state.minutes < night else "night"


def keep_time(state: State) -> None:
    if (now := light(state)) != state.light:
        state.light = now
        state.tell(LightChanged("night-d", state.minutes, now))


def smoke_works(state: State) -> bool:
    """weather-c."""
    visibility = state.kit.charts.visibility
    return visibility[state.light].smoke_works and (not state.adverse or visibility["adverse_weather"].smoke_works)
