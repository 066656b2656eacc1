"""Kernels that are large enough for a GPU, from one of our outputs and from source."""

import math
import os
import statistics
import struct
import subprocess
import time
from array import array
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from framework import Context, Table, duration, ratio
from harness import SOURCE_DIR, corpus, opencl

_WIDTH, _HEIGHT = 4096, 2048
_FLOATS = 4 * _WIDTH * _HEIGHT
_FLOAT_CHANNELS = 0x10DE
_COMPARED_FLOATS = 200_000
_EMPTY = b"kernel void k() {}"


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

    def words(self) -> list[str]:
        return self.arguments.replace("size", f"{_WIDTH} {_HEIGHT}").split()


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


@dataclass
class _Results:
    """Seconds by file and by kernel, and samples of each kernel's outputs."""

    device: str
    builds: dict[str, float] = field(default_factory=dict)
    runs: dict[str, float] = field(default_factory=dict)
    samples: dict[str, list[list[float]]] = field(default_factory=dict)


def _measure(variables: Mapping[str, str], binaries: Path | None, rounds: int) -> _Results:
    """From source, if there is no folder of binaries."""
    os.environ.update(variables, CUDA_CACHE_DISABLE="1", __GL_SHADER_DISK_CACHE="0")
    device = opencl.Device()
    # The first build also loads the driver's compiler.
    if binaries:
        device.run(device.build_binary((binaries / "empty").read_bytes()), "k", [], [1])
    else:
        device.run(device.build_source(_EMPTY), "k", [], [1])
    memory = _Memory(device)
    results = _Results(device.text_info(opencl.DEVICE_NAME))
    programs = {}
    for kernel in _KERNELS:
        if kernel.file not in programs:
            source, options = kernel.unit()
            text = (binaries / kernel.file if binaries else source).read_bytes()
            start = time.perf_counter()
            programs[kernel.file] = (
                device.build_binary(text)
                if binaries
                else device.build_source(text, " ".join(options))
            )
            results.builds[source.name] = time.perf_counter() - start
        arguments = list(map(memory.argument, kernel.words()))
        launch = programs[kernel.file], kernel.name, arguments, kernel.global_size
        results.runs[kernel.name] = min(
            device.run(*launch, kernel.local_size) for _ in range(rounds)
        )
        step = _FLOATS // _COMPARED_FLOATS | 1
        results.samples[kernel.name] = [
            list(array("f", device.read(output))[::step])
            for word, output in zip(kernel.words(), arguments, strict=True)
            if word.lower() == "out" and isinstance(output, opencl.Memory)
        ]
    return results


def _agree(ours: Sequence[float], theirs: Sequence[float]) -> bool:
    """Kernels branch on rounded values, so one sample in a thousand may differ. Zeros alone would
    show nothing."""
    close = sum(
        math.isclose(a, b, rel_tol=1e-3, abs_tol=1e-3) or (math.isnan(a) and math.isnan(b))
        for a, b in zip(ours, theirs, strict=True)
    )
    return close >= 0.999 * len(theirs) and any(abs(b) > 0 for b in theirs)


def _table(title: str, what: str, ours: Mapping[str, float], theirs: Mapping[str, float]) -> Table:
    rows: list[Sequence[object]] = [
        [name, duration(ours[name]), duration(theirs[name]), ratio(ours[name] / theirs[name])]
        for name in ours
    ]
    mean = statistics.geometric_mean(ours[name] / theirs[name] for name in ours)
    rows.append(["Geometric mean", "", "", ratio(mean)])
    return Table(title, [what, "Ours", "From source", "Ours / source"], rows)


def compare(
    context: Context, flag: str, our_driver: Mapping[str, str], their_driver: Mapping[str, str]
) -> tuple[Table, Table]:
    """The times of builds and of kernels. The variables select each side's OpenCL driver."""
    corpus.fetch("darktable")
    command = [str(context.tool("clc-compile")), flag]
    subprocess.run([*command, "-", "-o", context.scratch / "empty"], input=_EMPTY, check=True)
    for file, (source, options) in {kernel.file: kernel.unit() for kernel in _KERNELS}.items():
        subprocess.run([*command, *options, source, "-o", context.scratch / file], check=True)
    rounds = 4 * context.options.repeat
    sides = []
    for variables, binaries in (our_driver, context.scratch), (their_driver, None):
        with ProcessPoolExecutor(1) as process:
            sides.append(process.submit(_measure, variables, binaries, rounds).result())
    ours, theirs = sides
    for name, outputs in ours.samples.items():
        if not all(map(_agree, outputs, theirs.samples[name])):
            raise SystemExit(f"error: the results of {name} differ")
    where = " and ".join(dict.fromkeys([ours.device, theirs.device]))
    return (
        _table(f"First build on {where}, with no cache", "File", ours.builds, theirs.builds),
        _table(f"Run time on {where}, best of {rounds}", "Kernel", ours.runs, theirs.runs),
    )
