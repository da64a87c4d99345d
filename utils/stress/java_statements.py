"""Random Java statements. They fold what they compute into the method's local `h`."""

from java_expressions import BUDGET, Expressions
from java_kernels import lanewise
from java_model import (
    ARRAYS,
    CLASSES,
    INTEGRAL,
    NUMERIC,
    PRIMITIVES,
    Counter,
    Lines,
    Scope,
    Variable,
    braced,
    checksum_of,
)

TYPICAL_TRIPS = 16
EXCEPTIONS = (
    "ArithmeticException",
    "IndexOutOfBoundsException",
    "NullPointerException",
    "ClassCastException | ArrayStoreException",
    "IllegalStateException",
    "LinkageError",
)


def observe(variables: list[Variable]) -> Lines:
    return [f"h = h * 31 + {checksum_of(v.name, v.type)};" for v in variables]


class Statements(Expressions):
    # The type that the current method returns.
    result = "long"

    def block(self, outer: Scope, most: int = 3) -> Lines:
        scope = outer.nested()
        lines = []
        for _ in range(self.dice.between(1, most)):
            lines += self.statement(scope)
        own = scope.variables[len(outer.variables) :]
        # To observe an object is to let it escape.
        return lines + observe([v for v in own if v.type in PRIMITIVES or self.dice.chance(0.3)])

    def statement(self, scope: Scope) -> Lines:
        self.cost += scope.repeats
        rules = [
            (10, self.assignment),
            (4, self.declaration),
            (3, self.observation),
            (2, self.temporary_object),
            (1, self.near_twins),
            (1, self.jump),
            (0.5, self.swap),
            (0.4, self.bulk_operation),
            (0.2, self.pressure),
        ]
        if scope.depth < 4:
            fading = 1 / (1 + scope.depth)
            rules += [
                (6 * fading, self.branch),
                (5 * fading, self.try_statement),
                (8 * fading, self.interference),
                (2 * fading, self.guarded),
                (1 * fading, self.switch),
                (0.5 * fading, self.synchronized),
            ]
            if scope.repeats * TYPICAL_TRIPS * 4 + self.cost < BUDGET:
                rules += [
                    (9 * fading, self.counted_loop),
                    (6 * fading, self.array_loop),
                    (2 * fading, self.extreme_loop),
                    (2 * fading, self.other_loop),
                ]
        return self.dice.rule(*rules)(scope)

    def declare(self, scope: Scope, type: str, value: str) -> Lines:
        variable = Variable(self.fresh_name("v"), type, is_final=self.dice.chance(0.2))
        scope.variables.append(variable)
        return [f"{type} {variable.name} = {value};"]

    def declaration(self, scope: Scope) -> Lines:
        type = self.any_type()
        return self.declare(scope, type, self.expression(scope, type))

    def assignment(self, scope: Scope) -> Lines:
        type = self.dice.pick([array[:-2] for array in self.arrays] + [self.any_type()] * 4)
        target = self.target(scope, type)
        if not target:
            return self.declaration(scope)
        if type in NUMERIC and self.dice.chance(0.5):
            return ["{} {}= {};".format(target, *self.operation(scope, type, 2))]
        return [f"{target} = {self.expression(scope, type, self.dice.between(0, 3))};"]

    def observation(self, scope: Scope) -> Lines:
        type = self.dice.pick(self.scalars)
        return [f"h = h * 31 + {checksum_of(self.expression(scope, type, 3), type)};"]

    def near_twins(self, scope: Scope) -> Lines:
        """Computations on the same operands, which differ only in a detail or not at all."""
        dice, type = self.dice, self.numeric_type()
        first, second = (self.varying(scope, type, 1) for _ in range(2))
        if type not in INTEGRAL and dice.chance(0.5):
            # Often NaN.
            first = f"({type}) Math.sqrt({first})"
        lines = self.declare(scope, type, first) + self.declare(scope, type, second)
        a, b = (variable.name for variable in scope.variables[-2:])
        tests = [f"{a} {test} {b}" for test in ("<", "<=", ">", ">=", "==")]
        forms = dice.one(
            [f"{test} ? 3 : 4" for test in tests],
            [f"{test} ? {a} : {b}" for test in tests],
            [f"({narrow}) {a}" for narrow in NUMERIC],
            [f"{a} - {b}", f"{b} - {a}", f"Math.min({a}, {b})", f"Math.max({b}, {a})"],
        )
        return lines + [f"h = h * 31 + Data.of({dice.pick(forms)});" for _ in range(4)]

    def swap(self, scope: Scope) -> Lines:
        type = self.any_type()
        targets = [target for _ in range(3) if (target := self.target(scope, type))]
        if len(targets) < 2:
            return self.assignment(scope)
        lines = self.declare(scope, type, targets[0])
        sources = [*targets[1:], scope.variables[-1].name]
        return lines + [f"{a} = {b};" for a, b in zip(targets, sources, strict=True)]

    def pressure(self, scope: Scope) -> Lines:
        lines = []
        for _ in range(self.dice.between(8, 20)):
            type = self.any_type()
            lines += self.declare(scope, type, self.expression(scope, type, 1))
        return lines

    def temporary_object(self, scope: Scope) -> Lines:
        """An allocation that is written and read, and escapes on some paths or on none."""
        dice = self.dice
        lines = self.declare(scope, "A", self.creation(scope, "A", 1))
        name = scope.variables[-1].name
        for field in dice.some(self.fields, 3):
            lines.append(f"{name}.{field.name} = {self.expression(scope, field.type, 1)};")
            if dice.chance(0.3):
                escape = f"{self.target(scope, 'A') or 'escaped'} = {name};"
                lines += braced(f"if ({self.expression(scope, 'boolean')})", [escape])
            elif dice.chance(0.3) and scope.depth < 3:
                lines += self.branch(scope)
        read = [field for field in dice.some(self.fields, 3) if field.type in PRIMITIVES]
        return lines + observe([Variable(f"{name}.{field.name}", field.type) for field in read])

    def interference(self, scope: Scope) -> Lines:
        """Uses one place before, within and after code that writes it, or perhaps an alias."""
        dice, field = self.dice, self.dice.pick([f for f in self.fields if f.type in PRIMITIVES])
        type, places = field.type, [f"{a.name}.{field.name}" for a in scope.of_type("A")]
        arrays = scope.of_type(*(f"{element}[]" for element in PRIMITIVES))
        if arrays and (not places or dice.chance(0.5)):
            type, index = dice.pick(arrays).type[:-2], dice.one("0", "1", "2")
            places = [f"{array.name}[{index}]" for array in scope.of_type(f"{type}[]")]
        places += [static.name for static in self.statics if static.type == type]
        if not places:
            return self.assignment(scope)

        def access(place: str) -> Lines:
            value = "(h & 4) == 0" if type == "boolean" else f"({type}) (h >> 3)"
            return dice.one(observe([Variable(place, type)]), [f"{place} = {value};"])

        used = dice.pick(places)
        lines = access(dice.pick(places)) + access(dice.pick(places))
        for _ in range(dice.between(0, 3)):
            i, shape = self.fresh_name("i"), dice.between(0, 4)
            if shape < 3:
                self.cost += 10 * scope.repeats
                bound = dice.one("3", f"({self.size(scope)} & 3)")
                body = access(used) + lines + [f"h += {i};"]
                lines = braced(f"for (int {i} = 0; {i} < {bound}; {i}++)", body)
            elif shape == 3:
                lines = braced(f"if ({self.comparison(scope, 'boolean', 1)})", lines)
            else:
                lines = self.protect(scope.nested(), lines + self.block(scope.nested(), 1))
        return access(used) + lines + access(used) + observe([Variable(used, type)])

    def bulk_operation(self, scope: Scope) -> Lines:
        type = self.dice.pick(self.arrays)
        source, target = self.leaf(scope, type), self.leaf(scope, type)
        if self.dice.chance(0.3):
            return [f"java.util.Arrays.fill({target}, {self.leaf(scope, type[:-2])});"]
        start, to = (self.dice.one("0", "0", "1", "2") for _ in range(2))
        count = self.dice.one("1", "2", f"{self.size(scope)} - 2", f"{self.size(scope)} / 2")
        return [f"System.arraycopy({source}, {start}, {target}, {to}, {count});"]

    def return_statement(self, scope: Scope) -> Lines:
        if self.result == "long":
            return [f"return h + {self.expression(scope, 'long', 1)};"]
        return ["trace += h;", f"return {self.expression(scope, self.result)};"]

    def jump(self, scope: Scope) -> Lines:
        test = self.comparison(scope, "boolean", 1)
        if scope.loops and self.dice.chance(0.75):
            body = [f"{self.dice.one('break', 'continue')} {self.dice.pick(scope.loops)};"]
        else:
            test += " && (h & 3) == 1"
            throw = ["throw new IllegalStateException();"]
            body = self.return_statement(scope) if self.dice.chance(0.5) else throw
        return braced(f"if ({test})", body)

    def branch(self, scope: Scope) -> Lines:
        lines = braced(f"if ({self.expression(scope, 'boolean')})", self.block(scope, 2))
        return lines + (braced("else", self.block(scope, 2)) if self.dice.chance(0.5) else [])

    def guarded(self, scope: Scope) -> Lines:
        """A test that makes a check needless, or nearly."""
        dice, inner = self.dice, scope.nested()
        arrays, indexes = scope.of_type(*ARRAYS), scope.of_type("int")
        if arrays and indexes and dice.chance(0.6):
            array, i = dice.pick(arrays).name, dice.pick(indexes).name
            high = dice.between(0, 2)
            lower = dice.one(f"{i} >= 0", f"{i} > 0", f"{i} > -1", f"{i} >= -1")
            below = dice.one("<", "<", "<=")
            upper = dice.one(
                f"{i} + {high} {below} {array}.length", f"{i} {below} {array}.length - {high}"
            )
            inner.counters.append(Counter(i, array, 0, high))
            return braced(
                f"if ({lower} && {upper})", self.element_update(inner) + self.block(inner)
            )
        value, tested = self.leaf(scope, dice.one("A", "Object", "I")), dice.pick(CLASSES)
        cast = dice.pick(CLASSES) if dice.chance(0.15) else tested
        lines = self.declare(inner, "A", f"({cast}) {value}")
        return braced(f"if ({value} instanceof {tested})", lines + self.block(inner))

    def switch(self, scope: Scope) -> Lines:
        dice = self.dice
        base, stride = dice.one(0, 0, -2, 2**31 - 8, -(2**31)), dice.one(1, 1, 1000)
        keys = [base + key * (1 if base > 0 else stride) for key in dice.some(range(8), 5)]
        value = self.expression(scope, "int", 1)
        body = []
        for label in [*(f"case {key}:" for key in keys[: dice.between(1, 5)]), "default:"]:
            body += braced(label, self.block(scope.nested(), 1), dice.one(" break;", " break;", ""))
        selector = dice.one(value, f"({value} & 7) + {base}", f"({value} & 7) * {stride}")
        return braced(f"switch ({selector})", body)

    def synchronized(self, scope: Scope) -> Lines:
        return braced(f"synchronized ({self.leaf(scope, 'A')})", self.block(scope))

    def protect(self, scope: Scope, body: Lines) -> Lines:
        dice, lines = self.dice, braced("try", body)
        types = dice.some(EXCEPTIONS, dice.one(0, 0, 1, 2))
        types += ["RuntimeException"] if dice.chance(0.7) else []
        for type in types:
            name = self.fresh_name("e")
            seen = [Variable(name, type)] if dice.chance(0.6) else []
            handler = observe(seen + dice.some(scope.of_type(*PRIMITIVES), 2))
            handler += self.block(scope.nested(), 1) if dice.chance(0.4) else []
            lines += braced(f"catch ({type} {name})", handler)
        if not types or dice.chance(0.15):
            lines += braced("finally", self.block(scope.nested().nested(), 1))
        return lines

    def try_statement(self, scope: Scope) -> Lines:
        return self.protect(scope, self.block(scope, 4))

    def enter_loop(self, scope: Scope) -> tuple[Scope, str]:
        inner = scope.nested(TYPICAL_TRIPS)
        inner.depth -= 1
        inner.loops.append(self.fresh_name("loop"))
        return inner, self.fresh_name("i")

    def loop_header(self, scope: Scope) -> tuple[Scope, str]:
        """Counts up or down over most of an array."""
        dice = self.dice
        inner, i = self.enter_loop(scope)
        arrays = scope.of_type(*ARRAYS)
        array = dice.pick(arrays).name if arrays else ""
        size = f"{array}.length" if array and dice.chance(0.7) else self.size(scope)
        skipped, spared = dice.one(0, 0, 0, 1, 2), dice.one(0, 0, 0, 1, 1, 3)
        first, end = str(skipped), f"{size} - {spared}" if spared else size
        if dice.chance(0.15):
            first = dice.pick([c.name for c in scope.counters if c.is_small] or [first])
            first = dice.one(first, f"({self.leaf(scope, 'int')} & 3) - {dice.one(0, 0, 1)}")
        last, step = f"{size} - {spared + 1}", dice.one(1, 1, 1, 1, 1, 2, 3, 4)
        forms = [f"{first}; {i} < {end}; {i} += {step}"] * 6 + [
            f"{first}; {i} <= {last}; {i} += {step}",
            f"{first}; {i} + {spared} < {size}; {i} += {step}",
            f"{last}; {i} >= {first}; {i} -= {step}",
            f"{last}; {i} > {first} - 1; {i} -= {step}",
            f"{end}; {i}-- > {first};",
            f"{first}; {i} != {end} && {i} < 140; {i} += {step}",
        ]
        inner.variables.append(Variable(i, "int", is_final=True))
        inner.counters.append(Counter(i, array, -skipped, spared, is_small=True))
        return inner, f"{inner.loops[-1]}: for (int {i} = {dice.pick(forms)})"

    def finish_loop(self, scope: Scope, lines: Lines) -> Lines:
        return self.protect(scope, lines) if self.dice.chance(0.35) else lines

    def counted_loop(self, scope: Scope) -> Lines:
        inner, header = self.loop_header(scope)
        body = self.block(inner)
        if self.dice.chance(0.6):
            update = self.element_update(inner)
            body = self.dice.one(update + body, body + update)
        if self.dice.chance(0.3) and (target := self.target(scope, "int")):
            # A second induction variable, or one that lags behind the first.
            body.append(
                f"{target} {self.dice.one('+= 1', '-= 3', '= ' + inner.counters[-1].name)};"
            )
        return self.finish_loop(scope, braced(header, body))

    def of_elements(self, scope: Scope, type: str, depth: int) -> str:
        def operand() -> str:
            arrays = scope.of_type(*(f"{element}[]" for element in NUMERIC))
            if not arrays or self.dice.chance(0.3):
                return self.leaf(scope, type)
            array = self.dice.pick(arrays + scope.of_type(f"{type}[]") * 3)
            return f"(({type}) {array.name}[{self.index(scope, array.name)}])"

        return lanewise(self.dice, type, depth, operand)

    def element_update(self, scope: Scope) -> Lines:
        """A store to an array, or a reduction of one."""
        dice = self.dice
        arrays = scope.of_type(*ARRAYS)
        if not arrays:
            return self.assignment(scope)
        array = dice.pick(arrays + [a for a in arrays if a.name == scope.counters[-1].array] * 2)
        type, element = array.type[:-2], f"{array.name}[{self.index(scope, array.name)}]"
        if type not in NUMERIC:
            store = [f"{element} = {self.expression(scope, type, 1)};"]
            return dice.one(store, observe([Variable(element, type)]))
        sums = [v for v in scope.of_type(type, "int", "long") if not v.is_final]
        if not sums or dice.chance(0.6):
            value = self.of_elements(scope, type, dice.between(0, 2))
            return [f"{element} {dice.one('=', '=', '+=')} {value};"]
        total = dice.pick(sums)
        name, value = total.name, self.of_elements(scope, total.type, dice.between(0, 1))
        extreme = f"= ({total.type}) Math.{dice.one('min', 'max')}({name}, {value})"
        forms = [f"+= {value}", f"+= {element}", f"-= {value}", f"*= {value}", extreme]
        return [f"{name} {dice.pick(forms)};"]

    def array_loop(self, scope: Scope) -> Lines:
        inner, header = self.loop_header(scope)
        self.cost += inner.repeats
        body = [
            line for _ in range(self.dice.one(1, 1, 2, 3)) for line in self.element_update(inner)
        ]
        return self.finish_loop(scope, braced(header, body))

    def extreme_loop(self, scope: Scope) -> Lines:
        """Counts at the end of its type's range, where it may wrap around."""
        dice = self.dice
        inner, i = self.enter_loop(scope)
        type = dice.one("int", "int", "int", "long", "byte", "short", "char")
        box = {"int": "Integer", "char": "Character"}.get(type, type.title())
        edge, on, back, test = dice.one(("MAX", "+", "-", "<"), ("MIN", "-", "+", ">"))
        edge, fuel = f"{box}.{edge}_VALUE", self.fresh_name("fuel")
        first = f"({type}) ({edge} {back} {dice.one('5', self.size(scope))})"
        bound = f"{edge} {back} {dice.one('0', '1', '(' + self.leaf(scope, 'int') + ' & 3)')}"
        step = dice.one(1, 1, 2, 3, 2**30)
        header = f"{type} {i} = {first}; {i} {test}{dice.one('', '=')} {bound}; {i} {on}= {step}"
        inner.variables.append(Variable(i, type, is_final=True))
        distance = f"{edge} - {i}" if on == "+" else f"{i} - {edge}"
        inner.counters.append(Counter(f"((int) ({distance}))", "", 0, 0))
        body = [f"if (++{fuel} > 20) break;", f"h += {i};", *self.element_update(inner)]
        loop = braced(f"{inner.loops[-1]}: for ({header})", body + self.block(inner, 1))
        return [f"int {fuel} = 0;", *self.finish_loop(scope, loop)]

    def other_loop(self, scope: Scope) -> Lines:
        dice = self.dice
        inner, i = self.enter_loop(scope)
        label, arrays = inner.loops[-1], scope.of_type(*ARRAYS)
        if arrays and dice.chance(0.3):
            array = dice.pick(arrays)
            inner.variables.append(Variable(i, array.type[:-2], is_final=True))
            return braced(f"{label}: for ({array.type[:-2]} {i} : {array.name})", self.block(inner))
        size = self.size(scope)
        for each in (scope, inner):
            each.variables.append(Variable(i, "int", is_final=True))
        inner.counters.append(Counter(i, "", 0, 0))
        body = self.element_update(inner) + self.block(inner, 2)
        if dice.chance(0.3):
            body += [f"if ({self.expression(inner, 'boolean', 1)}) {i}++;"]
        forms = [
            braced(f"{label}: do", body, f" while (++{i} < {size});"),
            braced(f"{label}: while (++{i} < {size})", body),
            braced(f"{label}: for (; {i} < {size}; {i} = {i} * 2 + 1)", body),
            braced(f"{label}: for (;; {i}++)", [f"if ({i} >= {size}) break;", *body]),
        ]
        return [f"int {i} = 0;", *self.finish_loop(scope, dice.pick(forms))]
