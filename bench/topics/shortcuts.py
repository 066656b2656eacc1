"""What each trick that reaches into Clang, LLVM or the loader saves."""

import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from framework import Context, Table, duration
from harness import corpus
from measure import Command, Pipeline
from topics.growth import many_ifs

_SWITCHES = (
    "exact-overload",
    "precompiled-prelude",
    "quick-dominance",
    "remember-builtins",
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
        "One-line kernels in one call": [["--no-cache", *batch, *tiny]],
        "5,000 ifs": [["--no-cache", "-O0", *output, ifs]],
        "cache hits": [[*cache, *output, *unit.options, unit.source] for unit in ufo],
    }


def _calls(compiler: Path, calls: Sequence[Command], *settings: str) -> Pipeline:
    # Every contender starts through env, so that none pays more for it.
    return [["env", *settings, compiler, *arguments] for arguments in calls]


def _tree(context: Context, name: str, compiler: Path, worker: Path) -> Path:
    """Copies of a clc-compile and of the worker that it is to start."""
    tree = context.scratch / name
    (tree / "bin").mkdir(parents=True)
    (tree / "libexec/clc-tools").mkdir(parents=True)
    shutil.copy(worker, tree / "libexec/clc-tools/clc-worker")
    os.sync()  # The kernel gives large pages only to a file that is on the disk.
    return Path(shutil.copy(compiler, tree / "bin/clc-compile"))


def run(context: Context) -> Iterator[Table]:
    corpus.fetch("darktable", "hashcat", "ufo")
    ours, plain = context.tool("clc-compile"), context.build / "test/plain"
    worker = "libexec/clc-tools/clc-worker"
    slow_start = _tree(context, "slow", plain / "bin/clc-compile", context.build / worker)
    shared = _tree(context, "shared", ours, plain / worker)
    system_malloc = _tree(context, "malloc", ours, context.tool("worker-without-mimalloc"))
    # Large pages would stay with the worker's file.
    small_pages = _tree(context, "small", ours, context.build / worker)

    workloads = _workloads(context)
    table = Table("Time saved by each shortcut", ["Shortcut", *workloads])
    columns = []
    for calls in workloads.values():
        contenders = {"all": _calls(ours, calls)}
        contenders |= {name: _calls(ours, calls, f"CLC_SHORTCUTS_OFF={name}") for name in _SWITCHES}
        pages = "large-code-pages"
        contenders[pages] = _calls(small_pages, calls, f"CLC_SHORTCUTS_OFF={pages}")
        contenders["mimalloc"] = _calls(system_malloc, calls)
        contenders["static-llvm"] = _calls(shared, calls)  # With all that rests on it.
        contenders["fast-start"] = _calls(slow_start, calls)
        if "--no-cache" not in calls[0]:
            context.compare(contenders, repeat=1)
        columns.append({name: cost.seconds for name, cost in context.compare(contenders).items()})
    for name in list(columns[0])[1:]:
        table.rows.append([name, *(f"{1 - times['all'] / times[name]:.0%}" for times in columns)])
    table.rows.append(["Time with all of them", *(duration(times["all"]) for times in columns)])
    yield table
