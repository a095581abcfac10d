"""A pack for the rule tests, so that none depends on the house values that ship.

The map is 19 lines of 19 clear hexes, 0101 to 1919. Pakistan is the west, up to xx12, and India the east.
Line 10 runs west to east through 1010, whose neighbours are:

       1109  1110
    1009  1010  1011
       0909  0910
"""

TERRAIN = """terrain,kind,move_cost,crt_row
clear,hex,1,clear
rough,hex,2,city_rough_river
jungle,hex,3,clear
mountain,hex,3,mountain
city,hex,1,city_rough_river
sea,hex,prohibited,clear
town,overlay,+0,town
village,overlay,+1,
fortification,overlay,+0,
cease_fire,overlay,1d6,
prohibited,overlay,prohibited,
road,hexside,0.5,
trail,hexside,1,
river,hexside,+1,city_rough_river
bridge,hexside,0.5,bridge
demolished_bridge,hexside,+1,city_rough_river
temporary_bridge,hexside,+0,
minefield,hexside,+0,
cliff,hexside,prohibited,
"""

# Name, how many, type, class, full face, depleted face, traits. The ids are IN-INF1, IN-INF2 and so on.
COUNTERS = (
    ("IN-INF", 6, "infantry", "leg", "3-4-3", "2-2-3", ""),
    ("IN-ARM", 3, "armor", "mobile", "6-5-6", "3-2-6", ""),
    ("IN-BDE", 1, "armor", "mobile", "2-2-7", "", ""),
    ("IN-MEC", 2, "mechanized", "mobile", "4-4-10", "2-2-10", ""),
    ("IN-MTN", 2, "mountain", "leg", "4-4-3", "2-2-3", ""),
    ("IN-ENG", 2, "engineer", "mobile", "1-2-4", "", ""),
    ("IN-SAM", 2, "sam", "mobile", "0-1-4", "", ""),
    ("IN-CDO", 1, "infantry", "mobile", "1-1-6", "", "commando"),
    ("IN-RGR", 1, "infantry", "leg", "1-1-3", "", "commando"),
    ("PA-INF", 6, "infantry", "leg", "2-4-3", "1-2-3", ""),
    ("PA-ARM", 2, "armor", "mobile", "5-3-6", "3-2-6", ""),
    ("PA-BDE", 1, "armor", "mobile", "2-2-6", "", ""),
    ("PA-MEC", 1, "mechanized", "mobile", "2-3-8", "1-2-8", ""),
    ("PA-GAR", 1, "infantry", "leg", "1-3-2", "1-2-2", ""),
    ("PA-SAM", 2, "sam", "leg", "0-1-2", "", ""),
    ("PA-MAR", 1, "infantry", "leg", "2-4-3", "1-2-3", "seaborne"),
)
SAM_RANGE = 3

MARKERS = """side,type,value,count,bombard_range,sam_target
India,artillery,2,3,2,no
India,artillery,3,2,2,no
India,aircraft,3,2,any,yes
India,aircraft,5,2,any,yes
India,artillery,6,1,2,no
Pakistan,artillery,1,4,2,no
Pakistan,aircraft,2,2,any,yes
Pakistan,aircraft,4,2,any,yes
Pakistan,artillery,6,2,2,no
"""

# Each row's first differential. At -1 the five rows give columns 1 to 5, and at +2 columns 4 to 8.
ROWS = {"mountain": -1, "city_rough_river": -2, "town": -3, "bridge": -4, "clear": -5}
PRINTED_DIE_1 = ("(A)", "A3", "A2", "NE", "Ex", "Ex", "D2", "D2", "D2", "D3", "De", "De")

MAP = """title = "Test"
km_per_hex = 26
grid = { orientation = "pointy", step_a = [0, -0.866], step_b = [1, 0], odd_shift = [0.5, 0] }
picture = { left = 0, top = -18, width = 21, height = 18 }
"""


def files(ground, sides, allotments, result):
    hexes = [
        (hex, *ground.get(hex, "clear").partition(" ")[::2], "Pakistan" if place <= 12 else "India")
        for line in range(1, 20)
        for place in range(1, 20)
        for hex in [f"{line:02}{place:02}"]
    ]
    hexsides = [(*side.split("-"), kind) for side, kinds in sides.items() for kind in kinds.split()]
    cells = [
        (die, column, result or PRINTED_DIE_1[max(0, column - die)]) for die in range(1, 7) for column in range(1, 13)
    ]
    return {
        "terrain.csv": TERRAIN,
        "support_markers.csv": MARKERS,
        "counters.csv": _counters(),
        "crt.csv": _table("die,column,result", cells),
        "crt_columns.csv": _columns(),
        "turn_track.csv": _table(
            "turn,india_markers,pakistan_markers", [(turn, *box) for turn, box in enumerate(allotments, 1)]
        ),
        "map/map.toml": MAP,
        "map/hexes.csv": _table("hex,terrain,features,country", hexes),
        "map/hexsides.csv": _table("hex_a,hex_b,kind", hexsides),
        "map/places.csv": "name,hex,kind\n",
        "map/labels.csv": "text,kind,x,y,angle\n",
    }


def _table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def _counters():
    header = "id,side,type,size,class,attack,defense,move,steps,depleted_attack,depleted_defense,depleted_move"
    rows = [
        (
            f"{name}{n}",
            "India" if name.startswith("IN") else "Pakistan",
            type,
            "division" if depleted else "brigade",
            kind,
            *full.split("-"),
            2 if depleted else 1,
            *(depleted or "--").split("-"),
            *(("no", SAM_RANGE) if type == "sam" else ("yes", "")),
            traits,
        )
        for name, count, type, kind, full, depleted, traits in COUNTERS
        for n in range(1, count + 1)
    ]
    return _table(f"{header},zoc,sam_range,traits", rows)


def _columns():
    rows = []
    for name, first in ROWS.items():
        brackets = [*((d, d) for d in range(first, 2)), (2, 3), (4, 5), (6, 7), (8, 9), (10, "")]
        rows += [(name, column, *bracket) for column, bracket in enumerate(brackets, 1)]
    return _table("row,column,min_differential,max_differential", rows)
