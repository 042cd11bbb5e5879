"""`pi-tower serve` as a process of its own, on a loopback port."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager

from tests.running import TOKEN
from tests.wire import Wire

# An empty settings file, so that the settings of whoever runs the tests play no part.
ENVIRONMENT = os.environ | {"PI_TOWER_SETTINGS": os.devnull}


def command_line(data, *options, command="serve"):
    usual = ["--host", "127.0.0.1", "--port", "0", "--data", str(data), "--token", TOKEN]
    devices = ["--camera", "none", "--pins", "mock"] if command == "serve" else []
    return [sys.executable, "-m", "pi_tower", command, *usual, *devices, *map(str, options)]


class Served:
    def __init__(self, process, errors):
        self.process = process
        self._errors = errors
        self._said = ""

    def wait_until_ready(self):
        self._said = self.process.stdout.readline()
        found = re.search(r"http://\S+", self._said)
        assert found, f"the tower did not start: {self.stop()}"
        self.url = found[0]

    def gm(self):
        return Wire(self.url, TOKEN)

    def stop(self):
        """Stop it as systemd would, and return all that it printed."""
        self.process.terminate()
        said = self._said + self.process.stdout.read()
        self.process.wait(60)
        self._errors.seek(0)
        return said + self._errors.read()


@contextmanager
def served(data, *options, command="serve", environment=None, wait=True):
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as errors,
        subprocess.Popen(
            command_line(data, *options, command=command),
            stdout=subprocess.PIPE,
            stderr=errors,
            encoding="utf-8",
            env=ENVIRONMENT | (environment or {}),
        ) as process,
    ):
        try:
            tower = Served(process, errors)
            if wait:
                tower.wait_until_ready()
            yield tower
        finally:
            process.kill()
