//===- Allocation.cpp - Registers and slots as text -----------------------===//

#include "CustomDirectives.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

/// By Place::Kind.
static constexpr StringRef kPrefixes[] = {"none", "imm", "r", "s", "out", "in"};

/// By Allocation::Part, from Temps on.
static constexpr StringRef kPartKeywords[] = {"temps", "roots", "env"};

static auto allParts() {
  return llvm::map_range(llvm::seq(Allocation::kNumParts),
                         [](unsigned part) { return Allocation::Part(part); });
}

std::string Place::str() const {
  if (isFloatRegister())
    return "f" + std::to_string(getIndex() - kFirstFloatRegister);
  std::string prefix = kPrefixes[getKind()].str();
  return getKind() < Register ? prefix : prefix + std::to_string(getIndex());
}

std::optional<Place> Place::parse(StringRef text) {
  StringRef prefix = text.rtrim("0123456789");
  bool isFloat = prefix == "f";
  const StringRef *found = llvm::find(kPrefixes, isFloat ? "r" : prefix);
  if (found == std::end(kPrefixes))
    return std::nullopt;
  auto kind = Kind(found - kPrefixes);
  if (kind < Register)
    return prefix == text ? std::optional(Place(kind)) : std::nullopt;

  constexpr unsigned kMaxSlots = 1 << 24;
  unsigned index = 0;
  if (text.substr(prefix.size()).getAsInteger(10, index) ||
      index >= (kind == Register ? kFirstFloatRegister : kMaxSlots))
    return std::nullopt;
  return Place(kind, isFloat ? index + kFirstFloatRegister : index);
}

llvm::hash_code Allocation::hash() const {
  llvm::hash_code code = llvm::hash_combine_range(ends);
  for (Place place : places)
    code = llvm::hash_combine(code, place.getKind(), place.getIndex());
  return code;
}

// The attribute is a string: the parts between bars, their places between
// spaces.
mlir::Attribute Allocation::toAttribute(MLIRContext *context) const {
  std::string text;
  llvm::raw_string_ostream stream(text);
  auto printPart = [&](Part part) {
    llvm::interleave(
        get(part), stream, [&](Place place) { stream << place.str(); }, " ");
  };
  if (!empty())
    llvm::interleave(allParts(), stream, printPart, "|");
  return mlir::StringAttr::get(context, text);
}

LogicalResult Allocation::setFromAttribute(
    mlir::Attribute attribute,
    function_ref<mlir::InFlightDiagnostic()> emitError) {
  auto text = dyn_cast<mlir::StringAttr>(attribute);
  if (!text)
    return emitError() << "expected places in a string";
  reset(0, 0, 0);
  StringRef rest = text;
  for (Part part : allParts()) {
    StringRef names;
    std::tie(names, rest) = rest.split('|');
    for (; !names.empty(); names = names.split(' ').second) {
      std::optional<Place> place = Place::parse(names.split(' ').first);
      if (!place)
        return emitError() << "unknown place in " << text;
      append(part, *place);
    }
  }
  return success();
}

/// Reads places up to whatever is not one.
static ParseResult parsePlaces(OpAsmParser &parser,
                               SmallVectorImpl<Place> &places,
                               StringRef &keywordAfter) {
  places.clear();
  keywordAfter = {};
  bool expectPlace = true;
  for (StringRef word;; expectPlace = succeeded(parser.parseOptionalComma())) {
    llvm::SMLoc where = parser.getCurrentLocation();
    if (failed(parser.parseOptionalKeyword(&word)))
      return success();
    if (llvm::is_contained(kPartKeywords, word)) {
      keywordAfter = word;
      return success();
    }
    std::optional<Place> place = Place::parse(word);
    if (!place || !expectPlace)
      return parser.emitError(where, "expected a list of places such as r0, "
                                     "f0, s0, in0, out0, imm or none");
    places.push_back(*place);
  }
}

ParseResult hgraph::parseAllocation(OpAsmParser &parser, OpHeader &header) {
  if (failed(parser.parseOptionalLess()))
    return success();
  SmallVector<Place> places;
  Allocation::Part part = Allocation::Operands;
  while (true) {
    StringRef keyword;
    if (parsePlaces(parser, places, keyword))
      return failure();
    bool areResults = part == Allocation::Operands && keyword.empty() &&
                      succeeded(parser.parseOptionalEqual());
    for (Place place : places)
      header.allocation.append(areResults ? Allocation::Results : part, place);
    if (!keyword.empty())
      part = Allocation::Part(
          Allocation::Temps +
          (llvm::find(kPartKeywords, keyword) - std::begin(kPartKeywords)));
    else if (!areResults)
      return parser.parseGreater();
  }
}

void hgraph::printAllocation(OpAsmPrinter &printer, Operation *,
                             const OpHeader &header) {
  if (header.allocation.empty())
    return;
  StringRef separator = " <";
  for (Allocation::Part part : allParts()) {
    ArrayRef<Place> places = header.allocation.get(part);
    if (places.empty())
      continue;
    printer << std::exchange(separator, " ");
    if (part >= Allocation::Temps)
      printer << kPartKeywords[part - Allocation::Temps] << ' ';
    llvm::interleaveComma(places, printer,
                          [&](Place place) { printer << place.str(); });
    if (part == Allocation::Results)
      printer << " =";
  }
  printer << '>';
}
