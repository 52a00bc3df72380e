"""Tells PyInstaller where its hook is, through an entry point in pyproject.toml."""

import os


def hook_folders() -> list[str]:
    return [os.path.dirname(__file__)]
