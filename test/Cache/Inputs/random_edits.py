"""Edits two checkouts at random. After each edit the cached compile must equal a fresh one.

It must also be a hit if the very same files and options were compiled before.
"""

import argparse
import os
import random
import shutil
from pathlib import Path

import checked

FOLDERS = ("src", "one", "two", "one/sub")
HEADERS = ("a.h", "b.h", "c.h")
FLAGS = ("-DN=1", "-O0", "-g", "-w", "-cl-std=CL2.0", "-cl-mad-enable", "--address-bits=32")


def include(rng, name):
    spelled = rng.choice([f'"{name}"', f"<{name}>", f'"../one/{name}"', f"<sub/{name}>"])
    return f"#if __has_include({spelled})\n#include {spelled}\n#endif\n"


def header_text(rng, name):
    later = HEADERS[HEADERS.index(name) + 1 :]
    warning = "#warning from a header\n" if rng.random() < 0.3 else ""
    includes = "".join(include(rng, other) for other in later if rng.random() < 0.5)
    return f"{warning}+ {rng.randrange(3)}\n{includes}"


def source_text(rng):
    includes = "".join(include(rng, name) for name in HEADERS)
    last = rng.choice(["", "", "+ __FILE__[*out]", "\n#ifdef N\n+ N\n#endif\n"])
    return f"kernel void k(global int *out) {{\n*out = *out * 7\n{includes}{last}; }}\n"


class Project:
    def __init__(self, rng):
        self.rng = rng
        self.files = {"src/k.cl": source_text(rng)}
        self.folders = ["one", "two"]
        self.flags = set()
        self.checkout = "left"
        self.absolute = True
        for _ in range(8):
            self.write_header()

    def write_header(self):
        name = self.rng.choice(HEADERS)
        self.files[f"{self.rng.choice(FOLDERS)}/{name}"] = header_text(self.rng, name)

    def delete_header(self):
        if headers := sorted(self.files.keys() - {"src/k.cl"}):
            del self.files[self.rng.choice(headers)]

    def edit_source(self):
        self.files["src/k.cl"] = source_text(self.rng)

    def change_folders(self):
        self.folders = self.rng.sample(FOLDERS, self.rng.randint(1, 3))

    def toggle_flag(self):
        self.flags ^= {self.rng.choice(FLAGS)}

    def change_checkout(self):
        self.checkout = "left" if self.checkout == "right" else "right"

    def change_spelling(self):
        self.absolute = not self.absolute

    def lay_out(self):
        """Writes the files, all with one time stamp, and returns the compiler's arguments."""
        shutil.rmtree(self.checkout, ignore_errors=True)
        root = Path(self.checkout).resolve() if self.absolute else Path(self.checkout)
        for name, text in self.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
            os.utime(root / name, (0, 0))
        return [f"{root}/src/k.cl", *(f"-I{root}/{f}" for f in self.folders), *sorted(self.flags)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--steps", type=int, required=True)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    project = Project(rng)
    edits = {
        project.write_header: 6,
        project.delete_header: 3,
        project.change_checkout: 3,
        project.toggle_flag: 2,
        project.edit_source: 1,
        project.change_folders: 1,
        project.change_spelling: 1,
        lambda: None: 1,
    }
    seen = set()
    for step in range(options.steps):
        rng.choices(list(edits), list(edits.values()))[0]()
        arguments = project.lay_out()
        status, (report,) = checked.run(*arguments)
        state = (*arguments, *sorted(project.files.items()))
        assert status == 0, (step, arguments)
        assert report == "hit" or state not in seen, (step, arguments, report)
        seen.add(state)
    counters = checked.stats()
    assert min(counters["hits"], counters["misses"]) > options.steps / 5, counters


main()
