"""Plants small faults in a game's rules, one at a time, and counts how many its rule tests catch.

    python scripts/faults.py showdown --count 40 --seed 1

The sample is drawn from the source alone, a fault from each file in turn. No file is changed: the tests are collected
once, and each fault is planted in the memory of a fork, which runs the tests that reach its statement until one fails.
Verdicts are kept in test-output/faults/, so a run resumes until the rules or the tests change.

A survivor needs a test, unless it cannot change behaviour: many only switch off a short cut. A fault in a function
that runs only on import is planted too late, and always survives.
"""

from __future__ import annotations

import argparse
import ast
import builtins
import copy
import gc
import hashlib
import importlib
import json
import os
import resource
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import pytest
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "src"
FOLDERS = ("rules", "standard", "advanced")
MEMORY = 6 << 30

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
PAIRS: tuple[tuple[Any, Any], ...] = (
    *((ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.In, ast.NotIn), (ast.Is, ast.IsNot)),
    *((ast.And, ast.Or), (ast.Add, ast.Sub), (ast.Mult, ast.FloorDiv), (ast.BitAnd, ast.BitOr)),
    *(("min", "max"), ("any", "all")),
)
OPPOSITE = dict(PAIRS) | {b: a for a, b in PAIRS} | {ast.Div: ast.Mult}
NOT_RULES = ("annotation", "returns", "decorator_list")  # fields of a node
NOT_RULES_KEYWORDS = ("strict", "maxsize", "prompt", "skipped")


def altered(node: ast.AST, **fields: object) -> ast.AST:
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def is_wording(node: ast.AST) -> bool:
    match node:
        case ast.JoinedStr():
            return True
        case ast.Constant(str(text)):
            return not text.isidentifier()
        case ast.IfExp(_, a, b) | ast.BinOp(a, ast.Add(), b):
            return is_wording(a) or is_wording(b)
    return False


def binds(node: ast.AST) -> bool:
    """Dropping it would only raise a NameError, which is too easy to catch."""
    return any(isinstance(part, ast.NamedExpr) for part in ast.walk(node))


def changes(node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Each small fault at a node: the part to replace, and its replacement."""
    match node:
        case ast.Compare(_, ops):
            for n, op in enumerate(ops):
                yield node, altered(node, ops=[*ops[:n], OPPOSITE[type(op)](), *ops[n + 1 :]])
        case ast.BoolOp(op, values):
            yield node, altered(node, op=OPPOSITE[type(op)]())
            for dropped in (value for value in values if not binds(value)):
                rest = [value for value in values if value is not dropped]
                yield node, altered(node, values=rest) if rest[1:] else rest[0]
        case ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in OPPOSITE:
            yield node, altered(node, op=OPPOSITE[type(op)]())
        case ast.UnaryOp(ast.Not() | ast.USub() | ast.Invert(), operand):
            yield node, operand
        case ast.Constant(bool(truth)):
            yield node, ast.Constant(not truth)
        case ast.Constant(int(number) | float(number)):
            yield node, ast.Constant(number + 1)
            if number >= 1:
                yield node, ast.Constant(number - 1)
        case ast.Call(ast.Name(name) as called) if name in OPPOSITE:
            yield node, altered(node, func=altered(called, id=OPPOSITE[name]))
        case ast.If(test) | ast.IfExp(test) if not binds(test):
            yield test, ast.Constant(False)
        case ast.comprehension(ifs=tests):
            yield from ((test, ast.Constant(True)) for test in tests if not binds(test))
    match node:
        case ast.Expr(ast.Call() | ast.Await()) | ast.AugAssign() | ast.Break() | ast.Continue() | ast.Delete():
            yield node, ast.Pass()
        case ast.Assign([ast.Attribute() | ast.Subscript(), *_]):
            yield node, ast.Pass()


def parts(node: ast.AST, statement: ast.stmt) -> Iterator[tuple[ast.AST, ast.stmt]]:
    """The nodes that may hold a rule, each with its innermost statement."""
    if isinstance(node, ast.Assert | ast.Raise | ast.arguments | ast.pattern) or is_wording(node):
        return
    if isinstance(node, ast.keyword) and node.arg in NOT_RULES_KEYWORDS:
        return
    statement = node if isinstance(node, ast.stmt) else statement
    yield node, statement
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in NOT_RULES:
                yield from parts(child, statement)


def codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from codes(inner)


class Chapter:
    """A file of rules, and the module that was loaded from it."""

    def __init__(self, path: Path, game: Path) -> None:
        self.path, self.name, self.text = path, path.relative_to(game).as_posix(), path.read_text(encoding="utf-8")
        self.tree = ast.parse(self.text)
        dotted = ".".join(path.relative_to(SOURCE).with_suffix("").parts)
        self.module = importlib.import_module(dotted.removesuffix(".__init__"))

    def definitions(self) -> Iterator[tuple[str, ast.stmt]]:
        """Its functions, methods and constants."""
        for node in self.tree.body:
            match node:
                case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                    yield name, node
                case ast.ClassDef(name, body=body):
                    yield from ((f"{name}.{part.name}", part) for part in body if isinstance(part, FUNCTIONS))
                case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)) if name.isupper():
                    yield name, node

    def faults(self) -> Iterator[Fault]:
        seen: Counter[str] = Counter()
        for name, definition in self.definitions():
            for node, statement in parts(definition, definition):
                for old, new in changes(node):
                    change = f"in {name}: {ast.unparse(old)}  ->  {ast.unparse(new)}"
                    seen[change] += 1
                    yield Fault(self, definition, statement, old, new, change, seen[change])

    def place(self, statement: ast.stmt) -> str:
        return f"{self.name}:{statement.lineno}"

    def add_probes(self) -> list[str]:
        """Makes each statement of a function report that it is reached. Returns their places."""
        places = []
        inside = [node for _, top in self.definitions() if isinstance(top, FUNCTIONS) for node in ast.walk(top)]
        for node in inside:
            for field in ("body", "orelse", "finalbody"):
                if isinstance(block := getattr(node, field, None), list):
                    places += [self.place(statement) for statement in block]
                    block[:] = chain(*((self._probe(statement), statement) for statement in block))
        return places

    def _probe(self, statement: ast.stmt) -> ast.stmt:
        call = ast.Call(ast.Name("__reached__", ast.Load()), [ast.Constant(self.place(statement))], [])
        return ast.copy_location(ast.Expr(call), statement)

    def load_functions(self, functions: list[FunctionType]) -> None:
        """Gives the live functions the code of the tree, so that whatever has imported or wrapped them follows."""
        compiled = compile(ast.fix_missing_locations(self.tree), self.path, "exec", dont_inherit=True)
        fresh = {(code.co_qualname, code.co_firstlineno): code for code in codes(compiled) if "<" not in code.co_name}
        for function in (function for function in functions if function.__globals__ is vars(self.module)):
            code = fresh.get((function.__code__.co_qualname, function.__code__.co_firstlineno))
            if code and code.co_freevars == function.__code__.co_freevars:
                function.__code__ = code

    def load_constant(self, changed: ast.stmt) -> None:
        """Sets it, and the file's constants that are made from it, here and wherever they were imported."""
        stale: set[str] = set()
        for name, node in self.definitions():
            uses = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value and (node is changed or uses & stale):
                stale.add(name)
                source = ast.fix_missing_locations(ast.Expression(node.value))
                old, new = vars(self.module)[name], eval(compile(source, self.path, "eval"), vars(self.module))
                for dotted, module in list(sys.modules.items()):
                    if dotted.startswith("wartable.") and vars(module).get(name, stale) is old:
                        vars(module)[name] = new

    def forget(self) -> None:
        for value in vars(self.module).values():
            if hasattr(value, "cache_clear") and value.__module__ == self.module.__name__:
                value.cache_clear()


@dataclass
class Fault(ast.NodeTransformer):
    chapter: Chapter
    definition: ast.stmt
    statement: ast.stmt
    old: ast.AST
    new: ast.AST
    change: str
    occurrence: int

    @property
    def id(self) -> str:
        """It has no line number, so that an edit elsewhere leaves the sample as it was."""
        return f"{self.chapter.name} {self.change} #{self.occurrence}"

    def visit(self, node: ast.AST) -> ast.AST:
        return ast.copy_location(self.new, node) if node is self.old else self.generic_visit(node)

    def plant(self, functions: list[FunctionType]) -> None:
        self.visit(self.definition)
        if isinstance(self.definition, FUNCTIONS):
            self.chapter.load_functions(functions)
        else:
            self.chapter.load_constant(self.definition)


def digest(*texts: object) -> str:
    return hashlib.sha256(repr(texts).encode()).hexdigest()


def sample(chapters: list[Chapter], seed: int, count: int) -> list[Fault]:
    shuffled = sorted(chapters, key=lambda chapter: digest(seed, chapter.name))
    piles = [sorted(chapter.faults(), key=lambda fault: digest(seed, fault.id)) for chapter in shuffled]
    return [fault for fault in chain(*zip_longest(*piles)) if fault][:count]


def forked(work: Callable[[], Iterator[Any]]) -> tuple[list[Any], int]:
    """What a fork yields before it ends or is killed, and its exit code."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            with os.fdopen(writer, "w") as pipe:
                for value in work():
                    print(json.dumps(value), file=pipe, flush=True)
            os._exit(0)
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        values = [json.loads(line) for line in pipe]
    return values, os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def passes(test: pytest.Item, following: pytest.Item | None) -> bool:
    return not any(report.failed for report in runtestprotocol(test, log=False, nextitem=following))


class Trial:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, asked: argparse.Namespace) -> None:
        self.asked, game = asked, SOURCE / "wartable" / "games" / asked.game
        paths = sorted(path for folder in asked.folders for path in (game / folder).rglob("*.py"))
        self.chapters = [Chapter(path, game) for path in paths]
        tests = [path.read_bytes() for path in sorted((ROOT / "tests" / asked.game).rglob("*.py"))]
        self.version = digest([chapter.text for chapter in self.chapters], tests)
        self.file = ROOT / "test-output" / "faults" / f"{asked.game}.json"
        self.kept: dict[str, Any] = json.loads(self.file.read_bytes()) if self.file.exists() else {"verdicts": {}}

    def keep(self) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.with_suffix(".new").write_text(json.dumps(self.kept))
        self.file.with_suffix(".new").replace(self.file)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self.tests = {
            test.nodeid: test
            for test in session.items
            if test.get_closest_marker("rule") and not test.get_closest_marker("soak")
        }
        if session.testsfailed or not self.tests:
            pytest.exit("The rule tests could not be collected.", 2)
        self.functions = [thing for thing in gc.get_objects() if type(thing) is FunctionType]
        gc.freeze()
        if self.kept.get("version") != self.version:
            self.survey()
        if self.asked.unreached:
            self.list_unreached()
        self.judge(sample(self.chapters, self.asked.seed, self.asked.count))
        return True

    def survey(self) -> None:
        """Runs every test with no fault, and notes its time and the statements that it reaches."""

        def run() -> Iterator[Any]:
            reached: set[str] = set()
            vars(builtins)["__reached__"] = reached.add
            yield [place for chapter in self.chapters for place in chapter.add_probes()]
            for chapter in self.chapters:
                chapter.load_functions(self.functions)
            tests = list(self.tests.values())
            for test, following in zip_longest(tests, tests[1:]):
                reached.clear()
                for chapter in self.chapters:
                    chapter.forget()
                began = time.process_time()
                yield test.nodeid, passes(test, following), time.process_time() - began, list(reached)

        (places, *runs), code = forked(run)
        if (failed := [id for id, passed, *_ in runs if not passed]) or code:
            pytest.exit("\n".join(["The tests fail with no fault planted:", *failed]), 2)
        reach: dict[str, list[int]] = {place: [] for place in places}
        for number, (*_, reached) in enumerate(runs):
            for place in reached:
                reach[place].append(number)
        self.kept |= {"version": self.version, "seconds": {id: seconds for id, _, seconds, _ in runs}, "reach": reach}
        self.keep()
        print(f"{len(runs)} rule tests pass with no fault, in {sum(self.kept['seconds'].values()):.1f} s.")

    def list_unreached(self) -> None:
        for chapter in self.chapters:
            for number, line in enumerate(chapter.text.splitlines(), 1):
                if self.kept["reach"].get(f"{chapter.name}:{number}") == []:
                    print(f"unreached  {chapter.name}:{number}  {line.strip()}")

    def suspects(self, fault: Fault, last_catcher: str | None) -> list[str]:
        """The tests that reach a fault. The likeliest to catch it soon are quick and cover much of its file."""
        seconds, reach = self.kept["seconds"], self.kept["reach"]
        ids, file = list(seconds), f"{fault.chapter.name}:"
        lines = Counter(number for place, numbers in reach.items() if place.startswith(file) for number in numbers)
        numbers = reach.get(fault.chapter.place(fault.statement), range(len(ids)))  # any test may read a constant
        ranked = sorted(numbers, key=lambda n: (ids[n] != last_catcher, -lines[n] / (seconds[ids[n]] + 0.05)))
        return [ids[number] for number in ranked]

    def catcher(self, fault: Fault, suspects: list[str]) -> str | None:
        """The first test that fails, or that runs for ever."""

        def run() -> Iterator[str | None]:
            yield "(loading)"
            fault.plant(self.functions)
            for chapter in self.chapters:
                chapter.forget()
            for id, following in zip_longest(suspects, suspects[1:]):
                yield id
                signal.setitimer(signal.ITIMER_PROF, 4 + 5 * self.kept["seconds"][id])
                if not passes(self.tests[id], self.tests.get(following)):
                    return
            yield None

        tried, code = forked(run)
        if code not in (0, -signal.SIGPROF) and isinstance(fault.definition, FUNCTIONS):
            pytest.exit(f"The trial of {fault.id} broke down.", 2)
        return tried[-1] and str(tried[-1])

    def judge(self, faults: list[Fault]) -> None:
        caught = 0
        for number, fault in enumerate(faults, 1):
            version, catcher = self.kept["verdicts"].get(fault.id, (None, None))
            suspects = self.suspects(fault, catcher)
            if version != self.version:
                catcher = self.catcher(fault, suspects) if suspects else None
                self.kept["verdicts"][fault.id] = (self.version, catcher)
                self.keep()
            caught += catcher is not None
            place = f"{fault.chapter.name}:{getattr(fault.old, 'lineno', 0)}"
            verdict = f"by {catcher}" if catcher else f"{len(suspects)} tests reach it"
            print(f"{number:3} {'caught  ' if catcher else 'SURVIVED'} {place} {fault.change}  [{verdict}]", flush=True)
        print(f"{self.asked.game}, seed {self.asked.seed}: {caught} of {len(faults)} faults caught.")
        print(f"{sum(os.times()[:4]):.0f} processor seconds.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=sorted(path.parent.name for path in SOURCE.glob("wartable/games/*/rules")))
    parser.add_argument("--count", type=int, default=40, help="how many faults to plant")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folders", nargs="+", default=FOLDERS, help="the game's folders that hold rules")
    parser.add_argument("--unreached", action="store_true", help="also list the statements that no rule test reaches")
    asked = parser.parse_args()
    sys.path.insert(0, str(SOURCE))
    quiet = ["-qq", "-s", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", "-p", "no:xdist"]
    return pytest.main([str(ROOT / "tests" / asked.game), *quiet], plugins=[Trial(asked)])


if __name__ == "__main__":
    sys.exit(main())
