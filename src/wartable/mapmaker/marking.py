"""What the games' rules mark on the ground, and the recipe's last word on each hex."""

import re

import numpy as np
import shapely

from wartable.errors import WartableError
from wartable.mapmaker import sides
from wartable.mapmaker.lattice import pairs
from wartable.mapmaker.legends import IPW, SEA, SHOWDOWN, TAIWAN
from wartable.mapmaker.plan import Plan, known

OWN_KEYS = {"cease_fire": SHOWDOWN, "exit_edge": IPW, "zones": TAIWAN}


def check_keys(plan: Plan) -> None:
    for key, legend in OWN_KEYS.items():
        if getattr(plan.recipe, key) and plan.legend is not legend:
            raise WartableError(f"{key} is only for {legend.game}")


def override_ground(plan: Plan) -> None:
    """Before rivers and routes, which heed it."""
    for hex, override in plan.overrides.items():
        cell = plan.cells[hex]
        if override.terrain and override.terrain != SEA:
            cell.terrain = known(f"hexes.{hex:04d}", override.terrain, plan.legend.colours)
        cell.country = override.country or cell.country
        if override.bank:
            cell.bank = plan.projection.point(override.bank)
            if abs(cell.bank - plan.lattice.centres[hex]) > 1:
                raise WartableError(f"hexes.{hex:04d}: its bank is more than a hex away")


def _mark_zones(plan: Plan) -> None:
    """A zone is its beaches and the sea off them."""
    for zone, names in plan.recipe.zones.items():
        if not re.fullmatch("(west|east)[-_][0-9]+", zone):
            raise WartableError(f"zones: {zone!r} must be named by its side and a number, such as west-1")
        beaches = [plan.hex(f"zones.{zone}", name) for name in names]
        near = {each for hex in beaches for each in plan.lattice.around[hex] if plan.cells[each].sea}
        waters = plan.lattice.groups(hex for hex in near if "prohibited" not in plan.cells[hex].features)
        if not waters or any(plan.cells[hex].sea or not plan.coastal(hex) for hex in beaches):
            raise WartableError(f"zones.{zone}: every beach must be land beside open sea")
        for feature, hexes in (("beach", beaches), ("assault", waters[0])):
            for hex in hexes:
                plan.cells[hex].add(feature)
                plan.cells[hex].zone = zone


def mark(plan: Plan) -> None:
    recipe, legend = plan.recipe, plan.legend
    for hex in plan.land:
        if not plan.in_play(hex) and legend is IPW:
            plan.cells[hex].terrain = "neutral"
        elif not plan.in_play(hex):
            plan.cells[hex].add("prohibited")
        elif (
            recipe.cease_fire
            and recipe.cease_fire[0] <= hex // 100 <= recipe.cease_fire[1]
            and sides.at_front(plan, hex)
        ):
            plan.cells[hex].add("cease_fire")
    for outline in recipe.outlines:
        if outline.kind in legend.features and outline.kind not in legend.colours:
            shape = shapely.Polygon(pairs(plan.projection.course(outline.points)))
            for hex, centre in plan.lattice.centres.items():
                # A place has the features that are listed with it.
                if (
                    plan.in_play(hex)
                    and hex not in plan.places
                    and shapely.contains_xy(shape, centre.real, centre.imag)
                ):
                    plan.cells[hex].add(outline.kind)
    for hex, override in plan.overrides.items():
        for feature in (*override.features, *override.without):
            known(f"hexes.{hex:04d}", feature, legend.features)
        cell = plan.cells[hex]
        cell.add(*override.features)
        cell.features = [feature for feature in cell.features if feature not in override.without]
    _mark_zones(plan)


def find_spots(plan: Plan) -> None:
    """A shore hex's spot is the middle of its land. A route's is a little off centre, so that it winds."""
    chance = np.random.default_rng(4)
    routed = {hex for net in plan.routes.values() for side in net for hex in side}
    steps = np.arange(-12, 13) / 24
    disc = (steps + 1j * steps[:, None]).ravel()
    disc = disc[abs(disc) <= 0.52]
    for hex in plan.land:
        cell = plan.cells[hex]
        if plan.survey.dry[hex] < 0.9:
            ashore = disc[plan.canvas.read(plan.survey.land, cell.spot + disc) > 0.5]
            cell.spot += ashore.mean() if len(ashore) else 0
        elif hex in routed and hex not in plan.places:
            cell.spot += complex(*chance.uniform(-0.11, 0.11, 2)).conjugate()
