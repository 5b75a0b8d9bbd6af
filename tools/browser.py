"""Chromium, for the browser tests and the screenshots."""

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
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=args)
