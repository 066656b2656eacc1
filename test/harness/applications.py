"""Runs Debian's OpenCL applications plain and in each mode of clc-run, and compares their results.

OCL_ICD_VENDORS selects the runtime. The first table shows the time in program builds, with empty
caches of the application and the driver; the driver's time is what the replay saved and took. The
second shows whole runs, of which the second start finds those caches filled.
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
import time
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
    seconds: float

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
    folder.mkdir(exist_ok=True)
    homes = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
    settings = dict.fromkeys((*homes, "POCL_CACHE_DIR", "CUDA_CACHE_PATH"), str(folder))
    settings["CLC_BINARY_CACHE_DIR"] = str(cache or "")
    if application.image:
        (folder / application.image).unlink(missing_ok=True)
    start = time.perf_counter()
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
    seconds = time.perf_counter() - start
    results = re.findall(application.pattern, re.sub(r"\x1b\[[\d;]*m", "", output))
    samples: tuple[int, ...] = ()
    if application.image:
        samples = struct.unpack(
            f">{_SAMPLES}H", (folder / application.image).read_bytes()[-2 * _SAMPLES :]
        )
    figures = re.findall(r"(hits|misses|compiled|in builds|the cache): ([\d.]+)", output)
    return Run(results, samples, {key: float(value) for key, value in figures}, output, seconds)


def _compare(name: str, folder: Path) -> tuple[str, str] | None:
    """Gives a row for each table, unless a run differs."""
    application, cache, pack = _APPLICATIONS[name], folder / "cache", str(folder / "app.clpack")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "in.ppm").write_bytes(b"P6 64 64 255\n" + Random(0).randbytes(_SAMPLES))

    def under(mode: str, cache: Path | None, *options: str) -> Run:
        return _run(application, folder / mode, ["clc-run", "--stats", *options, "--"], cache)

    plain = _run(application, folder / "plain", [], None)
    runs = {
        "again": _run(application, folder / "plain", [], None),
        "first": under("first", cache),
        "recorded": under("recorded", None, "--record", pack),
        "cached": under("cached", cache),
        "replayed": under("replayed", None, "--replay", pack),
        "compiled": under("compiled", None, "--compile"),
        "checked": under("checked", folder / "checked-cache", "--check"),
    }
    # PoCL is left to its own cache.
    has_cache = not opencl.Device().platform_name().startswith("Portable")
    for mode, run in runs.items():
        served = {"cached": "hits" if has_cache else "misses", "replayed": "hits"}
        is_ours = mode in ("compiled", "checked")
        counted = run.stats.get("compiled" if is_ours else served.get(mode, "misses"))
        # darktable asks for fast math, which two compilers may round differently.
        agrees = run.agrees_with(plain, int(is_ours))
        agrees &= mode != "checked" or "no bad access" in run.output
        is_whole = served.get(mode) != "hits" or not run.stats["misses"]
        if not agrees or not is_whole or not (mode == "again" or counted):
            print(f"{name}, {mode}:\n{run.output}\nplain:\n{plain.output}", file=sys.stderr)
            return None

    def gain(above: float, below: float, digits: int) -> str:
        return f"{above / below:.{digits}f}\N{MULTIPLICATION SIGN}"

    cached, replayed = (runs[mode].stats["in builds"] for mode in ("cached", "replayed"))
    driver = replayed + runs["replayed"].stats["the cache"]
    builds = [f"{runs['replayed'].stats['hits']:.0f}", f"{driver:.3f} s"]
    builds += [f"{cached:.3f} s", gain(driver, cached, 0)] if has_cache else ["", ""]
    builds += [f"{replayed:.3f} s", gain(driver, replayed, 0)]
    first, second, replay = plain.seconds, runs["again"].seconds, runs["replayed"].seconds
    whole = [f"{seconds:.2f} s" for seconds in (first, second, replay)]
    whole += [gain(first, replay, 1), gain(second, replay, 1)]
    return f"| {name} | {' | '.join(builds)} |", f"| {name} | {' | '.join(whole)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the runs' files")
    parser.add_argument("--only", nargs="+", choices=_APPLICATIONS, default=list(_APPLICATIONS))
    options = parser.parse_args()
    results = [_compare(name, options.folder.resolve() / name) for name in options.only]
    rows = [result for result in results if result]
    print("| Application | Builds | Driver | Cached | Gain | Replayed | Gain |")
    print("|---|--:|--:|--:|--:|--:|--:|", *(row[0] for row in rows), sep="\n")
    print("\n| Application | First start | Second start | Replayed | Gain, first | Gain, second |")
    print("|---|--:|--:|--:|--:|--:|", *(row[1] for row in rows), sep="\n")
    agreeing = len(rows)
    print(f"{agreeing} of {len(options.only)} applications agree")
    sys.exit(agreeing != len(options.only))


if __name__ == "__main__":
    main()
