"""6.5.3, 6.5.1.3: damage to the ports and airbases of the boxes."""

from wartable.board.grid import NOWHERE
from wartable.games.taiwan.advanced.strikes import targets
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.forces import Due
from wartable.games.taiwan.missions import Target
from wartable.games.taiwan.places import PRC_BOX, Place
from wartable.games.taiwan.rules import scoring, submarines
from wartable.games.taiwan.rules.installations import site_key
from wartable.games.taiwan.rules.questions import choose_unit
from wartable.games.taiwan.sides import ENEMY, PRC, Side
from wartable.games.taiwan.state import DESTROYED, State


async def hit(state: State, target: Target, points: int) -> None:
    """6.5.3-a, 6.5.3-b, S27.0-b."""
    if points >= DESTROYED:
        await _destroy(state, target.side, target.place, target.site, "6.5.3-b")
        return
    key = site_key(target.place, target.site)
    state.box_damage[key] = total = state.box_damage.get(key, 0) + points
    state.tell(News("6.5.3-a", "site_damaged", target.side, number=total, word=targets.title(state, target)))


async def cash_in(state: State) -> None:
    """6.5.3-c, 21.1-a."""
    for key, points in sorted(state.box_damage.items()):
        box, site = int(key[:4]), key[5:]
        state.box_damage[key] %= DESTROYED
        if not state.box_damage[key]:
            del state.box_damage[key]
        for _ in range(points // DESTROYED):
            await _destroy(state, targets.box_owner(state, box) or ENEMY[PRC], box, site, "6.5.3-c")


async def _destroy(state: State, owner: Side, box: Place, site: str, rule: str) -> None:
    """6.5.3.1-b, 6.5.3.2-b."""
    points = state.kit.tables.points
    state.tell(News(rule, "box_destroyed" if rule == "6.5.3-b" else "box_cashed", owner, place=box, word=site))
    worth = points.destroy_port if site == "port" else points.destroy_airbase
    scoring.score(state, "S12.1.2-a", ENEMY[owner], worth, "destruction", place=box)
    if site == "airbase":
        state.bases_lost[box] = state.bases_lost.get(box, 0) + 1
        return
    state.ports_lost[owner] = state.ports_lost.get(owner, 0) + 1
    if box == PRC_BOX:
        await _divert(state)


async def _divert(state: State) -> None:
    """6.5.1.3-a, 6.5.1.3-b, 6.5.1.3-c. Whatever the AMPH carried goes back to the PRC Box."""
    kit, turn, rule = state.kit, state.turn + state.kit.numbers.diversion_turns, "6.5.1.3-a"
    until = f"until the end of turn {turn}" if turn < kit.terms.turns else "for the rest of the game"
    ships = [ship for ship in kit.ships[PRC] if kit.units[ship].nation == "PRC" and state.in_play(ship)]
    if amphs := [ship for ship in ships if state.face(ship).capacity]:
        prompt = f"A port is destroyed: choose an AMPH to be diverted {until}"
        ship = await choose_unit(state, "divert", rule, prompt, amphs, "is not a PRC AMPH")
        state.tell(News(rule, "diverted", PRC, (ship,), word=until))
        if cargo := state.cargo(ship):
            state.tell(News(rule, "put_ashore", PRC, cargo))
        for unit in cargo:
            state.place(unit, PRC_BOX)
        state.place(ship, NOWHERE)
        state.due[ship] = Due(turn, "home")
        for noted in (state.damage, state.contacts):
            noted.pop(ship, None)
    state.diversions += (turn,)
    state.tell(News("6.5.1.3-b" if amphs else "6.5.1.3-c", "transport_cut", PRC, word=until))


def mend(state: State) -> None:
    """6.5.3-d."""
    for key, points in sorted(state.box_damage.items()):
        state.box_damage[key] = points - 1
        if points == 1:
            del state.box_damage[key]
        box = int(key[:4])
        what = "box_mended" if points > 1 else "box_whole"
        state.tell(News("6.5.3-d", what, targets.box_owner(state, box), (), box, points - 1, key[5:]))


async def reckon_ports(state: State) -> bool:
    """6.5.3.2-b, S16.4-a, 18.3.7-q, 18.3.7-r."""
    for side, ports in sorted(state.ports_lost.items()):
        for _ in range(ports):
            submarines.change_level(state, side, -1, "6.5.3.2-b")
    for turn in state.diversions:
        if turn <= state.turn:
            state.tell(News("6.5.1.3-b", "transport_restored", PRC))
            if state.kit.terms.air_naval_only:
                submarines.change_level(state, PRC, 1, "18.3.7-q")
    state.ports_lost, state.diversions = {}, tuple(turn for turn in state.diversions if turn > state.turn)
    return True
