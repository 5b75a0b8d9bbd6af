"""Chromium, for the browser tests and the screenshots."""

import shutil


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    args = [*quiet, "--host-resolver-rules=MAP *.test 127.0.0.1"]  # for the proxy tests
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=args)
