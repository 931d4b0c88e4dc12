"""Another process's window and output, as its user sees them."""

import subprocess
import time

from PIL import ImageGrab

from tests.install.environment import variables


class Program:
    """It runs while it is entered."""

    def __init__(self, command, folder):
        self._command, self._folder, self._log = command, folder, folder / "printed.txt"

    def __enter__(self):
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                self._command, cwd=self._folder, env=variables(), stdout=log, stderr=log
            )
        return self

    def __exit__(self, *error):
        self._process.kill()
        self._process.wait()

    def printed(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def colors(self):
        return {color for _, color in ImageGrab.grab().getcolors(1 << 20)}

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert self._process.poll() is None and time.monotonic() < deadline, self.printed()
            time.sleep(0.05)
