"""Positions of the advanced game for the nations and their reinforcements, with made-up groups and charts."""

from collections import Counter

from tests.taiwan import positions, waters

COLUMNS = (
    "group,units,supply,cruise_missiles,airmobile,sea_transport,us_sof,korea_number,r_number,budget_units,last_bct"
)
SCHEDULE = "scenario,first_turn,last_turn,segment,kind,item,count,entry_edge,mp_left,needs"
# Each posture gives another level in each scenario, and each nation has its own UN modifiers.
POSTURES = """nation,posture,strategic_surprise,tactical_surprise,extended_reinforcements,un_drm
us,passive,0,1,2,-3
us,moderate,1,2,3,0
us,aggressive,2,3,4,2
japan,passive,1,0,0,-2
japan,moderate,2,1,3,1
japan,aggressive,3,4,4,3"""
WING = "USN-CVN-1 USN-FA18E-1 USN-FA18F-1 USN-FA18F-8 USN-EA18G-1"


def world(units=(), step="call_up", *, groups=(), rows=(), files=(), **more):
    """Turn 2 at US level 4. `groups` gives, for each letter, its turn, its pieces and any points: (2, "USA-82-1").

    A group's Korea number is 4. `rows` are further rows of the schedule, from their first turn on.
    """
    table, schedule = [COLUMNS], [SCHEDULE, "test,16,16,,replacements,PRC,1,,,", *(f"test,{row}" for row in rows)]
    for letter, (turn, ids, *points) in dict(groups).items():
        given = {"group": letter, "units": ids, "korea_number": 4, "budget_units": "", "last_bct": ""} | dict(*points)
        table.append(",".join(str(given.get(column, 0)) for column in COLUMNS.split(",")))
        schedule.append(f"test,{turn},{turn},,group,{letter},1,,,")
    pack = {"groups.csv": "\n".join(table), "schedule.csv": "\n".join(schedule), "postures.csv": POSTURES}
    file = {"rules": "advanced", "forces": "test", "us_level": 4, "fixed_seas": True, "step": step} | more
    return Table(positions.position(dict(units), files=pack | dict(files), **file).game)


def scenario(name, **options):
    return Table(positions.scenario(name, **options).game)


def deployed(name, us_level=4, japan_level=4, **options):
    """A scenario after both sides have set up automatically. Every die is a 4."""
    levels = {"japan_level": japan_level} | ({} if name == "res-nullius" else {"us_level": us_level})
    return scenario(name, **levels, **options).set_up()


class Table(waters.Table):
    DECLINING = (*waters.Table.DECLINING, "pass", "allow", "refuse")

    def set_up(self):
        steps = [*self.state.kit.procedures.steps]
        while steps.index(self.state.step) <= steps.index("wings"):
            self.pass_once()
        return self

    def next_turn(self):
        """To the next weather die, with the default answer to every question."""
        return self.until("weather", self.state.turn + 1)

    def due(self, id):
        """The turn in which a piece is to arrive, if it is coming."""
        due = self.state.due.get(self.number(id))
        return due and due.turn

    def in_play(self, *ids):
        return {id for id in ids if id in self.state.kit.unit_numbers and self.state.in_play(self.number(id))}

    def pieces(self, place=None, **wanted):
        """The counters in play that have these values, and are in the place if one is given."""
        units = [unit for n, unit in enumerate(self.state.kit.units) if self.state.in_play(n)]
        units = [unit for unit in units if all(getattr(unit, key) == value for key, value in wanted.items())]
        return [unit for unit in units if place in (None, self.where(unit.id))]

    def types(self, place=None, **wanted):
        return Counter(unit.type for unit in self.pieces(place, **wanted))

    def air_box(self, id):
        return self.state.air_box(self.number(id))

    @property
    def vp(self):
        return self.state.vp["PRC"], self.state.vp["Allies"]

    @property
    def levels(self):
        return self.state.level("US"), self.state.level("JPN")
