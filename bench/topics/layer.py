"""What clc-run's layer costs where it saves nothing: on a miss, and on other calls."""

import json
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, mean, median

from framework import Context, Table, duration, ratio
from harness import SOURCE_DIR, runtimes
from measure import Command
from topics.start import LOCAL_SIZES, chosen_runtimes

_CACHES = ("CLC_BINARY_CACHE_DIR", "POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR", "CUDA_CACHE_PATH")
_MANY_ENTRIES = 170_000


def _prefixes(context: Context, runtime: runtimes.Runtime, turn: int) -> dict[str, Command]:
    """Starts a program without the layer and with it, with empty caches. They take turns."""
    layer = f"OPENCL_LAYERS={context.build}/libexec/clc-tools/libclc-layer.so"
    prefixes: dict[str, Command] = {}
    for name, more in [("plain", []), ("layer", [layer])][:: -1 if turn % 2 else 1]:
        folder = tempfile.mkdtemp(dir=context.scratch)
        settings = runtime.environment() | {cache: f"{folder}/{cache}" for cache in _CACHES}
        prefixes[name] = ["env", *(f"{key}={value}" for key, value in settings.items()), *more]
    return prefixes


def _start(context: Context, kernel: str) -> Command:
    source = SOURCE_DIR / f"bench/kernels/{kernel}.cl"
    return [context.tool("start-program"), "", *map(str, LOCAL_SIZES[kernel]), source]


def _miss(context: Context, runtime: runtimes.Runtime, kernel: str) -> float:
    ratios = []
    for turn in range(context.options.repeat):
        seconds = {
            name: context.compare({name: [[*prefix, *_start(context, kernel)]]}, 1)[name].seconds
            for name, prefix in _prefixes(context, runtime, turn).items()
        }
        ratios.append(seconds["layer"] / seconds["plain"])
    return median(ratios)


def _miss_in_full_cache(context: Context, runtime: runtimes.Runtime) -> list[object]:
    """The entries are sparse files of a tiny kernel's size, which nearly fill the default 1 GiB."""
    full = Path(tempfile.mkdtemp(dir=context.scratch))
    for number in range(_MANY_ENTRIES):
        with (full / f"{number:032}.clbin").open("wb") as entry:
            entry.truncate(5800)
    samples = defaultdict(list)
    for turn in range(4 * context.options.repeat):
        tool, _, *rest = _start(context, "nbody")
        prefix = _prefixes(context, runtime, turn)["layer"]
        for name in ["empty", "full"][:: -1 if turn % 2 else 1]:
            cache = [f"CLC_BINARY_CACHE_DIR={full}"] if name == "full" else []
            command = [*prefix, *cache, tool, f"-DTURN={turn}", *rest]
            samples[name].append(context.compare({name: [command]}, 1)[name].seconds)
    if sum(1 for _ in full.iterdir()) != _MANY_ENTRIES + len(samples["full"]):
        raise SystemExit("error: the misses were not stored")
    none, many = mean(samples["empty"]), mean(samples["full"])
    return [runtime.name, duration(none), duration(many), ratio(many / none)]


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
    misses = Table("A first run with the layer / without it", ["Runtime", *LOCAL_SIZES, "Mean"])
    sizes = Table("A miss", ["Runtime", "Empty cache", f"{_MANY_ENTRIES:,} entries", "Ratio"])
    calls = Table("One call", ["Runtime", "Call", "Plain", "With the layer", "Ratio"])
    for runtime in chosen_runtimes(context):
        ratios = [_miss(context, runtime, kernel) for kernel in LOCAL_SIZES]
        misses.rows.append([runtime.name, *map(ratio, [*ratios, geometric_mean(ratios)])])
        if runtime.name != "pocl":  # The layer stores nothing there.
            sizes.rows.append(_miss_in_full_cache(context, runtime))
        calls.rows += _calls(context, runtime)
    yield misses
    yield sizes
    yield calls
