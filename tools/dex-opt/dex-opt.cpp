//===- dex-opt.cpp - Runs passes on hgraph IR -----------------------------===//

#include "dexmlir/Dialect/HGraph/IR/Dialect.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace dexmlir;

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  registry.insert<hgraph::HGraphDialect>();
  hgraph::registerTransformPasses();
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "hgraph optimizer\n", registry));
}
