"""The benchmark of two players against each other."""

import json
import subprocess
import sys
from pathlib import Path

from tests.server.harness import SKIRMISH

DUELS = Path(__file__).parents[2] / "benchmarks" / "duels.py"


def test_a_run_resumes_and_judges_a_pair_by_verdicts_and_then_by_margins(tmp_path):
    duel = {"game": "showdown", "scenario": str(SKIRMISH), "player": "rush", "opponent": "stand"}
    pairs = [((1, 1), (0, -9)), ((1, 3), (-1, -2)), ((1, 2), (-1, -2)), ((0, 9), (-1, -1))]  # taken twice, tied, lost
    games = [
        {
            "fixture": {"duel": duel | {"effort": None, "label": ""}, "seed": seed, "side": side},
            "verdict": verdict,
            "margin": margin,
            "level": "",
            "seconds": [],
            "fallbacks": [],
        }
        for seed, pair in enumerate(pairs)
        for side, (verdict, margin) in zip(("India", "Pakistan"), pair, strict=True)
    ]
    file = tmp_path / "duels.jsonl"
    file.write_text("".join(f"{json.dumps(game, separators=(',', ':'))}\n" for game in games) + '{"fixture":{"du')

    def run(pairs):
        terms = f"--player rush --opponents stand --seed 0 --workers 1 --pairs {pairs}".split()
        command = [sys.executable, DUELS, "showdown", SKIRMISH, *terms, "--file", file]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout

    shown = run(4)
    assert "2 of 4, 50% (15% to 85%)" in shown and " 1, 1 " in shown
    assert " of 5," in run(5)
    assert [json.loads(line)["fixture"]["seed"] for line in file.read_text().splitlines()[9:]] == [4, 4]
