//===- Layout.cpp - Where fields lie --------------------------------------===//
//
// References come first and together, then the other fields from the widest
// down. Alignment leaves gaps, which narrower fields fill, in subclasses too:
//
//   class A { Object r; long j; }    r at 8, j at 16, a gap at 12
//   class B extends A { short s; }   s at 12
//
//===----------------------------------------------------------------------===//

#include "Linking.h"

using namespace dexmlir;

namespace {
struct Placer {
  uint32_t end;
  Gaps gaps;

  uint32_t append(unsigned sizeLog2) {
    for (unsigned gap = 0; gap < sizeLog2; ++gap) {
      if (end & 1U << gap) {
        gaps[gap] = end;
        end += 1U << gap;
      }
    }
    return std::exchange(end, end + (1U << sizeLog2));
  }

  uint32_t place(unsigned sizeLog2) {
    for (unsigned gap = sizeLog2; gap < gaps.size(); ++gap) {
      if (uint32_t offset = std::exchange(gaps[gap], 0)) {
        for (unsigned rest = sizeLog2; rest < gap; ++rest)
          gaps[rest] = offset + (1U << rest);
        return offset;
      }
    }
    return append(sizeLog2);
  }

  /// Places the static fields, or else the instance fields.
  void placeAll(MutableArrayRef<Field> fields, bool isStatic) {
    auto isReference = [](const Field &field) {
      return field.getKind() == Kind::Reference;
    };
    for (Field &field : fields)
      if (field.isStatic() == isStatic && isReference(field))
        field.offset = place(abi::getSizeLog2(Kind::Reference));
    for (unsigned sizeLog2 : {3, 2, 1, 0})
      for (Field &field : fields)
        if (field.isStatic() == isStatic && !isReference(field) &&
            abi::getSizeLog2(field.getKind()) == sizeLog2)
          field.offset = place(sizeLog2);
  }
};
} // namespace

void dexmlir::layOutInstanceFields(LoadedClass &loaded) {
  Placer placer{sizeof(abi::Object), {}};
  if (const auto *base = static_cast<const LoadedClass *>(loaded.superclass)) {
    placer = {base->instanceSize, base->gaps};
    loaded.referenceMask = base->referenceMask;
  }
  placer.placeAll(loaded.ownFields, /*isStatic=*/false);
  loaded.instanceSize = placer.end;
  loaded.gaps = placer.gaps;

  for (const Field &field : loaded.fields) {
    if (field.isStatic() || field.getKind() != Kind::Reference)
      continue;
    uint32_t bit =
        (field.offset - sizeof(abi::Object)) / abi::getSize(Kind::Reference);
    if (bit < 64)
      loaded.referenceMask |= uint64_t(1) << bit;
    else
      loaded.flags |= abi::HasFarReferences;
  }
}

void dexmlir::layOutStaticFields(LoadedClass &loaded) {
  Placer placer{abi::getVtableOffset(loaded.vtable.size()), {}};
  loaded.staticReferenceOffset = placer.end;
  loaded.staticReferenceCount =
      llvm::count_if(loaded.fields, [](const Field &field) {
        return field.isStatic() && field.getKind() == Kind::Reference;
      });
  placer.placeAll(loaded.ownFields, /*isStatic=*/true);
  loaded.classSize = llvm::alignTo(placer.end, abi::kObjectAlignment);
}
