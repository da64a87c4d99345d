//===- Extensions.cpp - Where a plugin's passes join in -------------------===//

#include "dexmlir/Dialect/HGraph/Transforms/Extensions.h"

#include <vector>

using namespace dexmlir;
using namespace dexmlir::hgraph;

/// Never destroyed, since at exit a plugin's code is unloaded first.
static auto &extensions =
    *new std::vector<std::pair<ExtensionPoint, Extension>>;

void hgraph::registerExtension(ExtensionPoint point, Extension extension) {
  extensions.emplace_back(point, std::move(extension));
}

void hgraph::addExtensions(ExtensionPoint point,
                           mlir::OpPassManager &pipeline) {
  for (const auto &[wanted, extension] : extensions)
    if (wanted == point)
      extension(pipeline);
}
