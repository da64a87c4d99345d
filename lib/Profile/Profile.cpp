//===- Profile.cpp - Reads recorded profiles ------------------------------===//

#include "dexmlir/Profile/Profile.h"

#include "dexmlir/ABI/Profile.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/Instructions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

using namespace dexmlir;

/// The share of a run's events that makes a method's heat one.
static constexpr double kOrdinaryShare = 5e-6;
/// A branch that was seen fewer times may yet go another way.
static constexpr double kConclusiveCount = 100;
/// Block frequencies take no loop to run longer.
static constexpr double kLongestLoop = 1000;

uint32_t dexmlir::getProfileChecksum(const Method &method) {
  SmallVector<uint8_t, 256> opcodes;
  forEachInstruction(method, [&](const dex::Instruction &read, uint32_t) {
    opcodes.push_back(uint8_t(read.opcode));
  });
  return llvm::xxh3_64bits(opcodes) & INT32_MAX;
}

namespace {

/// Until finish(), a method's heat is the number of its calls.
class ProfileReader {
public:
  explicit ProfileReader(ClassTable &table) : table(table) {}

  Error read(StringRef path);
  Profile finish();

private:
  bool readRecord(StringRef line);
  bool beginMethod(StringRef name, StringRef checksumText, uint64_t count);

  ClassTable &table;
  Profile profile;
  /// Null before a file's first method.
  MethodProfile *current = nullptr;
  MethodProfile stale;
  double numEvents = 0;
};

} // namespace

bool ProfileReader::beginMethod(StringRef name, StringRef checksumText,
                                uint64_t count) {
  const MethodRef *reference = table.getMethodRef(name);
  uint32_t checksum = 0;
  if (!reference || checksumText.getAsInteger(10, checksum))
    return false;
  const Method *method = reference->resolve();
  bool isFresh = method && method->owner == reference->owner &&
                 method->codeOffset && getProfileChecksum(*method) == checksum;
  profile.numStale += !isFresh;
  current = isFresh ? &profile.methods[method] : &stale;
  current->heat += double(count);
  return true;
}

bool ProfileReader::readRecord(StringRef line) {
  SmallVector<StringRef, 4> fields;
  line.split(fields, '\t');
  uint64_t count = 0;
  if (fields.size() != 4 || fields[3].getAsInteger(10, count))
    return false;
  numEvents += double(count);
  if (fields[0] == "method")
    return beginMethod(fields[1], fields[2], count);

  uint32_t pc = 0;
  uint16_t edge = 0;
  if (!current || fields[1].getAsInteger(10, pc))
    return false;
  if (fields[0] == "branch" && !fields[2].getAsInteger(10, edge)) {
    current->sites[pc].edges[edge] += double(count);
    return true;
  }
  if (fields[0] != "call")
    return false;
  const JavaType *type = table.getType(fields[2]);
  current->sites[pc].receivers[type ? type->resolve() : nullptr] +=
      double(count);
  return true;
}

Error ProfileReader::read(StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return llvm::createFileError(path, buffer.getError());
  llvm::line_iterator line(**buffer);
  auto refuse = [&](const Twine &cause) {
    return llvm::createFileError(path, line.line_number(),
                                 llvm::createStringError(cause));
  };

  StringRef header = line.is_at_eof() ? "" : *line;
  header.consume_front("\xef\xbb\xbf");
  unsigned version = 0;
  if (!header.consume_front(abi::kProfileMagic) ||
      header.trim().getAsInteger(10, version))
    return refuse("not a profile: run a program built with --profile-generate");
  if (version != abi::kProfileVersion)
    return refuse("a profile of the unknown version " + Twine(version));

  current = nullptr;
  for (++line; !line.is_at_eof(); ++line)
    if (!readRecord(line->rtrim()))
      return refuse("a malformed record");
  return Error::success();
}

Profile ProfileReader::finish() {
  for (auto &[method, recorded] : profile.methods) {
    std::erase_if(recorded.sites, [&](auto &entry) {
      double total = 0;
      for (double count : llvm::make_second_range(entry.second.edges))
        total += count;
      recorded.heat = std::max(recorded.heat, total / kLongestLoop);
      return !entry.second.edges.empty() && total < kConclusiveCount;
    });
    recorded.heat /= std::max(numEvents, 1.0) * kOrdinaryShare;
  }
  return std::move(profile);
}

Expected<Profile> dexmlir::readProfiles(ArrayRef<std::string> paths,
                                        ClassTable &table) {
  ProfileReader reader(table);
  for (StringRef path : paths)
    if (Error error = reader.read(path))
      return error;
  return reader.finish();
}
