"""The plans that are worth rehearsing: where to land, which place to fight for, and in what stance."""

from collections import Counter
from itertools import zip_longest
from random import Random

from msgspec.structs import replace

from wartable.engine.strategy import Plan
from wartable.games.taiwan.events.wording import the_place
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.sides import PRC, SIDES, Side
from wartable.games.taiwan.staff import beaches, moves
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.staff.strategy.postures import CROSSINGS, STANCES, Posture, Stance, war_of
from wartable.games.taiwan.staff.strategy.prospects import pressure

SHORES, FOCUSES, VARIATIONS = 3, 4, 2  # the most of each that are thought of
# In a short scenario, and in a campaign, where a plan costs more and one move counts for less:
SIFTED = 13, 6  # the postures whose orders are worked out, to find those that differ
PROPOSED = 6, 3
NOVELTY = -0.2, -0.08  # the merit of a departure from the usual plan, so that one lucky rehearsal does not carry it

MANNERS: dict[Stance, str] = {
    "steady": "",
    "bold": "press on whatever the losses",
    "wary": "keep strong garrisons and risk little",
    "massed": "mass for one great blow",
    "spread": "reach for many places at once",
    "airborne": "fly troops in far ahead",
    "attrition": "wear the enemy down",
    "quays": "fight for the beachheads and ports",
    "rush": "cross now, whatever the risk",
    "wait": "cross only when the way is safe",
}


def usual(side: Side, seed: int) -> Plan[Posture]:
    idea = "Get ashore, win a port and push inland" if side == PRC else "Hold the ports and cities, and strike back"
    return Plan(idea, Posture(temper=seed))


def _plan(stakes: Stakes, posture: Posture) -> Plan[Posture]:
    kit, parts = stakes.kit, []
    if posture.shore:
        parts.append(f"land on {kit.island.zone_name(posture.shore)}")
    if posture.focus:
        verb = "hold" if stakes.state.owner(posture.focus) == stakes.side else "take"
        parts.append(f"{verb} {the_place(kit, posture.focus)}")
    if not (idea := ", and ".join(filter(None, (*parts, MANNERS[posture.stance])))):
        return usual(stakes.side, posture.temper)
    return Plan(idea[0].upper() + idea[1:], posture, NOVELTY[not kit.aims] * (1 + bool(posture.shore)))


def _shores(stakes: Stakes) -> list[str]:
    """The invasion zones after the one that the staff would choose, while the PRC has nowhere to unload."""
    if stakes.side != PRC or stakes.kit.terms.air_naval_only or stakes.quays(PRC) or stakes.blockaded:
        return []
    merits = beaches.stations(stakes, PRC)
    zones = dict.fromkeys(stakes.kit.island.zones[hex] for hex in sorted(merits, key=lambda hex: -merits[hex]))
    return [*zones][1 : 1 + SHORES]


def _focuses(stakes: Stakes) -> list[Place]:
    """The great prizes that the side without them can best get at."""
    state = stakes.state

    def in_doubt(place: Place) -> float:
        weight = {side: pressure(state, side, place) + 1 for side in SIDES}
        holder = state.owner(place) or stakes.enemy
        return stakes.prizes[place] * (1 - weight[holder] / sum(weight.values()))

    places = [place for place in stakes.prizes if place > LAST_AREA or place in stakes.kit.display.lands]
    return sorted(places, key=lambda place: -in_doubt(place))[:FOCUSES]


def _unlike(stakes: Stakes, postures: list[Posture], most: int) -> list[Plan[Posture]]:
    """Of postures that would send the army to the same places, only the first is worth a rehearsal."""
    state, side, short = stakes.state, stakes.side, bool(stakes.kit.aims)
    found: dict[object, Posture] = {}
    for posture in postures[: SIFTED[not short]]:
        orders = moves.plan(Stakes(state, side, posture.weights(side, war_of(stakes.kit))))
        marches = frozenset(Counter((stakes.kit.likeness[o.unit], state.at[o.unit], o.goal) for o in orders).items())
        found.setdefault((posture.shore, marches), posture)
        if len(found) == most:
            break
    return [_plan(stakes, posture) for posture in found.values()]


def proposals(stakes: Stakes, plain: Posture, in_hand: Posture) -> list[Plan[Posture]]:
    """The usual plan, the one in hand, and then each kind of departure in turn."""
    if stakes.kit.terms.air_naval_only:
        return [_plan(stakes, replace(plain, stance=stance)) for stance in (plain.stance, *CROSSINGS)]
    shores, focuses = _shores(stakes), _focuses(stakes)
    kept = replace(in_hand, shore=in_hand.shore * bool(shores), focus=in_hand.focus * (in_hand.focus in stakes.prizes))
    kinds = (
        [replace(plain, shore=shore) for shore in shores],
        [replace(plain, stance=stance) for stance in STANCES if stance != plain.stance],
        [replace(plain, focus=place) for place in focuses],
    )
    postures = [plain, kept, *[posture for row in zip_longest(*kinds) for posture in row if posture]]
    return _unlike(stakes, [*dict.fromkeys(postures)], PROPOSED[not stakes.kit.aims])


def variations(stakes: Stakes, best: Posture, random: Random) -> list[Plan[Posture]]:
    """The best plan in another stance, or with a place to fight for."""
    if stakes.kit.terms.air_naval_only:
        return []
    near = [replace(best, stance=stance) for stance in STANCES if best.focus or best.shore]
    near += [replace(best, focus=place) for place in _focuses(stakes) if best.stance != "steady" or best.shore]
    near = [posture for posture in near if posture != best]
    return _unlike(stakes, [best, *random.sample(near, min(2 * VARIATIONS, len(near)))], 1 + VARIATIONS)[1:]
