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
           "Print every phi, dead or live, with its register and equivalents">,
    Option<"trimEnvironments", "trim-environments", "bool", "false",
           "List only the values that environments keep alive, as hgraph-dce would">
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
  let description = [{
    Replaces a call of a method in its table by ordinary ops, or by an
    `hgraph.intrinsic`. Where the method would throw, the expansion branches to
    the call, so that the exception and its stack trace stay as they were.

    ```mlir
    %r = hgraph.invoke static "Ljava/lang/Math;->max(II)I"(%a, %b) at %e
    =>
    %r = hgraph.max %a, %b : i32
    ```
  }];
}

def SharpeningPass : MethodPass<"sharpening"> {
  let summary = "Choose the cheapest way to reach a callee or class";
  let description = [{
    A virtual or interface call becomes direct if the method is final, the
    receiver's class is exact, or the whole program has one implementation. An
    interface call on a known class becomes virtual. A class-initialization
    check goes if another dominates it, or a static method or constructor of the
    class is running.

    ```mlir
    %s = hgraph.new_instance %Square at %e
    hgraph.invoke virtual "LShape;->draw()V"(%s) at %e
      =>  hgraph.invoke direct "LSquare;->draw()V"(%s) at %e
    ```
  }];
}

def ConstantFoldingPass : MethodPass<"constant-folding"> {
  let summary = "Evaluate ops whose result is known";
  let description = [{
    Folds arithmetic, conversions, comparisons, selects and intrinsics of
    constants exactly as Java would compute them, and ops that one operand
    settles, such as `x * 0` and `x - x` on integers. A division by zero stays.

    ```mlir
    %0 = hgraph.div %min, %minus_one : i32
      =>  %0 = hgraph.constant -2147483648 : i32
    ```
  }];
}

def SimplifyPass : MethodPass<"simplify"> {
  let summary = "Apply algebraic identities, and drop checks that types prove";
  let description = [{
    Folds constants and sharpens as those passes do, and also simplifies:

    | What | For example |
    | --- | --- |
    | Arithmetic | `(x + 1) + 2`, `x * 9`, `x / 4.0`, rotations, De Morgan |
    | Conversions | chains of them; narrowing before a narrow store |
    | Conditions | `compare` and `if` into one `if`; tests of booleans; `min`, `max` and `abs` from selects |
    | Tests and checks | those that types, ranges or dominating ones settle |
    | Loads | a new array's length, an exact class, a constant static field, a new box's value |
    | Suspend checks | all but one on entry and one in each loop; that on entry if there are no calls |

    ```mlir
    %c = hgraph.compare %a, %b : f64
    hgraph.if lt %c, %zero : i32 then ^yes else ^no
      =>  hgraph.if ult %a, %b : f64 then ^yes else ^no
    ```
  }];
}

def DCEPass : MethodPass<"dce"> {
  let summary = "Remove dead ops and blocks, and merge blocks";
  let description = [{
    Erases unused ops and phis, cycles of them too, and takes from each
    environment the values that it does not keep alive. Folds constant branches,
    lets a jump skip a branch that it decides, makes a jump of a throw that the
    method itself catches, and removes empty blocks and counting loops without
    effects.

    ```mlir
      hgraph.goto ^merge(%one : i32)
    ^merge(%p: i32):                                    =>  hgraph.goto ^yes
      hgraph.if ne %p, %zero : i32 then ^yes else ^no
    ```
  }];
}

def InlinePass : MethodPass<"inline"> {
  let summary = "Replace calls by copies of their callees";
  let description = [{
    Inlines static, direct and devirtualized calls, whatever loops and handlers
    the callee or the call has. The callee's environments are chained to the
    call's, so stack traces do not change. Sizes are in dex code units. The
    defaults are those of `-O1`. A `debuggable` method is left alone.

    ```mlir
    %n = hgraph.invoke static "LA;->size([I)I"(%a) at %e
      =>  %f = hgraph.env pc 0 in "LA;->size([I)I" from %e
          %c = hgraph.null_check %a at %f
          %n = hgraph.array_length %c
    ```
  }];
  let options = [
    Option<"maxCalleeSize", "max-callee-size", "unsigned", "32",
           "The limit for a call that runs once in each run of its caller">,
    Option<"maxHotCalleeSize", "max-hot-callee-size", "unsigned", "0",
           "What that limit may rise to for a call in a loop">,
    Option<"argumentBonus", "argument-bonus", "unsigned", "0",
           "What a useful constant argument adds; an exact or new object adds twice that">,
    Option<"loadFactor", "load-factor", "unsigned", "1",
           "How many times the limit a callee's dex code may be, to be looked at">,
    Option<"maxMethodSize", "max-method-size", "unsigned", "1024",
           "The size at which a caller takes only trivial callees">,
    Option<"maxDepth", "max-depth", "unsigned", "5",
           "How deep calls may be nested">,
    Option<"maxRecursion", "max-recursion", "unsigned", "1",
           "How many times a method may be inlined within itself">,
    Option<"maxGuards", "max-guards", "unsigned", "0",
           "The likely targets that a dispatched call may test for">,
    Option<"inlineBoxing", "inline-boxing", "bool", "false",
           "Inline Integer.valueOf and the like, which hides their boxes from other passes">,
    Option<"fuseConcatenation", "fuse-concatenation", "bool", "false",
           "Run hgraph-fuse-concatenation on each callee first">
  ];
}

def SelectPass : MethodPass<"select"> {
  let summary = "Turn diamonds without side effects into selects";
  let description = [{
    The arms must meet again or both return, and hold only arithmetic that
    cannot trap.

    ```mlir
      hgraph.if lt %x, %zero : i32 then ^a else ^b
    ^a:
      hgraph.return %y : i32     =>  %r = hgraph.select lt %x, %zero : i32
    ^b:                                   then %y else %z : i32
      hgraph.return %z : i32         hgraph.return %r : i32
    ```
  }];
  let options = [
    Option<"maxArmOps", "max-arm-ops", "unsigned", "1",
           "The ops that each arm may compute">,
    Option<"maxSelects", "max-selects", "unsigned", "1",
           "The selects that one branch may become">
  ];
}

def FoldStaticsPass : MethodPass<"fold-statics"> {
  let summary = "Use what is known of classes that are initialized ahead of time";
  let description = [{
    The compiler runs the static initializers that no program could tell from
    having run already: always in the core library, and at `-O2` in dex input.
    This pass drops such classes' initialization checks and folds their final
    fields. Of a final object it knows the class, and of an array the length.

    ```mlir
    %c = hgraph.clinit_check %integer at %e
    %t = hgraph.field_get %c, "Ljava/lang/Integer;->digits:[B"  =>  36
    %n = hgraph.array_length %t
    ```
  }];
}

def GVNPass : MethodPass<"gvn"> {
  let summary = "Remove ops that repeat a dominating one";
  let description = [{
    Two ops are equal when their kind, data, result type and inputs are. Checks
    are numbered, and so are loads, until a side effect kills them. A check inside
    a try counts only on its normal edge.

    ```mlir
    %a = hgraph.add %x, %y : i32          %a = hgraph.add %x, %y : i32
    %b = hgraph.add %y, %x : i32    =>    %c = hgraph.mul %a, %a : i32
    %c = hgraph.mul %a, %b : i32
    ```
  }];
}

def LSEPass : MethodPass<"lse"> {
  let summary = "Remove needless loads, stores and allocations";
  let description = [{
    Forwards stored, loaded and default values to later loads, through merges and
    loops by way of phis. Removes a store that changes nothing or is overwritten
    unseen, and an object that does not escape, with its locking and fences. No
    access to a shared object moves across a call, a lock or a volatile access.

    ```mlir
    %p = hgraph.new_instance %point at %e
    hgraph.field_set %p, "LPoint;->x:I", %a    =>    hgraph.return %a : i32
    %x = hgraph.field_get %p, "LPoint;->x:I"
    hgraph.return %x : i32
    ```
  }];
}

def LICMPass : MethodPass<"licm"> {
  let summary = "Hoist invariant ops out of loops";
  let description = [{
    A check is hoisted if it is the first thing that the loop does, with an
    environment that describes the first iteration. A load is hoisted if the loop
    cannot write it, and the load cannot fault in the preheader. An irreducible
    loop has no preheader; the loops inside and around it are still handled.

    ```mlir
      hgraph.goto ^loop                      %s = hgraph.mul %a, %b : i32
    ^loop:                             =>    hgraph.goto ^loop
      %s = hgraph.mul %a, %b : i32         ^loop:
    ```
  }];
}

def BCEPass : MethodPass<"bce"> {
  let summary = "Remove bounds checks that cannot fail";
  let description = [{
    Proves checks from constants, masks, dominating tests and checks, and
    induction, minding overflow. Where ART would deoptimize, it versions the loop:
    tests before an innermost loop choose between a copy without its linear and
    invariant checks and the loop as it was.

    ```mlir
      hgraph.if lt %i, %length : i32 then ^body else ^exit  // %i counts up from 0
    ^body:
      %index = hgraph.bounds_check %i, %length at %e        // becomes %i
    ```
  }];
}

def StrengthReducePass : MethodPass<"strength-reduce"> {
  let summary = "Replace multiplications of induction variables by additions";
  let description = [{
    A linear value that takes a multiplication gets a phi of its own. The exit test
    moves to that phi if it cannot overflow and the old counter is then unused.

    ```mlir
    ^loop(%i: i32):                          ^loop(%j: i32):
      %j = hgraph.mul %i, %nine : i32    =>    %next = hgraph.add %j, %c27 : i32
      %next = hgraph.add %i, %three : i32
    ```
  }];
}

def FuseConcatenationPass : MethodPass<"fuse-concatenation"> {
  let summary = "Build a string at its final size, without a StringBuilder";
  let description = [{
    Takes a `StringBuilder` that only gets strings and primitives appended, in a
    straight line, and then becomes a string. The parts are measured, and written
    into the string's own array, with the helpers that the JDK has for that.

    ```mlir
    %b = hgraph.new_instance %StringBuilder …      %size = … "…;->mix(JI)J"(%zero, %n)
    hgraph.invoke … "…;->append(I)…"(%b, %n)  =>   %bytes = … "…;->newArray(J)[B"(%size)
    %s = hgraph.invoke … "…;->toString()…"(%b)     …
    ```
  }];
}

def UnswitchPass : MethodPass<"unswitch"> {
  let summary = "Move a branch that a loop does not change out of it";
  let description = [{
    A hot innermost loop gets a copy for each way that the branch goes.

    ```mlir
    ^loop:                                      hgraph.if ne %flag, %zero : i32
      hgraph.if ne %flag, %zero : i32     =>      then ^loop_of_a else ^loop_of_b
        then ^a else ^b
    ```
  }];
}

def PeelPass : MethodPass<"peel"> {
  let summary = "Run a loop's first iteration before the loop";
  let description = [{
    For a hot innermost loop with an invariant check that cannot be hoisted, since
    something else may happen first. The copy then dominates the loop, so
    `hgraph-simplify` and `hgraph-gvn` can remove that check and what it held back.

    ```mlir
                                                hgraph.field_set …
    ^loop:                                      %c = hgraph.null_check %p at %e
      hgraph.field_set …                  =>  ^loop:
      %c = hgraph.null_check %p at %e           hgraph.field_set …
                                                %d = hgraph.null_check %p at %e
    ```
  }];
}

def ThinSuspendChecksPass : MethodPass<"thin-suspend-checks"> {
  let summary = "Remove the suspend checks of inner loops that soon end";
  let description = [{
    A small innermost loop needs none if it steps through an array, or has a low
    trip count. The loop around it, if any, must have its own.

    ```mlir
    ^loop(%i: i32):                           ^loop(%i: i32):
      hgraph.suspend_check at %e        =>      %x = hgraph.array_get int %a[%i]
      %x = hgraph.array_get int %a[%i]
    ```
  }];
}

def SplitColdPathsPass : MethodPass<"split-cold-paths"> {
  let summary = "Keep cold paths from merging back into hot code";
  let description = [{
    A merge forgets what the hot path has proved, and a call on a cold path keeps
    loads in their loop. Where a JIT would deoptimize, this pass lets the cold
    path go on in a copy of the rest of the method. The copy comes back just
    before the next loop, unless a new object lives across that loop. The method
    must be `dead_reference_safe`.

    ```mlir
      hgraph.if … then ^hit else ^miss weights [100, 0]
    ^hit:                             ^hit:
      hgraph.goto ^rest                 hgraph.goto ^rest
    ^miss:                      =>    ^miss:
      hgraph.goto ^rest                 hgraph.goto ^copy_of_rest
    ```
  }];
  let options = [
    Option<"maxCopiedOps", "max-copied-ops", "unsigned", "4000",
           "The most that it may copy in one method">
  ];
}

def SinkAllocationsPass : MethodPass<"sink-allocations"> {
  let summary = "Allocate an object only on the paths where it escapes";
  let description = [{
    Partial escape analysis. Each rare way towards an escape makes a copy of the
    object and goes on with that. The original is then only read and written, and
    `hgraph-lse` removes it. The method must be `dead_reference_safe`.

    ```mlir
    ^rare:                          ^rare:
                                      %q = hgraph.new_instance %point at %e
                              =>      %x = hgraph.field_get %p, "LPoint;->x:I"
                                      hgraph.field_set %q, "LPoint;->x:I", %x
      hgraph.invoke …(%p)             hgraph.invoke …(%q)
    ```
  }];
}

def VectorizePass : MethodPass<"vectorize"> {
  let summary = "Run several iterations of a loop at once";
  let description = [{
    Takes a counted loop without branches or checks, which steps through arrays
    one element at a time and may reduce integers. A vector loop goes before it
    and leaves it the last few iterations, or all of them if two of its arrays
    turn out to overlap. Floating-point sums keep their order, and so stay scalar.

    ```mlir
    %x = hgraph.array_get int %a[%i]      %v = hgraph.vector_get int %a[%i] : …
    %y = hgraph.add %x, %k : i32     =>   %w = hgraph.vector_compute add %v, %ks : …
    hgraph.array_set int %a[%i], %y       hgraph.vector_set int %a[%i], %w : …
    ```
  }];
  let options = [
    Option<"vectorSize", "vector-size", "unsigned", "16",
           "The bytes of a vector: 16 or 32">
  ];
}

def PrintControlFlowPass : MethodPass<"print-control-flow"> {
  let summary = "Print the block order, dominators and loops";
}

def PrintReferenceTypesPass : MethodPass<"print-reference-types"> {
  let summary = "Print what is known of each reference";
  let description = [{
    Prints the class, exactness and nullness of each reference, and again at
    each use where dominating tests and checks prove more.

    ```
    %arg0: LShape;
    %arg0 at hgraph.return in ^bb1: non-null LSquare;
    ```
  }];
}

def PrintSideEffectsPass : MethodPass<"print-side-effects"> {
  let summary = "Print what each op, block and loop reads and writes";
}

def PrintInductionPass : MethodPass<"print-induction"> {
  let summary = "Print each loop's induction variables and trip count";
}

#endif // DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_PASSES_TD
