"""Our PTX against NVIDIA's own build of the source, and a GPU's own generation against sm_50.

It runs only where CLC_PTX_RUNTIME names the driver's .icd file, as scripts/test-nvidia does.
"""

import os
from collections.abc import Iterator

import workloads
from framework import Context, Table
from run_times import Way, builds_table, compare, runs_table

_NEW_INSTRUCTIONS = [
    workloads.Kernel("narrow", name, global_size=[1 << 20], local_size=[256])
    for name in ("byte_products", "half_pairs")
]


def run(context: Context) -> Iterator[Table]:
    if not (icd := os.environ.get("CLC_PTX_RUNTIME")):
        return
    driver = {"OCL_ICD_VENDORS": icd}
    ours, theirs = Way("Our PTX", driver, ["--emit-ptx"]), Way("From source", driver)
    results = compare(context, workloads.FOR_GPU, ours, theirs)
    yield builds_table(*results)
    yield runs_table(*results)
    generations = [
        Way(target, driver, ["--emit-ptx", "-cl-std=CL3.0", f"--ptx-target={target}"])
        for target in ("sm_50", "sm_70")
    ]
    yield runs_table(*compare(context, _NEW_INSTRUCTIONS, *generations))
