"""What clc::vulkan adds to the driver's own time, to start a kernel and to record a launch."""

import os
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import median

from framework import Context, Table, duration, ratio
from harness import SOURCE_DIR, vulkan

_KERNEL = "black_scholes"
_ROUNDS = 15


def _time(context: Context, driver: Mapping[str, str], job: str) -> list[str]:
    variables = {**os.environ, **driver, "CLC_BINARY_CACHE_DIR": str(context.scratch / "cache")}
    command = [str(context.tool("time-vulkan")), job, "k.clpack", _KERNEL]
    return subprocess.check_output(command, cwd=context.scratch, env=variables, text=True).split()


def _starts(context: Context, drivers: Mapping[str, Mapping[str, str]]) -> Table:
    columns = [
        "Driver",
        "First start",
        "Later ones are",
        "They take",
        "In calls that any host makes",
        "In vkCreateComputePipelines",
    ]
    table = Table("Starting a kernel", columns)
    for name, driver in drivers.items():
        first, *later = (_time(context, driver, "start") for _ in range(1 + _ROUNDS))
        times = (duration(median(float(run[column]) for run in later)) for column in (1, 2, 3))
        table.rows.append([name, duration(float(first[1])), later[0][0], *times])
    return table


def _launches(context: Context, name: str, driver: Mapping[str, str]) -> Table:
    ours, bare, bound = map(float, _time(context, driver, "record"))
    return Table(
        "Recording a launch",
        [
            "Driver",
            "clc_vk_launch",
            "Push and dispatch",
            "Ratio",
            "Bind, push and dispatch",
            "Ratio",
        ],
        [
            [
                name,
                duration(ours),
                duration(bare),
                ratio(ours / bare),
                duration(bound),
                ratio(ours / bound),
            ]
        ],
    )


def run(context: Context) -> Iterator[Table]:
    source = SOURCE_DIR / f"bench/kernels/{_KERNEL}.cl"
    output = context.scratch / "k.clpack"
    subprocess.run([context.tool("clc-compile"), source, "--for=vulkan", "-o", output], check=True)
    name = Path(os.environ.get("CLC_VULKAN_DRIVER") or "lavapipe").stem
    drivers = {name: {"VK_DRIVER_FILES": str(vulkan.driver())}}
    # It compiles and keeps code as on a GPU, but can't record.
    if vulkan.radv():
        drivers["RADV without a GPU"] = vulkan.radv_environment()
    yield _starts(context, drivers)
    yield _launches(context, name, drivers[name])
