"""Building one viewer's view of a game."""

from typing import TYPE_CHECKING, Any

from wartable.engine.acts import undoable
from wartable.engine.decisions import Option
from wartable.engine.loop import Loop
from wartable.engine.views import Choice, Position, Prompt, Undo, View

if TYPE_CHECKING:
    from wartable.engine.game import Game

WIDE_AREA = 50  # options

Positions = dict[str | None, Position]  # of one state, by viewer


def _position(game: "Game", side: str | None, known: Positions) -> Position:
    """What it has to build, it adds to `known`."""
    if side not in known:  # another thread may be building the same, and the first to finish stands
        if side is None:
            known.setdefault(side, game.rules.position(game.state, None))
        else:
            known.setdefault(side, game.rules.position_from(_position(game, None, known), game.state, side))
    return known[side]


def show(
    game: "Game", side: str | None, discreet: bool = False, deputised: bool = False, known: Positions | None = None
) -> View:
    """A `discreet` view suits a shared screen: a spectator's position, and the side's question unless it is secret.

    A question that is `deputised` is with the side's staff, and is not shown.
    """
    loop, decision = game.loop, game.loop.decision
    prompt, eyes = None, None if discreet else side
    if decision is None:
        undo = Undo(0, "The game is over.")
    elif decision.side != side or deputised:
        undo = Undo(0, "It is not for you to decide now.")
    else:
        steps = undoable(loop.act, decision.side)
        undo = Undo(0, "A fair copy has no undo.") if game.fair else Undo(len(steps.answers), None)
        if not (undo.steps or undo.why_not):
            undo = Undo(0, f"Nothing to undo: {steps.barrier}.")
        prompt = loop.rules.prompt(loop.state, decision)
        prompt.secret |= decision.private
        prompt.branch = game.branch
        if discreet and prompt.secret:
            prompt = None
        else:
            _mark_final(loop, prompt)
    return View(
        game=game.title.id,
        side=side,
        revision=game.revisions[side or ""],
        position=loop.rules.position(loop.state, eyes) if known is None else _position(game, eyes, known),
        waiting_on=decision.side if decision else None,
        prompt=prompt,
        undo=undo,
        result=game.result,
    )


def _mark_final(loop: Loop, prompt: Prompt) -> None:
    """Try each choice on a copy, short of any roll, to see whether it could be undone. So no rule can forget to say.

    Among a unit's moves, and in a wide area such as a set-up zone, one hex stands for all that have the same note.
    So does one choice for all that have the same `like`.
    """
    assert loop.decision
    options = {option.id: option for option in loop.decision.options}
    tried: dict[tuple[str, str | None], bool] = {}
    for choice in prompt.choices:
        placed = choice.counter if prompt.handling else choice.hex and not choice.path
        alike = choice.cost or choice.look or (len(options) > WIDE_AREA and placed)
        key = (choice.look or _verb(prompt, choice) if alike else choice.id, choice.note)
        key = ("like", choice.like) if choice.like else key
        if key not in tried:
            tried[key] = _is_final(loop, options[choice.id])
        choice.final = tried[key]


def _verb(prompt: Prompt, choice: Choice) -> str:
    """On an open table, one question offers moves, shots and more."""
    return choice.id.partition(":")[0] if prompt.handling else ""


def _is_final(loop: Loop, option: Option[Any]) -> bool:
    trial = loop.clone()
    trial.unused = ()
    trial.act.previous = None
    assert trial.decision
    side = trial.decision.side
    try:
        trial.answer(trial.decision, option, "player")
        trial.run(stop_at_dice=True)
    except Exception:  # choosing it will raise RuleFault; the other choices must still be shown
        return False
    return trial.decision is None or trial.decision.side != side or not undoable(trial.act, side).answers
