//===- Passes.td - Register allocation ---------------------*- tablegen -*-===//

#ifndef DEXMLIR_REGALLOC_PASSES_TD
#define DEXMLIR_REGALLOC_PASSES_TD

include "mlir/Pass/PassBase.td"

class MethodPass<string name>
    : PassBase<"hgraph-" # name, "::dexmlir::hgraph::MethodPass">;

def PrepareForAllocationPass : MethodPass<"prepare-for-allocation"> {
  let summary = "Remove what only the optimizer needs";
  let description = [{
    The users of a check get its input. Environments drop the values that they
    do not keep alive, and unused ops without effects go. Constants, classes and
    strings move out of loops, to the entry block, and a counter's step moves
    below the reads of its old value. The method is then `lowered`.

    ```mlir
    %e = hgraph.env pc 2 [v0 = %i : i32]       %e = hgraph.env pc 2
    %1 = hgraph.null_check %a at %e       =>   %1 = hgraph.null_check %a at %e
    %2 = hgraph.array_length %1                %2 = hgraph.array_length %a
    ```
  }];
}

def PrintLivenessPass : MethodPass<"print-liveness"> {
  let summary = "Print the numbered ops, and each value's ranges and uses";
  let description = [{
    A use is its position, then the index of the input or `env`.

    ```
    %arg0: [0, 7) [12, 14) uses 6:env 14:1
    ```
  }];
}

def LinearScanPass : MethodPass<"linear-scan"> {
  let summary = "Give every value its registers and stack slots";
  let description = [{
    Writes the places of each op's result, inputs, temps and roots, inserts
    parallel moves and orders the blocks. The method is then `allocated`.

    ```mlir
    %0 = hgraph.sub %a, %b : i32        %0 = hgraph.sub %a, %b : i32 <r7 = r7, r6>
    hgraph.return %0 : i32         =>   hgraph.parallel_move %0 : i32 <r0 = r7>
                                        hgraph.return %0 : i32 <r0>
    ```
  }];
  let options = [
    Option<"registers", "registers", "unsigned", "0",
           "Use only this many registers of each class, to test spilling">
  ];
}

def CheckAllocationPass : MethodPass<"check-allocation"> {
  let summary = "Prove that an allocation and its roots are right";
  let description = [{
    Finds which value each place holds on all paths. It fails if an op would
    read anything but its operand, if a place breaks the target's constraints,
    if a root holds no reference, if a reference is used from a place that was
    no root, or if a reference that an environment keeps alive has no root.
  }];
}

#endif // DEXMLIR_REGALLOC_PASSES_TD
