//===- Container.cpp - Opening dex files, APKs and jars -------------------===//

#include "dexmlir/Dex/Container.h"

#include "Reading.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace dexmlir;
using namespace dexmlir::dex;
using llvm::MemoryBuffer;

/// An archive starts with an entry or, if it is empty, with its end record.
static bool isArchive(StringRef bytes) {
  return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6");
}

bool dex::isContainer(StringRef bytes) {
  return isArchive(bytes) || bytes.starts_with("dex\n") ||
         bytes.starts_with("cdex");
}

Error dex::readDex(std::shared_ptr<MemoryBuffer> buffer, OpenOptions options,
                   Container &container) {
  if (buffer->getBufferSize() > kMaxUnpackedSize)
    return makeError(buffer->getBufferIdentifier(),
                     "the file is over the limit of 1 GiB");
  if (!llvm::isAddrAligned(llvm::Align::Of<Header>(), buffer->getBufferStart()))
    buffer = MemoryBuffer::getMemBufferCopy(buffer->getBuffer(),
                                            buffer->getBufferIdentifier());

  StringRef bytes = buffer->getBuffer();
  uint32_t offset = 0;
  for (unsigned number = 1; number == 1 || offset < bytes.size(); ++number) {
    std::string name = buffer->getBufferIdentifier().str();
    if (number > 1)
      name += "#" + std::to_string(number);
    if (number > kMaxDexInContainer)
      return makeError(name, "a container may hold at most " +
                                 Twine(kMaxDexInContainer) + " dex");
    if (Error error = checkHeader(bytes, offset, name, !options.trusted))
      return error;
    auto file = std::make_unique<DexFile>(buffer, offset, std::move(name));
    if (!options.trusted)
      if (Error error = checkStructure(*file))
        return error;
    offset += file->getHeader().fileSize;
    container.dexFiles.push_back(std::move(file));
  }
  return Error::success();
}

Expected<Container> dex::openContainer(std::unique_ptr<MemoryBuffer> buffer,
                                       OpenOptions options) {
  Container container;
  if (Error error = isArchive(buffer->getBuffer())
                        ? readArchive(*buffer, options, container)
                        : readDex(std::move(buffer), options, container))
    return error;
  return container;
}

Expected<Container> dex::openContainer(StringRef path, OpenOptions options) {
  auto buffer = MemoryBuffer::getFile(path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!buffer)
    return makeError(path, buffer.getError().message());
  return openContainer(std::move(*buffer), options);
}
