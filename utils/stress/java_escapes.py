"""Methods that hold little but short-lived objects, which escape on some paths only."""

from dice import Dice
from java_model import Lines, braced, checksum_of

FIELDS = {"x": "int", "y": "long", "z": "double", "b": "byte"}
LOCALS = "pqr"
MOST_DEPTH = 3

MEMBERS = """\
static class P implements Hashed {
  final int key;
  int x;
  long y;
  double z;
  byte b;
  P link;
  P(int x) { this.x = x; key = x ^ 9; }
  P plus(P other) { P sum = new P(x + other.x); sum.y = y - other.y; return sum; }
  public long hash(int depth) { return x + 3 * y + Data.of(z) + 5 * b + 7 * Data.of(link, depth); }
}
static final class Q extends P {
  Q(int x, P link) { super(x); this.link = link; }
  P plus(P other) { return other; }
}
static final class Carrier extends RuntimeException {
  final P load;
  Carrier(P load) { super(null, null, false, false); this.load = load; }
}
static P kept = new P(1);
static int[] keptInts = {1, 2, 3};
static int visit(P p, int depth) {
  return p == null || depth <= 0 ? kept.x++ : visit(p.link, depth - 1) + p.x++;
}""".splitlines()


class Escapes:
    """The locals `p`, `q` and `r` are never null. `t` and `u` are small arrays."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.parameters = ("size", "int", "int[]")
        self.counters: list[str] = []
        self.depth = 0

    def local(self) -> str:
        return self.dice.pick("ppp" + LOCALS * 2)

    def number(self) -> str:
        usual = ("k", "n", "(int) h", "7", f"{self.local()}.x", f"{self.local()}.key")
        return self.dice.one(*usual, *self.counters * 2)

    def condition(self) -> str:
        dice = self.dice
        counter = dice.pick(self.counters or ["n"])
        return dice.one(
            *[f"({self.number()} & {dice.one(1, 3, 7)}) == 1"] * 4,
            *(f"{counter} == 2", f"{counter} > 3", f"{self.number()} < {self.number()}"),
            f"{self.local()} {dice.one('==', '!=')} {dice.one(self.local(), 'kept', 'u[0]')}",
            dice.one(f"{self.local()} instanceof Q", f"{self.local()}.link == null"),
        )

    def creation(self) -> str:
        plain, linked = f"new P({self.number()})", f"new Q({self.number()}, {self.local()})"
        return self.dice.one(plain, plain, plain, linked, f"{self.local()}.plus({self.local()})")

    def renew(self) -> Lines:
        value = self.dice.one(*[f"{self.local()} = {self.creation()}"] * 4, "t = new int[3]")
        return [f"{value};"]

    def merge(self) -> Lines:
        first, second = (self.dice.one(self.local(), self.creation(), "kept") for _ in range(2))
        chosen = self.dice.one(self.local(), f"{self.condition()} ? {first} : {second}")
        return [f"{self.local()} = {chosen};"]

    def link(self) -> Lines:
        dice = self.dice
        place = dice.one(*[f"{self.local()}.link"] * 3, "u[0]", "u[1]")
        if dice.chance(0.4):
            return [f"if ({place} != null) {self.local()} = {place};"]
        return [f"{place} = {dice.one(self.local(), self.local(), self.creation(), 'null')};"]

    def place(self) -> tuple[str, str]:
        """A place for a number, and its type."""
        dice = self.dice
        if dice.chance(0.2):
            index = dice.one("0", "1", "2", "0", "1", "2", f"{self.number()} & 1")
            return f"{dice.one('t', 't', 't', 'keptInts')}[{index}]", "int"
        field = dice.one("x", "x", *FIELDS)
        return f"{dice.one(*[self.local()] * 5, 'kept')}.{field}", FIELDS[field]

    def write(self) -> Lines:
        place, type = self.place()
        return [f"{place} {self.dice.one('=', '+=')} ({type}) ({self.number()} + 100);"]

    def read(self) -> Lines:
        return [f"h = h * 31 + {checksum_of(*self.place())};"]

    def use_library(self) -> Lines:
        number = self.number()
        return [
            self.dice.one(
                *(f"box += {number};", f"box = {number} & 63;", "h += box;", "h += Data.of(box);"),
                f'h += ("#" + {number} + (char) ({number} & 511) + box).hashCode();',
                f"text.append({self.dice.one(number, 'h', '(char) k', '(h < 0)')});",
                "h += text.length();",
                f"text = new StringBuilder().append({number});",
            )
        ]

    def escape(self) -> Lines:
        name = self.local()
        way = self.dice.one(
            *[f"kept = {name};", f"h += visit({name}, n & 3);"] * 3,
            *(f"kept.link = {name};", "keptInts = t;", "h += Data.of(u);", "h += Data.of(t);"),
            "h += text.toString().hashCode();",
            f"return h + Data.of({name}, 3);",
            f"throw new Carrier({name});",
            *(["break;", "continue;"] if self.counters else []),
        )
        return [f"if ({self.condition()}) {way}"]

    def may_throw(self) -> Lines:
        number = self.number()
        risks = (f"a[{number} & 7]", f"100 / ({number} & 7)", f"{self.local()}.link.x")
        return [f"h += {self.dice.one(*risks, f't[{number} & 3]')};"]

    def branch(self) -> Lines:
        lines = braced(f"if ({self.condition()})", self.block(3))
        return lines + (braced("else", self.block(3)) if self.dice.chance(0.5) else [])

    def loop(self) -> Lines:
        i = f"i{len(self.counters)}"
        bound = self.dice.one("2", "4", "(n & 7)", "(k & 3)" if self.counters else "n")
        self.counters.append(i)
        body = self.block(5)
        self.counters.pop()
        return braced(f"for (int {i} = 0; {i} < {bound}; {i}++)", body)

    def attempt(self) -> Lines:
        lines, e = braced("try", self.block(3) + self.may_throw()), f"e{self.depth}"
        if self.dice.chance(0.5):
            lines += braced(f"catch (Carrier {e})", [f"{self.local()} = {e}.load;"])
        if self.dice.chance(0.15):
            return lines + braced("finally", self.write())
        return lines + braced(f"catch (RuntimeException {e})", self.block(2))

    def lock(self) -> Lines:
        return braced(f"synchronized ({self.local()})", self.block(2))

    def block(self, most: int) -> Lines:
        rules = [(4, self.renew), (2, self.merge), (2, self.link), (6, self.write), (6, self.read)]
        rules += [(4, self.escape), (1, self.use_library)]
        self.depth += 1
        if self.depth < MOST_DEPTH:
            rules += [(3, self.branch), (3, self.loop), (2, self.attempt), (1, self.lock)]
        lines = []
        for _ in range(self.dice.between((most + 1) // 2, most)):
            lines += self.dice.rule(*rules)()
        self.depth -= 1
        return lines

    def generate(self, name: str) -> Lines:
        lines = [
            "long h = 0;",
            f"P p = new P(k), q = {self.dice.one('new P(n)', 'new Q(n, p)', 'p')}, r = new P(3);",
            "int[] t = {k, n, 0};",
            "P[] u = new P[2];",
            "Integer box = k;",
            "StringBuilder text = new StringBuilder();",
            *self.block(8),
            *(line for _ in range(3) for line in self.read()),
            "return h + Data.of(kept, 3) + Data.of(keptInts);",
        ]
        return MEMBERS + braced(f"static long {name}(int n, int k, int[] a)", lines)
