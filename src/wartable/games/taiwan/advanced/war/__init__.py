"""The nations, their reinforcements and the UN: their steps of the sequence of play.

1.0-c: the rules that are tagged for Korea are played here too, as none but 1.3 needs its pieces.
"""

from wartable.games.taiwan.advanced.phases import INITIATIVE, REINFORCEMENT, SET_UP
from wartable.games.taiwan.advanced.war import arrivals, call_up, coup, nations, un
from wartable.games.taiwan.advanced.war.arrivals import army_bases
from wartable.games.taiwan.advanced.war.nations import japan_attacked, watched
from wartable.games.taiwan.procedures import Step
from wartable.games.taiwan.rules import setup
from wartable.games.taiwan.standard import STANDARD
from wartable.games.taiwan.state import State

__all__ = ["PREPARATIONS", "REINFORCEMENTS", "UNITED_NATIONS", "army_bases", "japan_attacked", "upkeep", "watched"]


def _coup_chosen(state: State) -> bool:
    return state.kit.switches.coup_de_main


def _un_sits(state: State) -> bool:
    return state.turn > 1 and not state.kit.terms.air_naval_only


# 18.3-a.
PREPARATIONS: tuple[Step, ...] = (
    STANDARD.steps["season"],
    Step("postures", SET_UP, "Intervention", "18.3.1-a", "nobody", nations.settle_levels),
    Step("options", SET_UP, "Options", "18.3-a", "nobody", setup.pay_for_options),
    Step("received", SET_UP, "Early Reinforcements", "18.3-a", "Allies", arrivals.receive_before_play),
    STANDARD.steps["allied_setup"],
    STANDARD.steps["mines"],
    Step("coup", SET_UP, "Coup de Main", "17.17-a", "PRC", coup.seize, used=_coup_chosen),
    STANDARD.steps["prc_setup"],
    Step("wings", SET_UP, "Carrier Wings", "8.2.1.3-a", "nobody", arrivals.embark_wings),
)
UNITED_NATIONS = (Step("united_nations", INITIATIVE, "United Nations", "S28.0-a", "nobody", un.convene, used=_un_sits),)
REINFORCEMENTS = (
    Step("call_up", REINFORCEMENT, "Call-up", "S16.4-a", "both", call_up.call_up),
    Step("arrivals", REINFORCEMENT, "Reinforcements", "S16.4-a", "both", arrivals.bring_in),
)


async def upkeep(state: State) -> None:
    """Whatever must follow at once on any act."""
    nations.watch(state)
