"""Compiles a project's units for Vulkan, and counts those that the validator accepts."""

import argparse
import subprocess
import sys
from pathlib import Path

from harness import corpus, validator

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="for the modules; it is emptied first")
parser.add_argument("project", choices=corpus.PROJECTS)
parser.add_argument("--only", nargs="+", metavar="FILE", help="the names of the units to take")
options, flags = parser.parse_known_args()

units = corpus.units(options.project)
units = [unit for unit in units if not options.only or unit.source.name in options.only]
modules = corpus.compile_units(units, options.folder, ["--emit-vulkan", *flags]).values()
good = sum(
    subprocess.run([validator(), "--target-env", "vulkan1.2", module], check=False).returncode == 0
    for module in modules
)
print(f"{good} of {len(units)} modules are valid")
sys.exit(good != len(units))
