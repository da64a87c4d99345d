"""patch-dex.py FILE OLD=NEW...: replaces bytes, given in hexadecimal, in place."""

import hashlib
import pathlib
import sys
import zlib

path = pathlib.Path(sys.argv[1])
data = bytearray(path.read_bytes())
for replacement in sys.argv[2:]:
    old, new = map(bytes.fromhex, replacement.split("="))
    assert data.count(old) == 1 and len(old) == len(new), replacement
    data = data.replace(old, new)
data[12:32] = hashlib.sha1(data[32:]).digest()
data[8:12] = zlib.adler32(data[12:]).to_bytes(4, "little")
path.write_bytes(data)
