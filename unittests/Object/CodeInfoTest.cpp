//===- CodeInfoTest.cpp - The runtime reads what the compiler writes ------===//

#include "dexmlir/ABI/CodeInfo.h"
#include "dexmlir/Object/CodeInfoEncoder.h"
#include "gtest/gtest.h"

#include <random>
#include <set>

using namespace dexmlir;
using namespace dexmlir::target;

namespace {
/// Makes methods whose columns have every width.
class MethodGenerator {
public:
  explicit MethodGenerator(unsigned seed) : random(seed) {}

  CompiledMethod generate() {
    CompiledMethod method;
    method.frameSize = 8 * pick(getLimit(20));
    method.savedRegisters = random() >> pick(64);
    addPositions(method);
    addSafepoints(method);
    return method;
  }

  /// What the linker would put in place of an inlinee.
  uint32_t getAddress(const Method *inlinee) const {
    return inlinee ? 0x80402010 + (inlinee - inlinees) : 0;
  }

private:
  uint32_t pick(uint64_t limit) { return random() % limit; }
  uint64_t getLimit(unsigned mostBits) {
    return uint64_t(1) << pick(mostBits + 1);
  }

  void addPositions(CompiledMethod &method) {
    uint64_t lines = getLimit(32);
    bool inlines = pick(2);
    for (uint32_t index = 0, count = 1 + pick(getLimit(10)); index < count;
         ++index) {
      uint32_t caller = inlines ? pick(index + 1) : 0;
      method.positions.push_back(
          {pick(lines), caller ? &inlinees[pick(4)] : nullptr, caller});
    }
  }

  void addSafepoints(CompiledMethod &method) {
    uint64_t steps = getLimit(24), handlers = getLimit(32);
    uint64_t registers = getLimit(32), slots = getLimit(10);
    uint32_t pc = 0;
    for (uint32_t count = pick(getLimit(7)); count; --count) {
      pc += 1 + pick(steps);
      uint32_t firstRoot = method.rootSlots.size(), numRoots = pick(4);
      for (uint32_t root = 0; root < numRoots; ++root)
        method.rootSlots.push_back(pick(slots));
      method.safepoints.push_back({pc, pick(handlers), pick(registers),
                                   pick(method.positions.size()), firstRoot,
                                   numRoots, pc});
    }
  }

  std::mt19937_64 random;
  Method inlinees[4];
};
} // namespace

static std::set<uint32_t> getSetBits(std::span<const uint8_t> mask) {
  std::set<uint32_t> bits;
  for (uint32_t bit = 0; bit < 8 * mask.size(); ++bit)
    if (mask[bit / 8] >> bit % 8 & 1)
      bits.insert(bit);
  return bits;
}

static void expectSameSafepoints(const CompiledMethod &method,
                                 const dexmlir::abi::CodeInfo &info) {
  uint32_t previous = 0;
  for (const Safepoint &written : method.safepoints) {
    std::optional<dexmlir::abi::Safepoint> read =
        info.findSafepoint(written.pc);
    ASSERT_TRUE(read);
    EXPECT_EQ(read->handler, written.handler);
    EXPECT_EQ(read->registers, written.registers);
    EXPECT_EQ(read->position, written.position);
    ArrayRef<uint32_t> roots = method.getRootSlots(written);
    EXPECT_EQ(getSetBits(read->stackMask),
              std::set<uint32_t>(roots.begin(), roots.end()));
    if (written.pc - 1 != previous)
      EXPECT_FALSE(info.findSafepoint(written.pc - 1));
    previous = written.pc;
  }
  EXPECT_FALSE(info.findSafepoint(previous + 1));
}

TEST(CodeInfo, RandomMethodsSurviveTheRoundTrip) {
  for (unsigned seed = 0; seed < 2000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    MethodGenerator generator(seed);
    CompiledMethod method = generator.generate();

    // Neither what comes before nor what follows may matter.
    constexpr size_t kStart = 3;
    SmallVector<char> bytes(kStart, -1);
    std::vector<std::pair<size_t, uint32_t>> addresses;
    object::encodeCodeInfo(
        method, bytes, [&](size_t offset, const Method *inlinee) {
          addresses.emplace_back(offset, generator.getAddress(inlinee));
        });
    bytes.append(sizeof(uint32_t), -1);
    for (auto [offset, address] : addresses)
      std::memcpy(&bytes[offset], &address, sizeof(address));

    dexmlir::abi::CodeInfo info(
        reinterpret_cast<const uint8_t *>(&bytes[kStart]));
    EXPECT_EQ(info.getFrameSize(), method.frameSize);
    EXPECT_EQ(info.getSavedRegisters(), method.savedRegisters);
    expectSameSafepoints(method, info);
    for (auto [index, written] : llvm::enumerate(method.positions)) {
      dexmlir::abi::Position read = info.getPosition(index);
      EXPECT_EQ(read.line, written.line);
      EXPECT_EQ(read.inlinee.address, generator.getAddress(written.inlinee));
      EXPECT_EQ(read.caller ? *read.caller + 1 : 0, written.caller);
    }
  }
}

TEST(CodeInfo, ALeafTakesFiveBytes) {
  CompiledMethod leaf;
  leaf.frameSize = 8;
  SmallVector<char> bytes;
  object::encodeCodeInfo(leaf, bytes, nullptr);
  EXPECT_EQ(bytes, (SmallVector<char>{1, 0, 0, 0, 0}));
}
