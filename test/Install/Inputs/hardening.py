"""Checks the defences of every ELF file and static library below a folder."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path


def readelf(path: Path, *options: str) -> str:
    return subprocess.check_output(["readelf", "--wide", *options, path], text=True)


def faults_of_linked(path: Path) -> Iterator[str]:
    text = readelf(path, "--segments", "--dynamic", "--dyn-syms")
    segments = re.findall(r"^  (\w+) +(?:0x\w+ +){5}([RWE ]{3})", text, re.MULTILINE)
    sections = re.findall(r"^   \d\d +(.*)$", text, re.MULTILINE)
    flags = dict(segments)
    # A worker may keep its static LLVM at a fixed address, which starts it faster.
    if "Elf file type is DYN" not in text and not path.name.endswith("-worker"):
        yield "it has a fixed address"
    if not re.search(r"\(FLAGS(_1)?\).*NOW", text):
        yield "it binds symbols late"
    if "GNU_RELRO" not in flags:
        yield "its relocations stay writable"
    if "E" in flags.get("GNU_STACK", "E"):
        yield "it asks for an executable stack"
    for (kind, access), names in zip(segments, sections, strict=True):
        if "E" in access and ".rodata" in names.split():
            yield "its constants are executable"
        if kind == "LOAD" and "E" in access and "W" in access:
            yield "its code is writable"
    if "__stack_chk_fail" not in text:
        yield "it has no stack protector"


def faults_of_archive(path: Path) -> Iterator[str]:
    text = readelf(path, "--sections", "--syms")
    for member in text.split("\nFile: ")[1:]:
        note = re.search(r"\.note\.GNU-stack (.*)", member)
        if not note or " X " in note[1]:
            yield f"{member.splitlines()[0]} asks for an executable stack"
    if "__stack_chk_fail" not in text:
        yield "it has no stack protector"


checks = {b"\x7fELF": faults_of_linked, b"!<ar": faults_of_archive}
checked, faults = 0, []
for file in sorted(Path(sys.argv[1]).rglob("*")):
    if file.is_symlink() or not file.is_file():
        continue
    with file.open("rb") as stream:
        check = checks.get(stream.read(4))
    if check:
        checked += 1
        faults += [f"{file}: {fault}" for fault in check(file)]
print(*faults, f"{checked} files checked", sep="\n")
sys.exit(bool(faults) or checked == 0)
