"""A game as plain data. History is read back without running a rule, and play resumes from the last checkpoint."""

import operator
from collections.abc import Callable, Iterable
from functools import cache, reduce
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from wartable.engine import registry
from wartable.engine.acts import Act, Answer
from wartable.engine.events import ENGINE_EVENTS, Event
from wartable.engine.loop import Loop
from wartable.engine.orders import Order
from wartable.engine.rules import Scenario, Setting, Setup
from wartable.engine.state import Change, GameState, reader
from wartable.errors import BadFile, WartableError
from wartable.packs.pack import Pack

FORMAT = 1
Count = Annotated[int, Meta(ge=0)]
Seed = Annotated[str, Meta(pattern=r"^-?[0-9]{1,100}$")]  # as text: 128 bits do not fit a JSON number


class Delegation(Struct, frozen=True):
    """What a person has handed to the staff."""

    branches: tuple[str, ...] = ()
    passed: bool = False  # the staff has left the present question to the person
    waiting: bool = False  # after an undo or a failure, it keeps out of the present act
    finishing: str = ""  # names the phase in which it answers every question


class EarlierSeed(Struct, frozen=True):
    """One that an imported game was played with, and how many rolls it made."""

    seed: Seed
    rolls: Count


class Report(Struct, frozen=True):
    """What a problem report adds to a save."""

    note: str
    system: str
    step: tuple[str, ...] = ()  # a spectator's log of the step in progress, which the position may stop short of


class Header(Struct):
    game: str
    scenario: str
    options: dict[str, Setting]
    dice: Literal["auto", "manual"]
    seed: Seed
    dealt_at: Count  # the first act that was played with this seed
    revisions: dict[str, Count]
    players: dict[str, str] = {}  # who held each side, if that is known
    staffs: dict[str, Delegation] = {}  # by side
    orders: dict[str, dict[str, Order]] = {}  # by side and topic
    earlier_seeds: tuple[EarlierSeed, ...] = ()
    release: str = ""  # of the package whose rules code wrote it
    components: str = ""  # the pack's digest
    report: Report | None = None


class StoredAnswer(Struct, array_like=True):
    by: Literal["player", "deputy", "only", "order", "staff", "seed", "kept", "notice"]
    side: str
    rule: str
    id: str
    private: bool
    told: Count


class StoredAct(Struct, omit_defaults=True):
    answers: list[StoredAnswer]
    events: list[dict[str, Any]]
    change: Change  # to the state; every checkpoint is the start with the earlier changes applied
    unused: list[StoredAnswer] = []  # given under older rules code, and waiting behind a question that is new


class Record(Struct, kw_only=True):
    wartable: int = FORMAT
    header: Header
    pack: dict[str, str]
    scenario: str
    start: dict[str, Any]
    acts: list[StoredAct]  # finished
    open_act: StoredAct


def record(loop: Loop, revisions: dict[str, int], dealt_at: int, first_act: int = 0) -> Record:
    """From any act but the first, it also lacks the starting position."""
    setup = loop.setup
    acts = loop.act.from_start(min(first_act, loop.act.number))
    afters = [*(act.before for act in acts[1:]), loop.state]
    stored = [store(act, after) for act, after in zip(acts, afters, strict=True)]
    stored[-1].unused = _store_answers(loop.unused)
    start = {} if first_act else msgspec.to_builtins(acts[0].before, str_keys=True)
    dice: Literal["auto", "manual"] = "manual" if setup.manual_dice else "auto"
    header = Header(
        setup.title.id, setup.scenario.name, dict(setup.options), dice, str(loop.seed), dealt_at, dict(revisions)
    )
    header.release, header.components = registry.release(setup.title.id), setup.carried.digest
    return Record(
        header=header,
        pack=setup.carried.files,
        scenario=setup.scenario.text,
        start=start,
        acts=stored[:-1],
        open_act=stored[-1],
    )


def store(act: Act, after: GameState) -> StoredAct:
    events = msgspec.to_builtins(act.events, str_keys=True)
    return StoredAct(_store_answers(act.answers), events, act.before.change_to(after))


def _store_answers(answers: Iterable[Answer]) -> list[StoredAnswer]:
    return [StoredAnswer(a.by, a.side, a.rule, a.id, a.private, a.told) for a in answers if a.by != "redraw"]


def _read_answers(answers: list[StoredAnswer]) -> list[Answer]:
    return [Answer(*msgspec.structs.astuple(answer)) for answer in answers]


def setup_of(record: Record) -> Setup:
    header = record.header
    try:
        title = registry.title(header.game)
        options = registry.options(title, header.options)
    except WartableError as error:
        raise BadFile(f"This save cannot be opened here. {error}") from error
    if set(header.revisions) != {"", *title.sides}:
        raise BadFile(f"This save is damaged: its sides are not {title.title}'s")
    scenario = Scenario(header.scenario, record.scenario)
    return Setup(title, Pack(record.pack), scenario, options, header.dice == "manual")


def read_acts(record: Record, setup: Setup) -> tuple[Act, GameState]:
    """The open act, with the finished ones behind it, and the state as it was when saved.

    The checkpoints between the first and the last are checked when they are used: see `Act.checkpoint`.
    """
    try:
        rules = setup.rules
    except BadFile as error:
        raise BadFile(f"This save's own copy of its components cannot be read. {error}") from error
    read_events = _event_reader(rules.event_types)
    act: Act | None = None
    number = 0
    try:
        state = msgspec.convert(record.start, rules.state_type, str_keys=True)
        rules.check(state)
        for number, stored in enumerate([*record.acts, record.open_act]):
            answers = _read_answers(stored.answers)
            act = Act(act, number, state, answers, read_events(stored.events), unchecked=True)
            for event in act.events:
                event.line(rules.kit)
            state = state.changed(stored.change)
        rules.check(state)
    except (LookupError, ValueError, msgspec.ValidationError) as error:
        raise BadFile(f"This save is damaged in act {number}: {error}") from error
    assert act
    act.checkpoint(rules.check)
    return act, state


def resume(record: Record) -> Loop:
    setup = setup_of(record)
    act, saved = read_acts(record, setup)
    try:
        loop = Loop(setup, int(record.header.seed), act)
        loop.unused = (*act.answers, *_read_answers(record.open_act.unused))
        loop.run()
    except Exception as error:
        raise BadFile(f"This save's position cannot be played on: {error!r}") from error
    if loop.state != saved:
        loop.notice("This game was saved under other rules code, and its unfinished step has come out differently.")
    return loop


@cache
def _event_reader(own: tuple[type[Event], ...]) -> Callable[[Any], Any]:
    return reader("events", list[reduce(operator.or_, (*ENGINE_EVENTS, *own))])  # type: ignore[misc]
