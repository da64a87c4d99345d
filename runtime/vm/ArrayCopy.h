//===- ArrayCopy.h - System.arraycopy ---------------------------*- C++ -*-===//

#ifndef DEXRT_VM_ARRAYCOPY_H
#define DEXRT_VM_ARRAYCOPY_H

#include "vm/Object.h"

/// See EntryPoints.def. The arguments need not be arrays.
extern "C" int32_t dexrt_try_array_copy(dexrt::AnyArray *source,
                                        int32_t sourcePosition,
                                        dexrt::AnyArray *target,
                                        int32_t targetPosition, int32_t length);

namespace dexrt {

/// Copies, or throws what Java specifies.
void copyArray(AnyArray *source, int32_t sourcePosition, AnyArray *target,
               int32_t targetPosition, int32_t length);

} // namespace dexrt

#endif // DEXRT_VM_ARRAYCOPY_H
