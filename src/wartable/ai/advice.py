"""A whole move that the computer would make, in a form that the board can draw. It is worked out on a fair copy."""

from typing import Any, Literal

from msgspec import Struct

from wartable.engine.acts import undoable
from wartable.engine.decisions import Option
from wartable.engine.game import Game
from wartable.engine.strategy import Plan
from wartable.engine.views import Choice, Counter, Line, Position, Prompt
from wartable.engine.views.tabletop import Track

MOST_ANSWERS = 40
LABELS_SHOWN = 6
STAFFS_REASON = "It is what the staff would do"

Step = tuple[Prompt, Choice]


class Stroke(Struct, frozen=True):
    """An arrow through hexes or boxes."""

    kind: Literal["move", "attack", "flight"]
    hexes: list[str]


class Advice(Struct):
    answers: list[str]  # to be given in a row
    text: str  # what they come to
    reason: str
    plan: str  # the idea that the move is part of, unless that is the reason
    final: bool  # it cannot be undone
    warning: str | None  # that the board would give before one of the answers
    counters: list[str]  # that it uses
    hexes: list[str]  # or boxes, that it is aimed at
    arrows: list[Stroke]
    tracks: list[Track]  # on an open table
    shots: list[tuple[str, str]]  # likewise: who fires at whom
    fallback: str = ""  # why this is only the staff's advice


def advise(game: Game, plan: Plan[Any] | None, seed: int) -> Advice:
    """The deciding side's answers up to the end of one move, or up to a roll, a reveal or the other side's say.

    With no plan they are the staff's.
    """
    side, strategy = game.decision.side, game.title.strategy
    fair = game.fair_copy(side, seed)
    staff = strategy.staff(side, plan, seed) if strategy and plan else game.title.staff(seed)
    loop, rules, idea = fair.loop, fair.rules, plan.idea if plan else STAFFS_REASON
    act, told, before = loop.act, len(loop.act.events), rules.position(fair.state, side)
    steps: list[Step] = []
    reason, final = idea, False
    while not final and loop.act is act and len(steps) < MOST_ANSWERS:
        prompt = rules.prompt(fair.state, fair.decision)
        if steps and len(act.events) > told and prompt.kind == steps[0][0].kind and not prompt.tentative:
            break
        option = fair.decision.accept(staff.choose(fair))
        steps.append((prompt, _choice(prompt, option)))
        if strategy and plan and (why := strategy.reason(fair, plan, option)) != idea:
            reason = why
        loop.answer(fair.decision, option, "player")
        loop.run(stop_at_dice=True)
        final = not can_undo(fair, side)
    lines = [seen.line(rules.kit) for event in act.events[told:] if (seen := event.seen_by(side))]
    advice = Advice(
        answers=[choice.id for _, choice in steps],
        text=_text(list(dict.fromkeys(choice.label for _, choice in steps))),
        reason=reason,
        plan=idea if reason != idea else "",
        final=final,
        warning=next((choice.warning for _, choice in steps if choice.warning), None),
        counters=_counters(steps),
        hexes=list(dict.fromkeys(place for _, choice in steps if (place := choice.hex or choice.box))),
        arrows=[],
        tracks=[],
        shots=[],
    )
    counters = {counter.id: counter for counter in before.counters}
    draw = _draw_on_table if before.field else _draw_on_map
    draw(advice, steps, lines, counters, rules.position(fair.state, side))
    return advice


def can_undo(game: Game, side: str) -> bool:
    """Whether the side is still to decide, and has learnt nothing since its last answer."""
    return not game.over and game.decision.side == side and bool(undoable(game.loop.act, side).answers)


def _choice(prompt: Prompt, option: Option[Any]) -> Choice:
    """A free-form answer is not among the prompt's."""
    return next((choice for choice in prompt.choices if choice.id == option.id), Choice(option.id, option.label))


def _text(labels: list[str]) -> str:
    if len(labels) > LABELS_SHOWN:
        labels = [*labels[: LABELS_SHOWN - 2], f"{len(labels) - LABELS_SHOWN + 1} more", labels[-1]]
    return " → ".join(labels)


def _counters(steps: list[Step]) -> list[str]:
    """Those that are named on the way, and those that are in the last group."""
    named = [id for prompt, choice in steps if not prompt.picks for id in (prompt.counter, choice.counter)]
    for prompt, choice in [step for step in steps if step[0].picks][-1:]:
        named += [pick.counter for pick in prompt.picks if pick.id in choice.picks or pick.on]
    return list(dict.fromkeys(filter(None, named)))


def _place(counter: Counter | None) -> str | None:
    return counter.hex or counter.box if counter else None


def _draw_on_map(
    advice: Advice, steps: list[Step], lines: list[Line], counters: dict[str, Counter], after: Position
) -> None:
    fought = next((prompt.hex or choice.hex for prompt, choice in reversed(steps) if choice.odds), None)
    if target := after.battle.hex if after.battle and not after.battle.outcome else fought:
        attackers = after.battle.attackers if after.battle else advice.counters
        bases = dict.fromkeys(counters[id].hex for id in attackers if id in counters)
        advice.arrows = [Stroke("attack", [base, target]) for base in bases if base and base != target]
        advice.hexes = [target]
    paths = [line.path for line in lines if line.path] or [choice.path for _, choice in steps if choice.path]
    advice.arrows += [Stroke("move", path) for path in paths if len(path) > 1]
    if not advice.arrows and advice.hexes:
        goal = advice.hexes[-1]
        starts = dict.fromkeys(_place(counters.get(id)) for id in advice.counters)
        advice.arrows = [Stroke("flight", [start, goal]) for start in starts if start and start != goal]


def _draw_on_table(
    advice: Advice, steps: list[Step], lines: list[Line], counters: dict[str, Counter], after: Position
) -> None:
    advice.tracks = [track for line in lines for track in line.tracks]
    for counter in after.counters if not advice.tracks else ():  # such as a stand that is deployed
        was, now = counters.get(counter.id, counter).stance, counter.stance
        if was and now and now.at and now.at != was.at:
            advice.tracks.append(Track(counter.id, [*filter(None, [was.at]), now.at], now.facing))
    for prompt, choice in steps:
        mover = counters.get(prompt.counter or choice.counter or "")
        if not (mover and mover.stance):
            continue
        if choice.spot and all(track.counter != mover.id for track in advice.tracks):
            start = [mover.stance.at] if mover.stance.at else []
            advice.tracks.append(Track(mover.id, [*start, choice.spot], mover.stance.facing))
        if choice.forecast and choice.forecast.target != mover.id:
            advice.shots.append((mover.id, choice.forecast.target))
