"""Compiles a project's units, and counts the modules that are valid and import nothing."""

import argparse
import sys
from pathlib import Path

from harness import corpus, spirv

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="for the modules; it is emptied first")
parser.add_argument("project", choices=corpus.PROJECTS)
parser.add_argument("--only", nargs="+", metavar="FILE", help="the names of the units to take")
options, flags = parser.parse_known_args()

units = corpus.units(options.project)
units = [unit for unit in units if not options.only or unit.source.name in options.only]
good = 0
for unit, module in corpus.compile_units(units, options.folder, flags).items():
    fault = spirv.validation_errors(module) if module.exists() else "no module"
    if not fault and (imports := spirv.unresolved_imports(module)):
        fault = f"unresolved imports: {', '.join(imports)}"
    if fault:
        print(f"{unit.source}: {fault}", file=sys.stderr)
    else:
        good += 1
print(f"{good} of {len(units)} modules are good")
sys.exit(good != len(units))
