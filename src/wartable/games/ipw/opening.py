"""A scenario file's position, on its kit."""

from collections import Counter
from collections.abc import Iterator

from wartable.board.grid import NOWHERE, Hex
from wartable.errors import BadFile
from wartable.games.ipw.boxes import ELIMINATED, LAST_BOX
from wartable.games.ipw.kit import Kit, Unit, UnitNumber
from wartable.games.ipw.scenario import ScenarioFile
from wartable.games.ipw.sides import PAKISTAN, SIDES
from wartable.games.ipw.soundness import check, misplaced
from wartable.games.ipw.state import SEGMENT_NAMES, STATUS_NAMES, State
from wartable.packs.scenarios import Entries, HexText


def opening(entries: Entries, file: ScenarioFile, kit: Kit) -> State:
    def hexes(where: str, texts: list[HexText]) -> tuple[Hex, ...]:
        found = dict.fromkeys(kit.gazetteer.in_play(entries, where, text) for text in texts)
        if any(hex <= LAST_BOX for hex in found):
            raise entries.fault(where, "a box cannot be marked")
        return tuple(found if where == "resolved" else sorted(found))

    segment = entries.word("segment", file.segment, SEGMENT_NAMES)
    state = State(
        turn=file.turn,
        phasing=entries.word("phasing", file.phasing or kit.first, SIDES),
        impulse=file.impulse,
        segment=segment,
        step=file.step,
        moved=segment not in ("reinforcement", "movement") if file.moved is None else file.moved,
        resolved=hexes("resolved", file.resolved),
        at=[NOWHERE if unit.turn or unit.intervenes else unit.place for unit in kit.units],
        status=[0] * len(kit.units),
        reactions=[0] * len(kit.units),
        flying={},
        interdicted=hexes("interdicted", file.interdicted),
        destroyed=hexes("destroyed", file.destroyed),
        contaminated=hexes("contaminated", file.contaminated),
        points=entries.by_side("points", file.points, SIDES),
        specials=entries.by_side("special_attacks", file.special_attacks, SIDES),
        first_special=entries.word("first_special", file.first_special, SIDES) if file.first_special else None,
        intervened=kit.allied,
        d_day=file.d_day or (file.turn if kit.allied else 0),
        clash=file.clash,
    )
    if kit.switches.air_campaign:
        state.points[PAKISTAN] -= kit.tables.points.air_campaign
    for number, unit in enumerate(kit.units):
        where, entry = f"units.{unit.id}", kit.unit_entries.get(unit.id)
        if entry:
            state.reactions[number] = entry.reactions
            for word in entry.status:
                state.status[number] |= STATUS_NAMES[entries.word(where, word, STATUS_NAMES)]
            if entry.base is not None:
                state.flying[number] = kit.gazetteer.in_play(entries, where, entry.base)
        if problem := _astray(state, kit, number):
            raise _fault(entries, kit, unit, problem)
    try:
        check(state, kit)
    except ValueError as error:
        raise entries.fault("position", str(error)) from None
    return state


def _astray(state: State, kit: Kit, number: UnitNumber) -> str | None:
    """Why a unit cannot start or arrive where it is meant to, if that is so."""
    unit, due = kit.units[number], not state.at[number]
    if unit.place == NOWHERE and number != kit.task_force:
        return "only the Task Force arrives in any sea hex"
    if unit.place == ELIMINATED and due:
        return "a unit cannot arrive eliminated"
    if problem := misplaced(kit, unit, unit.place, number in state.flying):
        return problem
    return "a land unit cannot arrive at sea" if unit.land and unit.place in kit.theatre.sea and due else None


def _fault(entries: Entries, kit: Kit, unit: Unit, problem: str) -> BadFile:
    row = kit.setup_rows.get(unit.id)
    return row.fault("place", problem) if row else entries.fault(f"units.{unit.id}", problem)


def overstacked(entries: Entries, kit: Kit, state: State) -> Iterator[BadFile]:
    """At the very outset, when no move can have brought it about."""
    stacks: Counter[tuple[Hex, str]] = Counter()
    if (state.turn, state.phasing, state.segment) == (1, kit.first, "reinforcement"):
        for number, (unit, hex) in enumerate(zip(kit.units, state.at, strict=True)):
            if hex > LAST_BOX and number not in state.flying:
                stacks[hex, unit.make.domain] += 1
                most = kit.numbers.airfield_capacity if unit.aircraft else kit.numbers.stacking
                if stacks[hex, unit.make.domain] > most:
                    problem = f"{unit.id} overstacks {kit.label(hex)}, which holds {most} {unit.make.domain} units"
                    yield _fault(entries, kit, unit, problem)
