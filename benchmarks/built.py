"""From starting the program that scripts/build_app.py has made to its first screen."""

import sys
from pathlib import Path

from benchmarks import starting

PROGRAM = Path(__file__).parents[1] / "dist/Kuhhandel/kuhhandel"


def main() -> None:
    if not PROGRAM.exists():
        sys.exit("Run scripts/build_app.py first.")
    starting.main((str(PROGRAM),))
