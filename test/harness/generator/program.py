"""Whole programs: for each seed a kernel with its own types, tables and helper functions."""

import struct
from collections.abc import Iterable
from random import Random

from harness.generator.expressions import Expressions, Helper, Place
from harness.generator.languages import MACROS, Language
from harness.generator.statements import CHECKSUM, Lines, Statements, braced, fold
from harness.generator.types import (
    INT,
    ULONG,
    Array,
    Integer,
    Record,
    declare,
    random_integer,
    random_record,
    random_type,
)

WORK_ITEMS = 16
GROUP_SIZE = 4
# Each work-item has this many ulongs of the buffer: inputs at first, results afterwards.
WORDS = 4

_PARAMS = Record("Params", (Integer(8, True), Integer(32, False, 4), Integer(16, True), ULONG))
PARAMS_BYTES = struct.pack("<b15x4Ih6xQ", -77, 1, 0xFFFFFFF0, 12345, 1 << 31, -300, 3**40)

# Intel's runtime 2026.2 and NVIDIA's compiler get some of these wrong, so the reference has ours.
_MAD_SAT = r"""
#define OVERLOAD static __attribute__((overloadable))
#define MAD_SAT_LANES(T, n) OVERLOAD T##n plain_mad_sat(T##n a, T##n b, T##n c) { \
  for (int i = 0; i < n; i++) a[i] = plain_mad_sat(a[i], b[i], c[i]); return a; }
#define MAD_SAT(T, U, lowest, highest) OVERLOAD T plain_mad_sat(T a, T b, T c) { \
  U low = (ulong)a * b + c; T high = (U)mul_hi(a, b) + (low < (U)c) - (c < 0); \
  return high == ((T)low < 0 ? -1 : 0) ? (T)low : high < 0 ? lowest : highest; } \
  MAD_SAT_LANES(T, 2) MAD_SAT_LANES(T, 3) MAD_SAT_LANES(T, 4) MAD_SAT_LANES(T, 8) \
  MAD_SAT_LANES(T, 16)
#define MAD_SATS(T, NAME) MAD_SAT(T, u##T, NAME##_MIN, NAME##_MAX) MAD_SAT(u##T, u##T, 0, -1)
MAD_SATS(char, CHAR) MAD_SATS(short, SHRT) MAD_SATS(int, INT) MAD_SATS(long, LONG)
#define mad_sat plain_mad_sat"""

_PRELUDE = [
    MACROS,
    _PARAMS.definition(),
    # PoCL 7.1 and Intel's runtime 2026.2 let work-items see each other's writes to a struct that
    # a kernel takes by value, so the build that gives the reference results works on a copy.
    "#ifdef REFERENCE",
    "#define TAKE_PARAMS Params passed",
    "#define COPY_PARAMS Params params = passed;",
    "#else",
    "#define TAKE_PARAMS Params params",
    "#define COPY_PARAMS",
    "#endif",
    "#ifdef PLAIN_MAD_SAT",
    _MAD_SAT,
    "#endif",
]


def kernel_name(seed: int) -> str:
    return f"k{seed}"


def generate(seeds: Iterable[int], language: Language) -> str:
    """Each kernel takes a buffer and PARAMS_BYTES, and leaves its results in the buffer."""
    lines = (line for seed in seeds for line in _Unit(seed, language).lines())
    return "\n".join([*_PRELUDE, *lines, ""])


class _Unit:
    def __init__(self, seed: int, language: Language):
        self._language = language
        self._name = kernel_name(seed)
        self._random = Random(seed)
        self._records: list[Record] = []
        self._tables: list[Place] = []
        self._helpers: list[Helper] = []

    def lines(self) -> Lines:
        lines = []
        for index in range(self._random.randint(0, 3)):
            record = random_record(self._random, f"{self._name}_T{index}", self._records)
            self._records.append(record)
            lines.append(record.definition())
        for index in range(self._random.randint(0, 2)):
            lines.append(self._table(f"{self._name}_table{index}"))
        if self._random.random() < 0.4:
            lines += self._pointer_table(f"{self._name}_pointers")
        for index in range(self._random.randint(0, 3)):
            lines += self._helper(f"{self._name}_f{index}")
        return lines + self._kernel()

    def _expressions(self, *variables: Place) -> Expressions:
        places = [CHECKSUM, *self._tables, *variables]
        return Expressions(self._random, self._language, list(self._helpers), places)

    def _table(self, name: str) -> str:
        # C++ can't copy a struct out of constant memory.
        records = [] if self._language is Language.CXX else self._records
        kind = Array(random_type(self._random, records), self._random.randint(1, 4))
        self._tables.append(Place(name, kind, writable=False, addressable=False))
        return f"constant {declare(kind, name)} = {self._expressions().initializer(kind, True)};"

    def _pointer_table(self, name: str) -> Lines:
        """Pointers that start at elements of an array, which the checksum chooses from."""
        kind = Array(random_integer(self._random), self._random.randint(2, 4))
        is_generic = self._language.has_generic_pointers and self._random.random() < 0.7
        space, pointee = ("global", "") if is_generic else ("constant", "constant ")
        starts = ", ".join(f"&{name}_to[{self._random.randrange(kind.length)}]" for _ in range(3))
        values = self._expressions().initializer(kind, True)
        self._tables.append(Place(f"(*{name}[sum % 3])", kind.element, False, False))
        return [
            f"{space} {declare(kind, f'{name}_to')} = {values};",
            f"{pointee}{kind.element} *{space} {name}[3] = {{{starts}}};",
        ]

    def _passed_type(self) -> Integer | Record:
        if self._records and self._random.random() < 0.4:
            return self._random.choice(self._records)
        return random_integer(self._random)

    def _helper(self, name: str) -> Lines:
        result = self._passed_type()
        kinds = tuple(self._passed_type() for _ in range(self._random.randint(1, 3)))
        target = self._passed_type() if self._random.random() < 0.4 else None
        places = [Place(f"p{index}", kind) for index, kind in enumerate(kinds)]
        if target:
            places.insert(0, Place("(*target)", target))
        expressions = self._expressions(*places)

        def leave() -> str:
            return f"return {expressions.argument(result, 2)};"

        statements = Statements(expressions, self._records, leave)
        body = ["ulong sum = 1;", *statements.declaration()]
        body += statements.sequence(self._random.randint(1, 4), 2)
        if isinstance(result, Integer):
            checksum = expressions.convert("(sum >> 7)", ULONG, result)
            body.append(f"return {checksum} ^ {expressions.value(result, 2)};")
        else:
            body.append(leave())
        self._helpers.append(Helper(name, result, kinds, target, expressions.steps))
        prefix = self._random.choice(
            ("", "static ", "static inline ", "__attribute__((noinline)) ")
        )
        parameters = ", ".join(declare(place.kind, place.text) for place in places)
        return braced(f"{prefix}{result} {name}({parameters})", body)

    def _kernel(self) -> Lines:
        is_generic = self._language.has_generic_pointers
        expressions = self._expressions(
            Place("words", Array(ULONG, WORDS), addressable=is_generic),
            Place("params", _PARAMS),
            Place("id", INT, writable=False, addressable=False),
        )
        statements = Statements(expressions, self._records, lambda: "goto done;")
        body = [
            "COPY_PARAMS",
            "int id = get_global_id(0);",
            f"global ulong *words = buffer + {WORDS} * id;",
            "ulong sum = words[0], exits = 0;",
        ]
        statements.has_exits = True
        if self._random.random() < 0.25:
            body += [
                f"local ulong shared[{GROUP_SIZE}];",
                f"shared[get_local_id(0)] = {expressions.value(ULONG, 2)};",
                "barrier(CLK_LOCAL_MEM_FENCE);",
            ]
            expressions.variables.append(Place("shared", Array(ULONG, GROUP_SIZE), False, False))
        if is_generic:
            kind = self._passed_type()
            body += [
                f"local {kind} slots[{GROUP_SIZE}];",
                f"local {kind} *slot = slots + get_local_id(0);",
                f"*slot = {expressions.argument(kind, 1)};",
            ]
            expressions.variables.append(Place("(*slot)", kind))
        if self._random.random() < 0.3:
            statements.has_atomics = True
            body += [
                f"local uint tally, owned[{GROUP_SIZE}];",
                "local uint *own = owned + get_local_id(0);",
                "tally = 0, *own = id;",
                "barrier(CLK_LOCAL_MEM_FENCE);",
            ]
        for _ in range(self._random.randint(3, 6)):
            body += statements.declaration()
        body += [*statements.sequence(self._random.randint(5, 10), 3), "done:;"]
        if statements.has_atomics:
            body += ["barrier(CLK_LOCAL_MEM_FENCE);", "sum = MIX(sum, tally + *own);"]
        for variable in expressions.variables:
            if variable.writable and variable != CHECKSUM:
                body += fold(variable.kind, variable.text)
        body.append("words[0] = sum + exits;")
        return braced(f"kernel void {self._name}(global ulong *buffer, TAKE_PARAMS)", body)
