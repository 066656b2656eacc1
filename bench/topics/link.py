"""Linking many modules, beside spirv-link followed by spirv-val."""

import argparse
import subprocess
from collections.abc import Iterator
from pathlib import Path

from framework import Context, Table, duration, peer, ratio

_OURS = "clc-link"
_PEER = "spirv-link + spirv-val"

# Each file has a kernel that calls a function of the file before it and one of the first. They
# take no pointers, whose inferred types spirv-link would refuse from LLVM 17 on.
_SHALLOW = """
float weight0(float4 body, int steps);
float weight{previous}(float4 body, int steps);
constant float gains{index}[4] = {{0.5f, 1.0f, 2.0f, {index}.0f}};

float weight{index}(float4 body, int steps) {{
  float sum = 0.0f;
  for (int i = 0; i < steps; ++i)
    sum += gains{index}[i & 3] * dot(body, body + (float)i);
  return sum;
}}

kernel void step{index}(global float4 *bodies, global float *out, int steps) {{
  size_t id = get_global_id(0);
  out[id] = weight{previous}(bodies[id], steps) + weight0(bodies[0], {index});
}}
"""

# Each kernel reaches the functions of all the files before it, which is the validator's worst case.
_CHAIN = """
int link{previous}(int x);
int link{index}(int x) {{ return {index} ? link{previous}(x) * 3 + get_global_id(0) : x; }}
kernel void step{index}(global int *v) {{ v[get_global_id(0)] = link{index}(*v); }}
"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--modules",
        type=lambda text: sorted(map(int, text.split(","))),
        default=[100, 1000],
        metavar="N,M",
        help="default: 100,1000",
    )


def _compile(context: Context, template: str, count: int) -> list[Path]:
    sources = [context.scratch / f"unit{index}.cl" for index in range(count)]
    for index, source in enumerate(sources):
        source.write_text(template.format(index=index, previous=max(index - 1, 0)))
    compiler = context.tool("clc-compile")
    subprocess.run([compiler, "--no-cache", "--output-dir", context.scratch, *sources], check=True)
    return [source.with_suffix(".spv") for source in sources]


def _measure(context: Context, shape: str, template: str) -> Table:
    counts = context.options.modules
    modules = _compile(context, template, counts[-1])
    output = context.scratch / "linked.spv"
    costs = {
        count: context.compare(
            {
                _OURS: [[context.tool(_OURS), "--no-cache", *modules[:count], "-o", output]],
                _PEER: [
                    [peer("spirv-link"), *modules[:count], "-o", output],
                    [peer("spirv-val"), output],
                ],
            }
        )
        for count in counts
    }
    growth = f"against {counts[0]} modules"
    table = Table(
        f"Time to link {shape}; clc-link also validates each input",
        ["Modules", _OURS, _PEER, "Speed-up", f"Ours {growth}", f"Peer's {growth}"],
    )
    for count, cost in costs.items():
        times = {name: measurement.seconds for name, measurement in cost.items()}
        table.rows.append(
            [
                count,
                *(duration(times[name]) for name in (_OURS, _PEER)),
                ratio(times[_PEER] / times[_OURS]),
                *(ratio(times[name] / costs[counts[0]][name].seconds) for name in (_OURS, _PEER)),
            ]
        )
    return table


def run(context: Context) -> Iterator[Table]:
    yield _measure(context, "shallow calls", _SHALLOW)
    yield _measure(context, "one chain of calls", _CHAIN)
