"""Damage to ports, airbases and the factory, and their repair. Nothing in the standard game inflicts it."""

from wartable.board.grid import Hex
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.terrain import INSTALLATIONS
from wartable.games.taiwan.rules.scoring import score
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, Side
from wartable.games.taiwan.state import Site, State

DESTROYED = 3  # points of damage
WHOLE = Site(0)
TOP_LEVEL = 9
LEVEL_NAMES: dict[Side, str] = {PRC: "submarine threat", ALLIES: "ASW level"}


def site_key(hex: Hex, kind: str) -> str:
    return f"{hex:04d} {kind}"


def sites_of(kit: Kit, hex: Hex) -> list[str]:
    return [kind for kind in INSTALLATIONS if kind in kit.island.features[hex]]


def damage(state: State, hex: Hex, kind: str) -> int:
    return state.sites.get(site_key(hex, kind), WHOLE).damage if state.sites else 0


def destroyed(state: State, hex: Hex, kind: str) -> bool:
    return damage(state, hex, kind) >= DESTROYED


def _change_level(state: State, side: Side, change: int) -> None:
    """S7.4.3-b, S7.4.3.1-a."""
    level = state.submarines[side]
    if not state.kit.terms.fixed_seas and (level or side != PRC):
        state.submarines[side] = max(0, min(level + change, TOP_LEVEL))
        state.tell(News("S7.4.3-b", "submarines", side, number=state.submarines[side], word=LEVEL_NAMES[side]))


def strike(state: State, hex: Hex, kind: str, points: int) -> None:
    """S12.1.2-a, 21.5-a: only the destruction of an installation that has been whole counts."""
    key, owner = site_key(hex, kind), state.owner(hex) or ALLIES
    before = state.sites.get(key, WHOLE)
    total = min(before.damage + points, DESTROYED)
    state.sites[key] = Site(total, before.ruined or total == DESTROYED)
    if total == DESTROYED > before.damage:
        state.tell(News("S12.1.2-a", "site_destroyed", owner, place=hex, word=kind))
        if not before.ruined:
            worth = getattr(state.kit.tables.points, f"destroy_{kind}")
            score(state, "S12.1.2-a", ENEMY[owner], worth, "destruction", place=hex)
            if kind == "port":
                _change_level(state, owner, -1)


def begin_repair(state: State, hex: Hex, kind: str) -> None:
    state.sites[site_key(hex, kind)] = Site(DESTROYED - 1, ruined=True)
    state.tell(News("S27.7-a", "site_repairing", state.owner(hex), place=hex, word=kind))


def mend(state: State) -> None:
    """S27.6-a."""
    for key, site in sorted(state.sites.items()):
        hex, kind = int(key[:4]), key[5:]
        if site.damage < DESTROYED:
            state.sites[key] = Site(left := max(0, site.damage - 1), site.ruined)
            state.tell(News("S27.6-a", "site_mended", state.owner(hex), place=hex, number=left, word=kind))
            if not left:
                del state.sites[key]
                if site.ruined and kind == "port":
                    _change_level(state, state.owner(hex) or ALLIES, 1)
