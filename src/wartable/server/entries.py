"""A scenario as the lobby offers it."""

from wartable.engine.rules import Setup, Switch
from wartable.server.messages import OptionEntry, ScenarioEntry


def scenario_entry(setup: Setup) -> ScenarioEntry:
    """One that is not the game's own is offered the options of the one that it is like."""
    title, name, rules = setup.title, setup.scenario.name, setup.rules
    like = name if name in title.scenarios else rules.options_like
    options = [
        _option_entry(id, switch, name)
        for id, switch in title.options.items()
        if not like or like in (switch.scenarios or title.scenarios)
    ]
    return ScenarioEntry(name, rules.scenario_title, rules.scenario_description, options, rules.board().house)


def _option_entry(id: str, switch: Switch, scenario: str) -> OptionEntry:
    values = list(dict.fromkeys((switch.default_means.get(scenario, switch.values[0]), *switch.values[1:])))
    return OptionEntry(
        id, switch.label, switch.description, values, switch.span, switch.group, dict(switch.sets), switch.price
    )
