"""From a recipe to a plan, step by step."""

from wartable.mapmaker import countries, labels, marking, places, rivers, routes, sides, terrain
from wartable.mapmaker.earth import Earth
from wartable.mapmaker.plan import Plan
from wartable.mapmaker.recipe import Recipe


def follow(recipe: Recipe, earth: Earth) -> Plan:
    plan = Plan(recipe, earth)
    marking.check_keys(plan)
    terrain.flood(plan)
    terrain.classify(plan)
    countries.claim(plan)
    sides.divide(plan)
    places.site_listed(plan)
    marking.override_ground(plan)
    sides.absorb_enclaves(plan)
    sides.check(plan)
    if recipe.finds("places"):
        places.site_largest(plan)
        places.equip(plan)
    rivers.lay(plan)
    rivers.find_waters(plan)
    routes.lay(plan)
    marking.mark(plan)
    marking.find_spots(plan)
    labels.letter(plan)
    return plan
