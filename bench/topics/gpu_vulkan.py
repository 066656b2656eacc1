"""Our modules for Vulkan against the same GPU's OpenCL build of the source.

It runs only where CLC_VULKAN_DRIVER names the manifest of the GPU's Vulkan driver. OCL_ICD_VENDORS
selects its OpenCL driver.
"""

import os
import subprocess
from collections.abc import Iterator, Mapping

import workloads
from framework import Context, Table
from harness import opencl, vulkan
from run_times import NO_DRIVER_CACHE, Way, builds_table, compare, launch_count, runs_table


def _first_builds(context: Context, driver: Mapping[str, str]) -> Iterator[tuple[str, float]]:
    """Vulkan compiles kernel by kernel, so this makes a pipeline of each that a file has."""
    container = context.scratch / "k.clpack"
    for file, kernel in {kernel.file: kernel for kernel in workloads.FOR_GPU}.items():
        source, options = kernel.unit(context.scratch)
        flags = ["--for=vulkan", "--no-generic", *options]
        subprocess.run([context.tool("clc-compile"), *flags, source, "-o", container], check=True)
        variables = {**os.environ, **driver, **NO_DRIVER_CACHE, "CLC_BINARY_CACHE_DIR": ""}
        command = [str(context.tool("time-vulkan")), "start-all", str(container)]
        yield f"{file}.cl", float(subprocess.check_output(command, env=variables).split()[1])


def run(context: Context) -> Iterator[Table]:
    if not os.environ.get("CLC_VULKAN_DRIVER"):
        return
    driver = vulkan.environment(context.build, is_mobile=False)
    driver |= {"CLC_VULKAN_VALIDATE": "0", "CLC_VULKAN_REPEAT": str(launch_count(context))}
    ways = Way("Through Vulkan", driver, ["--emit-vulkan"]), Way("OpenCL, from source", {})
    # NVIDIA's driver holds the GPU at its full clock only while some OpenCL context exists.
    opencl.Device()
    ours, theirs = compare(context, workloads.FOR_GPU, *ways)
    yield runs_table(ours, theirs)
    ours.builds = dict(_first_builds(context, driver))
    yield builds_table(ours, theirs)
