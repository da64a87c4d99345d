//===- EdgeResolver.cpp - The moves on edges ------------------------------===//

#include "Plan.h"

using namespace dexmlir;
using namespace dexmlir::regalloc;

void EdgeResolver::run(Plan &plan) {
  const BlockOrder &order = plan.liveness->getOrder();
  for (unsigned source = 0; source < order.size(); ++source)
    for (auto [index, target] : llvm::enumerate(order.getSuccessors(source)))
      if (plan.isMerge(target))
        plan.edges.push_back({target, source, unsigned(index), {}});
  if (plan.edges.empty())
    return;
  std::ranges::sort(plan.edges, {}, [](const Plan::Edge &edge) {
    return std::tuple(edge.target, edge.source, edge.successorIndex);
  });

  values.assign(plan.homes.size(), Whereabouts());
  unsigned target = kNone;
  for (Plan::Edge &edge : plan.edges) {
    if (std::exchange(target, edge.target) != edge.target)
      enterTarget(plan, target);
    resolve(plan, edge);
  }
}

void EdgeResolver::enterTarget(const Plan &plan, unsigned target) {
  for (ValueId value : plan.liveness->getLiveIn(target))
    values[value].storedAt = target;
  for (const Occupant &occupant : plan.getEntryState(target))
    if (!occupant.stored)
      values[occupant.value].storedAt = kNone;
}

void EdgeResolver::resolve(Plan &plan, Plan::Edge &edge) {
  const Liveness &liveness = *plan.liveness;
  const BlockOrder &order = liveness.getOrder();
  auto move = [&](ValueId value, Place to) {
    auto [storedAt, number, stored] = values[value];
    Place from = number == kNoRegister ? plan.getHome(value)
                                       : Place::getRegister(number);
    if (from != to)
      plan.edgeMoves.push_back({kNone, value, to, from, stored});
  };

  edge.moves.begin = plan.edgeMoves.size();
  for (auto [value, number, stored] : plan.getExitState(edge.source)) {
    values[value].number = number;
    values[value].stored = stored;
    if (stored || values[value].storedAt != edge.target)
      continue;
    move(value, plan.getHome(value));
    plan.countStore(value, std::min(order[edge.source].frequency,
                                    order[edge.target].frequency));
  }
  for (const Occupant &occupant : plan.getEntryState(edge.target))
    if (liveness.getInterval(occupant.value).block != edge.target)
      move(occupant.value, Place::getRegister(occupant.number));
  for (ValueId phi : liveness.getPhis(edge.target))
    if (Place place = plan.homes[phi].definedIn; !place.isNone())
      move(liveness.getPhiInput(phi, edge.source), place);
  edge.moves.end = plan.edgeMoves.size();

  for (const Occupant &occupant : plan.getExitState(edge.source)) {
    values[occupant.value].number = kNoRegister;
    values[occupant.value].stored = true;
  }
}
