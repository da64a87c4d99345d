//===- Frames.h - Walking the frames of compiled code -----------*- C++ -*-===//
//
// A stack alternates between runs of compiled frames and of C++ frames. Each
// run of compiled frames is entered through dexrt_call_java, and left through a
// Transition.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_VM_FRAMES_H
#define DEXRT_VM_FRAMES_H

#include "dexmlir/ABI/CodeInfo.h"
#include "vm/Stubs.h"

#include <bit>

namespace dexrt {

/// The registers of compiled code that has entered the runtime.
struct Transition : arch::Context {
  Transition *previous;
  /// The native method that is running, or null.
  Method *native;
};

/// Links a Transition into its thread for a while.
class TransitionScope {
public:
  TransitionScope(Thread &thread, Transition &transition) : thread(thread) {
    transition.previous = thread.transition;
    transition.native = nullptr;
    thread.transition = &transition;
  }
  ~TransitionScope() { thread.transition = thread.transition->previous; }

private:
  Thread &thread;
};

/// A compiled method.
struct CodeLocation {
  const abi::CodeEntry *entry = nullptr;
  uintptr_t begin = 0;

  explicit operator bool() const { return entry; }
  abi::CodeInfo getInfo() const { return abi::CodeInfo(entry->info); }
};

/// The method that holds the byte at this address, if any does.
CodeLocation findCode(uintptr_t address);

/// The decoded CodeInfo of one safepoint.
struct FrameInfo {
  uint32_t pc;
  uint32_t frameSize;
  /// An address, or zero.
  uint32_t handler;
  uint32_t referenceRegisters;
  uint64_t savedRegisters;
  Ptr<const uint8_t> stackMask;
  uint32_t stackMaskSize;
};

/// The size of each thread's direct-mapped cache of FrameInfo.
inline constexpr unsigned kFrameCacheSize = 1024;

/// A position in one run of compiled frames. It is valid until the thread that
/// made it advances another.
class Frame {
public:
  explicit Frame(const arch::Context &context)
      : pc(context.pc), sp(context.sp), cache(Thread::current().frameCache) {
    decode();
  }

  /// False when past the last frame, at the return to dexrt_call_java.
  explicit operator bool() const { return info; }
  const FrameInfo *operator->() const { return info; }

  void moveToCaller() {
    sp += info->frameSize;
    pc = pointerTo<uintptr_t>(sp)[-1];
    decode();
  }

  /// Calls `visit(number, slot)` for the caller's registers in this frame.
  template <typename Visitor> void forEachSavedRegister(Visitor visit) const {
    uint64_t *slot = pointerTo<uint64_t>(sp + info->frameSize) - 1;
    for (uint64_t mask = info->savedRegisters; mask; mask &= mask - 1)
      visit(unsigned(std::countr_zero(mask)), --slot);
  }

  uintptr_t pc, sp;

private:
  void decode() {
    if (pc == addressOf(dexrt_return_from_java)) {
      info = nullptr;
      return;
    }
    info = &cache[(pc ^ pc >> 10) % kFrameCacheSize];
    if (info->pc != pc) [[unlikely]]
      fillCache();
  }
  void fillCache();

  FrameInfo *cache, *info;
};

/// CodeInfo's number for floating-point register zero.
inline constexpr unsigned kFirstFloatRegister = 32;

/// Makes `transition` resume at the handler of the pending exception or, if its
/// run of frames has none, return from dexrt_call_java.
void unwindToHandler(Transition &transition);

} // namespace dexrt

#endif // DEXRT_VM_FRAMES_H
