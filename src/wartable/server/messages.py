"""The bodies of the HTTP API and of the live updates. The client's types are generated from these."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from wartable.ai.advice import MOST_ANSWERS
from wartable.engine.amendments import Amendment, TakeBack
from wartable.engine.forms import Form
from wartable.engine.orders import OrderEntry
from wartable.engine.redaction import MAX_NOTE
from wartable.engine.rolling import Roll
from wartable.engine.rules import Price, Setting
from wartable.engine.trust import Luck, Seal
from wartable.engine.views import Line, Position, Result, SideStyle, View

MAX_TOKENS = 500

Role = Literal["seat", "spectator", "invitation"]
Rolling = Literal["nothing", "phase", "computer", "everything"]  # what the program rolls for a person


class Service(Struct):
    """What kind of server this is."""

    hosted: bool  # every game needs a token
    key_needed: bool  # to start or import a game
    notices: list[Literal["mail", "webhook"]]
    webhook_hosts: list[str]
    patience_days: int  # after which a player who has not handed the game over can be made to forfeit


class OptionEntry(Struct):
    id: str
    label: str
    description: str
    values: list[Setting]  # the first is the default
    span: tuple[int, int] | None = None  # any whole number in it will do
    group: str = ""  # the heading that it is folded under
    sets: dict[str, Setting] = {}  # what other options come to while this one is on
    price: Price | None = None


class ScenarioEntry(Struct):
    id: str
    title: str
    description: str
    options: list[OptionEntry]
    house: list[str]  # which of its components hold house values


class LessonEntry(Struct):
    id: str
    title: str
    summary: str
    button: str  # its label in the lobby


class CatalogEntry(Struct):
    """A game that can be started."""

    id: str
    title: str
    description: str
    credit: str
    sides: list[SideStyle]
    scenarios: list[ScenarioEntry]
    players: list[str]  # who may take a seat: human, gentle, staff, general, random
    open_table: bool | None  # it has no map; None if its scenarios were not asked for
    army_builder: bool
    editor: bool
    odds: bool  # it has a page for one combat at a real table
    lessons: list[LessonEntry]


class NewGame(Struct, forbid_unknown_fields=True):
    game: str
    seats: dict[str, str]  # side -> player
    scenario: str | None = None
    name: str = ""
    seed: int | None = None  # refused by a hosted server
    options: dict[str, Setting] = {}
    seat: str | None = None  # the creator's side; by default the first that a person plays
    player: str = ""  # the creator's name
    hot_seat: bool = False  # on a hosted server, one link holds both people's seats
    pack: dict[str, str] = {}  # by name, files that override the game's own; `scenario` may name one of its own
    pack_name: str = ""
    dice: Literal["auto", "manual"] = "auto"  # manual dice are rolled at a real table, and typed in


class Summary(Struct):
    """A stored game, as the lobby lists it."""

    id: str
    game: str
    title: str
    scenario: str  # its title
    name: str
    seats: dict[str, str]
    turn: int
    phase: str
    waiting_on: str | None
    result: Result | None
    updated: str  # ISO 8601, UTC
    fallbacks: int = 0  # how often a computer player that had failed or run out of time was stood in for
    options: list[str] = []  # in words, those that are not at their default
    pack: str = ""  # the name of the owner's pack that its components or its scenario came from
    new_scenario: bool = False  # it is none of the game's own
    dice: Literal["auto", "manual"] = "auto"


class Links(Struct):
    """Tokens. The server keeps only their hashes, so it cannot give them again."""

    seat: str
    invitation: str | None  # for the other person
    spectator: str


class Started(Summary):
    links: Links | None = None  # on a hosted server


class NewLink(Struct, forbid_unknown_fields=True):
    """It replaces the link of its kind. With an invitation as the token, `seat` takes the seat."""

    id: Annotated[str, Meta(pattern="^[!-~]+$", min_length=22, max_length=100)]  # random; a repeat gets the same token
    kind: Role
    player: str = ""  # the name of the person who takes a seat


class Link(Struct):
    token: str


class Player(Struct):
    side: str
    name: str
    status: Literal["computer", "invited", "seated", "left"]


class Tokens(Struct, forbid_unknown_fields=True):
    tokens: Annotated[list[Annotated[str, Meta(max_length=100)]], Meta(max_length=MAX_TOKENS)]


class MyGame(Struct):
    token: int  # its place in the request
    role: Role
    held: list[str]  # the sides that the token plays, or is invited to
    summary: Summary
    players: list[Player]
    waiting: bool  # on this token's player, for a move or for consent
    messages: int  # the number of the latest chat message


class MyGames(Struct):
    games: list[MyGame]  # those waiting on me, then the unfinished, then the rest; the latest first in each
    unknown: list[int]  # the places of the tokens that open nothing


class NewAddress(Struct, forbid_unknown_fields=True):
    address: Annotated[str, Meta(max_length=500)]  # for mail, or a webhook's URL; empty to stop the notices
    code: Annotated[str, Meta(max_length=100)] = ""  # that was mailed to it


class AddressSet(Struct):
    code_mailed: bool  # nothing is kept until the address is sent again with the code


class Problem(Struct, forbid_unknown_fields=True):
    note: Annotated[str, Meta(max_length=MAX_NOTE)] = ""  # what went wrong


class Order(Struct, forbid_unknown_fields=True):
    topic: Annotated[str, Meta(max_length=100)]
    choice: Annotated[str, Meta(max_length=100)]
    until: Literal["changed", "turn"] = "changed"


class Action(Struct, forbid_unknown_fields=True):
    """One thing that a player does. Sent twice with the same `id`, it has one effect."""

    id: Annotated[str, Meta(pattern="^[!-~]+$", max_length=100)]
    seat: str
    revision: int  # of the view it was chosen from
    do: Literal[
        "answer",
        "instead",  # undo a selection, then answer
        "follow",  # give the `answers` of some advice in a row, as far as the first that cannot be undone
        "undo",
        "undo_all",
        "resign",
        "claim_win",  # of an abandoned game
        "hand_over",  # to the staff, the branch in `answer`
        "take_back",  # from the staff
        "carry_on",  # to a staff that waits
        "finish_phase",  # the staff answers for this seat until the phase ends
        "stop_finishing",
        "roll",  # have the program roll: `answer` is "" for the die that is due, "run", or a Rolling
        "order",  # the standing order in `order`
        "propose",  # the take-back or correction in `amendment`
        "accept",  # this and the next two name the proposal's number in `answer`
        "decline",
        "withdraw",
        "say",  # the text in `answer`
        "rename",  # oneself, to the text in `answer`
    ]
    answer: Annotated[str, Meta(max_length=30_000)] = ""
    answers: Annotated[list[Annotated[str, Meta(max_length=30_000)]], Meta(max_length=MOST_ANSWERS)] = []
    order: Order | None = None
    amendment: Amendment | None = None


class AdviceWanted(Struct, forbid_unknown_fields=True):
    seat: str
    revision: int  # of the view that holds the question


class Message(Struct, frozen=True):
    """A line of the players' chat."""

    number: int  # from 1
    side: str
    text: str
    at: str  # ISO 8601, UTC
    note: bool  # the server's words for what that side did, such as declining a proposal


class Proposal(Struct, frozen=True):
    number: int
    side: str  # that made it
    kind: Literal["take_back", "correction"]
    text: str


class Amendments(Struct):
    """What a seat may propose."""

    take_backs: list[TakeBack]
    corrections: list[Form]
    consent_needed: bool


class Dice(Struct):
    seal: Seal
    luck: list[Luck]


class Thinking(Struct, omit_defaults=True):
    side: str
    decisions: int  # made so far in this run of the computer's play, not counting those that nobody else can see
    planning: int | None = None  # while the general searches, the percentage that is done


class Snapshot(Struct):
    """A game as one seat sees it now."""

    summary: Summary
    view: View
    log_from: int  # `log` replaces the viewer's lines from this number on
    log: list[Line]
    log_settled: int  # lines before this number can no longer be undone: send it back as `since`
    last_acted: int  # the first line of the act in which this seat last answered
    thinking: Thinking | None
    secrets: bool  # the game hides something from one side or the other
    handed_over: list[str]  # the branches that this seat's staff runs
    staff_waits: bool  # until this seat has finished the act, or tells it to carry on
    finishing: bool  # this seat's staff is finishing the phase
    held: list[str]  # the sides that the asker plays
    apart: bool  # two people play by their own links
    players: list[Player]
    chat: list[Message]  # empty for a spectator
    proposal: Proposal | None
    orders: list[OrderEntry]  # this seat's standing orders
    address: str  # for this seat's notices
    claim_from: str | None  # when this seat may claim the win, if the game still waits on the other
    move_by: str | None  # when the other may, if it still waits on this one
    seal: Seal
    edition: int  # of two snapshots for one viewer, the one with the higher edition is the later
    tag: str  # send it back as `base` to be sent only what has changed
    roll: Roll | None = None  # the die that `view.waiting_on` is to type in
    rolling: Rolling = "nothing"


class Change(Struct):
    """An operation of JSON Patch (RFC 6902). A removal's `value` is null."""

    op: Literal["add", "remove", "replace"]
    path: str
    value: Any


class Delta(Struct):
    """What turns the snapshot whose tag is `base` into the present one."""

    base: str
    patch: list[Change]


class Take(Struct):
    """One act of a replay."""

    lines: list[Line]
    changes: dict[str, Any]  # the fields of the position that differ; `counters` holds only the counters that do


class Reel(Struct):
    """A part of a replay."""

    opening: Position
    takes: list[Take]
    more: int | None  # the `since` of the next part, which may be empty


class Refusal(Struct):
    """The body of every error reply."""

    reason: str
    rule: str | None = None
    hex: str | None = None
    stale: bool = False  # the game has moved on since the action was chosen
