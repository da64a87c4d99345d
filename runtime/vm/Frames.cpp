//===- Frames.cpp - Walking the frames of compiled code -------------------===//

#include "vm/Frames.h"
#include "vm/Classes.h"
#include "vm/Exceptions.h"
#include "vm/Roots.h"

#include <algorithm>

using namespace dexrt;

CodeLocation dexrt::findCode(uintptr_t address) {
  for (abi::Image *image : getImages()) {
    uintptr_t offset = address - image->codeBegin.address;
    if (offset >= image->codeSize)
      continue;
    std::span entries(image->code.get(), image->codeCount);
    auto next =
        std::ranges::upper_bound(entries, offset, {}, &abi::CodeEntry::offset);
    if (next != entries.begin())
      return {&next[-1], image->codeBegin.address + next[-1].offset};
  }
  return {};
}

void Frame::fillCache() {
  // A call that does not return may be the last instruction of its method.
  CodeLocation code = findCode(pc - 1);
  if (!code)
    fatal("the return address %#lx is not in compiled code", pc);
  abi::CodeInfo codeInfo = code.getInfo();
  std::optional safepoint = codeInfo.findSafepoint(pc - code.begin);
  if (!safepoint)
    fatal("no stack map at %#lx in %s", pc,
          describeMethod(code.entry->method).c_str());
  *info = {uint32_t(pc),
           codeInfo.getFrameSize(),
           safepoint->handler ? uint32_t(code.begin + safepoint->handler) : 0,
           safepoint->registers,
           codeInfo.getSavedRegisters(),
           safepoint->stackMask.data(),
           uint32_t(safepoint->stackMask.size())};
}

void dexrt::unwindToHandler(Transition &transition) {
  Frame frame(transition);
  for (; frame && !frame->handler; frame.moveToCaller())
    frame.forEachSavedRegister([&](unsigned number, const uint64_t *slot) {
      if (number < kFirstFloatRegister)
        transition.general[number] = *slot;
      else
        transition.floats[number - kFirstFloatRegister] = *slot;
    });
  transition.pc = frame ? frame->handler : frame.pc;
  transition.sp = frame.sp;
}

static void visitFrames(Transition &transition, RootVisitor &visitor) {
  auto visit = [&](uint64_t *slot) {
    visitor.visit(*reinterpret_cast<Ptr<Object> *>(slot));
  };
  uint64_t *locations[arch::kNumGeneralRegisters];
  for (unsigned number = 0; number < arch::kNumGeneralRegisters; ++number)
    locations[number] = &transition.general[number];

  for (Frame frame(transition); frame; frame.moveToCaller()) {
    visitor.pc = frame.pc;
    for (uint32_t mask = frame->referenceRegisters; mask; mask &= mask - 1)
      visit(locations[std::countr_zero(mask)]);
    uint64_t *slots = pointerTo<uint64_t>(frame.sp);
    for (uint32_t byte = 0; byte < frame->stackMaskSize; ++byte, slots += 8)
      for (unsigned mask = frame->stackMask.get()[byte]; mask; mask &= mask - 1)
        visit(slots + std::countr_zero(mask));
    frame.forEachSavedRegister([&](unsigned number, uint64_t *slot) {
      if (number < kFirstFloatRegister)
        locations[number] = slot;
    });
  }
  visitor.pc = 0;
}

void dexrt::visitThreadRoots(Thread &thread, RootVisitor &visitor) {
  visitor.visit(thread.peer);
  visitor.visit(thread.exception);
  for (HandleBase *handle = thread.handles; handle; handle = handle->previous)
    visitor.visit(handle->object);
  for (Transition *run = thread.transition; run; run = run->previous)
    visitFrames(*run, visitor);
}
