"""A scenario file's position, on its kit."""

from wartable.board.grid import NOWHERE, Hex
from wartable.games.ipw.boxes import ELIMINATED, LAST_BOX
from wartable.games.ipw.kit import Kit
from wartable.games.ipw.scenario import ScenarioFile
from wartable.games.ipw.sides import PAKISTAN, SIDES, Side
from wartable.games.ipw.soundness import check, misplaced
from wartable.games.ipw.state import SEGMENT_NAMES, STATUS_NAMES, State
from wartable.packs.scenarios import Entries, HexText


def opening(entries: Entries, file: ScenarioFile, kit: Kit) -> State:
    def hexes(where: str, texts: list[HexText]) -> tuple[Hex, ...]:
        found = {kit.gazetteer.in_play(entries, where, text) for text in texts}
        if any(hex <= LAST_BOX for hex in found):
            raise entries.fault(where, "a box cannot be marked")
        return tuple(sorted(found))

    def by_side(where: str, given: dict[str, int]) -> dict[Side, int]:
        return dict.fromkeys(SIDES, 0) | {entries.word(where, side, SIDES): value for side, value in given.items()}

    segment = entries.word("segment", file.segment, SEGMENT_NAMES)
    state = State(
        turn=file.turn,
        phasing=entries.word("phasing", file.phasing or kit.first, SIDES),
        impulse=file.impulse,
        segment=segment,
        moved=segment not in ("reinforcement", "movement") if file.moved is None else file.moved,
        resolved=hexes("resolved", file.resolved),
        at=[NOWHERE if unit.turn or unit.intervenes else unit.place for unit in kit.units],
        status=[0] * len(kit.units),
        reactions=[0] * len(kit.units),
        flying={},
        interdicted=hexes("interdicted", file.interdicted),
        destroyed=hexes("destroyed", file.destroyed),
        contaminated=hexes("contaminated", file.contaminated),
        points=by_side("points", file.points),
        specials=by_side("special_attacks", file.special_attacks),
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
        if unit.place == NOWHERE and number != kit.task_force:
            raise entries.fault(where, "only the Task Force arrives in any sea hex")
        if unit.place == ELIMINATED and not state.at[number]:
            raise entries.fault(where, "a unit cannot arrive eliminated")
        if problem := misplaced(kit, unit, unit.place, number in state.flying):
            raise entries.fault(where, problem)
        if unit.land and unit.place in kit.theatre.sea and not state.at[number]:
            raise entries.fault(where, "a land unit cannot arrive at sea")
    try:
        check(state, kit)
    except ValueError as error:
        raise entries.fault("position", str(error)) from None
    return state
