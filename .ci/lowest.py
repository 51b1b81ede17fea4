"""Prints each dependency in pyproject.toml, pinned to the lowest version that it allows."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
for dependency in project["dependencies"]:
    name, lowest = re.match(r"([\w.-]+)>=([\d.]+)", dependency).groups()
    print(f"{name}=={lowest}")
