"""Prints a kernel whose argument is a "wide" struct, or one that doubles at each of N levels."""

import sys

if sys.argv[1] == "wide":
    members = "".join(f"int m\u00e9mber_with_a_long_name_{i};\n" for i in range(9000))
    print(f"typedef struct {{ {members} }} Last;")
else:
    levels = int(sys.argv[1])
    print("typedef struct { char leaf; } S0;")
    for i in range(1, levels + 1):
        print(f"typedef struct {{ S{i - 1} left, right; }} S{i};")
    print(f"typedef S{levels} Last;")
print("kernel void k(global Last *p) {}")
