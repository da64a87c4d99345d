//===- SanitizerOptions.cpp - Defaults for sanitized tools ----------------===//

/// LLVM's allocators poison memory in code that we compile, and would not undo
/// that in the code that Debian compiled.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0";
}
