"""Finding the installed games, and settling what a new game is played with."""

import logging
import os
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import NamedTuple

from wartable.engine import components
from wartable.engine.rules import Scenario, Setting, Setup, Switch, Title
from wartable.engine.wording import listed
from wartable.errors import BadFile, WartableError
from wartable.packs.files import read_text
from wartable.packs.names import SCENARIO, scenario_file
from wartable.packs.words import NO, YES, keyword, not_one_of


class Shelf(NamedTuple):
    titles: dict[str, Title]
    releases: dict[str, str]  # the name and version of the package that brings each
    faults: dict[str, str]  # why each of the others cannot be loaded, by the name of its entry point


@cache
def _shelf() -> Shelf:
    """A broken package costs only its own games, and no package can take the id of one of ours."""
    shelf = Shelf({}, {}, {})
    entries = [(entry.dist.name if entry.dist else "", entry) for entry in entry_points(group="wartable.games")]
    for package, entry in sorted(entries, key=lambda pair: (pair[0] != "wartable", pair[0], pair[1].name)):
        try:
            found = entry.load()
            if not isinstance(found, Title):
                raise WartableError(f"{entry.value} is not a registered game")
            if found.id in shelf.titles:
                raise WartableError(f"{shelf.releases[found.id]} already has a game with the id {found.id!r}")
        except (Exception, SystemExit) as error:
            shelf.faults[entry.name] = leave_out(f"{entry.name} from the package {package}", error)
        else:
            shelf.titles[found.id] = found
            shelf.releases[found.id] = f"{package} {entry.dist.version}" if entry.dist else ""
    return shelf


def leave_out(game: str, error: BaseException) -> str:
    """Warn that a game is broken, and give the words."""
    words = f"The game {game} cannot be loaded: {error if isinstance(error, WartableError) else repr(error)}"
    logging.getLogger("wartable").warning("%s", words)
    return words


@cache
def titles() -> dict[str, Title]:
    return dict(sorted(_shelf().titles.items(), key=lambda item: (item[1].shelf, item[0])))


def release(id: str) -> str:
    """The name and version of the package that brings a game's rules."""
    return _shelf().releases.get(id, "")


def title(id: str) -> Title:
    if id not in titles():
        raise WartableError(_shelf().faults.get(id) or f"The game {not_one_of(str(id), titles())}")
    return titles()[id]


def scenario(title: Title, name: str | os.PathLike[str] | None) -> Scenario:
    """One of the game's own scenarios by name, or a scenario file by path."""
    return _played(title, {}, name)


def _switch(title: Title, name: str) -> Switch:
    if not title.options:
        raise WartableError(f"{title.title} has no options")
    if name not in title.options:
        raise WartableError(f"{title.title}'s option {not_one_of(str(name), title.options)}")
    return title.options[name]


def options(title: Title, chosen: Mapping[str, Setting]) -> dict[str, Setting]:
    """Every option's value, with the default for those not chosen."""
    for name, value in chosen.items():
        switch = _switch(title, name)
        values = switch.values
        if switch.span:
            if type(value) is not int or not switch.span[0] <= value <= switch.span[1]:
                limits = f"{switch.span[0]:,} to {switch.span[1]:,}"
                raise WartableError(f"The option {name} cannot be {value!r:.60}; it is a whole number from {limits}")
        elif not any(value == each and isinstance(value, bool) == isinstance(each, bool) for each in values):
            allowed = ", ".join(map(repr, values))
            raise WartableError(f"The option {name} cannot be {value!r}; it is one of: {allowed}")
    given = {name: chosen.get(name, switch.values[0]) for name, switch in title.options.items()}
    return {
        name: next((each for each in title.options[name].values if each == value), value)
        for name, value in given.items()
    }


def spelt(value: Setting) -> str:
    """An option's value as it is typed."""
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def typed_options(title: Title, texts: Iterable[str]) -> dict[str, Setting]:
    """Options typed as NAME=VALUE, or as NAME alone to turn one on."""
    chosen: dict[str, Setting] = {}
    for text in texts:
        name, equals, typed = map(keyword, text.partition("="))
        if (switch := _switch(title, name)).span:
            chosen[name] = int(typed) if typed.isdecimal() and len(typed) < 10 else typed
            continue
        values = {keyword(spelt(value)): value for value in switch.values}
        if "on" in values:
            typed = "on" if typed in YES or not equals else "off" if typed in NO else typed
        if typed not in values:
            raise WartableError(f"The option {name} cannot be {typed[:60]!r}; it is one of: {', '.join(values)}")
        chosen[name] = values[typed]
    return chosen


def scenarios(title: Title, files: Mapping[str, str]) -> tuple[str, ...]:
    """Those that a pack adds, and then the game's own."""
    named = (found[1] for name in sorted(files) if (found := SCENARIO.fullmatch(name)))
    return *(name for name in named if name not in title.scenarios), *title.scenarios


def setup(
    game: str,
    scenario_name: str | os.PathLike[str] | None = None,
    chosen: Mapping[str, Setting] | None = None,
    pack: str | os.PathLike[str] | None = None,
    dice: str = "auto",
) -> Setup:
    """The scenario and the pack may be on this machine's disk."""
    found = title(game)
    if not isinstance(pack, str | os.PathLike | None):
        raise WartableError(f"pack is the path of a folder, a zip file or a workbook, not {pack!r:.60}")
    if pack is None:
        return _settled(found, {}, _played(found, {}, scenario_name), chosen, dice)
    imported = components.read_path(found, Path(pack))
    for note in imported.notes:
        logging.getLogger("wartable").warning("%s", "".join(filter(str.isprintable, note)))
    settled = _settled(found, imported.files, _played(found, imported.files, scenario_name), chosen, dice)
    try:
        settled.rules  # noqa: B018  # read now, while a fault can be told by the user's names for the files
    except BadFile as error:
        if (words := imported.reworded(str(error))) != str(error):
            raise BadFile(words) from error
        raise
    return settled


def setup_with(
    game: str,
    files: Mapping[str, str],
    scenario: str | None = None,
    options: Mapping[str, Setting] | None = None,
    dice: str = "auto",
) -> Setup:
    """With a pack's files by name. No name is ever taken for a path."""
    found = title(game)
    if scenario is not None and scenario not in (known := scenarios(found, files)):
        raise WartableError(f"The scenario {not_one_of(scenario, known)}")
    return _settled(found, files, _played(found, files, scenario), options, dice)


def _played(title: Title, files: Mapping[str, str], name: str | os.PathLike[str] | None) -> Scenario:
    """By name or by path. A pack that has a map of its own is played in its own first scenario, if none is named."""
    known = scenarios(title, files)
    if name is None:
        name = known[0] if components.maps_of_its_own(title, files) else title.scenarios[0]
    if isinstance(name, str) and name in known:
        text = files.get(scenario_file(name))
        return Scenario(name, components.own_files(title)[scenario_file(name)] if text is None else text)
    if not isinstance(name, str | os.PathLike):
        example = str(name) if str(name) in known else known[0]
        raise WartableError(f"A scenario is a path or a name in quotes, such as {example!r}, not {name!r:.60}")
    path = Path(name)
    if isinstance(name, str) and not path.suffix and not path.exists():
        raise WartableError(f"The scenario {not_one_of(name, known)}")
    return Scenario(path.name, read_text(path))


def _settled(
    title: Title, files: Mapping[str, str], played: Scenario, chosen: Mapping[str, Setting] | None, dice: str
) -> Setup:
    if dice not in ("auto", "manual"):
        raise WartableError(f"dice is 'auto' or 'manual', not {dice!r}")
    if not isinstance(chosen or {}, Mapping):
        raise WartableError(f"options is a dictionary of names and values, not {chosen!r:.60}")
    settings = options(title, chosen or {})
    if played.name in title.scenarios:  # any other may use any option
        for name, switch in title.options.items():
            if settings[name] != switch.values[0] and played.name not in (switch.scenarios or title.scenarios):
                raise WartableError(f"The option {name} is offered only in {listed(switch.scenarios)}")
    return Setup(title, components.pack_with(title, files), played, settings, dice == "manual")
