"""A format for lit that takes only the tests which run kernels that PTX or Vulkan can express."""

import re
from pathlib import Path

import lit.formats
import lit.Test

_FOLDERS = ("Backend", "Cases", "Execution", "Frontend", "clc-link")
_RUNS_KERNELS = re.compile(r"run-(case|each-level|kernel)|%\{(run|on-ptx)\}")
_NEEDS_OPENCL = "pipe:|--device-queue|cl_intel_subgroups"
_NEEDS_DESKTOP = r"\bdouble|atomic_double|int64_base_atomics"


def _text_of(test):
    return Path(test.getSourcePath()).read_text(errors="replace")


class Format(lit.formats.ShTest):
    def __init__(self, form, is_mobile, **options):
        """`form` is "PTX" or "VULKAN". A test stays out by saying NOT AS and that word."""
        super().__init__(**options)
        self._stays_out = f"{_NEEDS_OPENCL}|NOT AS {form}"
        if is_mobile:
            self._stays_out += f"|{_NEEDS_DESKTOP}"

    def _takes(self, text):
        return _RUNS_KERNELS.search(text) and not re.search(self._stays_out, text)

    def getTestsInDirectory(self, suite, path, *configs):
        for test in super().getTestsInDirectory(suite, path, *configs):
            if path[0] in _FOLDERS and self._takes(_text_of(test)):
                yield test

    def execute(self, test, lit_config):
        if "image:" in _text_of(test) and "image-runtime" not in test.config.available_features:
            return lit.Test.Result(lit.Test.UNSUPPORTED, "the interpreter has no images")
        return super().execute(test, lit_config)
