//===- InitialState.cpp - A class, initialized ahead of time --------------===//

#include "dexmlir/Classes/InitialState.h"

#include <cstring>

using namespace dexmlir;

int64_t StaticObject::getNumber(uint32_t at, Kind kind) const {
  uint64_t bits = 0;
  std::memcpy(&bits, &bytes[at], abi::getSize(kind));
  return kind == Kind::Boolean || kind == Kind::Char
             ? int64_t(bits)
             : llvm::SignExtend64(bits, 8 * abi::getSize(kind));
}

void StaticObject::setNumber(uint32_t at, Kind kind, int64_t value) {
  std::memcpy(&bytes[at], &value, abi::getSize(kind));
}

void StaticObject::setReference(uint32_t at, StaticObject *value) {
  references.resize(bytes.size() / 4);
  references[at / 4] = value;
}
