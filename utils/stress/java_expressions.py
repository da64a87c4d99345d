"""Random Java expressions. Each has exactly the type that was asked for."""

import math
import re

from dice import Dice
from java_model import (
    ARRAYS,
    BOXES,
    CLASSES,
    INTEGRAL,
    NARROW,
    NUMERIC,
    OBJECTS,
    PRIMITIVES,
    Method,
    Scope,
    Variable,
)

# The most statements that a call of one method should run.
BUDGET = 6000

# Library calls and idioms by their type. A word in braces stands for an operand of that type.
# A word that ends in a digit stands for the same variable each time.
COMMON = [
    "Math.abs({T})",
    "Math.min({T}, {T})",
    "Math.max({T}, {T})",
    "({T1} < {T2} ? {T1} : {T2})",
    "({T1} >= {T2} ? {T1} : {T2})",
    "({T1} < 0 ? -{T1} : {T1})",
    "({T1} - {T2} + {T2})",
    "({T1} * {T2} + {T1} * {T})",
]
BITS = [
    *(f"{{Box}}.{name}({{T}})" for name in ("reverse", "reverseBytes", "highestOneBit")),
    *(f"{{Box}}.{name}({{T}}, {{int}})" for name in ("rotateLeft", "rotateRight")),
    *(f"{{Box}}.{name}({{T}}, {{T}} | 1)" for name in ("divideUnsigned", "remainderUnsigned")),
    *(f"Math.{name}({{T}}, {{T}})" for name in ("floorMod", "floorDiv", "addExact")),
    "({T1} << {int2} | {T1} >>> -{int2})",
    "({T1} >>> 7 ^ {T1} << 25)",
    "({T1} & {T1} - 1)",
    "({T1} & -{T1})",
    "({T} & ~{T})",
    "({T} << 24 >> 24)",
    "({T} << 16 >>> 16)",
    "({T} + ({T} << 2))",
    "({T1} - {T1} / {T2} * {T2})",
]
REALS = ["Math.signum({T})", "Math.fma({T}, {T}, {T})", "(({T_}) Math.sqrt({T}))"]
OF_INTEGERS = ("bitCount", "numberOfLeadingZeros", "numberOfTrailingZeros", "signum")
CONCATENATIONS = [
    '("s" + {int} + {char})',
    '("" + {boolean} + {byte} + {long})',
    "({String} + {String})",
    '({String} + "\\u20ac" + {int})',
    "({long} + {String} + {Integer} + {short})",
    '({float} + ", " + {double})',
    "new StringBuilder({String}).append({char}).append({String}).toString()",
    "new StringBuilder().append({int}).append({long}).reverse().append({char}).toString()",
]
IDIOMS = {
    "int": [
        *COMMON,
        *BITS,
        *(f"Integer.{name}({{int}})" for name in OF_INTEGERS),
        *(f"Long.{name}({{long}})" for name in OF_INTEGERS),
        "Integer.compare({int}, {int})",
        "Integer.compareUnsigned({int}, {int})",
        "Long.compare({long}, {long})",
        "Double.compare({double}, {double})",
        "Float.floatToIntBits({float})",
        "Math.round({float})",
        "({boolean} ? 1 : 0)",
        "({byte} & 255)",
        "{A}.key",
        "{String}.length()",
        "{String}.hashCode()",
        *(f"{text}.hashCode()" for text in CONCATENATIONS),
        "{String}.indexOf({char})",
        "{String}.compareTo({String})",
        "java.util.Arrays.hashCode({int[]})",
    ],
    "long": [
        *COMMON,
        *BITS,
        "Math.multiplyHigh({long}, {long})",
        "Math.round({double})",
        "Double.doubleToLongBits({double})",
        "({int} & 0xffffffffL)",
        "((long) {int} * {int})",
    ],
    "float": [*COMMON, *REALS, "Float.intBitsToFloat({int})"],
    "double": [
        *COMMON,
        *REALS,
        *(f"Math.{name}({{double}})" for name in ("floor", "ceil", "rint")),
        "Double.longBitsToDouble({long})",
    ],
    "short": ["Short.reverseBytes({short})"],
    "char": ["Character.reverseBytes({char})", "{String}.charAt({index})"],
    "byte": ["((byte) (({byte} & 255) + ({byte} & 255) + 1 >> 1))"],
    "boolean": [
        "Double.isNaN({double})",
        "Float.isInfinite({float})",
        "{String}.equals({String})",
        "{String}.isEmpty()",
        "{Integer}.equals({Object})",
        "({A}.getClass() == B.class)",
        "({A} == {A})",
        "({A} != {Object})",
        "({int1} >= 0 && {int1} < {int})",
        "(({int} & 4) == 0)",
        "java.util.Arrays.equals({byte[]}, {byte[]})",
    ],
    "String": ["String.valueOf({long})", *(f"Data.clip({text})" for text in CONCATENATIONS)],
}


class Expressions:
    def __init__(self, seed: int) -> None:
        self.dice = Dice(seed)
        # Few types for each program, so that values meet and references alias.
        self.scalars = ["int", "int", *self.dice.some(PRIMITIVES, self.dice.between(1, 3))]
        self.arrays = self.dice.some(ARRAYS + ("int[]",) * 3, self.dice.between(1, 3))
        self.objects = self.dice.some(OBJECTS, self.dice.between(1, 4))
        self.fields: list[Variable] = []
        self.statics: list[Variable] = []
        self.lambda_callees: list[Method] = []
        self.cost = 0
        self.names = 0

    def fresh_name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def any_type(self) -> str:
        return self.dice.pick(self.dice.one(self.scalars, self.scalars, self.arrays, self.objects))

    def numeric_type(self) -> str:
        return self.dice.pick([type for type in self.scalars if type != "boolean"])

    def expression(self, scope: Scope, type: str, depth: int = 2) -> str:
        if depth <= 0 or self.dice.chance(0.15):
            return self.leaf(scope, type)
        rules = [(4.0, self.load), (1, self.conditional), (2, self.call)]
        if type in IDIOMS:
            rules.append((2, self.idiom))
        if type in NUMERIC:
            rules += [(12, self.arithmetic), (2, self.conversion), (0.5, self.side_effect)]
        elif type == "boolean":
            rules += [(12, self.comparison), (3, self.logic), (3, self.type_test)]
        else:
            rules += [(6, self.creation), (0.5, self.downcast)]
        return self.dice.rule(*rules)(scope, type, depth - 1)

    def varying(self, scope: Scope, type: str, depth: int) -> str:
        """Seldom a constant, which javac would fold before we see it."""
        text = self.expression(scope, type, depth)
        return text if re.search(r"[a-z]\d", text) else self.leaf(scope, type)

    def leaf(self, scope: Scope, type: str) -> str:
        variables = scope.of_type(type)
        if variables and self.dice.chance(0.8 if type in PRIMITIVES else 0.95):
            return self.dice.pick(variables).name
        if type in NUMERIC and not variables and self.dice.chance(0.8):
            return self.conversion(scope, type, 0)
        if type in PRIMITIVES:
            return self.constant(type)
        return f"(({type}) null)" if self.dice.chance(0.01) else self.creation(scope, type, 0)

    def constant(self, type: str) -> str:
        if type == "boolean":
            return self.dice.one("true", "false")
        if type in INTEGRAL:
            text = f"{self.dice.integer(64)}L" if type == "long" else str(self.dice.integer(32))
        elif math.isfinite(value := self.dice.real()):
            text = repr(value)
        else:
            text = "(0.0 / 0)" if math.isnan(value) else f"({math.copysign(1, value)} / 0)"
        if type in (*NARROW, "float"):
            return f"(({type}) {text})"
        return f"({text})" if text.startswith("-") else text

    def index(self, scope: Scope, array: str) -> str:
        """Mostly within the array, and now and then just outside it."""
        dice, length = self.dice, f"{array}.length"
        if not scope.counters or dice.chance(0.12):
            value = self.leaf(scope, "int")
            return dice.one(
                *("0", "0", "1", "2", f"{length} - 1", f"{length} >> 1", f"{value} & 3"),
                f"({value} & 0x7fffffff) % {length}",
                f"{value} & {length} - 1",
                dice.one(value, f"{value} % {length}", f"(int) {self.leaf(scope, 'long')} & 1"),
            )
        counter = scope.counters[-1] if dice.chance(0.75) else dice.pick(scope.counters)
        i, other = counter.name, dice.pick(scope.counters).name
        if dice.chance(0.8):
            offset = dice.between(counter.low, counter.high)
            offset += dice.one(-1, 1) if dice.chance(0.06) else 0
            return f"{i} + {offset}" if offset else i
        return dice.one(
            *(f"{length} - 1 - {i}", f"{length} - {i}", f"2 * {i}", f"2 * {i} + 1", f"{i} >> 1"),
            *(f"{i} / 3", f"{i} & 7", f"{i} % {length}", f"{i} + {other}", f"{i} - {other}"),
            *(f"{other} * 2 + {i}", f"(byte) {i}", f"Math.min({i} + 1, {length} - 1)"),
            f"Math.max({i} - 1, 0)",
            f"{i} + {self.leaf(scope, 'int')}",
            f"{i} + ({self.leaf(scope, 'int')} & 1)",
        )

    def place(self, scope: Scope, type: str) -> str | None:
        """A field or an array element."""
        arrays = [array.name for array in scope.of_type(f"{type}[]")]
        if type == "int":
            rows = scope.of_type("int[][]")
            arrays += [f"{row.name}[{self.index(scope, row.name)}]" for row in rows]
        if arrays and self.dice.chance(0.8 if scope.counters else 0.4):
            ranged = [counter.array for counter in scope.counters if counter.array in arrays]
            array = self.dice.pick(arrays + ranged)
            return f"{array}[{self.index(scope, array)}]"
        places = [static.name for static in self.statics if static.type == type]
        for holder in scope.of_type("A"):
            path = holder.name + (".next" if self.dice.chance(0.05) else "")
            places += [f"{path}.{field.name}" for field in self.fields if field.type == type]
        return self.dice.pick(places) if places else None

    def target(self, scope: Scope, type: str) -> str | None:
        """Something to assign to."""
        variables = [variable for variable in scope.of_type(type) if not variable.is_final]
        if variables and self.dice.chance(0.5):
            return self.dice.pick(variables).name
        return self.place(scope, type)

    def load(self, scope: Scope, type: str, depth: int) -> str:
        if type == "int" and (arrays := scope.of_type(*ARRAYS)) and self.dice.chance(0.1):
            return f"{self.dice.pick(arrays).name}.length"
        boxes = scope.of_type(*(box for box in BOXES if BOXES[box] == type))
        if boxes and self.dice.chance(0.5):
            return f"(({type}) {self.dice.pick(boxes).name})"
        return self.place(scope, type) or self.leaf(scope, type)

    def conditional(self, scope: Scope, type: str, depth: int) -> str:
        test = self.dice.one(self.comparison, self.comparison, self.logic, self.type_test)
        first, second = (self.expression(scope, type, depth) for _ in range(2))
        return f"({test(scope, 'boolean', depth)} ? {first} : {second})"

    def call(self, scope: Scope, type: str, depth: int) -> str:
        affordable = [m for m in scope.methods if m.cost * scope.repeats + self.cost < BUDGET]
        methods = [method for method in affordable if method.result == type]
        if not methods and type in NUMERIC:
            methods = [method for method in affordable if method.result in NUMERIC]
        if not methods:
            return self.load(scope, type, depth)
        method = self.dice.pick(methods)
        self.cost += method.cost * scope.repeats
        receiver = f"{self.expression(scope, method.receiver, depth)}." if method.receiver else ""
        arguments = ", ".join(
            self.size(scope) if parameter == "size" else self.expression(scope, parameter, depth)
            for parameter in method.parameters
        )
        return f"(({type}) {receiver}{method.name}({arguments}))"

    def size(self, scope: Scope) -> str:
        choices = [f"{array.name}.length" for array in scope.of_type(*ARRAYS)] + scope.sizes
        if choices and self.dice.chance(0.7):
            return self.dice.pick(choices)
        return self.dice.one("3", "4", "8", "17", f"({self.leaf(scope, 'int')} & 15)")

    def idiom(self, scope: Scope, type: str, depth: int) -> str:
        known = {"Box": "Long" if type == "long" else "Integer", "T_": type}
        head, *rest = self.dice.pick(IDIOMS[type]).split("{")
        for word, text in (part.split("}") for part in rest):
            operand_type = word.rstrip("12").replace("T", type)
            if word == "index":
                known[word] = self.dice.pick([c.name for c in scope.counters] or ["0", "1"])
            elif word[-1].isdigit() and word not in known:
                known[word] = self.leaf(scope, operand_type)
            head += (known.get(word) or self.expression(scope, operand_type, depth)) + text
        return head

    def operation(self, scope: Scope, type: str, depth: int) -> tuple[str, str]:
        """A binary operator and its right operand."""
        operators = ["+", "+", "+", "-", "-", "*", "*", "/", "%"]
        if type in INTEGRAL:
            operators += ["&", "|", "^", "^", "<<", ">>", ">>>"]
        operator = self.dice.pick(operators)
        if operator[0] in "<>":
            type = "int"
        right = self.expression(scope, type, depth)
        if operator in "/%" and self.dice.chance(0.5):
            right = self.constant(type)
        elif operator in "/%" and type in INTEGRAL and self.dice.chance(0.8):
            right = f"({right} | 1)"
        return operator, right

    def arithmetic(self, scope: Scope, type: str, depth: int) -> str:
        left = self.varying(scope, type, depth)
        if self.dice.chance(0.1):
            text = f"({self.dice.one('-', '~') if type in INTEGRAL else '-'}{left})"
        else:
            text = "({} {} {})".format(left, *self.operation(scope, type, depth))
        return f"(({type}) {text})" if type in NARROW else text

    def conversion(self, scope: Scope, type: str, depth: int) -> str:
        if depth == 0:
            variables = scope.of_type(*NUMERIC)
            return f"(({type}) {self.dice.pick(variables).name if variables else 1})"
        source = self.dice.pick(NUMERIC) if self.dice.chance(0.4) else self.numeric_type()
        return f"(({type}) {self.expression(scope, source, depth)})"

    def side_effect(self, scope: Scope, type: str, depth: int) -> str:
        target = self.target(scope, type)
        if not target:
            return self.leaf(scope, type)
        value = self.expression(scope, type, depth)
        return self.dice.one(f"({target}++)", f"(--{target})", f"({target} = {value})")

    def comparison(self, scope: Scope, type: str, depth: int) -> str:
        operand_type = self.numeric_type()
        left = self.varying(scope, operand_type, depth)
        right = self.expression(scope, operand_type, depth - 1)
        return f"({left} {self.dice.one('<', '<=', '>', '>=', '==', '!=')} {right})"

    def logic(self, scope: Scope, type: str, depth: int) -> str:
        left, right = self.comparison(scope, type, depth), self.expression(scope, type, depth)
        operator = self.dice.one("&&", "&&", "||", "||", "^", "&", "|", "==")
        return f"({self.dice.one('', '!')}{left} {operator} {right})"

    def type_test(self, scope: Scope, type: str, depth: int) -> str:
        value = self.expression(scope, self.dice.pick(self.objects + self.arrays), depth)
        if self.dice.chance(0.4):
            return f"({value} {self.dice.one('==', '!=')} null)"
        tested = self.dice.one(*CLASSES, "I", "B[]", "Number", *self.objects, *self.arrays)
        return f"((Object) {value} instanceof {tested})"

    def downcast(self, scope: Scope, type: str, depth: int) -> str:
        source = self.dice.one(type, type, "A" if type == "I" else "Object")
        narrower = self.dice.pick(CLASSES) if type == "A" else type
        if self.dice.chance(0.2):
            return f"(({type}) ({narrower}) (Object) {self.expression(scope, source, depth)})"
        value, other = f"(Object) {self.leaf(scope, source)}", self.leaf(scope, type)
        return f"({value} instanceof {narrower} ? ({type}) ({narrower}) {value} : {other})"

    def creation(self, scope: Scope, type: str, depth: int) -> str:
        dice = self.dice
        if type == "Object":
            source = dice.pick([t for t in self.objects + self.arrays if t != "Object"] + ["A"])
            return f"((Object) {self.expression(scope, source, depth)})"
        if type in BOXES:
            return f"{type}.valueOf({self.expression(scope, BOXES[type], depth)})"
        if type == "String":
            return dice.one('""', '"abcabcabd"', '"a\\u0100b"', '"0123456789abcdefg"')
        if type == "I" and depth > 0:
            return self.closure(scope)
        if type in ("A", "I"):
            name = dice.pick(CLASSES) if type == "A" else "C"
            return f"(({type}) new {name}({self.expression(scope, 'int', depth)}))"
        element = type[:-2]
        if type == "int[][]":
            return f"(new int[{self.size(scope)} & 7][{self.size(scope)}])"
        if depth > 0 and dice.chance(0.2):
            return f"{self.leaf(scope, type)}.clone()"
        if dice.chance(0.5):
            count = dice.between(1, 4)
            inner = "A" if element == "Object" else element
            values = ", ".join(self.expression(scope, inner, depth - 1) for _ in range(count))
            return f"(new {element}[] {{{values}}})"
        if element not in PRIMITIVES:
            element = dice.one(element, element, "A", "B")
        return f"(({type}) new {element}[{self.size(scope)}])"

    def closure(self, scope: Scope) -> str:
        parameter = Variable(self.fresh_name("p"), "int")
        captured = [v for v in scope.variables if v.is_final and not v.name.startswith("i")]
        body = Scope([*captured, parameter], methods=self.lambda_callees)
        return f"((I) {parameter.name} -> {self.expression(body, 'int', 2)})"
