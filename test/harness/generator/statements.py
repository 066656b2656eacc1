"""Function bodies. Every loop is bounded, and control flow stays reducible."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from harness.generator.expressions import Expressions, Place
from harness.generator.languages import Language
from harness.generator.types import (
    LANE_COUNTS,
    UINT,
    ULONG,
    Array,
    Integer,
    Record,
    Type,
    declare,
    parts,
    random_integer,
    random_type,
    random_wide_vector,
)

Lines = list[str]

# Each function folds what it computes into this variable.
CHECKSUM = Place("sum", ULONG, addressable=False)


def fold(kind: Type, name: str) -> Lines:
    """Statements that make the checksum depend on every bit of an object."""
    lines = []
    for part, text in parts(kind, name):
        lanes = [f"{text}.s{lane:x}" for lane in range(part.lanes)] if part.lanes > 1 else [text]
        lines.append(" ".join(f"sum = MIX(sum, {lane});" for lane in lanes))
    return lines


def braced(head: str, body: Lines, tail: str = "") -> Lines:
    return [f"{head} {{".lstrip(), *(f"  {line}" for line in body), f"}}{tail}"]


class Statements:
    def __init__(self, expressions: Expressions, records: list[Record], leave: Callable[[], str]):
        """`leave` makes a statement that returns from the function."""
        self._expressions = expressions
        self._random = expressions.random
        self._records = records
        self._jumps = [leave]
        self._numbers = itertools.count()
        # Whether `tally`, which the whole group adds to, and the work-item's `*own` are in scope.
        self.has_atomics = False
        # Whether `exits` is, which destructors add to and only the kernel's end reads.
        self.has_exits = False

    def declaration(self) -> Lines:
        name = self._name("v")
        target = self._expressions.find(lambda place: place.addressable, 1)
        if target and not isinstance(target.kind, Array) and self._random.random() < 0.25:
            if self._is_cxx() and self._random.random() < 0.5:
                self._expressions.variables.append(replace(target, text=f"REFERRED({name})"))
                return [f"REFERENCE_TO({target.kind}, {name}, {target.text});"]
            other = self._expressions.find(lambda p: p.addressable and p.kind == target.kind, 1)
            first, second = (f"({target.kind} *)&{each.text}" for each in (other or target, target))
            choice = f"{self._expressions.condition(1)} ? {first} : {second}"
            self._expressions.variables.append(replace(target, text=f"(*{name})"))
            return [f"{target.kind} *{name} = {choice};"]
        kind = random_type(self._random, self._records)
        line = f"{declare(kind, name)} = {self._expressions.initializer(kind)};"
        if isinstance(kind, Integer) and self._random.random() < 0.05:
            self._expressions.variables.append(Place(name, kind, addressable=False))
            return [f"volatile {line}"]
        self._expressions.variables.append(Place(name, kind))
        return [line]

    def sequence(self, count: int, depth: int) -> Lines:
        forms: dict[Callable[[int], Lines], int] = {
            self._assignment: 10,
            self._compound_assignment: 4,
            self._observation: 4,
            self._record_copy: 2,
            self._exchange: 1,
            self._call: 3,
            self._vector_transfer: 1,
            self._reduction: 1,
            self._jump: 3,
        }
        if depth > 0:
            forms |= {self._if: 6, self._loop: 6, self._switch: 3, self._labelled_block: 2}
        if self.has_atomics:
            forms[self._atomic] = 3
        if self._expressions.language.has_generic_pointers:
            forms[self._pointer_test] = 2
        if self._is_cxx() and depth > 0:
            forms |= {self._closure: 2, self._guarded_block: 3 if self.has_exits else 0}
        self._expressions.steps += count * self._expressions.repeats
        chosen = self._random.choices(list(forms), list(forms.values()), k=count)
        return [line for form in chosen for line in form(depth - 1)]

    def _is_cxx(self) -> bool:
        return self._expressions.language is Language.CXX

    def _name(self, prefix: str) -> str:
        return f"{prefix}{next(self._numbers)}"

    @contextmanager
    def _scope(self, *jumps: str, repeats: int = 1) -> Iterator[None]:
        expressions = self._expressions
        saved = expressions.variables, expressions.repeats, self._jumps
        expressions.variables = list(expressions.variables)
        expressions.repeats *= repeats
        self._jumps = [*self._jumps, *(jump.__str__ for jump in jumps * 3)]
        yield
        expressions.variables, expressions.repeats, self._jumps = saved

    def _block(self, depth: int) -> Lines:
        with self._scope():
            lines = self.declaration() if self._random.random() < 0.3 else []
            return lines + self.sequence(self._random.randint(1, 3), depth)

    def _assignment(self, _: int) -> Lines:
        text, kind = self._expressions.integer_place(2, writable=True)
        if kind.lanes > 1 and self._random.random() < 0.5:
            count = self._random.choice([n for n in LANE_COUNTS if n <= kind.lanes])
            lanes = self._random.sample(range(kind.lanes), count)
            text += f".s{''.join(f'{lane:x}' for lane in lanes)}"
            kind = replace(kind, lanes=count)
        return [f"{text} {'^=' if text == 'sum' else '='} {self._expressions.value(kind)};"]

    def _compound_assignment(self, _: int) -> Lines:
        text, kind = self._expressions.integer_place(2, writable=True)
        promoted = kind.lanes == 1 and kind.bits < 32
        operators = ["^="]
        if promoted or not kind.signed:
            if self._random.random() < 0.2:
                return [f"{text}{self._random.choice(('++', '--'))};"]
            operators += ["+=", "-="]
        if text != "sum":
            operators += ["|=", ">>="]
        return [f"{text} {self._random.choice(operators)} {self._expressions.value(kind, 2)};"]

    def _observation(self, _: int) -> Lines:
        return [f"sum = MIX(sum, {self._expressions.value(random_integer(self._random, 1))});"]

    def _record_copy(self, depth: int) -> Lines:
        target = self._expressions.find(lambda p: isinstance(p.kind, Record) and p.writable, 1)
        if not target or not isinstance(target.kind, Record):
            return self._assignment(depth)
        return [f"{target.text} = {self._expressions.argument(target.kind, 1)};"]

    def _exchange(self, _: int) -> Lines:
        """A value that is loaded must not change when its place is written."""
        kinds: list[Integer | Record] = [random_wide_vector(self._random), *self._records]
        kind = self._random.choice(kinds)
        pair, saved = self._name("a"), self._name("r")
        first, second = (self._expressions.argument(kind, 0) for _ in range(2))
        lines = [
            f"{kind} {pair}[2] = {{{first}, {second}}};",
            f"{kind} {saved} = {pair}[sum % 2];",
            f"{pair}[sum % 2] = {pair}[sum / 2 % 2], {pair}[sum / 2 % 2] = {saved};",
        ]
        return braced("", lines + fold(kind, f"{pair}[1]"))

    def _call(self, depth: int) -> Lines:
        helpers = self._expressions.affordable_helpers()
        if not helpers:
            return self._assignment(depth)
        helper = self._random.choice(helpers)
        lines, target = [], None
        if helper.target:
            target = self._expressions.find(lambda p: p.addressable and p.kind == helper.target, 1)
            if not target:
                target = Place(self._name("t"), helper.target)
                lines = [
                    f"{target.kind} {target.text} = {self._expressions.initializer(target.kind)};"
                ]
        result = self._name("r")
        lines.append(f"{helper.result} {result} = {self._expressions.call(helper, 1, target)};")
        return braced("", lines + fold(helper.result, result))

    def _vector_transfer(self, _: int) -> Lines:
        kind = random_integer(self._random, self._random.choice((2, 3, 4, 8)))
        array, loaded = self._name("a"), self._name("r")
        store_at, load_at = (self._expressions.index(2, 2) for _ in range(2))
        lines = [
            f"{kind.scalar} {array}[{2 * kind.lanes + 1}] = {{1, 2, 3}};",
            f"vstore{kind.lanes}({self._expressions.value(kind, 2)}, {store_at}, {array});",
            f"{kind} {loaded} = vload{kind.lanes}({load_at}, {array} + 1);",
        ]
        return braced("", lines + fold(kind, loaded))

    def _reduction(self, _: int) -> Lines:
        """The kind of loop that an optimiser replaces with a formula."""
        kind = random_integer(self._random, 1).with_sign(False)
        term = self._random.choice(("i", "i * i", "i * i * i", "3u * i + 1u", "i >> 1", "1u << i"))
        count = f"{self._expressions.value(UINT, 1)} % 20u"
        loop = f"for (uint i = 0, n = {count}; i < n; i++) total += {term};"
        return braced("", [f"{kind} total = 0; {loop}", *fold(kind, "total")])

    def _atomic(self, _: int) -> Lines:
        value = self._expressions.value(UINT, 1)
        if self._random.random() < 0.4:
            return [f"ATOMIC({self._random.choice(('add', 'sub'))}, tally, {value});"]
        operation = self._random.choice(("add", "sub", "min", "max", "and", "or", "xor"))
        old = self._name("r")
        return braced("", [f"uint {old} = ATOMIC({operation}, *own, {value});", *fold(UINT, old)])

    def _pointer_test(self, depth: int) -> Lines:
        first = self._expressions.find(lambda place: place.addressable)
        if not first:
            return self._assignment(depth)
        name = self._name("q")
        other = self._expressions.find(lambda p: p.addressable and p.kind == first.kind) or first
        start = f"{self._expressions.condition(1)} ? (void *)&{first.text} : (void *)0"
        test = f"({name} == (void *)&{other.text}) + 2 * !{name}"
        return braced("", [f"void *{name} = {start};", f"sum = MIX(sum, {test});"])

    def _closure(self, depth: int) -> Lines:
        outer, self._jumps = self._jumps, [";".__str__]
        # A lambda can't capture a variable in local memory.
        had_atomics, self.has_atomics = self.has_atomics, False
        with self._scope():
            variables = self._expressions.variables
            # Nor does Clang let it take the address of what it captures.
            captured = (place for place in variables if place.text != "shared")
            variables[:] = [replace(place, addressable=False) for place in captured]
            body = self._block(depth)
        self._jumps, self.has_atomics = outer, had_atomics
        return braced("CLOSURE_BEGIN", body, " CLOSURE_END;")

    def _guarded_block(self, depth: int) -> Lines:
        kind = random_integer(self._random, 1)
        guard = f"ADD_BY_EXIT({kind}, {self._name('g')}, ({self._expressions.value(kind, 1)}));"
        return braced("", [guard, *self._block(depth)])

    def _jump(self, _: int) -> Lines:
        rare = f"{self._expressions.condition(1)} && {self._expressions.condition(1)}"
        return [f"if ({rare}) {self._random.choice(self._jumps)()}"]

    def _if(self, depth: int) -> Lines:
        lines = braced(f"if ({self._expressions.condition()})", self._block(depth))
        if self._random.random() < 0.5:
            lines += braced(f"{lines.pop()} else", self._block(depth))
        return lines

    def _loop(self, depth: int) -> Lines:
        counter, kind = self._name("i"), random_integer(self._random, 1)
        trips = self._random.randint(1, 6)
        bound = f"({kind})({self._expressions.index(trips, 2)}) + 1"
        form = self._random.choice(("for", "for", "while", "do", "goto"))
        jumps = () if form == "goto" else ("break;", "continue;")
        with self._scope(*jumps, repeats=trips):
            self._expressions.variables.append(Place(counter, kind, False, False))
            body = self._block(depth)
        start = f"{kind} {counter} = {bound}"
        if form == "for":
            hint = self._random.choice(("", "", "", "unroll", "unroll 2", "nounroll"))
            end = f"{counter}end"
            head = f"for ({kind} {counter} = 0, {end} = {bound}; {counter} < {end}; {counter}++)"
            return [f"#pragma {hint}"] * bool(hint) + braced(head, body)
        if form == "while":
            loop = braced(f"while ({counter}-- > 0)", body)
        elif form == "do":
            loop = braced("do", body, f" while (--{counter} > 0);")
        else:
            loop = braced(f"{counter}top:", body, f" if (--{counter} > 0) goto {counter}top;")
        return braced("", [f"{start};", *loop])

    def _switch(self, depth: int) -> Lines:
        kind = random_integer(self._random, 1)
        modulus = self._random.choice((2, 4, 5, 8))
        scale = self._random.choice((1, 1, 3, 1000 if kind.bits < 64 else 1 << 40))
        labels = [f"case {n * scale}:" for n in range(-modulus + 1 if kind.signed else 0, modulus)]
        labels = self._random.sample(
            [*labels, "default:"], self._random.randint(2, min(6, modulus + 1))
        )
        head = f"switch ({self._expressions.value(kind, 2)} % {modulus} * {scale})"
        body = []
        with self._scope("break;"):
            for label in labels[:-1]:
                shares_next = self._random.random() < 0.25
                ending = self._random.choice((" break;", " break;", ""))
                body += [label] if shares_next else braced(label, self._block(depth - 1), ending)
            body += braced(labels[-1], self._block(depth))
        return braced(head, body)

    def _labelled_block(self, depth: int) -> Lines:
        label = self._name("end")
        with self._scope(f"goto {label};"):
            body = self.sequence(self._random.randint(1, 2), depth) + self._jump(depth)
            return braced("", body + self._block(depth), f" {label}:;")
