import os
import subprocess
import sys

import pytest

from tests.server.harness import PATIENCE, WARTABLE
from wartable.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command, and checks that it ends as expected and with no traceback.

    It gets a process of its own only if it is given an environment, or is to serve.
    """
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path / "home"))

    def here(arguments):
        monkeypatch.setattr(sys, "argv", ["wartable", *arguments])
        capsys.readouterr()
        with pytest.raises(SystemExit) as ending:
            main()
        code, (out, error) = ending.value.code, capsys.readouterr()
        return subprocess.CompletedProcess(arguments, code, out, error + (f"{code}\n" if isinstance(code, str) else ""))

    def apart(arguments, env):
        env = {**os.environ, "PYTHONIOENCODING": "utf-8", **env}
        command = [*WARTABLE, *arguments]
        return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=2 * PATIENCE)

    def run_command(*arguments, fails=False, **env):
        words = [*map(str, arguments)]
        done = apart(words, env) if env or words[0] in ("play", "serve") else here(words)
        assert "Traceback" not in done.stderr
        assert bool(done.returncode) == fails, done.stderr
        return done

    return run_command
