"""The time to the first result, from source, SPIR-V, the binary cache and a baked container."""

import argparse
import json
import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

import chart
from framework import Context, Table, duration, ratio
from harness import SOURCE_DIR, corpus, runtimes

_DARKTABLE = "darktable"
LOCAL_SIZES = {
    "black_scholes": (64, 1),
    "convolve": (16, 4),
    "gemm": (16, 16),
    "mandelbrot": (16, 4),
    "nbody": (64, 1),
    "sha256": (64, 1),
}
_SOURCE, _SPIRV, _CACHED, _BAKED, _BARE = "Source", "SPIR-V", "Cached", "Baked", "Bare call"
_SIZED = "Baked, local size"
# These two find the driver's own cache filled; all others find it empty.
_AGAIN, _CACHED_AGAIN = "Source again", "Cached again"
# A start from a binary is short, so it gets more rounds.
_QUICK_ROUNDS = 7
# The digest that ends an entry of the cache.
_SEAL_SIZE = 16
_Times = dict[str, float]


@dataclass(frozen=True)
class _Program:
    name: str
    sources: Sequence[Path]
    options: Sequence[str]
    # (0, 0) builds and creates the kernels, but launches none.
    local_size: tuple[int, int]


@dataclass(frozen=True)
class _Start:
    seconds: float
    is_from_spirv: bool
    is_from_binaries: bool
    checksum: int
    driver: str

    @property
    def is_pocl(self) -> bool:
        """It compiles at each launch with a new local size, and is left to its own cache."""
        return self.driver.startswith("Portable Computing Language")


def add_options(parser: argparse.ArgumentParser) -> None:
    names = [*LOCAL_SIZES, _DARKTABLE]
    parser.add_argument("--programs", nargs="+", choices=names, default=names, metavar="NAME")
    parser.add_argument("--icd", nargs="+", metavar="FILE", help="default: every runtime found")
    parser.add_argument("--start-chart", type=Path, metavar="FILE", help="draw the times as SVG")


def _program(name: str) -> _Program:
    if name != _DARKTABLE:
        return _Program(name, [SOURCE_DIR / f"bench/kernels/{name}.cl"], [], LOCAL_SIZES[name])
    corpus.fetch(name)
    units = corpus.units(name)
    return _Program(name, [unit.source for unit in units], units[0].options, (0, 0))


def _pack(context: Context, program: _Program) -> Path:
    """One container, with a module for each source."""
    container = context.scratch / f"{program.name}.clpack"
    folder = context.scratch / program.name
    folder.mkdir()
    parts = [folder / f"{source.stem}.clpack" for source in program.sources]
    for source, part in zip(program.sources, parts, strict=True):
        arguments = ["--no-cache", "--embed-source", *program.options, str(source), "-o", str(part)]
        subprocess.run([context.tool("clc-compile"), *arguments], check=True)
    link = context.tool("clc-link")
    subprocess.run([link, "--no-cache", "--bundle", *parts, "-o", container], check=True)
    return container


class _Bench:
    """One program on one runtime."""

    def __init__(self, context: Context, runtime: runtimes.Runtime, program: _Program) -> None:
        self.context, self.program = context, program
        self.driver_cache = context.scratch / "driver-cache"
        self.cache = context.scratch / "binaries"
        caches = ("POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR", "CUDA_CACHE_PATH")
        self.environment = {
            **os.environ,
            **runtime.environment(),
            **dict.fromkeys(caches, str(self.driver_cache)),
        }

    def empty_driver_cache(self) -> None:
        shutil.rmtree(self.driver_cache, ignore_errors=True)
        self.driver_cache.mkdir()

    def start(self, files: Sequence[Path], cached: bool = False, first: bool = True) -> _Start:
        """Runs a new process; for a first start, the driver's own cache is emptied."""
        if first:
            self.empty_driver_cache()
        arguments = [" ".join(self.program.options), *map(str, self.program.local_size)]
        output = subprocess.check_output(
            [self.context.tool("start-program"), *arguments, *files],
            env=self.environment | {"CLC_BINARY_CACHE_DIR": str(self.cache) if cached else ""},
        )
        result = json.loads(output)
        clock = int(self.context.options.cpu_time)
        return _Start(
            result["start"][clock],
            result["from_spirv"] > 0,
            result["from_binary"] == result["modules"],
            result["checksum"],
            result["driver"],
        )

    def compiling_round(self, container: Path) -> tuple[_Times, _Start]:
        """The starts in which the driver compiles. The last one fills the cache."""
        times = {_SOURCE: self.start(self.program.sources).seconds}
        if any(self.driver_cache.iterdir()):
            times[_AGAIN] = self.start(self.program.sources, first=False).seconds
        shutil.rmtree(self.cache, ignore_errors=True)
        filling = self.start([container], cached=True)
        if filling.is_from_spirv:
            times[_SPIRV] = filling.seconds
        return times, filling

    def bake(self, container: Path, name: str, *options: str) -> Path:
        baked = self.context.scratch / f"{name}.clpack"
        command = [self.context.tool("clc-bake"), container, "-o", baked]
        subprocess.run([*map(str, command), "--quiet", *options], env=self.environment, check=True)
        return baked

    def bare_binaries(self) -> list[Path]:
        """The very binaries that the cache holds, as files of their own."""
        files: list[Path] = []
        for entry in sorted(self.cache.iterdir()):
            files.append(self.context.scratch / f"{len(files)}.bin")
            files[-1].write_bytes(entry.read_bytes()[:-_SEAL_SIZE])
        return files

    def measure(self, container: Path) -> tuple[_Times, str]:
        """The median of each way to start, and the driver's name."""
        repeat = self.context.options.repeat
        rounds = []
        for _ in range(1 if self.program.name == _DARKTABLE else repeat):
            times, filling = self.compiling_round(container)
            rounds.append(times)
        ways = {} if filling.is_pocl else {_BARE: self.bare_binaries()}
        x, y = self.program.local_size
        if x:
            self.empty_driver_cache()  # PoCL would bake in what the launch has left there.
        ways[_BAKED] = [self.bake(container, "baked")]
        if x and filling.is_pocl:
            ways[_SIZED] = [self.bake(container, "sized", f"--local-size={x},{y}")]
        if not filling.is_pocl:
            ways[_CACHED] = [container]  # Last, as it fills the driver's cache for _CACHED_AGAIN.
        for _ in range(_QUICK_ROUNDS * repeat):
            starts = {way: self.start(files, way == _CACHED) for way, files in ways.items()}
            if _AGAIN in times and _CACHED in ways:
                starts[_CACHED_AGAIN] = self.start([container], cached=True, first=False)
            for way, start in starts.items():
                if not start.is_from_binaries or start.checksum != filling.checksum:
                    raise SystemExit(f"error: {self.program.name}: a wrong start for '{way}'")
            rounds.append({way: start.seconds for way, start in starts.items()})
        names = {way for times in rounds for way in times}
        medians = {way: median(times[way] for times in rounds if way in times) for way in names}
        return medians, filling.driver


def _table(driver: str, results: Mapping[str, _Times]) -> Table:
    order = (_SOURCE, _SPIRV, _CACHED, _BAKED, _SIZED, _BARE, _AGAIN, _CACHED_AGAIN)
    ways = [way for way in order if any(way in times for times in results.values())]
    pairs = ((_SOURCE, _CACHED), (_SOURCE, _BAKED), (_AGAIN, _BAKED), (_CACHED, _BARE))
    ratios = [(above, below) for above, below in pairs if above in ways and below in ways]
    table = Table(
        f"Time to the first result on {driver}",
        ["Program", *ways, *(f"{above} / {below.lower()}" for above, below in ratios)],
    )
    for name, times in results.items():
        durations = [duration(times[way]) if way in times else "" for way in ways]
        table.rows.append([name, *durations, *(ratio(times[a] / times[b]) for a, b in ratios)])
    return table


def _bars(driver: str, results: Mapping[str, _Times]) -> dict[str, _Times]:
    groups = {
        "a benchmark kernel": [times for name, times in results.items() if name != _DARKTABLE],
        "all of darktable": [times for name, times in results.items() if name == _DARKTABLE],
    }
    return {
        f"{driver}: {group}": {
            way: geometric_mean(times[way] for times in members)
            for way in (_SOURCE, _SPIRV, _AGAIN, _BAKED, _CACHED)
            if way in members[0]
        }
        for group, members in groups.items()
        if members
    }


def chosen_runtimes(context: Context) -> list[runtimes.Runtime]:
    if context.options.icd:
        return [runtimes.Runtime(icd, Path(icd).stem, frozenset()) for icd in context.options.icd]
    found = runtimes.find()
    if not found.spirv and not found.source_only:
        raise SystemExit("error: there is no OpenCL runtime; run scripts/bench")
    return [*found.spirv, *found.source_only]


def run(context: Context) -> Iterator[Table]:
    options = context.options
    programs = [_program(name) for name in options.programs]
    containers = [_pack(context, program) for program in programs]
    bars: dict[str, _Times] = {}
    for runtime in chosen_runtimes(context):
        results = {}
        for program, container in zip(programs, containers, strict=True):
            results[program.name], driver = _Bench(context, runtime, program).measure(container)
        bars |= _bars(driver, results)
        yield _table(driver, results)
    if options.start_chart:
        options.start_chart.write_text(chart.durations("Time to start", bars, _BAKED))
