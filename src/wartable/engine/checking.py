"""Every fault of a user's pack, found by opening each scenario that it affects with the games' own readers."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from wartable.engine import components, registry
from wartable.engine.game import Game
from wartable.engine.rules import Scenario, Setting, Setup, Title
from wartable.errors import BadFile, RuleFault, WartableError
from wartable.packs import proof_scenario
from wartable.packs.faults import Fault, Faulty
from wartable.packs.names import SCENARIO, scenario_file
from wartable.packs.pack import MANIFEST
from wartable.packs.proof_pack import Enough, Findings, ProofPack
from wartable.packs.proof_table import Unmended
from wartable.packs.settings import document

MOST_ROUNDS = 30  # of mending one scenario and opening it again
ROUND = 20_000  # characters, for each of which a long scenario counts once more


class Report(NamedTuple):
    faults: list[Fault]  # by file and row
    notes: list[str]


def faults(title: Title, files: Mapping[str, str]) -> list[Fault]:
    return examine(title, files).faults


def examine(title: Title, files: Mapping[str, str]) -> Report:
    """`files` are those that the pack overrides or adds."""
    try:
        whole = components.pack_with(title, files)
    except BadFile as error:
        return Report(_located(error, files, MANIFEST), [])
    findings, notes = Findings(files), []
    pack = ProofPack(whole.files, title.pack.files, findings)
    own = [found[1] for name in sorted(files) if (found := SCENARIO.fullmatch(name))]
    others = [] if whole == title.pack else [name for name in title.scenarios if name not in own]
    elsewhere = bool(own and components.maps_of_its_own(title, files))  # the game's scenarios need not fit such a map
    # A pack with scenarios of its own may leave the game's behind, so long as the fault is not in one of its files.
    stopped = {name: stop for name in others if own and (stop := stops(title, files, name))}
    unfit = [name for name, stop in stopped.items() if elsewhere or not any(each.file in files for each in stop)]
    tried = own + [name for name in others if not elsewhere and name not in unfit]
    try:
        opened = [_examine(title, pack, files, name, findings) for name in tried]
        if not all(opened):
            raise Enough
        for fault in pack.unread() if others and not elsewhere else ():
            findings.report(fault)
    except Enough:
        notes.append("There may be more faults. Put these right, and check again.")
    if unfit and not findings:
        cause = "this pack's map" if elsewhere else "this pack"
        notes.append(f"With {cause}, these scenarios of the game's own cannot be played: {', '.join(unfit)}.")
    return Report(findings.listed(), notes)


def _examine(title: Title, pack: ProofPack, files: Mapping[str, str], name: str, findings: Findings) -> bool:
    """Whether the scenario opened at last."""
    file = scenario_file(name)
    given = text = files.get(file, components.own_files(title).get(file, ""))
    pack.read_lately.clear()
    seen: set[Fault] = set()
    rounds = 0
    while True:
        try:
            _open(title, pack, Scenario(name, text))
        except Unmended as error:
            pack.mend(error.faults[0])
            continue
        except Enough:
            raise
        except Exception as error:
            found = [
                replace(each, file=file) if each.file == name else each for each in _located(error, pack.files, name)
            ]
        else:
            return True
        stated = _document(file, text)
        fault = found[0]
        if fault.file != file or not proof_scenario.states(stated, fault.column) or file not in files:
            found[0] = fault = pack.traced(fault)
        if fault.file != file:
            for each in [] if pack.doubtful(fault) else found:
                findings.report(each)
            pack.mend(fault)
            continue
        for each in found:
            if text == given or (proof_scenario.states(stated, each.column) and not _at(each, seen)):
                findings.report(each)
        basic = _document(file, components.own_files(title)[scenario_file(title.scenarios[0])])
        if file not in files or fault in seen or (rounds := rounds + 1 + len(text) // ROUND) > MOST_ROUNDS:
            return False
        if not (text := proof_scenario.mended(stated, found, basic) or ""):
            return False
        seen.update(found)


def _at(fault: Fault, earlier: set[Fault]) -> bool:
    """Whether it lies in an entry that has been mended. Under `plan` or `units`, each name is an entry of its own."""
    return "." in fault.column and any(each.column == fault.column and not fault.misspelling for each in earlier)


def _document(file: str, text: str) -> dict[str, Any]:
    try:
        return document(file, text)
    except BadFile:
        return {}


def _open(title: Title, pack: ProofPack, scenario: Scenario) -> None:
    """Through to the first question, as each side sees it. Some cells are read only under an option."""
    game = Game.begin(Setup(title, pack, scenario, registry.options(title, {})), 0)
    game.rules.board()
    for slip in game.rules.slips():
        raise slip
    for side in title.sides:
        game.view(side)
    for chosen in _variants(title, scenario.name):
        try:
            Setup(title, pack, scenario, registry.options(title, chosen)).rules.start()
        except (BadFile, RuleFault):
            raise
        except WartableError:  # the options do not go together
            continue


def _variants(title: Title, name: str) -> Iterator[dict[str, Setting]]:
    """Each option is turned on in the last scenario that offers it."""
    offered = (option for option, switch in title.options.items() if (switch.scenarios or title.scenarios)[-1] == name)
    if chosen := {option: True for option in offered if title.options[option].values[0] is False}:
        yield {**chosen}


def stops(title: Title, files: Mapping[str, str], name: str) -> list[Fault]:
    """What first keeps a scenario from opening."""
    try:
        Game.begin(registry.setup_with(title.id, files, name), 0)
    except Exception as error:
        return _located(error, files, name)
    return []


def _located(error: BaseException, files: Mapping[str, str], otherwise: str) -> list[Fault]:
    """A message that names no row begins with its file's name."""
    if isinstance(error, RuleFault) and isinstance(error.__cause__, Enough):
        raise Enough
    if isinstance(error, RuleFault) and isinstance(error.__cause__, BadFile):
        error = error.__cause__
    if isinstance(error, Faulty):
        return list(error.faults)
    if not isinstance(error, WartableError):
        return [Fault(otherwise, None, "", f"it cannot be opened with this pack ({error!r:.200})")]
    first, rest = re.split(r"[:,]? |$", str(error), maxsplit=1)
    if first in files or first == otherwise:
        return [Fault(first, None, "", rest if str(error)[len(first) :][:1] in ":," else f"it {rest}")]
    return [Fault(otherwise, None, "", str(error))]
