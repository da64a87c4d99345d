"""What the generator knows of a Java program while it writes it."""

from dataclasses import dataclass, field
from typing import NamedTuple

Lines = list[str]

NARROW = ("byte", "short", "char")
INTEGRAL = ("int", "long", *NARROW)
NUMERIC = (*INTEGRAL, "float", "double")
PRIMITIVES = (*NUMERIC, "boolean")
BOXES = {
    "Integer": "int",
    "Long": "long",
    "Double": "double",
    "Character": "char",
    "Boolean": "boolean",
}
# Every program has the classes A, B extends A and C extends A or B, and the interface I.
CLASSES = ("A", "B", "C")
ARRAYS = (*(f"{element}[]" for element in PRIMITIVES), "int[][]", "A[]", "Object[]")
OBJECTS = ("A", "A", "A", "I", "Object", "String", *BOXES)


@dataclass(frozen=True)
class Variable:
    """A local or a static field."""

    name: str
    type: str
    is_final: bool = False


@dataclass(frozen=True)
class Counter:
    """A loop's variable. Adding `low` to `high` to it should give an index of `array`."""

    name: str
    array: str
    low: int
    high: int
    # Whether it is sure to stay near the size of the arrays.
    is_small: bool = False


class Method(NamedTuple):
    name: str
    receiver: str | None
    parameters: tuple[str, ...]
    result: str
    # Roughly how many statements a call runs.
    cost: int = 0


@dataclass
class Scope:
    variables: list[Variable] = field(default_factory=list)
    counters: list[Counter] = field(default_factory=list)
    # Final ints that are about as large as the arrays, and so are safe bounds for loops.
    sizes: list[str] = field(default_factory=list)
    # The labels of the enclosing loops.
    loops: list[str] = field(default_factory=list)
    # Only methods that were finished earlier can be called, so that every program ends.
    methods: list[Method] = field(default_factory=list)
    # How often the code here runs for each call of its method.
    repeats: int = 1
    depth: int = 0

    def nested(self, repeats: int = 1) -> Scope:
        return Scope(
            [*self.variables],
            [*self.counters],
            [*self.sizes],
            [*self.loops],
            self.methods,
            self.repeats * repeats,
            self.depth + 1,
        )

    def of_type(self, *types: str) -> list[Variable]:
        return [variable for variable in self.variables if variable.type in types]


def braced(head: str, body: Lines, tail: str = "") -> Lines:
    return [f"{head} {{".lstrip(), *(f"  {line}" for line in body), f"}}{tail}"]


def checksum_of(value: str, type: str) -> str:
    return value if type in INTEGRAL else f"Data.of({value})"
