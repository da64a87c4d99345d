"""A random smali program, with the control flow and the use of registers that javac never makes.

The blocks form any graph, so most loops are irreducible. Each block states the types that it
expects in the registers, and each edge converts whatever does not fit. A handler may be a block
that ordinary edges reach too.
"""

from dice import Dice

# Registers that hold values; then the checksum, and the fuel that ends every loop.
REGISTERS = 14
SUM, FUEL = "v14", "v15"

CELL = "LCell;"
NUMBERS = {"I": "int", "J": "long", "F": "float", "D": "double"}
REFERENCES = {"[I": "ints", "[F": "floats", "[J": "longs", CELL: "cell"}
TYPES = ("I", "I", "I", *NUMBERS, *REFERENCES)
FIELDS = {"I": "i", "J": "j", "F": "f", "D": "d", CELL: "next"}
# Constants have no type until they are used.
UNTYPED = {"zero": ("I", "F", *REFERENCES), "narrow": ("I", "F"), "wide": ("J", "D")}
TESTS = ("eq", "ne", "lt", "ge", "gt", "le")

Types = dict[int, str]


def width(type: str) -> int:
    return 2 if type in ("J", "D", "wide") else 1


def suffix(type: str) -> str:
    return "-object" if type in REFERENCES else "-wide" if width(type) == 2 else ""


def fits(actual: str | None, wanted: str) -> bool:
    return actual == wanted or wanted in UNTYPED.get(actual or "", ())


def overlap(first: int, first_type: str, second: int, second_type: str) -> bool:
    return first < second + width(second_type) and second < first + width(first_type)


class SmaliMethod:
    def __init__(self, dice: Dice, owner: str, callee: str | None) -> None:
        self.dice, self.owner, self.callee = dice, owner, callee
        self.lines: list[str] = []
        self.types: Types = {}
        # The registers that must keep their types, for a handler or for the instruction at hand.
        self.pinned: Types = {}
        self.labels = 0

    def emit(self, *lines: str) -> None:
        self.lines += lines

    def label(self) -> str:
        self.labels += 1
        return f":label{self.labels}"

    def assign(self, register: int, type: str) -> str:
        self.types = {r: t for r, t in self.types.items() if not overlap(r, t, register, type)}
        self.types[register] = type
        return f"v{register}"

    def result(self, type: str, spare: tuple[str, ...] = ()) -> str:
        """Picks a register to write, but none of the operands in `spare`."""
        kept = {int(name[1:]): self.types[int(name[1:])] for name in spare}
        free = [
            register
            for register in range(REGISTERS + 1 - width(type))
            if not any(overlap(r, t, register, type) for r, t in kept.items())
            and all(
                not overlap(r, t, register, type) or (r == register and fits(type, t))
                for r, t in self.pinned.items()
            )
        ]
        return self.assign(self.dice.pick(free), type)

    def create(self, register: str, type: str) -> None:
        """Gives the register a value without throwing."""
        if type == "I":
            self.emit(f"and-int/lit8 {register}, {SUM}, {self.dice.one(1, 3, 7, -1)}")
        elif type in ("F", "D") and self.dice.chance(0.3):
            # One or NaN.
            self.emit(f"and-int/lit8 {register}, {SUM}, 1")
            self.emit(f"int-to-{NUMBERS[type]} {register}, {register}")
            self.emit(f"div-{NUMBERS[type]}/2addr {register}, {register}")
        elif type in NUMBERS:
            self.emit(f"int-to-{NUMBERS[type]} {register}, {SUM}")
        else:
            self.emit(f"move-object/from16 {register}, p{list(REFERENCES).index(type) + 1}")

    def operand(self, type: str, *spare: str) -> str:
        holders = [r for r, t in self.types.items() if fits(t, type)]
        if type in REFERENCES and self.dice.chance(0.9):
            holders = [r for r in holders if self.types[r] == type]
        if holders:
            return f"v{self.dice.pick(holders)}"
        register = self.result(type, spare)
        self.create(register, type)
        return register

    def pair(self, register: str, type: str) -> str:
        return f"{register}, v{int(register[1:]) + 1}" if width(type) == 2 else register

    def constant(self) -> None:
        kind = self.dice.pick(list(UNTYPED))
        if kind == "wide":
            self.emit(f"const-wide {self.result(kind)}, {self.dice.integer(64)}L")
        else:
            value = self.dice.one(self.dice.integer(32), 0x3FC00000) if kind == "narrow" else 0
            self.emit(f"const {self.result(kind)}, {value}")

    def move(self) -> None:
        if self.types:
            source, type = self.dice.pick(list(self.types.items()))
            self.emit(f"move{suffix(type)} {self.result(type)}, v{source}")

    def arithmetic(self) -> None:
        dice = self.dice
        type = dice.one("I", *NUMBERS)
        names = ["add", "add", "sub", "mul", "div", "rem"]
        name = dice.pick(names + (["and", "or", "xor", "shl", "shr", "ushr"] * (type in "IJ")))
        left = self.operand(type)
        if type == "I" and name != "sub" and dice.chance(0.4):
            self.emit(f"{name}-int/lit8 {self.result(type)}, {left}, {dice.integer(8)}")
            return
        right = self.operand("I" if "sh" in name else type, left)
        self.emit(f"{name}-{NUMBERS[type]} {self.result(type)}, {left}, {right}")

    def unary(self) -> None:
        source, target = self.dice.pick(list(NUMBERS)), self.dice.pick(list(NUMBERS))
        name = f"{NUMBERS[source]}-to-{NUMBERS[target]}"
        if source == target:
            narrowing = ["int-to-byte", "int-to-char", "int-to-short", "not-int"] * (source == "I")
            name = self.dice.one(f"neg-{NUMBERS[source]}", *narrowing)
        value = self.operand(source)
        self.emit(f"{name} {self.result(target)}, {value}")

    def compare(self) -> None:
        type = self.dice.one("J", "F", "D")
        left = self.operand(type)
        right = self.operand(type, left)
        for name in ["cmp"] if type == "J" else self.dice.some(("cmpl", "cmpg"), 2):
            order = self.result("I", (left, right))
            self.emit(f"{name}-{NUMBERS[type]} {order}, {left}, {right}")
            self.emit(f"add-int {SUM}, {SUM}, {order}")

    def element(self) -> None:
        type = self.dice.one("I", "I", "F", "J")
        array = self.operand(f"[{type}")
        index = self.operand("I", array)
        if self.dice.chance(0.8):
            source, index = index, self.result("I", (array,))
            self.emit(f"and-int/lit8 {index}, {source}, {self.dice.one(1, 3)}")
        if self.dice.chance(0.5):
            self.emit(f"aput{suffix(type)} {self.operand(type, array, index)}, {array}, {index}")
        else:
            self.emit(f"aget{suffix(type)} {self.result(type)}, {array}, {index}")

    def field(self) -> None:
        type = self.dice.pick(list(FIELDS))
        cell, reference = self.operand(CELL), f"{CELL}->{FIELDS[type]}:{type}"
        if self.dice.chance(0.5):
            self.emit(f"iput{suffix(type)} {self.operand(type, cell)}, {cell}, {reference}")
        else:
            self.emit(f"iget{suffix(type)} {self.result(type)}, {cell}, {reference}")

    def allocate(self) -> None:
        if self.dice.chance(0.4):
            first = self.operand("I")
            self.emit(f"filled-new-array {{{first}, {SUM}, {FUEL}, {first}}}, [I")
            self.emit(f"move-result-object {self.result('[I')}")
            return
        name, register = self.dice.one(CELL, "LOddCell;"), self.result("new")
        self.emit(f"new-instance {register}, {name}")
        self.emit(f"invoke-direct {{{register}}}, {name}-><init>()V")
        self.assign(int(register[1:]), CELL)

    def call(self) -> None:
        if self.callee and self.dice.chance(0.3):
            self.emit(f"invoke-static/range {{p0 .. p4}}, {self.owner}->{self.callee}")
        else:
            cell = self.operand(CELL)
            self.emit(f"invoke-virtual {{{cell}, {self.operand('I', cell)}}}, {CELL}->step(I)I")
        self.emit(f"move-result {self.result('I')}")

    def sweep(self) -> None:
        """A counted loop over an array, which may have a second entry in its middle."""
        dice, array = self.dice, self.operand("[I")
        index = self.result("new", (array,))
        length = self.result("new", (array, index))
        value = self.result("new", (array, index, length))
        head, middle, end = self.label(), self.label(), self.label()
        shared = f"{self.owner}->shared:I"
        read = (f"sget {value}, {shared}", f"add-int {SUM}, {SUM}, {value}")

        def access() -> None:
            self.emit(*dice.one((), (), read, read, read, (f"sput {SUM}, {shared}",)))

        self.emit(f"array-length {length}, {array}", f"const {index}, {dice.one(0, 0, 0, 1, -1)}")
        access()
        if dice.chance(0.5):
            self.emit(f"and-int/lit8 {value}, {SUM}, 1", f"if-eqz {value}, {middle}")
        access()
        self.emit(head, f"if-{dice.one('ge', 'ge', 'ge', 'gt')} {index}, {length}, {end}")
        access()
        self.emit(middle)
        access()
        self.emit(f"aget {value}, {array}, {index}", f"add-int {SUM}, {SUM}, {value}")
        if dice.chance(0.5):
            self.emit(f"aput {SUM}, {array}, {index}")
        self.emit(f"add-int/lit8 {index}, {index}, {dice.one(1, 1, 2)}", f"goto {head}", end)
        self.assign(int(index[1:]), "I")
        self.assign(int(length[1:]), "I")
        del self.types[int(value[1:])]

    def observe(self) -> None:
        type = self.dice.pick([t for t in self.types.values() if t in TYPES] or ["I"])
        value = self.operand(type)
        if type != "I":
            if type == "F":
                source, value, type = value, self.result("D"), "D"
                self.emit(f"float-to-double {value}, {source}")
            if type != "J":
                parameter = "D" if type == "D" else "Ljava/lang/Object;"
                self.emit(f"invoke-static {{{self.pair(value, type)}}}, LData;->of({parameter})J")
                value = self.result("J")
                self.emit(f"move-result-wide {value}")
            source, value = value, self.result("I")
            self.emit(f"long-to-int {value}, {source}")
        self.emit(f"mul-int/lit8 {SUM}, {SUM}, 31", f"add-int {SUM}, {SUM}, {value}")

    def instructions(self, count: int) -> None:
        for _ in range(count):
            self.dice.rule(
                *((6, self.arithmetic), (3, self.move), (2, self.constant), (2, self.unary)),
                *((1, self.compare), (2, self.element), (3, self.field), (1, self.allocate)),
                *((1, self.call), (0.5, self.sweep)),
            )()
            if self.dice.chance(0.3):
                self.observe()

    def conform(self, wanted: Types) -> None:
        for register, type in wanted.items():
            if not fits(self.types.get(register), type):
                holders = [r for r, t in self.types.items() if fits(t, type)]
                name = self.assign(register, type)
                if holders:
                    self.emit(f"move{suffix(type)} {name}, v{self.dice.pick(holders)}")
                else:
                    self.create(name, type)

    def layout(self, base: Types) -> Types:
        """Types for the start of a block: those of `base`, but for a few."""
        self.types = dict(base)
        for _ in range(self.dice.between(0, 3) if base else 12):
            self.result(self.dice.pick(TYPES))
        return self.types

    def generate(self, signature: str, count: int) -> list[str]:
        dice = self.dice
        base = self.layout({})
        expected = [self.layout(base) for _ in range(count + 1)]
        self.types = {}
        self.emit(f"move/from16 {SUM}, p0", f"const {FUEL}, {count * 4}")
        self.conform(expected[0])
        # Edges that need conversions, or a move-exception, go through code after the blocks.
        detours: list[tuple[str, Types, int, bool]] = []

        def edge(target: int, is_catch: bool = False) -> str:
            if not is_catch and all(
                fits(self.types.get(r), t) for r, t in expected[target].items()
            ):
                return f":block{target}"
            detours.append((self.label(), dict(self.types), target, is_catch))
            return detours[-1][0]

        tables = []
        targets = [[dice.between(0, count - 1) for _ in range(4)] for _ in range(count)]
        headers = {t for source, each in enumerate(targets) for t in each if t <= source}
        for block, (handler, *successors) in enumerate(targets):
            self.emit(f":block{block}")
            self.types = dict(expected[block])
            if block in headers:
                self.emit(f"add-int/lit8 {FUEL}, {FUEL}, -1", f"if-ltz {FUEL}, {edge(count)}")
            if dice.chance(0.6):
                kept = dict(dice.some(list(self.types.items()), 3))
                self.types, before = kept, self.types
                caught = dice.one("all", "all", " Ljava/lang/RuntimeException;")
                start, end, landing = self.label(), self.label(), edge(handler, dice.chance(0.6))
                self.types, self.pinned = before, kept
                self.emit(start)
                self.instructions(dice.between(2, 6))
                self.emit("nop", end, f".catch{caught} {{{start} .. {end}}} {landing}")
                self.pinned = {}
            self.instructions(dice.between(0, 3))
            value = self.operand("I")
            if dice.chance(0.2):
                source, value, table = value, self.result("I"), self.label()
                self.emit(f"and-int/lit8 {value}, {source}, 3", f"packed-switch {value}, {table}")
                tables += [table, ".packed-switch 0", *map(edge, successors), ".end packed-switch"]
            elif dice.chance(0.4):
                self.emit(f"if-{dice.pick(TESTS)}z {value}, {edge(successors[0])}")
            elif dice.chance(0.8):
                other = self.operand("I", value)
                self.emit(f"if-{dice.pick(TESTS)} {value}, {other}, {edge(successors[0])}")
            self.conform(expected[block + 1])

        self.emit(f":block{count}")
        self.types = dict(expected[count])
        for _ in range(5):
            self.observe()
        self.emit(f"return {SUM}")
        for label, self.types, target, is_catch in detours:
            self.emit(label)
            if is_catch:
                self.emit(f"move-exception {self.result('exception')}")
            self.conform(expected[target])
            self.emit(f"goto/16 :block{target}")
        body = [".registers 21", *self.lines, *tables]
        return [f".method static {signature}", *(f"  {line}" for line in body), ".end method"]


TEMPLATE = """\
.class public {owner}
.super Ljava/lang/Object;
.implements LSubject;
.field static shared:I
.method public constructor <init>()V
  .registers 1
  invoke-direct {{p0}}, Ljava/lang/Object;-><init>()V
  return-void
.end method
.method public entries()I
  .registers 2
  const v0, 1
  return v0
.end method
.method public call(ILData;)J
  .registers 8
  invoke-virtual {{p2}}, LData;->integer()J
  move-result-wide v0
  long-to-int v0, v0
{arguments}
  invoke-static/range {{v0 .. v4}}, {owner}->{entry}
  move-result v0
  int-to-long v0, v0
  return-wide v0
.end method
{methods}
"""


def generate_smali(name: str, seed: int) -> str:
    dice, owner = Dice(seed), f"L{name};"
    helper, entry = (f"{method}(I{''.join(REFERENCES)})I" for method in ("helper", "test"))
    methods = SmaliMethod(dice, owner, None).generate(helper, dice.between(1, 2))
    methods += SmaliMethod(dice, owner, helper).generate(entry, dice.between(3, 12))
    arguments = [
        f"  invoke-virtual {{p2}}, LData;->{source}(){type}\n  move-result-object v{number}"
        for number, (type, source) in enumerate(REFERENCES.items(), 1)
    ]
    return TEMPLATE.format(
        owner=owner, entry=entry, arguments="\n".join(arguments), methods="\n".join(methods)
    )
