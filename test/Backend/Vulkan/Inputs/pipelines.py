"""Has the driver that CLC_VULKAN_DRIVER names make a pipeline of each kernel of a project."""

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import corpus, vulkan

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="for the containers")
parser.add_argument("project", choices=corpus.PROJECTS)
options = parser.parse_args()
options.folder.mkdir(parents=True, exist_ok=True)
starter = Path(shutil.which("clc-compile")).parents[1] / "bench/bin/time-vulkan"
variables = {**os.environ, "VK_DRIVER_FILES": str(vulkan.driver()), "CLC_BINARY_CACHE_DIR": ""}


def starts(index, unit):
    container = options.folder / f"{index}.clpack"
    flags = ["-w", "--for=vulkan", "--no-generic", *unit.options]
    commands = (
        ["clc-compile", *flags, unit.source, "-o", container],
        [starter, "start-all", container],
    )
    for command in commands:
        result = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
        if result.returncode:
            print(f"{unit.source}: status {result.returncode}: {result.stderr}", flush=True)
            return False
    return True


units = corpus.units(options.project)
with ThreadPoolExecutor(os.cpu_count()) as pool:
    good = sum(pool.map(starts, range(len(units)), units))
print(f"{good} of {len(units)} modules become pipelines")
sys.exit(good != len(units))
