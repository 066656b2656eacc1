# ruff: noqa: F821
"""How lit runs the tests of the commands; lit itself provides `config` and `lit_config`."""

import os
import shlex
import shutil
import sys
from pathlib import Path

import lit.formats

sys.path.insert(0, str(Path(config.clc_source_dir) / "test"))

import as_form
from harness import DEPS_DIR, ptx, requirements, runtimes, validator, vulkan

source = Path(config.clc_source_dir)
build = Path(config.clc_binary_dir)

# With --param=as-ptx only the tests that run kernels are taken, and their modules run as PTX.
# --param=as-vulkan and --param=as-vulkan=mobile do the same for Vulkan.
form = next((name.upper() for name in ("ptx", "vulkan") if f"as-{name}" in lit_config.params), None)
is_mobile = lit_config.params.get("as-vulkan") == "mobile"
ptx_icd = os.environ.get("CLC_PTX_RUNTIME") or str(build / "test/Interpreter/interpreter.icd")

config.name = "clc-tools"
config.test_format = (
    as_form.Format(form, is_mobile, execute_external=True)
    if form
    else lit.formats.ShTest(execute_external=True)
)
config.suffixes = [".cl", ".clcpp", ".ll", ".spvasm", ".test"]
config.excludes = ["Inputs", "harness"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")
config.available_features.add(f"llvm-{config.llvm_major}")

# Only the validator is taken from the download: the other SPIRV-Tools stay those of the system.
links = build / "test" / "links"
links.mkdir(exist_ok=True)
targets = {
    "spirv-val": shutil.which(validator()),
    "llvm-spirv": shutil.which(f"llvm-spirv-{config.llvm_major}"),
    "ptxas": ptx.assembler(),
    "python3": sys.executable,
}
for name, target in targets.items():
    if target and (links / name).resolve() != Path(target).resolve():
        (links / name).unlink(missing_ok=True)
        (links / name).symlink_to(target)

folders = [build / "bin", build / "test/bin", source / "test/harness/bin", links]
folders += [f"{config.llvm_prefix}/bin", os.environ["PATH"], "/usr/sbin", build / "nginx/usr/sbin"]
config.environment.update(
    PATH=os.pathsep.join(map(str, folders)),
    PYTHONPATH=str(source / "test"),
    CLC_DEPS_DIR=str(DEPS_DIR),
    CLC_VERIFY_EACH="1",
    CLC_PTX_RUNTIME=ptx_icd,
    CLC_CACHE_DIR=str(build / "test/cache"),
    POCL_CACHE_DIR=str(build / "test/runtime-cache"),
    MESA_SHADER_CACHE_DIR=str(build / "test/runtime-cache"),
)
config.substitutions += [
    ("%{source}", shlex.quote(str(source))),
    ("%{build}", shlex.quote(str(build))),
    ("%{pointers}", "TYPED" if config.llvm_major == "15" else "OPAQUE"),
]

if form == "PTX":
    found = runtimes.only_ptx(ptx_icd)
elif form == "VULKAN":
    found = runtimes.only_vulkan(vulkan.icd(build), is_mobile)
    config.environment.update(vulkan.environment(build, is_mobile))
else:
    found = runtimes.find(build / "test/runtimes.json")
for feature, reason in requirements.check(found).items():
    if not reason:
        config.available_features.add(feature)
    elif form or requirements.may_skip(feature):
        lit_config.note(requirements.skip_message(feature, reason))
    else:
        lit_config.fatal(f"CI skips no test, but {reason}")


def add_runtime_prefix(name, runtime):
    settings = [f"{key}={value}" for key, value in runtime.environment().items()]
    if others := [other.icd for other in found.spirv if other != runtime]:
        settings.append(f"CLC_SECOND_RUNTIME={others[-1]}")
    config.substitutions.append((f"%{{{name}}}", shlex.join(["env", *settings])))


if found.spirv:
    first = found.spirv[0]
    config.environment.update(first.environment())
    config.available_features.update(f"runtime-{name}" for name in (first.name, *first.features))
    # Intel's downloaded runtime doesn't load into a program that has Debian 12's libstdc++.
    library = (Path(first.icd).parent / "../../../lib/libstdc++.so.6").resolve()
    preload = ["env", f"LD_PRELOAD={library}"] if library.exists() else []
    config.substitutions.append(("%{cxx-host}", shlex.join(preload)))
if found.spirv[1:]:
    config.environment["CLC_SECOND_RUNTIME"] = found.spirv[1].icd
    add_runtime_prefix("on-second-runtime", found.spirv[1])
for name in ("intel", "pocl"):
    if runtime := found.named(name):
        add_runtime_prefix(f"on-{name}-runtime", runtime)
        config.environment[f"CLC_{name.upper()}_RUNTIME"] = runtime.icd
if found.source_only:
    add_runtime_prefix("on-source-only-runtime", found.source_only[0])
# Intel's runtime judges their results, or else the first.
for name, variables in {
    "on-ptx": {"OCL_ICD_VENDORS": ptx_icd},
    "on-vulkan": vulkan.environment(build, is_mobile=False),
    "on-vulkan-mobile": vulkan.environment(build, is_mobile=True),
    "on-radv": vulkan.radv_environment(),
    "vulkan-host": vulkan.host_environment(build),
}.items():
    if found.spirv:
        variables["CLC_SECOND_RUNTIME"] = (found.named("intel") or found.spirv[0]).icd
    settings = [f"{key}={value}" for key, value in variables.items()]
    config.substitutions.append((f"%{{{name}}}", shlex.join(["env", *settings])))
for name in ("CLC_VULKAN_DRIVER", "CLC_VULKAN_VALIDATE"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

if config.is_sanitized:
    config.available_features.add("asan")
