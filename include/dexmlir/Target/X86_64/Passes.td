//===- Passes.td - The passes of the x86-64 target ---------*- tablegen -*-===//

#ifndef DEXMLIR_TARGET_X86_64_PASSES_TD
#define DEXMLIR_TARGET_X86_64_PASSES_TD

include "mlir/Pass/PassBase.td"

def SimplifyPass
    : PassBase<"hgraph-x86-simplify", "::dexmlir::hgraph::MethodPass"> {
  let summary = "Form `lea`, `andn`, address modes and memory operands";
  let description = [{
    Joins a sum of two values, a shift and an offset into one op. Moves a load,
    or the addition of an offset to an index, right before its only user, so
    that the code generator emits one instruction for both.

    ```mlir
    %s = hgraph.shl %i, %two : i32
    %t = hgraph.add %n, %s : i32
    =>
    %t = hgraph.intrinsic scaled_add(%n, %i, %two, %zero)
    ```
  }];
  let options = [
    Option<"bmi", "bmi", "bool", "true", "Whether the CPU has `andn`">
  ];
}

#endif // DEXMLIR_TARGET_X86_64_PASSES_TD
