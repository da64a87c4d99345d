//===- ReadIR.cpp - Readies a file for MLIR's parser ----------------------===//

#include "dexmlir/Driver/ReadIR.h"

#include "dexmlir/Dex/Container.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/Support/ConvertUTF.h"

using namespace dexmlir;
using llvm::MemoryBuffer;

static constexpr unsigned kMaxNesting = 512;

static bool isNestedTooDeeply(StringRef text) {
  unsigned depth = 0;
  for (size_t at = 0; at < text.size() && depth <= kMaxNesting; ++at) {
    char letter = text[at];
    StringRef rest = text.substr(at);
    if (letter == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at)
        at += text[at] == '\\';
    } else if (rest.starts_with("//")) {
      at += std::min(rest.find_first_of("\r\n"), rest.size());
    } else if (rest.starts_with("->")) {
      ++at;
    } else if (llvm::is_contained({'(', '[', '{', '<'}, letter)) {
      ++depth;
    } else if (llvm::is_contained({')', ']', '}', '>'}, letter) && depth) {
      --depth;
    }
  }
  return depth > kMaxNesting;
}

Expected<std::unique_ptr<MemoryBuffer>> dexmlir::readIR(StringRef path) {
  auto buffer = MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return llvm::createFileError(path, buffer.getError());
  if (mlir::isBytecode(**buffer))
    return std::move(*buffer);
  auto refuse = [&](const Twine &cause) {
    return llvm::createStringError(path + ": " + cause);
  };
  StringRef text = (*buffer)->getBuffer();
  if (dex::isContainer(text))
    return refuse("this is dex or an archive, not IR");

  std::string converted;
  if (ArrayRef bytes(text.data(), text.size());
      llvm::hasUTF16ByteOrderMark(bytes)) {
    if (!llvm::convertUTF16ToUTF8String(bytes, converted))
      return refuse("the text is malformed UTF-16");
    text = converted;
  }
  text.consume_front("\xef\xbb\xbf");
  if (isNestedTooDeeply(text))
    return refuse("too large: brackets are nested over " + Twine(kMaxNesting) +
                  " deep");
  if (text.data() == (*buffer)->getBufferStart())
    return std::move(*buffer);
  return MemoryBuffer::getMemBufferCopy(text, (*buffer)->getBufferIdentifier());
}
