"""Our PTX against NVIDIA's own build of the source: the first build, and the kernels' run time.

It runs only where CLC_PTX_RUNTIME names the driver's .icd file, as scripts/test-nvidia does.
"""

import math
import os
import statistics
import struct
import subprocess
import time
from array import array
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from ctypes import c_void_p
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from framework import Context, Table, duration, ratio
from harness import SOURCE_DIR, corpus, opencl

_WIDTH, _HEIGHT = 4096, 2048
_FLOATS = 4 * _WIDTH * _HEIGHT
_FLOAT_CHANNELS = 0x10DE
_COMPARED_FLOATS = 200_000


@dataclass(frozen=True)
class _Kernel:
    """Arguments are `in` and `out` for buffers, `IN` and `OUT` for images, and `local`;
    `size` for the images' two sides; or the numbers of a scalar or a vector."""

    file: str
    name: str
    arguments: str = "in out"
    global_size: Sequence[int] = (_WIDTH, _HEIGHT)
    local_size: Sequence[int] = (16, 16)

    def unit(self) -> tuple[Path, Sequence[str]]:
        for unit in corpus.units("darktable"):
            if unit.source.stem == self.file:
                return unit.source, unit.options
        return SOURCE_DIR / f"bench/kernels/{self.file}.cl", ()


_KERNELS = (
    _Kernel("black_scholes", "black_scholes", global_size=[1 << 23], local_size=[256]),
    _Kernel("convolve", "convolve"),
    _Kernel("gemm", "gemm", global_size=[2048, 2048]),
    _Kernel("mandelbrot", "mandelbrot", global_size=[768, 512]),
    _Kernel("nbody", "nbody", global_size=[1 << 16], local_size=[256]),
    _Kernel("sha256", "sha256", global_size=[1 << 19], local_size=[256]),
    _Kernel("atrous", "eaw_decompose", "IN OUT OUT size 2 0.01 in"),
    _Kernel("basic", "colorzones_v3", "IN OUT size 1 IN IN IN"),
    _Kernel("basic", "monochrome", "IN IN OUT size 0.2 0.3 2.0 0.5"),
    _Kernel("demosaic_ppg", "ppg_demosaic_redblue", "IN OUT size 2492765332 local"),
    _Kernel("denoiseprofile", "denoiseprofile_decompose", "IN OUT OUT size 1 0.5 in"),
    _Kernel(
        "diffuse",
        "diffuse_pde",
        "IN IN IN 0 OUT size 1.,2.,1.,2. 1,2,1,2 0.5 0.1 2.0 2 .1,.2,.1,.2 1.0",
    ),
    _Kernel(
        "extended", "colorbalance", "IN OUT size .9,1.,1.,1. 1.,1.,.9,1. .9,1.,1.,1. 1.1 1.2 0.18"
    ),
    _Kernel("extended", "splittoning", "IN OUT size 0.2 0.5 0.1 0.5 0.6 0.5"),
    _Kernel(
        "gaussian",
        "gaussian_column_4c",
        "in out size 0.1 0.1 0.1 0.1 0.2 0.1 0.5 0.5 1.,1.,1.,1. 0.,0.,0.,0.",
        [_WIDTH],
        [64],
    ),
    _Kernel("nlmeans", "nlmeans_dist", "IN out size 2,3 1.0 0.5"),
)


class _Memory:
    """Inputs between 0 and 1, and outputs of zeros."""

    def __init__(self, device: opencl.Device) -> None:
        self._device = device
        random = Random(1)
        tile = array("f", (random.random() for _ in range(65521))).tobytes()
        noise = (tile * (4 * _FLOATS // len(tile) + 1))[: 4 * _FLOATS]
        self._inputs = {"in": device.buffer(noise), "IN": self._image(noise)}

    def _image(self, contents: bytes) -> opencl.Memory:
        return self._device.rgba_image(_FLOAT_CHANNELS, [_WIDTH, _HEIGHT], contents)

    def argument(self, word: str) -> opencl.Argument:
        if word in self._inputs:
            return self._inputs[word]
        if word in ("out", "OUT"):
            return (self._image if word == "OUT" else self._device.buffer)(bytes(4 * _FLOATS))
        if word == "local":
            return opencl.LocalMemory(8192)
        convert, code = (float, "f") if "." in word else (int, "I")
        return b"".join(struct.pack(code, convert(number)) for number in word.split(","))


def _agree(ours: bytes, theirs: bytes) -> bool:
    """Kernels branch on rounded values, so one sample in a thousand may differ. Zeros alone would
    show nothing."""
    step = _FLOATS // _COMPARED_FLOATS | 1
    pairs = list(zip(*(memoryview(side).cast("f")[::step] for side in (ours, theirs)), strict=True))
    close = sum(
        math.isclose(a, b, rel_tol=1e-3, abs_tol=1e-3) or (math.isnan(a) and math.isnan(b))
        for a, b in pairs
    )
    return close >= 0.999 * len(pairs) and any(abs(b) > 0 for _, b in pairs)


def _timed(build: Callable[[], c_void_p]) -> tuple[c_void_p, float]:
    start = time.perf_counter()
    program = build()
    return program, time.perf_counter() - start


def _table(title: str, what: str, times: dict[str, Sequence[float]]) -> Table:
    rows: list[Sequence[object]] = [
        [name, duration(ours), duration(theirs), ratio(ours / theirs)]
        for name, (ours, theirs) in times.items()
    ]
    mean = statistics.geometric_mean(ours / theirs for ours, theirs in times.values())
    rows.append(["Geometric mean", "", "", ratio(mean)])
    return Table(title, [what, "From our PTX", "From source", "Ours / source"], rows)


def _measure(folder: Path, rounds: int) -> list[Table]:
    os.environ.update(OCL_ICD_VENDORS=os.environ["CLC_PTX_RUNTIME"], CUDA_CACHE_DISABLE="1")
    device = opencl.Device()
    # The first build also loads the driver's compiler.
    device.build_source(b"kernel void k() {}")
    memory = _Memory(device)
    programs: dict[str, Sequence[c_void_p]] = {}
    builds: dict[str, Sequence[float]] = {}
    runs: dict[str, Sequence[float]] = {}
    for kernel in _KERNELS:
        if kernel.file not in programs:
            source, options = kernel.unit()
            text = (folder / f"{kernel.file}.ptx").read_bytes()
            ours = _timed(partial(device.build_binary, text))
            theirs = _timed(partial(device.build_source, source.read_bytes(), " ".join(options)))
            programs[kernel.file] = ours[0], theirs[0]
            builds[source.name] = ours[1], theirs[1]
        words = kernel.arguments.replace("size", f"{_WIDTH} {_HEIGHT}").split()
        sides = [(each, list(map(memory.argument, words))) for each in programs[kernel.file]]
        sizes = kernel.global_size, kernel.local_size
        samples = [
            [device.run(program, kernel.name, arguments, *sizes) for program, arguments in sides]
            for _ in range(rounds)
        ]
        runs[kernel.name] = list(map(min, zip(*samples, strict=True)))
        for word, *outputs in zip(words, *(arguments for _, arguments in sides), strict=True):
            if word.lower() == "out" and not _agree(*map(device.read, outputs)):
                raise SystemExit(f"error: the results of {kernel.name} differ")
    name = device.text_info(opencl.DEVICE_NAME)
    return [
        _table(f"First build on {name}, without the driver's cache", "File", builds),
        _table(f"Run time of kernels on {name}, best of {rounds}", "Kernel", runs),
    ]


def run(context: Context) -> Iterator[Table]:
    if not os.environ.get("CLC_PTX_RUNTIME"):
        return
    corpus.fetch("darktable")
    for file, (source, options) in {kernel.file: kernel.unit() for kernel in _KERNELS}.items():
        command = [str(context.tool("clc-compile")), "--emit-ptx", *options, str(source)]
        subprocess.run([*command, "-o", context.scratch / f"{file}.ptx"], check=True)
    with ProcessPoolExecutor(1) as process:
        yield from process.submit(_measure, context.scratch, 4 * context.options.repeat).result()
