"""What a scenario of Indo-Pakistani Wars is edited with."""

from collections.abc import Iterable, Mapping

from wartable.engine.drafts import Brush, Detail, Palette, Template
from wartable.engine.scenario_drafts import HEADLINE, POSITION, choices, words
from wartable.engine.views import Box
from wartable.games.ipw.boxes import BOX_NAMES, ELIMINATED
from wartable.games.ipw.drafting import objectives
from wartable.games.ipw.kit import Kit
from wartable.games.ipw.kit.counters import Make
from wartable.games.ipw.kit.forces import SETUPS, Posting
from wartable.games.ipw.kit.nations import ERAS
from wartable.games.ipw.kit.ratings import AIR, LAND, ratings_of
from wartable.games.ipw.sides import INDIA, PAKISTAN, SIDE_OF, SIDES, Nation
from wartable.games.ipw.state import SEGMENT_NAMES, STATUS_NAMES
from wartable.games.ipw.view.charts import boxes
from wartable.games.ipw.view.counters import plain
from wartable.packs.pack import Pack

FEATURES = {
    "airfield": "Airfield",
    "port": "Port",
    "oil": "Oil field",
    "installation": "Installation",
    "kashmir": "Kashmir",
    "exit_edge": "Exit to Central India",
}
PREFIXES = {"India": "IN", "Pakistan": "PK", "Mukti Bahini": "MB", "Azad Kashmir": "AK", "USA": "US", "USSR": "SU"}
TERMS, DAMAGE = "The war", "Damage"


def kind_id(nation: Nation, make: Make) -> str:
    return f"{nation}: {make.id}"


def kinds(pack: Pack, kit: Kit, postings: Iterable[Posting]) -> dict[str, tuple[Nation, Make]]:
    """Each class for the nations that have it in any set-up. India and Pakistan share theirs, and any that is spare."""
    makes = kit.tables.makes
    rows = [row for name in (*SETUPS, "intervention") for row in pack.table(f"setup_{name}.csv", "nation", "class")]
    used = {(row.word("nation", SIDE_OF), row.word("class", makes)) for row in rows}
    foreign = {id for nation, id in used if nation in ("USA", "USSR", "Russia")}
    used |= {(side, id) for side in SIDES for id in makes if id not in foreign}
    used |= {(posting.nation, posting.make.id) for posting in postings}
    return {
        kind_id(nation, make): (nation, make)
        for nation in SIDE_OF
        for id, make in makes.items()
        if (nation, id) in used
    }


def palette(kit: Kit, kinds: Mapping[str, tuple[Nation, Make]]) -> Palette:
    key = kit.tables.key
    brushes = [Brush(id, words(id), "terrain") for id in key if key[id].kind == "hex"]
    brushes += [Brush(id, words(id), "feature") for id in key if key[id].kind == "overlay" and id != "city"]
    brushes += [Brush(id, name, "feature") for id, name in FEATURES.items()]
    brushes += [Brush(id, words(id), "river" if "river" in id else "line") for id in key if key[id].kind == "hexside"]
    brushes += [Brush(id, words(id), "route") for id in key if key[id].kind == "route"]
    return Palette(
        settings=SETTINGS,
        brushes=[*brushes, Brush("town", "Town", "place"), Brush("city", "City", "place", feature="city")],
        templates=[_template(id, *kind) for id, kind in kinds.items()],
        unit_details=UNIT_DETAILS,
        countries=[PAKISTAN, INDIA],
        boxes=[*boxes(kit).values(), Box(BOX_NAMES[ELIMINATED], "", "11.0-a", "Units that are out of the game")],
        unplaced="Not placed",
        bridge="bridge",
        border="border",
    )


def _template(id: str, nation: Nation, make: Make) -> Template:
    ratings, name = ratings_of(make), words(make.id)
    return Template(
        id,
        f"{nation}, aircraft" if make.domain == "air" else nation,
        plain(id, name, nation, make, False, make.standoff),
        prefix=PREFIXES.get(nation, "RU"),
        values={**ratings, "name": name},
        details=["name", *ratings, "after_d_day", *["reacts"] * (make.domain == "land"), "status"],
    )


UNIT_DETAILS = [
    Detail("name", "Name", "text"),
    *(Detail(name, words(name), "number", low=int(name == "radius"), heading="Ratings") for name in (*LAND, *AIR)),
    Detail(
        "after_d_day",
        "Turns after D-Day",
        "number",
        optional=True,
        help="With a figure, it comes only if its side calls in its superpower.",
        heading=TERMS,
    ),
    Detail("reacts", "May react, whatever its kind", "flag", heading=TERMS),
    Detail("status", "Its state", "many", choices(STATUS_NAMES.keys()), heading=POSITION),
]
SETTINGS = [
    *HEADLINE,
    Detail("turn", "Turn", "number", low=1),
    Detail("turns", "Last turn", "number", low=1),
    Detail("first", "First player", "choice", choices(SIDES)),
    Detail("era", "Era", "choice", choices(ERAS), help="It settles doctrine, reaction and maintenance."),
    *objectives.DETAILS,
    *(
        Detail(f"points.{side}", f"{side}'s other points", "number", [], -999, 999, True, "", "Objectives")
        for side in SIDES
    ),
    Detail("start", "First day", "text", optional=True, help="Such as 1971-12-03.", heading=TERMS),
    Detail("year", "Year", "number", low=1900, high=2999, optional=True, help="It settles the weapons.", heading=TERMS),
    Detail("kashmir_only_until", "Confined to Kashmir until turn", "number", heading=TERMS),
    Detail("intervened", "Whose superpower is in", "many", choices(SIDES), heading=TERMS),
    Detail("d_day", "D-Day", "number", help="The turn on which the first came in; 0 for this one.", heading=TERMS),
    Detail("phasing", "Player turn", "choice", choices(SIDES), optional=True, heading=POSITION),
    Detail("impulse", "Impulse", "number", low=1, high=3, heading=POSITION),
    Detail("segment", "Segment", "choice", choices({str(id): n for id, n in SEGMENT_NAMES.items()}), heading=POSITION),
    *(Detail(id, words(id), "hexes", heading=DAMAGE) for id in ("interdicted", "destroyed", "contaminated")),
]
