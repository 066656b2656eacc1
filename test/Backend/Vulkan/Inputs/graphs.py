"""Runs kernels whose flow of control is a random graph, and compares them with a walk in Python.

Each work-item takes its own way through a graph. After it, all must meet again: for a barrier, and
for a sub-group function that counts them.
"""

import argparse
import struct
import subprocess
import sys
from pathlib import Path
from random import Random

from harness import opencl

ITEMS, ROUNDS, FUEL, MASK = 16, 3, 40, 2**32 - 1


def make_graph(random, sizes):
    """For each block, its successors. The block past the last is the end."""
    size = random.choice(sizes)
    backwards = random.choice((0, 0.1, 0.4))

    def successor(block):
        if random.random() < backwards:
            return random.randrange(block + 1)
        return random.randint(block + 1, min(size, block + random.choice((1, 3, size))))

    return [[successor(b) for _ in range(random.choice((1, 2, 2, 2, 5)))] for b in range(size)]


def source_of(name, graph):
    """`a` and `b` swap on the way, as the phis of a loop may."""
    lines = []
    for block, successors in enumerate(graph):
        cases = "".join(f"case {i}: goto b{to}; " for i, to in enumerate(successors[1:], 1))
        check = f"if (--fuel < 0) goto b{len(graph)}; " if min(successors) <= block else ""
        lines.append(
            f"b{block}: old = a; a = b * 2654435761u + {block}; b = old; seen[id] = a; {check}"
            f"switch ((a >> 11) % {len(successors)}) {{ {cases}default: goto b{successors[0]}; }}"
        )
    body = "\n    ".join(lines)
    return f"""
kernel void {name}(global volatile uint *seen) {{
  local uint shared[{ITEMS}];
  uint id = get_local_id(0), a = id, b = ~id, old;
  for (int round = 0; round < {ROUNDS} + get_group_id(0); ++round) {{
    int fuel = {FUEL};
    {body}
    b{len(graph)}: b += sub_group_reduce_add(1u) - get_sub_group_size();
    shared[id] = a;
    barrier(CLK_LOCAL_MEM_FENCE);
    b ^= shared[(id + 9) % {ITEMS}];
    barrier(CLK_LOCAL_MEM_FENCE);
  }}
  seen[id] = a + b;
}}
"""


def walk(graph, a, b):
    block, fuel = 0, FUEL
    while block < len(graph):
        a, b = (b * 2654435761 + block) & MASK, a
        successors = graph[block]
        fuel -= min(successors) <= block
        block = len(graph) if fuel < 0 else successors[(a >> 11) % len(successors)]
    return a, b


def expected(graph):
    states = [(item, ~item & MASK) for item in range(ITEMS)]
    for _ in range(ROUNDS):
        ends = [walk(graph, *state) for state in states]
        states = [(a, b ^ ends[(item + 9) % ITEMS][0]) for item, (a, b) in enumerate(ends)]
    return tuple((a + b) & MASK for a, b in states)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stem", type=Path)
    parser.add_argument("first", type=int)
    parser.add_argument("end", type=int)
    parser.add_argument("--blocks", type=int, nargs="+", default=(3, 6, 12, 30))
    options, flags = parser.parse_known_args()
    seeds = range(options.first, options.end)
    graphs = {f"k{seed}": make_graph(Random(seed), options.blocks) for seed in seeds}
    source, module = options.stem.with_suffix(".cl"), options.stem.with_suffix(".vulkan")
    source.write_text("".join(source_of(*each) for each in graphs.items()))
    command = ["clc-compile", "-w", "-cl-std=CL2.0", "--emit-vulkan", *flags, source, "-o", module]
    subprocess.run(command, check=True)

    device = opencl.Device()
    program = device.build_binary(module.read_bytes())
    out = device.buffer(bytes(4 * ITEMS))
    good = 0
    for name, graph in graphs.items():
        device.run(program, name, [out], [ITEMS], [ITEMS])
        if struct.unpack(f"{ITEMS}I", device.read(out)) == expected(graph):
            good += 1
        else:
            print(f"{name} is wrong: {graph}")
    print(f"{good} of {len(graphs)} graphs are right")
    sys.exit(good != len(graphs))


if __name__ == "__main__":
    main()
