"""Counts the modules of the corpus that Intel's GPU compiler takes. It needs no GPU."""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import corpus

# The newest version that this compiler reads.
_FLAGS = ["--spirv-version=1.2"]


def refusal(module: Path) -> str:
    """Empty if the compiler makes a binary of the module."""
    command = ["ocloc", "compile", "-spirv_input", "-device", "skl", "-file", module.name]
    result = subprocess.run(command, cwd=module.parent, capture_output=True, text=True, check=False)
    return (
        f"status {result.returncode}\n{result.stdout}{result.stderr}" if result.returncode else ""
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the modules; it is emptied first")
    parser.add_argument("--projects", nargs="+", choices=corpus.PROJECTS, default=corpus.PROJECTS)
    parser.add_argument("--only", nargs="+", metavar="FILE", help="the names of the units to take")
    options, flags = parser.parse_known_args()
    units = corpus.units(*options.projects)
    units = [unit for unit in units if not options.only or unit.source.name in options.only]
    modules = corpus.compile_units(units, options.folder, [*_FLAGS, *flags])
    taken = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for unit, fault in zip(modules, pool.map(refusal, modules.values()), strict=True):
            if fault:
                print(f"{unit.source}: {fault}", flush=True)
            taken += not fault
    print(f"ocloc takes {taken} of {len(units)} modules")
    sys.exit(taken != len(units))


if __name__ == "__main__":
    main()
