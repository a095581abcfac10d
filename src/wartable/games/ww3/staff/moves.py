"""A stand's best tactical move, and whether a carrier should put down or take up its foot."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from wartable.board.plane import Path, Point, bearing, cut, distance, length, path_length, step, turn
from wartable.games.ww3.advice import candidates
from wartable.games.ww3.advice.routes import straightened
from wartable.games.ww3.advice.spots import cover_near
from wartable.games.ww3.ground.terrain import AIR
from wartable.games.ww3.rules import aiming, carriers, command, gaits, marches, movement, obstacles, options
from wartable.games.ww3.staff.outlook import Outlook
from wartable.games.ww3.staff.situation import Situation
from wartable.games.ww3.state import Stand

COVER_SPOTS = 4
STALKED = 2  # the nearest enemies, whose range and flanks it tries
MARGIN = 30  # metres inside a range
GET_OUT, GET_IN, HOVER = 1.25, 2, 1.4  # times the distance at which marches stop


class Deed(Struct, frozen=True):
    worth: float
    answer: str
    barrage: bool = False


def _goals(outlook: Outlook, start: Point, metres: int) -> Iterator[Point]:
    state, size = outlook.state, outlook.state.kit.numbers.stand_m
    enemy = outlook.foes[0].stand.at if outlook.foes else state.nearest_enemy(state.side(outlook.stand), start)
    yield from cover_near(state.ground, start, metres, enemy)[:COVER_SPOTS]
    ahead = bearing(start, enemy)
    for off in (0, 35, -35, 75, -75, 135, -135, 180) if outlook.foes else (0, 35, -35):
        yield step(start, ahead + off, metres)
    for off in (0, 50, -50, 180) if outlook.foes else ():
        yield step(start, ahead + off, metres / 2 - 1)
    for foe in outlook.foes[:STALKED]:
        reach, at = aiming.reach_against(state.kit.charts, outlook.make, foe.enemy.make), foe.stand.at
        for gap in dict.fromkeys(min(reach, band) for band in foe.enemy.bands[bool(foe.cover)]):
            flank = min((foe.stand.facing + 60, foe.stand.facing - 60), key=lambda way: turn(way, bearing(at, start)))
            for way in (bearing(at, start), flank) if reach else ():
                if length(start, spot := step(at, way, max(gap - MARGIN, 1) + size)) <= metres:
                    yield spot


def _paths(situation: Situation, outlook: Outlook, start: Point) -> Iterator[Path]:
    state, stand = situation.state, outlook.stand
    pace = gaits.pace(state, stand)
    for goal in dict.fromkeys(_goals(outlook, start, pace.metres[0])):
        yield start, goal
    for nook in situation.nooks(stand, pace.metres[0]) if outlook.foes and pace.gait != AIR else ():
        yield start, nook
    if (hq := state.point_of(state.stands[state.command(stand).hq])) and situation.apart(start, hq):
        yield start, hq
    if outlook.make.kind != "helicopter" and situation.stakes.boldness:
        trail = situation.field(pace.gait).trail(start, 1.3 * pace.metres[0])
        way = straightened(state.ground, trail, pace)
        yield way
        if outlook.foes and path_length(way) > pace.metres[0] / 2:
            yield cut(way, pace.metres[0] / 2 - 1)


def best_move(situation: Situation, stand: Stand, limit: float = 1, fired: bool = False) -> Deed | None:
    """With the shot that could follow it, unless the shot comes first."""
    state, weights = situation.state, situation.weights
    flying, pace = state.make(stand).kind == "helicopter", gaits.pace(state, stand)
    quarry = situation.quarry(stand, marches.entry(state, stand)) if flying else None
    start = marches.entry(state, stand, quarry)
    if flying and (not state.make(stand).weapons or (stand.place != "table" and not quarry)):
        return None
    outlook, hq = Outlook(situation.stakes, stand, start, pace.metres[0]), state.command(stand).hq
    post = state.point_of(state.stands[hq])
    led = (
        [s.at for s in state.members(state.units[hq].group) if s.place == "table" and s.n != hq]
        if stand.n == hq
        else []
    )

    progress_at, standing_at = None if flying else situation.progress_of(stand), situation.standing_of(stand)

    def worth(point: Point, moved: bool) -> tuple[float, float, Point | None]:
        view = outlook.at(point, moved)
        if fired:  # its best target may not be there in the next turn
            view = replace(view, prospect=view.prospect / 2)
        if progress_at:
            progress = progress_at(point)
        else:
            beyond = max(0, length(point, quarry) - HOVER * state.kit.numbers.march_ban_m) if quarry else 0
            progress = -beyond / 1000 * weights.pull * situation.keenness(stand)
        apart = sum([situation.apart(at, point) for at in led]) if stand.n == hq else situation.apart(point, post)
        return progress - apart + standing_at(point, view), view.moving, view.threat

    now, _, threat = worth(start, stand.moved)
    mover, best, seen = movement.Mover(state, stand, limit), None, {start}
    for path in _paths(situation, outlook, start):
        move = mover.towards(path, 0)[0] if len(path) > 1 else None
        if not move or move.path[-1] in seen:
            continue
        seen.add(end := move.path[-1])
        value, shot, facing = worth(end, True)
        if shot > 0 and not fired and isinstance(options.with_a_shot(state, stand, move), str):
            value += shot * weights.silencing
        if state.obstacles and obstacles.met_by(state, stand, move.path):
            value = (value + now) / 2
        if not best or value > best[0]:
            best = value, move, facing
    deeds = []
    if best:
        value, move, facing = best
        end = move.path[-1]
        heading = bearing(end, facing) if facing else movement.facing_the_enemy(state, stand, end)
        deeds.append(Deed(value - now, candidates.move_option(stand, replace(move, facing=heading)).id))
    if threat and outlook.make.kind == "vehicle" and aiming.arc(stand, threat) != "front":
        exposed = weights.caution * outlook.at(start, stand.moved).danger
        deeds.append(Deed(exposed, f"move:@{bearing(start, threat)}"))
    return max(deeds, key=lambda deed: deed.worth, default=None)


def guarded_facing(situation: Situation, stand: Stand, target: Stand) -> int | None:
    """For a shot, if facing the target would bare a flank to a worse enemy. None: it may face the target."""
    state = situation.state
    if stand.place != "table" or target.place != "table" or state.make(stand).kind != "vehicle":
        return None
    threat = Outlook(situation.stakes, stand, stand.at).at(stand.at, stand.moved).threat
    aim = bearing(stand.at, target.at)
    off = (bearing(stand.at, threat) - aim + 180) % 360 - 180 if threat else 0
    if abs(off) <= aiming.FRONT:
        return None
    if abs(off) < 2 * aiming.FRONT:
        return (aim + off // 2) % 360
    return (aim + max(-aiming.SIDE, min(off, aiming.SIDE))) % 360


def _fetching(situation: Situation, carrier: Stand) -> Deed | None:
    """An empty carrier that is out of the fight takes up the nearest foot of its group, or drives over to them."""
    state, worth = situation.state, situation.weights.ride
    near = state.near(1 - situation.side, carrier.at, GET_IN * state.kit.numbers.march_ban_m)
    if any(not state.command(enemy).broken for enemy in near):
        return None
    if loads := carriers.candidates(state, carrier):
        return Deed(worth, loads[0].id)
    if command.cannot_afford(state, carrier, "A"):
        return None
    members = state.members(state.units[carrier.n].group)
    feet = [foot for foot in members if foot.place == "table" and not carriers.cannot_carry(state, carrier, foot)]
    for foot in sorted(feet, key=lambda foot: distance(carrier.at, foot.at))[:1]:
        spot = carriers.beside(state, foot, bearing(foot.at, carrier.at))
        move = movement.towards(state, carrier, (carrier.at, spot), 1)[0]
        if move and move.path[-1] == spot:
            return Deed(worth * 0.8, candidates.move_option(carrier, move).id)
    return None


def ferrying(situation: Situation, carrier: Stand) -> Deed | None:
    """Foot get out before contact, since a loaded carrier counts twice, and get in when the enemy is far off."""
    state, weights = situation.state, situation.weights
    if "carries" not in state.make(carrier).features or carrier.place != "table":
        return None
    enemy, ban = state.nearest_enemy(situation.side, carrier.at), state.kit.numbers.march_ban_m
    if carrier.passenger is None:
        return _fetching(situation, carrier) if situation.stakes.boldness else None
    if state.gap(carrier.at, enemy) > GET_OUT * ban:
        return None
    foot, places = state.stands[carrier.passenger], []
    outlook = Outlook(situation.stakes, replace(foot, place="table", at=carrier.at), carrier.at)
    for option in carriers.candidates(state, carrier):
        if isinstance(unload := option.value, carriers.Unload):
            view = outlook.at(unload.at, True)
            places.append((situation.standing(foot, unload.at, view), -distance(unload.at, enemy), option.id))
    if not places or not outlook.foes:
        return None
    danger = Outlook(situation.stakes, carrier, carrier.at).at(carrier.at, carrier.moved).danger
    value, _, answer = max(places)
    return Deed(max(0, value) + weights.caution * danger / 2 + weights.point * 0.8, answer)
