//===- MethodOps.td - Methods, locals and environments -----*- tablegen -*-===//

def MethodOp : Op<HGraph_Dialect, "method", [
    IsolatedFromAbove,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let summary = "A method with code";
  let description = [{
    The entry block's arguments are the parameters, after `this`.

    ```mlir
    hgraph.method public static "LMain;->id(I)I"(%x: i32) {
      hgraph.return %x : i32
    }
    ```

    | Keyword before the body | Meaning |
    | --- | --- |
    | `locals` | Not yet in SSA form. |
    | `lowered` | Prepared for allocation, and past optimizing. |
    | `allocated` | Every op has its registers and slots. |
    | `spill_slots N` | The 8-byte slots that the allocator used. |
    | `debuggable` | Environments keep every register's value. |
    | `dead_reference_safe` | Environments keep no reference alive. |
    | `heat N` | It is expected to be called 2^N times as often as most. |
  }];
  let arguments = (ins MethodProp:$method, I32Prop:$access_flags,
                       StageProp:$stage, I32Prop:$spill_slots,
                       UnitProp:$debuggable, UnitProp:$dead_reference_safe,
                       DefaultValuedProp<I32Prop, "0">:$heat);
  let regions = (region MinSizedRegion<1>:$body);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "const MethodRef *":$method,
                                 "uint32_t":$accessFlags, "Stage":$stage)>];
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    HGraphDialect &getHGraph() {
      return *static_cast<HGraphDialect *>((*this)->getDialect());
    }
    ClassTable &getClassTable() { return getHGraph().getClassTable(); }
    ::mlir::Block &getEntryBlock() { return getBody().front(); }
    bool isStatic() { return getAccessFlags() & abi::AccStatic; }
    /// Whether a use by an environment keeps a value of this type live.
    bool environmentsKeepAlive(::mlir::Type type) {
      return getDebuggable() || (isa<RefType>(type) && !getDeadReferenceSafe());
    }
  }];
}

def LocalOp : HGraph_Op<"local", [], (ins I32Prop:$dex_register),
                        "custom<DexRegister>($dex_register)"> {
  let summary = "Declares a dex register, in the entry block";
  let description = [{
    ```mlir
    %v0 = hgraph.local v0
    ```
  }];
  let results = (outs Local:$result);
}

def LocalLoadOp : HGraph_Op<"local_load", [], (ins Local:$local),
                            "$local `:` type($result)"> {
  let summary = "Reads a dex register";
  let description = [{
    The type is the one that the users need. It says nothing if the value is
    only stored again (a move), and `i32` also stands for a reference that is
    only compared for equality.
  }];
  let results = (outs JavaValue:$result);
}

def LocalStoreOp : HGraph_Op<"local_store", [],
    (ins Local:$local, JavaValue:$value), "$local `,` $value `:` type($value)"> {
  let summary = "Writes a dex register";
  let description = [{
    A 64-bit value also takes the next register. A stored constant has no type
    beyond its width.
  }];
}

def EnvOp : HGraph_Op<"env", [NoEffect],
    (ins Variadic<AnyType>:$inputs, I32Prop:$pc, I32Prop:$line,
         MethodProp:$inlinee, IntArrayProp<I32Prop>:$registers), ""> {
  let summary = "The dex registers and the position at a point in the code";
  let description = [{
    Every op that can reach the runtime takes one, and several may share it. A
    register that is not listed is killed. Its values are used, weakly, where
    the environment is used. Inlined code names its method and the environment
    of the call.

    ```mlir
    %call = hgraph.env pc 4 line 12 [v0 = %sum : i32, v2 = %this : !hgraph.ref]
    %here = hgraph.env pc 0 in "LPoint;->getX()I" from %call
    ```
  }];
  let results = (outs Env:$result);
  let assemblyFormat = ?;
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let declarations = [{
    /// The value of each of getRegisters().
    ::mlir::OperandRange getValues() {
      return getInputs().take_front(getRegisters().size());
    }
    /// Null unless inlined.
    EnvOp getCaller();
    void setCaller(const MethodRef *inlinee, ::mlir::Value caller);
    void setValues(ArrayRef<int32_t> registers, ::mlir::ValueRange values);
    /// Kills the registers whose values satisfy the predicate.
    void killIf(function_ref<bool(::mlir::Value)> predicate);
  }];
}

def SuspendCheckOp : HGraph_Op<"suspend_check", [HasEnv], (ins), "`at` $env"> {
  let summary = "Lets the collector stop this thread";
}

def ParallelMoveOp : HGraph_Op<"parallel_move", [],
    (ins Variadic<PhiValue>:$values), "$values `:` type($values)"> {
  let summary = "Moves values between places, all at once";
  let description = [{
    The register allocator inserts it. Here `%a` and `%b` swap registers:

    ```mlir
    hgraph.parallel_move %a, %b : i32, i32 <r1, r0 = r0, r1>
    ```
  }];
}
