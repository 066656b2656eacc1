"""Many files in one call, the memory of a long-lived worker, and one very large file."""

import itertools
import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import peers
from framework import Context, Table, duration, ratio
from harness import corpus
from measure import Pipeline, measure

_KERNELS = {
    "Plain": """
kernel void scale{n}(global float *data, int count) {{
  for (int i = get_global_id(0); i < count; i += get_global_size(0))
    data[i] = data[i] * {n}.5f + sqrt(data[count - i]);
}}
""",
    "With a local array each": """
kernel void mirror{n}(global float *data) {{
  local float tile[64];
  tile[get_local_id(0)] = data[get_global_id(0)] * {n}.5f;
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = tile[63 - get_local_id(0)];
}}
""",
}


def _one_call(context: Context, sources: Sequence[Path], jobs: int, *more: str) -> Pipeline:
    # A few of ufo's units need a macro of their own, which does the others no harm.
    options = dict.fromkeys(option for unit in corpus.units("ufo") for option in unit.options)
    flags = ["--no-cache", *more, f"-j{jobs}", "--output-dir", str(context.scratch / "modules")]
    # With a core to spare, the command would write its outputs while the worker compiles.
    cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[:jobs]))
    return [["taskset", "-c", cores, context.installed_compiler(), *flags, *options, *sources]]


def _batch(context: Context) -> Table:
    units = corpus.units("ufo")
    sources = [unit.source for unit in units]
    ours = {f"clc-compile -j {jobs}": _one_call(context, sources, jobs) for jobs in (1, 2)}
    ours["clc-compile -j 1 -w"] = _one_call(context, sources, 1, "-w")
    output = context.scratch / "peer.spv"
    contenders = dict(ours)
    for name, pipeline in ((peers.CLANG_15, peers.clang_15), (peers.CLANG_22, peers.clang_22)):
        # What a peer can't translate costs it nothing here.
        working = [steps for unit in units if measure(steps := pipeline(unit, output)).succeeded]
        contenders[f"{name}, file by file"] = [command for steps in working for command in steps]
    # In the same rounds, so that a machine whose speed drifts favours neither.
    seconds = {name: cost.seconds for name, cost in context.compare(contenders).items()}
    faster_peer = min(time for name, time in seconds.items() if name not in ours)
    serial = seconds["clc-compile -j 1"]
    return Table(
        f"All {len(units)} files of ufo",
        ["Compiler", "Time", "Against the faster peer", "Against -j 1"],
        [[n, duration(t), ratio(faster_peer / t), ratio(serial / t)] for n, t in seconds.items()],
    )


def _worker_memory(context: Context) -> Table:
    sources = [
        Path(shutil.copy(unit.source, context.scratch / f"copy{index}.cl"))
        for index, unit in zip(range(1000), itertools.cycle(corpus.units("ufo")))
    ]
    contenders = {f"{count:,}": _one_call(context, sources[:count], 1) for count in (112, 1000)}
    costs = context.compare(contenders, repeat=1)
    return Table(
        "One worker, given ufo's files again and again",
        ["Units", "Peak memory"],
        [[count, f"{cost.peak_bytes / 2**20:.1f} MiB"] for count, cost in costs.items()],
    )


def _scaling(context: Context) -> Table:
    table = Table(
        "One file of many kernels", ["Kernels", "200", "2,000", "Growth", "Growth of memory"]
    )
    for shape, kernel in _KERNELS.items():
        contenders: dict[str, Pipeline] = {}
        for count in (200, 2000):
            source = context.scratch / f"kernels{count}.cl"
            source.write_text("".join(kernel.format(n=n) for n in range(count)))
            flags = ["--no-cache", "-o", str(source.with_suffix(".spv"))]
            contenders[str(count)] = [[context.tool("clc-compile"), *flags, source]]
        small, large = context.compare(contenders).values()
        growth = [ratio(large.seconds / small.seconds), ratio(large.peak_bytes / small.peak_bytes)]
        table.rows.append([shape, duration(small.seconds), duration(large.seconds), *growth])
    return table


def run(context: Context) -> Iterator[Table]:
    corpus.fetch("ufo")
    yield _batch(context)
    yield _worker_memory(context)
    yield _scaling(context)
