//===- ControlOps.td - Calls, exceptions and branches ------*- tablegen -*-===//

def InvokeOp : HGraph_Op<"invoke", [HasEnv, CanThrow],
    (ins InvokeKindProp:$kind, MethodProp:$method, Variadic<JavaValue>:$arguments,
         LikelyProp:$likely, UnitProp:$hot),
    [{ (`hot` $hot^)? $kind $method `(` $arguments `)` `at` $env
       `` custom<Likely>($likely)
       `` custom<CallTypes>(ref($kind), ref($method), type($arguments),
                            type($result)) }]> {
  let summary = "Calls a method";
  let description = [{
    The kind is `static`, `direct`, `virtual` or `interface`; a call to `super`
    is direct. The receiver is not null, and a static method's class is
    initialized.

    ```mlir
    %n = hgraph.invoke virtual "LShape;->sides()I"(%shape) at %env
    %m = hgraph.invoke hot interface "LList;->size()I"(%list) at %env
           likely "90% LArrayList; 8% LLinkedList;"
    ```

    `likely` is a guess at the receiver's class, and `hot` asks for fast code
    rather than short. Neither changes what the call does.
  }];
  let results = (outs Optional<JavaValue>:$result);
  let hasVerifier = 1;
}

def ResolveOp : HGraph_Op<"resolve", [HasEnv, CanThrow],
    (ins SlotKindProp:$kind, SymbolProp:$symbol, TypeProp:$referrer),
    [{ $kind $symbol `from` $referrer `at` $env
       `` custom<TypeOf>(ref($kind), type($result)) }]> {
  let summary = "Resolves at run time what the compiler could not";
  let description = [{
    Gives what `abi::SlotKind` says: a class as a reference, anything else as an
    `i64`. It may initialize a class, or throw a linkage error.

    ```mlir
    %offset = hgraph.resolve instance_field "LAbsent;->x:I" from "LMain;" at %env
    ```
  }];
  let results = (outs JavaValue:$result);
  let hasVerifier = 1;
}

def InvokeResolvedOp : HGraph_Op<"invoke_resolved", [HasEnv, CanThrow],
    (ins InvokeKindProp:$kind, I64:$method, Variadic<JavaValue>:$arguments),
    [{ $kind $method `(` $arguments `)` `at` $env `:`
       functional-type($arguments, results) }]> {
  let summary = "Calls the method that `hgraph.resolve` gave";
  let results = (outs Optional<JavaValue>:$result);
}

def ThrowOp : HGraph_Op<"throw", [HasEnv, CanThrow], (ins Ref:$exception),
                        "$exception `at` $env"> {
  let summary = "Throws the exception, or NullPointerException if it is null";
}

def FailOp : HGraph_Op<"fail", [HasEnv, CanThrow],
    (ins LinkageErrorProp:$error, Mutf8Prop:$message), "$error $message `at` $env"> {
  let summary = "Throws a linkage error";
  let description = [{
    ```mlir
    hgraph.fail NoSuchField "x" at %env
    hgraph.unreachable
    ```
  }];
}

def CountOp : HGraph_Op<"count", [],
    (ins MethodProp:$method, I32Prop:$checksum, I32Prop:$pc, I32Prop:$edge,
         Optional<Ref>:$receiver_class),
    [{ $method `checksum` $checksum `pc` $pc `edge` $edge
       (`class` $receiver_class^)? }]> {
  let summary = "Counts an event, for a profile";
  let description = [{
    The event is that the branch at `pc` takes a successor, that the call there
    has a receiver of some class, or, at a pc of -1, that the method is entered.

    ```mlir
    hgraph.count "LMain;->run()V" checksum 7 pc 12 edge 1
    ```
  }];
  let hasVerifier = 1;
}

def CaughtOp : HGraph_Op<"caught", [], (ins), ""> {
  let summary = "Takes the exception in flight; the first op of every handler";
  let results = (outs Ref:$result);
}

//===----------------------------------------------------------------------===//
// Terminators. Only `goto` and a handler's edge carry values to phis.
//===----------------------------------------------------------------------===//

class BranchOp<string mnemonic, dag inputs, string syntax, list<Trait> traits = []>
    : HGraph_Op<mnemonic, [EndsBlock], inputs, syntax,
                traits # [DeclareOpInterfaceMethods<BranchOpInterface>]>;

def GotoOp : BranchOp<"goto", (ins Variadic<PhiValue>:$values),
                      "$target (`(` $values^ `:` type($values) `)`)?"> {
  let summary = "Jumps, with an input for each of the target's phis";
  let successors = (successor AnySuccessor:$target);
}

def IfOp : BranchOp<"if",
    (ins ConditionProp:$condition, JavaValue:$lhs, JavaValue:$rhs,
         WeightProp:$true_weight, WeightProp:$false_weight),
    [{ $condition $lhs `,` $rhs `:` type($lhs)
       `then` $true_target `else` $false_target
       `` custom<Weights>($true_weight, $false_weight) }],
    [AllTypesMatch<["lhs", "rhs"]>]> {
  let summary = "Compares and branches";
  let description = [{
    | Condition | Integers | Floating point, if either is NaN |
    | --- | --- | --- |
    | `eq`, `lt`, `le`, `gt`, `ge` | signed | false |
    | `ne` | | true |
    | `ult`, `ule`, `ugt`, `uge` | unsigned | true |

    References have `eq` and `ne`.

    ```mlir
    hgraph.if lt %i, %n : i32 then ^body else ^exit
    hgraph.if eq %p, %null : !hgraph.ref then ^rare else ^usual weights [1, 99]
    ```

    The weights say how often each successor is expected to be taken. One of
    weight zero is *cold*: it must work, but need not be fast.
  }];
  let successors = (successor AnySuccessor:$true_target,
                              AnySuccessor:$false_target);
  let hasVerifier = 1;
}

def SwitchOp : BranchOp<"switch",
    (ins I32:$value, IntArrayProp<I32Prop>:$keys, IntArrayProp<I32Prop>:$weights),
    [{ $value custom<SwitchCases>($keys, $default_target, $case_targets)
       `` custom<Weights>($weights) }]> {
  let summary = "Branches by value; the keys ascend";
  let description = [{
    ```mlir
    hgraph.switch %x [1: ^one, 5: ^five] else ^other
    ```

    It may have `weights` as `hgraph.if` does, that of the default first.
  }];
  let successors = (successor AnySuccessor:$default_target,
                              VariadicSuccessor<AnySuccessor>:$case_targets);
  let hasVerifier = 1;
}

def TryOp : BranchOp<"try", (ins Variadic<JavaValue>:$values),
                     "$normal `catch` $handler (`(` $values^ `:` type($values) `)`)?"> {
  let summary = "Says where the op before it goes if it throws";
  let description = [{
    The normal successor has no other predecessor, and the guarded op's result
    and effects count as its first. The handler is reached by such edges alone.
    It takes every exception, and tests the type itself.

    ```mlir
      %r = hgraph.invoke static "LMain;->f()I"() at %env
      hgraph.try ^next catch ^handler(%x : i32)
    ^handler(%before: i32):
      %exception = hgraph.caught
    ```
  }];
  let successors = (successor AnySuccessor:$normal, AnySuccessor:$handler);
  let hasVerifier = 1;
}

def ReturnOp : HGraph_Op<"return", [EndsBlock], (ins Optional<JavaValue>:$value),
                         "($value^ `:` type($value))?"> {
  let summary = "Returns from the method";
  let hasVerifier = 1;
}

def UnreachableOp : HGraph_Op<"unreachable", [EndsBlock], (ins), ""> {
  let summary = "Ends a block whose end is never reached, as after a throw";
}
