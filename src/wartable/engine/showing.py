"""Building one viewer's view of a game."""

from typing import TYPE_CHECKING

from wartable.engine.acts import undoable
from wartable.engine.loop import Loop
from wartable.engine.views import Prompt, Undo, View

if TYPE_CHECKING:
    from wartable.engine.game import Game


def show(game: "Game", side: str | None, discreet: bool = False) -> View:
    """A `discreet` view suits a shared screen: a spectator's position, and the side's question unless it is secret."""
    loop, decision = game.loop, game.loop.decision
    prompt = None
    if decision is None:
        undo = Undo(0, "The game is over.")
    elif decision.side != side:
        undo = Undo(0, f"It is for {decision.side} to decide.")
    else:
        steps = undoable(loop.act, decision.side)
        undo = Undo(0, "A fair copy has no undo.") if game.fair else Undo(len(steps.answers), None)
        if not (undo.steps or undo.why_not):
            undo = Undo(0, f"Nothing to undo: {steps.barrier}.")
        prompt = loop.rules.prompt(loop.state, decision)
        prompt.secret |= decision.private
        if discreet and prompt.secret:
            prompt = None
        else:
            _mark_final(loop, prompt)
    return View(
        game=game.title.id,
        side=side,
        revision=game.revisions[side or ""],
        position=loop.rules.position(loop.state, None if discreet else side),
        waiting_on=decision.side if decision else None,
        prompt=prompt,
        undo=undo,
        result=game.result,
    )


def _mark_final(loop: Loop, prompt: Prompt) -> None:
    """Try each choice on a copy, short of any roll, to see whether it could be undone. So no rule can forget to say."""
    assert loop.decision
    side = loop.decision.side
    options = {option.id: option for option in loop.decision.options}
    for choice in prompt.choices:
        trial = loop.clone()
        trial.orders, trial.unused = {}, ()
        trial.act.previous = None
        assert trial.decision
        try:
            trial.answer(trial.decision, options[choice.id], "player")
            trial.run(stop_at_dice=True)
        except Exception:  # choosing it will raise RuleFault; the other choices must still be shown
            continue
        still_mine = trial.decision is not None and trial.decision.side == side
        choice.final = not (still_mine and undoable(trial.act, side).answers)
