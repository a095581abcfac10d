"""The question put to a player, and where its answers lie on the board."""

from typing import Literal

from msgspec import Struct

from wartable.board.plane import Point
from wartable.engine.views.listings import Listing
from wartable.engine.views.odds import Odds, Risk
from wartable.engine.views.pieces import Token
from wartable.engine.views.tabletop import Forecast, Handling

Look = Literal["range", "target", "base", "rail", "drop", "sea"]


class Shortcut(Struct, frozen=True):
    """A button that gives some answers in a row, as that many clicks would."""

    label: str
    answers: list[str]


class Hint(Struct, frozen=True):
    text: str
    shortcuts: list[Shortcut] = []


class Guide(Struct, frozen=True):
    """Help with a procedure that takes several moves."""

    title: str
    hints: list[Hint]
    steps: list[str] = []
    step: str | None = None  # the present one


class Pick(Struct, frozen=True):
    """Something to toggle when the answer is a group. Two alike markers are two picks with one id."""

    id: str
    label: str
    counter: str | None = None
    token: Token | None = None
    answer: str | None = None  # for a group too large to list: toggling sends this, and the question comes again
    on: bool = False  # with `answer`: it is in the group now
    barred: str | None = None  # why it cannot join the group as it stands


class Choice(Struct, omit_defaults=True):
    """One option and where it is on the board. With no counter, hex, box or picks it is a button."""

    id: str
    label: str
    counter: str | None = None
    hex: str | None = None  # several choices may share a hex: they differ in path
    across: str | None = None  # with `hex`, a hexside
    box: str | None = None
    look: Look | None = None  # how to shade the hex, if not as plain reach
    unsupplied: bool = False  # as things stand, the unit would be cut off there
    along: list[str] = []  # the prompt's companions that can go there too
    path: list[str] = []  # from the unit's own hex
    cost: str | None = None  # as shown on its hex: movement points, or a risk
    waypoint: str | None = None  # the answer that goes there and keeps the move open
    picks: list[str] = []  # sorted; the group of picks that this choice stands for
    token: Token | None = None
    odds: Odds | None = None
    spot: Point | None = None  # where it leads on an open table
    forecast: Forecast | None = None
    note: str | None = None  # what will or may follow
    warning: str | None = None  # to be confirmed once before sending
    ends_phase: bool = False
    final: bool = False  # cannot be undone
    risks: list[int] = []  # places in the prompt's risks
    notch: str | None = None  # its short name on the prompt's dial
    seldom: bool = False  # it is kept in the menu
    like: str = ""  # choices that share this can all be undone, or none can


class Prompt(Struct):
    """The question put to the viewer. `unit:ID` or `hex:NNNN` sent for anything else brings the reason why not."""

    kind: str
    text: str
    rule: str
    asks_for: Literal["unit", "hex", "hexside", "picks", "button", "point"]
    choices: list[Choice]
    picks: list[Pick] = []
    suggested: str | None = None  # the choice to start from
    counter: str | None = None  # the unit that the question is about
    hex: str | None = None  # where to look
    across: str | None = None
    companions: list[str] = []  # counters that may go along: "+ID" is added to the answer for each that does
    extras: list[Choice] = []  # always open and seldom wanted, such as a cease-fire offer; not among the options
    supply_check: bool = False  # what the viewer does now decides which of its units will be cut off
    tentative: bool = False  # the last answers only selected something: a click elsewhere undoes them
    secret: bool = False  # the other player must not see this question
    handling: Handling | None = None  # on an open table
    box: str | None = None  # where to look, in place of `hex`
    risks: list[Risk] = []  # which its choices share
    dial: str = ""  # what the choices that have a notch differ in: one is set, and one button sends it
    guide: Guide | None = None
    listing: Listing | None = None  # the choices or picks as a table
    branch: str | None = None  # that it wholly belongs to; the engine fills it in
