"""Smoke and illumination."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from wartable.board.plane import Point, bearing, step
from wartable.engine.decisions import Option
from wartable.games.ww3.events.fire import Screened
from wartable.games.ww3.events.preparation import Chose
from wartable.games.ww3.events.wording import where
from wartable.games.ww3.ground.walking import OFF_THE_TABLE, Bar
from wartable.games.ww3.kit.charts import Mission
from wartable.games.ww3.rules import conditions, spotting, targets
from wartable.games.ww3.rules.questions import spell
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import Screen, Stand, State

Kind = Literal["smoke", "light"]

KINDS: tuple[Kind, ...] = ("smoke", "light")
FIRERS = {"L_BAR": "artillery", "M_BAR": "artillery", "H_BAR": "artillery", "MORTARS": "mortars"}
RULES = {
    "smoke": {"artillery": "smoke-a", "mortars": "smoke-b", "aim": "smoke-c", "ammunition": "smoke-f"},
    "light": {
        "artillery": "illumination-a",
        "mortars": "illumination-b",
        "aim": "illumination-c",
        "ammunition": "illumination-e",
    },
}


class Lay(Struct, frozen=True):
    screen: Screen
    spotter: str


def firer(state: State, stand: Stand) -> str:
    return next((FIRERS[weapon] for weapon in state.make(stand).weapons if weapon in FIRERS), "")


def mission(state: State, stand: Stand, kind: Kind) -> Mission | Bar:
    terms, name, rules = state.kit.terms, state.name(stand), RULES[kind]
    words, used = ("smoke", stand.smoke) if kind == "smoke" else ("illumination", stand.light)
    if not (terms.smoke if kind == "smoke" else terms.illumination):
        return Bar(f"The optional rule for {words} was not agreed.", "points-h")
    if not (found := state.kit.charts.missions.get((kind, firer(state, stand)))):
        return Bar(f"Only artillery and mortars fire {words}.", rules["artillery"])
    if kind == "smoke" and not conditions.smoke_works(state):
        return Bar("Smoke is useless in this weather.", "weather-c")
    if terms.defender is None and state.turn not in used and len(used) >= found.turns:
        return Bar(f"{name} has used its {found.turns} turns of {words}.", rules["ammunition"])
    return found


def useful(state: State, stand: Stand) -> list[Kind]:
    """By day illumination is allowed, but not offered."""
    kinds = KINDS if state.light != "day" else KINDS[:1]
    return [kind for kind in kinds if isinstance(mission(state, stand, kind), Mission)]


def laying(state: State, stand: Stand, kind: Kind, at: Point, angle: int | None) -> Option[Lay] | Bar:
    """smoke-c, illumination-c. Unless it is told otherwise, smoke lies across the spotter's line of sight."""
    if isinstance(size := mission(state, stand, kind), Bar):
        return size
    if not state.ground.holds(at):
        return OFF_THE_TABLE
    reach = state.kit.charts.weapons["MORTARS"].range
    if stand.place == "table" and reach is not None and state.gap(stand.at, at) > reach:
        return Bar(f"{state.name(stand)} reaches {reach:,} m.", RULES[kind]["aim"])
    if isinstance(groups := targets.callers(state, stand, at), Bar):
        return groups
    for spotter in sorted(targets.spotters(state, groups), key=lambda spotter: state.gap(spotter.at, at)):
        if not spotting.sight_between(state, spotter.at, at, (state.make(spotter).kind, "")).blocker:
            angle = 0 if kind == "light" else bearing(spotter.at, at) if angle is None else angle
            label = f"{'Lay smoke on' if kind == 'smoke' else 'Light up'} {where(at)}"
            return Option(
                f"{kind}:{spell([at], angle)}",
                label,
                Lay(Screen(kind, at, size.width, size.depth, angle), state.name(spotter)),
            )
    return Bar("No stand of a group that may call the fire can see that point.", RULES[kind]["aim"])


def candidates(state: State, stand: Stand) -> list[Option[Lay]]:
    """Light on the nearest few enemies, and smoke just in front of them."""
    found: dict[str, Option[Lay]] = {}
    for kind in useful(state, stand):
        friends = {
            enemy.at: state.nearest_enemy(state.side(enemy), enemy.at) for enemy in targets.within_call(state, stand)
        }
        for at, friend in sorted(friends.items(), key=lambda pair: state.gap(*pair))[:3]:
            point = step(at, bearing(at, friend), state.kit.numbers.stand_m * (kind == "smoke"))
            if isinstance(option := laying(state, stand, kind, point, None), Option):
                found[option.id] = option
    return list(found.values())


def lay(state: State, stand: Stand, order: Lay) -> None:
    kind, stand = order.screen.kind, state.stands[stand.n]
    used = tuple(sorted({*(stand.smoke if kind == "smoke" else stand.light), state.turn}))
    state.put(replace(stand, fire=True, has_fired=True, **{kind: used}))
    state.screens.append(order.screen)
    rule, side = RULES[kind][firer(state, stand)], NAMES[state.side(stand)]
    turns, size = state.kit.charts.missions[kind, firer(state, stand)].turns, (order.screen.width, order.screen.depth)
    left = turns - len(used) if state.kit.terms.defender is None else None
    state.tell(Screened(rule, side, state.name(stand), kind, order.screen.at, order.spotter, size, left))


def clear(state: State) -> None:
    """smoke-d, at the end of a player's turn: its lights go out, and the smoke that the enemy laid clears."""
    ends = [f"{NAMES[1 - state.phasing]}'s smoke clears"] * any(screen.lingering for screen in state.screens)
    ends += ["the lights go out"] * any(screen.kind == "light" for screen in state.screens)
    fresh = [screen for screen in state.screens if screen.kind == "smoke" and not screen.lingering]
    state.screens = [replace(screen, lingering=True) for screen in fresh]
    if ends:
        state.tell(Chose("smoke-d", NAMES[state.phasing], f"ends its turn: {' and '.join(ends)}"))
