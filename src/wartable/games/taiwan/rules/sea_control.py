"""5.2, S7.2 and S7.4: sea control, submarines and mine clearing."""

from operator import lt

from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.tables import SUPERIORITY, SUPREMACY, Terms
from wartable.games.taiwan.places import AREAS, INSHORE, Place
from wartable.games.taiwan.rules import dice, voyages
from wartable.games.taiwan.sides import ALLIES, PRC, Side
from wartable.games.taiwan.state import State

JAPANESE = AREAS["sea-of-japan"], AREAS["east-sea-inshore"]
JAPAN_AT_SEA = 2  # the level of intervention
APPROACHES = AREAS["northern-approaches"], AREAS["marianas"], AREAS["ryukyus"]
SPRATLY_SEA = AREAS["spratly-sea"]
OWNERS: dict[str, Side | None] = {"prc": PRC, "contested": None, "allied": ALLIES}


def settled(kit: Kit) -> tuple[Place, ...]:
    """5.2.2.1-a, 18.2.4-e."""
    return JAPANESE if kit.terms.japan_level >= JAPAN_AT_SEA else ()


def at_the_start(kit: Kit) -> dict[Place, Side]:
    """18.1.3-a, 18.1.3-b, 18.1.3.1-a."""
    owners = {
        place: ALLIES if place in settled(kit) else kit.display.areas[place].owner for place in kit.display.in_play
    }
    return {place: owner for place, owner in owners.items() if owner}


async def hunt_submarines(state: State) -> bool:
    """S7.4.3-a."""
    hunting = state.turn > 1 and state.submarines[PRC]
    if hunting and await dice.against(state, "S7.4.3-a", "submarines", ALLIES, lt, state.submarines[ALLIES]):
        state.submarines[PRC] -= 1
    return True


def modifiers(state: State, area: Place) -> Terms:
    """S7.2-a, S7.2-b."""
    kit, display = state.kit, state.kit.display
    waters = [each for each in (*display.seas, *display.inshores) if display.sea_box(each) == display.sea_box(area)]
    prc, allied = (
        [kit.units[s].type for each in waters for s in voyages.ships_in(state, side, each) if voyages.warship(state, s)]
        for side in (PRC, ALLIES)
    )
    lands = {state.owner(land) for land in display.lands if area in (display.waters_of(land), display.sea_box(land))}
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


def first_rolls(state: State) -> dict[Place, str]:
    """The sea boxes that are rolled for as things stand, each with its rule."""
    display, rolls = state.kit.display, {}
    for sea in display.seas:
        beside = [state.owner(near) for near in display.beside[sea] if near in display.seas]
        if state.owner(sea) != ALLIES and (sea in APPROACHES or ALLIES in beside):
            rolls[sea] = "5.2.2-a" if ALLIES in beside else "5.2.2-b"
    if SPRATLY_SEA in display.seas:
        rolls.pop(SPRATLY_SEA, None)
        rolls[SPRATLY_SEA] = "5.2.2-c"
    return rolls


async def _roll_for(state: State, area: Place, rule: str) -> None:
    owner = OWNERS[await dice.on_chart(state, rule, "sea_control", None, modifiers(state, area), place=area)]
    state.control.pop(area, None)
    if owner:
        state.control[area] = owner


async def contest(state: State) -> bool:
    display, never = state.kit.display, settled(state.kit)
    allied = [sea for sea in display.seas if state.owner(sea) == ALLIES and sea not in never]
    rolls = [(sea, rule) for sea, rule in first_rolls(state).items() if sea not in never]
    for sea, rule in rolls:  # it grows as the PRC takes seas
        await _roll_for(state, sea, rule)
        if state.owner(sea) == PRC:
            rolls += [(near, "5.2.2-d") for near in display.beside[sea] if near in allied and near not in dict(rolls)]
    for inshore in display.inshores:
        owner = state.owner(display.sea_box(inshore))
        if owner and state.owner(inshore) != owner and inshore not in never:
            await _roll_for(state, inshore, "5.2.1-a")
    return True


async def clear_mines(state: State) -> bool:
    """S7.4.4-b."""
    island = state.kit.island
    lying = sorted(state.at[ship] for ship in state.kit.ships[PRC] if state.at[ship] in island.assault_hexes)
    for zone, hex in {island.zones[hex]: hex for hex in lying}.items():
        terms = state.kit.tables.terms("mine_clearing", own_inshore=state.owner(INSHORE) == PRC, storm=state.stormy())
        if (
            state.mines.get(zone)
            and await dice.on_chart(state, "S7.4.4-b", "mine_clearing", PRC, terms, place=hex) != "-"
        ):
            state.mines[zone] -= 1
    return True
