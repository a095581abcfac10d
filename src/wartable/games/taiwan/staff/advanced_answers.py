"""The advanced game's own questions about HQs, supply and politics."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from wartable.ai.options import values, with_value
from wartable.games.taiwan.advanced.ground import task_forces
from wartable.games.taiwan.advanced.ground.purchases import Purchase
from wartable.games.taiwan.advanced.ground.repairs import Ruin, TrackRepair
from wartable.games.taiwan.advanced.ground.resupply import Emptying
from wartable.games.taiwan.places import LAST_AREA
from wartable.games.taiwan.staff import command, politics, purse
from wartable.games.taiwan.staff.logistics import Logistics
from wartable.games.taiwan.staff.replies import Answer, Asked
from wartable.games.taiwan.staff.stakes import Stakes

if TYPE_CHECKING:
    from wartable.games.taiwan.staff.answers import Staff


def _task_force(stakes: Stakes, asked: Asked) -> object:
    """At full strength, and not if that would leave it too heavy to fly to the island."""
    state, units = stakes.state, stakes.kit.units
    for forming in values(asked, task_forces.Forming):
        stranded = forming.place <= LAST_AREA and units[forming.force].gait == "mechanized"
        if not stranded and not task_forces.reduced(state, forming):
            return forming
    return None


def _us_msu(stakes: Stakes, asked: Asked) -> object:
    """One at a time."""
    supply = Logistics(stakes)
    has_one = any(stakes.kit.units[msu].nation == "US" for msu in supply.msus)
    return None if has_one else supply.best_place(asked.about, values(asked))


def _first(stakes: Stakes, asked: Asked) -> object:
    """The rules list the soundest first. Korea's result is not the staff's to give, and it enters a draw."""
    return asked.options[0].value


_VALUES: dict[str, Callable[[Stakes, Asked], object]] = {
    "hq_support": lambda stakes, asked: command.support(stakes, asked.about),
    "task_force": _task_force,
    "buy_supply": lambda stakes, asked: Logistics(stakes).purchase(values(asked, Purchase)),
    "raise_msu": lambda stakes, asked: Logistics(stakes).best_place(asked.about, values(asked)),
    "us_msu": _us_msu,
    "resupply": lambda stakes, asked: purse.best_resupply(stakes, values(asked, Emptying), values(asked)),
    "repair_tracks": lambda stakes, asked: purse.best_track_repair(stakes, values(asked, TrackRepair)),
    "repair": lambda stakes, asked: purse.best_repair(stakes, values(asked, Ruin)),
    "replace_air": lambda stakes, asked: purse.best_air_step(stakes, values(asked)),
    "coup": lambda stakes, asked: next(iter(politics.lands_to_seize(stakes, values(asked))), None),
    "veto": lambda stakes, asked: politics.vetoes(stakes, asked.about),
    "ceasefire": lambda stakes, asked: politics.fights_on(stakes, asked.about),
    "diversion": lambda stakes, asked: politics.keeps_group(stakes, *asked.about),
    **dict.fromkeys(("marine_hq", "coup_landing", "early_amph", "theater", "korea_result"), _first),
    **dict.fromkeys(("rebuild_air", "japanese_air", "air_arrival", "f35c"), _first),
}


def _answering(value: Callable[[Stakes, Asked], object]) -> Callable[[Staff, Stakes, Asked], Answer | None]:
    return lambda staff, stakes, asked: with_value(asked, value(stakes, asked))


ANSWERS = {kind: _answering(value) for kind, value in _VALUES.items()}
