"""What to do next in an invasion, and what is being left undone."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate

from wartable.engine.views import Guide, Hint, Prompt, Shortcut
from wartable.engine.wording import count
from wartable.games.taiwan.events.wording import MODES
from wartable.games.taiwan.kit.counters import UnitNumber, stacking_points
from wartable.games.taiwan.places import INSHORE, LAST_AREA, PRC_BOX, TAIWAN, Place
from wartable.games.taiwan.procedures import Step
from wartable.games.taiwan.rules import access, boarding, clearing, landings, lifts, sequence, ships, stacking, supply
from wartable.games.taiwan.rules.marches import March
from wartable.games.taiwan.rules.network import Network
from wartable.games.taiwan.sides import ALLIES
from wartable.games.taiwan.state import Mode, State
from wartable.games.taiwan.view.laying import names, size, some

STEPS = LOAD, SAIL, ASSAULT, LAND, BUILD = "Load", "Sail inshore", "Assault", "Land", "Build up"
TRANSPORTS: tuple[Mode, ...] = ("sea_transport", "air_transport")
FEW_PLACES = 6


def landing_guide(step: str | None, hints: Sequence[Hint]) -> Guide | None:
    if not hints:
        return None
    return Guide("The landing", list(hints), list(STEPS), step) if step else Guide("Worth knowing", list(hints))


def later_steps(state: State, kind: str) -> list[Step]:
    """The acting side's segments of one kind that are still to come in this turn."""
    turn, now = state.kit.procedures.turn, state.now
    later = turn[turn.index(now) + 1 :]
    return [step for step in later if (step.kind, step.who) == (kind, now.who) and sequence.is_played(state, step)]


def next_move(state: State) -> str:
    later = later_steps(state, "movement")
    return later[0].name if later else "the next turn"


class _Survey:
    """A side's ships, troops and lift in its movement segment."""

    def __init__(self, state: State, movable: Sequence[UnitNumber]) -> None:
        self.state, self.kit, self.side, self.movable = state, state.kit, state.actor, movable
        self.hints: list[Hint] = []
        self.steps: list[str] = []
        self.warnings: list[str] = []
        self.amphs = [ship for ship in self.kit.ships[self.side] if state.in_play(ship) and state.face(ship).capacity]
        self.loaded = [ship for ship in self.amphs if self.marines([ship])]

    def marines(self, carriers: Sequence[UnitNumber]) -> list[UnitNumber]:
        state, cargo = self.state, [unit for ship in carriers for unit in self.state.cargo(ship)]
        return [unit for unit in cargo if self.kit.units[unit].kind == "ground" and unit not in state.assaults]

    def shortcut(self, label: str, unit: UnitNumber, *more: str) -> Shortcut:
        return Shortcut(label, [self.kit.unit_options[unit].id, *more])

    def add(self, step: str | None, text: str, *shortcuts: Shortcut, warning: str = "") -> None:
        self.hints.append(Hint(text, list(shortcuts)))
        self.steps += [step] if step else []
        self.warnings += [warning] * bool(warning)

    def loading(self) -> None:
        state = self.state
        home = [ship for ship in self.amphs if ship in self.movable and state.at[ship] in self.kit.display.boxes]
        able = {ship: units for ship in home if (units := boarding.boarders(state, ship))}
        if able:
            ship = max(able, key=lambda ship: boarding.berths(state, ship))
            waiting = {unit for units in able.values() for unit in units}
            empty = [each for each in able if each not in self.loaded]
            self.add(
                LOAD,
                f"{size(state, waiting)} of Marines can board. An AMPH loads before it sails (S7.3.2-b).",
                self.shortcut(f"Load {self.kit.units[ship]}", ship, ships.LOAD.id),
                *self.load_all([each for each in empty if able[each] == able[ship]], state.weight(able[ship])),
                warning=f"Marines could still board {self.flotilla(empty)}." * bool(empty),
            )

    def load_all(self, empty: list[UnitNumber], waiting: int) -> list[Shortcut]:
        """Each takes its strongest load, for as many as are sure to find Marines left."""
        room = accumulate((boarding.berths(self.state, ship) for ship in empty), initial=0)
        needed = [ship for ship, before in zip(empty, room, strict=False) if before < waiting]
        answers = [answer for ship in needed for answer in (self.kit.unit_options[ship].id, ships.LOAD.id, "board")]
        return [Shortcut(f"Load {len(needed)} AMPHs", answers)] * (len(needed) > 1)

    def flotilla(self, amphs: Sequence[UnitNumber]) -> str:
        return f"{len(amphs)} AMPHs" if len(amphs) > 1 else names(self.state, amphs)

    def convoy(self, place: Place, convoy: list[UnitNumber]) -> None:
        """Loaded ships in one place that have yet to act."""
        state, kit, ship = self.state, self.kit, convoy[0]
        cargo = f"{size(state, self.marines(convoy))} aboard {self.flotilla(convoy)}"
        idle = f"{self.flotilla(convoy)} could still {{}}, with Marines aboard."
        landing = [each for each in convoy if landings.can_land(state, (each,))]
        if kit.terms.air_naval_only and landing and place in (INSHORE, TAIWAN):
            text = f"{cargo} can go ashore. Each step on Taiwan scores at the end (18.3.7-v)."
            shortcut = self.shortcut("Put them ashore", landing[0], ships.LAND.id)
            self.add(LAND, text, shortcut, warning=idle.format("land"))
        elif place > LAST_AREA and landing:
            shortcut = self.shortcut("Put them ashore", landing[0], ships.LAND.id)
            self.add(LAND, f"{cargo} can go ashore from {kit.label(place)}.", shortcut, warning=idle.format("land"))
        elif place in kit.island.assault_hexes and (bar := landings.cannot_land(state, self.marines(convoy)[0])):
            text = f"{cargo} {bar[0]} ({bar[1]})."
            text += " Move the first wave inland, or sail to another beach." * (bar[1] == "S8.1-a")
            self.add(LAND, text, self.shortcut("Choose a beach", ship))
        elif landings.may_storm_from(state, self.side, place) and not state.stormy():
            text = f"{cargo} can assault now: sail to an assault hex beside a beach (S8.5.8-a)."
            self.add(ASSAULT, text, self.shortcut("Choose a beach", ship), warning=idle.format("assault"))
        elif kit.display.waters_of(place) == INSHORE and place not in kit.island.land:
            why = "in a storm (S4.1-d)" if state.stormy() else "while the enemy has the inshore box or ships in it"
            self.add(ASSAULT, f"{cargo} cannot assault {why}{' (S8.5.8-a)' * (not state.stormy())}.")
        elif bar := ships.no_course(state, ship, INSHORE):
            text = f"{cargo}. The inshore box {bar[0]} ({bar[1]})."
            self.add(SAIL, text, self.shortcut(f"Select {kit.units[ship]}", ship))
        else:
            text = f"{cargo}. To assault, an AMPH must begin a segment in the inshore box (S8.5.8-a)."
            shortcut = self.shortcut("Sail to the inshore box", ship, kit.options[INSHORE].id)
            self.add(SAIL, text, shortcut, warning=idle.format("sail"))

    def fleet(self) -> None:
        state, kit = self.state, self.kit
        fresh = [ship for ship in self.loaded if ship in self.movable]
        for place in sorted({state.at[ship] for ship in fresh}):
            self.convoy(place, [ship for ship in fresh if state.at[ship] == place])
        spent = [ship for ship in self.loaded if ship not in fresh]
        aboard = [unit for unit in self.marines(spent) if unit in self.movable and state.whereabouts(unit) > LAST_AREA]
        if aboard:
            self.add(
                LAND,
                f"{names(state, aboard)} can still go ashore.",
                self.shortcut(f"Land {kit.units[aboard[0]]}", aboard[0]),
                warning=f"{names(state, aboard)} could still go ashore.",
            )
        elif poised := [ship for ship in spent if landings.may_storm_from(state, self.side, state.at[ship])]:
            text = f"{size(state, self.marines(poised))} aboard {self.flotilla(poised)} can land in {next_move(state)}."
            inshore = state.at[poised[0]] == INSHORE
            self.add(ASSAULT if inshore else LAND, text + " End this segment when you are ready." * inshore)
        if state.assaults:
            beaches = some(map(kit.label, sorted(state.assaults.values())))
            self.add(LAND, f"{size(state, state.assaults)} will attack {beaches} when this segment ends (S8.5.8-d).")

    def second_wave(self) -> None:
        state, kit = self.state, self.kit
        left = [
            n for n in kit.ground[self.side] if state.at[n] in kit.display.boxes and "marine" in kit.units[n].traits
        ]
        for ship in self.amphs if left else ():
            home = state.at[left[0]]
            free = ship in self.movable and not state.cargo(ship) and boarding.carries(state, ship, left[0])
            if free and not ships.no_course(state, ship, home):
                text = f"{size(state, left)} of Marines wait in the {kit.label(home)}, and {kit.units[ship]} is empty."
                self.add(BUILD, text, self.shortcut("Sail back for them", ship, kit.options[home].id))
                return

    def _lifted(self, mode: Mode, waiting: Sequence[UnitNumber]) -> UnitNumber | None:
        """A unit off the island that can be brought to it in this way."""
        state, able = self.state, [unit for unit in waiting if not lifts.cannot_use(self.state, unit, mode)]
        island = state.kit.island
        ends = {"sea_transport": [*island.ports, *state.beachheads], "air_transport": island.bases}
        for unit in {(state.at[unit], state.face(unit).stack): unit for unit in reversed(able)}.values():
            goals = [TAIWAN] if state.kit.terms.air_naval_only else ends.get(mode, island.open_land)
            if any(not lifts.no_goal(state, unit, mode, goal) for goal in goals):
                return unit
        return None

    def lift(self) -> None:
        state, kit = self.state, self.kit
        waiting = [n for n in self.movable if kit.units[n].kind == "ground" and state.at[n] in kit.display.in_play]
        waiting.sort(key=lambda unit: -state.face(unit).attack)
        found = {mode: unit for mode in lifts.MODES if (unit := self._lifted(mode, waiting)) is not None}
        shortcuts = []
        for mode, unit in found.items():
            left = lifts.capacity(state, unit, mode)
            room = f", {stacking_points(left)} SP" * (left < stacking.NO_LIMIT)
            shortcuts.append(self.shortcut(f"{MODES[mode]}{room}", unit, mode))
        unused = [MODES[mode].lower() for mode in TRANSPORTS if mode in found]
        ashore = access.beachheads(state, self.side) or access.ports(state, self.side)
        if waiting and (found or ashore):
            text = f"{size(state, waiting)} wait off the island."
            if kit.terms.air_naval_only:
                text += " Each step on Taiwan scores at the end (18.3.7-v)."
            elif not ashore:
                text += " Sea transport needs a beachhead or a port (S8.5.7-a)."
            elif "sea_transport" not in found:
                text += self._no_shipping(min(waiting, key=lambda unit: state.face(unit).stack), ashore[0])
            warning = f"Troops could still come by {' or '.join(unused)}, and unused lift is lost." * bool(unused)
            self.add(BUILD if ashore and self.amphs else None, text, *shortcuts, warning=warning)

    def _no_shipping(self, unit: UnitNumber, quay: Place) -> str:
        if bar := lifts.cannot_use(self.state, unit, "sea_transport"):
            return f" No sea transport: {self.kit.units[unit]} {bar[0]} ({bar[1]})."
        bar = lifts.no_goal(self.state, unit, "sea_transport", quay)
        return f" No sea transport: {self.kit.label(quay)} {bar[0]} ({bar[1]})." if bar else ""

    def clearings(self) -> None:
        state, last = self.state, not later_steps(self.state, "movement")
        troops = [unit for unit in self.movable if self.kit.units[unit].kind == "ground"]
        for place, marker in sorted(state.clearing.items()):
            units = state.stack(place, self.side)
            if marker.side == self.side and (lacking := clearing.short(state, place, units)):
                text = (
                    f"The clearing of {self.kit.label(place)} is {lacking} SP short: it succeeds "
                    f"{clearing.chance(state, place, units):.0%} of the time, and failure costs a step (S8.4.1-f)."
                )
                urgent = last or any(place in March(state, unit).ends() for unit in troops)
                self.add(None, text, warning=text * urgent)

    def supplies(self) -> None:
        state, kit = self.state, self.kit
        checked = not kit.terms.air_naval_only if kit.advanced else kit.switches.supply
        last = checked and not later_steps(state, "movement")
        trace = Network(state, self.side).trace if kit.advanced and last else partial(supply.trace, state)
        troops = [unit for unit in self.kit.ground[self.side] if last and state.in_play(unit)]
        if cut_off := [unit for unit in troops if not trace(unit)[0]]:
            rule = "S19.1-a" if kit.advanced else "S13.0-a"
            self.warnings.append(f"Cut off, and out of supply next turn ({rule}): {names(state, cut_off)}.")

    def stores(self) -> None:
        """10.2-a: an MSU that can be shipped to the island."""
        state = self.state
        waiting = [n for n in self.movable if self.kit.units[n].type == "msu" and state.at[n] == PRC_BOX]
        if (msu := self._lifted("sea_transport", waiting)) is not None:
            text = (
                f"{count(len(waiting), 'MSU')} in the PRC Box. One ashore relays supply inland (S19.4-b), and two "
                "that came by sea can become a depot (10.2-a)."
            )
            self.add(None, text, self.shortcut("Ship an MSU", msu, "sea_transport"))

    def beachheads(self) -> None:
        state = self.state
        bare = [hex for hex in access.beachheads(state, self.side) if not state.stack(hex, self.side)]
        if bare:
            text = f"Nobody guards {some(map(self.kit.label, bare))}, and a beachhead falls to any enemy (S8.5.8-f)."
            self.add(None, text + " That would cost a level of victory (18.2-w)." * bool(self.kit.aims))
        if self.side == ALLIES and not (state.alerted or self.kit.terms.air_naval_only):
            self.add(None, "Units on the island must hold their hexes until the PRC lands or drops (18.1.2.5-a).")


def for_movement(state: State, movable: Sequence[UnitNumber]) -> tuple[Guide | None, str]:
    """The guide to a movement segment, and the warning against ending it now."""
    survey = _Survey(state, movable)
    parts: tuple[Callable[[], None], ...] = (
        *(survey.loading, survey.fleet, survey.second_wave),
        *(survey.lift, survey.stores, survey.clearings, survey.supplies, survey.beachheads),
    )
    for part in parts:
        part()
    return landing_guide(next(iter(survey.steps), None), survey.hints), " ".join(survey.warnings)


def for_troops(state: State, unit: UnitNumber, shown: Prompt) -> Guide | None:
    """The ways out of a box, with the reason for each that is closed."""
    counter, hints = state.kit.units[unit], []
    if berths := [Shortcut(choice.label, [choice.id]) for choice in shown.choices if choice.id.startswith("board:")]:
        hints.append(Hint("It can board an AMPH that has not moved (S7.3.2-b).", berths))
    offered = {choice.id for choice in shown.choices}
    for mode in TRANSPORTS:
        if mode not in offered:
            bar = lifts.cannot_use(state, unit, mode) or ("has no destination open to it", lifts.RULES[mode])
            hints.append(Hint(f"No {MODES[mode].lower()}: {counter} {bar[0]} ({bar[1]})."))
    return landing_guide(LOAD if berths else None, hints)


def for_lift(mode: Mode, shown: Prompt) -> Guide | None:
    """A few destinations are listed; a wide area is left to the map."""
    if len(shown.choices) <= FEW_PLACES:
        places = sorted(shown.choices, key=lambda choice: not choice.hex)
        return Guide(MODES[mode], [Hint(each.note or "", [Shortcut(each.label, [each.id])]) for each in places])
    return Guide(MODES[mode], [Hint("Point at a marked hex for its risks. You choose who else goes after that.")])
