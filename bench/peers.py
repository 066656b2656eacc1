"""The other ways from OpenCL C to SPIR-V."""

from pathlib import Path

from framework import peer
from harness.corpus import Unit
from measure import Pipeline

CLANG_15 = "clang 15 + llvm-spirv"
CLANG_22 = "clang 22"


def clang_15(unit: Unit, output: Path) -> Pipeline:
    bitcode = output.with_suffix(".bc")
    flags = ["-c", "-emit-llvm", "--target=spir64", "-O2", "-Xclang", "-no-opaque-pointers"]
    return [
        [peer("clang-15"), *flags, *unit.options, unit.source, "-o", bitcode],
        [peer("llvm-spirv-15"), bitcode, "-o", output],
    ]


def clang_22(unit: Unit, output: Path) -> Pipeline:
    flags = ["-c", "--target=spirv64", "-O2"]
    return [[peer("clang-22"), *flags, *unit.options, unit.source, "-o", output]]
