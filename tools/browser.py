"""Chromium, for the browser tests and the screenshots."""

import os
import shutil


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    # These start processes for each new window, and make opening a page two thirds dearer.
    unused = (
        "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI,"
        "SpareRendererForSitePerProcess"
    )
    quiet.append(f"--disable-features={unused}")
    args = [*quiet, "--host-resolver-rules=MAP *.test 127.0.0.1"]  # for the proxy tests
    # The same engine with no windows round it, which opens a page with less work.
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    # Without a language, the shell matches a letter typed at a list only in the same case.
    english = os.environ | {"LC_ALL": "en_US.UTF-8"}
    return playwright.chromium.launch(executable_path=program, args=args, env=english)
