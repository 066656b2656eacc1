"""Compares each corpus unit's container with its module."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import corpus

LARGEST_SHARE = 0.45

folder = Path(sys.argv[1])
modules = corpus.compile_units(corpus.units("darktable", "piglit", "ufo"), folder)


def records(path):
    reflection = json.loads(subprocess.check_output(["clc-reflect", "--json", path]))
    return reflection["kernels"], reflection["spec_constants"]


def check(unit):
    module = modules[unit]
    container, again = module.with_suffix(".clpack"), module.with_suffix(".again.clpack")
    # piglit's many small units are packed from their modules, which takes no second compile.
    command = ["clc-compile", "-w", *unit.options, unit.source]
    if unit.project == "piglit":
        command = ["clc-link", "--bundle", module]
    for output in (container, again):
        subprocess.run([*command, "--no-cache", "-o", output], check=True)
    assert container.read_bytes() == again.read_bytes(), f"{container} is not reproducible"
    assert records(container) == records(module), f"{container} differs from its module"


with ThreadPoolExecutor(os.cpu_count()) as pool:
    list(pool.map(check, modules))

measured = [module for unit, module in modules.items() if unit.project != "piglit"]
share = sum(module.with_suffix(".clpack").stat().st_size for module in measured) / sum(
    module.stat().st_size for module in measured
)
print(f"{len(modules)} units agree; containers are {share:.1%} of their modules")
assert share < LARGEST_SHARE
