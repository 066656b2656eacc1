"""A format for lit that takes only the tests which run kernels that PTX or Vulkan can express."""

import re
from pathlib import Path

import lit.formats
import lit.Test

_FOLDERS = ("Backend", "Cases", "Execution", "Frontend", "clc-link")
_RUNS_KERNELS = re.compile(r"run-(case|each-level|kernel)|%\{(run|on-ptx)\}")
_NEEDS_OPENCL = "pipe:|--device-queue|cl_intel_subgroups"


def _text_of(test):
    return Path(test.getSourcePath()).read_text(errors="replace")


class Format(lit.formats.ShTest):
    def __init__(self, form, **options):
        """`form` is "PTX" or "VULKAN". A test stays out by saying NOT AS and that word."""
        super().__init__(**options)
        self._form = form

    def _takes(self, text):
        stays_out = f"{_NEEDS_OPENCL}|NOT AS {self._form}"
        return _RUNS_KERNELS.search(text) and not re.search(stays_out, text)

    def getTestsInDirectory(self, suite, path, *configs):
        for test in super().getTestsInDirectory(suite, path, *configs):
            if path[0] in _FOLDERS and self._takes(_text_of(test)):
                yield test

    def execute(self, test, lit_config):
        if "image:" in _text_of(test) and "image-runtime" not in test.config.available_features:
            return lit.Test.Result(lit.Test.UNSUPPORTED, "the interpreter has no images")
        return super().execute(test, lit_config)
