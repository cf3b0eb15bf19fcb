"""Print pip constraints that pin what users install to the lowest versions that we declare."""

import tomllib
from pathlib import Path

if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    project = project["project"]
    for requirement in project["dependencies"] + project["optional-dependencies"]["grading"]:
        print(requirement.replace(">=", "=="))
