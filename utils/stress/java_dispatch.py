"""Calls through an interface that few classes implement, some of them out of plain sight."""

from dice import Dice
from java_model import Lines, braced

PROXY = (
    "(Op) java.lang.reflect.Proxy.newProxyInstance(Op.class.getClassLoader(), "
    "new Class<?>[] {Op.class}, (proxy, method, values) -> (Integer) values[0] + 11)"
)
REFLECT = """\
static Op reflect(String name) {
  try {
    return (Op) Class.forName(Op.class.getName() + name).getDeclaredConstructor().newInstance();
  } catch (ReflectiveOperationException e) {
    throw new AssertionError(e);
  }
}""".splitlines()


class Dispatch:
    """The classes `Op0`, `Op1` and so on implement `Op`, directly, by `Base` or by one another."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.parameters = ("size", "int")
        self.classes = [f"Op{number}" for number in range(dice.one(1, 1, 2, 2, 3, 4))]

    def method(self, name: str, *others: str) -> str:
        number = self.dice.between(2, 9)
        forms = (f"x * {number}", f"state += x ^ {number}", str(number), f"{number} / (x & 31)")
        return f"public int {name}(int x) {{ return {self.dice.one(*forms, *others)}; }}"

    def hierarchy(self) -> Lines:
        dice = self.dice
        default = "default int twice(int x) { return once(once(x)); }"
        lines = braced("interface Op", ["int once(int x);", default])
        base = [self.method("twice", "once(x) + 1")] if dice.chance(0.5) else []
        lines += braced("abstract static class Base implements Op", ["int state;", *base])
        for position, name in enumerate(self.classes):
            parent = dice.one(None, "Base", *self.classes[:position])
            members = [] if parent else ["int state;"]
            if parent not in self.classes:
                members.append(self.method("once"))
            elif dice.chance(0.6):
                members.append(self.method("once", "super.once(x) - 1"))
            members += [self.method("twice", "once(x + 1)")] if dice.chance(0.3) else []
            head = f"extends {parent}" if parent else "implements Op"
            lines += braced(f"static class {name} {head}", members)
        return lines

    def factory(self) -> Lines:
        """Favours one receiver. Some classes are never instantiated."""
        dice = self.dice
        used = dice.some(self.classes, dice.between(1, 4))
        usual, *rare = (dice.one(*[f"new {n}()"] * 4, f'reflect("{n[2:]}")') for n in used)
        rare += dice.one([], [], [], ["x -> x - k"], [PROXY], ["null"])
        lines = [f"if ((k & {dice.one(3, 7, 15)}) == {n}) return {v};" for n, v in enumerate(rare)]
        lines = braced("static Op make(int k)", [*lines, f"return {usual};"])
        return lines + (REFLECT if any("reflect(" in line for line in lines) else [])

    def use(self) -> str:
        dice = self.dice
        receiver = dice.one("op", "op", "ops[i & 3]", "ops[i & 3]", "make(i)", "current")
        tested, method = dice.one("Base", *self.classes), dice.one("once", "once", "twice")
        call = f"{method}({dice.one('i', 'k', '(int) h')} | {dice.one(0, 1, 1, 1)})"
        return dice.one(
            *[f"h = h * 31 + {receiver}.{call};"] * 5,
            f"if ({receiver} instanceof {tested}) h += (({tested}) {receiver}).{call};",
            f"if (i == 9) h += (({tested}) {receiver}).state;",
            f"if ((h & 7) == 0) {dice.one('op', 'current')} = {receiver};",
        )

    def generate(self, name: str) -> Lines:
        body = [self.use() for _ in range(self.dice.between(2, 4))]
        if self.dice.chance(0.3):
            body = braced("try", body, " catch (RuntimeException e) { h++; }")
        lines = [
            "long h = 0;",
            "Op op = make(k);",
            "Op[] ops = {make(n), make(k + 1), op, current};",
            *braced("for (int i = 0; i < n; i++)", body),
            "return h;",
        ]
        return [
            *self.hierarchy(),
            *self.factory(),
            "static Op current = make(15);",
            *braced(f"static long {name}(int n, int k)", lines),
        ]
