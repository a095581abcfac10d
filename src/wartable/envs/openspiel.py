"""Importing this registers every installed game with OpenSpiel, as `wartable_ID`. docs/research.md describes them."""

import re
from collections.abc import Callable
from functools import cached_property
from hashlib import sha256
from typing import Any
from urllib.parse import quote, unquote

import numpy as np

from wartable.ai import players
from wartable.engine import game as engine
from wartable.engine import registry
from wartable.engine.decisions import CHANCE, Option
from wartable.engine.research import Floats
from wartable.engine.rules import Player, Title
from wartable.envs import VERSION, text
from wartable.envs.actions import Actions
from wartable.envs.bots import Teacher
from wartable.envs.episode import Episode
from wartable.envs.observations import Layout
from wartable.envs.terms import Terms, check_version
from wartable.errors import IllegalAction, WartableError
from wartable.extras import needs

with needs("envs", "An OpenSpiel game"):
    import pyspiel

PARAMETERS = {
    "scenario": "",
    "options": "",
    "pack": "",
    "free_form": "",
    "max_answers": 0,
    "planes": True,
    "version": VERSION,
}
CHANCE_PLAYER, TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
MOST_OUTCOMES = 256
LONGEST = 1_000_000  # actions. The rules set no limit, and no game comes near this
MISREAD = re.compile(r"[-+.0-9]+|[Tt]rue|[Ff]alse|.*[(),=\n].*|'.*'", re.DOTALL)  # in a game's string


def _game_type(title: Title) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name=f"wartable_{title.id}",
        long_name=title.title,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=2,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=PARAMETERS,
    )


def _unquoted(value: Any) -> Any:
    return unquote(value[1:-1]) if isinstance(value, str) and re.fullmatch("'.*'", value) else value


def _quoted(value: Any) -> Any:
    """OpenSpiel serialises a game as its string, where 1965 would be a number and a comma would end a path."""
    return f"'{quote(value, '/:; ')}'" if isinstance(value, str) and MISREAD.fullmatch(value) else value


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split("[;,]", text) if item.strip()]


class Game(pyspiel.Game):  # type: ignore[misc]
    """Player 0 is the first of `sides`."""

    title: Title

    def __init__(self, params: dict[str, Any]) -> None:
        title = self.title
        given = {name: _unquoted(params.get(name, default)) for name, default in PARAMETERS.items()}
        check_version(given["version"])
        options = registry.typed_options(title, [item.replace(":", "=", 1) for item in _items(given["options"])])
        setup = registry.setup(title.id, given["scenario"] or None, options, given["pack"] or None, "manual")
        self.terms = Terms(setup, given["planes"], tuple(_items(given["free_form"])), given["max_answers"] or None)
        self.sides = title.sides
        info = pyspiel.GameInfo(len(self.terms.actions), MOST_OUTCOMES, 2, -1.0, 1.0, 0.0, LONGEST)
        super().__init__(_game_type(title), info, {name: _quoted(value) for name, value in given.items()})

    @property
    def actions(self) -> Actions:
        return self.terms.actions

    @property
    def layout(self) -> Layout:
        return self.terms.observer.layout

    def new_initial_state(self) -> "State":
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        return LONGEST

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        if isinstance(iig_obs_type, dict):  # OpenSpiel passes the parameters alone for its default
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise WartableError("An observer takes no parameters, and sees what is public and one player's secrets")
        return Observer(None if kind.perfect_recall else self.layout)

    def __reduce__(self) -> tuple[Callable[[str], Any], tuple[str]]:
        return _load, (str(self),)


class State(pyspiel.State):  # type: ignore[misc]
    @cached_property
    def _episode(self) -> Episode:
        """OpenSpiel makes a first state for every clone, and throws it away."""
        terms = self.get_game().terms
        return Episode(terms, engine.Game.begin(terms.setup, 0))

    @property
    def wartable_game(self) -> engine.Game:
        """The game in play, with every secret. Answer it only through this state."""
        return self._episode.game

    def current_player(self) -> int:
        episode = self._episode
        if (side := episode.side) is None:
            return TERMINAL
        return CHANCE_PLAYER if side == CHANCE else episode.terms.setup.title.sides.index(side)

    def is_terminal(self) -> bool:
        return self._episode.side is None

    def returns(self) -> list[float]:
        """A game that is cut short goes to the side that has the higher score."""
        episode = self._episode
        first = int(np.sign(episode.margin)) if episode.cut_short else episode.outcome
        return [float(first), float(-first)]

    def _legal_actions(self, player: int) -> list[int]:
        return self._episode.legal()

    def _outcomes(self) -> dict[int, tuple[Option[Any], int]]:
        """A die's face is its own action. Other draws are numbered in the order of their outcomes."""
        decision = self._episode.game.decision
        ids = [option.id for option in decision.options]
        faces = [int(id) for id in ids if id.isdecimal() and str(int(id)) == id and int(id) < MOST_OUTCOMES]
        actions = faces if len(faces) == len(ids) else range(len(ids))
        outcomes = zip(actions, decision.options, decision.weights, strict=True)
        return {action: (option, weight) for action, option, weight in outcomes if weight}

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self._outcomes()
        total = sum(weight for _, weight in outcomes.values())
        return [(action, outcomes[action][1] / total) for action in sorted(outcomes)]

    def _apply_action(self, action: int) -> None:
        episode = self._episode
        if (side := episode.side) is None:
            raise IllegalAction("The game is over")
        if side == CHANCE:
            if action not in (outcomes := self._outcomes()):
                raise IllegalAction(f"{action} is not an outcome of: {episode.game.decision.prompt}")
            episode.answer(outcomes[action][0])
            return
        episode.step(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player != CHANCE_PLAYER:
            actions = self._episode.terms.actions
            return actions.names[actions.index(action)]
        outcome = self._outcomes().get(action) if self._episode.side == CHANCE else None
        return outcome[0].id if outcome else str(action)

    def actions_for(self, answer: Option[Any] | str) -> list[int]:
        """The actions that would give a side's answer from here."""
        return self._sides_turn().actions_for(answer)

    def _sides_turn(self) -> Episode:
        if self._episode.side in (None, CHANCE):
            raise IllegalAction("No side is to answer")
        return self._episode

    def _side(self, player: int) -> str:
        if player not in (0, 1):
            raise WartableError(f"A player is 0 or 1, not {player!r:.60}")
        return self._episode.terms.setup.title.sides[player]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "State":
        """The other side's secrets are drawn afresh, and it remembers only what was public and what it now holds."""
        state: State = self.get_game().new_initial_state()
        state._episode = self._episode.fair_copy(self._side(player), int(sampler() * 2**53))
        return state

    def __str__(self) -> str:
        """It tells any two histories apart, secrets included."""
        episode, game = self._episode, self._episode.game
        recalls = [episode.recall(side).digest for side in game.title.sides]
        whole = sha256(repr((recalls, [answer.id for answer in game.loop.act.answers])).encode())
        return f"{text.heading(episode)}\n{text.question(episode, episode.side)}\nstate {whole.hexdigest()[:32]}"

    def __deepcopy__(self, memo: dict[int, Any]) -> "State":
        return self.clone()  # type: ignore[no-any-return]

    def __reduce__(self) -> tuple[Callable[[Game, str], Any], tuple[Game, str]]:
        return _deserialize, (self.get_game(), self.serialize())


class Observer:
    """With no layout it gives information states, which are strings alone."""

    def __init__(self, layout: Layout | None) -> None:
        self.tensor: Floats | None = None
        self.dict: dict[str, Floats] = {}
        if layout:
            self.tensor = np.zeros(layout.size, np.float32)
            self.dict = {name: part for name, part in layout.split(self.tensor).items() if part.size}

    def set_from(self, state: State, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = state._episode.observe(state._side(player))

    def string_from(self, state: State, player: int) -> str:
        episode, side = state._episode, state._side(player)
        if self.tensor is not None:
            return text.observation(episode, side)
        return f"Seen by {side}\n{episode.recall(side)}\n{text.question(episode, side)}"


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """One of Wartable's computer players, for either side. `restart` gives a named one a new game."""

    def __init__(self, player: str | Player = "staff", seed: int | None = None) -> None:
        super().__init__()
        self._player, self._seed = player, seed
        self.restart()

    def restart(self) -> None:
        player = self._player
        self._teacher = Teacher(players.bot(player, self._seed) if isinstance(player, str) else player)

    def restart_at(self, state: State) -> None:
        self.restart()

    def step(self, state: State) -> int:
        return self._teacher.action(state._sides_turn())

    def provides_policy(self) -> bool:
        return True

    def get_policy(self, state: State) -> list[tuple[int, float]]:
        return [(self.step(state), 1.0)]

    def step_with_policy(self, state: State) -> tuple[list[tuple[int, float]], int]:
        policy = self.get_policy(state)
        return policy, policy[0][0]


def _load(name: str) -> Any:
    """Unpickling finds this module, and so registers the games."""
    return pyspiel.load_game(name)


def _deserialize(game: Game, serialized: str) -> Any:
    return game.deserialize_state(serialized)


for _title in registry.titles().values():
    # A class, because OpenSpiel lets go of it after Python has shut down, and anything else would be freed and crash.
    pyspiel.register_game(_game_type(_title), type("Game", (Game,), {"title": _title}))
