"""Damage to installations, airfields, bridges and beachheads, and their repair. The standard game has none."""

from msgspec.structs import replace

from wartable.board.grid import Hex
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.terrain import INSTALLATIONS
from wartable.games.taiwan.places import TAIWAN
from wartable.games.taiwan.rules import submarines
from wartable.games.taiwan.rules.scoring import score
from wartable.games.taiwan.sides import ALLIES, ENEMY, Side
from wartable.games.taiwan.state import DESTROYED, Site, State

WHOLE = Site(0)
CLOSING_DAMAGE = 2  # S27.3-a, 8.2.2-b: of an airbase or an airfield


def site_key(hex: Hex, kind: str) -> str:
    return f"{hex:04d} {kind}"


def sites_of(kit: Kit, hex: Hex) -> list[str]:
    """A bridge goes by its lower hex, as in "bridge 1514" of 1513. A beach may come to hold a beachhead."""
    return [*kit.island.sites[hex], *["beachhead"] * (hex in kit.island.beaches)]


def damage(state: State, hex: Hex, kind: str) -> int:
    return state.sites.get(site_key(hex, kind), WHOLE).damage if state.sites else 0


def runways_cratered(state: State, hex: Hex) -> bool:
    """S27.3-a: each airbase and airfield of a hex has 2 damage or more."""
    runways = [kind for kind in state.kit.island.sites.get(hex, ()) if kind in ("airbase", "airfield")]
    return bool(runways) and all(damage(state, hex, kind) >= CLOSING_DAMAGE for kind in runways)


def site_name(kind: str) -> str:
    return kind.replace("bridge ", "bridge to ")


def destroyed(state: State, hex: Hex, kind: str) -> bool:
    return damage(state, hex, kind) >= DESTROYED


def lose_base(state: State, owner: Side) -> None:
    """S22.6.1-b: an airbase or airfield on the island is captured or destroyed. No PRC aircraft is based there."""
    if owner == ALLIES and state.kit.advanced:
        state.bases_lost[TAIWAN] = state.bases_lost.get(TAIWAN, 0) + 1


def strike(state: State, hex: Hex, kind: str, points: int) -> None:
    """S12.1.2-a, 21.5-a: only the destruction of an installation that has been whole counts."""
    key, owner = site_key(hex, kind), state.owner(hex) or ALLIES
    before = state.sites.get(key, WHOLE)
    state.sites[key] = replace(before, damage=min(before.damage + points, DESTROYED))
    state.rebridge()
    if before.damage == DESTROYED or not destroyed(state, hex, kind):
        return
    state.tell(News("S12.1.2-a", "site_destroyed", owner, place=hex, word=site_name(kind)))
    if kind in ("airbase", "airfield"):
        lose_base(state, owner)
    if not before.ruined:
        worth = getattr(state.kit.tables.points, f"destroy_{kind}") if kind in INSTALLATIONS else 0
        score(state, "S12.1.2-a", ENEMY[owner], worth, "destruction", place=hex)
        lowered = kind == "port" and submarines.change_level(state, owner, -1)
        state.sites[key] = Site(DESTROYED, True, owner if lowered else None)


def begin_repair(state: State, hex: Hex, kind: str) -> None:
    """S27.7-a, for one that is destroyed."""
    key = site_key(hex, kind)
    state.sites[key] = replace(state.sites[key], damage=DESTROYED - 1)
    state.tell(News("S27.7-a", "site_repairing", state.owner(hex), place=hex, word=site_name(kind)))


def mend(state: State) -> None:
    """S27.6-a."""
    for key, site in sorted(state.sites.items()):
        if site.damage == DESTROYED:
            continue
        hex, kind, left = int(key[:4]), key[5:], max(0, site.damage - 1)
        state.sites[key] = replace(site, damage=left)
        what = "site_mended" if left else "site_whole"
        state.tell(News("S27.6-a", what, state.owner(hex), place=hex, number=left, word=site_name(kind)))
        if not left:
            del state.sites[key]
            if site.ruined and site.owed and kind == "port":
                submarines.change_level(state, site.owed, 1)
