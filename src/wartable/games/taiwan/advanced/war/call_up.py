"""S16.4-a: what the schedule grants in the advanced game, as far as each nation's level allows."""

from msgspec.structs import replace

from wartable.board.grid import NOWHERE
from wartable.engine.decisions import Option, ask
from wartable.engine.wording import count
from wartable.games.taiwan.advanced.air import bases
from wartable.games.taiwan.advanced.war import korea
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.schedule import BEFORE_PLAY, HOMES, Income
from wartable.games.taiwan.places import ELIMINATED, JAPAN, Place
from wartable.games.taiwan.politics import AIR_AND_SEA, TROOPS
from wartable.games.taiwan.rules import access, intervention, reinforcements
from wartable.games.taiwan.rules.intervention import record
from wartable.games.taiwan.rules.questions import about_place, choose_unit, place_options
from wartable.games.taiwan.sides import ALLIES, NAMES, SIDE_OF, Nation, Side
from wartable.games.taiwan.state import FLIPPED, State

TAKE_POINT: Option[None] = Option("point", "Take the supply points", None)


def _spare(state: State, nation: Nation, type: str) -> UnitNumber | None:
    """A marker that is unused, or failing that one that was lost."""
    waiting = {*state.due, *state.politics.held}
    units = [n for n, unit in enumerate(state.kit.units) if (unit.nation, unit.type) == (nation, type)]
    return next((n for at in (NOWHERE, ELIMINATED) for n in units if state.at[n] == at and n not in waiting), None)


def receive(state: State, income: Income, rule: str) -> None:
    """S20.2.4-b, for special forces."""
    nation, side, number = income.nation, SIDE_OF[income.nation], income.count
    if not number or (state.kit.terms.air_naval_only and income.kind in ("supply", "replacements")):
        return
    if income.kind == "sof":
        for _ in range(number):
            if (team := _spare(state, nation, "sof")) is not None:
                state.place(team, HOMES[nation])
                state.tell(News("S20.2.4-b", "team", side, (team,)))
    elif income.kind == "replacements":
        state.replacements[nation] = state.replacements.get(nation, 0) + number
        state.tell(News(rule, "replacements", side, number=number, word=NAMES[nation]))
    elif income.kind == "airmobile":
        state.airmobile[nation] = state.airmobile.get(nation, 0) + number
        state.tell(News(rule, "income", side, word=count(number, "airmobile point")))
    else:
        (state.supply_points if income.kind == "supply" else state.missiles)[side] += number
        words = count(number, "supply point" if income.kind == "supply" else "missile point")
        source = f" from {NAMES[nation].replace('The', 'the')}" * (rule == "18.3.2.2-a")
        state.tell(News(rule, "income", side, word=words + source))


async def _takes_an_msu(state: State) -> bool:
    """10.4.2-a, 8.3-a."""
    beaches, msu = access.beachheads(state, ALLIES), _spare(state, "US", "msu")
    if not beaches or state.stormy() or msu is None or not intervention.admitted(state, msu):
        return False

    def options() -> list[Option[Place | None]]:
        return [TAKE_POINT, *place_options(state, beaches)]

    why = about_place(state, lambda _: ("is no Allied beachhead", "10.4.2-a"))
    prompt = "Take the group's supply points, or give one for a US MSU at a beachhead"
    if hex := await ask(ALLIES, "us_msu", "10.4.2-a", prompt, options, why, about=msu):
        state.place(msu, hex)
        state.tell(News("10.4.2-a", "arrived", ALLIES, (msu,), hex))
    return bool(hex)


async def _make_good(state: State, type: str) -> None:
    """8.2.1.4-a: the group's own Japanese squadron is in the war already."""
    kit = state.kit
    kind = [unit for unit in kit.aircraft[ALLIES] if (kit.units[unit].nation, kit.units[unit].type) == ("JPN", type)]
    if worn := [unit for unit in kind if state.at[unit] == ELIMINATED] + [u for u in kind if state.status[u] & FLIPPED]:
        prompt, otherwise = f"Choose the {type} that returns to full strength", f"is no lost or reduced Japanese {type}"
        unit = await choose_unit(state, "japanese_air", "8.2.1.4-a", prompt, worn, otherwise)
        state.status[unit] &= ~FLIPPED
        if not state.in_play(unit):
            bases.station(state, unit, JAPAN)
        state.tell(News("8.2.1.4-a", "made_good", ALLIES, (unit,)))


def _relief(state: State, letter: str, now: int) -> list[str]:
    """The types of a group's Japanese squadrons whose turn this is, and which came earlier under 18.3.3.2-b."""
    group, units, politics = state.kit.forces.groups[letter], state.kit.units, state.politics
    if state.level("JPN") < AIR_AND_SEA or group.turn + politics.delay("JPN") != now:
        return []
    japanese = [unit for unit in group.members if (units[unit].nation, units[unit].kind) == ("JPN", "air")]
    return [units[unit].type for unit in japanese if state.at[unit] != NOWHERE]


async def _send_pieces(state: State, letter: str, now: int) -> None:
    """8.1.1-a, 8.1.4.4-a, 17.11-d."""
    members = tuple(sorted(unit for unit, due in state.due.items() if due.group == letter and due.turn <= now))
    if not members:
        return
    state.tell(News("8.1.1-a", "group", ALLIES, members, word=letter))
    if now != BEFORE_PLAY:
        await reinforcements.route(state, letter, members)
    state.due |= {unit: replace(state.due[unit], group="") for unit in members}
    points = state.kit.diplomacy.figures.last_bct * len(state.kit.forces.last_bcts.intersection(members))
    receive(state, Income(now, "replacements", "US", points), "17.11-d")


async def _send_group(state: State, letter: str, now: int) -> None:
    """18.3.2.2-b, 18.3.2.4-a. Its supply points keep the printed turn, whoever is in the war, unless Korea takes it."""
    group, relief = state.kit.forces.groups[letter], _relief(state, letter, now)
    american = state.level("US") and group.turn + state.politics.delay("US") <= now
    if american or relief or any(due.group == letter and due.turn <= now for due in state.due.values()):
        await korea.route(state, letter, now == BEFORE_PLAY)
    if letter not in state.politics.diverted:
        await _send_pieces(state, letter, now)
        for type in relief:
            await _make_good(state, type)
        if american and letter not in state.politics.called:
            record(state, called=(*state.politics.called, letter))
            receive(state, Income(now, "sof", "US", group.us_sof), "8.1.1-a")
        if american and state.level("US") >= TROOPS and letter not in state.politics.armed:
            record(state, armed=(*state.politics.armed, letter))
            receive(state, Income(now, "missiles", "US", group.cruise_missiles), "18.3.2.4-a")
            reinforcements.add_lift(state, letter)
    if group.turn == now and letter not in state.politics.diverted:
        points = group.supply
        while points and await _takes_an_msu(state):
            points -= 1
        receive(state, Income(now, "supply", "ROC", points), "8.1.1-a")


async def grant(state: State, side: Side, now: int) -> None:
    forces = state.kit.forces
    for letter in forces.groups if side == ALLIES else ():
        await _send_group(state, letter, now)
    for allowance in forces.allowances:
        if allowance.turn == now and SIDE_OF[allowance.nation] == side and allowance.kind != "group":
            await reinforcements.muster(state, allowance)
    for income in _income(state, side, now):
        if income.kind != "replacements" or now == BEFORE_PLAY:
            aid = income.kind == "supply" and income.needs
            receive(state, income, "18.3.2.2-a" if aid else "S16.4-a")


def _income(state: State, side: Side, now: int) -> list[Income]:
    due = [income for income in state.kit.forces.income if income.turn == now and SIDE_OF[income.nation] == side]
    return [income for income in due if intervention.met(state, income.needs)]


async def grant_replacements(state: State) -> bool:
    """These come before anything else, so that they can be spent in the same phase."""
    for income in _income(state, state.actor, state.turn):
        if income.kind == "replacements":
            receive(state, income, "S16.4-a")
    return True


async def call_up(state: State) -> bool:
    await grant(state, state.actor, state.turn)
    return True
