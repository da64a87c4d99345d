"""Methods that hold little but counted loops over arrays of numbers, as a vectorizer wants them."""

from collections.abc import Callable

from dice import Dice
from java_model import INTEGRAL, NARROW, NUMERIC, Lines, braced, checksum_of

WIDER = {"int": "long", "long": "long", "float": "double", "double": "double"}


def lanewise(dice: Dice, type: str, depth: int, operand: Callable[[], str]) -> str:
    """An expression that vector instructions could compute."""
    if depth == 0:
        return operand()
    a, b = (lanewise(dice, type, dice.between(0, depth - 1), operand) for _ in range(2))
    forms = [f"{a} + {b}", f"{a} - {b}", f"{a} * {b}"] * 3 + [f"-{a}", f"Math.abs({a} - {b})"]
    forms += [f"Math.min({a}, {b})", f"Math.max({a}, {b})", f"{a} > {b} ? {a} : 1"]
    if type in INTEGRAL:
        shift = f"{dice.one('<<', '>>', '>>>')} {dice.one(1, 3, 8, 17, 33)}"
        forms += [f"{a} & {b}", f"{a} | {b}", f"{a} ^ {b}", f"~{a}", *[f"{a} {shift}"] * 3]
        forms += [f"{a} + {b} + 1 >> 1", f"({a} & 255) * ({b} & 255) {shift}"]
    else:
        forms += [f"{a} / {b}", f"Math.sqrt({a})"]
    return f"(({type}) ({dice.pick(forms)}))"


class Kernel:
    """The arrays `a`, `b` and `c` may be one, and their lengths are mostly `n`."""

    def __init__(self, dice: Dice, constant: Callable[[str], str]) -> None:
        self.dice, self.constant = dice, constant
        self.element = dice.one("int", *NUMERIC)
        self.promoted = "int" if self.element in NARROW else self.element
        other = dice.pick(NUMERIC) if dice.chance(0.2) else self.element
        self.arrays = {"a": self.element, "b": self.element, "c": other}
        self.parameters = (*(f"{e}[]" for e in self.arrays.values()), "size", "int", self.element)
        self.sum_type = dice.one(self.promoted, self.promoted, WIDER[self.promoted], self.element)
        # What the current loop adds to its counter to make indexes.
        self.offsets = [""]

    def place(self, array: str) -> str:
        return f"{array}[i{self.dice.pick(self.offsets)}]"

    def value(self, type: str, depth: int) -> str:
        def operand() -> str:
            rare = self.dice.one("x", "x", "x", self.constant(type), self.constant(type), "i")
            usual = self.place(self.dice.pick("abbc"))
            return f"(({type}) {rare if self.dice.chance(0.3) else usual})"

        return lanewise(self.dice, type, depth, operand)

    def store(self) -> str:
        array = self.dice.pick("aaac")
        type = self.dice.one(self.promoted, self.promoted, self.element)
        value = f"({self.arrays[array]}) {self.value(type, self.dice.between(0, 2))}"
        return f"{self.place(array)} {self.dice.one('=', '=', '+=')} {value};"

    def reduction(self) -> str:
        dice, type = self.dice, self.sum_type
        value = f"({type}) {self.value(dice.one(type, self.promoted), dice.between(0, 1))}"
        extreme = f"= ({type}) Math.{dice.one('min', 'max')}(sum, {value})"
        forms = [*[f"+= {value}"] * 4, f"-= {value}", f"*= {value}", extreme, extreme]
        if type in INTEGRAL:
            forms += [f"{dice.pick('^|&')}= {value}", f"= ({type}) (31 * sum + {value})"]
        return f"sum {dice.pick(forms)};"

    def obstacle(self) -> str:
        """What a vectorizer must notice, and either handle or give up at."""
        test = f"if ({self.place('b')} {self.dice.one('<', '>=', '==')} x)"
        return self.dice.one(
            *(f"{test} {self.store()}", f"{test} {self.reduction()}", f"{test} break;"),
            f"{self.place('a')} = ({self.element}) sum;",
            f"sum = ({self.sum_type}) {self.place('b')};",
            f"x = {self.place('b')};",
            f"{self.place('a')} += b[{self.dice.one('0', 'n - 1', 'n - 1 - i', 'i >> 1')}];",
        )

    def loop(self) -> Lines:
        dice = self.dice
        first, size = "0", dice.one("n", "n", "a.length", "a.length", "b.length")
        end = dice.one(*[size] * 8, "Math.min(a.length, b.length)", dice.one("4", "16", "33"))
        distance = dice.one("gap", "gap", "1", "1", str(dice.one(2, 3, 4, 7, 8, 16, 31, 32)))
        self.offsets = [""]
        if dice.chance(0.25):
            self.offsets.append(f" + {distance}")
            end += f" - {distance}" if dice.chance(0.9) else ""
        if dice.chance(0.25):
            self.offsets.append(f" - {distance}")
            first = distance if dice.chance(0.9) else "1"
        header = dice.one(
            *[f"{first}; i < {end}; i++"] * 9,
            f"{first}; i <= {end} - 1; i++",
            f"{first}; i < {end}; i += 2",
            f"{end} - 1; i >= {first}; i--",
        )
        kinds = [self.store] * 6 + [self.reduction] * 4 + [self.obstacle]
        body = [dice.pick(kinds)() for _ in range(dice.one(1, 1, 1, 2, 2, 3))]
        lines = braced(f"for (i = {header})", body)
        if dice.chance(0.15):
            lines = braced("for (int round = 0; round < 3; round++, gap++)", lines)
        elif dice.chance(0.1):
            lines = braced("try", lines, " catch (IndexOutOfBoundsException e) { h++; }")
        return lines + (["h = h * 31 + i;"] if dice.chance(0.2) else [])

    def generate(self, name: str) -> Lines:
        dice = self.dice
        start = dice.one("0", "0", "x", self.constant(self.sum_type))
        lines = ["long h = 0;", f"int i = 0, gap = k & {dice.one(1, 3, 7, 15, 63)};"]
        lines.append(f"{self.sum_type} sum = ({self.sum_type}) {start};")
        results = ["h", checksum_of("sum", self.sum_type)]
        if dice.chance(0.2):
            lines.append(f"a = new {self.element}[n];")
            results.append("Data.of(a)")
        for _ in range(dice.one(1, 1, 2)):
            lines += self.loop()
        arrays = ", ".join(f"{element}[] {array}" for array, element in self.arrays.items())
        head = f"static long {name}({arrays}, int n, int k, {self.element} x)"
        return braced(head, [*lines, f"return {' + '.join(results)};"])
