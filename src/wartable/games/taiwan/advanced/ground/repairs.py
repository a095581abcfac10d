"""S27.7 and S27.8: repairing destroyed sites and the air defence tracks."""

from itertools import product

from msgspec import Struct

from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.engine.decisions import END, Option, ask
from wartable.engine.wording import count, listed
from wartable.errors import IllegalAction
from wartable.games.taiwan.advanced.ground.purchases import pay, too_dear
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.terrain import INSTALLATIONS
from wartable.games.taiwan.missions import TRACKS, Defences
from wartable.games.taiwan.rules import installations
from wartable.games.taiwan.rules.network import Network
from wartable.games.taiwan.rules.questions import Bar, named_place
from wartable.games.taiwan.sides import ENEMY, Side
from wartable.games.taiwan.state import DESTROYED, State

TRACK_NAMES = {"detection": "detection", "sam": "SAM", "aaa": "AAA"}


class Ruin(Struct, frozen=True):
    hex: Hex
    kind: str  # as in `State.sites`
    cost: int

    @property
    def banks(self) -> tuple[Hex, ...]:
        """Where the work can be done: a bridge is rebuilt from either end."""
        return (self.hex, *map(int, self.kind.split()[1:]))

    @property
    def id(self) -> str:
        return f"repair:{self.hex:04d}:{self.kind.replace(' ', ':')}"

    def name(self, state: State) -> str:
        where = " and ".join(map(state.kit.label, self.banks))
        return f"bridge between {where}" if len(self.banks) > 1 else f"{self.kind} at {where}"


class TrackRepair(Struct, frozen=True):
    levels: tuple[int, ...]  # gained, in the order of TRACKS
    cost: int


def ruins(state: State) -> list[Ruin]:
    """S27.7-a, S27.7-b."""
    numbers = state.kit.numbers
    destroyed = [(int(key[:4]), key[5:]) for key, site in sorted(state.sites.items()) if site.damage >= DESTROYED]
    return [
        Ruin(hex, kind, numbers.installation_repair if kind in INSTALLATIONS else numbers.minor_repair)
        for hex, kind in destroyed
        if kind != "beachhead"
    ]


def _no_work_in(network: Network, hex: Hex) -> Bar:
    state, side = network.state, network.side
    if state.owner(hex) != side or state.stack(hex, ENEMY[side]):
        return "is not in friendly hands", "S27.7-b"
    if state.in_enemy_zone(hex, side):
        return "is in an enemy zone of control", "S27.7-b"
    return None if network.serves(hex) else ("has no line to a supply source", "S27.7-b")


def no_repair(network: Network, ruin: Ruin) -> Bar:
    bars = [_no_work_in(network, hex) for hex in ruin.banks]
    rule = "S27.7-a" if ruin.kind in INSTALLATIONS else "S27.7-b"
    return too_dear(network.state, network.side, ruin.cost, rule) if None in bars else bars[0]


async def repair_or_end(state: State) -> bool:
    side, network = state.actor, Network(state, state.actor)

    def options() -> list[Option[Ruin | None]]:
        able = [ruin for ruin in ruins(state) if not no_repair(network, ruin)]
        return [END, *[Option(each.id, f"Repair the {each.name(state)}: {_price(each.cost)}", each) for each in able]]

    def why(answer: str) -> IllegalAction | None:
        for ruin in ruins(state):
            if (answer == ruin.id or named_place(state, answer) in ruin.banks) and (bar := no_repair(network, ruin)):
                return refuse(f"The {ruin.name(state)} {bar[0]}", bar[1], ruin.hex)
        return None

    prompt = f"Choose a destroyed site to repair. You have {_price(state.supply_points.get(side, 0))}"
    ruin = await ask(side, "repair", "S27.7-a", prompt, options, why)
    if ruin is not None:
        pay(state, side, ruin.cost)
        rule = "S27.7-a" if ruin.kind in INSTALLATIONS else "S27.7-b"
        state.tell(News(rule, "supply_spent", side, place=ruin.hex, number=ruin.cost, word=f"the {ruin.name(state)}"))
        installations.begin_repair(state, ruin.hex, ruin.kind)
        state.rebridge()
    return ruin is None


def _price(points: int) -> str:
    return count(points, "supply point")


def wear(state: State, side: Side) -> tuple[int, ...]:
    """How far each track is below its starting value."""
    whole = next((tracks for name, tracks in state.kit.terms.defences.items() if name.lower() == side.lower()), None)
    return tuple(max(0, getattr(whole, track, 0) - state.defences[side].level(track)) for track in TRACKS)


def track_repairs(state: State, side: Side) -> list[TrackRepair]:
    """S27.8-a: every way of spending, the largest first. 18.3.7-p: where it is free, only the largest."""
    numbers, free = state.kit.numbers, state.kit.terms.air_naval_only
    budget = numbers.track_repair_cap if free else min(numbers.track_repair_cap, state.supply_points.get(side, 0))
    every = product(*(range(worn, -1, -1) for worn in wear(state, side)))
    ways = sorted(
        (way for way in every if any(way) and sum(way) * numbers.track_repair <= budget), key=sum, reverse=True
    )
    if free:
        return [TrackRepair(way, 0) for way in ways if sum(way) == sum(ways[0])]
    return [TrackRepair(way, sum(way) * numbers.track_repair) for way in ways]


def _track_option(repair: TrackRepair) -> Option[TrackRepair]:
    raised = [(track, levels) for track, levels in zip(TRACKS, repair.levels, strict=True) if levels]
    id = "+".join(track for track, levels in raised for _ in range(levels))
    label = f"Raise {listed([f'{TRACK_NAMES[track]} by {levels}' for track, levels in raised])}"
    return Option(f"tracks:{id}", f"{label}: {_price(repair.cost)}" if repair.cost else label, repair)


async def repair_tracks(state: State) -> bool:
    side, free, numbers = state.actor, state.kit.terms.air_naval_only, state.kit.numbers
    rule, repairs = "18.3.7-p" if free else "S27.8-a", track_repairs(state, side)

    def options() -> list[Option[TrackRepair | None]]:
        return [*map(_track_option, repairs), *[END] * (not free or not repairs)]

    def why(answer: str) -> IllegalAction | None:
        limits = f"A level costs {_price(numbers.track_repair)}, at most {numbers.track_repair_cap} go on it in a turn"
        reason = f"{limits}, and no track rises above its starting value"
        return refuse(reason, rule) if answer.startswith("tracks:") else None

    purse = "" if free else f" You have {_price(state.supply_points.get(side, 0))}"
    repair = await ask(side, "repair_tracks", rule, f"Repair the air defences?{purse}", options, why)
    if repair is None:
        return True
    if repair.cost:
        pay(state, side, repair.cost)
        state.tell(News(rule, "supply_spent", side, number=repair.cost, word="air defences"))
    gains = dict(zip(TRACKS, repair.levels, strict=True))
    state.defences[side] = now = Defences(*(state.defences[side].level(track) + gains[track] for track in TRACKS))
    for track in filter(gains.get, TRACKS):
        state.tell(News(rule, "track_repaired", side, number=now.level(track), word=TRACK_NAMES[track]))
    return True
