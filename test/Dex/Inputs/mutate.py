"""Usage: mutate.py SAMPLE.dex SCRATCH COUNT. No damage may crash the reader."""

import random
import subprocess
import sys

from make_files import patch, seal

with open(sys.argv[1], "rb") as source:
    original = source.read()
refused = 0
for seed in range(int(sys.argv[3])):
    generator = random.Random(seed)
    value = generator.choice([0, 1, 0x7F, 0x80, 0xFF, generator.randrange(256)])
    damage = bytes([value]) * generator.choice([1, 1, 2, 4])
    with open(sys.argv[2], "wb") as scratch:
        scratch.write(seal(patch(original, generator.randrange(36, len(original) - 4), damage)))
    command = ["dex-inspect", "--code", "--classes", sys.argv[2]]
    result = subprocess.run(command, capture_output=True, timeout=60)
    if (result.returncode, result.stderr.count(b"\n")) not in [(0, 0), (1, 1)]:
        sys.exit(f"seed {seed}: status {result.returncode}: {result.stderr!r}")
    refused += result.returncode
print(f"{refused} refused, {int(sys.argv[3]) - refused} accepted")
