"""Prints a kernel that compares the reflection on standard input with what it measures itself.

The kernel writes the number of checks that hold, then the number that fail. With --static, the
checks are assertions for the compiler instead.
"""

import json
import sys


def member_checks(value, fields, start):
    for field in fields or []:
        offset = start + field["offset"]
        member = f"{value}.{field['name']}" if field["name"] else value
        if field["name"]:
            yield f"OFFSET({member})", offset
            yield f"sizeof({member})", field["size"]
            yield f"__alignof__(__typeof__({member}))", field["alignment"]
        element = member + "[0]" * field["base_type"].count("[")
        yield from member_checks(element, field["fields"], offset)


def argument_checks(arg):
    prefix = "pointee_" if arg["kind"] == "buffer" else ""
    yield f"sizeof({arg['type_name']})", arg["size"]
    yield "sizeof(*p)", arg[prefix + "size"]
    yield "__alignof__(*p)", arg[prefix + "alignment"]
    yield from member_checks("(*p)", arg["fields"], 0)


static = "--static" in sys.argv
print('#include "layouts.h"')
print("#define OFFSET(member) ((global char *)&(member) - (global char *)p)")
print("kernel void measure(global int *counts, global char *room) {")
for argument in json.load(sys.stdin)["kernels"][0]["args"]:
    name = argument["type_name"].rstrip("*")
    print(f"{{ global {name} *p = (global {name} *)room;")
    for expression, expected in argument_checks(argument):
        if static:
            expression = expression.replace("OFFSET((*p).", f"__builtin_offsetof({name}, ")
            print(f'_Static_assert({expression} == {expected}, "");')
        else:
            print(f"++counts[{expression} != {expected}];")
    print("}")
print("}")
