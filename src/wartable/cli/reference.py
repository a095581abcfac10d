"""`wartable games` and `wartable rules`: what can be played, and by which rules."""

from itertools import groupby
from typing import Annotated

import typer

from wartable.cli.output import AsJson, GameId, print_json, print_table, say
from wartable.engine import registry
from wartable.engine.reference import reference
from wartable.engine.views import Reference, RuleText
from wartable.errors import WartableError
from wartable.packs.words import not_one_of

DORMANT = " (Enforced, but the game's own components never call on it.)"

OURS = {
    "derived": "[Our reconstruction, derived from the printed rules] ",
    "public": "[Our reconstruction, from public sources] ",
    "house": "[House rule] ",
}


def games(as_json: AsJson = False) -> None:
    """List the games that can be played."""
    titles = registry.titles().values()
    if as_json:
        fields = ("id", "title", "description", "sides", "scenarios")
        print_json(
            [
                {field: getattr(title, field) for field in fields}
                | {"options": {name: switch.values for name, switch in title.options.items()}}
                for title in titles
            ]
        )
    else:
        rows = [[t.id, t.title, ", ".join(t.sides), ", ".join(t.scenarios), t.description] for t in titles]
        print_table(["Id", "Title", "Sides", "Scenarios", "About"], rows)
        for title in titles:
            if title.options:
                say(f"Options of {title.id}, each with its default first:", style="bold")
            for name, switch in title.options.items():
                only = f" Only in {', '.join(switch.scenarios)}." if switch.scenarios else ""
                span = [f"{switch.span[0]}..{switch.span[1]}"] if switch.span else []
                values = "|".join([*map(registry.spelt, switch.values), *span])
                price = f" VP: {switch.price.points} to {switch.price.side}." if switch.price else ""
                say(f"{name}={values}: {switch.description}{price}{only}", lead="  ")


def rules(
    game: GameId,
    id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="A rule (8.3-a) or a section (8.3, 8, morale).")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print a game's rule reference, or part of it, with rulings."""
    shown = reference(registry.title(game))
    if id is not None:
        shown = _part(shown, id)
    if as_json:
        print_json(shown)
        return
    width = max(len(rule.id) for rule in shown.rules) + 2
    for heading, section in groupby(shown.rules, lambda rule: f"{rule.section} {rule.title}"):
        say(heading, style="bold")
        for rule in section:
            say(_worded(rule), lead=f"  {rule.id:<{width}}")
        say()
    for ruling in shown.rulings:
        say(f"Ruling {ruling.number}: {ruling.title} ({', '.join(ruling.rules)})", style="bold")
        say(ruling.text, lead="  ")
        say()


def _worded(rule: RuleText) -> str:
    text = OURS.get(rule.provenance, "") + rule.text + DORMANT * rule.dormant
    if rule.rulings:
        text += f" See {'rulings' if len(rule.rulings) > 1 else 'ruling'} {', '.join(map(str, rule.rulings))}."
    return text


def _part(whole: Reference, id: str) -> Reference:
    """One rule, or a section with those beneath it. Chapter 8 may be written 8 or 8.0."""
    wanted = id.strip().lower()
    within = wanted.rstrip(".").removesuffix(".0") + "."
    chosen = [rule for rule in whole.rules if rule.id.lower() == wanted]
    chosen = chosen or [rule for rule in whole.rules if f"{rule.section.lower()}.".startswith(within)]
    if not chosen:
        known = [*(rule.section for rule in whole.rules), *(rule.id for rule in whole.rules)]
        raise WartableError(f"The rule or section {not_one_of(id, known)}")
    numbers = {number for rule in chosen for number in rule.rulings}
    return Reference(chosen, [ruling for ruling in whole.rulings if ruling.number in numbers])
