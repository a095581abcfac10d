"""`wartable serve` in a process of its own, as an operator runs it."""

import os
import re
import subprocess
import threading

from tests.server.harness import PATIENCE, WARTABLE, Client

UNLIMITED = {f"WARTABLE_{name}": "0" for name in ("REQUESTS_PER_MINUTE", "SOCKETS_PER_CLIENT", "GAMES_PER_DAY")}


def environment(url):
    outside = {name: value for name, value in os.environ.items() if not name.startswith("WARTABLE_")}
    return outside | UNLIMITED | {"WARTABLE_DB": url}


class Served(Client):
    """Leaving the `with` block kills it. `within` is a command that runs the server's own."""

    def __init__(self, url, within=()):
        command = [*within, *WARTABLE, "serve", "--port", "0"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        self.process = subprocess.Popen(command, env=environment(url), **pipes)
        self.said = [self.process.stdout.readline()]
        if not (address := re.fullmatch(r"Wartable is at http://127\.0\.0\.1:(\d+)/\n", self.said[0])):
            self.process.kill()
            raise AssertionError(f"The server did not start: {self.said[0]}{self.process.communicate()[0]}")
        self._reader = threading.Thread(target=self.said.extend, args=[self.process.stdout], daemon=True)
        self._reader.start()
        super().__init__(int(address[1]))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.http.close()
        self.process.stdout.close()

    def kill(self):
        """With SIGKILL. Gives all that it has printed."""
        self.process.kill()
        self.process.wait()
        self._reader.join(PATIENCE)
        return "".join(self.said)
