"""What a draft is edited with, and the reading of its values, which may be anything that a browser sends."""

from collections.abc import Iterable, Mapping
from typing import get_args

from msgspec.structs import replace

from wartable.engine.drafts import Brush, Detail, Palette, Template, Values
from wartable.engine.forms import BlankChoice
from wartable.engine.wording import capital
from wartable.games.ww3 import lists
from wartable.games.ww3.events.wording import PHASES
from wartable.games.ww3.ground.features import HIGH, FeatureKind, Layout
from wartable.games.ww3.kit import Kit
from wartable.games.ww3.kit.charts import GRADES, SEASONS, ZONES
from wartable.games.ww3.kit.makes import TRAITS, Make
from wartable.games.ww3.opening import OPTIONAL
from wartable.games.ww3.rules import battlefield, roster
from wartable.games.ww3.ruleset import Ww3Rules
from wartable.games.ww3.sides import NAMES, SIDES
from wartable.games.ww3.state import TURN, Army, State
from wartable.games.ww3.view import position

KINDS: tuple[FeatureKind, ...] = get_args(FeatureKind)
STATUS = {
    "pinned": "Pinned",
    "repulsed": "Repulsed",
    "hit": "Pinned or repulsed since its last turn",
    "fire": "Shows FIRE",
    "has_fired": "Has fired",
    "dug_in": "Dug in",
    "moved": "Has moved",
    "marched": "Has marched",
    "unloaded": "Has unloaded",
    "done": "Has finished its turn",
}
AWAY = {"reserve": "Off the table", "station": "On station", "destroyed": "Destroyed", "gone": "Has left play"}
TABLE, TERMS, IN_PLAY = "Table and conditions", "Terms", "In mid-battle"


def _choices(named: Mapping[str, str] | Iterable[str]) -> list[BlankChoice]:
    if isinstance(named, Mapping):
        return [BlankChoice(id, label) for id, label in named.items()]
    return [BlankChoice(id, id.replace("_", " ").capitalize()) for id in named]


def _side(id: str, label: str, heading: str = TERMS, optional: bool = False, help: str = "") -> Detail:
    return Detail(id, label, "choice", _choices(NAMES), optional=optional, help=help, heading=heading)


def _army(side: str) -> list[Detail]:
    id, heading, works = side.lower(), f"{side}'s army", "Only the defender has any."
    return [
        Detail(f"{id}_name", "Name", "text", heading=heading),
        Detail(f"{id}_insignia", "Insignia", "text", help="Up to three characters.", heading=heading),
        Detail(f"{id}_zone", "Home climate", "choice", _choices(ZONES), optional=True, heading=heading),
        Detail(f"{id}_dug_in", "Stands that may dig in", "number", high=999, help=works, heading=heading),
        Detail(f"{id}_obstacles", "Obstacles", "number", high=lists.MOST_OBSTACLES, help=works, heading=heading),
    ]


SETTINGS = [
    Detail("title", "Title", "text"),
    Detail("description", "Description", "prose"),
    Detail("turn", "First round", "number", low=1),
    Detail("turns", "Last round", "number", low=1),
    Detail(
        "phase",
        "Phase",
        "choice",
        _choices({phase: PHASES[phase] for phase in TURN}),
        optional=True,
        help="Left empty, with no stand placed, the players deploy their armies.",
    ),
    _side("phasing", "Whose turn", "", True, "Left empty, it is the side that moves first."),
    Detail("width", "Width, in metres", "number", low=3000, high=150_000, heading=TABLE),
    Detail("depth", "Depth, in metres", "number", low=3000, high=75_000, heading=TABLE),
    Detail("zone", "Climate", "choice", _choices(ZONES), optional=True, heading=TABLE),
    Detail("season", "Season", "choice", _choices(SEASONS), optional=True, heading=TABLE),
    Detail("start", "Time of the first round", "text", optional=True, help="Such as 05:30.", heading=TABLE),
    Detail("adverse", "Weather", "choice", _choices(("fair", "adverse")), optional=True, heading=TABLE),
    _side("first", "Moves first"),
    _side("south", "Holds the south edge"),
    _side("defender", "Defender", optional=True, help="It may have field works."),
    _side("wins_at_limit", "Wins after the last round", optional=True, help="Or else the side with smaller losses."),
    Detail("optional", "Optional rules", "many", _choices(OPTIONAL), heading=TERMS),
    *(detail for side in NAMES for detail in _army(side)),
]
STAND = [
    Detail("hq", "Its group's HQ", "flag"),
    Detail("carrier", "Rides in", "text", optional=True, help="The id of a carrier in its group."),
    Detail("away", "Not on the table", "choice", _choices(AWAY), optional=True),
    Detail("status", "Status", "many", _choices(STATUS), heading=IN_PLAY),
    Detail("markers", "Suppression markers", "number", heading=IN_PLAY),
    Detail("spent", "Tactical points spent", "number", heading=IN_PLAY),
    Detail("sorties", "Attacks flown", "number", heading=IN_PLAY),
    Detail("order", "When shot at", "choice", _choices(("reply", "hold", "ask")), optional=True, heading="Orders"),
    Detail("retreat", "When repulsed", "choice", _choices(("auto", "ask")), optional=True, heading="Orders"),
]
GROUP = [
    Detail("name", "Name", "text"),
    Detail("grade", "Grade", "choice", _choices(GRADES)),
    Detail("traits", "Traits", "many", _choices(TRAITS)),
    Detail("command_stand", "The HQ has a command model", "flag"),
    Detail("command_points", "Command points left", "number", heading=IN_PLAY),
    Detail("broken", "Broken", "flag", heading=IN_PLAY),
    Detail("acting", "Has begun its tactical moves", "flag", heading=IN_PLAY),
    Detail("finished", "Has finished them", "flag", heading=IN_PLAY),
]
LEVELS = Detail("levels", "Contours", "number", low=1, high=12, optional=True)
FORM = Detail("form", "Outline", "number", high=999, optional=True, help="0 is a rectangle.")
NEW: Values = {"title": "New battle", "description": "", "turns": 20, "optional": []}
NEW |= {"defender": None, "wins_at_limit": None}


def template_id(side: int, make: Make) -> str:
    return f"{NAMES[side]}/{make.id}"


def bare_state(kit: Kit) -> State:
    state = State(phase="conditions", layout=Layout(zone="temperate"))
    state.kit = kit
    return state


def makes_of(rules: Ww3Rules, side: int) -> list[Make]:
    armoury, entry = rules.kit.armoury, (rules.file.blue, rules.file.red)[side]
    return [*armoury.makes.values(), *(lists.designed(armoury, design) for design in entry.designs)]


def palette(rules: Ww3Rules) -> Palette:
    state = bare_state(rules.kit)
    state.armies = tuple(Army(name) for name in NAMES)
    for side in SIDES:
        roster.enrol(state, side, "", "C", (), [(None, make) for make in makes_of(rules, side)], False)
    templates = [_template(state, n) for n in range(len(state.units))]
    brushes = []
    for kind in KINDS:
        usual, name = battlefield.new_feature(state, kind, (0, 0)), rules.kit.charts.terrain[kind].name
        details = [LEVELS] * (kind in HIGH) + [FORM]
        brushes.append(Brush(kind, name, "patch", details=details, size=(usual.width, usual.depth)))
    return Palette(SETTINGS, brushes, templates, STAND, GROUP, unplaced="Deployed in play, or off the table")


def _template(state: State, n: int) -> Template:
    unit = state.units[n]
    make, counter = unit.make, position.counter(state, state.stands[n], None)
    assert counter.stance
    face = replace(
        counter, name=make.name, label="", box=None, tags=[], detail=[], stance=replace(counter.stance, hq=None)
    )
    lacks = {"carrier": make.kind != "foot", "sorties": make.kind != "aircraft"}
    own = [detail.id for detail in STAND if not lacks.get(detail.id)]
    heading = capital(make.nation)
    id, stands = template_id(unit.side, make), make.kind in lists.ON_GROUND
    return Template(id, heading, face, NAMES[unit.side][0], details=own, arrives=False, stands=stands)


class Filled:
    """A draft's values. One that is missing, or of the wrong kind, is read as if it had been left empty."""

    def __init__(self, values: Values, details: Iterable[Detail]) -> None:
        self._values, self._details = values, {detail.id: detail for detail in details}

    def text(self, id: str) -> str:
        value = self._values.get(id)
        return value.strip() if isinstance(value, str) else ""

    def flag(self, id: str) -> bool:
        return self._values.get(id) is True

    def number(self, id: str, usual: int = 0) -> int:
        value, detail = self._values.get(id), self._details[id]
        return max(detail.low, min(detail.high, value)) if type(value) is int else usual

    def choice(self, id: str) -> str | None:
        return next((each.id for each in self._details[id].choices if each.id == self._values.get(id)), None)

    def many(self, id: str) -> list[str]:
        value, known = self._values.get(id), {each.id for each in self._details[id].choices}
        return [each for each in dict.fromkeys(value) if each in known] if isinstance(value, list) else []
