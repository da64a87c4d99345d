"""lit's configuration. docs/testing.md describes the features and substitutions."""

import os
import shutil
import subprocess

import lit.formats

config.name = "dexmlir"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".smali", ".java", ".test"]
config.excludes = ["Inputs"]
config.recursiveExpansionLimit = 3
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["CXX"] = config.cxx
config.environment["HOME"] = os.environ.get("HOME", config.test_exec_root)

# With `--param aarch64`, which check-dexmlir gives where it can, programs also run under qemu.
targets = "x86_64"
if "aarch64" in lit_config.params:
    if not shutil.which("qemu-aarch64"):
        lit_config.fatal("qemu-aarch64 is missing; install qemu-user")
    targets += ",aarch64"
    config.available_features.add("aarch64")

agree = f"python3 %source/test/Inputs/agree.py --jdk %jdk --scratch %t.agree --targets {targets}"
config.substitutions.append(("%agree", agree))
config.substitutions.append(("%run-page", "python3 %source/test/Docs/Inputs/run_page.py %t"))
config.substitutions.append(("%targets", targets))
config.substitutions.append(("%build", config.build_dir))
config.substitutions.append(("%source", config.source_dir))
config.substitutions.append(("%support", os.path.join(config.build_dir, "lib/dexmlir")))
config.substitutions.insert(0, ("%builder-jars", config.builder_jars))
config.substitutions.insert(0, ("%builder-jars", config.builder_jars))
config.substitutions.append(("%jdk", os.path.join(config.build_dir, "lib/dexmlir/jdk")))

if config.sanitizers:
    config.available_features.add("sanitizers")
if config.has_core_library:
    config.available_features.add("core")
for program in ("smali", "dexdump", "dot", "dpkg-shlibdeps", "gdb", "pkg-config", "qemu-x86_64"):
    if shutil.which(program):
        config.available_features.add(program)

# A container may have perf but forbid its use.
probe = ["perf", "record", "-qN", "-e", "cpu-clock:u", "--call-graph=dwarf,2048", "-o-", "true"]
if shutil.which("perf") and subprocess.run(probe, capture_output=True).returncode == 0:
    config.available_features.add("perf")
