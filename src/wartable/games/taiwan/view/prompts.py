"""Each kind of question, laid on the board: where its options are and what each would bring."""

from collections.abc import Callable

from wartable.engine.layout import each, lay_out
from wartable.engine.views import Prompt
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view import chores, fights, moves, sailing
from wartable.games.taiwan.view.laying import Asked, look_at

_LAYOUTS: dict[str, Callable[[State, Asked, Prompt], None]] = {
    "season": chores.season,
    "setup": chores.set_up,
    "place": chores.place,
    "mines": chores.mines,
    "weather": chores.weather,
    "refuge": sailing.refuge,
    "interdict": chores.interdict,
    "move": moves.move,
    "destination": moves.destination,
    "lift": moves.lift,
    "lift_party": moves.lift_party,
    "sail": sailing.sail,
    "convoy": sailing.convoy,
    "load": sailing.load,
    "abort": sailing.abort,
    "damage": sailing.damage,
    "rebase": moves.rebase,
    "flee": chores.somewhere,
    "landing": sailing.landing,
    "landing_party": sailing.landing_party,
    "beachhead": sailing.beachhead,
    "attack": fights.attack,
    "attackers": fights.attackers,
    "defenders": fights.defenders,
    "lead": fights.lead,
    "support": fights.support,
    "loss": fights.loss,
    "stand": fights.stand,
    "retreat": fights.retreat,
    "advance": fights.advance,
    "exploit": fights.exploit,
    "clearing": fights.clearing,
    "convert": chores.convert,
    "division": chores.division,
    "arrival": chores.somewhere,
    "fleet": chores.fleet,
    "replace": chores.replace,
    "rebuild": chores.somewhere,
}
KINDS = tuple(_LAYOUTS)


def prompt(state: State, decision: Asked) -> Prompt:
    shown = lay_out(decision, state.now.name)
    for value, choice in each(decision, shown):
        if choice.id.startswith("box:"):
            choice.box = state.kit.label(value)
    _LAYOUTS[decision.kind](state, decision, shown)
    if state.battle and not (shown.hex or shown.box):
        look_at(state, shown, state.battle.tally.place)
    return shown
