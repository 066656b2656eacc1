"""Compares the corpus's reflection, at -O0 and -O2, with the runtime's clGetKernelArgInfo."""

import argparse
import json
import random
import subprocess
import sys
from pathlib import Path

from harness import corpus, opencl

ADDRESS = {0x119B: "global", 0x119C: "local", 0x119D: "constant", 0x119E: "private"}
ACCESS = {0x11A0: "read_only", 0x11A1: "write_only", 0x11A2: "read_write", 0x11A3: "none"}
QUALIFIERS = ("const", "restrict", "volatile", "pipe")


def reported(program, kernel):
    return [
        (
            # PoCL's headers rename built-in functions with macros, which also catch arguments.
            arg.name.removeprefix("_cl_"),
            "".join(arg.type_name.split()),
            ADDRESS[arg.address],
            ACCESS[arg.access],
            [word for bit, word in enumerate(QUALIFIERS) if arg.qualifiers >> bit & 1],
        )
        for arg in opencl.argument_info(program, kernel)
    ]


def reflected(kernel):
    return [
        (
            arg["name"],
            "".join(arg["type_name"].split()),
            arg["address_qualifier"],
            arg["access_qualifier"],
            arg["type_qualifiers"],
        )
        for arg in kernel["args"]
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--sample", type=int, help="units of each project (default: all)")
    options = parser.parse_args()
    units = []
    for project in ("darktable", "piglit", "ufo"):
        every = corpus.units(project)
        units += random.Random(1).sample(every, options.sample) if options.sample else every
    builds = [corpus.compile_units(units, options.scratch / o, [o]) for o in ("-O0", "-O2")]

    device = opencl.Device()
    compared = differing = refused = 0
    for unit in units:
        flags = " ".join([*unit.options, "-w", "-cl-kernel-arg-info", f"-I{unit.source.parent}"])
        try:
            program = device.build_source(unit.source.read_bytes(), flags)
        except opencl.OpenCLError:
            refused += 1
            print(f"{unit.source}: the runtime can't build it", flush=True)
            continue
        for modules in builds:
            text = subprocess.check_output(["clc-reflect", "--json", modules[unit]])
            for kernel in json.loads(text)["kernels"]:
                compared += 1
                ours, theirs = reflected(kernel), reported(program, kernel["name"])
                if ours != theirs:
                    differing += 1
                    print(unit.source, kernel["name"], ours, theirs, sep="\n  ", flush=True)
    print(f"{len(units) - refused} units, {compared} kernels compared, {differing} differ")
    sys.exit(differing > 0)


main()
