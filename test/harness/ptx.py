"""PTX in the tests: NVIDIA's assembler, and running modules on a GPU or the interpreter."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from harness import DEPS_DIR

# What tests may ask of the runtime, when modules reach it as PTX.
FEATURES = frozenset(["spirv", "cl_khr_fp16", "cl_khr_fp64", "cl_khr_int64_base_atomics"])


def is_selected() -> bool:
    """Whether the runtime of this process is the one for PTX, which CLC_PTX_RUNTIME names."""
    return os.environ.get("OCL_ICD_VENDORS", "") == os.environ.get("CLC_PTX_RUNTIME")


def is_interpreter(icd: str) -> bool:
    """That of test/Interpreter has no images, and builds no source."""
    return Path(icd).name == "interpreter.icd"


def assembler() -> str | None:
    return shutil.which(DEPS_DIR / "ptxas/bin/ptxas") or shutil.which("ptxas")


def assembly_errors(file: Path) -> str:
    """What ptxas has against a file; empty if nothing."""
    command = [str(assembler()), "-O0", str(file), "-o", os.devnull]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return result.stderr or "ptxas failed" if result.returncode else ""


def from_spirv(module: bytes, options: str, constants: Mapping[int, bytes]) -> bytes:
    """Does what a driver does with a module, the options of its build and its constants."""
    flags = [flag for flag in options.split() if not flag.startswith("-cl-std=")]
    command = ["clc-link", "--emit-ptx", *flags, "-", "-o", "-"]
    result = subprocess.run(command, input=module, capture_output=True, check=False)
    if result.returncode:
        raise ValueError(result.stderr.decode(errors="replace"))
    text = result.stdout
    for key, value in constants.items():
        mark = b"/* constant %d */ 0x" % key
        first, *rest = text.split(mark)
        digits = b"%016x" % int.from_bytes(value, sys.byteorder)
        text = (mark + digits).join([first, *(part[len(digits) :] for part in rest)])
    return text
