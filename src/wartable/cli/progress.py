"""A study's progress, on stderr. Rich is loaded on first use."""

from collections.abc import Generator, Iterable
from datetime import timedelta
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

LOG_SECONDS = 30  # between lines, where there is no terminal to hold a bar


def tell(text: str) -> None:
    from rich.console import Console

    Console(stderr=True).print(text, markup=False, highlight=False, emoji=False, soft_wrap=True)


def tracked(games: Iterable[T], done: int, total: int) -> Generator[T, None, None]:
    """The time left is judged from all of this run's games, since their lengths vary widely."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    console, began = Console(stderr=True), monotonic()
    columns = "Playing", BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=console, redirect_stdout=False, refresh_per_second=2) as progress:
        task, logged = progress.add_task("", total=total, completed=done), began
        for played, game in enumerate(games, 1):
            yield game
            now, left = monotonic(), total - done - played
            time = timedelta(seconds=round((now - began) * (left / played if left else 1)))
            words = f"{time} left" if left else f"in {time}"
            progress.update(task, advance=1, description=words)
            if not console.is_terminal and left and now > logged + LOG_SECONDS:
                tell(f"Playing {done + played}/{total}, {words}")
                logged = now
