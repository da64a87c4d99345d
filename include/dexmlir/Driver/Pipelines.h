//===- Pipelines.h - The passes of each level, in order ---------*- C++ -*-===//

#ifndef DEXMLIR_DRIVER_PIPELINES_H
#define DEXMLIR_DRIVER_PIPELINES_H

#include "dexmlir/Dialect/HGraph/IR/Properties.h"
#include "dexmlir/Driver/Options.h"
#include "dexmlir/Target/Target.h"

#include <functional>

namespace dexmlir {

/// Adds the passes that take a method from the stage `from` to `allocated`.
/// They come in phases, each added to what `beginPhase` gives. A phase shares
/// its analyses, and its code fits the processor's caches.
void buildPipeline(function_ref<mlir::OpPassManager &()> beginPhase,
                   const target::Target &target, const PipelineOptions &options,
                   hgraph::Stage from = hgraph::Stage::Locals);

/// Makes every pass known by name.
void registerPasses();
/// The same for `hgraph-O0`, `hgraph-O1` and `hgraph-O2`.
void registerPipelines(std::function<const target::Target &()> getTarget);

} // namespace dexmlir

#endif // DEXMLIR_DRIVER_PIPELINES_H
