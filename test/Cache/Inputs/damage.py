"""Damages each entry of a compile in each way. That must cost one miss, which mends the entry."""

import os
import sys
from pathlib import Path

import checked

folder = Path(os.environ["CLC_CACHE_DIR"]) / "entries"
entries = {path: path.read_bytes() for path in folder.glob("*.entry")}
assert len(entries) == 2
right = Path("right.spv").read_bytes()


def compile_once():
    (status, _, errors, (output,)), reports = checked.observe(
        ["clc-compile", "-v", *sys.argv[1:], "-o", "out.spv"]
    )
    assert (status, output) == (0, right), errors
    return reports


for (path, good), other in zip(entries.items(), reversed(entries.values()), strict=True):
    flipped = good[:-9] + bytes([good[-9] ^ 1]) + good[-8:]
    for bad in (b"", good[:-1], flipped, other):
        path.write_bytes(bad)
        assert compile_once() == ["miss: the entry is damaged"]
        assert compile_once() == ["hit"]

(folder / "counters").write_bytes(bytes(range(40)))
assert compile_once() == ["hit"]
assert (checked.stats()["hits"], checked.stats()["misses"]) == (1, 0)
