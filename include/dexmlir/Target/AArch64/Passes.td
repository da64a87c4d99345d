//===- Passes.td - The passes of the ARM64 target ----------*- tablegen -*-===//

#ifndef DEXMLIR_TARGET_AARCH64_PASSES_TD
#define DEXMLIR_TARGET_AARCH64_PASSES_TD

include "mlir/Pass/PassBase.td"

def SimplifyPass
    : PassBase<"hgraph-aarch64-simplify", "::dexmlir::hgraph::MethodPass"> {
  let summary = "Form ARM64's compound operands and array addresses";
  let description = [{
    Joins a shift, an extension, a product or a complement with its only user.
    Splits the address of the first element off the accesses of an array, so
    that `hgraph-gvn` can share it among those with no collection between.

    ```mlir
    %p = hgraph.mul %b, %c : i32
    %r = hgraph.add %a, %p : i32
    =>
    %r = hgraph.intrinsic add_product(%a, %b, %c)
    ```
  }];
}

#endif // DEXMLIR_TARGET_AARCH64_PASSES_TD
