"""A study's findings, printed."""

from wartable.cli.output import print_table, say
from wartable.engine.wording import count
from wartable.study import wording
from wartable.study.batch import Batch
from wartable.study.report import Report
from wartable.study.statistics import Estimate

FAULTS_SHOWN = 10
LEVERS_SHOWN = 15


def print_findings(batch: Batch, found: Report) -> None:
    finished, (first, second) = found.games - found.unfinished, found.players
    games = count(found.games, "game") + " on nudged packs" * batch.sensitivity
    say(f"{batch.setup.title.title}, {found.scenario}: {games} from seed {found.seed}", style="bold")
    if options := wording.options(batch):
        say(f"Options: {', '.join(options)}")
    if batch.pack_name:
        say(f"Pack: {batch.pack_name}")
    rows = []
    for side, wins in found.wins.items():
        low, high = found.intervals[side]
        share = f"{wins / finished:.1%}" if finished else "-"
        rows.append([side, found.players[side], str(wins), share, f"{low:.1%} to {high:.1%}"])
    print_table(["Side", "Player", "Wins", "Share", f"{found.confidence:.0%} interval"], rows)
    say(f"Draws: {found.draws}. Unfinished: {found.unfinished}.")
    if found.margin:
        margin = wording.estimate(Estimate(found.margin.mean, found.margin.interval))
        say(f"Mean margin, {first} less {second}: {margin}.")
    if "general" in found.players.values():
        say(f"Times that the staff stood in for a general, after a fault or at its deadline: {found.fallbacks}.")
    _print_effects(found)
    for fault in found.faults[:FAULTS_SHOWN]:
        say(f"Row {fault.row} (seed {fault.seed}): {fault.error}", lead="  ")
    if len(found.faults) > FAULTS_SHOWN:
        say(f"And {len(found.faults) - FAULTS_SHOWN} more, which --json lists.", lead="  ")
    say()
    say(found.note)
    for sentence in found.components.house:
        say(sentence, lead="  - ")


def _print_effects(found: Report) -> None:
    for effect in found.effects:
        say()
        say(f"{effect.variant}, against the base on {count(effect.pairs, 'seed')}", style="bold")
        say(f"Margin: {wording.estimate(effect.margin)}", lead="  ")
        for side, share in effect.shares.items():
            say(f"Wins a hundred for {side}: {wording.estimate(share, percent=True)}", lead="  ")
    if found.sensitivity:
        say()
        say("The effect of one step up in each group of house values, with its interval:", style="bold")
        rows = [
            [
                each.name,
                wording.estimate(each.margin),
                "clear" if each.clear else "noise?" if each.margin else "unknown",
            ]
            for each in found.sensitivity[:LEVERS_SHOWN]
        ]
        print_table(["House values", "Margin", ""], rows)
        untried = count(sum(each.cells for each in found.untried), "house value")
        say(f"{wording.noise(found)} Not tried: {untried}. The report and --json list everything.")
