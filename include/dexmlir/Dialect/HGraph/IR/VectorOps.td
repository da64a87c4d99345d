//===- VectorOps.td - Several elements at once -------------*- tablegen -*-===//

def VectorGetOp : HGraph_Op<"vector_get", [],
    (ins KindProp:$kind, Ref:$array, I32:$index),
    "$kind $array `[` $index `]` `:` type($result)"> {
  let summary = "Reads adjacent elements, with no checks";
  let description = [{
    ```mlir
    %v = hgraph.vector_get short %a[%i] : vector<8xi16>
    ```
  }];
  let results = (outs Lanes:$result);
  let hasVerifier = 1;
}

def VectorSetOp : HGraph_Op<"vector_set", [],
    (ins KindProp:$kind, Ref:$array, I32:$index, Lanes:$value),
    "$kind $array `[` $index `]` `,` $value `:` type($value)"> {
  let summary = "Writes adjacent elements, with no checks";
  let hasVerifier = 1;
}

def VectorSplatOp : HGraph_Op<"vector_splat", [], (ins Numeric:$input),
                              "$input `:` type($input) `to` type($result)"> {
  let summary = "A number, or its low bits, in every lane";
  let results = (outs Lanes:$result);
  let hasVerifier = 1;
}

def VectorComputeOp : HGraph_Op<"vector_compute", [],
    (ins LaneOperatorProp:$lane_operator, Lanes:$lhs, Lanes:$rhs),
    "$lane_operator $lhs `,` $rhs `:` type($lhs)",
    [AllTypesMatch<["lhs", "rhs", "result"]>]> {
  let summary = "Applies an operator to each pair of lanes";
  let description = [{
    | Operator | Lanes |
    | --- | --- |
    | `add`, `sub`; `and`, `or`, `xor` of the bits | any |
    | `mul` | `i16`, `i32`, `f32`, `f64` |
    | `div` | `f32`, `f64` |
    | `min`, `max`; `shr` by less than the width | `i32` |
    | `shl`, `ushr` by less than the width | `i32`, `i64` |
    | `equal`, `greater`, which give -1 or 0 | `i32`, `i64` |
  }];
  let results = (outs Lanes:$result);
  let hasVerifier = 1;
}

def VectorConvertOp : HGraph_Op<"vector_convert", [],
    (ins Lanes:$input, UnitProp:$is_unsigned),
    "(`unsigned` $is_unsigned^)? $input `:` type($input) `to` type($result)"> {
  let summary = "Converts each lane";
  let description = [{
    Doubles or halves the width of integers or of floating-point numbers, or
    makes `i32` floating-point. `unsigned` widens integers with zeros.
  }];
  let results = (outs Lanes:$result);
  let hasVerifier = 1;
}

def VectorReduceOp : HGraph_Op<"vector_reduce", [],
    (ins LaneOperatorProp:$lane_operator, Lanes:$input),
    "$lane_operator $input `:` type($input) `to` type($result)"> {
  let summary = "Combines the `i32` or `i64` lanes, with an operator that commutes";
  let results = (outs Integral:$result);
  let hasVerifier = 1;
}

def VectorEndOp : HGraph_Op<"vector_end", [], (ins), ""> {
  let summary = "Says that no vector is needed any more";
  let description = [{
    x86-64 runs other code faster once it knows that. No vector may be live
    across this op, nor across any that can call the runtime or a method: they
    save only the low bits of a register.
  }];
}
