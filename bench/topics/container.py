"""Opening a container against reflecting its module, and the size of containers."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from framework import Context, Table, duration, ratio
from harness import corpus

KERNEL = """
kernel void scale_{0}(global const float *in_{0}, global float *out, float gain, uint count) {{
  size_t i = get_global_id(0);
  if (i < count)
    out[i] = in_{0}[i] * gain + {0};
}}
"""


def _compile(context: Context, *arguments: str | Path) -> None:
    subprocess.run([context.tool("clc-compile"), "--no-cache", "-w", *arguments], check=True)


def _opening(context: Context) -> Table:
    table = Table(
        "Finding one kernel",
        [
            "Kernels",
            "Reflect the module",
            "Open in memory",
            "Faster",
            "Open the file",
            "Faster",
            "One look-up",
            "Its allocations",
        ],
    )
    source, module, container = (context.scratch / f"k.{end}" for end in ("cl", "spv", "clpack"))
    for count in (10, 100, 1000):
        source.write_text("".join(map(KERNEL.format, range(count))))
        _compile(context, "--whole-program", source, "-o", module)
        _compile(context, source, "-o", container)
        seconds = json.loads(
            subprocess.check_output([context.tool("open-container"), module, container, "scale_7"])
        )
        row = [f"{count:,}", duration(seconds["reflect"])]
        for way in ("memory", "file"):
            row += [duration(seconds[way]), ratio(seconds["reflect"] / seconds[way])]
        table.rows.append([*row, duration(seconds["look_up"]), seconds["allocations"]])
    return table


def _sizes(context: Context) -> Table:
    table = Table("Size in bytes", ["Project", "Modules", "Containers", "Share"])
    for project in ("darktable", "ufo"):
        corpus.fetch(project)
        totals = {"spv": 0, "clpack": 0}
        for unit in corpus.units(project):
            for end in totals:
                output = context.scratch / f"unit.{end}"
                _compile(context, "--whole-program", *unit.options, unit.source, "-o", output)
                totals[end] += output.stat().st_size
        modules, containers = totals.values()
        table.rows.append(
            [project, f"{modules:,}", f"{containers:,}", f"{containers / modules:.0%}"]
        )
    return table


def run(context: Context) -> Iterator[Table]:
    yield _opening(context)
    yield _sizes(context)
