"""Prints the path of a Chromium for the browser tests, installing one first if there is none."""

import os
import shutil
import subprocess
import sys

# The headless shell is the same engine without the windows, and opens a page for much less.
PACKAGES = ("chromium-headless-shell", "chromium")
NAMES = (*PACKAGES, "chromium-browser", "google-chrome", "google-chrome-stable")


def runnable(name: str) -> str | None:
    """Being there is not enough: Ubuntu's package can be a stub, and a download can lack its libraries."""
    path = shutil.which(name)
    try:
        return path if path and not subprocess.run([path, "--version"], capture_output=True).returncode else None
    except OSError:
        return None


def on_path() -> str | None:
    return next(filter(None, map(runnable, NAMES)), None)


def downloaded() -> str | None:
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:  # .ci/run starts this script while the dependencies are being installed
        return None
    with sync_playwright() as playwright:
        return runnable(playwright.chromium.executable_path)


def run(*command: str) -> bool:
    print("Installing Chromium:", *command, file=sys.stderr, flush=True)
    return not subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode


def from_apt() -> str | None:
    if not shutil.which("apt-get") or (os.geteuid() and not shutil.which("sudo")):
        return None
    as_root = ["sudo", "--non-interactive"] if os.geteuid() else []
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]
    run(*apt, "update")  # one unreachable source fails it, and the others may still have the package
    installed = any(run(*apt, "install", "--yes", "--no-install-recommends", package) for package in PACKAGES)
    return on_path() if installed else None


def from_playwright() -> str | None:
    return downloaded() if run(sys.executable, "-m", "playwright", "install", "--no-shell", "chromium") else None


def chromium() -> str:
    if named := os.environ.get("WARTABLE_CHROMIUM"):
        return runnable(named) or sys.exit(f"WARTABLE_CHROMIUM is {named!r}, which cannot be run.")
    found = on_path() or downloaded() or from_apt() or from_playwright()
    return found or sys.exit(
        "The browser tests need Chromium, and neither apt-get nor Playwright could install one that runs. "
        "Install Chromium or Chrome, and put it on the path or name it in WARTABLE_CHROMIUM."
    )


if __name__ == "__main__":
    print(chromium())
