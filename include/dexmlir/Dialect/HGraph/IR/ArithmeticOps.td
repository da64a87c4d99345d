//===- ArithmeticOps.td - Constants and computation --------*- tablegen -*-===//

def ConstantOp : HGraph_Op<"constant", [NoEffect], (ins I64Prop:$bits),
                           "custom<Constant>($bits, type($result))"> {
  let summary = "A number or null";
  let description = [{
    ```mlir
    %0 = hgraph.constant -1 : i32
    %1 = hgraph.constant 0.5 : f64
    %2 = hgraph.constant null
    ```

    The bits of a 32-bit constant, `f32` too, are kept sign-extended.
  }];
  let results = (outs JavaValue:$result);
  let hasVerifier = 1;
}

def LoadClassOp : HGraph_Op<"load_class", [NoEffect], (ins TypeProp:$java_type),
                            "$java_type"> {
  let summary = "The address of a linked class, which it does not initialize";
  let results = (outs Ref:$result);
}

def LoadStringOp : HGraph_Op<"load_string", [NoEffect], (ins Mutf8Prop:$value),
                             "$value"> {
  let summary = "The address of a string literal";
  let results = (outs Ref:$result);
}

class BinaryOp<string mnemonic, string what, Type type, list<Flag> flags = []>
    : HGraph_Op<mnemonic, [NoEffect] # flags, (ins type:$lhs, type:$rhs),
                "$lhs `,` $rhs `:` type($lhs)",
                [AllTypesMatch<["lhs", "rhs", "result"]>]> {
  let summary = what;
  let results = (outs type:$result);
}

def AddOp : BinaryOp<"add", "Java's +", Numeric, [Commutes]>;
def SubOp : BinaryOp<"sub", "Java's -", Numeric>;
def MulOp : BinaryOp<"mul", "Java's *", Numeric, [Commutes]>;
def DivOp : BinaryOp<"div", "Java's /; an integer divisor is not zero", Numeric>;
def RemOp : BinaryOp<"rem", "Java's %; an integer divisor is not zero", Numeric>;
def AndOp : BinaryOp<"and", "Java's &", Integral, [Commutes]>;
def OrOp : BinaryOp<"or", "Java's bitwise or", Integral, [Commutes]>;
def XorOp : BinaryOp<"xor", "Java's ^", Integral, [Commutes]>;
def MinOp : BinaryOp<"min", "Math.min", Numeric, [Commutes]>;
def MaxOp : BinaryOp<"max", "Math.max", Numeric, [Commutes]>;

class ShiftOp<string mnemonic, string what>
    : HGraph_Op<mnemonic, [NoEffect], (ins Integral:$lhs, I32:$rhs),
                "$lhs `,` $rhs `:` type($lhs)",
                [AllTypesMatch<["lhs", "result"]>]> {
  let summary = what # ", by a distance modulo the width";
  let results = (outs Integral:$result);
}

def ShlOp : ShiftOp<"shl", "Shifts left">;
def ShrOp : ShiftOp<"shr", "Shifts right, with the sign">;
def UShrOp : ShiftOp<"ushr", "Shifts right, with zeros">;
def RorOp : ShiftOp<"ror", "Rotates right">;

class UnaryOp<string mnemonic, string what, Type type>
    : HGraph_Op<mnemonic, [NoEffect], (ins type:$input),
                "$input `:` type($input)", [AllTypesMatch<["input", "result"]>]> {
  let summary = what;
  let results = (outs type:$result);
}

def NegOp : UnaryOp<"neg", "Java's unary -", Numeric>;
def NotOp : UnaryOp<"not", "Java's ~", Integral>;
def AbsOp : UnaryOp<"abs", "Math.abs", Numeric>;

def CompareOp : HGraph_Op<"compare", [NoEffect],
    (ins Numeric:$lhs, Numeric:$rhs, UnitProp:$nan_greater),
    "(`nan_greater` $nan_greater^)? $lhs `,` $rhs `:` type($lhs)",
    [AllTypesMatch<["lhs", "rhs"]>]> {
  let summary = "-1, 0 or 1, for less, equal or greater";
  let description = "With a NaN it gives -1, or 1 if `nan_greater`.";
  let results = (outs I32:$result);
}

def ConvertOp : HGraph_Op<"convert", [NoEffect],
    (ins Numeric:$input, KindProp:$kind),
    "$input `:` type($input) `to` $kind `` custom<TypeOf>(ref($kind), type($result))"> {
  let summary = "Java's cast between numbers";
  let description = [{
    Only an integer converts to `byte`, `char` or `short`.

    ```mlir
    %1 = hgraph.convert %0 : i64 to byte
    ```
  }];
  let results = (outs Numeric:$result);
  let hasVerifier = 1;
}

def BitcastOp : HGraph_Op<"bitcast", [NoEffect], (ins Numeric:$input),
                          "$input `:` type($input) `to` type($result)"> {
  let summary = "The same bits, from integer to floating point or back";
  let results = (outs Numeric:$result);
  let hasVerifier = 1;
}

def SelectOp : HGraph_Op<"select", [NoEffect],
    (ins ConditionProp:$condition, JavaValue:$lhs, JavaValue:$rhs,
         JavaValue:$true_value, JavaValue:$false_value),
    [{ $condition $lhs `,` $rhs `:` type($lhs)
       `then` $true_value `else` $false_value `:` type($result) }],
    [AllTypesMatch<["lhs", "rhs"]>,
     AllTypesMatch<["result", "true_value", "false_value"]>]> {
  let summary = "One of two values, by a comparison as in `hgraph.if`";
  let description = [{
    ```mlir
    %r = hgraph.select lt %x, %zero : i32 then %a else %b : i64
    ```
  }];
  let results = (outs JavaValue:$result);
  let hasVerifier = 1;
}

def IntrinsicOp : HGraph_Op<"intrinsic", [],
    (ins IntrinsicProp:$intrinsic, Variadic<JavaValue>:$inputs),
    "$intrinsic `(` $inputs `)` `:` functional-type($inputs, results)"> {
  let summary = "An operation of Intrinsics.def, which cannot throw";
  let description = [{
    ```mlir
    %n = hgraph.intrinsic bit_count(%x) : (i64) -> i32
    ```
  }];
  let results = (outs Optional<JavaValue>:$result);
  let hasVerifier = 1;
}
