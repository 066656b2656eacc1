"""What a cache hit saves, and what a miss costs."""

import os
import statistics
from collections import defaultdict
from collections.abc import Iterator

import peers
from framework import Context, Table, duration, ratio
from harness import corpus
from harness.corpus import Unit
from measure import Command, Pipeline

HASHCAT_UNIT = "m00000_a0-pure.cl"


def _time(context: Context, unit: Unit, flags: list[str]) -> dict[str, float]:
    """The median seconds of the peer, a hit, a miss and a compile without the cache."""
    output = context.scratch / "out.spv"
    compiler: Command = [
        context.tool("clc-compile"),
        "--cache-dir",
        context.scratch / "store",
        *flags,
    ]
    samples = defaultdict(list)
    for number in range(context.options.repeat):
        # A new macro makes a new key: the first compile with it misses, and the second hits.
        command: Command = [
            *compiler,
            *unit.options,
            f"-DBENCH_ROUND={number}",
            unit.source,
            "-o",
            output,
        ]
        pair: list[tuple[str, Pipeline]] = [
            ("miss", [command]),
            ("off", [[*command, "--no-cache"]]),
        ]
        # Whichever runs second finds the processor's caches warm, so they take turns.
        contenders = dict(reversed(pair) if number % 2 else pair)
        for name, measured in context.compare(contenders | {"hit": [command]}, repeat=1).items():
            samples[name].append(measured.seconds)
    # The peer comes last: whatever followed its long runs would start on cold memory. It gets its
    # time even where it can't translate the unit.
    peer = context.compare({"peer": peers.clang_15(unit, output)}, check=False)["peer"]
    return {"peer": peer.seconds} | {name: statistics.median(s) for name, s in samples.items()}


def run(context: Context) -> Iterator[Table]:
    os.environ.pop("CLC_CACHE_REMOTE", None)
    corpus.fetch("darktable", "ufo", "hashcat")
    hashcat = [unit for unit in corpus.units("hashcat") if unit.source.name == HASHCAT_UNIT]
    groups: list[tuple[str, list[Unit], list[str]]] = [
        ("darktable", corpus.units("darktable"), []),
        ("ufo", corpus.units("ufo"), []),
        (f"hashcat {HASHCAT_UNIT}", hashcat, []),
        # A hit on that unit is mostly copying, and without its exports the module is far smaller.
        ("the same with --whole-program", hashcat, ["--whole-program"]),
    ]
    table = Table(
        "The cache, mean time a unit",
        ["Units", peers.CLANG_15, "Hit", "Speed-up", "--no-cache", "Miss", "Cost of a miss"],
    )
    for title, units, flags in groups:
        times = [_time(context, unit, flags) for unit in units]
        peer, hit, off, miss = (
            statistics.mean(time[name] for time in times) for name in ("peer", "hit", "off", "miss")
        )
        saving = [duration(peer), duration(hit), ratio(peer / hit)]
        table.rows.append([title, *saving, duration(off), duration(miss), f"{miss / off - 1:+.1%}"])
    yield table
