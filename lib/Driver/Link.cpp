//===- Link.cpp - From objects and C libraries to a program ---------------===//

#include "dexmlir/Driver/Link.h"

#include "dexmlir/ABI/Linking.h"
#include "dexmlir/ABI/Metadata.h"
#include "dexmlir/Driver/Toolchain.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace dexmlir;

/// A damaged file has none, and the linker will say what is wrong with it.
static bool hasSection(StringRef bytes, StringRef name) {
  using llvm::expectedToOptional;
  auto file = expectedToOptional(llvm::object::ELF64LEFile::create(bytes));
  auto sections = file ? expectedToOptional(file->sections()) : std::nullopt;
  return sections && llvm::any_of(*sections, [&](const auto &section) {
           return expectedToOptional(file->getSectionName(section)) == name;
         });
}

std::optional<LinkInput> LinkInput::identify(StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  StringRef bytes = buffer ? (*buffer)->getBuffer() : "";
  llvm::SmallString<128> absolute = path;
  (void)llvm::sys::fs::make_absolute(absolute);
  LinkInput input = {std::string(absolute), DexObject};

  llvm::file_magic magic = llvm::identify_magic(bytes);
  if (magic == llvm::file_magic::archive)
    input.kind = Archive;
  else if (magic == llvm::file_magic::elf_shared_object)
    input.kind = SharedLibrary;
  else if (!bytes.starts_with(llvm::ELF::ElfMagic))
    return std::nullopt;
  else if (!hasSection(bytes, DEXMLIR_SPELL(DEXMLIR_IMAGE_SECTION)))
    input.kind = CObject;
  if (input.kind == DexObject) {
    input.callsC = hasSection(bytes, abi::kJniSection);
    input.mayHaveDebugInfo = hasSection(bytes, ".debug_info");
  }
  return input;
}

StringRef LinkInput::getLibraryName() const {
  StringRef name = llvm::sys::path::filename(path);
  name.consume_front("lib");
  return kind == SharedLibrary ? name.rsplit(".so").first
                               : name.rsplit('.').first;
}

static void addInput(SmallVectorImpl<StringRef> &command,
                     const LinkInput &input) {
  // Nothing refers to a native method's function until the program runs.
  if (input.kind == LinkInput::Archive)
    command.append(
        {"-Wl,--whole-archive", input.path, "-Wl,--no-whole-archive"});
  else if (input.kind == LinkInput::SharedLibrary)
    command.append({"-Wl,--no-as-needed", input.path, "-Xlinker", "-rpath",
                    "-Xlinker", llvm::sys::path::parent_path(input.path)});
  else
    command.push_back(input.path);
}

Error dexmlir::linkProgram(ArrayRef<LinkInput> inputs, StringRef architecture,
                           Linkage linkage, StringRef output) {
  auto getPath = [&](StringRef name) {
    return getSupportPath(architecture + "/" + name);
  };
  std::string core = getPath("core.o"), runtime = getPath("libdexrt.a");
  for (StringRef path : {StringRef(core), StringRef(runtime)})
    if (!llvm::sys::fs::exists(path))
      return llvm::createStringError("cannot link without " + path +
                                     ", which has not been built");

  std::string driver = getSupportPath("c++");
  SmallVector<StringRef> command = {driver, "-o", output};
  bool isDynamic = linkage == Linkage::Dynamic;
  for (const LinkInput &input : inputs) {
    bool isShared = input.kind == LinkInput::SharedLibrary;
    if (isShared && linkage == Linkage::Static)
      return llvm::createStringError(
          input.path + ": --link=static cannot take a shared library");
    isDynamic |= linkage == Linkage::Automatic && (isShared || input.callsC);
    addInput(command, input);
  }
  std::string libraries = "-L" + getPath("");
  std::string options =
      "@" + getPath(isDynamic ? "link-dynamic.options" : "link.options");
  command.append({core, runtime, libraries, options});
  // That of the C++ library alone would only slow the link down.
  if (llvm::none_of(inputs, std::mem_fn(&LinkInput::mayHaveDebugInfo)))
    command.push_back("-Wl,--strip-debug");
  std::string exports = "--dynamic-list=" + getSupportPath("jni.symbols");
  if (isDynamic)
    command.append({"-Xlinker", exports});
  Expected<int> status = runProgram(command);
  if (!status)
    return status.takeError();
  return *status ? llvm::createStringError("linking failed") : Error::success();
}
