"""Takes the pictures of docs/ again, from seeded games that the staff has played so far. The client must be built."""

import argparse
import io
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
from chromium import chromium
from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

import wartable

DOCS = Path(__file__).parents[1] / "docs"
MOST_BYTES = 350_000
LESSON_STEP = 8
AT_REST = """() => document.querySelector('main[data-state="asking"] [data-sharp]:not([data-moving])')"""


def attack(turn: int, words: str, least: int) -> Callable[[Any, str], bool]:
    """The choosing of attackers, from so many or more, for a place that the question names in these words."""

    def reached(game: Any, answer: str) -> bool:
        if game.state.turn < turn or game.decision.kind != "attackers":
            return False
        prompt = game.rules.prompt(game.state, game.decision)
        return words in prompt.text and len(prompt.picks) >= least

    return reached


# The scenario, the seed, and whether the game has come to its picture, given the staff's next answer.
SCENES: dict[str, tuple[str, int, Callable[[Any, str], bool]]] = {
    "showdown": ("invasion", 1, attack(2, "Lahore", 3)),
    "ipw": ("1971-east", 4, attack(2, "Dacca", 3)),
    "ww3": ("crossroads", 1, lambda game, answer: game.state.turn >= 3 and answer.startswith("fire:")),
    "taiwan": ("taichung", 3, attack(2, "Taichung", 6)),
}


@contextmanager
def serving(home: Path) -> Iterator[httpx.Client]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "wartable", "play", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, env=os.environ | {"WARTABLE_HOME": str(home)}) as server:
        try:
            patient = httpx.HTTPTransport(retries=7)
            yield httpx.Client(base_url=f"http://127.0.0.1:{port}", transport=patient, trust_env=False, timeout=60)
        finally:
            server.terminate()


def stage(id: str, server: httpx.Client, save: Path) -> str:
    """Stores the game at its picture, and gives its address."""
    scenario, seed, reached = SCENES[id]
    game, staff = wartable.new_game(id, scenario, seed), wartable.bot("staff", seed=seed)
    while not reached(game, (answer := staff.choose(game)).id):
        game.apply(answer)
        if game.over:
            sys.exit(f"{id} ended before its picture: give it another seed.")
    game.save(save)
    seats = ",".join("human" if side == game.decision.side else "staff" for side in game.title.sides)
    reply = server.post("/api/games/import", params={"seats": seats}, content=save.read_bytes())
    return f"#/game/{reply.raise_for_status().json()['id']}"


def take(page: Page, path: Path) -> None:
    page.wait_for_function(AT_REST)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    for quality in range(88, 0, -4):
        picture.save(path, quality=quality, optimize=True)
        if path.stat().st_size < MOST_BYTES:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=DOCS)
    into = parser.parse_args().into
    with tempfile.TemporaryDirectory() as home, serving(Path(home)) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1600, "height": 900}, reduced_motion="reduce")
        page.add_init_script("localStorage['wartable.hints'] = JSON.stringify({ off: true })")
        for id in SCENES:
            page.goto(f"{server.base_url}/?{id}{stage(id, server, Path(home, 'scene.wartable'))}")
            page.wait_for_function(AT_REST)
            if id == "ww3":  # it opens on the whole table
                page.keyboard.press("+")
            take(page, into / f"{id}.jpg")
        page.goto(f"{server.base_url}/#/learn/showdown")
        bar = page.get_by_role("region", name="Lesson", exact=True)
        for step in range(1, LESSON_STEP):
            expect(bar).to_contain_text(f"Step {step} of", timeout=30_000)
            page.wait_for_function(AT_REST)
            bar.get_by_role("button").last.click()
        expect(bar).to_contain_text(f"Step {LESSON_STEP} of", timeout=30_000)
        take(page, into / "lessons.jpg")


if __name__ == "__main__":
    main()
