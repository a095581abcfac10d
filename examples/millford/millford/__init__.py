"""Millford, an invented game. Its places and armies are fiction."""

from wartable.toolkit import HexGame, register


class Millford(HexGame):
    id = "millford"
    title = "Millford"
    description = "Two invented duchies fight over three river towns."
    credit = "Millford is fiction, written as an example."
    sides = ("Amber", "Slate")
    colours = ("#d9952b", "#4b6584")
    scenarios = ("crossing",)
    phases = ("movement", "combat")
    ratings = ("strength", "speed")
    effects = ("cost", "cover")

    async def movement(self):
        able = [unit for unit in self.fresh() if self.exits(unit)]
        if unit := await self.ask_unit("move", "Choose a unit to move.", able, or_end=True):
            routes = self.reach(unit, unit["speed"], lambda here, there: self.step(unit, here, there))
            goal = await self.ask_hex("move", f"Move {unit.name}.", routes, unit)
            self.move("move", unit, routes[goal])
            self.spent.append(unit.id)
            self.occupy(unit)

    async def combat(self):
        able = [unit for unit in self.fresh() if self.foes(unit, self.at[unit.id])]
        if unit := await self.ask_unit("attack", "Choose a unit to attack with.", able, or_end=True):
            needs = {self.at[foe.id]: self.need(unit, foe) for foe in self.foes(unit, self.at[unit.id])}
            notes = {hex: f"Hits on {need} or more" for hex, need in needs.items()}
            hex = await self.ask_hex("attack", f"Choose a target for {unit.name}.", notes, unit)
            foe, die = self.units_in(hex)[0], await self.roll("attack")
            self.report("attack", f"{unit.name} attacks {foe.name}, needs {needs[hex]} and rolls {die}.", hex, [die])
            self.spent.append(unit.id)
            if die >= needs[hex]:
                await self.hit(foe, badly=die >= needs[hex] + 2)

    async def hit(self, unit, badly):
        refuges = [hex for hex in self.exits(unit) if not self.foes(unit, hex)]
        if badly or not refuges:
            self.eliminate("hit", unit)
        else:
            hex = await self.ask_hex("hit", f"Retreat {unit.name}.", refuges, unit, side=unit.side)
            self.move("hit", unit, hex, "retreats")
            self.occupy(unit)

    def fresh(self):
        return [unit for unit in self.units(self.side) if unit.id not in self.spent]

    def foes(self, unit, hex):
        return [foe for foe in self.units(self.enemy(unit.side)) if self.at[foe.id] in self.neighbours(hex)]

    def step(self, unit, here, there):
        halted = here != self.at[unit.id] and self.foes(unit, here)
        return None if halted or self.units_in(there) else self.cost(here, there)

    def cost(self, here, there):
        return max(1, self.effect("cost", there, here))

    def exits(self, unit):
        here = self.at[unit.id]
        empty = [hex for hex in self.neighbours(here) if not self.units_in(hex)]
        return [hex for hex in empty if self.cost(here, hex) <= unit["speed"]]

    def need(self, unit, foe):
        return 4 + foe["strength"] - unit["strength"] + self.effect("cover", self.at[foe.id], self.at[unit.id])

    def occupy(self, unit):
        if self.at[unit.id] in self.control:
            self.control[self.at[unit.id]] = unit.side

    def score(self, side):
        return 2 * list(self.control.values()).count(side) + len(self.lost(self.enemy(side)))

    def worth(self, side):
        goals = [hex for hex, holder in self.control.items() if holder != side] or self.control
        far = sum(min(self.distance(self.at[unit.id], hex) for hex in goals) for unit in self.units(side))
        return self.score(side) - self.score(self.enemy(side)) - far / 10


GAME = register(Millford)
