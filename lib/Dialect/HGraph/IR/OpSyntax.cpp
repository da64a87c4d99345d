//===- OpSyntax.cpp - The syntax that ODS cannot declare ------------------===//

#include "CustomDirectives.h"
#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "mlir/IR/Builders.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using mlir::OperationState;

Type hgraph::getTypeOf(MLIRContext *context, Kind kind) {
  return context->getLoadedDialect<HGraphDialect>()->getType(kind);
}

SmallVector<Type> hgraph::getArgumentTypes(MLIRContext *context,
                                           MethodName method, bool isStatic) {
  auto *dialect = context->getLoadedDialect<HGraphDialect>();
  SmallVector<Type> types(!isStatic, dialect->getType(Kind::Reference));
  for (const JavaType *parameter : method->prototype->parameters)
    types.push_back(dialect->getType(parameter->getKind()));
  return types;
}

ParseResult hgraph::parseCallTypes(OpAsmParser &parser, InvokeKind kind,
                                   MethodName method,
                                   SmallVectorImpl<Type> &arguments,
                                   Type &result) {
  MLIRContext *context = parser.getContext();
  arguments = getArgumentTypes(context, method, kind == InvokeKind::Static);
  result = getTypeOf(context, method->prototype->result->getKind());
  return success();
}

ParseResult hgraph::parseDexRegister(OpAsmParser &parser, int32_t &number) {
  llvm::SMLoc where = parser.getCurrentLocation();
  StringRef name;
  uint16_t parsed = 0;
  if (parser.parseOptionalKeyword(&name) || !name.consume_front("v") ||
      name.getAsInteger(10, parsed))
    return parser.emitError(where, "expected a dex register, v0 to v65535");
  number = parsed;
  return success();
}

void hgraph::printDexRegister(OpAsmPrinter &printer, Operation *,
                              int32_t number) {
  printer << 'v' << number;
}

ParseResult hgraph::parseConstant(OpAsmParser &parser, int64_t &bits,
                                  Type &type) {
  if (succeeded(parser.parseOptionalKeyword("null"))) {
    bits = 0;
    type = RefType::get(parser.getContext());
    return success();
  }
  llvm::SMLoc where = parser.getCurrentLocation();
  mlir::TypedAttr value;
  if (parser.parseAttribute(value))
    return failure();
  type = value.getType();
  if (!isJavaValue(type) || !isa<mlir::IntegerAttr, mlir::FloatAttr>(value))
    return parser.emitError(where, "expected null, or an i32, i64, f32 or f64");
  auto real = dyn_cast<mlir::FloatAttr>(value);
  bits = (real ? real.getValue().bitcastToAPInt()
               : cast<mlir::IntegerAttr>(value).getValue())
             .getSExtValue();
  return success();
}

void hgraph::printConstant(OpAsmPrinter &printer, Operation *, int64_t bits,
                           Type type) {
  if (isa<RefType>(type)) {
    printer << "null";
    return;
  }
  if (auto real = dyn_cast<mlir::FloatType>(type))
    printer.printFloat(
        llvm::APFloat(real.getFloatSemantics(),
                      llvm::APInt(real.getWidth(), bits, /*isSigned=*/true)));
  else
    printer << bits;
  printer << " : " << type;
}

ParseResult hgraph::parseSwitchCases(OpAsmParser &parser,
                                     SmallVectorImpl<int32_t> &keys,
                                     Block *&defaultTarget,
                                     SmallVectorImpl<Block *> &caseTargets) {
  auto parseCase = [&]() -> ParseResult {
    return failure(parser.parseInteger(keys.emplace_back()) ||
                   parser.parseColon() ||
                   parser.parseSuccessor(caseTargets.emplace_back()));
  };
  return failure(parser.parseCommaSeparatedList(OpAsmParser::Delimiter::Square,
                                                parseCase) ||
                 parser.parseKeyword("else") ||
                 parser.parseSuccessor(defaultTarget));
}

void hgraph::printSwitchCases(OpAsmPrinter &printer, Operation *,
                              ArrayRef<int32_t> keys, Block *defaultTarget,
                              mlir::SuccessorRange caseTargets) {
  printer << '[';
  llvm::interleaveComma(llvm::zip(keys, caseTargets), printer, [&](auto entry) {
    printer << std::get<0>(entry) << ": " << std::get<1>(entry);
  });
  printer << "] else " << defaultTarget;
}

ParseResult hgraph::parseWeights(OpAsmParser &parser,
                                 SmallVectorImpl<int32_t> &weights) {
  if (parser.parseOptionalKeyword("weights"))
    return success();
  return parser.parseCommaSeparatedList(OpAsmParser::Delimiter::Square, [&] {
    return parser.parseInteger(weights.emplace_back());
  });
}

void hgraph::printWeights(OpAsmPrinter &printer, Operation *,
                          ArrayRef<int32_t> weights) {
  if (weights.empty())
    return;
  printer << " weights [";
  llvm::interleaveComma(weights, printer);
  printer << ']';
}

ParseResult hgraph::parseWeights(OpAsmParser &parser, int32_t &ifTrue,
                                 int32_t &ifFalse) {
  llvm::SMLoc where = parser.getCurrentLocation();
  SmallVector<int32_t, 2> weights;
  if (parseWeights(parser, weights))
    return failure();
  if (weights.empty())
    weights.resize(2);
  if (weights.size() != 2)
    return parser.emitError(where, "expected two weights");
  ifTrue = weights[0];
  ifFalse = weights[1];
  return success();
}

void hgraph::printWeights(OpAsmPrinter &printer, Operation *op, int32_t,
                          int32_t) {
  printWeights(printer, op, getWeights(op));
}

ParseResult hgraph::parseLikely(OpAsmParser &parser, LikelyReceivers &likely) {
  return parser.parseOptionalKeyword("likely") ? ParseResult(success())
                                               : parseProperty(parser, likely);
}

void hgraph::printLikely(OpAsmPrinter &printer, Operation *,
                         const LikelyReceivers &likely) {
  if (!likely.size())
    return;
  printer << " likely ";
  printProperty(printer, likely);
}

//===----------------------------------------------------------------------===//
// EnvOp
//===----------------------------------------------------------------------===//

ParseResult EnvOp::parse(OpAsmParser &parser, OperationState &state) {
  auto &properties = state.getOrAddProperties<Properties>();
  Type envType = EnvType::get(parser.getContext());
  state.addTypes(envType);
  auto parseRegister = [&]() -> ParseResult {
    OpAsmParser::UnresolvedOperand value;
    Type type;
    return failure(
        parseDexRegister(parser, properties.registers.emplace_back()) ||
        parser.parseEqual() || parser.parseOperand(value) ||
        parser.parseColonType(type) ||
        parser.resolveOperand(value, type, state.operands));
  };
  if (parser.parseKeyword("pc") || parser.parseInteger(properties.pc) ||
      (succeeded(parser.parseOptionalKeyword("line")) &&
       parser.parseInteger(properties.line)) ||
      parser.parseCommaSeparatedList(OpAsmParser::Delimiter::OptionalSquare,
                                     parseRegister))
    return failure();

  OpAsmParser::UnresolvedOperand caller;
  if (succeeded(parser.parseOptionalKeyword("in")) &&
      (parseProperty(parser, properties.inlinee) ||
       parser.parseKeyword("from") || parser.parseOperand(caller) ||
       parser.resolveOperand(caller, envType, state.operands)))
    return failure();
  return parser.parseOptionalAttrDict(state.attributes);
}

void EnvOp::print(OpAsmPrinter &printer) {
  printer << " pc " << getPc();
  if (getLine())
    printer << " line " << getLine();
  if (!getRegisters().empty()) {
    printer << " [";
    llvm::interleaveComma(llvm::zip(getRegisters(), getValues()), printer,
                          [&](auto entry) {
                            auto [number, value] = entry;
                            printer << 'v' << number << " = " << value << " : "
                                    << value.getType();
                          });
    printer << ']';
  }
  if (EnvOp caller = getCaller()) {
    printer << " in ";
    printProperty(printer, getInlinee());
    printer << " from " << caller.getResult();
  }
  printer.printOptionalAttrDict((*this)->getAttrs());
}

//===----------------------------------------------------------------------===//
// MethodOp
//===----------------------------------------------------------------------===//

ParseResult MethodOp::parse(OpAsmParser &parser, OperationState &state) {
  auto &properties = state.getOrAddProperties<Properties>();
  properties.access_flags = int32_t(parseAccessFlags(parser));
  SmallVector<OpAsmParser::Argument> arguments;
  if (parseProperty(parser, properties.method) ||
      parser.parseArgumentList(arguments, OpAsmParser::Delimiter::Paren,
                               /*allowType=*/true))
    return failure();

  auto accept = [&](StringRef keyword) {
    return succeeded(parser.parseOptionalKeyword(keyword));
  };
  properties.stage = Stage::SSA;
  for (auto [stage, keyword] : llvm::enumerate(getKeywords(Stage())))
    if (accept(keyword))
      properties.stage = Stage(stage);
  if (accept("spill_slots") && parser.parseInteger(properties.spill_slots))
    return failure();
  properties.debuggable = accept("debuggable");
  properties.dead_reference_safe = accept("dead_reference_safe");
  if (accept("heat") && parser.parseInteger(properties.heat))
    return failure();
  return failure(parser.parseOptionalAttrDictWithKeyword(state.attributes) ||
                 parser.parseRegion(*state.addRegion(), arguments));
}

void MethodOp::print(OpAsmPrinter &printer) {
  printAccessFlags(printer, getAccessFlags(), /*isMethod=*/true);
  printer << ' ';
  printProperty(printer, getMethod());
  printer << '(';
  llvm::interleaveComma(
      getBody().getArguments(), printer,
      [&](BlockArgument argument) { printer.printRegionArgument(argument); });
  printer << ')';
  if (getStage() != Stage::SSA)
    printer << ' ' << toText(getStage());
  if (getSpillSlots())
    printer << " spill_slots " << getSpillSlots();
  if (getDebuggable())
    printer << " debuggable";
  if (getDeadReferenceSafe())
    printer << " dead_reference_safe";
  if (getHeat())
    printer << " heat " << getHeat();
  printer.printOptionalAttrDictWithKeyword((*this)->getAttrs());
  printer << ' ';
  printer.printRegion(getBody(), /*printEntryBlockArgs=*/false);
}

/// Names a phi after the dex register in which environments see it.
void MethodOp::getAsmBlockArgumentNames(mlir::Region &body,
                                        mlir::OpAsmSetValueNameFn setName) {
  if (!isStatic() && body.getNumArguments())
    setName(body.getArgument(0), "this");
  for (Block &block : llvm::drop_begin(body)) {
    for (BlockArgument phi : block.getArguments()) {
      // The lowest, since the order of uses does not survive printing.
      std::optional<int32_t> lowest;
      for (OpOperand &use : phi.getUses()) {
        auto env = dyn_cast<EnvOp>(use.getOwner());
        if (!env || use.getOperandNumber() >= env.getRegisters().size())
          continue;
        int32_t number = env.getRegisters()[use.getOperandNumber()];
        lowest = std::min(lowest.value_or(number), number);
      }
      if (lowest)
        setName(phi, "v" + std::to_string(*lowest));
    }
  }
}
