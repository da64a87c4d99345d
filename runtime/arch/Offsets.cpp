//===- Offsets.cpp - Checks the layouts that the assembler sees -----------===//

#include "Offsets.h"
#include "vm/ClassData.h"
#include "vm/Frames.h"
#include "vm/LockWord.h"

using namespace dexrt;

#pragma GCC diagnostic ignored "-Winvalid-offsetof"
static_assert(OBJECT_LOCK_WORD == offsetof(Object, lockWord));
static_assert(CLASS_DISPATCH_CACHE == offsetof(Class, dispatchCache));
static_assert(CLASS_STATE == offsetof(Class, state) &&
              abi::ClassState() == abi::ClassState::Initialized);
static_assert(CLASS_LAST_SUPERTYPE == offsetof(Class, lastSupertype));
static_assert(THREAD_SECOND_ARGUMENT == offsetof(Thread, secondArgument));
static_assert(THREAD_THIN_LOCK == offsetof(Thread, thinLock));
static_assert(THREAD_EXCEPTION == offsetof(Thread, exception));
static_assert(THREAD_TRANSITION == offsetof(Thread, transition));
static_assert(THREAD_IS_GUARD_OPEN == offsetof(Thread, isGuardOpen));
static_assert(NATIVE_CODE_KEY == kNativeCodeKey && !offsetof(Method, owner));
static_assert(LOCK_TAG_MASK == LockWord::kTagMask);
static_assert(LOCK_COUNT_ONE == LockWord::kCountOne);
static_assert(LOCK_COUNT_MASK == LockWord::kCountMask);
static_assert(CONTEXT_FLOATS == offsetof(Transition, floats));
static_assert(CONTEXT_PC == offsetof(Transition, pc));
static_assert(CONTEXT_SP == offsetof(Transition, sp));
static_assert(TRANSITION_PREVIOUS == offsetof(Transition, previous));
static_assert(TRANSITION_NATIVE == offsetof(Transition, native));
static_assert(TRANSITION_SIZE == sizeof(Transition));
