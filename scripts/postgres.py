"""Prints the folder of PostgreSQL's programs for the tests, fetching them first if there are none.

What is fetched is only unpacked into a cache folder, so it needs no root and starts no service.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

OLDEST = 13
# Root runs the server as another user, who cannot read root's home.
CACHES = Path("/var/cache" if os.geteuid() == 0 else os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
CACHE = CACHES / "wartable-postgres"
INSTALLED = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")
NEEDED = re.compile(r"postgresql-\d+|lib(?!llvm|z3|.*perl).*")  # of apt's plan; LLVM is only for compiling queries


def environment(folder: Path) -> dict[str, str]:
    """What the programs in that folder are run with."""
    unpacked = CACHE / "debian"
    if not folder.is_relative_to(unpacked):
        return {"PATH": os.defpath, "LC_ALL": "C"}
    libraries = [*unpacked.glob("usr/lib/*-linux-*"), *unpacked.glob("lib/*-linux-*")]
    return {"PATH": os.defpath, "LC_ALL": "C", "LD_LIBRARY_PATH": os.pathsep.join(map(str, libraries))}


def runnable(folder: Path) -> bool:
    """Being there is not enough: a client's package has the folder without the server."""
    for name in ("initdb", "postgres"):
        try:
            said = subprocess.run([folder / name, "--version"], capture_output=True, text=True, env=environment(folder))
        except OSError:
            return False
        if not (version := re.search(r"\) (\d+)", said.stdout)) or int(version[1]) < OLDEST:
            return False
    return True


def installed() -> Path | None:
    on_path = [Path(path).resolve().parent for path in [shutil.which("postgres")] if path]
    system = [folder for pattern in INSTALLED for folder in sorted(Path("/").glob(pattern), reverse=True)]
    return next(filter(runnable, [*on_path, *system]), None)


def fetched() -> Path | None:
    return next(filter(runnable, [*CACHE.glob("debian/usr/lib/postgresql/*/bin"), CACHE / "conda/bin"]), None)


def run(*command: str | Path, folder: Path | None = None) -> str | None:
    """What it printed, or None if it failed."""
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, umask=0o022)
    return None if done.returncode else done.stdout


def from_apt() -> Path | None:
    if not shutil.which("apt-get"):
        return None
    print(f"Unpacking the system's PostgreSQL package into {CACHE}", file=sys.stderr, flush=True)
    with TemporaryDirectory(dir=CACHE) as name:
        work = Path(name)
        if os.geteuid() == 0:
            shutil.chown(work, "_apt")  # who does root's downloading
        (work / "lists/partial").mkdir(parents=True)
        apt = ["apt-get", "-qq", "-o", f"Dir::State::Lists={work}/lists", "-o", f"Dir::Cache={work}"]
        run(*apt, "update")  # one unreachable source fails it, and the others may still have the package
        plan = run(*apt, "install", "--simulate", "--no-install-recommends", "postgresql") or ""
        packages = [package for package in re.findall(r"^Inst (\S+)", plan, re.M) if NEEDED.fullmatch(package)]
        if not packages or run(*apt, "download", *packages, folder=work) is None:
            return None
        if any(run("dpkg-deb", "--extract", package, work / "debian") is None for package in work.glob("*.deb")):
            return None
        shutil.rmtree(CACHE / "debian", ignore_errors=True)
        (work / "debian").rename(CACHE / "debian")
    return fetched()


def from_conda() -> Path | None:
    if not (conda := next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)):
        return None
    print(f"Installing conda-forge's PostgreSQL into {CACHE}", file=sys.stderr, flush=True)
    shutil.rmtree(CACHE / "conda", ignore_errors=True)
    run(conda, "create", "-qy", "--prefix", CACHE / "conda", "--override-channels", "-c", "conda-forge", "postgresql")
    return fetched()


def find() -> Path | None:
    if named := os.environ.get("WARTABLE_POSTGRES"):
        return Path(named) if runnable(Path(named)) else None
    return installed() or fetched()


def postgres() -> Path:
    if found := find():
        return found
    if named := os.environ.get("WARTABLE_POSTGRES"):
        sys.exit(f"WARTABLE_POSTGRES is {named!r}, which has no initdb and postgres of version {OLDEST} or later.")
    CACHE.mkdir(parents=True, exist_ok=True)
    CACHE.chmod(0o755)
    return (
        from_apt()
        or from_conda()
        or sys.exit(
            "The store's tests need PostgreSQL, and neither apt-get nor conda could fetch one that runs. "
            "Install it, and put its programs on the path or name their folder in WARTABLE_POSTGRES."
        )
    )


if __name__ == "__main__":
    print(postgres())
