# ruff: noqa: F821
"""How lit runs the tests of the commands; lit itself provides `config`."""

import os
from pathlib import Path

import lit.formats

source = Path(config.clc_source_dir)
build = Path(config.clc_binary_dir)

config.name = "clc-tools"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cl", ".clcpp", ".spvasm", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")
config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), str(Path(config.llvm_prefix) / "bin"), os.environ["PATH"]]
)
config.environment["CLC_CACHE_DIR"] = str(build / "test" / "cache")
config.available_features.add(f"llvm-{config.llvm_major}")
