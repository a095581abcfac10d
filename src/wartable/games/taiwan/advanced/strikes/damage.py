"""S27.0 to S27.3: what damage does to each kind of target."""

from msgspec.structs import replace

from wartable.games.taiwan.advanced import war
from wartable.games.taiwan.advanced.strikes import boxes, targets
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.missions import Target
from wartable.games.taiwan.places import JAPAN, LAST_AREA
from wartable.games.taiwan.rules import access, beachheads, entering, installations, losses
from wartable.games.taiwan.sides import ENEMY, PRC
from wartable.games.taiwan.state import DESTROYED, State

RUNWAYS = ("airbase", "airfield")


def provoke(state: State, target: Target, struck: bool) -> None:
    """6.5.2.1-a, 18.3.3.2-a: it is the attack that counts, whatever comes of it."""
    if target.place == JAPAN:
        war.japan_attacked(state, struck)


def still_there(state: State, target: Target) -> bool:
    """An earlier strike may have left nothing to hit, which the log then says."""
    there = True
    if target.kind == "unit":
        there = state.at[target.unit] == target.place
    elif target.track:
        there = state.defences[target.side].level(target.track) > 0
    elif target.kind == "missiles":
        there = state.missiles[PRC] > 0
    elif target.site == "beachhead":
        there = state.beachheads.get(target.place) == target.side
    elif target.kind == "site" and target.place > LAST_AREA:
        there = not installations.destroyed(state, target.place, target.site)
    if not there:
        state.tell(News("S23.4-a", "target_gone", ENEMY[target.side], word=targets.name(state, target)))
    return there


async def inflict(state: State, target: Target, points: int) -> None:
    if not points:
        return
    helicopter = target.kind == "unit" and state.kit.units[target.unit].kind == "helicopter"
    if helicopter or target.site in RUNWAYS:
        state.hits += ((target, points),)  # S27.5-a
    if target.kind == "site":
        await (_hit_site if target.place > LAST_AREA else boxes.hit)(state, target, points)
    elif target.kind == "unit" and not helicopter:
        await _hit_unit(state, target, points)
    elif target.kind == "hex":
        state.interdicted[target.place] = toll = state.interdicted.get(target.place, 0) + points
        state.tell(News("S23.4.2-a", "hex_interdicted", ENEMY[target.side], place=target.place, number=toll))
    elif target.kind == "missiles":
        state.missiles[PRC] = max(0, state.missiles[PRC] - points)
        state.tell(News("S26.1.3-a", "stock_lowered", PRC, number=state.missiles[PRC]))
    elif target.track:
        level = max(0, state.defences[target.side].level(target.track) - points)  # S23.3-e
        state.defences[target.side] = replace(state.defences[target.side], **{target.track: level})
        state.tell(News("S23.3-c", "track_lowered", target.side, number=level, word=targets.title(state, target)))


async def _hit_unit(state: State, target: Target, points: int) -> None:
    """S27.0-a, S27.1-b, S27.2-a."""
    unit, kind = target.unit, state.kit.units[target.unit].kind
    if kind == "ship":
        await losses.damage_ship(state, unit, points, "S27.0-a")
        return
    state.damage[unit] = total = state.damage.get(unit, 0) + points
    state.tell(News("S27.0-a", "damaged", target.side, (unit,), target.place, total))
    if total >= DESTROYED:
        state.damage[unit] -= DESTROYED
        if not state.damage[unit]:
            del state.damage[unit]
        losses.lose_step(state, unit, "S27.1-b" if kind == "ground" else "S27.2-a")


async def _hit_site(state: State, target: Target, points: int) -> None:
    """S27.2-a, S27.3-a, and S2.3-b for what was based there."""
    hex, site, kit = target.place, target.site, state.kit
    if (total := installations.damage(state, hex, site) + points) < DESTROYED:
        state.tell(
            News("S27.3-a", "site_damaged", target.side, place=hex, number=total, word=targets.title(state, target))
        )
    elif site == "beachhead":
        beachheads.remove(state, hex)
        state.tell(News("S27.2-a", "beachhead_destroyed", target.side, place=hex))
        return
    installations.strike(state, hex, site, points)
    homeless = kit.helicopters[target.side] * (hex not in access.air_bases(state, target.side))
    homeless += kit.ships[target.side] * (not access.holds(state, target.side, hex, "port"))
    for piece in homeless if total >= DESTROYED else ():
        if state.at[piece] == hex:
            await entering.take_refuge(state, piece, hex)


def end_interdiction(state: State) -> None:
    """S27.6-b."""
    if state.interdicted:
        state.interdicted = {}
        state.tell(News("S27.6-b", "interdiction_over"))
