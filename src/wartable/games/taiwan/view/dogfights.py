"""S22.6.3: the latest air combat, engagement by engagement."""

from wartable.engine.views.skies import AirFight, AirFighter, AirShot
from wartable.games.taiwan.events.air import ROUNDS
from wartable.games.taiwan.events.wording import term_words
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import total
from wartable.games.taiwan.missions import Engagement, Shot
from wartable.games.taiwan.sides import SIDES
from wartable.games.taiwan.state import State

RESULTS = {"-": "Miss", "A": "Abort", "DA": "Hit, abort", "X": "Kill"}


def _result(shot: Shot) -> str:
    return RESULTS.get(shot.result, "Hit" if shot.round == "dogfight" else "Advantage")


def _shot(state: State, shot: Shot) -> AirShot:
    kit, drm = state.kit, total(shot.terms)
    column = f"{shot.difference:+d}" if shot.difference else "0"
    return AirShot(
        round=ROUNDS[shot.round],
        firer=kit.units[shot.firer].id,
        target=kit.units[shot.target].id,
        die=shot.die,
        roll=f"{drm:+d} = {shot.die + drm}, " * bool(drm) + f"col. {column}",
        result=_result(shot),
        hit=shot.result != "-",
        detail=[term_words(kit, "air_combat", term) for term in shot.terms],
    )


def _fate(state: State, fight: Engagement, unit: UnitNumber) -> str:
    """S22.6.3-c, S22.6.3-d, S25.0-c."""
    taken = [shot for shot in fight.shots if shot.target == unit]
    results = {shot.result for shot in taken if shot.result != "Ad/D" or shot.round == "dogfight"}
    hurt, aborted = results & {"X", "DA", "Ad/D"}, results & {"X", "DA", "A"}
    if state.kit.units[unit].kind not in ("air", "helicopter"):
        return ", ".join(["hit"] * bool(hurt) + ["turned back"] * bool(aborted)).capitalize()
    if "X" in results or (hurt and not state.in_play(unit)):
        return "Shot down"
    return ", ".join(["hit"] * bool(hurt) + ["aborted"] * bool(aborted)).capitalize()


def fights(state: State) -> list[AirFight]:
    units = state.kit.units
    return [
        AirFight(
            [AirFighter(units[unit].id, side, _fate(state, fight, unit)) for side in SIDES for unit in fight.of(side)],
            [_shot(state, shot) for shot in fight.shots],
        )
        for fight in state.engagements
    ]


def under_way(state: State) -> bool:
    """An interception lasts until its mission has landed. An escort may also have been in an earlier fight."""
    if state.step == "air_superiority":
        return True
    if not (mission := state.mission):
        return False
    engaged = {unit for fight in state.engagements for unit in fight.of(mission.side)}
    return bool(engaged) and engaged <= {*mission.units, *mission.weasels, *mission.escorts}
