"""What the tests and the benchmarks share. It needs Python's standard library alone."""

import os
from pathlib import Path

SOURCE_DIR = Path(__file__).resolve().parents[2]

# Where scripts/ leaves what is downloaded: the corpus, runtimes and a recent validator.
DEPS_DIR = Path(os.environ.get("CLC_DEPS_DIR") or SOURCE_DIR / ".deps").resolve()


def validator() -> str:
    """The spirv-val to judge modules by: a downloaded one finds more faults than the system's."""
    downloaded = DEPS_DIR / "spirv-tools/bin/spirv-val"
    return str(downloaded) if downloaded.exists() else "spirv-val"
