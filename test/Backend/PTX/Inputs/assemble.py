"""Compiles a project's units to PTX, and counts those that ptxas assembles."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import corpus, opencl, ptx

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="for the PTX; it is emptied first")
parser.add_argument("project", choices=corpus.PROJECTS)
parser.add_argument("--only", nargs="+", metavar="FILE", help="the names of the units to take")
parser.add_argument("--build", action="store_true", help="also build each on NVIDIA's driver")
options, flags = parser.parse_known_args()
device = opencl.Device() if options.build else None


def fault_of(file: Path) -> str:
    fault = ptx.assembly_errors(file)
    if device and not fault:
        try:
            device.build_binary(file.read_bytes())
        except opencl.OpenCLError as error:
            return str(error)
    return fault


units = corpus.units(options.project)
units = [unit for unit in units if not options.only or unit.source.name in options.only]
files = corpus.compile_units(units, options.folder, ["--emit-ptx", *flags])
with ThreadPoolExecutor(os.cpu_count()) as threads:
    faults = dict(zip(files, threads.map(fault_of, files.values()), strict=True))
for unit, fault in faults.items():
    if fault:
        print(f"{unit.source}: {fault}", file=sys.stderr)
good = list(faults.values()).count("")
print(f"{good} of {len(units)} files assemble")
sys.exit(good != len(units))
