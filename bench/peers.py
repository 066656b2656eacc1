"""The other ways from OpenCL C to SPIR-V and to PTX."""

from pathlib import Path

from framework import peer
from harness.corpus import Unit
from measure import Pipeline

CLANG_15 = "clang 15 + llvm-spirv"
CLANG_22 = "clang 22"
LIBCLC = "clang 15 + libclc"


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


def clang_15_with_libclc(unit: Unit, output: Path) -> Pipeline:
    flags = ["-S", "--target=nvptx64-nvidia-nvcl", "-O3", "-Xclang", "-mlink-builtin-bitcode"]
    flags += ["-Xclang", "/usr/lib/clc/nvptx64--nvidiacl.bc"]
    return [[peer("clang-15"), *flags, *unit.options, unit.source, "-o", output]]
