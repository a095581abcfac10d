"""Steps a second of processor time in the research environments, with random legal actions. Resets are included."""

import argparse
import time
from random import Random

import pyspiel

import wartable
import wartable.envs.openspiel
from wartable.envs.pettingzoo import env


def pettingzoo(game, scenario, seconds, observe, planes):
    table, random, steps = env(game, scenario, planes=planes), Random(1), 0
    table.reset(seed=1)
    table.last()
    began = time.process_time()
    while steps % 50 or time.process_time() - began < seconds:
        agent = table.agent_selection
        if table.terminations[agent]:
            table.reset()
            continue
        mask = table.last()[0]["action_mask"] if observe else table.action_mask(agent)
        table.step(random.choice(mask.nonzero()[0]))
        steps += 1
    return steps / (time.process_time() - began)


def openspiel(game, scenario, seconds):
    """Chance's steps are played but not counted."""
    loaded, random, steps = pyspiel.load_game(f"wartable_{game}", {"scenario": scenario}), Random(1), 0
    state, began = loaded.new_initial_state(), time.process_time()
    while steps % 50 or time.process_time() - began < seconds:
        if state.is_terminal():
            state = loaded.new_initial_state()
        elif state.is_chance_node():
            state.apply_action(random.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(random.choice(state.legal_actions()))
            steps += 1
    return steps / (time.process_time() - began)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="GAME/SCENARIO", help="by default, each game's first scenario")
    parser.add_argument("--seconds", type=float, default=3, help="for each figure")
    given = parser.parse_args()
    print("| Scenario | Actions | Observation | Without planes | Mask alone | No planes | With planes | OpenSpiel |")
    for case in given.cases or [f"{title.id}/{title.scenarios[0]}" for title in wartable.games()]:
        game, scenario = case.split("/", 1)
        whole, flat = env(game, scenario), env(game, scenario, planes=False)
        kinds = (False, False), (True, False), (True, True)
        rates = [pettingzoo(game, scenario, given.seconds, *kind) for kind in kinds]
        rates.append(openspiel(game, scenario, given.seconds))
        figures = len(whole.actions), whole.layout.size, flat.layout.size, *(float(f"{rate:.2g}") for rate in rates)
        print(f"| {case} | {' | '.join(f'{figure:,.0f}' for figure in figures)} |", flush=True)


if __name__ == "__main__":
    main()
