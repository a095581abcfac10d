"""A strategy for the duel. A plan is one thing to do, so many times, before ending the turn."""

from dataclasses import replace

from tests.engine.duel import duel_title
from wartable.engine.strategy import Plan, Stage, Strategy


def plan(deed, times=1, merit=0.0):
    return Plan(f"{deed} {times}", (deed, times), merit)


class Doer:
    def __init__(self, deed, times):
        self.deed, self.left = deed, times

    def choose(self, game):
        if game.decision.kind != "turn":
            return game.decision.options[0]
        self.left -= 1
        return game.decision.find(self.deed if self.left >= 0 else "end")


class Race(Strategy):
    """A fight is worth seven points on average, a lottery a quarter of one, and a step nothing."""

    def __init__(self, *plans, near=(), share=1.0):
        self.proposed, self.near, self.share = list(plans), list(near), share
        self.searches = 0

    def stage(self, game):
        return Stage(game.state.turn, self.share) if game.decision.side == game.state.active else None

    def usual(self, side, seed):
        return plan("end")

    def plans(self, game, in_hand, seed):
        assert game.fair
        self.searches += 1
        return self.proposed

    def variations(self, game, plan, random):
        return self.near

    def staff(self, side, plan, seed):
        return Doer(*plan.posture) if plan else Doer("end", 0)

    def far_enough(self, start, game, side):
        return game.state.active != side

    def standing(self, state):
        return max(-1, min(1, (state.points["Red"] - state.points["Blue"]) / 100))

    def labour(self, state):
        return 1.0


def race_title(folder, strategy):
    return replace(duel_title(folder), strategist=lambda: strategy, staff=lambda seed: Doer("show", 99))
