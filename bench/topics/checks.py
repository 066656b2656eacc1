"""The run time of kernels under `clc-run --check`, against the driver's own build of their source.

It takes the GPU that CLC_PTX_RUNTIME names, or else each runtime that accepts SPIR-V.
"""

import os
from collections.abc import Iterator

import workloads
from framework import Context, Table
from harness import runtimes
from run_times import Way, compare, runs_table


def run(context: Context) -> Iterator[Table]:
    if icd := os.environ.get("CLC_PTX_RUNTIME"):
        kernels, drivers = workloads.FOR_GPU, [{"OCL_ICD_VENDORS": icd}]
    else:
        kernels = workloads.FOR_CPU
        drivers = [runtime.environment() for runtime in runtimes.find().spirv]
    check = [str(context.tool("clc-run")), "--check", "--"]
    for driver in drivers:
        ways = Way("Checked", driver, prefix=check), Way("Unchecked", driver)
        yield runs_table(*compare(context, kernels, *ways))
