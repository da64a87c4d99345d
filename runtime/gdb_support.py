"""Makes gdb at home in a compiled program: `gdb -x gdb.py PROGRAM`."""

import gdb  # type: ignore[import-untyped]


class StringPrinter:
    """Shows a reference to a String as its text."""

    def __init__(self, reference: gdb.Value) -> None:
        self.reference = reference

    def to_string(self) -> str:
        array = self.reference["value"]
        data = array["data"]
        text = bytes(gdb.selected_inferior().read_memory(data.address, int(array["length"])))
        return text.decode("utf-16-le" if self.reference["coder"] else "latin-1", "replace")

    def display_hint(self) -> str:
        return "string"


def find_printer(value: gdb.Value) -> StringPrinter | None:
    is_string = (
        value.type.code == gdb.TYPE_CODE_PTR and value.type.target().name == "java.lang.String"
    )
    return StringPrinter(value) if is_string and not value.is_optimized_out and value else None


gdb.pretty_printers.append(find_printer)
# Null checks, suspend checks and stack checks fault by design. Any other fault is reported.
gdb.execute("handle SIGSEGV nostop noprint pass")
