"""Taiwan's standing orders. In a step that is nobody's own, such as air superiority, they serve both sides."""

from typing import Any

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.engine.decisions import Decision, Option
from wartable.engine.groups import Regroup
from wartable.engine.topics import Preset, Topic, by_kind, either, first, least, named
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.sides import ENEMY, PRC
from wartable.games.taiwan.state import State


def _most_air(state: State, decision: Decision[Any]) -> Option[Any]:
    return [option for option in decision.options if option.id.startswith("air:")][-1]


def _most_hqs(state: State, decision: Decision[Any]) -> Option[Any]:
    return max(decision.options, key=lambda option: decision.about[option.value].totals[1])


def _way_back(state: State, decision: Decision[Any]) -> Option[Any] | None:
    """Out of enemy zones, then away from the enemy, and then into the emptiest hex."""
    side = state.kit.units[decision.about].side

    def measure(state: State, hex: Hex) -> tuple[bool, int, float]:
        enemies = sum(bool(state.stack(near, ENEMY[side])) for near in grid.around(hex))
        return state.bare_zone(hex, side), enemies, state.weight(state.stack(hex, side))

    return least(measure)(state, decision)


def _rating(state: State, unit: UnitNumber) -> int:
    return state.face(unit).rating + state.face(unit).strike


def _own_worst_or_their_best(state: State, decision: Decision[Any]) -> Option[Any] | None:
    def measure(state: State, unit: UnitNumber) -> int:
        return _rating(state, unit) * (1 if state.kit.units[unit].side == decision.side else -1)

    return least(measure)(state, decision)


def _as_offered(state: State, decision: Decision[Any]) -> Option[Any] | None:
    """The first thing that can be done with a group as it stands."""
    return next((option for option in decision.options if not isinstance(option.value, Regroup)), None)


_BEST_LEAD = least(lambda state, unit: -state.face(unit).efficiency)
_WEAKEST_AIRCRAFT = least(lambda state, unit: state.face(unit).rating)
_BEST_AIRCRAFT = least(lambda state, unit: -state.face(unit).rating)

_SUPPORT = Topic(
    "support",
    "Support in defence",
    "The aircraft, helicopters, ships and HQs that you commit when you are attacked (S9.5).",
    ("support", "air_support", "hq_support"),
    (
        Preset("none", "Give no support", named("none", "air:0")),
        Preset(
            "all",
            "Give all that counts",
            by_kind(support=_most_air, air_support=named("commit", "none"), hq_support=_most_hqs),
        ),
    ),
)
_DEFENDERS = Topic(
    "defenders",
    "Defenders and losses",
    "Who defends an overstacked hex, who leads, and who loses a step (S9.4, S9.7).",
    ("defenders", "lead", "loss"),
    (
        Preset(
            "usual",
            "The most efficient leads; the weakest that can survive it takes the loss",
            by_kind(
                defenders=_as_offered,
                lead=_BEST_LEAD,
                loss=least(lambda state, unit: (-state.steps(unit), state.face(unit).defence)),
            ),
        ),
    ),
)
_RETREAT = Topic(
    "retreat",
    "Hold or retreat",
    "Whether defenders try to hold, and where they retreat (S9.8).",
    ("stand", "retreat"),
    (
        Preset("hold", "Try to hold where I may", by_kind(stand=named("stand"), retreat=_way_back)),
        Preset("retreat", "Always retreat", by_kind(stand=named("retreat"), retreat=_way_back)),
    ),
)
_REFUGE = Topic(
    "refuge",
    "Ships and helicopters in danger",
    "Where they go from a storm, a lost port or an overrun base, and which ship is damaged.",
    ("refuge", "ride_out", "flee", "damage", "divert", "abort"),
    (Preset("first", "Take no risk; use the first refuge or ship offered", either(named("abort"), _as_offered)),),
)
_INTERCEPT = Topic(
    "intercept",
    "Interception",
    "An enemy mission is detected early (S24.4).",
    ("intercept",),
    (
        Preset("always", "Intercept with the best fighters", named("intercept", "none")),
        Preset("never", "Let them pass", named("none")),
    ),
)
_AIR_COMBAT = Topic(
    "air_combat",
    "Air combat",
    "Pairing the fighters and choosing their targets (S22.6).",
    ("engage", "opponent", "gang_up", "air_target", "prey"),
    (
        Preset(
            "weakest", "My best goes for the weakest enemy", either(by_kind(engage=_BEST_AIRCRAFT), _WEAKEST_AIRCRAFT)
        ),
        Preset("best", "My best goes for the best enemy", _BEST_AIRCRAFT),
    ),
)
_AIR_LOSSES = Topic(
    "air_losses",
    "Aircraft at struck bases",
    "Which air units are grounded or hit, and where they fall back (S22.6, S27.5).",
    ("air_ground", "air_loss", "air_base"),
    (
        Preset(
            "usual",
            "My weakest, or the enemy's best",
            by_kind(air_ground=_own_worst_or_their_best, air_loss=_own_worst_or_their_best, air_base=first),
        ),
    ),
)
_DENIAL = Topic(
    "denial",
    "Cruise missiles at sea",
    "A point spent against a passage, or against control of a sea (15.1.3).",
    ("deny_passage", "deny_sea"),
    (Preset("keep", "Keep the points", named("none")), Preset("spend", "Always spend one", named("spend"))),
    PRC,
)
_UN = Topic(
    "united_nations",
    "The United Nations",
    "A call for a ceasefire (21.13).",
    ("veto", "ceasefire"),
    (
        Preset("accept", "Accept a ceasefire", named("allow", "comply")),
        Preset("fight", "Veto it or fight on, at the price in VP", named("veto", "refuse")),
    ),
)
_OTHER = Topic(
    "other",
    "Other questions between turns",
    "The weather, arrivals and the like, when they come outside your own step.",
    (
        *("weather", "marine_hq", "beachhead", "korea_result", "theater", "diversion", "japanese_air", "f35c"),
        *("early_amph", "us_msu", "air_arrival", "arrival", "fleet", "division", "interdict", "clearing", "track"),
        *("escort", "place", "coup_landing"),
    ),
)

STANDARD = (_SUPPORT, _DEFENDERS, _RETREAT, _REFUGE, _OTHER)
ADVANCED = (*STANDARD[:-1], _INTERCEPT, _AIR_COMBAT, _AIR_LOSSES, _DENIAL, _UN, _OTHER)
