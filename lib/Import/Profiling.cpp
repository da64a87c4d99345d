//===- Profiling.cpp - Counts events, or says what to expect of them ------===//

#include "MethodImporter.h"

#include <cmath>

using namespace dexmlir;
using namespace dexmlir::hgraph;

/// That of the likeliest successor. Any other that was taken has at least one.
static constexpr double kHighestWeight = 1000;

void MethodImporter::count(int32_t sitePc, unsigned edge, Value receiverClass) {
  auto op = builder->create<CountOp>(
      nullptr, receiverClass ? ArrayRef(receiverClass) : ArrayRef<Value>());
  op.setMethod(method);
  op.setChecksum(int32_t(checksum));
  op.setPc(sitePc);
  op.setEdge(int32_t(edge));
}

const SiteProfile *MethodImporter::findSite() const {
  if (!profile)
    return nullptr;
  auto found = profile->sites.find(pc);
  return found == profile->sites.end() ? nullptr : &found->second;
}

void MethodImporter::profileEntry() {
  if (options.counts) {
    checksum = getProfileChecksum(*method);
    count(int32_t(abi::Counter::kEntryPc), 0);
  }
  if (!options.profile)
    return;
  profile = options.profile->find(method);
  double heat = profile ? profile->heat : Profile::kUnseenHeat;
  builder->getMethod().setHeat(
      int32_t(std::lround(std::log2(std::clamp(heat, 1e-6, 1e6)))));
}

/// Leaves the builder anywhere.
void MethodImporter::profileBranch(Operation *branch) {
  if (const SiteProfile *site = findSite()) {
    double highest = 1;
    for (double taken : llvm::make_second_range(site->edges))
      highest = std::max(highest, taken);
    SmallVector<int32_t, 2> weights;
    for (unsigned edge : llvm::seq(branch->getNumSuccessors()))
      weights.push_back(int32_t(
          std::ceil(site->edges.lookup(edge) / highest * kHighestWeight)));
    setWeights(branch, weights);
  }
  if (!options.counts)
    return;
  for (mlir::BlockOperand &edge : branch->getBlockOperands()) {
    Block *middle = builder->createBlock();
    builder->atEnd(middle);
    count(int32_t(pc), edge.getOperandNumber());
    builder->jump(edge.get());
    edge.set(middle);
  }
}

static LikelyReceivers getLikeliest(const SiteProfile &site) {
  SmallVector<std::pair<const Class *, double>> receivers(
      site.receivers.begin(), site.receivers.end());
  std::ranges::sort(receivers, std::greater(), [](const auto &entry) {
    return std::pair(entry.second,
                     entry.first ? entry.first->getDescriptor() : "");
  });
  double total = 0, covered = 0;
  for (double calls : llvm::make_second_range(receivers))
    total += calls;

  // The sums are rounded, so that classes that cover all calls add up to 100.
  auto getCoveredPercent = [&] { return std::lround(100 * covered / total); };
  LikelyReceivers likely;
  for (auto [cls, calls] : receivers) {
    unsigned index = likely.size();
    if (!cls || cls->isArray() || !calls || index == LikelyReceivers::kCapacity)
      continue;
    long before = getCoveredPercent();
    covered += calls;
    likely.types[index] = cls->type;
    likely.percents[index] = getCoveredPercent() - before;
  }
  return likely;
}

void MethodImporter::profileCall(InvokeOp call) {
  if (call.getKind() != InvokeKind::Virtual &&
      call.getKind() != InvokeKind::Interface)
    return;
  if (const SiteProfile *site = findSite())
    call.setLikely(getLikeliest(*site));
  if (!options.counts)
    return;
  const Method *callee = call.getMethod()->resolve();
  if (callee && (callee->isFinal() || callee->parent->isFinal()))
    return;
  Block *rest = builder->getBlock();
  builder->before(call);
  count(int32_t(pc), 0, builder->compute(OpKind::ClassOf, call->getOperand(0)));
  builder->atEnd(rest);
}
