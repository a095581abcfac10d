"""The calculator, asked in the command's words or with a form's values."""

import re
from fractions import Fraction

from wartable.cli import odds_words
from wartable.engine import components, registry
from wartable.engine.odds import reckoning

GAMES = "showdown", "ipw", "ww3", "taiwan"


def procedures(game, files=None):
    title = registry.title(game)
    return reckoning.procedures(title, components.pack_with(title, files) if files else title.pack)


def reckon(game, combat, values, dice=()):
    return reckoning.reckon(procedures(game)[combat], values, dice)


def typed(text, *dice, files=None):
    game, *words = text.split()
    known = procedures(game, files)
    forms = [each.form for each in known.values()]
    form, words = odds_words.combat(forms, words)
    return reckoning.reckon(known[form.id], odds_words.values(form, words, forms), dice)


def plainly(text):
    return text.replace("\N{MINUS SIGN}", "-")


def totals(found):
    return {each.title: plainly(each.total) for each in found.sums}


def chances(found, spread=0):
    summed = {}
    for each in found.chances[spread].prospects:
        summed[each.code] = summed.get(each.code, 0) + Fraction(each.fraction)
    assert sum(summed.values()) == 1
    return {code: str(chance) for code, chance in summed.items()}


def cited(text):
    return set(re.findall(r"\b(?:S?\d+(?:\.\d+)+|CRT|[a-z]{4,})-[a-z]\b(?![-\w])", text))
