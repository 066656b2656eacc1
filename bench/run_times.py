"""Builds and times kernels in two ways, and compares their results.

Each way is measured in a process of its own, which has its driver.
"""

import math
import os
import pickle
import statistics
import struct
import subprocess
import sys
import time
from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from framework import Context, Table, duration, ratio
from harness import opencl
from workloads import HEIGHT, WIDTH, Kernel

_FLOATS = 4 * WIDTH * HEIGHT
_FLOAT_CHANNELS = 0x10DE
_COMPARED_FLOATS = 200_000
_SMALL_BUFFER_BYTES = 4096
_EMPTY = Kernel("empty", "k")

NO_DRIVER_CACHE = {"CUDA_CACHE_DISABLE": "1", "__GL_SHADER_DISK_CACHE": "0"}


@dataclass(frozen=True)
class Way:
    name: str
    # They select the OpenCL driver.
    variables: Mapping[str, str]
    # Of clc-compile. Without any, the driver builds the source.
    flags: Sequence[str] = ()
    # A command that runs the process.
    prefix: Sequence[str] = ()


@dataclass
class Results:
    """Seconds by file and by kernel, and samples of each kernel's outputs."""

    way: str
    device: str
    builds: dict[str, float] = field(default_factory=dict)
    runs: dict[str, float] = field(default_factory=dict)
    samples: dict[str, list[list[float]]] = field(default_factory=dict)


@dataclass(frozen=True)
class _Program:
    text: bytes
    # None for a binary.
    options: str | None


class _Memory:
    """Inputs between 0 and 1, and outputs of zeros."""

    def __init__(self, device: opencl.Device) -> None:
        self._device = device
        random = Random(1)
        tile = array("f", (random.random() for _ in range(65521))).tobytes()
        self._noise = (tile * (4 * _FLOATS // len(tile) + 1))[: 4 * _FLOATS]
        self._inputs = {"in": device.buffer(self._noise), "IN": self._image(self._noise)}

    def _image(self, contents: bytes) -> opencl.Memory:
        return self._device.rgba_image(_FLOAT_CHANNELS, [WIDTH, HEIGHT], contents)

    def argument(self, word: str) -> opencl.Argument:
        if word in self._inputs:
            return self._inputs[word]
        if word in ("out", "OUT"):
            return (self._image if word == "OUT" else self._device.buffer)(bytes(4 * _FLOATS))
        if word == "inout":
            return self._device.buffer(self._noise)
        if word == "local":
            return opencl.LocalMemory(8192)
        convert, code = (float, "f") if "." in word else (int, "I")
        value = b"".join(struct.pack(code, convert(each)) for each in word.lstrip("&").split(","))
        is_buffer = word.startswith("&")
        return self._device.buffer(value.ljust(_SMALL_BUFFER_BYTES, b"\0")) if is_buffer else value


def _measure_here(
    way: str, kernels: Sequence[Kernel], programs: Mapping[str, _Program], launches: int
) -> Results:
    device = opencl.Device()
    results = Results(way, device.text_info(opencl.DEVICE_NAME))
    built = {}
    for file, program in programs.items():
        start = time.perf_counter()
        built[file] = (
            device.build_binary(program.text)
            if program.options is None
            else device.build_source(program.text, program.options)
        )
        results.builds[f"{file}.cl"] = time.perf_counter() - start
    # The first build also loads the driver's compiler.
    del results.builds[f"{_EMPTY.file}.cl"]

    memory = _Memory(device)
    calls = launches // int(os.environ.get("CLC_VULKAN_REPEAT", "1"))
    for kernel in kernels:
        arguments = list(map(memory.argument, kernel.words()))
        launch = built[kernel.file], kernel.name, arguments, kernel.global_size, kernel.local_size
        results.runs[kernel.name] = min(device.run(*launch) for _ in range(calls))
        step = _FLOATS // _COMPARED_FLOATS | 1
        results.samples[kernel.name] = [
            array("f", device.read(output))[::step].tolist()
            for word, output in zip(kernel.words(), arguments, strict=True)
            if word.lower().endswith("out") and isinstance(output, opencl.Memory)
        ]
    return results


def launch_count(context: Context) -> int:
    return int(8 * context.options.repeat)


def _measure(context: Context, kernels: Sequence[Kernel], way: Way) -> Results:
    empty = context.scratch / "empty.cl"
    empty.write_text(f"kernel void {_EMPTY.name}() {{}}")
    units: dict[str, tuple[Path, Sequence[str]]] = {_EMPTY.file: (empty, ())}
    units |= {kernel.file: kernel.unit(context.scratch) for kernel in kernels}
    programs = {}
    for file, (source, options) in units.items():
        command = [str(context.tool("clc-compile")), *way.flags, *options, str(source), "-o", "-"]
        programs[file] = (
            _Program(subprocess.check_output(command), None)
            if way.flags
            else _Program(source.read_bytes(), " ".join(options))
        )
    answer = subprocess.check_output(
        [*way.prefix, sys.executable, "-c", "import run_times; run_times.serve()"],
        input=pickle.dumps((way.name, kernels, programs, launch_count(context))),
        env={**os.environ, **NO_DRIVER_CACHE, **way.variables, "PYTHONPATH": ":".join(sys.path)},
    )
    results: Results = pickle.loads(answer)
    return results


def serve() -> None:
    pickle.dump(_measure_here(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)


def _agree(ours: Sequence[float], theirs: Sequence[float]) -> bool:
    """Kernels branch on rounded values, so one sample in a thousand may differ. Zeros alone would
    show nothing."""
    close = sum(
        math.isclose(a, b, rel_tol=1e-3, abs_tol=1e-3) or (math.isnan(a) and math.isnan(b))
        for a, b in zip(ours, theirs, strict=True)
    )
    return close >= 0.999 * len(theirs) and any(abs(b) > 0 for b in theirs)


def compare(context: Context, kernels: Sequence[Kernel], *ways: Way) -> list[Results]:
    """Ends the benchmark unless all ways give the results of the last."""
    measured = [_measure(context, kernels, way) for way in ways]
    for results in measured:
        for name, outputs in results.samples.items():
            if not all(map(_agree, outputs, measured[-1].samples[name])):
                raise SystemExit(f"error: {name} gives other results with '{results.way}'")
    return measured


def _table(title: str, what: str, times: Mapping[str, Mapping[str, float]]) -> Table:
    first, second = times.values()
    rows: list[Sequence[object]] = [
        [name, duration(first[name]), duration(second[name]), ratio(first[name] / second[name])]
        for name in first
    ]
    mean = statistics.geometric_mean(first[name] / second[name] for name in first)
    return Table(title, [what, *times, "Ratio"], [*rows, ["Geometric mean", "", "", ratio(mean)]])


def builds_table(first: Results, second: Results) -> Table:
    times = {each.way: each.builds for each in (first, second)}
    return _table(f"First build on {second.device}, with no cache", "File", times)


def runs_table(first: Results, second: Results) -> Table:
    times = {each.way: each.runs for each in (first, second)}
    return _table(f"Run time on {second.device}", "Kernel", times)
