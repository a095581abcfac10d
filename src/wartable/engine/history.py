"""A game's past as one viewer may see it, made from stored events and states without running a rule."""

from itertools import islice

from msgspec.structs import replace

from wartable.engine.acts import CHOSEN, Act, Answer, undoable
from wartable.engine.decisions import CHANCE
from wartable.engine.events import NO_RULE, Event
from wartable.engine.loop import Loop
from wartable.engine.state import GameState
from wartable.engine.views import Frame, Line, Position

Worded = dict[Act, list[Line]]

BY_HAND = "Dice are typed in by hand in this game. The program makes the secret rolls, which nobody may see."


def events_since(latest: Act, number: int, told: int) -> list[Event]:
    """The events that follow the first `told` of an act."""
    if latest.number == number:
        return latest.events[told:]
    if latest.previous and latest.previous.number == number:
        return latest.previous.events[told:] + latest.events
    return [event for act in latest.from_start(number) for event in act.events][told:]


def first_line(act: Act, viewer: str | None) -> int:
    """The number that an act's first line has in the viewer's log. Each act keeps it: what is behind never changes."""
    uncounted, number = [], 0
    for past in act.backwards():
        if past.first_lines and viewer in past.first_lines:
            number = past.first_lines[viewer]
            break
        uncounted.append(past)
    for past in reversed(uncounted):
        if past.previous:
            number += sum(1 for event in past.previous.events if event.seen_by(viewer))
        past.first_lines = {**(past.first_lines or {}), viewer: number}
    return number


def _acts_from(loop: Loop, viewer: str | None, since: int) -> list[Act]:
    """The acts that hold the viewer's lines from `since` on."""
    acts = []
    for act in loop.act.backwards():
        acts.append(act)
        if first_line(act, viewer) <= since:
            break
    return acts[::-1]


def _is_typed(loop: Loop) -> bool:
    """Whether the board has said that people type the dice. A program that answers rolls is not typing them."""
    answers = (answer for act in loop.act.backwards() for answer in act.answers)
    return loop.setup.manual_dice and any(answer.by == "notice" and answer.id == BY_HAND for answer in answers)


def _worded(loop: Loop, act: Act, viewer: str | None, typed: bool) -> list[Line]:
    """A side's line is its staff's if the staff gave that side's last answer in the act."""
    first = first_line(act, viewer)
    deputised = any(answer.by == "deputy" for answer in act.answers)
    rolled = _how_rolled(act) if typed else {}
    worded: list[Line] = []
    for told, event in enumerate(act.events):
        if seen := event.seen_by(viewer):
            line = seen.line(loop.rules.kit)
            line.number, line.group = first + len(worded), first
            if deputised and line.kind not in ("turn", "phase"):
                chosen = [a.by for a in act.answers if a.side == line.side and a.by in CHOSEN and a.told <= told]
                line.staff = chosen[-1:] == ["deputy"]
            if told in rolled:
                line.detail = [*line.detail, *_rolled_words(rolled[told], bool(line.dice))]
            worded.append(line)
    return worded


def _how_rolled(act: Act) -> dict[int, list[Answer]]:
    """The rolls, by the event that tells of them."""
    rolled: dict[int, list[Answer]] = {}
    for answer in act.answers:
        if answer.side == CHANCE:
            later = ((n, act.events[n]) for n in range(answer.told, len(act.events)))
            telling = (n for n, event in later if event.rule != NO_RULE and (answer.private or event.seen_by(None)))
            rolled.setdefault(next(telling, -1), []).append(answer)
    return rolled


def _rolled_words(rolls: list[Answer], shows_dice: bool) -> list[str]:
    words = ["Rolled in secret by the program."] * (shows_dice and any(each.private for each in rolls))
    for by, how in (("player", "Typed in by hand"), ("seed", "Rolled by the program")):
        if faces := [each.id for each in rolls if each.by == by and not each.private]:
            words.append(f"{how}: {', '.join(faces)}." if shows_dice else f"{how}.")
    return words


def lines(loop: Loop, viewer: str | None, since: int = 0, kept: Worded | None = None) -> list[Line]:
    """`kept` saves wording an act again for the same viewer. It is left holding the finished acts of this call."""
    kept, typed = {} if kept is None else kept, _is_typed(loop)
    worded = {act: kept.get(act) or _worded(loop, act, viewer, typed) for act in _acts_from(loop, viewer, since)}
    kept.clear()
    kept.update(item for item in worded.items() if item[0] is not loop.act)
    return [line for told in worded.values() for line in told if line.number >= since]


def settled(loop: Loop, viewer: str | None) -> int:
    """How many of the viewer's lines no undo can reach."""
    side = loop.decision.side if loop.decision else ""
    return first_line(loop.act if side == CHANCE else undoable(loop.act, side).act, viewer)


def last_acted(loop: Loop, viewer: str | None, side: str | None) -> int:
    """The first line of the act in which the side last chose an answer."""
    for act in loop.act.backwards() if side else ():
        if any(answer.side == side and answer.by == "player" for answer in act.answers):
            return first_line(act, viewer)
    return 0


def frames(loop: Loop, viewer: str | None, since: int = 0, most: int | None = None) -> list[Frame]:
    """The position before the act that holds line `since`, then each act that the viewer saw, or the first `most`."""
    typed = _is_typed(loop)
    worded = ((act, _worded(loop, act, viewer, typed)) for act in _acts_from(loop, viewer, since))
    seen = ((act, told) for act, told in worded if told and told[-1].number >= since)
    acts = list(islice(seen, None if most is None else most + 1))
    if not acts:
        return [Frame([], loop.rules.position(loop.state, viewer))]
    shown = _position(loop, acts[0][0].checkpoint(loop.rules.check), viewer)
    replay = [Frame([], shown)]
    for n, (_, told) in enumerate(acts[:most], 1):
        after = _position(loop, acts[n][0].checkpoint(loop.rules.check) if n < len(acts) else loop.state, viewer)
        before = {counter.id: counter for counter in shown.counters}
        changed = [counter for counter in after.counters if counter != before.get(counter.id)]
        replay.append(Frame(told, replace(after, counters=changed)))
        shown = after
    return replay


def _position(loop: Loop, checkpoint: GameState, viewer: str | None) -> Position:
    state = checkpoint.copy()
    state.kit = loop.rules.kit
    state.index = loop.rules.build_index(state)
    return loop.rules.position(state, viewer)
