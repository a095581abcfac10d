"""Random play through the environments. WARTABLE_SOAK=1 plays the games out, up to LONG answers."""

from pathlib import Path
from random import Random

import numpy as np
import pyspiel

import wartable
import wartable.envs.openspiel
from tests.conformance.playouts import POSITIONS, SOAK, Case

LONG = 3000
EXAMPLES = Path(__file__).parents[2] / "examples"
GAMES = "showdown", "ipw", "ww3", "taiwan"
SCENARIOS = [Case(title.id, name, {}) for title in wartable.games() if title.id in GAMES for name in title.scenarios]
DEFAULTS = [next(case for case in SCENARIOS if case.game == game) for game in GAMES]
MELEES = [Case(game, str(POSITIONS / f"{game}-melee.toml"), {}) for game in GAMES]


def length(answers, soaked=LONG):
    return soaked if SOAK else answers


def legal(env):
    return np.flatnonzero(env.action_mask(env.agent_selection)).tolist()


def live(env):
    return not (env.terminations[env.agent_selection] or env.truncations[env.agent_selection])


def busy_answer(game, random):
    """A random one, but seldom the end of a phase, and soon the end of a set-up."""
    options = game.decision.options
    return next((option for option in options if option.id == "automatic"), None) or random.choice(options)


def questions(env, seed):
    """Yields at each question, and then answers it by actions."""
    env.reset(seed=seed)
    random = Random(seed)
    while live(env):
        yield
        for action in env.actions_for(busy_answer(env.game, random)):
            env.step(action)


def spiel(case, **params):
    options = ";".join(f"{name}:{value}" for name, value in case.options.items())
    return pyspiel.load_game(f"wartable_{case.game}", {"scenario": case.scenario, "options": options, **params})


def random_action(state, random):
    if state.is_chance_node():
        return random.choices(*zip(*state.chance_outcomes(), strict=True))[0]
    return random.choice(state.legal_actions())


def nodes(state, seed):
    """Yields at each node, the last included. The answers are random, and so fight more than random actions do."""
    random = Random(seed)
    while not state.is_terminal():
        chance = state.is_chance_node()
        for action in (
            [random_action(state, random)] if chance else state.actions_for(busy_answer(state.wartable_game, random))
        ):
            yield
            state.apply_action(action)
    yield


def shown(state, player):
    """All that OpenSpiel gives a player."""
    actions = state.legal_actions(player) if state.current_player() == player else None
    array = state._episode.observe(state._side(player)).tobytes()
    return state.information_state_string(player), state.observation_string(player), array, actions
