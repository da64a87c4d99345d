//===- HGraphDialect.td - The hgraph dialect and its types -*- tablegen -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_IR_HGRAPHDIALECT_TD
#define DEXMLIR_DIALECT_HGRAPH_IR_HGRAPHDIALECT_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def HGraph_Dialect : Dialect {
  let name = "hgraph";
  let cppNamespace = "::dexmlir::hgraph";
  let summary = "Dex methods as control-flow graphs, from import to registers";
  let description = [{
    One dialect carries a method through the whole compiler. Java's checks are
    explicit ops, phis are block arguments, exceptional edges are real edges,
    and every op that can reach the runtime takes an environment.
  }];
  let useDefaultTypePrinterParser = 1;
  let extraClassDeclaration = [{
    /// The classes that this context's ops name.
    ClassTable &getClassTable() const { return *classTable; }

    /// The type of a value of this kind; null for void.
    ::mlir::Type getType(Kind kind) const { return types[unsigned(kind)]; }
    ::mlir::Type getEnvType() const { return envType; }
    ::mlir::Type getLocalType() const { return localType; }
    ::mlir::DictionaryAttr getNoAttributes() const { return noAttributes; }
    ::mlir::OperationName getOpName(OpKind kind) const {
      return ::mlir::OperationName::getFromOpaquePointer(opNames[unsigned(kind)]);
    }

  private:
    template <typename... Ops> void addMethodBodyOps();
    void addClassOps();

    std::shared_ptr<ClassTable> classTable;
    // Cached, since looking them up would cost as much as creating an op.
    std::array<::mlir::Type, unsigned(Kind::Void) + 1> types;
    ::mlir::Type envType, localType;
    ::mlir::DictionaryAttr noAttributes;
    std::array<const void *, kNumOpKinds> opNames;
  }];
}

class HGraph_Type<string name, string typeMnemonic>
    : TypeDef<HGraph_Dialect, name> {
  let mnemonic = typeMnemonic;
}

def Ref : HGraph_Type<"Ref", "ref"> {
  let summary = "reference";
  let description = [{
    Null or an object. Its class is not part of the type, but what reference
    type propagation finds.
  }];
}

def Env : HGraph_Type<"Env", "env"> {
  let summary = "environment";
  let description = "The result of `hgraph.env`. It never passes through a phi.";
}

def Local : HGraph_Type<"Local", "local"> {
  let summary = "dex register";
  let description = "The result of `hgraph.local`, before SSA construction.";
}

// Java's boolean, byte, char and short are i32 once loaded.
def Integral : AnyTypeOf<[I32, I64], "i32 or i64">;
def Numeric : AnyTypeOf<[I32, I64, F32, F64], "a Java number">;
def JavaValue : Type<CPred<"::dexmlir::hgraph::isJavaValue($_self)">,
                     "a Java number or reference">;
def Lanes : Type<CPred<"::dexmlir::hgraph::isLanes($_self)">,
                 "a vector of 4, 8, 16 or 32 bytes", "::mlir::VectorType">;
def PhiValue : AnyTypeOf<[JavaValue, Lanes], "a Java number or reference, or a vector">;

//===----------------------------------------------------------------------===//
// Properties
//===----------------------------------------------------------------------===//

// Syntax.h converts it to an attribute, for the generic syntax and bytecode.
class ConvertibleProp<string cppType, string desc> : Property<cppType, desc> {
  let convertToAttribute = "return toAttribute($_ctxt, $_storage);";
  let convertFromAttribute = "return fromAttribute($_storage, $_attr, $_diag);";
  let writeToMlirBytecode = "$_writer.writeAttribute(toAttribute($_ctxt, $_storage))";
  let readFromMlirBytecode = "return readProperty($_reader, $_storage);";
}

// Ops hold plain values and pointers into the class table, so that creating one
// uniques nothing. Syntax.h converts each to text and back.
class TextProp<string cppType, string desc> : ConvertibleProp<cppType, desc> {
  let parser = "if (::mlir::failed(parseProperty($_parser, $_storage))) "
               "return ::mlir::failure();";
  let printer = "printProperty($_printer, $_storage)";
  let hashProperty = "::llvm::hash_value(toText($_storage))";
}

def TypeProp : TextProp<"::dexmlir::hgraph::TypeName", "a type descriptor">;
def FieldProp : TextProp<"::dexmlir::hgraph::FieldName", "a field">;
def MethodProp : TextProp<"::dexmlir::hgraph::MethodName", "a method">;
def SymbolProp : TextProp<"::dexmlir::hgraph::Symbol", "a type, field or method">;
def Mutf8Prop : TextProp<"::llvm::StringRef", "a string in MUTF-8">;
def BytesProp : TextProp<"::dexmlir::hgraph::Bytes", "bytes in hexadecimal">;
def KindProp : TextProp<"::dexmlir::abi::Kind", "a Java type's keyword">;
def ConditionProp : TextProp<"::dexmlir::hgraph::Condition", "a condition">;
def InvokeKindProp : TextProp<"::dexmlir::hgraph::InvokeKind", "a kind of call">;
def OrderingProp : TextProp<"::dexmlir::hgraph::Ordering", "a memory ordering">;
def IntrinsicProp : TextProp<"::dexmlir::hgraph::Intrinsic", "an intrinsic">;
def SlotKindProp : TextProp<"::dexmlir::abi::SlotKind", "a kind of slot">;
def LinkageErrorProp : TextProp<"::dexmlir::abi::LinkageError", "an error">;
def LaneOperatorProp : TextProp<"::dexmlir::hgraph::LaneOperator", "an operator">;
def LikelyProp : TextProp<"::dexmlir::hgraph::LikelyReceivers", "likely classes"> {
  let defaultValue = "::dexmlir::hgraph::LikelyReceivers()";
}
def WeightProp : DefaultValuedProp<I32Prop, "0">;
def StageProp : TextProp<"::dexmlir::hgraph::Stage", "a stage">;

class HeaderProp<string kind, string flags>
    : ConvertibleProp<"::dexmlir::hgraph::OpHeader", "the op's registers and slots"> {
  let interfaceType = "const ::dexmlir::hgraph::OpHeader &";
  let defaultValue = "OpHeader(OpKind::" # kind # ", " # flags # ")";
  let hashProperty = "$_storage.allocation.hash()";
}

//===----------------------------------------------------------------------===//
// Op classes
//===----------------------------------------------------------------------===//

// An OpFlag, with the MLIR traits that say the same.
class Flag<string flagName, list<Trait> flagTraits = []> {
  string name = flagName;
  list<Trait> traits = flagTraits;
}
def NoEffect : Flag<"NoEffect", [NoMemoryEffect]>;
def Commutes : Flag<"Commutes", [Commutative]>;
def HasEnv : Flag<"HasEnv">;
def CanThrow : Flag<"CanThrow">;
def Forwards : Flag<"Forwards">;
def EndsBlock : Flag<"EndsBlock", [Terminator]>;

def HasHeader : NativeOpTrait<"HasHeader"> {
  let cppNamespace = "::dexmlir::hgraph";
}

// An op in a method's body. It gets the OpHeader, a trailing environment if its
// flags say so, and their syntax. hgraph::Builder creates it.
class HGraph_Op<string mnemonic, list<Flag> flags, dag inputs, string syntax,
                list<Trait> traits = []>
    : Op<HGraph_Dialect, mnemonic,
         [HasHeader] # traits # !listflatten(!foreach(f, flags, f.traits))> {
  defvar kind = !substr(NAME, 0, !sub(!size(NAME), 2));
  defvar flagSet = !interleave(!listconcat(["0"], !foreach(f, flags, f.name)), " | ");
  defvar takesEnv = !not(!empty(!filter(f, flags, !eq(f.name, "HasEnv"))));

  let arguments = !con((ins HeaderProp<kind, flagSet>:$header), inputs,
                       !if(takesEnv, (ins Env:$env), (ins)));
  let assemblyFormat = syntax # " `` custom<Allocation>($header) attr-dict";
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "::mlir::TypeRange":$types,
                                 "::mlir::ValueRange":$operands), [{
    $_state.addTypes(types);
    $_state.addOperands(operands);
  }]>];

  code declarations = "";
  let extraClassDeclaration =
      "static constexpr OpKind kKind = OpKind::" # kind # ";\n" # declarations;
}

#endif // DEXMLIR_DIALECT_HGRAPH_IR_HGRAPHDIALECT_TD
