//===- Syntax.cpp - Properties as text ------------------------------------===//

#include "dexmlir/Dialect/HGraph/IR/Syntax.h"

#include "dexmlir/Classes/ClassTable.h"
#include "llvm/ADT/StringExtras.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

#define DEFINE_KEYWORDS(Enum, ...)                                             \
  ArrayRef<StringRef> hgraph::getKeywords(Enum) {                              \
    static constexpr StringRef keywords[] = {__VA_ARGS__};                     \
    return keywords;                                                           \
  }

DEFINE_KEYWORDS(Kind, "boolean", "byte", "char", "short", "int", "long",
                "float", "double", "ref", "void")
DEFINE_KEYWORDS(Condition, "eq", "ne", "lt", "le", "gt", "ge", "ult", "ule",
                "ugt", "uge")
DEFINE_KEYWORDS(InvokeKind, "static", "direct", "virtual", "interface")
DEFINE_KEYWORDS(Ordering, "plain", "acquire", "release", "volatile")
DEFINE_KEYWORDS(LaneOperator, "add", "sub", "mul", "div", "and", "or", "xor",
                "min", "max", "shl", "shr", "ushr", "equal", "greater")
DEFINE_KEYWORDS(Stage, "locals", "ssa", "lowered", "allocated")
DEFINE_KEYWORDS(abi::SlotKind, "class", "instantiable", "catch_class",
                "instance_field", "static_field", "static_method",
                "direct_method", "super_method", "virtual_method",
                "interface_method")

ArrayRef<StringRef> hgraph::getKeywords(abi::LinkageError) {
  static constexpr StringRef keywords[] = {
      "None",
#define DEXMLIR_LINKAGE_ERROR(Name, Descriptor) #Name,
#include "dexmlir/ABI/LinkageErrors.def"
  };
  return keywords;
}

Expectation hgraph::findKeyword(ArrayRef<StringRef> keywords, StringRef text,
                                unsigned &index) {
  const StringRef *found = llvm::find(keywords, text);
  if (found == keywords.end())
    return "one of " + llvm::join(keywords, ", ");
  index = found - keywords.begin();
  return std::nullopt;
}

std::string hgraph::toText(const Symbol &symbol) {
  if (symbol.type)
    return toText(symbol.type).str();
  return symbol.field ? toText(symbol.field) : toText(symbol.method);
}

std::string hgraph::toText(Bytes data) {
  return llvm::toHex(data.bytes, /*LowerCase=*/true);
}

std::string hgraph::toText(const LikelyReceivers &likely) {
  std::string text;
  for (unsigned index : llvm::seq(likely.size()))
    text += (index ? " " : "") + std::to_string(likely.percents[index]) + "% " +
            toText(likely.types[index]).str();
  return text;
}

static ClassTable &getTable(MLIRContext *context) {
  return context->getLoadedDialect<HGraphDialect>()->getClassTable();
}

static Expectation expect(bool met, const char *expectation) {
  return met ? Expectation() : expectation;
}

Expectation hgraph::fromText(MLIRContext *context, StringRef text,
                             StringRef &string) {
  string = getTable(context).saveString(text);
  return expect(!text.contains('\0'), R"(MUTF-8, where NUL is \C0\80)");
}

Expectation hgraph::fromText(MLIRContext *context, StringRef text,
                             TypeName &type) {
  type = getTable(context).getType(text);
  return expect(type, R"(a type such as "LMain;" or "[I")");
}

Expectation hgraph::fromText(MLIRContext *context, StringRef text,
                             FieldName &field) {
  field = getTable(context).getFieldRef(text);
  return expect(field, R"(a field such as "LMain;->count:I")");
}

Expectation hgraph::fromText(MLIRContext *context, StringRef text,
                             MethodName &method) {
  method = getTable(context).getMethodRef(text);
  return expect(method, R"(a method such as "LMain;->run(I)V")");
}

Expectation hgraph::fromText(MLIRContext *context, StringRef text,
                             Symbol &symbol) {
  symbol = {};
  if (!text.contains("->"))
    return fromText(context, text, symbol.type);
  return text.contains('(') ? fromText(context, text, symbol.method)
                            : fromText(context, text, symbol.field);
}

Expectation hgraph::fromText(MLIRContext *context, StringRef text,
                             Bytes &data) {
  std::string bytes;
  bool valid = text.size() % 2 == 0 && llvm::tryGetFromHex(text, bytes);
  data.bytes = llvm::arrayRefFromStringRef(getTable(context).saveString(bytes));
  return expect(valid, "pairs of hexadecimal digits");
}

Expectation hgraph::fromText(MLIRContext *context, StringRef text,
                             LikelyReceivers &likely) {
  likely = {};
  unsigned left = 100;
  for (auto [type, percent] : llvm::zip(likely.types, likely.percents)) {
    StringRef rest = text;
    if (rest.consumeInteger(10, percent) || percent > left ||
        !rest.consume_front("% ") ||
        !(type =
              getTable(context).getType(rest.take_front(rest.find(';') + 1))))
      break;
    left -= percent;
    text = rest.split(';').second.ltrim();
  }
  return expect(text.empty(), R"(up to four shares, such as "90% LA; 8% LB;")");
}

namespace {
struct FlagKeyword {
  abi::AccessFlag flag;
  StringRef keyword;
  /// Where the bit means something else on a method.
  StringRef methodKeyword = keyword;
};
} // namespace

static constexpr FlagKeyword kFlagKeywords[] = {
    {abi::AccPublic, "public"},
    {abi::AccPrivate, "private"},
    {abi::AccProtected, "protected"},
    {abi::AccStatic, "static"},
    {abi::AccFinal, "final"},
    {abi::AccSynchronized, "synchronized"},
    {abi::AccVolatile, "volatile", "bridge"},
    {abi::AccTransient, "transient", "varargs"},
    {abi::AccNative, "native"},
    {abi::AccInterface, "interface"},
    {abi::AccAbstract, "abstract"},
    {abi::AccStrict, "strictfp"},
    {abi::AccSynthetic, "synthetic"},
    {abi::AccAnnotation, "annotation"},
    {abi::AccEnum, "enum"},
    {abi::AccConstructor, "constructor"},
    {abi::AccDeclaredSynchronized, "declared_synchronized"},
};

uint32_t hgraph::parseAccessFlags(mlir::AsmParser &parser) {
  auto isNext = [&](const FlagKeyword &entry) {
    return succeeded(parser.parseOptionalKeyword(entry.keyword)) ||
           succeeded(parser.parseOptionalKeyword(entry.methodKeyword));
  };
  uint32_t flags = 0;
  while (true) {
    const FlagKeyword *entry = llvm::find_if(kFlagKeywords, isNext);
    if (entry == std::end(kFlagKeywords))
      return flags;
    flags |= entry->flag;
  }
}

void hgraph::printAccessFlags(mlir::AsmPrinter &printer, uint32_t flags,
                              bool isMethod) {
  for (const FlagKeyword &entry : kFlagKeywords)
    if (flags & entry.flag)
      printer << ' ' << (isMethod ? entry.methodKeyword : entry.keyword);
}
