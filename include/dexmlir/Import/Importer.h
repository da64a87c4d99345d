//===- Importer.h - From dex to hgraph --------------------------*- C++ -*-===//

#ifndef DEXMLIR_IMPORT_IMPORTER_H
#define DEXMLIR_IMPORT_IMPORTER_H

#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "mlir/IR/OwningOpRef.h"

#include <memory>

namespace dexmlir {

class MethodImporter;
class Verifier;
struct Profile;

struct ImportOptions {
  /// Each sets the method's keyword of the same name.
  bool debuggable = false;
  bool deadReferenceSafe = false;
  /// Whether to add the `hgraph.count` ops that record a profile.
  bool counts = false;
  /// The source of methods' heat, branches' weights and likely receivers.
  const Profile *profile = nullptr;
  /// Whether each op gets the location of its line; see SourceLines.h.
  bool sourceLines = false;
};

/// Translates methods to `hgraph.method` ops with locals. It reuses its
/// buffers, so each thread keeps one; all of them share the verifier.
class Importer {
public:
  /// The context has loaded the hgraph dialect.
  Importer(MLIRContext &context, Verifier &verifier,
           ImportOptions options = {});
  ~Importer();

  /// A new, detached op for a method that has code in any dex file. If the
  /// method is invalid, its body throws the VerifyError.
  mlir::OwningOpRef<hgraph::MethodOp> import(const Method *method);

private:
  std::unique_ptr<MethodImporter> impl;
};

} // namespace dexmlir

#endif // DEXMLIR_IMPORT_IMPORTER_H
