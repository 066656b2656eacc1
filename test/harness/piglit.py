"""Runs piglit's OpenCL program tests with their kernels compiled offline.

OCL_ICD_VENDORS selects the runtime. Anything but a pass is a failure, a skip too, unless the
runtime for PTX or Vulkan lacks a feature.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import corpus, ptx, vulkan

_PIGLIT = corpus.root("piglit") / "usr/lib/x86_64-linux-gnu/piglit"
_TESTER = _PIGLIT / "bin/cl-program-tester"
_TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class Outcome:
    verdict: str
    output: str


def _run(test: str, prefix: list[str]) -> Outcome:
    libraries = os.pathsep.join(filter(None, [f"{_PIGLIT}/lib", os.getenv("LD_LIBRARY_PATH")]))
    with tempfile.TemporaryDirectory() as scratch:
        result = subprocess.run(
            [*prefix, "timeout", str(_TIMEOUT_SECONDS), _TESTER, _PIGLIT / test],
            env={
                **os.environ,
                "CLC_BINARY_CACHE_DIR": "",
                "TMPDIR": scratch,
                "LD_LIBRARY_PATH": libraries,
            },
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            check=False,
        )
    verdict = re.search(r'^PIGLIT: \{"result": "(\w+)"', result.stdout, re.MULTILINE)
    if not verdict or result.returncode < 0:
        return Outcome("crash or timeout", result.stdout)
    # If the loader left the layer out, the test would pass from source.
    if prefix and verdict[1] == "pass" and not re.search("compiled: [1-9]", result.stdout):
        return Outcome("the layer wasn't used", result.stdout)
    return Outcome(verdict[1], result.stdout)


def _excuse(test: str, is_listed: bool) -> str | None:
    """The verdict from source, if that lets a test off. The list is of those that a CPU passes."""
    if is_listed and not (ptx.is_selected() or vulkan.is_selected()):
        return None
    verdict = _run(test, []).verdict
    return verdict if verdict == "skip" or (verdict != "pass" and not is_listed) else None


def _every_test() -> list[str]:
    files = [*_PIGLIT.glob("tests/cl/program/**/*"), *_PIGLIT.glob("generated_tests/cl/**/*")]
    tests = (file for file in files if file.suffix in (".cl", ".program_test"))
    return sorted(str(test.relative_to(_PIGLIT)) for test in tests)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-O", dest="level", default="2")
    parser.add_argument(
        "tests",
        type=Path,
        nargs="?",
        help="a file of paths in piglit's folder; by default, all tests that pass from source",
    )
    options = parser.parse_args()
    tests = options.tests.read_text().split() if options.tests else _every_test()
    prefix = [
        "clc-run",
        "--stats",
        "--compile",
        f"--compile-options=-O{options.level}",
        "--",
    ]

    passed = failed = 0
    for test in tests:
        outcome = _run(test, prefix)
        if outcome.verdict == "pass":
            passed += 1
        elif (native := _excuse(test, is_listed=bool(options.tests))) is not None:
            print(f"left out, as it is a {native} from source: {test}", flush=True)
        else:
            failed += 1
            print(f"{outcome.verdict}: {test}\n{outcome.output[-2000:]}", file=sys.stderr)
    print(f"{passed} of {passed + failed} tests pass")
    sys.exit(failed > 0)


if __name__ == "__main__":
    main()
