"""8.2: where aircraft, special forces and the US Army arrive in the advanced game."""

from msgspec.structs import replace

from wartable.board.grid import NOWHERE
from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.advanced.air import bases
from wartable.games.taiwan.advanced.air.bases import Base
from wartable.games.taiwan.advanced.war import call_up
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.schedule import BEFORE_PLAY, HOMES
from wartable.games.taiwan.kit.tables import ADVANTAGE
from wartable.games.taiwan.places import GUAM, JAPAN, TAIWAN, Place
from wartable.games.taiwan.politics import MINORS
from wartable.games.taiwan.rules import access, arrivals, boarding, installations, intervention
from wartable.games.taiwan.rules.boarding import Board
from wartable.games.taiwan.rules.questions import Bar, about_unit, choose_party, party
from wartable.games.taiwan.sides import ALLIES, SIDES
from wartable.games.taiwan.state import MOVED, State, Units

JUMP_JETS = ("AV-8B", "F-35B")
HORNETS = ("F/A-18E", "F/A-18F")
KEEP: Option[None] = Option("keep", "Keep the rest of the wing", None)


def army_bases(state: State, unit: UnitNumber) -> list[Place]:
    """8.2.2-a, 8.2.2-b, 8.2.2-c."""
    if state.air(ALLIES) < ADVANTAGE or state.kit.terms.air_naval_only:
        return []
    kinds = ("airbase", "airfield") if state.kit.units[unit].kind == "helicopter" else ("airbase",)

    def works(hex: Place, kind: str) -> bool:
        return (
            access.holds(state, ALLIES, hex, kind)
            and installations.damage(state, hex, kind) < installations.CLOSING_DAMAGE
        )

    return [hex for hex in state.kit.island.bases if any(works(hex, kind) for kind in kinds)]


def closed_to(state: State, unit: UnitNumber, base: Base) -> Bar:
    """8.2.1.1-a, 8.2.1.1-b, 8.2.1.2-a, 8.2.1.2-b, 8.3-a: why a US or Commonwealth squadron cannot arrive at a base."""
    if bar := bases.closed_to(state, unit, base):
        return bar
    if isinstance(base, Board):
        joins = state.kit.units[unit].type in JUMP_JETS and state.status[base.ship] & MOVED
        return None if joins else ("takes only an AV-8B or F-35B, and only as it arrives", "8.2.1.2-b")
    if base == TAIWAN and state.air(ALLIES) < ADVANTAGE:
        return "takes reinforcements only while the Allies lead in the air", "8.2.1.1-a"
    return ("takes no reinforcements in a storm", "8.3-a") if base == TAIWAN and state.stormy() else None


def bases_for(state: State, unit: UnitNumber) -> list[Base]:
    """Japan comes first."""
    found = [base for base in bases.open_to(state, unit) if not closed_to(state, unit, base)]
    return sorted(found, key=lambda base: base != JAPAN)


def _land(state: State, units: Units, base: Base, rule: str) -> None:
    resting, side = state.due[units[0]].entry == "recovery", state.kit.units[units[0]].side
    for unit in units:
        del state.due[unit]
        bases.station(state, unit, base, "recovery" if resting else "ready")
    if isinstance(base, Board):
        state.tell(News(rule, "aboard_carrier", side, units, word=state.kit.units[base.ship].name))
    else:
        state.tell(News(rule, "in_recovery" if resting else "arrived", side, units, base))


def _fixed_base(state: State, unit: UnitNumber) -> tuple[Place, str]:
    """For a piece that has no choice, with the rule that gives it none."""
    counter, entry = state.kit.units[unit], state.due[unit].entry
    if entry in ("guam", "recovery"):
        return GUAM, "17.2-c" if entry == "guam" else "17.3-a"
    if entry == "air":
        return JAPAN, "8.2.1.1-b"
    if entry == "army":
        return JAPAN, "8.1.4.2-e"
    if entry == "japan" and counter.nation == "US":
        early = "17.2-a" if "stealth" in counter.traits else "18.1.4.1-a"
        return JAPAN, early if counter.kind == "air" else "8.1.4.1-c"
    if counter.nation in MINORS:
        return HOMES[counter.nation], "18.1.4.3-b"
    if counter.kind == "sof":
        return HOMES[counter.nation], "18.3.2.2-b"
    return HOMES[counter.nation], "18.1.4.2-a" if counter.nation == "JPN" else "8.2.1-a"


def _land_at_fixed_bases(state: State, units: list[UnitNumber]) -> None:
    parties: dict[tuple[Place, str], list[UnitNumber]] = {}
    for unit in units:
        parties.setdefault(_fixed_base(state, unit), []).append(unit)
    for (base, rule), members in parties.items():
        if base in state.kit.options:
            _land(state, tuple(members), base, rule)
        else:
            _wait(state, members)


def _wait(state: State, units: list[UnitNumber]) -> None:
    state.due |= {unit: replace(state.due[unit], turn=state.turn + 1) for unit in units}


async def _choose_bases(state: State, waiting: list[UnitNumber]) -> None:
    """Those who have the same choice are sent together."""
    kit, choices = state.kit, bases_for(state, waiting[0])
    alike = tuple(unit for unit in waiting if bases_for(state, unit) == choices)
    if len(choices) <= 1:
        _land(state, alike, choices[0], "8.2.1.1-b") if choices else _wait(state, [*alike])
        return
    options: list[Option[Base]] = [
        kit.options[b] if isinstance(b, int) else boarding.option(state, b.ship) for b in choices
    ]
    base, units = await choose_party(
        state,
        ALLIES,
        "air_arrival",
        "8.2.1-a",
        "Choose squadrons, and the base at which they arrive",
        party(state, JAPAN, alike, alike),
        lambda _: options,
        lambda _: None,
        lambda _: ("is not arriving with them", "8.2.1-a"),
    )
    _land(
        state, units, base, "8.2.1.2-b" if isinstance(base, Board) else "8.2.1.1-a" if base == TAIWAN else "8.2.1.1-b"
    )


async def _swap_in_f35cs(state: State, wing: list[UnitNumber], ship: UnitNumber) -> None:
    """17.5-a. The Hornet that gives way takes no part."""
    kit = state.kit
    spare = [n for n in kit.aircraft[ALLIES] if "f35c" in kit.units[n].needs and state.at[n] == NOWHERE]
    for fresh in [unit for unit in spare if unit not in state.due and kit.switches.f35c]:
        hornets = sorted((n for n in wing if kit.units[n].type in HORNETS), key=lambda n: -kit.units[n].pilot)
        options: list[Option[UnitNumber | None]] = [*(kit.unit_options[unit] for unit in hornets), KEEP]
        why = about_unit(state, ALLIES, lambda _: ("is no F/A-18E or F of this wing", "17.5-a"))
        prompt = f"Choose the squadron of {kit.units[ship]} that {kit.units[fresh]} replaces"
        if not hornets or (old := await ask(ALLIES, "f35c", "17.5-a", prompt, options.copy, why, about=fresh)) is None:
            return
        wing[wing.index(old)], state.due[fresh] = fresh, state.due.pop(old)
        state.tell(News("17.5-a", "swapped", ALLIES, (fresh,), word=kit.units[old].name))


def _carrier(state: State, unit: UnitNumber) -> UnitNumber | None:
    """Its own, or for a squadron that has none the first that will take it."""
    decks = [base.ship for base in bases.open_to(state, unit) if isinstance(base, Board)]
    own = state.kit.forces.carriers.get(unit)
    return next((ship for ship in decks if own in (None, ship)), None)


async def _embark_wing(state: State, waiting: list[UnitNumber]) -> None:
    """8.2.1.3-a, 17.12.1-b: a wing waits for its carrier."""
    ship = _carrier(state, waiting[0])
    wing = [unit for unit in waiting if _carrier(state, unit) == ship]
    if ship is None:
        _wait(state, wing)
    elif state.kit.units[ship].side == ALLIES:
        await _swap_in_f35cs(state, wing, ship)
        _land(state, tuple(wing), Board(ship), "8.2.1.3-a")
    else:
        _land(state, tuple(wing[:1]), Board(ship), "17.12.1-b")


async def _offer_as_sag(state: State, ship: UnitNumber) -> None:
    options = [Option("sag", "Send it as a SAG, for good", True), Option("hold", "Hold it until level 3", False)]
    prompt = f"At level 2, {state.kit.units[ship]} can come only as a SAG"
    if await ask(ALLIES, "early_amph", "18.3.2.3-c", prompt, lambda: options, about=ship):
        intervention.send_as_sag(state, ship)
    else:
        intervention.hold_amph(state, ship)


async def bring_in(state: State) -> bool:
    """8.2.1-a: one piece, or one party, an act. Ships come before the aircraft that may join them."""
    waiting, units = arrivals.due_now(state), state.kit.units
    surface = [unit for unit in waiting if units[unit].kind not in ("air", "sof")]
    if early := [unit for unit in surface if intervention.only_as_sag(state, unit)]:
        await _offer_as_sag(state, early[0])
    elif surface:
        await arrivals.bring_first(state, surface)
    elif ashore := [unit for unit in waiting if state.due[unit].entry == "air"]:
        await _choose_bases(state, ashore)
    elif wings := [unit for unit in waiting if state.due[unit].entry == "wing"]:
        await _embark_wing(state, wings)
    else:
        _land_at_fixed_bases(state, waiting)
    return not waiting


def _received(state: State) -> list[UnitNumber]:
    return sorted(unit for unit, due in state.due.items() if due.turn == BEFORE_PLAY)


async def receive_before_play(state: State) -> bool:
    """18.3.5-f, 18.3.6-f, 8.1.4.2-e. Whatever has a choice of place is left for the set-up."""
    for side in SIDES:
        await call_up.grant(state, side, BEFORE_PLAY)

    def has_a_choice(unit: UnitNumber) -> bool:
        counter = state.kit.units[unit]
        afloat = counter.type in JUMP_JETS or (counter.nation, counter.kind) == ("US", "ship")
        return afloat or state.due[unit].entry in ("fleet", "reserve", "wing")

    _land_at_fixed_bases(state, [unit for unit in _received(state) if not has_a_choice(unit)])
    return True


async def embark_wings(state: State) -> bool:
    """After the set-up, one wing an act."""
    if wings := [unit for unit in _received(state) if state.due[unit].entry == "wing"]:
        await _embark_wing(state, wings)
    return not wings
