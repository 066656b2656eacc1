"""Our PTX against NVIDIA's own build of the source: the first build, and the kernels' run time.

It runs only where CLC_PTX_RUNTIME names the driver's .icd file, as scripts/test-nvidia does.
"""

import os
from collections.abc import Iterator

import gpu
from framework import Context, Table


def run(context: Context) -> Iterator[Table]:
    if icd := os.environ.get("CLC_PTX_RUNTIME"):
        driver = {"OCL_ICD_VENDORS": icd}
        yield from gpu.compare(context, "--emit-ptx", driver, driver)
