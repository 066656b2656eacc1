"""What clc-run's layer costs where it saves nothing: on a miss, and on other calls."""

import json
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from statistics import geometric_mean, median

from framework import Context, Table, duration, ratio
from harness import SOURCE_DIR, runtimes
from measure import Command, measure
from topics.start import LOCAL_SIZES, chosen_runtimes

_CACHES = ("CLC_BINARY_CACHE_DIR", "POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR", "CUDA_CACHE_PATH")


def _prefixes(context: Context, runtime: runtimes.Runtime, turn: int) -> dict[str, Command]:
    """Starts a program without the layer and with it, with empty caches. They take turns."""
    layer = f"OPENCL_LAYERS={context.build}/libexec/clc-tools/libclc-layer.so"
    prefixes: dict[str, Command] = {}
    for name, more in [("plain", []), ("layer", [layer])][:: -1 if turn % 2 else 1]:
        folder = tempfile.mkdtemp(dir=context.scratch)
        settings = runtime.environment() | {cache: f"{folder}/{cache}" for cache in _CACHES}
        prefixes[name] = ["env", *(f"{key}={value}" for key, value in settings.items()), *more]
    return prefixes


def _miss(context: Context, runtime: runtimes.Runtime, kernel: str) -> tuple[float, float]:
    """The whole process, and the time until clc-store too has ended."""
    source = SOURCE_DIR / f"bench/kernels/{kernel}.cl"
    start: Command = [context.tool("start-program"), "", *map(str, LOCAL_SIZES[kernel]), source]
    until_exit, until_stored = [], []
    for turn in range(context.options.repeat):
        seconds, wait = {}, 0.0
        for name, prefix in _prefixes(context, runtime, turn).items():
            seconds[name] = context.compare({name: [[*prefix, *start]]}, 1)[name].seconds
            if name == "layer":
                wait = measure(
                    [[*prefix, "sh", "-c", 'flock "$CLC_BINARY_CACHE_DIR" true']]
                ).seconds
        until_exit.append(seconds["layer"] / seconds["plain"])
        until_stored.append((seconds["layer"] + wait) / seconds["plain"])
    return median(until_exit), median(until_stored)


def _calls(context: Context, runtime: runtimes.Runtime) -> Iterator[list[object]]:
    samples = defaultdict(list)
    for turn in range(context.options.repeat):
        for name, prefix in _prefixes(context, runtime, turn).items():
            times = json.loads(subprocess.check_output([*prefix, context.tool("time-calls")]))
            for call, seconds in times.items():
                samples[call, name].append(seconds)
    for call in times:
        plain, layer = min(samples[call, "plain"]), min(samples[call, "layer"])
        yield [runtime.name, call, duration(plain), duration(layer), ratio(layer / plain)]


def run(context: Context) -> Iterator[Table]:
    columns = ["Runtime", "Until", *LOCAL_SIZES, "Mean"]
    misses = Table("A first run with the layer / without it", columns)
    calls = Table("One call", ["Runtime", "Call", "Plain", "With the layer", "Ratio"])
    for runtime in chosen_runtimes(context):
        pairs = [_miss(context, runtime, kernel) for kernel in LOCAL_SIZES]
        for end, ratios in zip(
            ("it exits", "all is stored"), zip(*pairs, strict=True), strict=True
        ):
            misses.rows.append([runtime.name, end, *map(ratio, [*ratios, geometric_mean(ratios)])])
        calls.rows += _calls(context, runtime)
    yield misses
    yield calls
