"""The libraries that only some users install."""

from collections.abc import Iterator
from contextlib import contextmanager

from wartable.errors import WartableError


class MissingExtra(WartableError, ImportError):
    """It is an ImportError too, for a program that can do without."""


def how_to_install(extra: str, purpose: str) -> str:
    return f'{purpose} needs the {extra} extra. Install it with: pip install ".[{extra}]" in Wartable\'s folder'


@contextmanager
def needs(extra: str, purpose: str) -> Iterator[None]:
    """Goes round the imports of an extra's libraries. `purpose` opens the message, as in "A report"."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(how_to_install(extra, purpose), name=error.name) from error
