"""18.3.1 to 18.3.3: postures, levels of intervention, and how the war spreads."""

import dataclasses
from operator import ge

from msgspec.structs import replace

from wartable.games.taiwan.events.rolls import Rolled
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.diplomacy import POSTURES, ROWS
from wartable.games.taiwan.kit.schedule import BEFORE_PLAY, HOMES
from wartable.games.taiwan.places import AREAS, SENKAKUS, Place
from wartable.games.taiwan.politics import AIR_AND_SEA, ALL_OUT, POWERS, Notice, Posture
from wartable.games.taiwan.procedures import Step
from wartable.games.taiwan.rules import dice, intervention, sea_control, submarines
from wartable.games.taiwan.rules.intervention import record
from wartable.games.taiwan.sides import ALLIES, NAMES, PRC, Nation, Side
from wartable.games.taiwan.state import State

FACTIONS = {"administration": "government", "military": "military", "popular": "public"}
LEANINGS = {"doves": -1, "neutral": 0, "hawks": 1}
SOUTHERN_ISLANDS = AREAS["paracels"], AREAS["spratlys"]
EAST_SEA = AREAS["east-sea-inshore"]
NEIGHBOURS: tuple[Nation, ...] = ("VN", "PH")
MALAYSIAN_DIE: dict[int, Side | None] = {0: None, 1: ALLIES, 9: None}  # 18.3.3.3-e: any other is the PRC's
ASW_RULES: dict[Notice, str] = {
    "strategic_surprise": "18.3.4-d",
    "tactical_surprise": "18.3.5-e",
    "extended_reinforcements": "18.3.6-e",
}


def posture(state: State, nation: Nation) -> Posture:
    return state.politics.us_posture if nation == "US" else state.politics.japan_posture


async def _roll_posture(state: State, nation: Nation) -> Posture:
    """18.3.1.1-a, S28.4-a, S28.4-b."""
    leaning = 0
    for faction, name in FACTIONS.items():
        column, word = f"{ROWS[nation]}_{faction}", f"{'US' if nation == 'US' else 'Japanese'} {name}"
        leaning += LEANINGS[await dice.on_chart(state, "18.3.1.1-a", "faction", ALLIES, column=column, word=word)]
    found = next(each for each in POSTURES if each == state.kit.tables.read("posture", leaning))
    state.tell(News("S28.4-b", "posture", ALLIES, word=f"{NAMES[nation]} is {found}, on a sum of {leaning}"))
    record(state, **{f"{ROWS[nation]}_posture": found})
    return found


async def settle_levels(state: State) -> bool:
    """18.3.1-a, 18.3.1.2-a, 20.6-a."""
    kit = state.kit
    for nation in POWERS:
        rule = "18.3.1-a"
        if nation in kit.terms.rolled_levels and kit.terms.warning:
            stance = kit.diplomacy.stances[nation, await _roll_posture(state, nation)]
            state.levels[nation], rule = stance.levels[kit.terms.warning], "18.3.1.2-a"
        else:
            state.tell(News(rule, "posture", ALLIES, word=f"{NAMES[nation]} counts as {posture(state, nation)}"))
        state.tell(News(rule, "level", ALLIES, number=state.level(nation), word=NAMES[nation]))
        _take_effect(state, nation, 0, BEFORE_PLAY)
    if kit.switches.korea_table and EAST_SEA in kit.display.in_play:
        state.control[EAST_SEA] = PRC
        state.tell(News("20.6-a", "korean_waters", PRC, place=EAST_SEA))
    return True


def _take_effect(state: State, nation: Nation, before: int, now: int) -> None:
    if before < AIR_AND_SEA <= state.level(nation):
        if notice := state.kit.terms.warning:
            submarines.add_asw(state, ASW_RULES[notice])
        if nation == "JPN" and (seas := sea_control.settled(state)):
            state.control |= dict.fromkeys(seas, ALLIES)
            state.tell(News("5.2.2.1-a", "japanese_seas", ALLIES))
    _release(state, nation, now)


def _release(state: State, nation: Nation, now: int) -> None:
    """18.3.3.4-a, 18.3.3.4-b: the pieces that were waiting for this level take their place in the schedule."""
    kit, politics = state.kit, state.politics
    ours = (nation, "CW") if nation == "US" else (nation,)
    freed = [unit for unit in politics.held if kit.units[unit].nation in ours and intervention.admitted(state, unit)]
    for unit in freed:
        due = kit.forces.due[unit]
        state.due[unit] = replace(due, turn=max(now, due.turn + politics.delay(nation)))
    record(state, held=tuple(unit for unit in politics.held if unit not in freed))


def raise_level(state: State, nation: Nation, levels: int, rule: str) -> None:
    """Of the US or Japan, in play."""
    before = state.level(nation)
    if before == ALL_OUT:
        return
    state.levels[nation] = min(before + levels, ALL_OUT)
    state.tell(News(rule, "level", ALLIES, number=state.level(nation), word=NAMES[nation]))
    if not before:
        record(state, **{f"{ROWS[nation]}_entry": state.turn})
        state.tell(News("18.3.3.4-b", "late_clock", ALLIES, word=NAMES[nation]))
    _take_effect(state, nation, before, state.turn)


def _provoke_japan(state: State, rule: str) -> None:
    """18.3.3.2-a, 18.3.3.2-b. The US rises once."""
    if not state.politics.japan_provoked:
        record(state, japan_provoked=True)
        state.tell(News("18.3.3.2-b", "japan_provoked", ALLIES))
        raise_level(state, "JPN", ALL_OUT, rule)
        raise_level(state, "US", state.kit.diplomacy.figures.us_rise, rule)
    _release(state, "JPN", state.turn)
    for unit, due in [*state.due.items()]:
        if state.kit.units[unit].nation == "JPN" and due.group:
            state.due[unit] = replace(due, turn=state.turn, group="")


def japan_attacked(state: State, struck: bool) -> None:
    """6.5.2.1-a, 18.3.3.2-a, 18.3.2.5-b: the Japan Box is `struck` by aircraft or missiles, or else raided."""
    if struck and not state.politics.japan_struck:
        record(state, japan_struck=True, brigade_released=True)
        state.tell(News("18.3.2.5-b", "japan_struck", ALLIES))
    _provoke_japan(state, "6.5.2.1-a" if struck else "18.3.3.2-a")


def _join(state: State, nation: Nation, side: Side, rule: str) -> None:
    """18.3.1.2-c, 18.1.4.3-c, 18.3.3.4.1-a."""
    if state.level(nation):
        return
    state.levels[nation], state.airmobile[nation] = ALL_OUT, state.kit.diplomacy.figures.minor_airmobile
    if HOMES[nation] in state.kit.display.boxes:
        state.control[HOMES[nation]] = side
    if nation == "MA":
        record(state, malaysia=side)
    state.tell(News(rule, "joins", side, word=NAMES[nation]))
    if nation == "VN":
        submarines.add_asw(state, "18.3.3.4.1-a")
    _release(state, nation, state.turn)


def _occupied(state: State, place: Place) -> bool:
    return any(state.kit.units[unit].nation == "PRC" for unit in state.index.stacks.get(place, ()))


def watch(state: State) -> None:
    """What the PRC's landings bring on at once: 17.8-c, 18.3.3.2-a, 18.3.3.3-c, 18.3.3.3-d."""
    southern = [place for place in SOUTHERN_ISLANDS if _occupied(state, place)]
    if fresh := [place for place in southern if place not in state.politics.invaded]:
        record(state, invaded=(*state.politics.invaded, *fresh))
    if not _occupied(state, SENKAKUS):
        return
    if not state.politics.brigade_released:
        record(state, brigade_released=True)
        _provoke_japan(state, "18.3.3.2-a")
    if southern:
        for nation in NEIGHBOURS:
            _join(state, nation, ALLIES, "18.3.3.3-c")
        _join(state, "MA", PRC, "18.3.3.3-d")


async def roll_for_neighbours(state: State) -> None:
    """18.3.3.3-a, 18.3.3.3-b. No count of units changes these dice, so 18.3.7-u's cap is never reached."""
    watch(state)
    need = state.kit.diplomacy.figures.joining_die
    for place in state.politics.invaded:
        if place not in state.politics.tested:
            record(state, tested=(*state.politics.tested, place))
            for nation in [each for each in NEIGHBOURS if not state.level(each)]:
                if await dice.against(state, "18.3.3.3-a", "joining", ALLIES, ge, need, word=NAMES[nation]):
                    _join(state, nation, ALLIES, "18.3.3.3-a")
            await _sway_malaysia(state)


async def _sway_malaysia(state: State) -> None:
    joined = sum(bool(state.level(nation)) for nation in NEIGHBOURS)
    if joined == len(NEIGHBOURS):
        _join(state, "MA", PRC, "18.3.3.3-d")
    elif joined and not (state.politics.malaysia_rolled or state.level("MA")):
        record(state, malaysia_rolled=True)
        face = await dice.die("18.3.3.3-e", "Malaysia")
        side = MALAYSIAN_DIE.get(face, PRC)
        state.tell(Rolled("18.3.3.3-e", "malaysia", PRC, face, side or "-"))
        if side:
            _join(state, "MA", side, "18.3.3.3-e")


def watched(step: Step) -> Step:
    """A segment at whose end the neighbours roll: one of combat, or of movement where there is no combat."""

    async def play(state: State) -> bool:
        over = await step.play(state)
        if over and (step.kind == "combat" or state.kit.terms.air_naval_only):
            await roll_for_neighbours(state)
        return over

    return step if step.kind == "other" else dataclasses.replace(step, play=play)
