"""The example's wheel, built and unpacked into a folder that a new process can be given as its path."""

import os
import subprocess
import sys
from contextlib import chdir
from zipfile import ZipFile

from hatchling.build import build_wheel

from tests.manual import ROOT

EXAMPLE = ROOT / "examples" / "millford"


def install(folder):
    """Gives the environment variables of a process that has it."""
    with chdir(EXAMPLE), ZipFile(folder / build_wheel(str(folder))) as wheel:
        wheel.extractall(folder / "site")
    return {"PYTHONPATH": os.pathsep.join([str(folder / "site"), str(ROOT)]), "WARTABLE_HOME": str(folder / "home")}


def add_package(folder, name, code):
    """Another, whose entry point has its name and leads to its GAME."""
    (info := folder / "site" / f"{name}-1.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[wartable.games]\n{name} = {name}:GAME\n")
    (folder / "site" / f"{name}.py").write_text(code)


def python(variables, folder, *arguments):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)], cwd=folder, env=os.environ | variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done
