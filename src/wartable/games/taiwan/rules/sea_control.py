"""5.2 and S7.2: sea control."""

from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.tables import SUPERIORITY, SUPREMACY, Terms
from wartable.games.taiwan.places import AREAS, Place
from wartable.games.taiwan.politics import AIR_AND_SEA
from wartable.games.taiwan.rules import dice, voyages
from wartable.games.taiwan.sides import ALLIES, PRC, Side
from wartable.games.taiwan.state import State

JAPANESE = AREAS["sea-of-japan"], AREAS["east-sea-inshore"]
APPROACHES = AREAS["northern-approaches"], AREAS["marianas"], AREAS["ryukyus"]
SPRATLY_SEA = AREAS["spratly-sea"]
OWNERS: dict[str, Side | None] = {"prc": PRC, "contested": None, "allied": ALLIES}


def _japanese(kit: Kit, level: int) -> tuple[Place, ...]:
    """5.2.2.1-a, 18.2.4-e, 20.6-b."""
    kept = level >= AIR_AND_SEA and not kit.switches.korea_table
    return tuple(sea for sea in JAPANESE if kept and sea in kit.display.in_play)


def open_seas(state: State) -> bool:
    """18.2-e, 18.2-f."""
    return not state.kit.terms.fixed_seas


def settled(state: State) -> tuple[Place, ...]:
    return _japanese(state.kit, state.level("JPN"))


def at_the_start(kit: Kit) -> dict[Place, Side]:
    """18.1.3-a, 18.1.3-b, 18.1.3.1-a."""
    owners = {place: kit.display.areas[place].owner for place in kit.display.in_play}
    owners |= dict.fromkeys(_japanese(kit, kit.terms.japan_level), ALLIES)
    return {place: owner for place, owner in owners.items() if owner}


def _warships(state: State, side: Side, sea: Place) -> list[str]:
    """S7.2-b: the types of those in a sea box and its inshore boxes."""
    display = state.kit.display
    waters = [area for area in (*display.seas, *display.inshores) if display.sea_box(area) == sea]
    ships = [ship for area in waters for ship in voyages.ships_in(state, side, area)]
    return [state.kit.units[ship].type for ship in ships if voyages.warship(state, ship)]


def modifiers(state: State, area: Place) -> Terms:
    """S7.2-a."""
    kit, display = state.kit, state.kit.display
    prc, allied = (_warships(state, side, display.sea_box(area)) for side in (PRC, ALLIES))
    lands = {state.owner(land) for land in display.lands_in(area)}
    most = kit.numbers.submarine_modifier
    return kit.tables.terms(
        "sea_control",
        prc_warship=len(prc),
        allied_warship=len(allied) - allied.count("CVN"),
        allied_cvn=allied.count("CVN"),
        submarines=max(-most, min(state.submarines[ALLIES] - state.submarines[PRC], most)),
        allied_superiority=state.air(ALLIES) == SUPERIORITY,
        allied_supremacy=state.air(ALLIES) == SUPREMACY,
        prc_superiority=state.air(PRC) == SUPERIORITY,
        prc_supremacy=state.air(PRC) == SUPREMACY,
        allied_land_area=ALLIES in lands,
        prc_land_area=PRC in lands,
    )


def _seas_beside(state: State, sea: Place) -> list[Place]:
    display = state.kit.display
    return sorted((near for near in display.beside[sea] if near in display.seas), key=state.kit.label)


def _cause_to_roll(state: State, area: Place) -> str | None:
    display, owner = state.kit.display, state.owner(area)
    if area in settled(state):
        return None
    if area in display.inshores:
        return "5.2.1-a" if state.owner(display.sea_box(area)) not in (None, owner) else None
    if area == SPRATLY_SEA:
        return "5.2.2-c"
    if owner == ALLIES:
        return None
    if any(state.owner(near) == ALLIES for near in _seas_beside(state, area)):
        return "5.2.2-a"
    return "5.2.2-b" if area in APPROACHES else None


def first_rolls(state: State) -> dict[Place, str]:
    """The areas that are rolled for as things stand, each with its rule, in the order of the example in 5.2.2."""
    display = state.kit.display
    seas = sorted(display.seas, key=lambda sea: (sea == SPRATLY_SEA, state.kit.label(sea)))
    return {area: rule for area in (*display.inshores, *seas) if (rule := _cause_to_roll(state, area))}


async def _roll_for(state: State, area: Place, rule: str) -> None:
    denial = state.kit.tables.terms("sea_control", denial=await state.kit.procedures.deny_sea(state, area))
    owner = OWNERS[await dice.on_chart(state, rule, "sea_control", None, modifiers(state, area) + denial, place=area)]
    state.control.pop(area, None)
    if owner:
        state.control[area] = owner


async def contest(state: State) -> bool:
    """Each sea that ends up the PRC's brings on a roll for its Allied neighbours, before the Spratlys' (5.2.2-d)."""
    due = first_rolls(state)
    exposed = {sea for sea in state.kit.display.seas if state.owner(sea) == ALLIES} - {*due, *settled(state)}
    while due:
        area = min(due, key=lambda area: area == SPRATLY_SEA)
        await _roll_for(state, area, due.pop(area))
        if state.owner(area) == PRC and area in state.kit.display.seas:
            due |= {near: "5.2.2-d" for near in _seas_beside(state, area) if near in exposed}
            exposed -= {*due}
    return True
