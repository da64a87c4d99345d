//===- Passes.td - SSA construction and the optimizer ------*- tablegen -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_PASSES_TD
#define DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

class MethodPass<string name>
    : PassBase<"hgraph-" # name, "::dexmlir::hgraph::MethodPass">;

def BuildSSAPass : MethodPass<"build-ssa"> {
  let summary = "Replace locals by SSA values and phis";
  let description = [{
    Follows ART's twelve steps. Untyped constants and phis get an equivalent for
    each type that a use needs, and environments get the value of each register.
    A merge that only environments use is killed, unless the method is
    `debuggable` and the merge has a proper type. A method that is already in
    SSA form is left alone.

    ```mlir
    hgraph.local_store %v0, %zero : i32          %0 = hgraph.constant 0.0 : f32
    %0 = hgraph.local_load %v0 : f32       =>    hgraph.return %0 : f32
    hgraph.return %0 : f32
    ```
  }];
  let options = [
    Option<"printPhis", "print-phis", "bool", "false",
           "Print every phi, dead or live, with its register and equivalents">
  ];
}

def DeadPhisPass : MethodPass<"dead-phis"> {
  let summary = "Remove the phis that only environments and dead phis use";
  let description = [{
    Their registers are killed. In a `debuggable` method, a use by an
    environment keeps a phi.

    ```mlir
    ^merge(%v0: i32):                            ^merge:
      %e = hgraph.env pc 9 [v0 = %v0 : i32]  =>    %e = hgraph.env pc 9
    ```
  }];
}

def RedundantPhisPass : MethodPass<"redundant-phis"> {
  let summary = "Remove the phis whose inputs are one value or the phi itself";
  let description = [{
    ```mlir
      hgraph.goto ^loop(%a : i32)          hgraph.goto ^loop
    ^loop(%p: i32):                  =>  ^loop:
      hgraph.goto ^loop(%p : i32)          hgraph.goto ^loop
    ```
  }];
}

def IntrinsicsPass : MethodPass<"intrinsics"> {
  let summary = "Expand calls of well-known library methods";
}

def SharpeningPass : MethodPass<"sharpening"> {
  let summary = "Choose the cheapest way to reach a callee or class";
}

def ConstantFoldingPass : MethodPass<"constant-folding"> {
  let summary = "Evaluate ops whose result is known";
}

def SimplifyPass : MethodPass<"simplify"> {
  let summary = "Apply algebraic identities, and drop checks that types prove";
}

def DCEPass : MethodPass<"dce"> {
  let summary = "Remove dead ops and blocks, and merge blocks";
}

def InlinePass : MethodPass<"inline"> {
  let summary = "Replace calls by copies of their callees";
}

def SelectPass : MethodPass<"select"> {
  let summary = "Turn diamonds without side effects into selects";
}

def GVNPass : MethodPass<"gvn"> {
  let summary = "Remove ops that repeat a dominating one";
}

def LSEPass : MethodPass<"lse"> {
  let summary = "Remove needless loads, stores and allocations";
}

def LICMPass : MethodPass<"licm"> {
  let summary = "Hoist invariant ops out of loops";
}

def BCEPass : MethodPass<"bce"> {
  let summary = "Remove bounds checks that cannot fail";
}

def StrengthReducePass : MethodPass<"strength-reduce"> {
  let summary = "Replace multiplications of induction variables by additions";
}

def PrintControlFlowPass : MethodPass<"print-control-flow"> {
  let summary = "Print the block order, dominators and loops";
}

def PrintReferenceTypesPass : MethodPass<"print-reference-types"> {
  let summary = "Print what is known of each reference";
}

def PrintSideEffectsPass : MethodPass<"print-side-effects"> {
  let summary = "Print what each op, block and loop reads and writes";
}

def PrintInductionPass : MethodPass<"print-induction"> {
  let summary = "Print each loop's induction variables and trip count";
}

#endif // DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_PASSES_TD
