//===- HeapOps.td - Checks, objects and memory -------------*- tablegen -*-===//

//===----------------------------------------------------------------------===//
// Checks
//===----------------------------------------------------------------------===//

// The result is the first operand, so that what relies on the check uses it.
class CheckOp<string mnemonic, string what, Type type, dag inputs, string syntax>
    : HGraph_Op<mnemonic, [HasEnv, CanThrow, Forwards],
                !con((ins type:$input), inputs), syntax,
                [AllTypesMatch<["input", "result"]>]> {
  let summary = what;
  let results = (outs type:$result);
}

def NullCheckOp : CheckOp<"null_check", "Throws if the reference is null",
    Ref, (ins), "$input `at` $env">;

def BoundsCheckOp : CheckOp<"bounds_check", "Throws unless 0 <= input < length",
    I32, (ins I32:$length), "$input `,` $length `at` $env">;

def DivZeroCheckOp : CheckOp<"div_zero_check", "Throws if the divisor is zero",
    Integral, (ins), "$input `at` $env `:` type($input)">;

def ClinitCheckOp : CheckOp<"clinit_check", "Initializes the class if need be",
    Ref, (ins), "$input `at` $env">;

def CheckCastOp : CheckOp<"check_cast",
    "Throws unless the reference is null or an instance of the class",
    Ref, (ins Ref:$target, UnitProp:$non_null),
    "(`non_null` $non_null^)? $input `,` $target `at` $env">;

def StoreCheckOp : HGraph_Op<"store_check", [HasEnv, CanThrow],
    (ins Ref:$array, Ref:$value), "$array `,` $value `at` $env"> {
  let summary = "Throws unless the array, which is not null, can hold the value";
}

def InstanceOfOp : HGraph_Op<"instance_of", [NoEffect],
    (ins Ref:$input, Ref:$target, UnitProp:$non_null),
    "(`non_null` $non_null^)? $input `,` $target"> {
  let summary = "1 if the reference is an instance of the class, else 0";
  let results = (outs I32:$result);
}

//===----------------------------------------------------------------------===//
// Objects and arrays. None of these ops checks for null or bounds.
//===----------------------------------------------------------------------===//

def NewInstanceOp : HGraph_Op<"new_instance", [HasEnv, CanThrow],
    (ins Ref:$target), "$target `at` $env"> {
  let summary = "Allocates a zeroed instance of an initialized class";
  let results = (outs Ref:$result);
}

def NewArrayOp : HGraph_Op<"new_array", [HasEnv, CanThrow],
    (ins Ref:$target, I32:$length), "$target `,` $length `at` $env"> {
  let summary = "Allocates a zeroed array; throws if the length is negative";
  let results = (outs Ref:$result);
}

def ClassOfOp : HGraph_Op<"class_of", [NoEffect], (ins Ref:$object), "$object"> {
  let summary = "The class of an object";
  let results = (outs Ref:$result);
}

def ArrayLengthOp : HGraph_Op<"array_length", [NoEffect], (ins Ref:$array),
                              "$array"> {
  let summary = "The length of an array";
  let results = (outs I32:$result);
}

def ArrayGetOp : HGraph_Op<"array_get", [],
    (ins KindProp:$kind, Ref:$array, I32:$index),
    "$kind $array `[` $index `]` `` custom<TypeOf>(ref($kind), type($result))"> {
  let summary = "Reads an element";
  let description = [{
    ```mlir
    %c = hgraph.array_get char %a[%i]
    ```
  }];
  let results = (outs JavaValue:$result);
  let hasVerifier = 1;
}

def ArraySetOp : HGraph_Op<"array_set", [],
    (ins KindProp:$kind, Ref:$array, I32:$index, JavaValue:$value),
    [{ $kind $array `[` $index `]` `,` $value
       `` custom<TypeOf>(ref($kind), type($value)) }]> {
  let summary = "Writes an element, with the write barrier";
  let hasVerifier = 1;
}

def FillArrayOp : HGraph_Op<"fill_array", [],
    (ins KindProp:$kind, Ref:$array, BytesProp:$data), "$kind $array `,` $data"> {
  let summary = "Writes little-endian data to the start of a primitive array";
  let hasVerifier = 1;
}

def FieldGetOp : HGraph_Op<"field_get", [], (ins Ref:$object, FieldProp:$field),
    "$object `,` $field `` custom<TypeOf>(ref($field), type($result))"> {
  let summary = "Reads a field, volatile or not";
  let description = [{
    The object of a static field is the class that declares it.

    ```mlir
    %x = hgraph.field_get %point, "LPoint;->x:I"
    ```
  }];
  let results = (outs JavaValue:$result);
  let hasVerifier = 1;
}

def FieldSetOp : HGraph_Op<"field_set", [],
    (ins Ref:$object, FieldProp:$field, JavaValue:$value),
    "$object `,` $field `,` $value `` custom<TypeOf>(ref($field), type($value))"> {
  let summary = "Writes a field, with the write barrier";
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Memory at an offset from an object, or at an address if the base is null
//===----------------------------------------------------------------------===//

def UnsafeGetOp : HGraph_Op<"unsafe_get", [],
    (ins OrderingProp:$ordering, KindProp:$kind, Ref:$base, I64:$offset),
    [{ $ordering $kind $base `[` $offset `]`
       `` custom<TypeOf>(ref($kind), type($result)) }]> {
  let summary = "Reads memory, for Unsafe or an unresolved field";
  let results = (outs JavaValue:$result);
  let hasVerifier = 1;
}

def UnsafeSetOp : HGraph_Op<"unsafe_set", [],
    (ins OrderingProp:$ordering, KindProp:$kind, Ref:$base, I64:$offset,
         JavaValue:$value),
    [{ $ordering $kind $base `[` $offset `]` `,` $value
       `` custom<TypeOf>(ref($kind), type($value)) }]> {
  let summary = "Writes memory, with the write barrier";
  let hasVerifier = 1;
}

def Atomic : AnyTypeOf<[I32, I64, Ref], "an integer or reference">;

def CompareAndSetOp : HGraph_Op<"compare_and_set", [],
    (ins Ref:$base, I64:$offset, Atomic:$expected, Atomic:$value),
    "$base `[` $offset `]` `,` $expected `,` $value `:` type($value)",
    [AllTypesMatch<["value", "expected"]>]> {
  let summary = "Atomically replaces the expected value; 1 if it did, else 0";
  let results = (outs I32:$result);
}

class AtomicUpdateOp<string mnemonic, string what, Type type>
    : HGraph_Op<mnemonic, [], (ins Ref:$base, I64:$offset, type:$value),
                "$base `[` $offset `]` `,` $value `:` type($value)",
                [AllTypesMatch<["value", "result"]>]> {
  let summary = "Atomically " # what # ", and gives the old value";
  let results = (outs type:$result);
}

def GetAndAddOp : AtomicUpdateOp<"get_and_add", "adds", Integral>;
def GetAndSetOp : AtomicUpdateOp<"get_and_set", "stores", Atomic>;

//===----------------------------------------------------------------------===//
// Synchronization
//===----------------------------------------------------------------------===//

def FenceOp : HGraph_Op<"fence", [], (ins OrderingProp:$ordering), "$ordering"> {
  let summary = "A memory barrier: `acquire`, `release` or `volatile`";
}

def ConstructorFenceOp : HGraph_Op<"constructor_fence", [], (ins Ref:$object),
                                   "$object"> {
  let summary = "Orders the stores to an object's final fields before it escapes";
}

def KeepAliveOp : HGraph_Op<"keep_alive", [], (ins Ref:$object), "$object"> {
  let summary = "Keeps an object reachable up to here";
}

class MonitorOp<string mnemonic, string what>
    : HGraph_Op<mnemonic, [HasEnv, CanThrow], (ins Ref:$object),
                "$object `at` $env"> {
  let summary = what # " an object, which is not null";
}

def MonitorEnterOp : MonitorOp<"monitor_enter", "Locks">;
def MonitorExitOp : MonitorOp<"monitor_exit", "Unlocks">;
