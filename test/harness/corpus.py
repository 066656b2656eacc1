"""Real kernels from Debian 12's packages. As a program, it downloads those that are missing."""

import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import DEPS_DIR, SOURCE_DIR

PROJECTS = ("darktable", "hashcat", "piglit", "ufo")
_LISTS = SOURCE_DIR / "test/Corpus/Inputs"
_SUITE = "bookworm"


@dataclass(frozen=True)
class Unit:
    """A source file, and the options that its host program passes."""

    project: str
    source: Path
    options: tuple[str, ...]


def root(project: str) -> Path:
    """Where the project's package is unpacked."""
    return DEPS_DIR / "corpus" / project


def is_fetched() -> bool:
    return all(root(project).is_dir() for project in PROJECTS)


def units(*projects: str) -> list[Unit]:
    return [
        Unit(
            project,
            root(project) / path,
            tuple(option.replace("{root}", str(root(project))) for option in options.split()),
        )
        for project in projects
        for path, options in _rows(f"{project}.tsv")
    ]


def compile_units(
    selection: Iterable[Unit],
    folder: Path,
    flags: Sequence[str] = (),
    compiler: str | Path = "clc-compile",
) -> dict[Unit, Path]:
    """Compiles into a fresh `folder` in as few calls as the options allow; returns the modules.

    A unit that fails has its errors printed, and its module doesn't exist.
    """
    shutil.rmtree(folder, ignore_errors=True)
    batches = defaultdict(list)
    for unit in selection:
        batches[unit.source.parent, unit.options].append(unit)
    modules = {}
    for index, ((_, options), batch) in enumerate(batches.items()):
        output = folder / str(index)
        output.mkdir(parents=True)
        command = [compiler, "--no-cache", "-w", *options, *flags, "--output-dir", output]
        subprocess.run([*command, *(unit.source for unit in batch)], check=False)
        suffix = "ptx" if "--emit-ptx" in flags else "spv"
        modules.update({unit: output / f"{unit.source.stem}.{suffix}" for unit in batch})
    return modules


def fetch(*projects: str) -> None:
    """Downloads and unpacks the projects that aren't there yet."""
    for project in projects:
        if root(project).is_dir():
            continue
        rows = [row for row in _rows("packages.tsv") if row[0] == project]
        root(project).parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=root(project).parent) as name:
            scratch = Path(name)
            _download(f"{rows[0][1]}={rows[0][2]}", scratch)
            _unpack(next(scratch.glob("*.deb")), [row[3] for row in rows], scratch / "root")
            (scratch / "root").rename(root(project))


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (_LISTS / name).read_text().splitlines()]


def _download(package: str, folder: Path) -> None:
    apt = ["apt-get", "-qq", "-o", "APT::Sandbox::User=root"]
    attempt = subprocess.run(
        [*apt, "download", package], cwd=folder, capture_output=True, check=False
    )
    if attempt.returncode == 0:
        return
    # Another release of Debian: ask its mirror for Debian 12, with package lists of our own.
    mirror = subprocess.check_output([SOURCE_DIR / "scripts/lib/debian-mirror"], text=True).strip()
    state = DEPS_DIR / "apt"
    (state / "partial").mkdir(parents=True, exist_ok=True)
    keyring = "/usr/share/keyrings/debian-archive-keyring.gpg"
    (folder / "sources.list").write_text(f"deb [signed-by={keyring}] {mirror} {_SUITE} main\n")
    for setting in (
        f"Dir::Etc::SourceList={folder}/sources.list",
        "Dir::Etc::SourceParts=-",
        f"Dir::State::Lists={state}",
        f"Dir::Cache={folder}",
    ):
        apt += ["-o", setting]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "download", package], cwd=folder, check=True)


def _unpack(package: Path, paths: Sequence[str], folder: Path) -> None:
    folder.mkdir()
    with subprocess.Popen(["dpkg-deb", "--fsys-tarfile", package], stdout=subprocess.PIPE) as dpkg:
        members = [f"./{path}" for path in paths]
        subprocess.run(["tar", "-x", "-C", folder, *members], stdin=dpkg.stdout, check=True)


if __name__ == "__main__":
    try:
        fetch(*PROJECTS)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: the corpus could not be fetched from Debian's packages: {error}")
