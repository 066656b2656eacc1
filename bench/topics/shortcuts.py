"""What each trick that reaches into Clang, LLVM or the loader saves."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from framework import Context, Table
from harness import corpus
from measure import Command, Pipeline
from topics.growth import many_ifs

_SWITCHES = (
    "exact-overload",
    "precompiled-prelude",
    "remember-builtins",
    "skip-silenced-checks",
    "skip-verifier",
)


def _workloads(context: Context) -> dict[str, list[Command]]:
    """The arguments of each call."""
    output: Command = ["-w", "-o", context.scratch / "out.spv"]
    ufo = corpus.units("ufo")
    options = dict.fromkeys(option for unit in ufo for option in unit.options)
    batch: Command = ["-w", "-j1", "--output-dir", context.scratch / "modules", *options]
    hashcat = next(u for u in corpus.units("hashcat") if u.source.name == "m00000_a0-pure.cl")
    cache: Command = ["--cache-dir", context.scratch / "cache"]
    ifs = context.scratch / "ifs.cl"
    ifs.write_text(many_ifs(5000))
    tiny = [context.scratch / f"tiny{n}.cl" for n in range(100)]
    for source in tiny:
        source.write_text("kernel void set(global int *v) { v[get_global_id(0)] = 1; }\n")
    return {
        "ufo, file by file": [["--no-cache", *output, *u.options, u.source] for u in ufo],
        "ufo in one call": [["--no-cache", *batch, *(unit.source for unit in ufo)]],
        "darktable": [
            ["--no-cache", *output, *unit.options, unit.source]
            for unit in corpus.units("darktable")
        ],
        "hashcat": [["--no-cache", *output, *hashcat.options, hashcat.source]],
        "hashcat as a whole program": [
            ["--no-cache", "--whole-program", *output, *hashcat.options, hashcat.source]
        ],
        "One-line kernels in one call": [["--no-cache", *batch, *tiny]],
        "5,000 ifs": [["--no-cache", "-O0", *output, ifs]],
        "cache hits": [[*cache, *output, *unit.options, unit.source] for unit in ufo],
    }


def _start(compiler: Path, *settings: str) -> Command:
    # Every contender starts through env, so that none pays more for it.
    return ["env", *settings, compiler]


def _saved(context: Context, ours: Command, theirs: Command, calls: Sequence[Command]) -> float:
    """The two take turns at each call, because a machine's speed drifts within seconds."""
    seconds = {"with": 0.0, "without": 0.0}
    for call in calls:
        contenders: dict[str, Pipeline] = {"with": [[*ours, *call]], "without": [[*theirs, *call]]}
        if "--no-cache" not in call:
            context.compare(contenders, repeat=1)
        for name, cost in context.compare(contenders).items():
            seconds[name] += cost.seconds
    return 1 - seconds["with"] / seconds["without"]


def _tree(context: Context, name: str, compiler: Path, worker: Path) -> Path:
    """Copies of a clc-compile and of the worker that it is to start."""
    tree = context.scratch / name
    (tree / "bin").mkdir(parents=True)
    (tree / "libexec/clc-tools").mkdir(parents=True)
    shutil.copy(worker, tree / "libexec/clc-tools/clc-worker")
    return Path(shutil.copy(compiler, tree / "bin/clc-compile"))


def run(context: Context) -> Iterator[Table]:
    corpus.fetch("darktable", "hashcat", "ufo")
    ours, plain = context.tool("clc-compile"), context.build / "test/plain"
    worker = "libexec/clc-tools/clc-worker"
    slow_start = _tree(context, "slow", plain / "bin/clc-compile", context.build / worker)
    shared = _tree(context, "shared", ours, plain / worker)
    system_malloc = _tree(context, "malloc", ours, context.tool("worker-without-mimalloc"))

    without = {name: _start(ours, f"CLC_SHORTCUTS_OFF={name}") for name in _SWITCHES}
    without["mimalloc"] = _start(system_malloc)
    without["static-llvm"] = _start(shared)  # With all that rests on it.
    without["fast-start"] = _start(slow_start)

    workloads = _workloads(context)
    table = Table("Time saved by each shortcut", ["Shortcut", *workloads])
    for name, theirs in without.items():
        shares = [_saved(context, _start(ours), theirs, calls) for calls in workloads.values()]
        table.rows.append([name, *(f"{share:.0%}" for share in shares)])
    yield table
