"""`wartable odds`: one combat at a real table."""

from pathlib import Path
from typing import Annotated

import typer

from wartable.cli import odds_words
from wartable.cli.output import AsJson, GameId, print_json, print_table, say
from wartable.engine import registry
from wartable.engine.odds import reckoning
from wartable.engine.odds.fights import Spread
from wartable.engine.odds.forms import OddsForm, OddsInput
from wartable.engine.odds.reckoning import Reckoning
from wartable.errors import WartableError


def odds(
    game: GameId,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[COMBAT] [NAME=VALUE]...", help="Without any, what can be given is listed."),
    ] = None,
    die: Annotated[
        list[int] | None, typer.Option(metavar="FACE", help="A die that you rolled. Repeat it for each, in order.")
    ] = None,
    roll: Annotated[bool, typer.Option("--roll", help="Roll the dice that are not given.")] = False,
    pack: Annotated[Path | None, typer.Option(metavar="PATH", help="Your own components.")] = None,
    as_json: AsJson = False,
) -> None:
    """Work out one combat: every modifier, its rule and the exact chances."""
    title = registry.title(game)
    procedures = reckoning.procedures(title, registry.setup(game, pack=pack).pack)
    forms = [each.form for each in procedures.values()]
    form, inputs = odds_words.combat(forms, words or [])
    if not inputs and not (die or roll):
        shown = [form] if words else forms
        print_json(shown) if as_json else _list(title.id, shown, forms)
        return
    try:
        found = reckoning.reckon(procedures[form.id], odds_words.values(form, inputs, forms), die or (), roll)
    except WartableError as error:
        raise WartableError(f"{error}\n`wartable odds {title.id} {form.id}` lists what can be given") from None
    print_json(found) if as_json else _print(found, bool(die))


def _list(game: str, shown: list[OddsForm], forms: list[OddsForm]) -> None:
    for form in shown:
        say(f"{form.id}: {form.help}", style="bold")
        for input in form.inputs:
            _describe(input, "  ", "=")
            for n, part in enumerate(input.parts):
                _describe(part, "      ", ":" if n else "")
        say(f"wartable odds {game} {'' if form is forms[0] else f'{form.id} '}{form.example}", lead="For example: ")
        say()
    say("A unit's details follow it after commas, and several units are joined by + or given one by one.")
    say("Add --die FACE for each die that you rolled, or --roll.")


def _describe(input: OddsInput, indent: str, sign: str) -> None:
    """With no sign, it is the value that an entry begins with."""
    ids = [choice.id for choice in input.choices]
    shape = {"number": "N", "choice": "WORD", "list": "...", "flag": ""}[input.kind]
    name = f"{input.id}{sign * bool(shape)}{shape}" if sign else shape
    values = {
        "number": f"{input.low} to {input.high}",
        "choice": ", ".join(ids),
        "list": f"up to {input.high}" * (input.high > 1),
        "flag": "",
    }[input.kind]
    usual = "needed" * bool(sign) if input.needed else f"default {input.default}" * (input.kind in ("number", "choice"))
    limits = "; ".join(filter(None, (values, usual)))
    words = f"{input.label} ({input.rule}){': ' * bool(limits)}{limits}. {input.help}"
    say(words.strip(), lead=f"{indent}{name} ".ljust(27))


def _print(found: Reckoning, resolving: bool) -> None:
    say(found.headline, style="bold")
    rows = []
    for each in found.sums:
        if each.addends:
            rows += [[each.title, each.total, ""], *([f"  {one.label}", one.value, one.rule] for one in each.addends)]
    if rows:
        say()
        print_table(["", "", "Rule"], rows)
    for spread in found.chances:
        say()
        _print_chances(spread)
    if found.notes or found.house:
        say()
    for words in (*found.notes, *found.house):
        say(words)
    if found.outcome or (resolving and found.dice):
        say()
        say(", ".join(str(cast.face) for cast in found.dice if cast.face is not None), lead="Rolled: ", style="bold")
    for said in found.outcome:
        say(f"{said.text.removesuffix('.')} ({said.rule}).", style="bold")
        for words in said.detail:
            say(words, lead="  ")
    if resolving and found.dice and (last := found.dice[-1]).face is None:
        say(f"{last.label} ({last.rule}). Add another --die, or --roll.", lead="Next die: ")


def _print_chances(spread: Spread) -> None:
    by_die = any(each.rolls for each in spread.prospects)
    rows = [
        [
            each.code,
            *[odds_words.runs(each.rolls)] * by_die,
            each.fraction,
            f"{each.chance:.1%}",
            each.meaning,
            each.rule,
        ]
        for each in spread.prospects
    ]
    print_table([spread.title, *["Roll"] * by_die, "Chance", "", "Meaning", "Rule"], rows)
