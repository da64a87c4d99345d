//===- ClassOps.td - Classes as text -----------------------*- tablegen -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_IR_CLASSOPS_TD
#define DEXMLIR_DIALECT_HGRAPH_IR_CLASSOPS_TD

include "mlir/Interfaces/SideEffectInterfaces.td"

include "dexmlir/Dialect/HGraph/IR/HGraphDialect.td"

class Declaration_Op<string mnemonic, list<Trait> traits>
    : Op<HGraph_Dialect, mnemonic, traits> {
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins), "(void)$_state;">];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def ClassOp : Declaration_Op<"class", [HasParent<"::mlir::ModuleOp">,
    NoRegionArguments, NoTerminator, SingleBlock]> {
  let summary = "Defines a class or interface";
  let description = [{
    Passes do not read these ops, but the class table that `loadClasses` fills
    from them. Access flags mean what they do in Java: with none, a class or
    member is package-private. The superclass is `Object` unless stated.

    ```mlir
    hgraph.class interface abstract "LShape;" {
      hgraph.declare public abstract "area()D"
    }
    hgraph.class final "LSquare;" implements "LShape;" source "Square.java" {
      hgraph.field "side:D"
    }
    ```

    An `external` class is on the class path: it is resolved against, but not
    compiled. `unverifiable "message"` marks one that throws `VerifyError`.

    A class or member may have `annotations ["LType;" {name = value}, ...]`:

    | Value | Examples |
    | --- | --- |
    | Primitive | `1`, `true`, `byte 1`, `short 1`, `char 65`, `long 1`, `float 1.5`, `double 1.5` |
    | Reference | `"text"`, `null`, `class "LMain;"`, `enum "LColor;->RED:LColor;"` |
    | Nested | `[1, 2]`, `annotation "LType;" {name = 1}` |
    | Other | `field "LA;->f:I"`, `method "LA;->m()V"`, `method_type "()V"`, `method_handle` |
  }];
  let arguments = (ins Mutf8Prop:$descriptor, I32Prop:$access_flags,
                       Mutf8Prop:$superclass,
                       OptionalAttr<StrArrayAttr>:$interfaces,
                       Mutf8Prop:$source_file, Mutf8Prop:$verify_error,
                       BytesProp:$annotations, UnitProp:$external);
  let regions = (region MaxSizedRegion<1>:$members);
  let builders = [OpBuilder<(ins), "$_state.addRegion();">];
}

def FieldDeclOp : Declaration_Op<"field", [HasParent<"ClassOp">]> {
  let summary = "Declares a field";
  let description = [{
    A static field may state its value before the class is initialized. A number
    is converted to the field's type.

    ```mlir
    hgraph.field private volatile "next:LNode;"
    hgraph.field static final "LIMIT:J" = 100
    hgraph.field static "name:Ljava/lang/String;" = "none"
    ```
  }];
  let arguments = (ins Mutf8Prop:$signature, I32Prop:$access_flags,
                       BytesProp:$value, BytesProp:$annotations);
}

def MethodDeclOp : Declaration_Op<"declare", [HasParent<"ClassOp">]> {
  let summary = "Declares a method";
  let description = [{
    Its code, if the module has it, is an `hgraph.method`. That op is enough to
    add a method to its class; a declaration also gives it a place in the order
    of members, and annotations.

    ```mlir
    hgraph.declare public native "hash(I)I"
    hgraph.declare "set(II)V" annotations [] parameters [[], ["LPositive;"]]
    ```
  }];
  let arguments = (ins Mutf8Prop:$signature, I32Prop:$access_flags,
                       BytesProp:$annotations);
}

#endif // DEXMLIR_DIALECT_HGRAPH_IR_CLASSOPS_TD
