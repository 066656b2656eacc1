"""Runs csmith's C programs as OpenCL C 2.0 kernels, and compares their checksums with gcc's.

OCL_ICD_VENDORS selects the runtime, which needs generic pointers and program-scope variables.
If that is the one for PTX, the programs are compiled with --for nvidia.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from harness import ptx

_CSMITH = ["csmith", "--no-argc", "--no-bitfields", "--max-funcs", "5"]
# In the place of csmith.h, which needs a C library.
_RUNTIME = """
#ifndef __OPENCL_C_VERSION__
#include <limits.h>
#include <math.h>
#include <float.h>
#include <stdio.h>
#else
#define fabsf fabs
#define ldexpf ldexp
#endif
#include <stdint.h>
#define STATIC static
#define FUNC_NAME(name) (safe_##name)
#define UNDEFINED(value) value
#define LOG_INDEX
#define LOG_EXEC
#include "/usr/include/csmith/safe_math.h"
static uint32_t checksum;
static void fold(uint64_t value) { checksum = (checksum ^ value ^ value >> 32) * 16777619u + 1; }
#define transparent_crc(value, name, verbose) fold(value)
#define crc32_gentab()
#define platform_main_begin()
#define platform_main_end(...)
#define main csmith_main
"""
_UNALIGNED_TYPES = "".join(
    f"typedef {name} __attribute__((aligned(1))) loose_{name};\n#define {name} loose_{name}\n"
    for name in ("int16_t", "uint16_t", "int32_t", "uint32_t", "int64_t", "uint64_t")
)
_ENTRY = """
#undef main
#ifdef __OPENCL_C_VERSION__
kernel void k(global uint *out) { csmith_main(); *out = checksum; }
#else
int main(void) { csmith_main(); printf("arg0: %u\\n", checksum); }
#endif
"""


def _output(*command: str | Path, seconds: int = 300) -> str:
    return subprocess.run(
        command, capture_output=True, text=True, check=True, timeout=seconds
    ).stdout


def _write_program(seed: int, folder: Path) -> Path:
    text = subprocess.check_output([*_CSMITH, "--seed", str(seed)], cwd=folder, text=True)
    text = text.replace('#include "csmith.h"', _RUNTIME)
    text = re.sub(r"(?m)^\s*if \(print_hash_value\) printf.*", "", text)
    # OpenCL's `long long` is wider than C's.
    text = re.sub(r"(?<=[0-9A-FU])LL\b", "L", text)
    # OpenCL compares a private address with a global one only as generic pointers.
    text = re.sub(r"(?<!&)&(?=[glp]_[0-9])", "(void *)&", text)
    # The programs point into their packed structs, and a GPU needs to be told of that.
    if "#pragma pack" in text:
        text = text.replace(_RUNTIME, _RUNTIME + _UNALIGNED_TYPES)
    source = folder / f"{seed}.c"
    source.write_text(text + _ENTRY)
    return source


def _agrees(source: Path, level: str) -> bool | None:
    """None for a program that doesn't end."""
    program, module = source.with_suffix(""), source.with_suffix(".spv")
    options = ["--no-cache", "-w", "-cl-std=CL2.0", "-xcl", level]
    if ptx.is_selected():
        module = source.with_suffix(".clpack")
        options += ["--for", "nvidia", "--no-generic"]
    _output("clc-compile", *options, source, "-o", module)
    _output("gcc", "-w", source, "-o", program)
    try:
        expected = _output(program, seconds=1)
    except subprocess.TimeoutExpired:
        return None
    run_kernel = Path(__file__).parent / "bin/run-kernel"
    language = [] if ptx.is_selected() else ["--options=-cl-std=CL2.0"]
    return _output(run_kernel, module, "k", "uint[1]", *language) == expected


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the programs are written")
    parser.add_argument("--first", type=int, default=1, metavar="SEED")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("-O", dest="level", default="2")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    verdicts = []
    for seed in range(options.first, options.first + options.count):
        source = _write_program(seed, options.folder.resolve())
        try:
            verdict, cause = _agrees(source, f"-O{options.level}"), "the checksums differ"
        except subprocess.SubprocessError as error:
            verdict, cause = False, f"{error}\n{getattr(error, 'stderr', '')}"
        if verdict is False:
            print(f"{source}: {cause}", flush=True)
        if verdict is not None:
            verdicts.append(verdict)
    print(f"{sum(verdicts)} of {len(verdicts)} programs that end agree")
    sys.exit(not verdicts or not all(verdicts))


if __name__ == "__main__":
    main()
