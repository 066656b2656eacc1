"""Measures clc-tools beside its peers and prints the results as Markdown tables.

Each module of bench/topics is a topic. It has a docstring, `run(context)`, which yields tables,
and optionally `add_options(parser)`.
"""

import argparse
import importlib
import pkgutil
import shutil
import statistics
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from harness import SOURCE_DIR
from measure import Measurement, Pipeline, measure


@dataclass
class Table:
    title: str
    columns: Sequence[str]
    rows: list[Sequence[object]] = field(default_factory=list)

    def markdown(self) -> str:
        rule = ["---", *["--:"] * (len(self.columns) - 1)]
        lines = [f"| {' | '.join(map(str, row))} |" for row in (self.columns, rule, *self.rows)]
        return "\n".join([f"### {self.title}", "", *lines, ""])


@dataclass(frozen=True)
class Context:
    options: argparse.Namespace
    build: Path
    # An empty folder of the topic's own.
    scratch: Path

    def tool(self, name: str) -> Path:
        """A program of the build: a tool, or a benchmark in bench/bin."""
        for folder in ("bin", "bench/bin"):
            if (path := self.build / folder / name).exists():
                return path
        sys.exit(f"error: {name} is not built in {self.build}; run scripts/bench")

    def installed_compiler(self) -> Path:
        """A copy, as the peers are. Linux maps the linker's own output in smaller pieces."""
        prefix = self.scratch / "installed"
        if not prefix.exists():
            for folder in ("bin", "libexec"):
                shutil.copytree(self.build / folder, prefix / folder)
        return prefix / "bin/clc-compile"

    def compare(
        self, contenders: Mapping[str, Pipeline], repeat: int | None = None, check: bool = True
    ) -> dict[str, Measurement]:
        """Runs the contenders in turn, round after round, and returns the medians of each.

        A failure ends the benchmark, unless `check` is off.
        """
        samples: dict[str, list[Measurement]] = {name: [] for name in contenders}
        for _ in range(repeat or self.options.repeat):
            for name, pipeline in contenders.items():
                sample = measure(pipeline)
                if check and not sample.succeeded:
                    sys.exit(f"error: {name} failed:\n{sample.errors}")
                samples[name].append(sample)
        return {name: self._median(runs) for name, runs in samples.items()}

    def _median(self, runs: Sequence[Measurement]) -> Measurement:
        cpu = statistics.median(run.cpu_seconds for run in runs)
        elapsed = statistics.median(run.seconds for run in runs)
        return Measurement(
            seconds=cpu if self.options.cpu_time else elapsed,
            cpu_seconds=cpu,
            peak_bytes=statistics.median_high(run.peak_bytes for run in runs),
            succeeded=all(run.succeeded for run in runs),
            errors=runs[-1].errors,
        )


def peer(program: str) -> str:
    """The path of another project's program."""
    return shutil.which(program) or sys.exit(f"error: {program} is missing; run scripts/bench")


def duration(seconds: float) -> str:
    for unit, scale in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= scale:
            return f"{seconds / scale:.{2 if seconds < 10 * scale else 1}f} {unit}"
    return f"{seconds * 1e9:.0f} ns"


def megabytes(size: float) -> str:
    return f"{size / 2**20:.0f} MiB"


def ratio(value: float) -> str:
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}×"  # noqa: RUF001


def _topics() -> dict[str, ModuleType]:
    modules = pkgutil.iter_modules([str(SOURCE_DIR / "bench/topics")])
    return {module.name: importlib.import_module(f"topics.{module.name}") for module in modules}


def main() -> None:
    topics = _topics()
    parser = argparse.ArgumentParser(
        description="Measures clc-tools beside its peers.",
        epilog="topics:\n"
        + "\n".join(f"  {name:12}{str(t.__doc__).splitlines()[0]}" for name, t in topics.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help="default: all of them")
    parser.add_argument("--build-dir", type=Path, default=SOURCE_DIR / "build", metavar="DIR")
    parser.add_argument("--repeat", type=int, default=5, metavar="N", help="rounds (default: 5)")
    parser.add_argument("--cpu-time", action="store_true", help="for a machine that is busy")
    for name, topic in topics.items():
        if hasattr(topic, "add_options"):
            topic.add_options(parser.add_argument_group(name))
    options = parser.parse_intermixed_args()
    if unknown := set(options.topics) - set(topics):
        parser.error(f"no topic '{unknown.pop()}'; there are {', '.join(topics)}")
    for name in options.topics or topics:
        with tempfile.TemporaryDirectory(prefix="clc-bench-") as scratch:
            context = Context(options, options.build_dir.resolve(), Path(scratch))
            for table in topics[name].run(context):
                print(table.markdown(), flush=True)
