"""Whether a state, read from a file or corrected by hand, is one that the components allow."""

from wartable.games.ww3.ground.features import HIGH
from wartable.games.ww3.kit import Kit
from wartable.games.ww3.kit.charts import COLUMNS, SEASONS, ZONES
from wartable.games.ww3.rules import movement
from wartable.games.ww3.sides import SIDES
from wartable.games.ww3.state import OUT, TURN, Place, Stand, State, Unit

PLACES: dict[str, tuple[Place, ...]] = {
    "foot": ("table", "carried"),
    "vehicle": ("table",),
    "helicopter": ("table", "reserve"),
    "aircraft": ("reserve", "station", "raid"),
    "battery": ("reserve",),
}
WHERE = {"reserve": "off the table", "table": "on the table", "carried": "carried", "station": "on station"}


def _need(holds: object, problem: str) -> None:
    if not holds:
        raise ValueError(problem)


class Checker:
    """A save checks the state after every act, so what has not changed since the last one is not checked again."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self._sound: State | None = None

    def __call__(self, state: State) -> None:
        check(state, self.kit, self._sound)
        self._sound = state.copy()


def check(state: State, kit: Kit, sound: State | None = None) -> None:
    numbers, layout = range(len(state.units)), state.layout
    _need(
        len(state.stands) == len(numbers) and len(state.commands) == len(state.groups), "its stands are not its armies'"
    )
    in_range = state.turn <= kit.terms.rounds and (state.turn > 0) == (state.phase in TURN)
    _need(in_range, f"its round is out of range, in a game of {kit.terms.rounds}")
    _need(state.season in ("", *SEASONS) and layout.zone in ("", *ZONES), "its season or climate is not known")
    _need(len(state.obstacles) == len(state.obstacle_kinds), "an obstacle has no type")
    _need(not state.obstacles or kit.terms.defender is not None, "obstacles need a defender (engineering-d)")
    spots = [*(obstacle.at for obstacle in state.obstacles), *(screen.at for screen in state.screens)]
    _need(all(0 <= x <= layout.width and 0 <= y <= layout.depth for x, y in spots), "a marker is off the table")
    _need(all(n in numbers for n in (*state.orders, *state.picks_retreat, *state.stations)), "a stand is not known")
    _need(state.acting is None or state.acting in state.groups_of(state.phasing), "the acting group is not the mover's")
    same = sound and sound.layout is layout and sound.units is state.units and sound.groups is state.groups
    if not same:
        _check_table(state)
        _check_armies(state, kit)
    for group, command in zip(state.groups, state.commands, strict=True):
        _need(command.hq in group.members, f"the HQ of group {group.id} is not one of its stands")
    for n, stand in enumerate(state.stands):
        if not (same and sound and sound.stands[n] is stand):
            _need(stand.n == n and (stand.place == "station") == (n in state.stations), "its stands are out of order")
            check_stand(state, state.units[n], stand)


def _check_table(state: State) -> None:
    layout = state.layout
    points = [
        *(feature.at for feature in layout.features),
        *layout.river,
        *(at for road in layout.roads for at in road),
    ]
    _need(all(0 <= x <= layout.width and 0 <= y <= layout.depth for x, y in points), "some terrain is off the table")
    _need(all(bool(feature.levels) == (feature.kind in HIGH) for feature in layout.features), "a hill has no levels")


def _check_armies(state: State, kit: Kit) -> None:
    if state.phase == "muster":
        _need(not state.units and len(state.lists) <= len(SIDES), "armies are on show before they are bought")
        return
    _need(len(state.armies) == len(SIDES) and all(map(state.groups_of, SIDES)), "a side has no army")
    listed = [(n, group.side, g) for g, group in enumerate(state.groups) for n in group.members]
    _need(listed == [(n, unit.side, unit.group) for n, unit in enumerate(state.units)], "a stand is not in its group")
    for make in {unit.make for unit in state.units}:
        known = make.price_class in kit.armoury.classes and make.column in COLUMNS and make.special in ("", *COLUMNS)
        moves = make.kind in ("aircraft", "battery") or make.mobility in kit.charts.moves
        _need(known and moves and {*make.weapons} <= {*kit.charts.weapons}, f"the type {make.name} is not sound")


def check_stand(state: State, unit: Unit, stand: Stand) -> None:
    make, layout = unit.make, state.layout
    places = (*PLACES[make.kind], "destroyed", "gone", *["reserve"] * make.air_defence)
    if stand.place not in places and (stand.place != "waiting" or state.turn):
        raise ValueError(f"{unit.name} cannot be {WHERE.get(stand.place, 'where it is')}")
    if stand.place == "table":
        _need(0 <= stand.at[0] <= layout.width and 0 <= stand.at[1] <= layout.depth, f"{unit.name} is off the table")
    _need(stand.place != "station" or {"AS", "EWAC"} & {*make.weapons}, f"{unit.name} cannot be on station")
    members = state.groups[unit.group].members
    if stand.carrier is not None or stand.place == "carried":
        fits = stand.carrier in members and make.kind == "foot"
        _need(fits and "carries" in state.units[stand.carrier or 0].make.features, f"{unit.name} cannot ride in that")
        _need(stand.place != "carried" or state.stands[stand.carrier or 0].passenger == stand.n, "a carrier is full")
    if stand.passenger is not None:
        _need(stand.passenger in members and state.stands[stand.passenger].carrier == stand.n, "a passenger is lost")


def check_ground(state: State) -> None:
    """No stand is on another, or where it could not have come."""
    state.reindex()
    for stand in state.stands:
        if stand.place == "table" and (bar := movement.no_room(state, stand, stand.at)):
            raise ValueError(f"{state.name(stand)} cannot stand there. {bar.reason} ({bar.rule})")
        if stand.place == "carried" and state.stands[stand.carrier or 0].place in OUT:
            raise ValueError(f"{state.name(stand)} is in a carrier that is out of the battle (results-u)")
