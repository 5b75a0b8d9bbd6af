"""Firefox without a screen, driven through Marionette, its own remote protocol.

Playwright cannot drive a distribution's Firefox, and Debian has no geckodriver.
"""

import json
import shutil
import socket
import subprocess
import time
from base64 import b64decode
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

ENTER, ESCAPE = "\ue007", "\ue00c"
_PATIENCE_SECONDS = 60


class FirefoxError(Exception):
    pass


def until(attempt, what):
    """The first true result of `attempt`, which may fail meanwhile, as a page is redrawn."""
    deadline, problem = time.monotonic() + _PATIENCE_SECONDS, ""
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except FirefoxError as error:
            problem = error
        time.sleep(0.1)
    raise FirefoxError(f"gave up waiting for {what}. {problem}")


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # its greeting
        self.version = self.call("NewSession")["capabilities"]["browserVersion"]

    def call(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _kind, _id, error, result = self._receive()
        if error:
            raise FirefoxError(error["message"])
        return result["value"] if isinstance(result, dict) and "value" in result else result

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))


class Window:
    """Elements are named by CSS selectors, and each step waits for its element."""

    def __init__(self, firefox, address, width, height):
        self._firefox = firefox
        self._handle = firefox.call("NewWindow", type="window")["handle"]
        frame = self.script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._call("SetWindowRect", width=width + frame[0], height=height + frame[1])
        self.go(address)

    def go(self, address):
        self._call("Navigate", url=address)
        self.script("""
            window.errors = [];
            addEventListener("error", (event) => errors.push(event.message));
            addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
            addEventListener("securitypolicyviolation", (event) => errors.push(event.blockedURI));
        """)

    def script(self, body, *arguments):
        return self._call("ExecuteScript", script=body, args=arguments)

    def text(self, selector):
        return self.script("return document.querySelector(arguments[0])?.innerText", selector) or ""

    def shows(self, selector, words=""):
        until(lambda: (now := self.text(selector)) and words in now, f"{words!r} in {selector}")

    def click(self, selector):
        def attempt():
            (id,) = self._call("FindElement", using="css selector", value=selector).values()
            self._call("ElementClick", id=id)
            return True

        time.sleep(0.4)  # or the page may take it for a double tap
        until(attempt, selector)

    def press(self, keys):
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self._call("PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def picture(self, path):
        path.write_bytes(b64decode(self._call("TakeScreenshot", full=False)))

    def _call(self, command, **parameters):
        self._firefox.call("SwitchToWindow", handle=self._handle)
        return self._firefox.call(command, **parameters)


@contextmanager
def firefox():
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        raise SystemExit("This needs `firefox-esr` or `firefox` on PATH.")
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text('user_pref("marionette.port", 0);')
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, **quiet) as process:
            try:
                file = Path(profile, "MarionetteActivePort")
                port = int(until(lambda: file.exists() and file.read_text(), "Firefox to start"))
                with socket.create_connection(("127.0.0.1", port)) as connection:
                    yield Firefox(connection.makefile("rwb"))
            finally:
                process.terminate()
