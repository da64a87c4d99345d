#!/usr/bin/env python3
"""Checks our dex reader against Android's dexdump.

Usage: compare-with-dexdump.py DEX-INSPECT FILE...

Rewrites `dexdump -d` as `dex-inspect --code` and compares the two: members,
static values, instructions, tries, lines and locals.
"""

import collections
import difflib
import itertools
import re
import subprocess
import sys
from collections.abc import Iterator

ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}


def run(*command: str) -> str:
    # Latin-1 keeps the bytes, which are MUTF-8.
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return output.decode("latin-1")


def convert_instruction(pc: int, text: str) -> str:
    if text.startswith("goto/32 #"):
        return f"goto/32 ->{(pc + int(text[9:], 16)) % 2**32}"
    if size := re.fullmatch(r"\S+-data \((\d+) units\)", text):
        return f"payload {size[1]}"
    mnemonic, _, operands = text.partition(" ")
    registers = re.match(r"\{.*?\}|(v\d+(, |$))*", operands)
    assert registers
    words = [mnemonic, *re.findall(r"v\d+", registers[0])]
    rest, _, comment = operands[registers.end() :].rpartition(" // ")
    if "@" in comment:
        words += [f"@{int(index, 16)}" for index in re.findall(r"@(\w+)", comment)]
    elif rest.startswith(("#int", "#long")):
        words.append(f"#{rest.split()[1]}")
    elif rest.startswith("#"):
        bits = bytes.fromhex(comment[1:])
        words.append(f"#{int.from_bytes(bits, 'big', signed=True)}")
    elif rest:
        words.append(f"->{int(rest, 16)}")
    return " ".join(words)


def convert_value(text: str) -> str:
    if not text.startswith('"'):
        return text
    string = re.sub(r"\\(.)", lambda m: ESCAPES.get(m[1], m[1]), text[1:-1])
    return "string " + string.encode("latin-1").hex().upper()


def convert_dexdump(dump: str) -> Iterator[str]:
    # A string constant is printed raw, and may span lines.
    dump = re.sub(
        r'(\|\w+: const-string\S* v\d+, )".*?"( // string@\w+\n)', r"\1\2", dump, flags=re.S
    )
    seen: dict[str, str] = {}
    for line in dump.split("\n"):
        if match := re.match(r"[0-9a-f]{6,}: [^|]*\|([0-9a-f]+): (.*)", line):
            pc = int(match[1], 16)
            yield f"  {pc}: {convert_instruction(pc, match[2])}"
        elif match := re.fullmatch(r" +0x(\w+) line=(-?\d+)", line):
            yield f"  line {int(match[1], 16)} {int(match[2]) % 2**32}"
        elif match := re.fullmatch(r" +0x(\w+) - 0x(\w+)(?: reg=(.*))?", line):
            start, end = int(match[1], 16), int(match[2], 16)
            if not match[3]:
                yield f"  try {start} {end}"
            elif start != end:
                yield f"  local {start} {end} v{match[3].replace('(null)', '')}"
        elif match := re.fullmatch(r" {10}(.*) -> 0x(\w+)", line):
            yield f"  catch {match[1]} {int(match[2], 16)}"
        elif match := re.fullmatch(r" +(\S.*?) *: (.*)", line):
            key, value = match.groups()
            seen[key] = value.strip("'")
            if key == "Access flags":
                yield f"class {seen['Class descriptor']} {int(value.split()[0], 16)}"
            elif key == "Superclass":
                yield f"extends {seen[key]}"
            elif key.startswith("#") and value.startswith("'"):
                yield f"implements {seen[key]}"
            elif key == "access":
                yield f"member {seen['name']} {seen['type']} {int(value.split()[0], 16)}"
            elif key == "value":
                yield f"  value {convert_value(value)}"
            elif key == "outs":
                yield f"  frame {seen['registers']} {seen['ins']} {value}"


def get_kind(line: str) -> str:
    word = line.split()[0]
    return "instruction" if word.endswith(":") else word


def sort_locals(lines: Iterator[str]) -> list[str]:
    """dexdump lists a local when it ends, and we when it starts."""
    groups = itertools.groupby(lines, lambda line: line.startswith("  local "))
    return [
        line for are_locals, group in groups for line in (sorted(group) if are_locals else group)
    ]


def compare(inspect: str, path: str) -> bool:
    # Without -j, dexdump refuses static values that are narrower than their fields.
    theirs = sort_locals(convert_dexdump(run("dexdump", "-d", "-j", path)))
    only_ours = ("dex ", "main-class ", "resource ", "call-site ", "    contents")
    listing = run(inspect, "--code", path).split("\n")[:-1]
    ours = sort_locals(line for line in listing if not line.startswith(only_ours))
    if ours == theirs:
        counts = collections.Counter(map(get_kind, ours))
        print(f"{path}: same:", ", ".join(f"{counts[kind]} {kind}" for kind in sorted(counts)))
        return True
    pairs = enumerate(itertools.zip_longest(theirs, ours))
    first = next(index for index, (left, right) in pairs if left != right)
    window = slice(max(first - 10, 0), first + 10)
    print(
        *difflib.unified_diff(theirs[window], ours[window], "dexdump", path, lineterm=""), sep="\n"
    )
    return False


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    sys.exit(not all([compare(sys.argv[1], path) for path in sys.argv[2:]]))
