"""Runs generated kernels from our SPIR-V and from source on one runtime, and compares the results.

OCL_ICD_VENDORS selects the runtime. A kernel whose source it can't run is no evidence against our
module, so the runtime that CLC_SECOND_RUNTIME names judges that one. It judges all kernels that run
as PTX or on Vulkan, since the tests' own drivers build no source and NVIDIA's compiler gets some of
them wrong.
"""

import argparse
import multiprocessing
import os
import shlex
import subprocess
import sys
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random

from harness import opencl, ptx, spirv, vulkan
from harness.generator import program as generator
from harness.generator.languages import Language

_TIMEOUT_SECONDS = 600


class ProgramError(Exception):
    """A program gave no results."""


@dataclass(frozen=True)
class Batch:
    """The kernels of one program."""

    seeds: range
    language: Language


def _run_kernels(file: Path, batch: Batch, icd: str | None, answer: Connection) -> None:
    # A runtime's own mad_sat may be wrong, which matters only where it judges another's.
    macros = "-DREFERENCE" + " -DPLAIN_MAD_SAT" * (ptx.is_selected() or vulkan.is_selected())
    if icd:
        os.environ["OCL_ICD_VENDORS"] = icd
    # Intel's vectoriser takes most of its build time, and is not what is being tested.
    os.environ.setdefault("CL_CONFIG_USE_VECTORIZER", "false")
    try:
        device = opencl.Device()
        option = batch.language.runtime_option
        if file.suffix == ".cl":
            program = device.build_source(file.read_bytes(), f"-w {macros} {option}")
        else:
            program = device.build_spirv(file.read_bytes(), option)
        results = []
        for seed in batch.seeds:
            words = device.buffer(
                Random(seed).randbytes(8 * generator.WORDS * generator.WORK_ITEMS)
            )
            sizes = [generator.WORK_ITEMS], [generator.GROUP_SIZE]
            device.run(
                program, generator.kernel_name(seed), [words, generator.PARAMS_BYTES], *sizes
            )
            results.append(device.read(words))
        answer.send(results)
    except opencl.OpenCLError as error:
        answer.send(str(error))


def results_of(file: Path, batch: Batch, icd: str | None = None) -> list[bytes]:
    """The buffer that each kernel leaves. A child process runs them, as runtimes do crash."""
    reader, writer = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.Process(target=_run_kernels, args=(file, batch, icd, writer))
    child.start()
    writer.close()
    try:
        answer: list[bytes] | str = reader.recv() if reader.poll(_TIMEOUT_SECONDS) else "timed out"
    except EOFError:
        answer = "the runtime crashed"
    child.kill()
    child.join()
    if isinstance(answer, str):
        raise ProgramError(f"{file.name}: {answer}")
    return answer


def _compile(source: Path, compiler: str, language: Language) -> Path:
    module = source.with_suffix(".spv")
    command = [*shlex.split(compiler), f"-cl-std={language.value}", str(source), "-o", str(module)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        raise ProgramError(result.stderr)
    if errors := spirv.validation_errors(module):
        raise ProgramError(errors)
    return module


def _both_results(module: Path, source: Path, batch: Batch) -> tuple[list[bytes], list[bytes]]:
    if ptx.is_selected() or vulkan.is_selected():
        return results_of(module, batch), results_of(
            source, batch, os.environ["CLC_SECOND_RUNTIME"]
        )
    icd = None
    try:
        theirs = results_of(source, batch)
    except ProgramError as error:
        icd = os.environ.get("CLC_SECOND_RUNTIME")
        if len(batch.seeds) > 1 or not icd:
            raise
        print(f"seed {batch.seeds[0]}: judged on the second runtime, after {error}", flush=True)
        theirs = results_of(source, batch, icd)
    return results_of(module, batch, icd), theirs


def _failures(batch: Batch, compiler: str, folder: Path) -> list[str]:
    seeds = batch.seeds
    source = folder / f"seeds-{seeds[0]}-{seeds[-1]}.cl"
    source.write_text(generator.generate(seeds, batch.language))
    try:
        ours, theirs = _both_results(_compile(source, compiler, batch.language), source, batch)
    except ProgramError as error:
        if len(seeds) == 1:
            return [f"seed {seeds[0]}: {error}"]
        middle = len(seeds) // 2
        first, second = (
            _failures(replace(batch, seeds=half), compiler, folder)
            for half in (seeds[:middle], seeds[middle:])
        )
        return first + second or [f"{source}: {error}"]
    return [
        f"seed {seed}: the results differ ({source})"
        for seed, our, their in zip(seeds, ours, theirs, strict=True)
        if our != their
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the programs are written")
    parser.add_argument("--compiler", default="clc-compile --no-cache -w -O2", metavar="COMMAND")
    parser.add_argument("--language", choices=[each.value for each in Language], default="CL1.2")
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--per-program", type=int, default=10, metavar="KERNELS")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    seeds = range(options.first, options.first + options.count)
    failed = 0
    for start in range(0, len(seeds), options.per_program):
        batch = Batch(seeds[start : start + options.per_program], Language(options.language))
        for failure in _failures(batch, options.compiler, options.folder):
            print(failure, flush=True)
            failed += 1
    print(f"{len(seeds) - failed} of {len(seeds)} kernels agree")
    sys.exit(failed > 0)


if __name__ == "__main__":
    main()
