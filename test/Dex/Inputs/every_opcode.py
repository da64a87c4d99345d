"""Prints a smali class that uses each opcode of the Opcodes.def it is given."""

import re
import sys

HANDLE = "invoke-static@LEvery;->run()V"
INDEXES = {
    "String": '"text"',
    "Type": "[I",
    "Proto": "(IJ)V",
    "Field": "LEvery;->field:I",
    "Method": "LEvery;->run()V",
    "CallSite": 'site("name", ()V, 1, "two")@LEvery;->run()V',
    "MethodHandle": HANDLE,
}
# `@` stands for the index. The numbers make any mix-up of bits show.
OPERANDS = {
    "10t": ":here",
    "10x": "",
    "11n": "v9, -7",
    "11x": "v200",
    "12x": "v9, v14",
    "20t": ":start",
    "21c": "v200, @",
    "21h": "v200, -0x7f010000",
    "21s": "v200, -300",
    "21t": "v200, :start",
    "22b": "v200, v129, -100",
    "22c": "v9, v14, @",
    "22s": "v9, v14, -300",
    "22t": "v9, v14, :start",
    "22x": "v200, v40000",
    "23x": "v200, v129, v250",
    "30t": ":start",
    "31c": "v200, @",
    "31i": "v200, -100000",
    "31t": "v200, :MNEMONIC",
    "32x": "v40000, v50000",
    "35c": "{v9, v1, v14, v3, v12}, @",
    "3rc": "{v40000 .. v40006}, @",
    "45cc": "{v9, v1, v14}, @, (IJ)V",
    "4rcc": "{v40000 .. v40006}, @, (IJ)V",
    "51l": "v200, -0x123456789abcdefL",
}

print(".class LEvery;\n.super Ljava/lang/Object;")
print(".method static run()V\n.registers 60000\n:start")
with open(sys.argv[1]) as table:
    rows = re.findall(r'\(0x\w+, \w+, "(.*)", F(\w+), (\w+),', table.read())
for mnemonic, form, index in rows:
    operands = OPERANDS[form].replace("@", INDEXES.get(index, ""))
    if mnemonic == "const-wide/high16":
        operands += "00000000L"
    if form == "10t":
        print(":here\nnop")
    print(mnemonic, operands.replace("MNEMONIC", mnemonic))
print("""
:fill-array-data
.array-data 1
  1 2 -1
.end array-data
:packed-switch
.packed-switch -1
  :start :start
.end packed-switch
:sparse-switch
.sparse-switch
  -100000 -> :start
  7 -> :start
.end sparse-switch
.end method""")
