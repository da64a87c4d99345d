"""Usage: make_files.py SAMPLE.dex FOLDER. Derives odd and broken inputs."""

import io
import os
import struct
import sys
import zipfile
import zlib

# Offsets in the header.
FILE_SIZE, HEADER_SIZE, ENDIAN, MAP = 0x20, 0x24, 0x28, 0x34
STRINGS, TYPES, METHODS, CLASSES = 0x38, 0x40, 0x58, 0x60


def word(data: bytes, offset: int) -> int:
    return struct.unpack_from("<I", data, offset)[0]


def patch(data: bytes, offset: int, new: bytes | int) -> bytes:
    new = struct.pack("<I", new) if isinstance(new, int) else new
    return data[:offset] + new + data[offset + len(new) :]


def seal(data: bytes) -> bytes:
    """Repairs the size and the checksum."""
    data = patch(data, FILE_SIZE, len(data))
    return patch(data, 8, zlib.adler32(data[12:]))


def archive(entries: dict[str, bytes], comment: bytes = b"") -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as jar:
        for name, contents in entries.items():
            jar.writestr(name, contents)
        jar.comment = comment
    return stream.getvalue()


def make_container(dex: bytes) -> bytes:
    """Version 041: two headers with one class each, sharing all other tables."""
    # The longer header takes the place of the string table, which moves.
    strings = word(dex, STRINGS + 4)
    first = patch(dex, STRINGS + 4, len(dex)) + dex[strings : strings + 4 * word(dex, STRINGS)]
    first = patch(patch(patch(first, 4, b"041"), HEADER_SIZE, 0x78), CLASSES, 1)
    first = patch(first, 0x70, struct.pack("<II", len(first) + 0x78, 0))
    second = patch(first[:0x78], CLASSES + 4, word(dex, CLASSES + 4) + 32)
    return seal(first) + seal(patch(second, 0x74, len(first)))


def add_signing_block(apk: bytes) -> bytes:
    """The block lies between the entries and the central directory."""
    start = word(apk, len(apk) - 6)
    size = struct.pack("<Q", 64)
    block = size + bytes(40) + size + b"APK Sig Block 42"
    apk = apk[:start] + block + apk[start:]
    return patch(apk, len(apk) - 6, start + len(block))


def make_files(dex: bytes) -> dict[str, bytes]:
    classes = word(dex, CLASSES + 4)
    sample = next(at for at in (classes, classes + 32) if word(dex, at + 24))
    code = dex.index(struct.pack("<4H", 5, 3, 0, 2))
    tries = code + 16 + (word(dex, code + 12) + 1) // 2 * 4
    apk = archive({"classes.dex": dex})
    directory = word(apk, len(apk) - 6)

    def with_values(values: bytes) -> bytes:
        return seal(patch(dex, sample + 28, len(dex)) + values)

    def with_code(registers: int, units: list[int]) -> bytes:
        """Moves the method's code to the end. Either offset takes two bytes of LEB128."""
        old, new = (bytes([offset & 127 | 128, offset >> 7]) for offset in (code, len(dex)))
        item = struct.pack(f"<4H2I{len(units)}H", registers, 3, 0, 0, 0, len(units), *units)
        return seal(patch(dex, dex.index(old, word(dex, sample + 24)), new) + item)

    switches = [unit for left in range(300, 0, -1) for unit in (0x2B, 3 * left, 0)]
    files = {
        "spaces.dex": seal(patch(dex, 4, b"040").replace(b"with_space", b"with space")),
        "container.dex": make_container(dex),
        "multi.apk": archive({f"classes{n if n > 1 else ''}.dex": dex for n in range(17, 0, -1)}),
        "signed.apk": add_signing_block(apk),
        "comment.jar": archive(
            {
                "z/data.txt": b"12345",
                "z/": b"",
                "Old.class": b"",
                "classes.dex": dex,
                "META-INF/MANIFEST.MF": b"A: b\r\nMain-Class: com.exa\r\n mple.Main\r\n"
                b"\r\nMain-Class: No\r\n",
            },
            b"a comment",
        ),
        "empty.dex": b"",
        "text.dex": b"hello",
        "compact.dex": patch(dex, 0, b"cdex001"),
        "version.dex": patch(dex, 4, b"042"),
        "short.dex": dex[:50],
        "truncated.dex": dex[:500],
        "truncated-container.dex": make_container(dex)[:-0x78],
        "checksum.dex": patch(dex, 200, b"\xff\xfe"),
        "table.dex": seal(patch(dex, METHODS, 1 << 24)),
        "map.dex": seal(patch(dex, MAP, 0xFFFFFFFC)),
        "string.dex": seal(dex.replace(b"divisor", b"divi\xffor")),
        "descriptor.dex": seal(dex.replace(b"LTag;", b"LT.g;")),
        "index.dex": seal(patch(dex, sample + 8, 9999)),
        "code.dex": seal(patch(dex, code + 12, 1 << 20)),
        "try.dex": seal(patch(dex, tries, 1000)),
        "value.dex": with_values(b"\x01\x17\x00"),
        "nesting.dex": with_values(b"\x01" + b"\x1c\x01" * 100000 + b"\x1e"),
        "long.dex": with_code(5, [0] * (2**22 + 1)),
        "shared-table.dex": with_code(5, switches + [0x100, 10000, 0, 0] + [3, 0] * 10000),
        "registers.dex": with_code(65535, [0x0128] * 600),
        "safepoints.dex": with_code(65535, [0x001D] * 3000),
        "no-dex.apk": archive({"AndroidManifest.xml": b""}),
        "classes.jar": archive({"Main.class": b"\xca\xfe\xba\xbe"}),
        "truncated.apk": apk[:-30],
        "crc.apk": patch(patch(apk, 14, 1), directory + 16, 1),
        "bomb.apk": patch(apk, directory + 24, 0x7FFFFFFF),
        "inner.apk": archive({"classes.dex": dex, "classes2.dex": dex[:500]}),
    }
    # Python writes zip64 records only past these limits.
    zipfile.ZIP64_LIMIT = zipfile.ZIP_FILECOUNT_LIMIT = 0
    return files | {"zip64.jar": archive({"classes.dex": dex})}


if __name__ == "__main__":
    os.makedirs(sys.argv[2], exist_ok=True)
    with open(sys.argv[1], "rb") as source:
        for name, contents in make_files(source.read()).items():
            with open(os.path.join(sys.argv[2], name), "wb") as output:
                output.write(contents)
