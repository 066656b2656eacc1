"""A format for lit that takes only the tests which run kernels that PTX can express."""

import re
from pathlib import Path

import lit.formats
import lit.Test

_FOLDERS = ("Backend", "Cases", "Execution", "Frontend", "clc-link")
_RUNS_KERNELS = re.compile(r"run-(case|each-level|kernel)|%\{(run|on-ptx)\}")
_HAS_NO_PTX = re.compile(r"pipe:|--device-queue|cl_intel_subgroups|NOT AS PTX")


def _text_of(test):
    return Path(test.getSourcePath()).read_text(errors="replace")


class Format(lit.formats.ShTest):
    def getTestsInDirectory(self, suite, path, *configs):
        for test in super().getTestsInDirectory(suite, path, *configs):
            text = _text_of(test) if path[0] in _FOLDERS else ""
            if _RUNS_KERNELS.search(text) and not _HAS_NO_PTX.search(text):
                yield test

    def execute(self, test, lit_config):
        if "image:" in _text_of(test) and "gpu" not in test.config.available_features:
            return lit.Test.Result(lit.Test.UNSUPPORTED, "the interpreter has no images")
        return super().execute(test, lit_config)
