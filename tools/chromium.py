"""Finds the browser that the tools and the tests drive."""

import os
import shutil
import sys

LAUNCH_FLAGS = ["--no-proxy-server"]


def chromium_path() -> str | None:
    for name in (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"):
        if name and (path := shutil.which(name)):
            return path
    return None


def find_chromium() -> str:
    return chromium_path() or sys.exit("Install Chromium, or name it in the CHROMIUM variable.")
