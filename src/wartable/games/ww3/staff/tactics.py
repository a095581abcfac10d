"""Phase 5: each command point goes to whichever stand gains most by it."""

from wartable.games.ww3.rules import command, options, tactical
from wartable.games.ww3.staff import moves, screens
from wartable.games.ww3.staff.moves import Deed
from wartable.games.ww3.staff.situation import Situation
from wartable.games.ww3.state import Stand


class Tactics:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self._moves: dict[Stand, tuple[object, Deed | None]] = {}  # each with the moment at which it was worked out
        self._escapes: dict[Stand, float] = {}  # the worth of a move after a shot
        self._idle: set[object] = set()

    def _moment(self, group: int) -> object:
        state = self.situation.state
        return state.phase, state.commands[group], *state.members(group)

    def _move(self, stand: Stand, fresh: bool) -> Deed | None:
        """Looking for a move is slow, so one that was found earlier in the turn serves until it is about to be made."""
        situation, state = self.situation, self.situation.state
        known = self._moves.get(stand)
        if not known or (fresh and known[0] != self._moment(state.units[stand.n].group)):
            found = []
            if options.can_move(state, stand) and not command.cannot_afford(state, stand, "A"):
                found.append(moves.best_move(situation, stand))
            if not command.cannot_afford(state, stand, "G"):
                found.append(moves.ferrying(situation, stand))
            known = self._moves[stand] = self._moment(state.units[stand.n].group), _best(found)
        return known[1]

    def deed(self, stand: Stand, fresh: bool = True) -> Deed | None:
        """The stand's best option, if any is worth a command point."""
        situation, state, found = self.situation, self.situation.state, [self._move(stand, fresh)]
        if not command.cannot_afford(state, stand, "B"):
            value, target = situation.gunnery.best_shot(stand, "B")
            value *= situation.weights.silencing
            found.append(Deed(value, f"fire:{state.units[target.n].id}:B") if target else None)
            value, target = situation.gunnery.best_barrage(stand)
            found.append(Deed(value, f"shell:{state.units[target.n].id}", barrage=True) if target else None)
            found.append(screens.best_light(situation, stand))
            found.append(self._shoot_and_move(stand))
        best = _best(found)
        return best if best and best.worth > situation.weights.least else None

    def _shoot_and_move(self, stand: Stand) -> Deed | None:
        """Option F if it can, or else D."""
        situation, state, weights = self.situation, self.situation.state, self.situation.weights
        option = options.opening_options(state, stand)[-1]
        value, target = situation.gunnery.best_shot(stand, option) if option != "B" else (0, None)
        if not target or value <= 0:
            return None
        if stand not in self._escapes:
            move = moves.best_move(situation, stand, state.kit.charts.tactics[option].after, fired=True)
            self._escapes[stand] = move.worth * weights.scoot if move else 0
        # With the points for F, a second command point would buy the move after a halted shot.
        spare = option == "F" and state.command(stand).points > 1
        gain = min(self._escapes[stand], weights.point) if spare else self._escapes[stand]
        return Deed(value * weights.silencing + gain, f"fire:{state.units[target.n].id}:{option}") if gain > 0 else None

    def ranked(self, group: int) -> list[tuple[float, Stand, Deed]]:
        """By gain for each command point."""
        state = self.situation.state
        deeds = [(stand, self.deed(stand, fresh=False)) for stand in tactical.ready(state, group)]
        rates = [(d.worth / max(1, command.cost(state, [s], "tactical_option")), s, d) for s, d in deeds if d]
        return sorted(rates, key=lambda entry: -entry[0])

    def next_in(self, group: int) -> tuple[Stand, Deed] | None:
        state, first = self.situation.state, self.situation.weights.barrage_first
        if state.commands[group].broken or (moment := self._moment(group)) in self._idle:
            return None
        while ranked := self.ranked(group):
            affordable = ranked[: max(1, state.commands[group].points)]
            _, stand, deed = max(affordable, key=lambda entry: entry[0] * (first if entry[2].barrage else 1))
            if not deed.answer.startswith(("move", "load", "unload")) or self._moves[stand][0] == moment:
                return self._smoke(group, deed.worth) or (stand, deed)
            self._move(stand, fresh=True)
        if not (smoke := self._smoke(group, 0)):
            self._idle.add(moment)
        return smoke

    def _smoke(self, group: int, to_beat: float) -> tuple[Stand, Deed] | None:
        """It blinds both sides, so it waits for the group's last point, or until nothing else is left to do."""
        state = self.situation.state
        if not state.kit.terms.smoke or (to_beat and state.commands[group].points > 1):
            return None
        found = screens.best_smoke(self.situation, group)
        return found if found and found[1].worth > to_beat else None

    def next(self) -> tuple[Stand, Deed] | None:
        """Support groups fire first, and have another look whenever a group has finished."""
        state = self.situation.state
        groups = sorted(state.groups_of(state.phasing), key=lambda n: (n != state.acting, not state.groups[n].support))
        waiting = (group for group in groups if state.commands[group].points and not state.commands[group].finished)
        return next((found for group in waiting if (found := self.next_in(group))), None)


def _best(deeds: list[Deed | None]) -> Deed | None:
    return max((deed for deed in deeds if deed), key=lambda deed: deed.worth, default=None)
