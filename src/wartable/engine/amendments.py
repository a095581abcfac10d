"""Take-backs and corrections, which need both sides' consent.

Neither removes anything from the record. Each closes the act in progress with a line in the log and opens a new one,
so the dice that follow are fresh and knowing the struck-out ones is no help.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, takewhile
from typing import Literal

from msgspec import Struct

from wartable.engine import history, orders
from wartable.engine.acts import CHOSEN, Act, Answer
from wartable.engine.decisions import CHANCE
from wartable.engine.events import NO_RULE, Corrected, Notice, TakenBack
from wartable.engine.forms import Correction, Form
from wartable.engine.game import Game
from wartable.engine.loop import Loop
from wartable.engine.wording import capital, count
from wartable.errors import IllegalAction, RuleFault
from wartable.packs.words import not_one_of

LATEST, MOST = 8, 12  # points offered: the latest few, then the first of each earlier phase
LATEST_DICE = 6  # that were typed in, which are offered besides
REACH = 1_000  # acts
MOST_DICE_NAMED = 12
DECIDED = *CHOSEN, "order", "staff"

Place = tuple[int, int]  # an act's number, and how many of its answers come before


class Amendment(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["take_back", "correction"]
    id: str  # of the point, which is for the proposer's eyes only, or of the form
    values: dict[str, str] = {}  # by blank


class TakeBack(Struct, frozen=True):
    """A point that a side may ask to go back to."""

    id: str
    text: str
    detail: str


class _Point(Struct):
    id: str
    act: Act
    answered: int
    later: list[Act]  # the acts that still stand, from this one on
    opens_phase: bool = False  # it is the side's first in its phase

    @property
    def typed(self) -> bool:
        return self.act.answers[self.answered].side == CHANCE


def take_backs(game: Game, side: str) -> list[TakeBack]:
    """The side's own recent decisions, those made by its standing orders too, and the dice typed in, latest first."""
    game.check_side(side)
    points = [] if game.over else _points(game, side)
    own, dice = [each for each in points if not each.typed], [each for each in points if each.typed]
    own = [*own[:LATEST], *(each for each in own[LATEST:] if each.opens_phase)][:MOST]
    wanted = {each.id for each in (*own, *dice[:LATEST_DICE])}
    offered = []
    for point in (each for each in points if each.id in wanted):
        try:
            offered.append(_worded(game, side, point))
        except LookupError:  # the rules have changed since, and it cannot be reached
            continue
    return offered


def forms(game: Game) -> list[Form]:
    return [] if game.over else [each.form for each in _corrections(game.loop).values()]


def describe(game: Game, proposer: str, amendment: Amendment, viewer: str | None) -> str:
    """What a viewer is told of a proposal. IllegalAction if it cannot be done."""
    game.check_side(viewer, spectator=True)
    trial = game.clone()
    trial.orders = {}
    event = amend(trial, proposer, amendment)
    if isinstance(event, Corrected):
        return event.text
    point = _find(game, proposer, amendment.id)
    chose = viewer == proposer and not point.typed
    own = f" You choose again in place of “{_chosen(game, point)[1]}”." if chose else ""
    lines = _undone(game, point, viewer)
    if not lines:
        return event.text + own
    undone = f"It undoes {count(len(lines), 'line')} of the log, from: {lines[0]}"
    return f"{event.text}{own} Whatever has been revealed since stays known. {undone}"


def place_of(game: Game, proposer: str, amendment: Amendment) -> Place | None:
    """Where a take-back goes. It tells of secrets, but unlike the id it means the same after further answers."""
    if amendment.kind == "correction":
        return None
    point = _find(game, proposer, amendment.id)
    return point.act.number, point.answered


def amend(game: Game, proposer: str, amendment: Amendment, place: Place | None = None) -> Corrected | TakenBack:
    """Make an amendment that both sides have agreed to. Returns the event that the log shows."""
    game.check_side(proposer)
    if game.over:
        raise IllegalAction("The game is over")
    if not (place := place or place_of(game, proposer, amendment)):
        return correct(game, amendment.id, amendment.values)
    try:
        return take_back(game, *place)
    except LookupError as error:
        raise IllegalAction("That cannot be taken back: the rules code has changed since") from error


def take_back(game: Game, number: int, answered: int) -> TakenBack:
    """Put a question of an earlier act again. The rolls that came before it in that act stand.

    No standing order answers it: its owner has asked to choose again.
    """
    later = [*takewhile(lambda act: act.number >= number, _standing(game))][::-1]
    if not later or later[0].number != number or not 0 <= answered < len(later[0].answers):
        raise LookupError("there is no such point to go back to")
    act = later[0]
    asked, struck = act.answers[answered], _struck(_answers_since(_Point("", act, answered, later)))
    then = game.loop.at(act, act.answers[:answered])
    what = f"the roll “{then.decision.prompt}”" if asked.side == CHANCE and then.decision else None
    text = f"Play goes back to {what or f'a decision by {asked.side}'} in {_when(then)}.{struck}"
    event = TakenBack(NO_RULE, text, act.number, answered)
    loop = game.loop.clone()
    loop.restore(act)
    loop.state.tell(event)
    loop.next_act()
    loop.repeat(then.act.answers)
    game.carry_on_from(loop)
    return event


def correct(game: Game, id: str, given: Mapping[str, str]) -> Corrected:
    known = _corrections(game.loop)
    if id not in known:
        raise IllegalAction(f"The correction {not_one_of(id[:60], known)}" if known else "Nothing can be corrected now")
    form = known[id].form
    if unknown := given.keys() - {blank.id for blank in form.blanks}:
        raise IllegalAction(f"“{form.title}” has no blank {min(unknown)[:60]!r}")
    values = {blank.id: blank.read(given.get(blank.id, "")) for blank in form.blanks}
    loop, act = game.loop.clone(), game.loop.act
    loop.restore(act)
    try:
        text = known[id].make(loop.state, values)
        loop.rules.check(loop.state)
    except ValueError as error:
        raise IllegalAction(f"That correction is impossible: {error}") from error
    if loop.state == act.before:
        raise IllegalAction("That correction would change nothing")
    begun = any(answer.by not in ("only", "notice") and not answer.private for answer in act.answers)
    again = " The step in progress begins again." * begun
    event = Corrected(NO_RULE, f"{text}.{again}{_struck(act.answers)}", id, tuple(values.items()))
    for side in dict.fromkeys(each.side for each in act.answers if each.private and each.by in DECIDED):
        loop.state.tell(Notice(NO_RULE, "The correction undoes your secret choices in this step.", side))
    loop.state.tell(event)
    try:
        loop.state.index = loop.rules.build_index(loop.state)
        loop.next_act()
        if loop.decision and loop.decision.side != CHANCE:
            loop.rules.prompt(loop.state, loop.decision)
        loop.rules.position(loop.state, None)
        game.carry_on_from(loop)
    except (RuleFault, LookupError, ValueError, AssertionError) as error:
        raise IllegalAction("That correction is impossible: play could not go on from it") from error
    orders.follow(game)
    return event


def _corrections(loop: Loop) -> dict[str, Correction]:
    """A correction is made where the step in progress began."""
    start = loop.clone()
    start.restore(loop.act)
    offered = loop.rules.corrections(start.state)
    return {each.form.id: each for each in offered if all(b.choices for b in each.form.blanks if b.kind == "choice")}


def _standing(game: Game) -> Iterator[Act]:
    """Backwards, the acts that have not been taken back, as far as a correction or the deal of an export."""
    before = game.loop.act.number + 1
    for act in game.loop.act.backwards():
        if act.number >= before:
            continue
        last = act.events[-1] if act.events else None
        if isinstance(last, Corrected) or act.number < game.dealt_at:
            return
        if isinstance(last, TakenBack):
            before = last.act
        else:
            yield act


def _points(game: Game, side: str) -> list[_Point]:
    """Where each of the side's runs of answers within an act begins. An id counts only what the side has seen."""
    later: list[Act] = []
    found: list[_Point] = []
    own: list[_Point] = []
    on_line: dict[int, int] = {}
    for act in islice(_standing(game), REACH):
        later = [act, *later]
        for n in reversed(_runs(act.answers, side)):
            told = act.events[: act.answers[n].told]
            line = history.first_line(act, side) + sum(1 for event in told if event.seen_by(side))
            on_line[line] = on_line.get(line, 0) + 1
            found.append(_Point(f"{line}.{on_line[line]}", act, n, later))
            own += [found[-1]] * (not found[-1].typed)
        seen = filter(None, (event.seen_by(side) for event in act.events))
        if own and any(event.line(game.rules.kit).kind in ("turn", "phase") for event in seen):
            own[-1].opens_phase = True
            if sum(point.opens_phase for point in own[LATEST:]) >= MOST - LATEST:
                break
    return found


def _runs(answers: list[Answer], side: str) -> list[int]:
    starts, in_run = [], False
    for n, answer in enumerate(answers):
        if answer.by not in ("only", "notice"):
            own = answer.side == side and answer.by in DECIDED
            typed = answer.side == CHANCE and answer.by == "player" and not answer.private
            starts += [n] * (typed or (own and not in_run))
            in_run = own
    return starts


def _find(game: Game, side: str, id: str) -> _Point:
    point = next((point for point in _points(game, side) if point.id == id), None)
    if point is None:
        raise IllegalAction("There is no such point to go back to. The game may have moved on")
    return point


def _answers_since(point: _Point) -> list[Answer]:
    return [answer for act in point.later for answer in act.answers][point.answered :]


def _undone(game: Game, point: _Point, viewer: str | None) -> list[str]:
    events = [event for act in point.later for event in act.events][point.act.answers[point.answered].told :]
    return [seen.line(game.rules.kit).text for event in events if (seen := event.seen_by(viewer))]


def _struck(answers: Iterable[Answer]) -> str:
    rolls = [answer for answer in answers if answer.side == CHANCE]
    faces = [answer.id for answer in rolls if not answer.private]
    shown = f" ({', '.join(faces)})" if len(faces) <= MOST_DICE_NAMED and all(map(str.isdecimal, faces)) else ""
    text = f" {count(len(faces), 'roll')}{shown} {'is' if len(faces) == 1 else 'are'} struck out." * bool(faces)
    text += " What was drawn in secret is struck out." * (len(faces) < len(rolls))
    return text + " The dice from here on are fresh." * bool(rolls)


def _when(loop: Loop) -> str:
    turn, phase = loop.rules.progress(loop.state)
    return f"turn {turn}, {phase}" if turn else phase


def _chosen(game: Game, point: _Point) -> tuple[Loop, str]:
    then = game.loop.at(point.act, point.act.answers[: point.answered])
    answer = point.act.answers[point.answered]
    option = answer.option or (then.decision.find(answer.id) if then.decision else None)
    if not option:
        raise LookupError(f"the recorded answer no longer fits rule {answer.rule}")
    return then, option.label


def _worded(game: Game, side: str, point: _Point) -> TakeBack:
    then, label = _chosen(game, point)
    when = _when(then)
    detail = "".join(_undone(game, point, side)[:1]) + _struck(_answers_since(point))
    what = f"the {label} typed for “{then.decision.prompt}”" if point.typed and then.decision else f"“{label}”"
    return TakeBack(point.id, f"{capital(when)}: before {what}", detail.strip())
