"""The questions of denying the seas, of storms, and of ships that are diverted or come early."""

from msgspec.structs import replace

from wartable.engine.layout import each
from wartable.engine.views import Prompt, Risk
from wartable.engine.wording import count
from wartable.games.taiwan.advanced.strikes import denial
from wartable.games.taiwan.kit.tables import total
from wartable.games.taiwan.rules import sea_control
from wartable.games.taiwan.sides import PRC
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view import risks
from wartable.games.taiwan.view.laying import Asked, at_risk, group, look_at, names, say, size
from wartable.games.taiwan.view.questions import rows
from wartable.games.taiwan.view.risks import Reading

CONTROL: dict[str, Reading] = {"prc": ("PRC", "good"), "contested": ("Contested", "poor"), "allied": ("Allied", "bad")}


def _in_stock(state: State, shown: Prompt) -> None:
    shown.text += f" You have {state.missiles[PRC]}"
    shown.suggested = shown.choices[0].id


def deny_passage(state: State, decision: Asked, shown: Prompt) -> None:
    voyage = decision.about
    _in_stock(state, shown)
    look_at(state, shown, voyage.goal)
    for spent, choice in each(decision, shown):
        if risk := risks.passage(state, voyage, spent):
            chances = tuple(replace(each, tone="bad" if each.tone == "good" else "good") for each in risk.chances)
            at_risk(shown, choice, replace(risk, title="Their passage", chances=chances))
        say(choice, "They pass without a roll." * (not choice.risks))


def deny_sea(state: State, decision: Asked, shown: Prompt) -> None:
    area, tables = decision.about, state.kit.tables
    _in_stock(state, shown)
    look_at(state, shown, area)
    for spent, choice in each(decision, shown):
        terms = sea_control.modifiers(state, area) + tables.terms(
            "sea_control", denial=spent * denial.worth(state, area)
        )
        chances = risks.read(tables.chances("sea_control", total(terms)), CONTROL)
        at_risk(shown, choice, Risk("Sea control", "S7.2-a", chances, risks.terms_of(state, "sea_control", terms)))


def divert(state: State, decision: Asked, shown: Prompt) -> None:
    def load(ship: int) -> list[str]:
        return [size(state, state.cargo(ship)) if state.cargo(ship) else rows.NOTHING]

    def spare(ship: int) -> float:
        return state.damage.get(ship, 0) - 2 * state.weight(state.cargo(ship))

    rows.one_of(state, decision, shown, "Divert {}", ("Load",), load, spare)
    for ship, choice in each(decision, shown):
        cargo = state.cargo(ship)
        say(choice, f"Back to the PRC Box: {names(state, cargo)}." * bool(cargo), "It returns undamaged (6.5.1.3-a).")


def ride_out(state: State, decision: Asked, shown: Prompt) -> None:
    staying, go = group(state, decision, shown).chosen, shown.choices[0]
    doomed = [ship for ship in staying if state.damage.get(ship, 0) + 1 >= state.kit.numbers.sinking_damage]
    go.label = f"Keep {count(len(staying), 'ship')} here" if staying else "Run for shelter"
    say(go, "Each takes 1 damage (17.15.1-a)." * bool(staying), "Ships that leave move free, and need no roll.")
    go.warning = f"{names(state, doomed)} would sink (S7.3-a)." if doomed else None


def early_amph(state: State, decision: Asked, shown: Prompt) -> None:
    as_sag, hold = shown.choices
    shown.suggested, support = as_sag.id, state.kit.units[decision.about].faces[-1].support
    say(as_sag, f"It comes now with support {support}, and never carries Marines (18.3.2.3-c).")
    say(hold, f"It comes only if the US rises from level {state.level('US')}.")
