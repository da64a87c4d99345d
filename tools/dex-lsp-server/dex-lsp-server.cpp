//===- dex-lsp-server.cpp - A language server for hgraph IR ---------------===//

#include "dexmlir/Dialect/HGraph/IR/Dialect.h"
#include "dexmlir/Support/Version.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"

int main(int argc, char **argv) {
  dexmlir::registerVersionPrinter();
  mlir::DialectRegistry registry;
  registry.insert<dexmlir::hgraph::HGraphDialect>();
  return failed(mlir::MlirLspServerMain(argc, argv, registry));
}
