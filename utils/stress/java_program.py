"""A random Java program: a small class hierarchy, and methods that call earlier ones."""

from java_dispatch import Dispatch
from java_escapes import Escapes
from java_kernels import Kernel
from java_model import (
    BOXES,
    INTEGRAL,
    PRIMITIVES,
    Lines,
    Method,
    Scope,
    Variable,
    braced,
    checksum_of,
)
from java_statements import Statements, observe


def argument(type: str) -> str:
    """An expression that draws a value from `data`."""
    if type in INTEGRAL:
        return f"({type}) data.integer()"
    if type in ("float", "double"):
        return f"({type}) data.real()"
    if type in BOXES:
        return f"{type}.valueOf({argument(BOXES[type])})"
    if type[:-2] in PRIMITIVES:
        return f"data.fill(new {type[:-2]}[data.size()])"
    return {
        "boolean": "data.below(2) == 0",
        "size": "data.size()",
        "String": "data.string()",
        "int[][]": "data.fill(new int[data.size()][data.size()])",
        "I": "data.below(2) == 0 ? new C(1) : (I) x -> x + 1",
        "A": "data.share(object(data))",
        "Object": "data.below(4) == 0 ? data.string() : data.share(object(data))",
        "A[]": "objects(data)",
        "Object[]": "objects(data)",
    }[type]


def checksum_of_all(variables: list[Variable], depth: str) -> str:
    terms = [
        checksum_of(v.name if v.type in PRIMITIVES else f"{v.name}, {depth}", v.type)
        for v in variables
    ]
    return " + ".join(f"{2 * position + 3}L * {term}" for position, term in enumerate(terms))


FACTORIES = """\
static A object(Data data) {
  int x = (int) data.integer();
  A a = data.below(2) == 0 ? new A(x) : data.below(2) == 0 ? new B(x) : new C(x);
  a.next = data.below(4) == 0 ? a : new B(x + 1);
  return a;
}
static A[] objects(Data data) {
  A[] all = data.below(4) == 0 ? new B[data.size()] : new A[data.size()];
  for (int i = 0; i < all.length; i++) all[i] = all instanceof B[] ? new B(i) : object(data);
  return data.share(all);
}""".splitlines()


class JavaProgram(Statements):
    def __init__(self, name: str, seed: int) -> None:
        super().__init__(seed)
        self.name = name
        self.methods: list[Method] = []
        self.constants: list[Variable] = []
        self.members: dict[str, Lines] = {"A": [], "B": [], "C": [], "": []}

    def body(self, types: tuple[str, ...], result: str, size: int, has_this: bool) -> Lines:
        """The parameter list and statements of a method."""
        dice = self.dice
        scope = Scope(methods=[*self.methods], depth=0 if size > 2 else 2)
        for type in types:
            name = self.fresh_name("p")
            is_final = type == "size" or dice.chance(0.3)
            scope.variables.append(Variable(name, "int" if type == "size" else type, is_final))
            scope.sizes += [name] if type == "size" else []
        parameters = ", ".join(f"{v.type} {v.name}" for v in scope.variables)
        scope.variables += self.constants
        if has_this:
            scope.variables.append(Variable("((A) this)", "A", is_final=True))
        self.result = result
        lines = ["long h = 0;"]
        for _ in range(size // 2):
            lines += self.declaration(scope)
        for _ in range(size):
            if size > 2 and dice.chance(0.3):
                lines += self.protect(scope, self.block(scope, 2))
            else:
                lines += self.statement(scope)
        if size:
            lines += observe([v for v in scope.of_type(*PRIMITIVES) if dice.chance(0.8)])
            lines += observe(dice.some(scope.variables, size // 2))
        return braced(f"({parameters})", lines + self.return_statement(scope))

    def define(self, method: Method, owners: list[str], modifiers: str, size: int) -> None:
        self.cost = 1
        for owner in owners:
            head, *rest = self.body(method.parameters, method.result, size, has_this=bool(owner))
            self.members[owner] += [f"{modifiers} {method.result} {method.name}{head}", *rest]
        self.methods.append(method._replace(cost=self.cost))

    def define_helper(self) -> None:
        """A method that is small enough to inline."""
        dice = self.dice
        types = tuple(self.any_type() for _ in range(dice.between(1, 3)))
        name, size = self.fresh_name("m"), dice.one(0, 0, 1, 2)
        if dice.chance(0.4):
            self.define(Method(name, None, types, self.any_type()), [""], "static", size)
            return
        owners = ["A", *dice.some("BC", dice.between(0, 2))]
        modifiers = "synchronized" if dice.chance(0.05) else "public"
        self.define(Method(name, "A", types, self.any_type()), owners, modifiers, size)

    def define_recursion(self) -> None:
        scope = Scope([Variable("x", "int"), Variable("n", "int", is_final=True)])
        step, base = self.expression(scope, "int"), self.expression(scope, "int", 1)
        self.members[""] += [
            f"static int down(int n, int x) {{ return n <= 0 ? {base} : down(n - 1, {step}) + x; }}"
        ]
        self.methods.append(Method("down", None, ("size", "int"), "int", cost=20))

    def define_entry(self) -> Method:
        dice = self.dice
        types = ["size", "int", *self.arrays, *self.objects[:2], dice.pick(self.arrays)]
        types += dice.one([], ["A", "A"])
        types += [self.any_type() for _ in range(dice.one(0, 1, 2, 9))]
        method = Method(self.fresh_name("test"), None, tuple(dice.some(types, 99)), "long")
        self.define(method, [""], "static", dice.between(3, 5))
        return method

    def define_kernel(self, kernel: Kernel | Escapes | Dispatch) -> Method:
        name = self.fresh_name(type(kernel).__name__.lower())
        self.members[""] += kernel.generate(name)
        return Method(name, None, kernel.parameters, "long")

    def define_field(self, owner: str, modifiers: str) -> Variable:
        field = Variable(self.fresh_name("f"), self.any_type())
        modifiers += "volatile " if self.dice.chance(0.08) else ""
        # What A's fields hold must be made without making another A.
        is_plain = field.type.rstrip("[]") not in ("A", "I", "Object")
        is_set = field.type not in PRIMITIVES and (is_plain or owner != "A")
        value = f" = {self.creation(Scope(), field.type, 0)}" if is_set else ""
        self.members[owner].append(f"{modifiers}{field.type} {field.name}{value};")
        return field

    def define_constants(self) -> None:
        """Static final fields, and an initializer that a compiler could run ahead of time."""
        scope = Scope()
        for _ in range(self.dice.between(1, 3)):
            type = self.dice.pick(self.arrays + ["A", "I", *self.scalars[:3]])
            value = self.constant(type) if type in PRIMITIVES else self.creation(scope, type, 0)
            scope.variables.append(Variable(self.fresh_name("K"), type, is_final=True))
            self.members[""].append(f"static final {type} {scope.variables[-1].name} = {value};")
        self.constants = [*scope.variables]
        inner, header = self.loop_header(scope)
        loop = braced(header, self.element_update(inner))
        attempt = braced("try", loop, " catch (RuntimeException e) { h++; }")
        self.members[""] += braced("static", ["long h = 0;", *attempt, "trace = h;"])

    def define_lazy_class(self) -> Lines:
        """A class whose initializer runs in the middle of a test, and changes what that sees."""
        type = self.dice.pick(self.scalars)
        effects = ["trace = trace * 31 + 1;"]
        effects += [f"{v.name} = {self.leaf(Scope(), v.type)};" for v in self.statics]
        effects += ["if (escaped != null) escaped.id++;"]
        value = self.expression(Scope(), type) if self.dice.chance(0.9) else None
        if value is None:
            effects += ["if (trace != 0) throw new IllegalStateException();"]
        field = f"static {type} value = {value or self.constant(type)};"
        self.statics.append(Variable("Lazy.value", type))
        return braced("static class Lazy", [field, *braced("static", effects)])

    def hierarchy(self) -> Lines:
        scope = Scope([Variable("x", "int")])
        lines = ["interface I { int apply(int x); }"]
        parent = self.dice.one("A", "B")
        heads = {
            "A": "class A implements Hashed",
            "B": "class B extends A",
            "C": f"{self.dice.one('', 'final ')}class C extends {parent} implements I",
        }
        # An object that refers to itself is harder to optimize away.
        first = self.dice.one("id = x;", "id = x;", "id = x; next = this;") + " key = x * 3;"
        self.statics = []
        for tag, (name, head) in enumerate(heads.items()):
            fields = [f for f in self.dice.some(self.fields, 2) if f.type in PRIMITIVES]
            stores = [f"{f.name} = {self.leaf(scope, f.type)};" for f in fields]
            constructor = braced(f"{name}(int x)", ["super(x);" if tag else first, *stores])
            state = "super.hash(depth) + 1" if tag else checksum_of_all(self.fields, "depth")
            digest = f"public long hash(int depth) {{ return {state} + {tag}; }}"
            lines += braced(f"static {head}", [*self.members[name], *constructor, digest])
        return lines

    def generate(self) -> str:
        dice = self.dice
        self.members["A"] += ["final int key;", "int id;", "A next;"]
        self.members[""] += ["static long trace;", "static A escaped = new B(1);"]
        own = [self.define_field("A", "") for _ in range(dice.between(2, 4))]
        statics = [self.define_field("", "static ") for _ in range(dice.between(1, 3))]
        statics.append(Variable("escaped", "A"))
        self.fields = [Variable("id", "int"), Variable("next", "A"), *own]
        self.statics = [*statics]
        if dice.chance(0.3):
            self.define_constants()
        lazy = self.define_lazy_class() if dice.chance(0.3) else []

        self.define_helper()
        self.lambda_callees = [*self.methods]
        self.define(Method("apply", "I", ("int",), "int"), ["C"], "public", dice.between(0, 1))
        if dice.chance(0.15):
            self.define_recursion()
        for _ in range(dice.between(0, 2)):
            self.define_helper()
        entries = [self.define_entry() for _ in range(2)]
        entries += [self.define_kernel(Kernel(dice, self.constant)) for _ in range(2)]
        entries.append(self.define_kernel(Escapes(dice) if dice.chance(0.7) else Dispatch(dice)))

        cases = [
            f"if (entry == {number}) h = {m.name}({', '.join(map(argument, m.parameters))});"
            for number, m in enumerate(entries)
        ]
        total = f"return h * 31 + trace + {checksum_of_all(statics + self.constants, '2')};"
        lines = [
            *self.hierarchy(),
            *lazy,
            *self.members[""],
            *FACTORIES,
            f"public int entries() {{ return {len(entries)}; }}",
            *braced("public long call(int entry, Data data)", ["long h = 0;", *cases, total]),
        ]
        return "\n".join(braced(f"public class {self.name} implements Subject", lines)) + "\n"
