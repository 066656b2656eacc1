"""The run time of our modules for Vulkan, against the same GPU's OpenCL build of the source.

It runs only where CLC_VULKAN_DRIVER names the manifest of the GPU's Vulkan driver. OCL_ICD_VENDORS
selects its OpenCL driver.
"""

import os
from collections.abc import Iterator

import gpu
from framework import Context, Table
from harness import vulkan


def run(context: Context) -> Iterator[Table]:
    if os.environ.get("CLC_VULKAN_DRIVER"):
        driver = vulkan.environment(context.options.build_dir.absolute(), is_mobile=False)
        # Vulkan compiles a kernel at its first launch, so the times of builds would mislead.
        _, runs = gpu.compare(context, "--emit-vulkan", driver | {"CLC_VULKAN_VALIDATE": "0"}, {})
        yield runs
