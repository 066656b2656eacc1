"""Runs Debian's OpenCL applications plain and in each mode of clc-run, and compares their results.

OCL_ICD_VENDORS selects the runtime. Every run has empty caches of the application and the driver.
The table shows the time in program builds; the driver's is what the cached run saved and took.
"""

import argparse
import functools
import hashlib
import os
import re
import shutil
import struct
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from random import Random

from harness import opencl

_DEVICE_NAME = 0x102B
_SAMPLES = 64 * 64 * 3
_PYOPENCL = """
import numpy, pyopencl, pyopencl.array, pyopencl.scan
context = pyopencl.create_some_context(interactive=False)
queue = pyopencl.CommandQueue(context)
numbers = pyopencl.array.to_device(queue, numpy.arange(1000, dtype=numpy.int32))
squares = numbers * numbers + 1
sums = pyopencl.scan.InclusiveScanKernel(context, numpy.int32, "a + b", "0")(squares.copy())
print("result", pyopencl.array.sum(squares).get(), sums.get()[::100].tolist())
"""


@dataclass(frozen=True)
class Application:
    command: list[str]
    # What it prints of its results.
    pattern: str
    # A PPM file of 16-bit samples that it writes.
    image: str | None = None


_APPLICATIONS = {
    "clblast": Application(["clblast_test_xdot", "-q"], r"\d+ test\(s\) (?:passed|failed)"),
    "clfft": Application(["clFFT-client", "-x", "16"], r"\*PASS\*"),
    "pyopencl": Application(["/usr/bin/python3", "-c", _PYOPENCL], "result .*"),
    # It runs its self-test before it searches.
    "hashcat": Application(
        [
            *("hashcat", "--force", "--quiet", "--potfile-disable", "-D1,2", "-O", "-m0", "-a3"),
            *("--backend-ignore-cuda", hashlib.md5(b"4711").hexdigest(), "?d?d?d?d"),
        ],
        r"\w+:4711",
    ),
    "darktable": Application(
        # The setting of the device keeps it from being discarded if it is a CPU.
        [
            *("darktable-cli", "../in.ppm", "out.ppm", "--core", "-d", "opencl", "-d", "perf"),
            *("--conf", "cldevice_v4_@DEVICE@=0 1000 0 16 16 128 0 0 0.1 0.1"),
        ],
        r"processed `[\w ]+' on GPU",
        "out.ppm",
    ),
}


@dataclass(frozen=True)
class Run:
    results: list[str]
    samples: tuple[int, ...]
    stats: dict[str, float]
    output: str

    def agrees_with(self, plain: "Run", tolerance: int) -> bool:
        if not self.results or (self.results, len(self.samples)) != (
            plain.results,
            len(plain.samples),
        ):
            return False
        return all(
            abs(a - b) <= tolerance for a, b in zip(self.samples, plain.samples, strict=True)
        )


@functools.cache
def _device_key() -> str:
    """The device's name as darktable's settings have it."""
    return re.sub("[^a-z0-9]", "", opencl.Device().text_info(_DEVICE_NAME).lower())


def _run(application: Application, folder: Path, prefix: list[str], cache: Path | None) -> Run:
    folder.mkdir()
    homes = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
    settings = dict.fromkeys((*homes, "POCL_CACHE_DIR", "CUDA_CACHE_PATH"), str(folder))
    settings |= {"CLC_BINARY_CACHE_DIR": str(cache or ""), "PYOPENCL_NO_CACHE": "1"}
    output = subprocess.run(
        [*prefix, *(word.replace("@DEVICE@", _device_key()) for word in application.command)],
        cwd=folder,
        env={**os.environ, **settings},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    ).stdout
    results = re.findall(application.pattern, re.sub(r"\x1b\[[\d;]*m", "", output))
    samples: tuple[int, ...] = ()
    if application.image:
        samples = struct.unpack(
            f">{_SAMPLES}H", (folder / application.image).read_bytes()[-2 * _SAMPLES :]
        )
    figures = re.findall(r"(hits|misses|compiled|in builds|the cache): ([\d.]+)", output)
    return Run(results, samples, {key: float(value) for key, value in figures}, output)


def _compare(name: str, folder: Path) -> bool:
    application, cache, pack = _APPLICATIONS[name], folder / "cache", str(folder / "app.clpack")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "in.ppm").write_bytes(b"P6 64 64 255\n" + Random(0).randbytes(_SAMPLES))

    def under(mode: str, cache: Path | None, *options: str) -> Run:
        return _run(application, folder / mode, ["clc-run", "--stats", *options, "--"], cache)

    plain = _run(application, folder / "plain", [], None)
    # Without --stats, under which the application would fetch PoCL's binaries itself.
    first = _run(application, folder / "first", ["clc-run", "--"], cache)
    subprocess.run(["flock", cache, "true"], check=True)
    runs = {
        "first": first,
        "recorded": under("recorded", None, "--record", pack),
        "cached": under("cached", cache),
        "replayed": under("replayed", None, "--replay", pack),
        "compiled": under("compiled", None, "--compile"),
    }
    for mode, run in runs.items():
        served = {"recorded": "misses", "compiled": "compiled"}.get(mode, "hits")
        # darktable asks for fast math, which two compilers may round differently.
        agrees = run.agrees_with(plain, int(mode == "compiled"))
        if not agrees or not (run is first or run.stats.get(served)):
            print(f"{name}, {mode}:\n{run.output}\nplain:\n{plain.output}", file=sys.stderr)
            return False
    cached, replayed = (runs[mode].stats["in builds"] for mode in ("cached", "replayed"))
    driver = cached + runs["cached"].stats["the cache"]
    hits, misses = (int(runs["cached"].stats[key]) for key in ("hits", "misses"))
    counts = f"{hits} of {hits + misses}"
    times = " | ".join(f"{seconds:.3f} s" for seconds in (driver, cached, replayed))
    gains = " | ".join(
        f"{driver / seconds:.0f}\N{MULTIPLICATION SIGN}" for seconds in (cached, replayed)
    )
    print(f"| {name} | {counts} | {times} | {gains} |", flush=True)
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the runs' files")
    parser.add_argument("--only", nargs="+", choices=_APPLICATIONS, default=list(_APPLICATIONS))
    options = parser.parse_args()
    print("| Application | Served | Driver | Cached | Replayed | Gain, cached | Gain, replayed |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    agreeing = sum(_compare(name, options.folder.resolve() / name) for name in options.only)
    print(f"{agreeing} of {len(options.only)} applications agree")
    sys.exit(agreeing != len(options.only))


if __name__ == "__main__":
    main()
