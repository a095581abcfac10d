"""`--vary`: the variants of a study, each of which differs from the base in one option or one address of the pack."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from wartable.engine import registry
from wartable.engine.rules import Setup
from wartable.errors import BadFile, WartableError
from wartable.study import edits
from wartable.study.batch import Batch, Change, changed
from wartable.study.edits import Edit

MAX_VARIANTS = 24
RELATIVE = re.compile(r"x(?:([-+*])([0-9]{1,9}\.?[0-9]*|\.[0-9]+))?")


def swept(batch: Batch, texts: Sequence[str], tell: Callable[[str], None] = lambda words: None) -> Batch:
    """Each text is NAME=A,B,C. A value that is the base's own, or is given twice, is played once.

    If all are the base's own, the first is played again, as a check that the pairs differ in nothing else.
    """
    asked = []
    for text in texts:
        name, equals, values = text.rpartition("=")
        if not equals or not values.strip():
            raise WartableError(
                f"--vary takes NAME=A,B: an option or a pack's value, and what to try. Not {text[:60]!r}"
            )
        asked += [(name.strip(), value.strip()) for value in values.split(",")]
    if len(asked) > MAX_VARIANTS:
        raise WartableError(f"--vary takes at most {MAX_VARIANTS} values in all, not {len(asked)}")
    changes: list[Change] = []
    unchanged: list[Change] = []
    for name, value in asked:
        change = (_in_pack if ":" in name else _of_option)(batch.setup, name, value)
        effect = change.options, change.edits
        if not any(effect):
            tell(f"{change.name}={change.value} is the base's own value.")
            unchanged.append(change)
        elif effect not in [(other.options, other.edits) for other in changes]:
            try:
                changed(batch.setup, [change]).rules.start()
            except WartableError as error:
                raise BadFile(f"The game cannot be played with {name}={value[:60]}. {error}") from error
            changes.append(change)
    changes = changes or unchanged[:1]
    flags = tuple(word for text in texts for word in ("--vary", text))
    return replace(batch, flags=flags, changes=tuple(changes), variants=((), *((n,) for n in range(len(changes)))))


def _of_option(setup: Setup, name: str, text: str) -> Change:
    title = setup.title
    try:
        ((name, value),) = registry.typed_options(title, [f"{name}={text}"]).items()
    except WartableError as error:
        if name in title.options:
            raise
        words = str(error) + "." * (not str(error).endswith(("?", ".")))
        raise WartableError(f"{words} A pack's value is named as FILE:ROWS:COLUMN, or scenario:KEY") from error
    if setup.scenario.name in title.scenarios:
        registry.setup(title.id, setup.scenario.name, {**setup.options, name: value})
    else:
        registry.options(title, {name: value})
    return Change(name, registry.spelt(value), {} if setup.options[name] == value else {name: value})


def _in_pack(setup: Setup, address: str, text: str) -> Change:
    """In a value such as x+1, x is what each cell holds. Cells that hold no number are then left alone."""
    cells, relative = edits.cells(setup, address), RELATIVE.fullmatch(text)
    if relative and all(edits.number(cell.text) is None for cell in cells):
        raise WartableError(f"{address} holds no number, so it cannot become {text}")
    texts = [_worked_out(cell.text, relative) if relative else text for cell in cells]
    made = (
        Edit(cell.file, cell.line, cell.column, new) for cell, new in zip(cells, texts, strict=True) if new != cell.text
    )
    return Change(address, text, edits=tuple(made))


def _worked_out(text: str, relative: re.Match[str]) -> str:
    """A whole number that is multiplied stays whole."""
    old, by = edits.number(text), float(relative[2] or 0)
    if old is None:
        return text
    if relative[1] == "*":
        new = int(old * by + (0.5 if old > 0 else -0.5)) if old.is_integer() else old * by
    else:
        new = old + (-by if relative[1] == "-" else by)
    return text if new == old else edits.written_like(text, new)
