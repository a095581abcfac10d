"""The package as somebody without the checkout, and without Node, installs and plays it."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from tests.server.harness import Process, choices

ROOT = Path(__file__).parents[2]
NODE = {"node", "nodejs", "npm", "npx", "corepack"}
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]


def run(*command, **options):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.fixture
def env(tmp_path):
    """The environment with the system's programs on the path, apart from Node's."""
    programs = tmp_path / "programs"
    programs.mkdir()
    for folder in [*os.defpath.split(os.pathsep), Path(shutil.which("git")).parent]:
        for program in Path(folder).iterdir():
            if program.name not in NODE and not (programs / program.name).is_symlink():
                (programs / program.name).symlink_to(program)
    kept = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
    return {**kept, "PATH": str(programs), "PIP_DISABLE_PIP_VERSION_CHECK": "1"}


@pytest.fixture
def repository(tmp_path):
    """A new repository with the tracked files as they stand in the working tree. Outside a checkout, all files."""
    copy = tmp_path / "repository"
    run(*GIT, "init", "--quiet", copy)
    untracked = [f"--git-dir={copy / '.git'}", "--work-tree=.", "ls-files", "--others", "--exclude-standard"]
    listing = ["ls-files"] if (ROOT / ".git").exists() else untracked
    for name in run(*GIT, *listing, "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    run(*GIT, "add", ".", cwd=copy)
    run(*GIT, "commit", "--quiet", "--no-verify", "--message", "The working tree", cwd=copy)
    return copy


def install_and_play(source, repository, tmp_path, env, borrow_dependencies=False):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv, env=env)
    install = [sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", "--no-compile", source]
    run(*install, *["--no-deps"] * borrow_dependencies, env=env, cwd=tmp_path)
    (packages,) = venv.glob("lib/*/site-packages")
    if borrow_dependencies:
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    found = run(venv / "bin/python", "-c", "import wartable; print(wartable.__file__)", env=env, cwd=tmp_path)
    assert Path(found.strip()).is_relative_to(packages)
    shutil.rmtree(repository)
    assert not (venv / "bin/node").exists()
    for pattern in ("wartable-*/licenses/LICENSE", "wartable/server/static/licenses.md", "wartable/py.typed"):
        assert any(packages.glob(pattern)), pattern
    command = venv / "bin/wartable"
    assert "17.0-a" in run(command, "rules", "showdown", "17", env=env, cwd=tmp_path)
    run(command, "print", "ww3", "table.pdf", env=env, cwd=tmp_path)
    batch = ["simulate", "showdown", "--bots", "random,random", "--games", "2", "--workers", "2"]
    assert "Unfinished: 0" in run(command, *batch, env=env, cwd=tmp_path)

    with Process(tmp_path / "home", [command], env, cwd=tmp_path) as server:
        lobby = server.http.get("/")
        assert lobby.status_code == 200
        assets = {name: server.http.get(name) for name in re.findall(r"/assets/[\w.-]+", lobby.text)}
        styles = "".join(reply.text for name, reply in assets.items() if name.endswith(".css"))
        assets |= {name: server.http.get(name) for name in re.findall(r"/assets/[\w.-]+", styles)}
        assert {Path(name).suffix for name in assets} >= {".js", ".css", ".woff2"}
        assert all(reply.is_success and "octet" not in reply.headers["content-type"] for reply in assets.values())

        lessons = [lesson["id"] for game in server.call("GET", "/catalog") for lesson in game["lessons"]]
        assert [server.call("POST", f"/lessons/{id}", json={"do": "open"})["number"] for id in lessons] == [1] * 5

        id = server.start("human", "staff")
        relief = server.call("GET", f"/games/{id}/board")["sheets"][0]["relief"]
        assert server.http.get(f"/api/catalog/showdown/pictures/{relief}").is_success
        for _ in range(10):
            asked = server.asked(id)
            moved = server.act(asked, choices(asked)[0])
            assert moved["view"]["revision"] > asked["view"]["revision"]
        assert moved["summary"]["fallbacks"] == 0


@pytest.mark.soak
def test_a_wheel_built_from_the_source_archive_installs_and_plays(repository, tmp_path, env):
    """With the build tools and dependencies that are at hand. The next test fetches its own."""
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", repository, env=env)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert all(name.startswith("wartable") for name in names)
    install_and_play(wheel, repository, tmp_path, env, borrow_dependencies=True)


def test_a_git_url_installs_and_plays(repository, tmp_path, env):
    install_and_play(f"git+{repository.as_uri()}", repository, tmp_path, env)
