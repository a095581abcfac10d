"""Showdown's standing orders."""

from typing import Any

from wartable.engine.decisions import Decision, Option
from wartable.engine.topics import Pick, Preset, Topic, by_kind, either, first, named
from wartable.games.showdown.rules import routes
from wartable.games.showdown.rules.support import current
from wartable.games.showdown.sides import PAKISTAN
from wartable.games.showdown.state import State

LAST_STEP = 4  # of 8.2.1-b


def _support(strongest: bool, once: bool = False, towns_only: bool = False) -> Pick:
    def pick(state: State, decision: Decision[Any]) -> Option[Any] | None:
        held = [option for option in decision.options if option.value]
        wanted = not towns_only or any(current(state).hex in places for places in state.kit.places.values())
        if not held or not wanted or (once and decision.about != LAST_STEP):
            return decision.find("pass")
        return (max if strongest else min)(held, key=lambda option: state.kit.markers[option.value].value)

    return pick


def _whole_retreat(state: State, decision: Decision[Any]) -> Option[Any] | None:
    """One that costs no step: into a vacant hex and out of enemy zones, if it can be."""
    whole = [
        option
        for option in decision.options
        if option.value
        and len(option.value) == decision.about.hexes
        and not any(routes.at_sea(state, hex) for hex in option.value)
    ]
    return min(
        whole,
        key=lambda way: (
            not routes.is_vacant(state, way.value[-1]),
            state.in_enemy_zone(way.value[-1], state.side_of(decision.about.unit)),
        ),
        default=None,
    )


def _stand_if_it_lives(state: State, decision: Decision[Any]) -> Option[Any] | None:
    return decision.find("stand") if state.steps[decision.about.unit] > 1 else None


def _most_of(type: str) -> Pick:
    def pick(state: State, decision: Decision[Any]) -> Option[Any]:
        return max(decision.options, key=lambda way: sum(state.kit.markers[id].type == type for id in way.value))

    return pick


_RETREAT = either(_whole_retreat, _stand_if_it_lives, first)

TOPICS = (
    Topic(
        "support",
        "Support in defense",
        "The markers that you place face down when you are attacked (8.2.1).",
        ("support",),
        (
            Preset("none", "Place no marker", named("pass")),
            Preset("weakest", "Place my weakest marker", _support(strongest=False, once=True)),
            Preset("strongest", "Place my strongest marker", _support(strongest=True, once=True)),
            Preset("towns", "Place my two strongest for a city or town, else none", _support(True, towns_only=True)),
        ),
    ),
    Topic(
        "retreat",
        "Retreats",
        "A defender that must retreat or stand, and the friends in its way (8.3, 8.4).",
        ("retreat", "displace"),
        (
            Preset("retreat", "Retreat, unless that costs a step too", by_kind(retreat=_RETREAT, displace=first)),
            Preset(
                "stand",
                "Stand, unless the unit would be eliminated",
                by_kind(retreat=either(_stand_if_it_lives, _RETREAT), displace=first),
            ),
        ),
    ),
    Topic(
        "sam",
        "SAM fire",
        "A SAM in range of the enemy's aircraft or nuclear marker in the enemy's turn (11.1).",
        ("sam",),
        (Preset("fire", "Always fire", first), Preset("hold", "Hold fire", named("hold"))),
    ),
    Topic(
        "bridges",
        "Bridge demolition",
        "An Indian unit has reached a bridge (14.0).",
        ("demolition",),
        (Preset("blow", "Try to blow every bridge", named("blow")), Preset("leave", "Leave them", named("leave"))),
        PAKISTAN,
    ),
    Topic(
        "allotment",
        "Drawing markers",
        "Which of some equally strong markers complete your hand for the game turn (7.1).",
        ("allotment",),
        (
            Preset("aircraft", "Prefer aircraft", _most_of("aircraft")),
            Preset("artillery", "Prefer artillery", _most_of("artillery")),
        ),
    ),
    Topic(
        "setup",
        "Set-up",
        "The sides place their units by turns (16.0).",
        ("setup_unit", "setup_hex"),
        (Preset("plan", "Set up the rest by the scenario's plan", named("automatic")),),
    ),
)
