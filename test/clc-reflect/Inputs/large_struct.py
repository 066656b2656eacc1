"""Prints a kernel whose argument has very many members."""

import sys

if sys.argv[1] == "wide":
    members = "".join(f"int m\u00e9mber_with_a_long_name_{i};\n" for i in range(9000))
    print(f"typedef struct {{ {members} }} Last;")
else:
    print("typedef struct { char leaf; } S0;")
    for i in range(1, 29):
        print(f"typedef struct {{ S{i - 1} left, right; }} S{i};")
    print("typedef S28 Last;")
print("kernel void k(global Last *p) {}")
