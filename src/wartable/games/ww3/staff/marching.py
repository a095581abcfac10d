"""Phase 2: which stands march together, by which way, and whether that beats the options that it costs."""

from collections.abc import Callable, Iterator, Sequence

from wartable.board.plane import Path, Point, bearing, cut, length, path_length, step
from wartable.games.ww3.advice.routes import straightened
from wartable.games.ww3.advice.spots import cover_near
from wartable.games.ww3.ground.walking import as_far_as
from wartable.games.ww3.rules import command, gaits, links, marches, targets
from wartable.games.ww3.rules.marches import March
from wartable.games.ww3.staff.outlook import Outlook
from wartable.games.ww3.staff.situation import Situation
from wartable.games.ww3.staff.tactics import Tactics
from wartable.games.ww3.state import Stand

GAITS = ("jungle_trained_foot", "foot", "tracked", "wheeled_or_half_track")  # the nimblest first
DETOUR = 1.3, 2500  # the times and the metres that tracks will go further, to stay with wheels
GOOD_ENOUGH = 0.75  # of the way that the leader could go alone
CLUSTERS = 3


class Marching:
    def __init__(self, situation: Situation, tactics: Tactics) -> None:
        self.situation, self.tactics = situation, tactics
        self._idle: set[object] = set()

    def next(self) -> March | None:
        state = self.situation.state
        for group in state.groups_of(state.phasing):
            if state.commands[group].points < state.kit.charts.costs["march"].points:
                continue
            if (moment := (state.commands[group], *state.members(group))) not in self._idle:
                if march := self._for_group(group):
                    return march
                self._idle.add(moment)
        return None

    def _for_group(self, group: int) -> March | None:
        state = self.situation.state
        free = [stand for stand in state.members(group) if not links.cannot_march(state, stand)]
        found = [flight for stand in free if state.make(stand).kind == "helicopter" if (flight := self._fly(stand))]
        if self.situation.stakes.boldness:
            for link in list(self._links([s for s in free if state.make(s).kind != "helicopter"]))[:CLUSTERS]:
                if command.cost(state, link, "march") <= state.commands[group].points and (best := self.best(link)):
                    found.append(best)
        if not found:
            return None
        gain, march = max(found, key=lambda pair: pair[0] / max(1, pair[1].price))
        return march if gain > self._forgone(group, march) else None

    def _forgone(self, group: int, march: March) -> float:
        """The options that the march's command points would have paid for."""
        state, weights = self.situation.state, self.situation.weights
        reach, points = 2 * state.kit.numbers.march_ban_m, state.commands[group].points
        members = state.members(group)
        engaged = any(state.near(1 - state.phasing, s.at, reach) for s in members if s.place == "table")
        if not engaged and not state.groups[group].support:
            return weights.least * march.price
        rates = [rate for rate, _, _ in self.tactics.ranked(group)]
        return weights.least * march.price + sum(rates[points - march.price : points])

    def _links(self, free: list[Stand]) -> Iterator[list[Stand]]:
        """Clusters, the keenest first. Foot march apart, unless the group depends on them."""
        situation, state = self.situation, self.situation.state
        feet = [stand for stand in free if state.make(stand).kind == "foot"]
        together = any(state.command(stand).hq == stand.n for stand in feet)
        riders = free if together else [stand for stand in free if state.make(stand).kind != "foot"]
        clusters = []
        for waiting in (riders, [] if together else feet):
            while waiting:
                chained = links.chain(state, [stand.at for stand in waiting])
                link = self._without_laggards([waiting[n] for n in chained])
                clusters.append(link)
                waiting = [stand for stand in waiting if stand not in link]
        yield from sorted(clusters, key=lambda link: -sum(map(situation.keenness, link)))

    def _gait(self, link: Sequence[Stand]) -> str:
        return max((gaits.gait(self.situation.state, stand) for stand in link), key=GAITS.index)

    def _without_laggards(self, link: list[Stand]) -> list[Stand]:
        """Those that would force a long way round are left to find their own. The foremost leads."""
        situation, state = self.situation, self.situation.state
        nimble = [stand for stand in link if gaits.gait(state, stand) != self._gait(link)]
        if nimble and len(nimble) * 2 >= len(link):
            short, long = (situation.field(self._gait(each)).metres(nimble[0].at) for each in (nimble, link))
            link = nimble if long > short * DETOUR[0] + DETOUR[1] else link
        field = situation.field(self._gait(link))
        link = sorted(link, key=lambda stand: field.metres(stand.at))
        return [link[n] for n in links.chain(state, [stand.at for stand in link])]

    def best(self, link: list[Stand]) -> tuple[float, March] | None:
        situation, state, leader = self.situation, self.situation.state, link[0]
        gait = self._gait(link)
        pace = next(p for p in marches.paces(state, link, True) if p.gait == gait)
        field, fences = situation.field(gait), marches.bans(state, link, leader.at)
        way = straightened(state.ground, field.trail(leader.at, 1.2 * pace.metres[0]), pace)
        way = as_far_as(state.ground, way, pace, 1, fences).path
        ideal, found = field.metres(leader.at) - field.metres(way[-1]), list[tuple[float, March]]()

        def attempt(stands: Sequence[Stand], path: Path, column: bool) -> bool:
            if len(path) < 2 or not (march := marches.towards(state, stands, path, None, column)[0]):
                return False
            found.append((self._gain(march), march))
            gained = field.metres(stands[0].at) - field.metres(march.paths[0][-1])
            return len(stands) == len(link) and gained >= GOOD_ENOUGH * ideal > 0

        enemy = state.nearest_enemy(state.phasing, way[-1])
        close = state.gap(way[-1], enemy) < 2 * state.kit.numbers.march_ban_m
        abreast = len(link) > 1 and attempt(link, way, False)
        if (close or not abreast) and not attempt(link, way, True) and len(link) > 1 and not abreast:
            able = marches.able_to_follow(state, link, way) if len(way) > 1 else []
            if 0 < len(able) < len(link):
                attempt(able, way, True)
        if close:
            for spot in cover_near(state.ground, way[-1], state.kit.numbers.march_ban_m // 2, enemy)[:1]:
                attempt(link, (*cut(way, max(0, path_length(way) - length(spot, way[-1]))), spot), False)
            if len(link) > 1:
                self._close_up(link, attempt)
        return max(found, key=lambda pair: pair[0], default=None)

    def _close_up(self, link: list[Stand], attempt: Callable[[Sequence[Stand], Path, bool], bool]) -> None:
        """The head of a column is at the ban, so the tail comes up on either side of it."""
        state = self.situation.state
        for stands in (link, link[len(link) // 2 :]):
            stands = [stands[n] for n in links.chain(state, [stand.at for stand in stands])]
            start, metres = stands[0].at, marches.paces(state, stands, False)[0].metres[0]
            ahead = bearing(start, state.nearest_enemy(state.phasing, start))
            for off in (30, -30):
                attempt(stands, (start, step(start, ahead + off, metres / 2)), False)

    def _gain(self, march: March) -> float:
        situation, state = self.situation, self.situation.state
        ends = {stand.n: path[-1] for stand, path in zip(march.stands, march.paths, strict=True)}
        hq = state.command(march.stands[0]).hq
        post = state.point_of(state.stands[hq])
        carrier = state.stands[hq].carrier if state.stands[hq].place == "carried" else None
        new_post, gain = ends.get(hq if carrier is None else carrier, post), 0.0
        for stand in state.members(state.units[hq].group):
            if stand.place != "table":
                continue
            end = ends.get(stand.n, stand.at)
            gain += (situation.apart(stand.at, post) - situation.apart(end, new_post)) * situation.keenness(stand)
            if stand.n in ends:
                gain += self._place(stand, end, True) - self._place(stand, stand.at, False)
        return gain

    def _place(self, stand: Stand, point: Point, moved: bool) -> float:
        situation = self.situation
        view = Outlook(situation.stakes, stand, point).at(point, moved)
        return situation.progress_of(stand)(point) + situation.standing(stand, point, view) / 2

    def _fly(self, stand: Stand) -> tuple[float, March] | None:
        """A gunship that is too far off for a tactical move joins whichever of its HQs is nearest the enemy."""
        situation, state = self.situation, self.situation.state
        posts = [(at, state.nearest_enemy(state.phasing, at)) for _, at in targets.hqs(state, stand)]
        if not posts or not state.make(stand).weapons or links.cannot_lead(state, stand):
            return None
        post, enemy = min(
            posts, key=lambda pair: length(*pair) + length(marches.entry(state, stand, pair[0]), pair[0]) / 8
        )
        numbers = state.kit.numbers
        goal = step(enemy, bearing(enemy, post), max(length(enemy, post), 1.7 * numbers.march_ban_m))
        start = marches.entry(state, stand, goal)
        far = length(start, goal) > 1.5 * gaits.pace(state, stand).metres[0]
        if (
            not far
            or state.gap(post, enemy) > 1.5 * numbers.call_m
            or (stand.place == "table" and self._hunting(stand))
        ):
            return None
        march = marches.towards(state, [stand], (start, goal), None, False)[0]
        flown = path_length(march.paths[0]) / 1000 if march else 0
        return (flown * situation.weights.pull * situation.keenness(stand) * 2, march) if march else None

    def _hunting(self, stand: Stand) -> bool:
        quarry = self.situation.quarry(stand, stand.at)
        return bool(quarry and length(stand.at, quarry) < 2 * gaits.pace(self.situation.state, stand).metres[0])
