"""Expressions without side effects, each of exactly the type that is asked for."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random

from harness.generator.languages import Language
from harness.generator.types import (
    LANE_COUNTS,
    UINT,
    Array,
    Integer,
    Record,
    Type,
    random_integer,
)

# Bounds the statements that one work-item executes in a function and its callees.
_STEP_LIMIT = 4000


@dataclass(frozen=True)
class Place:
    """A variable or a part of one."""

    text: str
    kind: Type
    writable: bool = True
    # May a pointer without an address space point at it?
    addressable: bool = True


@dataclass(frozen=True)
class Helper:
    name: str
    result: Integer | Record
    parameters: tuple[Integer | Record, ...]
    # A helper with this type takes a pointer to it first, and writes through that.
    target: Integer | Record | None
    steps: int


@dataclass
class Expressions:
    random: Random
    language: Language
    helpers: list[Helper]
    variables: list[Place] = field(default_factory=list)
    # How often the enclosing loops may repeat what is being generated.
    repeats: int = 1
    steps: int = 0

    def value(self, kind: Integer, depth: int = 3) -> str:
        if depth <= 0 or self.random.random() < 0.1:
            return self._literal(kind) if self.random.random() < 0.2 else self._read(kind, depth)
        forms: dict[Callable[[Integer, int], str], int] = {
            self._wrapping: 10,
            self._signed_arithmetic: 3,
            self._division: 2,
            self._shift: 3,
            self._comparison: 2,
            self._choice: 3,
            self._conversion: 3,
            self._reinterpretation: 1,
            self._builtin: 5,
            self._rearrangement: 2,
            self._exact_float: 1,
            self._pure_call: 2,
        }
        form = self.random.choices(list(forms), list(forms.values()))[0]
        return f"(({kind})({form(kind, depth - 1)}))"

    def condition(self, depth: int = 2) -> str:
        roll = self.random.random()
        if depth > 0 and roll < 0.25:
            operator = self.random.choice(("&&", "||", "&& !", "^"))
            return f"({self.condition(depth - 1)} {operator} {self.condition(depth - 1)})"
        kind = random_integer(self.random)
        if kind.lanes > 1:
            return f"{self.random.choice(('any', 'all'))}({self._compare(kind, depth - 1)})"
        if roll < 0.6:
            return f"((bool)({self.value(kind, depth - 1)} & {1 << self.random.randrange(7)}))"
        return self._compare(kind, depth - 1)

    def initializer(self, kind: Type, constant: bool = False) -> str:
        if isinstance(kind, Integer):
            return self._literal(kind) if constant else self.value(kind, 1)
        members = [kind.element] * kind.length if isinstance(kind, Array) else kind.stored_members
        if self.random.random() < 0.2:
            members = members[:1]
        # Clang copies the constant parts of such a mixture from tables.
        inner = (self.initializer(each, constant or self.random.random() < 0.4) for each in members)
        return f"{{{', '.join(inner)}}}"

    def argument(self, kind: Integer | Record, depth: int) -> str:
        if isinstance(kind, Integer):
            return self.value(kind, depth)
        place = self.find(lambda place: place.kind == kind)
        return place.text if place else f"(({kind}){self.initializer(kind)})"

    def call(self, helper: Helper, depth: int, target: Place | None = None) -> str:
        self.steps += self.repeats * helper.steps
        arguments = [f"&{target.text}"] if target else []
        arguments += [self.argument(kind, depth) for kind in helper.parameters]
        return f"{helper.name}({', '.join(arguments)})"

    def affordable_helpers(self) -> list[Helper]:
        return [h for h in self.helpers if self.steps + self.repeats * h.steps <= _STEP_LIMIT]

    def find(self, wanted: Callable[[Place], bool], depth: int = 0) -> Place | None:
        for place in self.random.sample(self.variables, len(self.variables)):
            while not wanted(place) and not isinstance(place.kind, Integer):
                place = self._part(place, depth)
            if wanted(place):
                return place
        return None

    def integer_place(self, depth: int, writable: bool = False) -> tuple[str, Integer]:
        place = self.find(lambda p: isinstance(p.kind, Integer) and p.writable >= writable, depth)
        assert place and isinstance(place.kind, Integer), "every function has its checksum"
        return place.text, place.kind

    def index(self, length: int, depth: int) -> str:
        if depth <= 0 or self.random.random() < 0.4:
            return str(self.random.randrange(length))
        return f"{self.value(UINT, depth - 1)} % {length}u"

    def convert(self, text: str, source: Integer, kind: Integer) -> str:
        if source.lanes == 1:
            return text if source == kind else f"(({kind})(({kind.scalar}){text}))"
        if source.lanes != kind.lanes or self.random.random() < 0.3:
            lanes = self.random.choices(range(source.lanes), k=kind.lanes)
            text = f"({text}).s{''.join(f'{lane:x}' for lane in lanes)}"
        return f"convert_{kind}({text})"

    def _part(self, place: Place, depth: int) -> Place:
        kind = place.kind
        if isinstance(kind, Array):
            text = f"{place.text}[{self.index(kind.length, depth)}]"
            return replace(place, text=text, kind=kind.element)
        assert isinstance(kind, Record)
        member = self.random.randrange(len(kind.members))
        addressable = place.addressable and not kind.is_union and not kind.is_packed
        return Place(f"{place.text}.m{member}", kind.members[member], place.writable, addressable)

    def _read(self, kind: Integer, depth: int) -> str:
        return self.convert(*self.integer_place(depth + 1), kind)

    def _literal(self, kind: Integer) -> str:
        def lane() -> str:
            top = 1 << (kind.bits - 1)
            power = 1 << self.random.randrange(kind.bits)
            edges = (0, 1, top - 1, top, 2 * top - 1, power, power - 1, self.random.randrange(16))
            number = self.random.choice((*edges, *[self.random.getrandbits(kind.bits)] * 4))
            return f"({kind.scalar}){number:#x}ul"

        if kind.lanes == 1:
            return f"({lane()})"
        return (
            f"(({kind})({', '.join(lane() for _ in range(self.random.choice((1, kind.lanes))))}))"
        )

    def _masked(self, kind: Integer, depth: int, mask: int) -> str:
        return f"(({kind})({self.value(kind, depth)} & ({kind})({mask:#x})))"

    def _unsigned(self, kind: Integer) -> Integer:
        """A type whose arithmetic wraps; narrow scalars would be promoted to int."""
        return UINT if kind.lanes == 1 and kind.bits < 32 else kind.with_sign(False)

    def _wrapping(self, kind: Integer, depth: int) -> str:
        work = self._unsigned(kind)
        operator = self.random.choice(("+", "+", "-", "-", "*", "^", "^", "|", "& ~", "+ -"))
        left, right = self.value(work, depth), self.value(work, depth)
        return f"convert_{kind}({left} {operator} {right})"

    def _signed_arithmetic(self, kind: Integer, depth: int) -> str:
        work = kind.with_sign(True)
        # Operands of half the width can't overflow, whatever the operator.
        left, right = (
            f"({self.value(work, depth)} >> ({work})({work.bits // 2}))" for _ in range(2)
        )
        return f"convert_{kind}({left} {self.random.choice('+-*')} {right})"

    def _division(self, kind: Integer, depth: int) -> str:
        divisor = f"({self._masked(kind, depth, 0x3F)} + ({kind})(2))"
        if self.random.random() < 0.4:
            divisor = f"({kind})({self.random.choice((2, 3, 7, 8, 10, 64))})"
        sign = "-" if kind.signed and self.random.random() < 0.3 else ""
        return f"{self.value(kind, depth)} {self.random.choice('/%')} {sign}{divisor}"

    def _shift(self, kind: Integer, depth: int) -> str:
        # OpenCL takes the count modulo the width.
        work, operator = self.random.choice(((kind, ">>"), (self._unsigned(kind), "<<")))
        count = self.random.choice(
            (self.value(work, depth), f"({work})({self.random.randrange(kind.bits)})")
        )
        return f"convert_{kind}({self.value(work, depth)} {operator} {count})"

    def _compare(self, kind: Integer, depth: int) -> str:
        operator = self.random.choice(("<", ">", "<=", ">=", "<", ">", "==", "!="))
        return f"({self.value(kind, depth)} {operator} {self.value(kind, depth)})"

    def _comparison(self, kind: Integer, depth: int) -> str:
        if kind.lanes == 1:
            return self.condition(depth)
        work = random_integer(self.random, kind.lanes)
        text = self._compare(work, depth)
        if self.random.random() < 0.3:
            text += f" {self.random.choice(('&&', '||', '&& !'))} {self._compare(work, depth - 1)}"
        return f"convert_{kind}({text})"

    def _choice(self, kind: Integer, depth: int) -> str:
        by_lane = kind.lanes > 1 and self.random.random() < 0.5
        condition = self._compare(kind, depth - 1) if by_lane else self.condition(depth)
        return f"{condition} ? {self.value(kind, depth)} : {self.value(kind, depth)}"

    def _conversion(self, kind: Integer, depth: int) -> str:
        if self.random.random() < 0.4:
            source = random_integer(self.random, kind.lanes)
            return f"convert_{kind}_sat({self.value(source, depth)})"
        source = random_integer(self.random)
        return self.convert(self.value(source, depth), source, kind)

    def _reinterpretation(self, kind: Integer, depth: int) -> str:
        sources = [
            Integer(bits, self.random.random() < 0.5, lanes)
            for bits in (8, 16, 32, 64)
            for lanes in LANE_COUNTS
            if bits * lanes == kind.bits * kind.lanes and (lanes == 3) == (kind.lanes == 3)
        ]
        return f"as_{kind}({self.value(self.random.choice(sources), depth)})"

    def _builtin(self, kind: Integer, depth: int) -> str:
        two_operands = ("add_sat", "sub_sat", "hadd", "rhadd", "min", "max", "mul_hi", "rotate")
        templates = [f"{name}(@, @)" for name in two_operands]
        templates += ["clz(@)", "popcount(@)", "bitselect(@, @, @)", "select(@, @, @)"]
        templates += ["mad_sat(@, @, @)", "abs_diff(@, @)", f"abs(({kind})(@ | ({kind})(1)))"]
        templates += [f"clamp(@, ({kind})({-100 if kind.signed else 3}), ({kind})(100))"]
        if kind.bits == 32:
            templates += [f"mul24(@ >> ({kind})(17), @ >> ({kind})(17))"]
        if kind.bits < 64:
            wide = replace(kind, bits=2 * kind.bits)
            low = f"as_{kind.with_sign(False)}(@)"
            templates += [f"upsample(@, {low}) >> ({wide})({kind.bits // 2})"]
        first, *rest = self.random.choice(templates).split("@")
        return f"convert_{kind}({first}{''.join(self.value(kind, depth) + text for text in rest)})"

    def _rearrangement(self, kind: Integer, depth: int) -> str:
        roll = self.random.random()
        if kind.lanes in (1, 2, 4, 8) and roll < 0.3:
            whole = replace(kind, lanes=2 * kind.lanes)
            return f"{self.value(whole, depth)}.{self.random.choice(('lo', 'hi', 'even', 'odd'))}"
        if kind.lanes == 1:
            whole = replace(kind, lanes=self.random.choice(LANE_COUNTS[1:]))
            return f"{self.value(whole, depth)}[{self.index(whole.lanes, depth)}]"
        if kind.lanes != 3 and roll < 0.6:
            source = replace(kind, lanes=self.random.choice((2, 4, 8)))
            name, count = self.random.choice((("shuffle", 1), ("shuffle2", 2)))
            operands = [self.value(source, depth) for _ in range(count)]
            return f"{name}({', '.join(operands)}, {self.value(kind.with_sign(False), depth)})"
        pieces, left = [], kind.lanes
        while left:
            lanes = self.random.choice([n for n in LANE_COUNTS if n <= left and n < kind.lanes])
            pieces.append(self.value(replace(kind, lanes=lanes), depth - 1))
            left -= lanes
        return f"({kind})({', '.join(pieces)})"

    def _exact_float(self, kind: Integer, depth: int) -> str:
        """Nothing here is rounded, so fusing a multiplication and an addition changes nothing."""
        source = Integer(8, True, kind.lanes)
        real = self.random.choice(("float", "double")) + kind.suffix
        a, b, c = (f"convert_{real}({self.value(source, depth - 1)})" for _ in range(3))
        text = self.random.choice(
            (
                f"{a} * {b} * 0.25f - {c}",
                f"fma({a}, {b}, -{c}) * 0.125f",
                f"fmin({a}, fabs({b})) + floor({c} * 0.5f)",
                f"{a} < {b} ? {c} * 1.5f : ({real})(-2.5f)",
            )
        )
        return f"convert_{kind}_sat{self.random.choice(('', '_rte', '_rtp', '_rtn'))}({text})"

    def _pure_call(self, kind: Integer, depth: int) -> str:
        helpers = [helper for helper in self.affordable_helpers() if not helper.target]
        if not helpers:
            return self._wrapping(kind, depth)
        helper = self.random.choice(helpers)
        place = Place(self.call(helper, depth - 1), helper.result)
        while not isinstance(place.kind, Integer):
            place = self._part(place, 0)
        return self.convert(place.text, place.kind, kind)
