"""The types of generated programs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

_NAMES = {8: "char", 16: "short", 32: "int", 64: "long"}
LANE_COUNTS = (1, 2, 3, 4, 8, 16)


@dataclass(frozen=True)
class Integer:
    """A scalar or a vector."""

    bits: int
    signed: bool
    lanes: int = 1

    def __str__(self) -> str:
        return f"{'' if self.signed else 'u'}{_NAMES[self.bits]}{self.suffix}"

    @property
    def suffix(self) -> str:
        return str(self.lanes) if self.lanes > 1 else ""

    @property
    def scalar(self) -> "Integer":
        return replace(self, lanes=1)

    def with_sign(self, signed: bool) -> "Integer":
        return replace(self, signed=signed)


@dataclass(frozen=True)
class Array:
    element: "Type"
    length: int


@dataclass(frozen=True)
class Record:
    """A struct, or a union whose first member covers all of its bytes."""

    name: str
    members: tuple["Type", ...]
    is_union: bool = False
    is_packed: bool = False

    def __str__(self) -> str:
        return self.name

    def definition(self) -> str:
        keyword = "union" if self.is_union else "struct"
        attribute = " __attribute__((packed))" if self.is_packed else ""
        body = " ".join(f"{declare(kind, f'm{i}')};" for i, kind in enumerate(self.members))
        return f"typedef {keyword}{attribute} {{ {body} }} {self.name};"

    @property
    def stored_members(self) -> tuple["Type", ...]:
        return self.members[:1] if self.is_union else self.members


Type = Integer | Array | Record

INT = Integer(32, True)
UINT = Integer(32, False)
ULONG = Integer(64, False)


def declare(kind: Type, name: str) -> str:
    if isinstance(kind, Array):
        return declare(kind.element, f"{name}[{kind.length}]")
    return f"{kind} {name}"


def parts(kind: Type, name: str) -> Iterator[tuple[Integer, str]]:
    """The scalars and vectors that together hold an object's value."""
    if isinstance(kind, Integer):
        yield kind, name
    elif isinstance(kind, Array):
        for index in range(kind.length):
            yield from parts(kind.element, f"{name}[{index}]")
    else:
        for index, member in enumerate(kind.stored_members):
            yield from parts(member, f"{name}.m{index}")


def random_integer(random: Random, lanes: int | None = None) -> Integer:
    lanes = lanes or random.choices(LANE_COUNTS, (24, 4, 3, 5, 2, 1))[0]
    return Integer(random.choice(list(_NAMES)), random.random() < 0.5, lanes)


def random_wide_vector(random: Random) -> Integer:
    """The largest there is: 128 bytes."""
    return Integer(64, random.random() < 0.5, 16)


def random_type(random: Random, records: list[Record]) -> Type:
    element = random.choice(records) if records and random.random() < 0.3 else None
    kind = element or (random_wide_vector if random.random() < 0.04 else random_integer)(random)
    if random.random() >= 0.2:
        return kind
    array = Array(kind, random.randint(1, 2 if element else 5))
    return Array(array, 2) if not element and random.random() < 0.25 else array


def random_record(random: Random, name: str, earlier: list[Record]) -> Record:
    if random.random() < 0.3:
        # Every view has 16 bytes and no padding, which a store could leave undefined.
        views: list[Type] = [Array(ULONG, 2)]
        for _ in range(random.randint(1, 3)):
            scalar = random_integer(random, 1)
            count = 128 // scalar.bits
            views.append(random.choice((Array(scalar, count), replace(scalar, lanes=count))))
        return Record(name, tuple(views), is_union=True)
    if random.random() < 0.15:
        # From 128 bytes on, a code generator copies with a loop.
        table = Array(Integer(64, random.random() < 0.5), random.randint(15, 20))
        return Record(name, (random_integer(random, 1), table))
    count = random.randint(1, 4)
    if random.random() < 0.15:
        return Record(name, tuple(random_integer(random, 1) for _ in range(count)), is_packed=True)
    return Record(name, tuple(random_type(random, earlier) for _ in range(count)))
