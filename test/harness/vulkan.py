"""Runs a command on Vulkan, through the OpenCL driver of test/VulkanDriver.

That driver lowers SPIR-V with `clc-link --emit-vulkan` and the options of CLC_VULKAN_OPTIONS. It
runs under the validation layer, unless CLC_VULKAN_VALIDATE is 0.
"""

import argparse
import json
import os
import platform
import shutil
from pathlib import Path

from harness import DEPS_DIR

_CONDA = DEPS_DIR / "vulkan"
_LAYER = "share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json"
# Debian 12's loader takes a newer driver's unknown instance functions for device functions.
_LOADERS_OWN_MISTAKE = {"VK_LAYER_MESSAGE_ID_FILTER": "WARNING-vkGetDeviceProcAddr-device"}

# What tests may ask of the runtime, when modules reach it through Vulkan.
MOBILE_FEATURES = frozenset(["spirv", "images", "cl_khr_3d_image_writes", "cl_khr_subgroups"])
FEATURES = MOBILE_FEATURES | {"cl_khr_fp16", "cl_khr_fp64", "cl_khr_int64_base_atomics"}


def is_selected() -> bool:
    """Whether the OpenCL runtime of this process is that driver."""
    return Path(os.environ.get("OCL_ICD_VENDORS", "")).name == "vulkan.icd"


def _first(*paths: Path) -> Path | None:
    return next((path for path in paths if path.exists()), None)


def driver() -> Path | None:
    """The manifest that CLC_VULKAN_DRIVER names, or else lavapipe's."""
    if chosen := os.environ.get("CLC_VULKAN_DRIVER"):
        return Path(chosen)
    name = f"share/vulkan/icd.d/lvp_icd.{platform.machine()}.json"
    return _first(_CONDA / name, Path("/usr") / name, Path("/usr/share/vulkan/icd.d/lvp_icd.json"))


def mobile_driver() -> Path | None:
    """SwiftShader's manifest. It has only 32-bit numbers."""
    return _first(DEPS_DIR / "swiftshader/vk_swiftshader_icd.json")


def radv() -> Path | None:
    """The manifest of Mesa's driver for AMD. Debian 12's can compile with no GPU."""
    return _first(Path(f"/usr/share/vulkan/icd.d/radeon_icd.{platform.machine()}.json"))


def radv_environment() -> dict[str, str]:
    """RADV_FORCE_FAMILY names the GPU that it pretends to have. Its own cache is off."""
    return {
        "VK_DRIVER_FILES": str(radv()),
        "RADV_FORCE_FAMILY": "navi21",
        "MESA_SHADER_CACHE_DISABLE": "true",
        "NODEVICE_SELECT": "1",
    }


def layer() -> Path | None:
    return _first(_CONDA / _LAYER, Path("/usr") / _LAYER)


def icd(build: Path) -> str:
    return str(build / "test/VulkanDriver/vulkan.icd")


def _layer_folder(build: Path) -> Path:
    """conda-forge's manifest expects its library on the search path, so a copy names it in full."""
    folder = build / "test/vulkan-layers"
    if found := layer():
        manifest = json.loads(found.read_text())
        if library := _first(found.parents[3] / "lib" / manifest["layer"]["library_path"]):
            manifest["layer"]["library_path"] = str(library)
        folder.mkdir(exist_ok=True)
        scratch = folder / str(os.getpid())
        scratch.write_text(json.dumps(manifest))
        scratch.replace(folder / found.name)
    return folder


def _preload() -> dict[str, str]:
    """conda-forge's libraries don't load once a program or a driver has brought an older one."""
    library = _first(_CONDA / "lib/libstdc++.so.6")
    return {"LD_PRELOAD": str(library)} if library else {}


def environment(build: Path, is_mobile: bool) -> dict[str, str]:
    """The variables that select the Vulkan driver, and the OpenCL driver on top of it."""
    return {
        **(_preload() | _LOADERS_OWN_MISTAKE if os.environ.get("CLC_VULKAN_DRIVER") else {}),
        "OCL_ICD_VENDORS": icd(build),
        "VK_DRIVER_FILES": str(mobile_driver() if is_mobile else driver()),
        "VK_LAYER_PATH": str(_layer_folder(build)),
        "NODEVICE_SELECT": "1",
        "CLC_VULKAN_OPTIONS": "--device vulkan-mobile" if is_mobile else "",
    }


def host_environment(build: Path) -> dict[str, str]:
    """For a program on clc::vulkan, which then prints what the validation layer finds."""
    variables = {
        **environment(build, is_mobile=False),
        **_preload(),
        "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
    }
    del variables["OCL_ICD_VENDORS"], variables["CLC_VULKAN_OPTIONS"]
    if layer() == _CONDA / _LAYER:
        variables["VK_KHRONOS_VALIDATION_VALIDATE_SYNC"] = "true"
    else:
        variables["VK_LAYER_ENABLES"] = (
            "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT"
        )
    return variables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mobile", action="store_true", help="for vulkan-mobile, on SwiftShader")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    tool = shutil.which("clc-link")
    if not tool or not options.command:
        parser.error("name a command, and put the build's bin on the PATH")
    settings = environment(Path(tool).absolute().parents[1], options.mobile)
    settings["CLC_VULKAN_OPTIONS"] += " " + os.environ.get("CLC_VULKAN_OPTIONS", "")
    os.execvpe(options.command[0], options.command, {**os.environ, **settings})


if __name__ == "__main__":
    main()
