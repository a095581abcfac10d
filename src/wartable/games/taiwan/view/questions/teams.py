"""The questions of special forces and electronic detection."""

from collections.abc import Callable

from wartable.engine.layout import each
from wartable.engine.views import Prompt, Risk
from wartable.games.taiwan.advanced.strikes import odds, shots, special_forces
from wartable.games.taiwan.advanced.strikes.special_forces import Errand, Roll
from wartable.games.taiwan.kit.tables import total
from wartable.games.taiwan.missions import Target
from wartable.games.taiwan.sides import PRC
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view import risks
from wartable.games.taiwan.view.laying import Asked, at_risk, say
from wartable.games.taiwan.view.questions import rows
from wartable.games.taiwan.view.questions import targets as listing
from wartable.games.taiwan.view.questions.targets import Appraisal
from wartable.games.taiwan.view.risks import Reading

PURPOSES = {
    "raid": "A raid damages a fixed target, an air defence track or something detected (S20.2.3-a).",
    "recon": "Reconnaissance detects a unit, and marks it for strikes at \N{MINUS SIGN}{marker} (S20.2.1-a).",
    "targeting": "Targeting marks a fixed or detected target for strikes at \N{MINUS SIGN}{marker} (S20.2.2-a).",
}
SURVIVAL: dict[str, Reading] = {"survives": ("Comes back", "good"), "eliminated": ("Lost", "bad")}


def _purpose(state: State, errand: Errand) -> str:
    return PURPOSES[errand.task].format(marker=special_forces.marker_of(state, errand.team))


def team(state: State, decision: Asked, shown: Prompt) -> None:
    for errand, choice in each(decision, shown):
        if errand:
            say(choice, _purpose(state, errand))
    if state.step == special_forces.FIRST_WAVE:
        shown.text += ". None is lost in this first wave, and all can go again (18.3.4-l)"


def _survival(state: State, errand: Errand, target: Target) -> tuple[Risk | None, float]:
    if state.step == special_forces.FIRST_WAVE:
        return None, 0
    terms = special_forces.survival_terms(state, errand, target)
    found = state.kit.tables.chances("survival", total(terms))
    risk = Risk("The team", "S20.2.4-a", risks.read(found, SURVIVAL), risks.terms_of(state, "survival", terms))
    return risk, found.get("eliminated", 0)


def _outcome(state: State, errand: Errand, target: Target, roll: Roll) -> tuple[Risk, list[str], float]:
    found, (name, _, rule) = special_forces.chances(state, roll), special_forces.ERRANDS[errand.task]
    if errand.task == "raid":
        damage = {shots.DAMAGE[result]: chance for result, chance in found.items()}
        risk = listing.damage_risk(state, target, damage, name, rule, risks.terms_of(state, roll.table, roll.terms))
        return risk, listing.figures(damage), odds.mean(damage)
    success = 1 - found.get("-", 0)
    readings: dict[str, Reading] = {"yes": ("Marked", "good"), "no": ("Fails", "bad")}
    return Risk(name, rule, risks.read({"yes": success, "no": 1 - success}, readings)), [rows.percent(success)], success


def appraiser(state: State, errand: Errand) -> Callable[[Target], Appraisal]:
    def appraise(target: Target) -> Appraisal:
        roll = special_forces.roll_for(state, errand.task, target)
        assert roll
        (risk, figures, rank), (survival, lost) = (
            _outcome(state, errand, target, roll),
            _survival(state, errand, target),
        )
        note = listing.effect(state, target) if errand.task == "raid" else _purpose(state, errand)
        return Appraisal([*figures, rows.percent(lost)], rank, [risk, survival], note)

    return appraise


def team_target(state: State, decision: Asked, shown: Prompt) -> None:
    errand = decision.about
    verb = {"raid": "Raid", "recon": "Look for", "targeting": "Mark"}[errand.task]
    heads, key = (
        ((*listing.HEADS, "Lost"), "The chance of any damage, the mean damage, and the chance of losing the team.")
        if errand.task == "raid"
        else (("Marks", "Lost"), "The chance of success, and of losing the team.")
    )
    listing.lay_out(state, decision, shown, verb, appraiser(state, errand), heads, key)
    shown.tentative = True
    if errand.task != "raid":
        for choice in shown.choices:
            choice.warning = None


def listen(state: State, decision: Asked, shown: Prompt) -> None:
    found = state.kit.tables.chances("electronic", 0, "prc" if state.actor == PRC else "allied")
    readings: dict[str, Reading] = {"D": ("Detected, and open to strikes", "good"), "-": ("Not found", "poor")}

    def support(hq: int) -> int:
        return max(state.face(hq).attack, state.face(hq).defence)

    def figures(hq: int) -> list[str]:
        return [str(support(hq)), str(state.face(hq).reach)]

    rows.one_of(state, decision, shown, "Listen for {}", ("Supp.", "Range"), figures, support)
    for choice in shown.choices:
        at_risk(shown, choice, Risk("Electronic detection", "S21.3-a", risks.read(found, readings)))
