"""Every kind of question in a game's source, found without playing it, so that a rare one is not missed."""

import ast
import importlib
import inspect
import pkgutil
from functools import reduce
from pathlib import Path

from wartable.engine.decisions import ask
from wartable.engine.groups import choose_group


def kinds_in(package):
    """It follows the kind through each function that passes its own argument on."""
    calls = list(_calls(package))
    askers, found = [(ask, "kind"), (choose_group, "kind")], set()
    for asker, name in askers:
        at = list(inspect.signature(asker).parameters).index(name)
        for callee, call, caller in calls:
            if callee is not asker:
                continue
            given = next((each.value for each in call.keywords if each.arg == name), None) or call.args[at]
            for kind in (given.body, given.orelse) if isinstance(given, ast.IfExp) else (given,):
                if isinstance(kind, ast.Constant):
                    found.add(kind.value)
                elif caller and ast.unparse(kind) in inspect.signature(caller).parameters:
                    askers += [(caller, kind.id)] * ((caller, kind.id) not in askers)
                else:
                    found.add(f"<{ast.unparse(kind)}>")
    return found


def _calls(package):
    """What is called, the call, and the function that makes it unless that is a method."""
    for info in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        if {"staff", "view", "kit", "events"} & {*info.name.split(".")}:
            continue
        module = importlib.import_module(info.name)
        for top in ast.parse(Path(module.__file__).read_text(encoding="utf-8")).body:
            caller = getattr(module, top.name) if isinstance(top, ast.FunctionDef | ast.AsyncFunctionDef) else None
            for call in ast.walk(top):
                if isinstance(call, ast.Call) and isinstance(call.func, ast.Name | ast.Attribute):
                    names = ast.unparse(call.func).split(".")
                    yield reduce(lambda owner, name: getattr(owner, name, None), names, module), call, caller
