//===- ObjectWriter.h - Compiled classes as an ELF object -------*- C++ -*-===//
//
// docs/objects.md describes the sections and symbols.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_OBJECT_OBJECTWRITER_H
#define DEXMLIR_OBJECT_OBJECTWRITER_H

#include "dexmlir/Classes/InitialState.h"
#include "dexmlir/Dex/Container.h"
#include "dexmlir/Target/Target.h"

namespace llvm {
class raw_pwrite_stream;
} // namespace llvm

namespace dexmlir::object {

enum class Format : uint8_t { Elf, Assembly };

/// What an object holds besides code.
struct Contents {
  std::vector<const Class *> classes;
  /// Methods of the core library, compiled anew with what is known of the whole
  /// program. The linker takes them in place of the library's own.
  std::vector<const Method *> adoptedMethods;
  /// Whether these are the core library.
  bool isCore = false;
  /// A descriptor, or empty.
  std::string mainClass;
  std::vector<dex::Resource> resources;
};

struct WriterOptions {
  Format format = Format::Elf;
  bool debugInfo = false;
};

/// Takes classes and code piece by piece, and keeps none of what it is given.
/// Only one thread at a time may use it. The same calls give the same bytes.
class ObjectWriter {
public:
  ObjectWriter(ClassTable &table, const Contents &contents,
               const target::Target &target, WriterOptions options,
               llvm::raw_pwrite_stream &stream);
  ~ObjectWriter();

  /// Call it once for each class of the contents. With a `verifyError`, any use
  /// of the class throws that. With a `state`, it starts out initialized.
  void addClass(const Class &definition, StringRef verifyError,
                const InitialState *state);
  /// The code or thunk of a method of the contents. Assembly needs its listing.
  void addMethod(const Method &method, const target::CompiledMethod &compiled);

  Error finish();

private:
  struct Impl;
  std::unique_ptr<Impl> impl;
};

} // namespace dexmlir::object

#endif // DEXMLIR_OBJECT_OBJECTWRITER_H
