"""Runs the examples on a page of the manual, in order, in the current folder.

- Every Python block is run. One that begins with an import starts with fresh names, and any other goes on.
- A block whose first line is a file's name in a comment, such as `# mybot.py`, is saved as that file instead.
- A comment on the line above a block says more. `<!-- run -->` has a shell block's `wartable` commands run.
  `<!-- not run: WHY -->` skips a block. `<!-- file: PATH -->` says that it is the whole of that file of the repository.
"""

import importlib
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^(?:<!-- ([^\n]*?) -->\n)?```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
FILE_NAME = re.compile(r"# ([\w/-]+\.\w+)\n")


class Block(NamedTuple):
    mark: str
    language: str
    code: str
    line: int  # of its opening fence


def examples(page):
    text = page.read_text("utf-8")
    blocks = [Block(*found.groups(""), text.count("\n", 0, found.start(3))) for found in BLOCK.finditer(text)]
    return [
        block
        for block in blocks
        if (block.mark or block.language == "python" or FILE_NAME.match(block.code))
        and not block.mark.startswith("not run: ")
    ]


def run(page):
    names, saved = {}, []
    try:
        for mark, language, code, line in examples(page):
            where = f"{page.name}, line {line}"
            if mark.startswith("file: "):
                assert code == (ROOT / mark.removeprefix("file: ")).read_text("utf-8"), f"{where} is not its {mark}"
            elif named := FILE_NAME.match(code):
                saved.append(path := Path(named[1]))
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(code, "utf-8")
                importlib.invalidate_caches()
            elif language == "python":
                names = {} if code.startswith(("import ", "from ")) else names
                exec(compile("\n" * line + code, str(page), "exec"), names)
            else:
                assert mark == "run", f"{where} has an unknown mark"
                for command in code.replace("\\\n", " ").splitlines():
                    _command(shlex.split(command, comments=True), where)
    finally:
        for path in saved:  # another page may have a module of the same name
            sys.modules.pop(path.stem, None)


def _command(words, where):
    if words:
        assert words[0] == "wartable", f"{where} has a command that is not ours"
        paths = os.pathsep.join(filter(None, [str(Path.cwd()), os.environ.get("PYTHONPATH")]))
        environment = os.environ | {"PYTHONPATH": paths}
        done = subprocess.run([sys.executable, "-m", *words], env=environment, capture_output=True, text=True)
        assert done.returncode == 0, f"{where}: {shlex.join(words)}\n{done.stdout}{done.stderr}"


if __name__ == "__main__":
    run(Path(sys.argv[1]))
