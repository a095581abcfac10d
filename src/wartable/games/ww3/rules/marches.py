"""Phase 2: marches, by one stand or by a linked group."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from wartable.board.plane import Path, Point, cut, distance, path_length, step
from wartable.engine.decisions import END, Option
from wartable.engine.wording import count
from wartable.games.ww3.advice.routes import route
from wartable.games.ww3.events.moves import Marched
from wartable.games.ww3.ground.walking import Bar, Fence, Pace, Walk, as_far_as, joined, walk
from wartable.games.ww3.kit.charts import Charts
from wartable.games.ww3.rules import command, gaits, links, movement, obstacles, room
from wartable.games.ww3.rules.questions import Reading, named, pick, picking, put, spell, spelt
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import Stand, State

SPACING = 10  # metres between the stands of a column
STAY: Option[None] = Option("stay", "Do not march these stands", None)


class March(Struct, frozen=True):
    stands: tuple[Stand, ...]  # the leader first
    paths: tuple[Path, ...]
    facing: int
    column: bool
    price: int
    terrain: tuple[tuple[str, int], ...]  # that the leader crosses


async def act(state: State) -> bool:
    """sequence-d. False when the player has finished."""
    side = state.phasing

    def options() -> list[Option[Stand | None]]:
        return [*(pick(state, leader) for leader in links.leaders(state)), END]

    def read(id: str) -> Reading[Stand | None]:
        return END if id == END.id else picking(state, id, lambda stand: links.cannot_lead(state, stand))

    leader = await put(state, side, "march", "sequence-d", "Pick a stand to lead a march", options, read)
    if leader is None:
        return False
    prompt = f"Where does {state.name(leader)} march?"
    march = await put(
        state,
        side,
        "route",
        "move-a",
        prompt,
        lambda: candidates(state, leader),
        lambda id: _read(state, leader, id),
        about=leader,
    )
    if march:
        _carry_out(state, march)
    for stand in march.stands if march else links.usual_link(state, leader):
        state.put(replace(state.stands[stand.n], marched=True))
    return True


def paces(state: State, link: Sequence[Stand], column: bool) -> tuple[Pace, ...]:
    """Each is held to the slowest. sequence-h: only a column has the good of a road."""
    mobilities = tuple([state.units[stand.n].make.mobility for stand in link])
    return _paces(state.kit.charts, mobilities, state.group(link[0]).traits, column or len(link) == 1)


@lru_cache(maxsize=1024)
def _paces(charts: Charts, mobilities: tuple[str, ...], traits: tuple[str, ...], roads: bool) -> tuple[Pace, ...]:
    own = [gaits.pace_of(charts, mobility, traits, True) for mobility in mobilities]
    slowest = min(pace.metres[0] for pace in own), min(pace.metres[1] for pace in own)
    rule = min(own, key=lambda pace: pace.metres).rule
    return tuple(Pace(pace.gait, slowest, rule, roads) for pace in own)


def bans(state: State, link: Sequence[Stand], start: Point) -> list[Fence]:
    """move-f."""
    numbers, reach = state.kit.numbers, max(paces(state, link, True)[0].metres)
    spread = max([distance(link[0].at, stand.at) for stand in link])
    enemies, bar = (
        state.near(1 - state.phasing, start, reach + spread + numbers.march_ban_m),
        links.too_near(numbers.march_ban_m),
    )
    return [Fence(enemy.at, numbers.march_ban_m + numbers.stand_m + 0.5, bar) for enemy in enemies]


class Party:
    """Linked stands, the leader first, about to try paths from one start. sequence-e to sequence-j."""

    def __init__(self, state: State, link: Sequence[Stand], start: Point) -> None:
        self.state, self.link, self.price = state, link, command.cost(state, link, "march")
        self.bar = (
            links.cannot_link(state, link)
            or command.too_dear(state, link[0], self.price, "sequence-j")
            or links.banned(state, state.phasing, start)
        )
        self._chained, banned = links.in_order(state, link), bans(state, link, start)
        self._fences = {stand.n: [*banned, *obstacles.fences_for(state, stand)] for stand in link}
        self._walks: dict[tuple[int, Path, Pace], Walk] = {}  # that have been found legal

    def judge(self, path: Path, facing: int | None, column: bool) -> March | Bar:
        """`path` is the whole of the leader's."""
        if self.bar:
            return self.bar
        state, link, leader, column = self.state, self._chained, self.link[0], column and len(self.link) > 1
        if leader.place == "table" and not path_length(path):
            return Bar("A march must go somewhere.", "move-a")
        moving, paths, terrain = [leader.n] if column else self._fences, list[Path](), []
        for stand, pace in zip(link, paces(state, link, column), strict=True):
            if column and paths:
                paths.append(_following(state, link, paths, pace, self._fences[stand.n]))
            else:
                paths.append(_parallel(path, leader, stand))
                known = self._walks.get((stand.n, paths[-1], pace))
                walked = known or walk(state.ground, paths[-1], pace, 1, self._fences[stand.n])
                terrain.append(walked.terrain)
                if bar := walked.stop or movement.taken(state, paths[-1][-1], moving):
                    return _blame(state, stand, bar, paths[-1], pace) if len(link) > 1 else bar
            if bar := movement.held_back(state, stand, paths[-1][0], paths[-1][-1]):
                return bar
        if column and (lost := links.stragglers(state, link, paths)):  # a formation keeps its shape
            apart = state.kit.numbers.link_m
            return Bar(f"{state.name(lost[0])} could not keep within {apart} m of the column.", "sequence-g")
        facing = movement.facing_the_enemy(state, leader, path[-1]) if facing is None else facing
        return March(tuple(link), tuple(paths), facing, column, self.price, terrain[0])

    def towards(self, path: Path, facing: int | None, column: bool) -> tuple[March | None, Bar | None]:
        """As much of the leader's whole path as is a legal march, if any is, and why no more."""
        state, link, stop = self.state, self.link, None
        for stand, pace in zip(link[:1] if column else link, paces(state, link, column), strict=False):
            own = _parallel(path, link[0], stand)
            walked = as_far_as(state.ground, own, pace, 1, self._fences[stand.n])
            self._walks[stand.n, walked.path, pace] = Walk(walked.path, walked.cost, None, walked.terrain)
            if walked.stop:
                path, stop = _parallel(walked.path, stand, link[0]), (stand, walked.stop, own, pace)
        why = stop and (_blame(state, *stop) if len(link) > 1 else stop[1])
        metres = path_length(path)
        for shorter in (metres, metres - 5, metres - 130, metres - 280, metres * 0.8, metres * 0.6, metres * 0.35):
            if shorter < state.kit.numbers.stand_m / 2:
                break
            march = self.judge(path if shorter == metres else cut(path, shorter), facing, column)
            if isinstance(march, March):
                return march, why
            why = march
            if march.rule in ("sequence-j", "command-a", "results-q"):
                break
        return None, why


def judge(state: State, link: Sequence[Stand], path: Path, facing: int | None, column: bool) -> March | Bar:
    return Party(state, link, path[0]).judge(path, facing, column)


def towards(
    state: State, link: Sequence[Stand], path: Path, facing: int | None, column: bool
) -> tuple[March | None, Bar | None]:
    return Party(state, link, path[0]).towards(path, facing, column)


def _blame(state: State, stand: Stand, bar: Bar, path: Path, pace: Pace) -> Bar:
    if not pace.roads and bar.rule != "move-f" and not walk(state.ground, path, replace(pace, roads=True)).stop:  # noqa: SIM102
        if walk(state.ground, path, pace).stop:
            return Bar("Linked stands can use a road only in column.", "sequence-h")
    return Bar(f"{state.name(stand)}: {bar.reason}", bar.rule)


def _parallel(path: Path, leader: Stand, stand: Stand) -> Path:
    """sequence-f."""
    dx, dy = stand.at[0] - leader.at[0], stand.at[1] - leader.at[1]
    return tuple([(x + dx, y + dy) for x, y in path]) if dx or dy else path


def _following(state: State, link: Sequence[Stand], paths: Sequence[Path], pace: Pace, fences: Sequence[Fence]) -> Path:
    """The next stand falls in where the leader began, or else behind the one before it, and keeps to that track."""
    stand, ahead, head = link[len(paths)], paths[-1], paths[0][0]
    track = None
    if head in ahead[1:]:
        join = joined(state.ground, stand.at, head, pace)
        if not walk(state.ground, join, pace, 1, fences).stop:
            track = (*join, *ahead[ahead.index(head) + 1 :])
    track = track or (*joined(state.ground, stand.at, ahead[0], pace), *ahead[1:])
    track = cut(track, path_length(track) - state.kit.numbers.stand_m - SPACING)
    gone = [other.n for other in link[: len(paths) + 1]]
    return room.to_a_free_spot(state, track, pace, 1, fences, gone, [path[-1] for path in paths]).path


def able_to_follow(state: State, link: Sequence[Stand], path: Path) -> list[Stand]:
    """Those that would keep up with a column, if its leader went as far along the path as it can."""
    link, fences, paths = links.in_order(state, link), bans(state, link, path[0]), list[Path]()
    able: list[Stand] = []
    for stand, pace in zip(link, paces(state, link, True), strict=True):
        own = [*fences, *obstacles.fences_for(state, stand)]
        way = (
            _following(state, [*able, stand], paths, pace, own)
            if able
            else as_far_as(state.ground, path, pace, 1, own).path
        )
        near = not able or state.gap(way[-1], paths[-1][-1]) <= state.kit.numbers.link_m
        if near and not (able and movement.held_back(state, stand, way[0], way[-1])):
            able.append(stand)
            paths.append(way)
    return links.in_order(state, able)


def way_to(state: State, link: Sequence[Stand], start: Point, goal: Point, column: bool, limit: float = 1.3) -> Path:
    """A route that suits the least nimble of the link."""
    order = ("air", "jungle_trained_foot", "foot", "tracked", "wheeled_or_half_track")
    stand, pace = max(zip(link, paces(state, link, column), strict=True), key=lambda pair: order.index(pair[1].gait))
    fences = [*bans(state, link, start), *obstacles.fences_for(state, stand)]
    return route(state.ground, start, goal, pace, limit, fences)


def option(state: State, march: March) -> Option[March]:
    leader, path = march.stands[0], march.paths[0]
    manner, others = "column" if march.column else "formation", march.stands[1:]
    id = f"march:{manner}:{spell(path[leader.place == 'table' :], march.facing)}"
    label = f"March {path_length(path):,} m" + f" with {count(len(others), 'stand')} in {manner}" * bool(others)
    return Option("+".join([id, *(state.units[stand.n].id for stand in others)]), label, march)


def entry(state: State, stand: Stand, goal: Point | None = None) -> Point:
    """Where a path begins: a helicopter comes on opposite its goal, or else behind its HQ."""
    if stand.place == "table":
        return stand.at
    goal = goal or state.point_of(state.stands[state.command(stand).hq]) or (state.layout.width // 2, 0)
    return min(max(goal[0], 0), state.layout.width), state.edge(state.side(stand))


def candidates(state: State, leader: Stand) -> list[Option[March | None]]:
    link, start = links.usual_link(state, leader), entry(state, leader)
    reach = paces(state, link, False)[0].metres[0]
    wishes = [(way_to(state, link, start, state.nearest_enemy(state.phasing, start), True, 1), True)]
    ahead = state.forward(state.phasing)
    wishes += [((start, step(start, ahead + turn, reach)), False) for turn in (0, 45, -45, 90, -90, 135, -135, 180)]
    party = Party(state, link, start)
    marches = [march for path, column in wishes if (march := party.towards(path, None, column)[0])]
    return [*{found.id: found for found in (option(state, march) for march in marches)}.values(), STAY]


def _read(state: State, leader: Stand, id: str) -> Reading[March | None]:
    """`march:column:` or `march:formation:`, the leader's path and facing, and `+ID` for each other stand."""
    head, *others = id.split("+")
    verb, manner, points, *rest = *head.split(":"), "", ""
    if verb != "march" or manner not in ("column", "formation") or any(rest):
        return STAY if id == STAY.id else None
    if isinstance(found := spelt(points), Bar):
        return found
    if isinstance(link := named(state, [state.units[leader.n].id, *others]), Bar):
        return link
    if isinstance(path := movement.from_its_place(state, leader, found[0]), Bar):
        return path
    march = judge(state, link, path, found[1], manner == "column")
    return march if isinstance(march, Bar) else option(state, march)


def _carry_out(state: State, march: March) -> None:
    leader, moves = march.stands[0], list(zip(march.stands, march.paths, strict=True))
    trips = tuple(movement.trip(state, stand, path, march.facing) for stand, path in moves)
    extra = command.surcharge(state, march.stands, "march")
    command.pay(state, leader, march.price)
    rule = "sequence-e" if len(trips) > 1 else "sequence-d"
    pace = paces(state, march.stands, march.column)[0]
    state.tell(Marched(rule, NAMES[state.phasing], trips, march.column, march.price, extra, march.terrain, pace))
    for stand, path in moves:
        movement.go(state, stand, path, march.facing)
    movement.part_company(state, leader)
