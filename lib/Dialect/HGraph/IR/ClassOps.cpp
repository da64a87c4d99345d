//===- ClassOps.cpp - Classes as text -------------------------------------===//

#include "dexmlir/Dialect/HGraph/IR/Dialect.h"

void dexmlir::hgraph::HGraphDialect::addClassOps() {}
