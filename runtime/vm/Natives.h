//===- Natives.h - Declaring native methods ---------------------*- C++ -*-===//
//
// A native is a C++ function of the method's own parameters, after the receiver
// unless it is static. Any pointer stands for a reference.
//
//   static bool isInstance(Class *self, Object *object) { ... }
//
//   DEXRT_NATIVES(Class,
//     native<isInstance>("Ljava/lang/Class;", "isInstance"),
//     native<forName>("Ljava/lang/Class;", "forName0", "(Ljava/lang/..."))
//
// and `DEXRT_NATIVE_TABLE(Class)` in NativeTables.def. A method is bound on its
// first call, to the entry with its class, name and kinds of parameters and
// result; and its descriptor, if the entry gives one. Without such an entry it
// throws UnsatisfiedLinkError.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_VM_NATIVES_H
#define DEXRT_VM_NATIVES_H

#include "vm/Object.h"

#include <tuple>

namespace dexrt {

struct Native {
  uint32_t nameHash;
  const char *owner, *name, *descriptor;
  /// The kinds of the result, the receiver and the parameters.
  std::span<const Kind> kinds;
  Value (*call)(const Value *arguments);
  /// The address of a function with the convention of compiled code.
  uintptr_t (*getCode)();
};

namespace detail {
template <auto Function> struct NativeAdapter;

template <typename Result, typename... Parameters,
          Result (*Function)(Parameters...)>
struct NativeAdapter<Function> {
  static constexpr Kind kinds[] = {getKindOf<Result>(),
                                   getKindOf<Parameters>()...};

  static Value call(const Value *arguments) {
    // Braces evaluate from left to right.
    std::tuple<Parameters...> typed{arguments++->as<Parameters>()...};
    if constexpr (std::is_void_v<Result>)
      return std::apply(Function, typed), Value();
    else
      return std::apply(Function, typed);
  }

  /// C leaves the upper bits of a narrow result undefined.
  static auto callAndExtend(Parameters... parameters) {
    if constexpr (std::is_integral_v<Result>)
      return Value(Function(parameters...)).bits;
    else
      return Function(parameters...);
  }
  static uintptr_t getCode() {
    return reinterpret_cast<uintptr_t>(callAndExtend);
  }
};
} // namespace detail

template <auto Function>
constexpr Native native(const char *owner, const char *name,
                        const char *descriptor = nullptr) {
  using Adapter = detail::NativeAdapter<Function>;
  return {abi::hashDescriptor(name),
          owner,
          name,
          descriptor,
          Adapter::kinds,
          Adapter::call,
          Adapter::getCode};
}

#define DEXRT_NATIVE_TABLE(Name) std::span<const Native> get##Name##Natives();
#include "vm/NativeTables.def"

#define DEXRT_NATIVES(Name, ...)                                               \
  std::span<const dexrt::Native> dexrt::get##Name##Natives() {                 \
    static constexpr Native table[] = {__VA_ARGS__};                           \
    return table;                                                              \
  }

} // namespace dexrt

#endif // DEXRT_VM_NATIVES_H
