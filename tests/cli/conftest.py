import os
import subprocess

import pytest

from tests.server.harness import PATIENCE, WARTABLE


@pytest.fixture
def run(tmp_path):
    """Runs the command in a process of its own, and checks that it ends as expected and with no traceback."""

    def run_command(*arguments, fails=False, **env):
        done = subprocess.run(
            [*WARTABLE, *map(str, arguments)],
            env={**os.environ, "WARTABLE_HOME": str(tmp_path / "home"), "PYTHONIOENCODING": "utf-8", **env},
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            timeout=2 * PATIENCE,
        )
        assert "Traceback" not in done.stderr
        assert bool(done.returncode) == fails, done.stderr
        return done

    return run_command
