"""S20 and 11.0: special forces."""

from functools import partial
from typing import NamedTuple

from wartable.board.answers import refuse
from wartable.engine.decisions import END, Option, ask
from wartable.engine.wording import count
from wartable.errors import IllegalAction
from wartable.games.taiwan.advanced.strikes import collateral, damage, shots, special_rules, targets
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import Terms, total
from wartable.games.taiwan.missions import Order, Target, Task
from wartable.games.taiwan.places import LAST_AREA
from wartable.games.taiwan.rules import contacts, dice, losses
from wartable.games.taiwan.rules.questions import Bar, named_place, refuse_unit
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, Side
from wartable.games.taiwan.state import State

FIRST_WAVE, SECOND_PHASE = "surprise_sof", "second_sof"
ERRANDS: dict[Task, tuple[str, str, str]] = {  # its name, its words in the log, and its rule
    "raid": ("Raid", "to raid", "S20.2.3-a"),
    "recon": ("Reconnaissance", "to look for", "S20.2.1-a"),
    "targeting": ("Targeting", "to mark", "S20.2.2-a"),
}
GROUNDS = {  # S20.2.3-c
    **dict.fromkeys(("flat_woods", "rough_woods"), "woods"),
    **dict.fromkeys(("highland", "highland_woods"), "highland"),
    **dict.fromkeys(("mountain", "high_mountain", "urban"), "mountain_urban"),
}
ELITE = ("US", "CW")


class Errand(NamedTuple):
    team: UnitNumber
    task: Task


class Roll(NamedTuple):
    table: str
    column: str = "all"
    terms: Terms = ()


def available(state: State, side: Side) -> list[UnitNumber]:
    """S20.1.2-b, 18.3.2.2-b."""
    free = [team for team in state.kit.teams[side] if state.in_play(team) and team not in state.missions]
    return [team for team in free if state.level(state.kit.units[team].nation)]


def marker_of(state: State, team: UnitNumber) -> int:
    """11.0-a, S20.2.1-b."""
    return 2 if state.kit.units[team].nation in ELITE else 1


def _row(state: State, target: Target) -> str:
    if target.kind != "unit":
        named = {"": "interdiction" * (target.kind == "hex"), "beachhead": "", "airfield": "airfield"}
        return named.get(target.site, "installation")
    counter = state.kit.units[target.unit]
    types = {"hq": "hq", "depot": "supply_depot", "msu": "msu"}
    return types.get(counter.type) or {"ship": "naval", "helicopter": "helicopter"}.get(counter.kind, "ground_unit")


def _raid_terms(state: State, target: Target) -> Terms:
    kit = state.kit
    guards = [kit.units[unit] for unit in state.stack(target.place, target.side) if not kit.units[unit].hq]
    guards *= target.place > LAST_AREA or target.place in kit.display.lands
    large = any(unit.size in ("brigade", "division") for unit in guards)
    return kit.tables.terms(
        "raid",
        storm=state.stormy(target.place),
        bridge=target.site.startswith("bridge"),
        city=target.place in kit.island.cities,
        tunnel=shots.through_the_tunnel(state, target),
        naval=targets.is_ship(state, target),
        small_garrison=bool(guards) and not large,
        large_garrison=large,
    )


def roll_for(state: State, task: Task, target: Target) -> Roll | None:
    """S20.2.1-a, S20.2.2-a, S20.2.3-a, S20.2.3-b. None if there is no such mission."""
    if task == "targeting":
        return None if targets.is_ship(state, target) else Roll("targeting")
    if task == "raid" and target.kind in ("tracks", "missiles"):
        hard = target.track != "detection"
        terms = state.kit.tables.terms("raid_track", storm=state.stormy(target.place), sam_or_missiles=hard)
        return None if target.track == "aaa" else Roll("raid_track", terms=terms)
    ground = GROUNDS.get(shots.terrain_at(state, target), "flat_rough_marsh")
    column = state.kit.charts.sof.get((task, _row(state, target)), {}).get(ground)
    return Roll(task, column, _raid_terms(state, target) if task == "raid" else ()) if column else None


def chances(state: State, roll: Roll) -> dict[str, float]:
    return state.kit.tables.chances(roll.table, total(roll.terms), roll.column)


def _surprised(state: State, side: Side) -> bool:
    """18.3.4-m."""
    terms = state.kit.terms
    return side == ALLIES and state.turn == 1 and terms.surprise.allied_sof_on_tracks and not terms.air_naval_only


def no_mission(state: State, errand: Errand, target: Target) -> Bar:
    kit, task, side = state.kit, errand.task, ENEMY[target.side]
    if _surprised(state, side) and (task, target.kind) != ("raid", "tracks"):
        return "is closed to Allied teams in turn 1, when they may only raid the air defences", "18.3.4-m"
    if not roll_for(state, task, target):
        return "is no target for such a mission", ERRANDS[task][2]
    if sum(order.target == target for order in state.orders) >= kit.numbers.teams_per_target:
        return f"has {count(kit.numbers.teams_per_target, 'team')} sent against it already", "S20.1.2-b"
    if task != "raid" and state.marks.get(targets.key(state, target), 0) >= marker_of(state, errand.team):
        return "has as good a marker already", "S20.2.2-b"
    if targets.is_ship(state, target) and not contacts.in_port(state, target.unit):
        return "can be raided only in a port on the island", "S20.2.3-c"
    if task != "recon" and targets.unseen(state, target):
        return "must be detected first", "S20.2.3-c" if task == "raid" else "S20.2.2-b"
    return None


def errands(state: State, side: Side) -> list[Errand]:
    """One team stands for all those of its nation."""
    teams = {state.kit.units[team].nation: team for team in reversed(available(state, side))}
    known = (
        [*targets.belonging_to(state, ENEMY[side], by_track=True), *targets.choke_points(state, ENEMY[side])]
        if teams
        else []
    )
    listed = [Errand(team, task) for team in sorted(teams.values()) for task in ERRANDS]
    return [errand for errand in listed if any(not no_mission(state, errand, target) for target in known)]


def _cannot_go(state: State, team: UnitNumber) -> Bar:
    counter = state.kit.units[team]
    if counter.side != state.actor:
        return "is not yours", "S20.1.2-b"
    if not state.level(counter.nation):
        return "cannot act until its nation intervenes", "18.3.2.2-b"
    if not state.in_play(team):
        return "is not in play", "S20.2.4-b"
    return ("is used for this turn", "S20.1.2-b") if team in state.missions else None


def _refusal(state: State, answer: str) -> IllegalAction | None:
    """Of an errand, as in "raid:US", or of a team or a target that is named in its place."""
    kit, side, (task, _, nation) = state.kit, state.actor, answer.partition(":")
    teams, unit = (*kit.teams[side], *kit.teams[ENEMY[side]]), kit.unit_named(answer)
    if unit is not None and unit in teams and (bar := _cannot_go(state, unit)):
        return refuse_unit(state, unit, bar)
    if unit is not None or named_place(state, answer) or task in ("site", "track"):
        return refuse("Choose the kind of mission first, and then its target", "S20.1.2-b")
    if task not in ERRANDS:
        return None
    if not (theirs := [team for team in teams if kit.units[team].nation == nation]):
        return refuse("That nation has no team in this game", "S20.1.2-b")
    if all(_cannot_go(state, team) for team in theirs):
        team = max(theirs, key=state.in_play)
        return refuse_unit(state, team, _cannot_go(state, team))
    if _surprised(state, side):
        return refuse("In turn 1 Allied teams may only raid the air defences, two to a track", "18.3.4-m")
    name, _, rule = ERRANDS[task]
    return refuse(f"No target is open to a {name.lower()} mission", rule)


async def send_or_resolve(state: State) -> bool:
    """S20.1.2-a, S20.1.2-b: one team an act, and then they all go."""
    kit, side, rule = state.kit, state.actor, "S20.1.2-b"
    if state.step == SECOND_PHASE and state.initiative == side:
        return True

    def options() -> list[Option[Errand | None]]:
        nations = {errand: kit.units[errand.team].nation for errand in errands(state, side)}
        named = [
            Option(f"{e.task}:{nation}", f"{ERRANDS[e.task][0]} by a {nation} team", e) for e, nation in nations.items()
        ]
        return [*named, Option(END.id, "Send no more teams" if state.orders else "Send no team", None)]

    prompt = f"Choose a special forces mission: {count(len(available(state, side)), 'team')} available"
    if not (errand := await ask(side, "team", rule, prompt, options, partial(_refusal, state))):
        await _resolve(state)
        return True
    name, words, rule = ERRANDS[errand.task]
    prompt, judge = f"{name}: choose the target of {kit.units[errand.team]}", partial(no_mission, state, errand)
    if target := await targets.choose(
        state, side, "team_target", rule, prompt, judge, None, by_track=True, about=errand
    ):
        state.orders += (Order(errand.task, side, target, errand.team),)
        state.missions[errand.team] = 1
        words = f"{words} {targets.name(state, target)}"
        state.tell(News("S20.1.2-b", "team_sent", side, (errand.team,), target.place, word=words))
    return False


async def _resolve(state: State) -> None:
    """S20.2.4-a, 18.3.4-l, 18.3.5-m."""
    orders, state.orders = state.orders, ()
    for order in orders:
        await _carry_out(state, order)
        if state.step == FIRST_WAVE:
            del state.missions[order.unit]
            continue
        terms = survival_terms(state, Errand(order.unit, order.task), order.target)
        if await dice.on_chart(state, "S20.2.4-a", "survival", order.side, terms, units=(order.unit,)) == "eliminated":
            losses.eliminate(state, order.unit, "S20.2.4-a")
    if orders and state.step == FIRST_WAVE:
        state.tell(News(special_rules.number(state, "double_sof"), "team_spared", PRC))


async def _carry_out(state: State, order: Order) -> None:
    target, words = order.target, targets.name(state, order.target)
    if not damage.still_there(state, target) or not (roll := roll_for(state, order.task, target)):
        return
    if order.task == "raid":
        damage.provoke(state, target, struck=False)
    rule = "S20.2.3-b" if roll.table == "raid_track" else ERRANDS[order.task][2]
    result = await dice.on_chart(
        state,
        rule,
        roll.table,
        order.side,
        roll.terms,
        units=(order.unit,),
        place=target.place,
        column=roll.column,
        word=words,
    )
    if order.task == "raid":
        await damage.inflict(state, target, shots.DAMAGE[result])
        await collateral.roll_for_hits(state)  # S20.2.3-d
    elif result != "-" and state.marks.get(key := targets.key(state, target), 0) < marker_of(state, order.unit):
        state.marks[key] = marker_of(state, order.unit)
        state.tell(News("11.0-a", "marked", order.side, place=target.place, number=state.marks[key], word=words))


def survival_terms(state: State, errand: Errand, target: Target) -> Terms:
    counter = state.kit.units[errand.team]
    return state.kit.tables.terms(
        "survival",
        us=counter.nation in ELITE,
        other_allied=counter.side == ALLIES and counter.nation not in ELITE,
        surprise=counter.nation == "PRC" and state.turn <= state.kit.terms.surprise_turns,
        raid=errand.task == "raid",
        interdiction=errand.task == "raid" and target.kind == "hex",
    )


async def muster(state: State) -> bool:
    """18.3.7-k, 18.3.7-l."""
    for team in available(state, state.actor):
        if not await dice.even(state, "18.3.7-l", state.actor, team):
            state.missions[team] = 1
    return True
