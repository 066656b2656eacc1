"""Counts the units of which another clc-compile, with no shortcut, writes the same bytes."""

import argparse
import os
import sys
from pathlib import Path

from harness import corpus

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="for the modules")
parser.add_argument("other", type=Path, help="the other clc-compile")
parser.add_argument("projects", nargs="+", choices=corpus.PROJECTS)
parser.add_argument("--only", nargs="+", metavar="FILE", help="the names of the units to take")
options, flags = parser.parse_known_args()

units = corpus.units(*options.projects)
units = [unit for unit in units if not options.only or unit.source.name in options.only]
ours = corpus.compile_units(units, options.folder / "ours", flags)
os.environ["CLC_SHORTCUTS_OFF"] = (
    "exact-overload,precompiled-prelude,remember-builtins,skip-silenced-checks,skip-verifier"
)
others = corpus.compile_units(units, options.folder / "other", flags, options.other)
different = [unit for unit in units if ours[unit].read_bytes() != others[unit].read_bytes()]
for unit in different:
    print(f"{unit.source}: the modules differ", file=sys.stderr)
print(f"{len(units) - len(different)} of {len(units)} modules are equal")
sys.exit(bool(different))
