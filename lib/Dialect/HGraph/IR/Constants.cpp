//===- Constants.cpp - Static values and annotations as text --------------===//

#include "Constants.h"

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dex/Values.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using abi::ValueTag;
using llvm::APFloat;
using mlir::AsmParser;
using mlir::AsmPrinter;
using mlir::ParseResult;

namespace {
struct TagInfo {
  ValueTag tag;
  /// Empty if the value's own syntax tells.
  StringRef keyword;
  /// The kind of a primitive.
  Kind kind = Kind::Void;
  unsigned numStrings = 0;
};
} // namespace

static constexpr TagInfo kTags[] = {
    {ValueTag::Boolean, "", Kind::Boolean},
    {ValueTag::Byte, "byte", Kind::Byte},
    {ValueTag::Short, "short", Kind::Short},
    {ValueTag::Char, "char", Kind::Char},
    {ValueTag::Int, "", Kind::Int},
    {ValueTag::Long, "long", Kind::Long},
    {ValueTag::Float, "float", Kind::Float},
    {ValueTag::Double, "double", Kind::Double},
    {ValueTag::MethodType, "method_type", Kind::Void, 1},
    {ValueTag::MethodHandle, "method_handle"},
    {ValueTag::String, "", Kind::Void, 1},
    {ValueTag::Type, "class", Kind::Void, 1},
    {ValueTag::Field, "field", Kind::Void, 3},
    {ValueTag::Method, "method", Kind::Void, 3},
    {ValueTag::Enum, "enum", Kind::Void, 3},
    {ValueTag::Array, ""},
    {ValueTag::Annotation, "annotation", Kind::Void, 1},
    {ValueTag::Null, "null"},
};

static const TagInfo *findTag(ValueTag tag) {
  const TagInfo *found = llvm::find_if(
      kTags, [&](const TagInfo &info) { return info.tag == tag; });
  return found == std::end(kTags) ? nullptr : found;
}

static bool hasElements(ValueTag tag) {
  return tag == ValueTag::Array || tag == ValueTag::Annotation;
}

static const llvm::fltSemantics &getSemantics(ValueTag tag) {
  return tag == ValueTag::Float ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

/// Outside values the format omits tags. These are the levels that it implies,
/// from the sets of a method's parameters down to one annotation.
static constexpr ValueTag kParameterTags[] = {ValueTag::Array, ValueTag::Array,
                                              ValueTag::Annotation};
static constexpr ArrayRef<ValueTag> kSetTags(kParameterTags + 1, 2);

//===----------------------------------------------------------------------===//
// Bytes
//===----------------------------------------------------------------------===//

static void encode(const Constant &constant, size_t numImpliedTags,
                   raw_ostream &stream) {
  if (numImpliedTags)
    --numImpliedTags;
  else
    stream << char(constant.tag);
  if (findTag(constant.tag)->kind != Kind::Void)
    llvm::encodeSLEB128(constant.bits, stream);
  for (const std::string &string : constant.strings)
    stream << string << '\0';
  if (!hasElements(constant.tag))
    return;
  llvm::encodeULEB128(constant.elements.size(), stream);
  for (const Constant &element : constant.elements) {
    if (constant.tag == ValueTag::Annotation)
      stream << element.name << '\0';
    encode(element, numImpliedTags, stream);
  }
}

static Bytes save(ClassTable &table, function_ref<void(raw_ostream &)> write) {
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  write(stream);
  return {llvm::arrayRefFromStringRef(table.saveString(bytes))};
}

Bytes hgraph::encodeConstant(const Constant &constant, ClassTable &table) {
  return save(table, [&](raw_ostream &stream) { encode(constant, 0, stream); });
}

namespace {
class Decoder {
public:
  explicit Decoder(Bytes encoded) : data(encoded.bytes, true, 4) {}

  Constant read(ArrayRef<ValueTag> impliedTags, unsigned depth = 0) {
    Constant constant;
    if (impliedTags.empty()) {
      constant.tag = ValueTag(data.getU8(cursor));
      ++depth;
    } else {
      constant.tag = impliedTags.consume_front();
    }
    const TagInfo *info = findTag(constant.tag);
    isMalformed |= !info || depth > dex::kMaxValueDepth;
    if (isMalformed)
      return constant;
    if (info->kind != Kind::Void)
      constant.bits = data.getSLEB128(cursor);
    for (unsigned left = info->numStrings; left; --left)
      constant.strings.emplace_back(data.getCStrRef(cursor));
    uint64_t left = hasElements(constant.tag) ? data.getULEB128(cursor) : 0;
    for (; left && cursor && !isMalformed; --left) {
      StringRef name =
          constant.tag == ValueTag::Annotation ? data.getCStrRef(cursor) : "";
      constant.elements.emplace_back(read(impliedTags, depth)).name = name;
    }
    return constant;
  }

  /// Whether it has read all, and all was well.
  bool finish() {
    return !llvm::errorToBool(cursor.takeError()) && !isMalformed &&
           data.eof(cursor);
  }

private:
  llvm::DataExtractor data;
  llvm::DataExtractor::Cursor cursor{0};
  bool isMalformed = false;
};
} // namespace

std::optional<Constant> hgraph::decodeConstant(Bytes encoded) {
  Decoder decoder(encoded);
  Constant constant = decoder.read({});
  return decoder.finish() ? std::optional(constant) : std::nullopt;
}

LogicalResult hgraph::verifyAnnotations(Operation *op, Bytes encoded,
                                        bool isMethod) {
  if (encoded.bytes.empty())
    return success();
  Decoder decoder(encoded);
  decoder.read(kSetTags);
  if (isMethod)
    decoder.read(kParameterTags);
  return decoder.finish() ? success()
                          : op->emitOpError("has malformed annotations");
}

//===----------------------------------------------------------------------===//
// Printing
//===----------------------------------------------------------------------===//

static void print(AsmPrinter &printer, const Constant &constant,
                  size_t numImpliedTags) {
  const TagInfo &info = *findTag(constant.tag);
  if (numImpliedTags) {
    --numImpliedTags;
  } else if (!info.keyword.empty()) {
    printer << info.keyword;
    if (info.kind != Kind::Void || info.numStrings)
      printer << ' ';
  }

  ArrayRef<std::string> strings = constant.strings;
  if (strings.size() == 1)
    printer.printString(strings[0]);
  else if (strings.size() == 3)
    printer.printString(strings[0] + "->" + strings[1] +
                        (constant.tag == ValueTag::Method ? "" : ":") +
                        strings[2]);
  else if (info.kind == Kind::Boolean)
    printer << (constant.bits ? "true" : "false");
  else if (info.kind == Kind::Float || info.kind == Kind::Double)
    printer.printFloat(APFloat(
        getSemantics(constant.tag),
        llvm::APInt(64, constant.bits).trunc(8 * abi::getSize(info.kind))));
  else if (info.kind != Kind::Void)
    printer << int64_t(constant.bits);

  bool isArray = constant.tag == ValueTag::Array;
  if (!isArray && constant.elements.empty())
    return;
  printer << (isArray ? "[" : " {");
  llvm::interleaveComma(constant.elements, printer,
                        [&](const Constant &element) {
                          if (!isArray) {
                            printer.printKeywordOrString(element.name);
                            printer << " = ";
                          }
                          print(printer, element, numImpliedTags);
                        });
  printer << (isArray ? ']' : '}');
}

void hgraph::printConstant(AsmPrinter &printer, const Constant &constant) {
  print(printer, constant, 0);
}

void hgraph::printAnnotations(AsmPrinter &printer, Bytes encoded,
                              bool isMethod) {
  if (encoded.bytes.empty())
    return;
  Decoder decoder(encoded);
  printer << " annotations ";
  print(printer, decoder.read(kSetTags), kSetTags.size());
  if (isMethod) {
    Constant parameters = decoder.read(kParameterTags);
    if (!parameters.elements.empty()) {
      printer << " parameters ";
      print(printer, parameters, std::size(kParameterTags));
    }
  }
  decoder.finish();
}

//===----------------------------------------------------------------------===//
// Parsing
//===----------------------------------------------------------------------===//

static ParseResult parseInteger(AsmParser &parser, Constant &constant,
                                Kind kind) {
  llvm::SMLoc where = parser.getCurrentLocation();
  int64_t value;
  if (parser.parseInteger(value))
    return failure();
  constant.bits = value;
  if (dex::convertNumber({ValueTag::Long, 0, constant.bits}, kind) !=
      constant.bits)
    return parser.emitError(where, "the value does not fit a ") << toText(kind);
  return success();
}

/// Parses the number or the names that follow a keyword.
static ParseResult parsePayload(AsmParser &parser, Constant &constant) {
  auto setStrings = [&](auto... strings) {
    constant.strings = {strings.str()...};
    return success();
  };
  switch (constant.tag) {
  case ValueTag::Float:
  case ValueTag::Double: {
    APFloat value(getSemantics(constant.tag));
    if (parser.parseFloat(getSemantics(constant.tag), value))
      return failure();
    // A decimal literal comes back as a double, whatever was asked for.
    bool losesInfo;
    if (&value.getSemantics() != &getSemantics(constant.tag))
      value.convert(getSemantics(constant.tag), APFloat::rmNearestTiesToEven,
                    &losesInfo);
    constant.bits = value.bitcastToAPInt().getZExtValue();
    return success();
  }
  case ValueTag::Type:
  case ValueTag::Annotation:
    if (TypeName type; succeeded(parseProperty(parser, type)))
      return setStrings(type->getDescriptor());
    return failure();
  case ValueTag::Field:
  case ValueTag::Enum:
    if (FieldName field; succeeded(parseProperty(parser, field)))
      return setStrings(field->owner->getDescriptor(), field->name,
                        field->type->getDescriptor());
    return failure();
  case ValueTag::Method:
    if (MethodName method; succeeded(parseProperty(parser, method)))
      return setStrings(method->owner->getDescriptor(), method->name,
                        method->prototype->descriptor);
    return failure();
  case ValueTag::MethodType:
    if (StringRef descriptor; succeeded(parseProperty(parser, descriptor)))
      return setStrings(descriptor);
    return failure();
  default:
    Kind kind = findTag(constant.tag)->kind;
    return kind == Kind::Void ? ParseResult(success())
                              : parseInteger(parser, constant, kind);
  }
}

/// Parses a value that has no keyword before it, unless it is an array.
static mlir::OptionalParseResult parseLiteral(AsmParser &parser,
                                              Constant &constant) {
  llvm::SMLoc where = parser.getCurrentLocation();
  if (StringRef word;
      succeeded(parser.parseOptionalKeyword(&word, {"true", "false"}))) {
    constant = {ValueTag::Boolean, word == "true"};
    return success();
  }
  if (std::string string; succeeded(parser.parseOptionalString(&string))) {
    constant = {ValueTag::String, 0, {string}};
    if (StringRef(string).contains('\0'))
      return parser.emitError(where, R"(expected MUTF-8, where NUL is \C0\80)");
    return success();
  }
  int64_t value = 0;
  mlir::OptionalParseResult result = parser.parseOptionalInteger(value);
  constant = {llvm::isInt<32>(value) ? ValueTag::Int : ValueTag::Long,
              uint64_t(value)};
  return result;
}

static ParseResult parse(AsmParser &parser, Constant &constant,
                         ArrayRef<ValueTag> impliedTags, unsigned depth) {
  llvm::SMLoc where = parser.getCurrentLocation();
  if (!impliedTags.empty()) {
    constant.tag = impliedTags.consume_front();
  } else if (++depth > dex::kMaxValueDepth) {
    return parser.emitError(where, "values are nested too deeply");
  } else if (auto result = parseLiteral(parser, constant); result.has_value()) {
    return *result;
  } else if (StringRef word; succeeded(parser.parseOptionalKeyword(&word))) {
    const TagInfo *info = llvm::find_if(
        kTags, [&](const TagInfo &info) { return info.keyword == word; });
    if (info == std::end(kTags))
      return parser.emitError(where, "unknown kind of value '") << word << "'";
    constant.tag = info->tag;
  } else {
    constant.tag = ValueTag::Array;
  }
  if (parsePayload(parser, constant))
    return failure();
  if (!hasElements(constant.tag))
    return success();

  bool isArray = constant.tag == ValueTag::Array;
  auto parseElement = [&]() -> ParseResult {
    std::string name;
    if (!isArray && (parser.parseKeywordOrString(&name) || parser.parseEqual()))
      return failure();
    Constant &element = constant.elements.emplace_back();
    ParseResult result = parse(parser, element, impliedTags, depth);
    element.name = std::move(name);
    return result;
  };
  return parser.parseCommaSeparatedList(
      isArray ? AsmParser::Delimiter::Square
              : AsmParser::Delimiter::OptionalBraces,
      parseElement, " in a constant");
}

ParseResult hgraph::parseConstant(AsmParser &parser, Constant &constant) {
  return parse(parser, constant, {}, 0);
}

ParseResult hgraph::parseAnnotations(AsmParser &parser, Bytes &encoded,
                                     bool isMethod) {
  if (failed(parser.parseOptionalKeyword("annotations")))
    return success();
  Constant set, parameters{ValueTag::Array};
  if (parse(parser, set, kSetTags, 0) ||
      (isMethod && succeeded(parser.parseOptionalKeyword("parameters")) &&
       parse(parser, parameters, kParameterTags, 0)))
    return failure();
  encoded = save(getClassTable(parser.getContext()), [&](raw_ostream &stream) {
    encode(set, kSetTags.size(), stream);
    if (isMethod)
      encode(parameters, std::size(kParameterTags), stream);
  });
  return success();
}
