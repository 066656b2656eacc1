"""The run time of kernels from our SPIR-V, against the runtime's own build of their source."""

import math
import os
import subprocess
from array import array
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

from framework import Context, Table, duration, ratio
from harness import opencl, runtimes
from workloads import FOR_CPU

# Each kernel reads a buffer of this many floats between 0 and 1, and writes another.
_FLOATS = 1 << 20


def _time(runtime: runtimes.Runtime, modules: Path, rounds: int) -> list[Sequence[object]]:
    os.environ.update(runtime.environment())
    device = opencl.Device()
    random = Random(1)
    inputs = device.buffer(array("f", (random.random() for _ in range(_FLOATS))).tobytes())
    rows: list[Sequence[object]] = []
    for kernel in FOR_CPU:
        programs = [
            device.build_spirv((modules / f"{kernel.name}.spv").read_bytes()),
            device.build_source(kernel.unit(modules)[0].read_bytes()),
        ]
        outputs = [device.buffer(bytes(4 * _FLOATS)) for _ in programs]
        sizes = kernel.global_size, kernel.local_size
        samples = [
            [
                device.run(program, kernel.name, [inputs, output], *sizes)
                for program, output in zip(programs, outputs, strict=True)
            ]
            for _ in range(rounds)
        ]
        pairs = zip(*(array("f", device.read(output)) for output in outputs), strict=True)
        if not all(math.isclose(a, b, rel_tol=1e-3, abs_tol=1e-3) for a, b in pairs):
            raise SystemExit(f"error: the results of {kernel.name} differ on {runtime.name}")
        ours, theirs = map(min, zip(*samples, strict=True))
        rows.append([kernel.name, duration(ours), duration(theirs), ratio(ours / theirs)])
    return rows


def run(context: Context) -> Iterator[Table]:
    available = runtimes.find().spirv
    if not available:
        raise SystemExit("error: no OpenCL runtime accepts SPIR-V; run scripts/bench")
    command = [context.tool("clc-compile"), "--no-cache", "--output-dir", context.scratch]
    sources = [kernel.unit(context.scratch)[0] for kernel in FOR_CPU]
    subprocess.run([*map(str, command), *sources], check=True)
    rounds = 4 * context.options.repeat
    for runtime in available:
        with ProcessPoolExecutor(1) as process:
            rows = process.submit(_time, runtime, context.scratch, rounds).result()
        yield Table(
            f"Run time of kernels on the runtime '{runtime.name}', best of {rounds}",
            ["Kernel", "From our SPIR-V", "From source", "Ours / source"],
            rows,
        )
