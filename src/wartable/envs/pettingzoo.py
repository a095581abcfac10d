"""Any installed game as a PettingZoo AEC environment. docs/research.md describes it."""

import os
import secrets
from collections.abc import Iterable, Mapping
from functools import cached_property
from random import Random
from typing import Any
from warnings import warn

import numpy as np

from wartable.api import checked_seed
from wartable.engine import registry
from wartable.engine.decisions import Option
from wartable.engine.game import Game
from wartable.engine.rules import Player, Setting
from wartable.envs import VERSION, text
from wartable.envs.actions import Actions
from wartable.envs.bots import Maker, Opponent, Teacher, made
from wartable.envs.episode import Episode
from wartable.envs.observations import Layout
from wartable.envs.terms import Terms, check_sides, check_version
from wartable.errors import IllegalAction, WartableError
from wartable.extras import needs
from wartable.packs.words import not_one_of

with needs("envs", "A PettingZoo environment"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

RENDER_MODES = "ansi", "rgb_array", "human"
REWARDS = "result", "margin"
BOUND = 1e6  # of any value in an observation
FROM_RESET = "agents", "agent_selection", "rewards", "terminations", "truncations", "infos"
NOT_RESET = "Call reset() first"


class NotReset(WartableError, AttributeError):
    """It is an AttributeError too, since PettingZoo asks whether an environment has agents yet."""


def env(
    game_id: str,
    scenario: str | os.PathLike[str] | None = None,
    options: Mapping[str, Setting] | None = None,
    pack: str | os.PathLike[str] | None = None,
    *,
    opponents: Mapping[str, Maker] | None = None,
    reward: str = "result",
    max_answers: int | None = None,
    planes: bool = True,
    free_form: bool | Iterable[str] = False,
    render_mode: str | None = None,
    version: int = VERSION,
) -> "Environment":
    """An environment whose agents are the game's sides, apart from one that is given to a computer player."""
    check_version(version)
    setup = registry.setup(game_id, scenario, options, pack)
    sides = setup.title.sides
    if not isinstance(opponents or {}, Mapping):
        raise WartableError(f"opponents is a dictionary, such as {{{sides[1]!r}: 'staff'}}, not {opponents!r:.60}")
    if isinstance(free_form, str):
        free_form = [free_form]
    writers = tuple(free_form) if isinstance(free_form, Iterable) else sides if free_form else ()
    return Environment(Terms(setup, planes, writers, max_answers), dict(opponents or {}), reward, render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """Make one with `env`. It checks its own use, so it needs no wrapper."""

    def __init__(self, terms: Terms, opponents: dict[str, Maker], reward: str, render_mode: str | None) -> None:
        super().__init__()
        title = terms.setup.title
        check_sides(title, opponents)
        if len(opponents) == len(title.sides):
            raise WartableError("With an opponent for each side, no agent is left")
        for maker in opponents.values():
            if isinstance(maker, str):
                made(maker, 0)
            elif not callable(maker):
                raise WartableError(f"An opponent is a name, or a function from a seed to a player, not {maker!r:.60}")
        if reward not in REWARDS:
            raise WartableError(f"The reward {not_one_of(str(reward), REWARDS)}")
        if render_mode not in (None, *RENDER_MODES):
            raise WartableError(f"The render mode {not_one_of(str(render_mode), RENDER_MODES)}")
        self.metadata = {
            "name": f"wartable_{title.id}_v{VERSION}",
            "render_modes": list(RENDER_MODES),
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = [side for side in title.sides if side not in opponents]
        self.action_spaces = {side: spaces.Discrete(len(terms.actions)) for side in self.possible_agents}
        self._terms, self._makers, self._reward = terms, opponents, reward
        self._seeds = Random(secrets.randbits(128))
        self._playing: Episode | None = None
        self._teacher: Teacher | None = None

    def __getattr__(self, name: str) -> Any:
        if name in FROM_RESET:
            raise NotReset(NOT_RESET)
        raise AttributeError(f"An environment has no {name!r}")

    @property
    def actions(self) -> Actions:
        return self._terms.actions

    @property
    def layout(self) -> Layout:
        return self._terms.observer.layout

    @property
    def game(self) -> Game:
        """The game in play, with every secret. Answer it only through `step`."""
        return self._episode.game

    @property
    def _episode(self) -> Episode:
        if self._playing is None:
            raise WartableError(NOT_RESET)
        return self._playing

    @cached_property
    def observation_spaces(self) -> dict[str, spaces.Dict]:
        return {
            side: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (self.layout.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for side in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[self._known(agent)]

    def _known(self, agent: str) -> str:
        if agent not in self.possible_agents:
            raise WartableError(f"The agent {not_one_of(str(agent), self.possible_agents)}")
        return agent

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the dice of `new_game` with that seed, and settles the later games that have none."""
        if seed is None:
            seed = self._seeds.getrandbits(128)
        else:
            seed = checked_seed(seed)
            self._seeds = Random(f"episodes/{seed}")
        self._playing = Episode(self._terms, Game.begin(self._terms.setup, seed))
        self._opponents = {side: Opponent(maker, side) for side, maker in self._makers.items()}
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {side: {} for side in self.agents}
        self._worth = self._worth_now() if self._reward == "margin" else 0
        self._carry_on()

    def step(self, action: int | str | Option[Any] | None) -> None:
        """An action, or a whole answer. One that is illegal raises IllegalAction and changes nothing."""
        episode, agent = self._episode, self.agent_selection
        if not self.agents or self.terminations[agent] or self.truncations[agent]:
            if not self.agents or action is not None:
                raise IllegalAction("The game is over: each agent steps once with None, and then comes reset()")
            self._was_dead_step(None)
            return
        decision = episode.game.decision
        if isinstance(action, str | Option):
            episode.answer(action)
        else:
            episode.step(self._terms.actions.index(action))
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if episode.game.loop.decision is not decision:
            self._carry_on()

    def _carry_on(self) -> None:
        """Play the opponent's answers, and reward what has changed."""
        episode = self._episode
        while (side := episode.side) in self._opponents:
            episode.answer(self._opponents[side].choose(episode.game))
        if side is None or self._reward == "margin":
            worth = self._worth_now()
            gain, self._worth = worth - self._worth, worth
            for agent in self.agents:
                self.rewards[agent] = float(gain if agent == episode.game.title.sides[0] else -gain)
            self._accumulate_rewards()
        if side is None:
            self.terminations = dict.fromkeys(self.agents, episode.game.over)
            self.truncations = dict.fromkeys(self.agents, episode.cut_short)
        else:
            self.agent_selection = side
        if self.render_mode == "human":
            self.render()

    def _worth_now(self) -> int:
        """To the first side."""
        return self._episode.margin if self._reward == "margin" else self._episode.outcome

    def action_mask(self, agent: str) -> np.typing.NDArray[np.int8]:
        """The mask alone, for whoever needs no observation."""
        episode, mask = self._episode, np.zeros(len(self._terms.actions), np.int8)
        if agent == episode.side:
            mask.put(episode.legal(), 1)
        else:
            episode.game.check_side(agent)
        return mask

    def observe(self, agent: str) -> dict[str, np.typing.NDArray[Any]]:
        mask = self.action_mask(agent)
        return {"observation": self._episode.observe(agent), "action_mask": mask}

    def actions_for(self, answer: Option[Any] | str) -> list[int]:
        """The actions that would give an answer from here."""
        return self._in_play().actions_for(answer)

    def advice(self, player: Player) -> int:
        """The action that a computer player would take now. It is always in the mask."""
        if self._teacher is None or self._teacher.player is not player:
            self._teacher = Teacher(player)
        return self._teacher.action(self._in_play())

    def _in_play(self) -> Episode:
        if self._episode.side is None:
            raise IllegalAction("The game is over")
        return self._episode

    def render(self) -> str | np.typing.NDArray[np.uint8] | None:
        """What a spectator sees. With no mode it only warns, as PettingZoo's own environments do."""
        if self.render_mode is None:
            warn(f"Nothing is rendered unless env() is given a render_mode: {', '.join(RENDER_MODES)}", stacklevel=2)
            return None
        if self.render_mode == "ansi":
            return text.picture(self._episode)
        from wartable.envs import pixels

        if self.render_mode == "rgb_array":
            return pixels.array(self.game)
        pixels.show(self.game)
        return None

    def close(self) -> None:
        if self.render_mode == "human":
            from wartable.envs import pixels

            pixels.close()

    def __getstate__(self) -> dict[str, Any]:
        kept = vars(self) | {"_teacher": None}
        kept.pop("observation_spaces", None)  # it is large, and is made again
        return kept
