"""Finds the OpenCL runtimes of the system and of the downloads folder.

As a program it describes the runtime that the environment selects, so that each is probed in a
process of its own: two runtimes with different versions of LLVM can't share one.
"""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import DEPS_DIR, SOURCE_DIR, opencl, ptx, vulkan

_NAME_BY_PLATFORM_WORD = {"Portable": "pocl", "Intel": "intel", "rusticl": "rusticl"}
_Description = dict[str, list[str]]


@dataclass(frozen=True)
class Runtime:
    icd: str
    name: str
    # "spirv", "images" and the extensions.
    features: frozenset[str]

    def environment(self) -> dict[str, str]:
        """The variables that make this the only runtime of a process."""
        return _selecting(self.icd)


@dataclass(frozen=True)
class Runtimes:
    spirv: list[Runtime]
    source_only: list[Runtime]

    def named(self, name: str) -> Runtime | None:
        names = (name, "ptx", "vulkan")
        return next((runtime for runtime in self.spirv if runtime.name in names), None)


def only_ptx(icd: str) -> Runtimes:
    """It stands in for every runtime that a test names."""
    features = ptx.FEATURES if ptx.is_interpreter(icd) else ptx.FEATURES | {"images"}
    return Runtimes([Runtime(icd, "ptx", features)] * 2, [])


def only_vulkan(icd: str, is_mobile: bool) -> Runtimes:
    """It stands in for every runtime that a test names."""
    features = vulkan.MOBILE_FEATURES if is_mobile else vulkan.FEATURES
    return Runtimes([Runtime(icd, "vulkan", features)] * 2, [])


def find(cache_file: Path | None = None) -> Runtimes:
    """Runtimes with a device: the system's come first, and Intel's builds faster than PoCL."""
    icds = sorted(Path("/etc/OpenCL/vendors").glob("*.icd"), key=lambda icd: icd.stem == "pocl")
    for name in ("intel", "pocl"):
        icds += sorted((DEPS_DIR / name).glob("etc/OpenCL/vendors/*.icd"))
    known = json.loads(cache_file.read_text()) if cache_file and cache_file.exists() else {}
    found = []
    for icd in icds:
        key = f"{icd}@{icd.stat().st_ctime_ns}"
        if key not in known:
            known[key] = _probe(icd)
            if cache_file:
                scratch = cache_file.with_suffix(f".{os.getpid()}")
                scratch.write_text(json.dumps(known))
                scratch.replace(cache_file)
        for name, features in known[key].items():
            found.append(Runtime(str(icd), name, frozenset(features)))
    return Runtimes(
        spirv=[runtime for runtime in found if "spirv" in runtime.features],
        source_only=[runtime for runtime in found if "spirv" not in runtime.features],
    )


def _selecting(icd: str) -> dict[str, str]:
    return {
        "OCL_ICD_VENDORS": icd,
        "RUSTICL_ENABLE": "llvmpipe",
        # Intel's runtime 2026 crashes on some kernels when it writes AVX-512, from source too.
        "CL_CONFIG_CPU_TARGET_ARCH": "core-avx2",
    }


def _probe(icd: Path) -> _Description:
    result = subprocess.run(
        [sys.executable, "-m", "harness.runtimes"],
        cwd=SOURCE_DIR / "test",
        env={**os.environ, **_selecting(str(icd))},
        capture_output=True,
        check=False,
    )
    description: _Description = json.loads(result.stdout) if result.returncode == 0 else {}
    return description


def _describe_selected() -> _Description:
    device = opencl.Device()
    platform = device.platform_name()
    names = (name for word, name in _NAME_BY_PLATFORM_WORD.items() if word in platform)
    features = device.text_info(opencl.DEVICE_EXTENSIONS).split()
    if "SPIR-V" in device.text_info(opencl.DEVICE_IL_VERSION):
        features.append("spirv")
    if device.has_images():
        features.append("images")
    return {next(names, "other"): features}


if __name__ == "__main__":
    print(json.dumps(_describe_selected()))
