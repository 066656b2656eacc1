"""What tests may require of the machine. As a program, it says which tests will be skipped."""

import os
import shutil

from harness import corpus, ptx, runtimes, validator, vulkan

_CONDA = "scripts/test installs it where micromamba is on the PATH"


def check(found: runtimes.Runtimes) -> dict[str, str | None]:
    """Each requirement by its lit feature, with the reason if it isn't met."""
    table = {
        "spirv-runtime": (found.spirv, f"no OpenCL runtime accepts SPIR-V; {_CONDA}"),
        "two-spirv-runtimes": (found.spirv[1:], f"no second runtime accepts SPIR-V; {_CONDA}"),
        "image-runtime": (
            found.spirv and "images" in found.spirv[0].features,
            "the first runtime that accepts SPIR-V has no images",
        ),
        "intel-runtime": (found.named("intel"), f"Intel's CPU runtime is missing; {_CONDA}"),
        "pocl-runtime": (found.named("pocl"), f"no PoCL accepts SPIR-V; {_CONDA}"),
        "source-only-runtime": (
            found.source_only,
            "there is no runtime without SPIR-V, such as Debian 12's pocl-opencl-icd",
        ),
        "recent-validator": (validator() != "spirv-val", f"spirv-val is the system's; {_CONDA}"),
        "ocloc": (shutil.which("ocloc"), "ocloc, of Debian 12's intel-opencl-icd, is missing"),
        "applications": (
            shutil.which("clFFT-client") and shutil.which("clblast_test_xdot"),
            "clfft-client or clblast-tests is missing; scripts/test installs them on Debian 12",
        ),
        "oclgrind": (shutil.which("oclgrind"), "oclgrind, a package of Debian 12, is missing"),
        "ptxas": (ptx.assembler(), f"NVIDIA's ptxas is missing; {_CONDA}"),
        "gpu": (
            not ptx.is_interpreter(os.environ.get("CLC_PTX_RUNTIME") or "interpreter.icd"),
            "PTX runs on the interpreter, which has no images; see scripts/test-nvidia",
        ),
        "vulkan": (
            vulkan.driver() and vulkan.layer(),
            "lavapipe or Vulkan's validation layer is missing; scripts/test installs them",
        ),
        "swiftshader": (
            vulkan.mobile_driver() and vulkan.layer(),
            "SwiftShader is missing; scripts/test unpacks it from Debian's chromium-common",
        ),
        "radv": (vulkan.radv(), "RADV, of Debian 12's mesa-vulkan-drivers, is missing"),
        "corpus": (corpus.is_fetched(), "the corpus is missing; scripts/test fetches it on Debian"),
    }
    return {feature: None if met else reason for feature, (met, reason) in table.items()}


def may_skip(feature: str) -> bool:
    """CI skips nothing, except a GPU and what CLC_MAY_SKIP names for a system that lacks it."""
    excused = ["gpu", *os.environ.get("CLC_MAY_SKIP", "").split()]
    return os.environ.get("CI") != "true" or feature in excused


def skip_message(feature: str, reason: str) -> str:
    return f"tests that require '{feature}' are skipped: {reason}"


if __name__ == "__main__":
    for name, why in check(runtimes.find()).items():
        if why:
            print(f"note: {skip_message(name, why)}")
