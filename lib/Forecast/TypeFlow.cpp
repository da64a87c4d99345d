//===- TypeFlow.cpp - Which classes reach each value ----------------------===//

#include "TypeFlow.h"

using namespace dexmlir;
using namespace dexmlir::typeflow;

/// A node that would hold more holds the cone of its bound.
static constexpr unsigned kMostHeld = 8;

static SmallVector<const Class *> getSupertypes(const Class *cls) {
  SmallVector<const Class *> supertypes(cls->allInterfaces);
  for (; cls; cls = cls->superclass)
    supertypes.push_back(cls);
  return supertypes;
}

Node *TypeFlow::createNode(const Class *bound) {
  return &nodes.emplace_back(Node{bound});
}

Node *TypeFlow::createNode(const JavaType *type) {
  const Class *bound = type->getKind() == Kind::Reference && !type->isArray()
                           ? type->resolve()
                           : nullptr;
  return bound ? createNode(bound) : nullptr;
}

Node *TypeFlow::getField(const Field &field) {
  auto [entry, isNew] = fields.try_emplace(&field);
  return isNew ? entry->second = createNode(field.type) : entry->second;
}

Node *TypeFlow::getSubtypes(const Class *cls) {
  Node *&node = subtypes[cls];
  return node ? node : node = createNode(cls);
}

void TypeFlow::push(Node *node, Instances instances) {
  if (node->numPassed == node->held.size())
    unpassed.push_back(node);
  node->held.push_back(instances);
}

void TypeFlow::add(Node *node, Instances instances) {
  if (!node)
    return;
  Instances all = {node->bound, /*isCone=*/true};
  if (!node->held.empty() && node->held.back() == all)
    return;
  if (!instances.cls->isSubtypeOf(node->bound)) {
    bool mayOverlap = node->bound->isSubtypeOf(instances.cls) ||
                      node->bound->isInterface() ||
                      instances.cls->isInterface();
    if (!instances.isCone || !mayOverlap)
      return;
    instances = all;
  }
  // The runtime and reflection make strings and boxes too.
  if (instances.isCone && instances.cls->isFinal()) {
    instantiate(instances.cls);
    instances.isCone = false;
  }
  if (!llvm::is_contained(node->held, instances))
    push(node, node->held.size() < kMostHeld ? instances : all);
}

void TypeFlow::connect(Node *from, Node *to) {
  if (!from || !to || from == to)
    return;
  from->successors.push_back(to);
  for (unsigned index = 0; index < from->numPassed; ++index)
    add(to, from->held[index]);
}

void TypeFlow::pass(Node &node) {
  // Passing on may add to any of these lists.
  while (node.numPassed < node.held.size()) {
    Instances instances = node.held[node.numPassed++];
    for (size_t index = 0; index < node.successors.size(); ++index)
      add(node.successors[index], instances);
    for (size_t index = 0; index < node.calls.size(); ++index)
      dispatch(*node.calls[index], instances);
  }
}

void TypeFlow::instantiate(const Class *cls) {
  if (instantiated.insert(cls))
    for (const Class *supertype : getSupertypes(cls))
      push(getSubtypes(supertype), {cls});
}

void TypeFlow::initialize(Routine &user, const Class *cls, float frequency) {
  for (; cls && cls->hasInitializer; cls = cls->superclass)
    if (const Method *initializer = cls->findDeclaredMethod("<clinit>", "()V");
        initializer && initializer != user.method)
      addCall(user, {.frequency = frequency}, *initializer,
              /*isDispatched=*/false);
}

Routine &TypeFlow::createRoutine(const Method &signature) {
  Routine &routine = routines.emplace_back();
  if (!signature.isStatic())
    routine.parameters.push_back(createNode(signature.owner));
  for (const JavaType *type : signature.prototype->parameters)
    routine.parameters.push_back(createNode(type));
  routine.result = createNode(signature.prototype->result);
  return routine;
}

Routine &TypeFlow::reach(const Method &method) {
  Routine *&routine = methods[&method];
  if (!routine) {
    routine = &createRoutine(method);
    routine->method = &method;
    unread.push_back(routine);
  }
  return *routine;
}

void TypeFlow::addRoot(const Method &method) {
  Routine &routine = reach(method);
  roots.push_back(&routine);
  for (Node *parameter : routine.parameters)
    if (parameter)
      add(parameter, {parameter->bound, /*isCone=*/true});
}

void TypeFlow::link(Call &call, Routine &target, unsigned firstArgument) {
  if (!call.targets.insert(&target))
    return;
  for (unsigned index :
       llvm::seq<unsigned>(firstArgument, call.arguments.size()))
    connect(call.arguments[index], target.parameters[index]);
  connect(target.result, call.result);
}

Routine &TypeFlow::getConeDispatch(const Class *cone, const Method &selector) {
  auto [entry, isNew] = cones.try_emplace({cone, &selector});
  if (!isNew)
    return *entry->second;
  Routine &routine = *(entry->second = &createRoutine(selector));
  Call call{.arguments = routine.parameters, .result = routine.result};
  call.arguments.front() = getSubtypes(cone);
  addCall(routine, std::move(call), selector, /*isDispatched=*/true);
  return routine;
}

void TypeFlow::dispatch(Call &call, Instances receiver) {
  if (receiver.isCone)
    return link(call, getConeDispatch(receiver.cls, *call.selector), 1);
  if (const Method *selected = receiver.cls->selectMethod(call.selector)) {
    Routine &target = reach(*selected);
    add(target.parameters.front(), receiver);
    link(call, target, 1);
  }
}

void TypeFlow::addCall(Routine &caller, Call described, const Method &callee,
                       bool isDispatched) {
  Call &call = calls.emplace_back(std::move(described));
  caller.calls.push_back(&call);
  if (!isDispatched)
    return link(call, reach(callee), 0);
  call.selector = &callee;
  Node &receiver = *call.arguments.front();
  receiver.calls.push_back(&call);
  for (unsigned index = 0; index < receiver.numPassed; ++index)
    dispatch(call, receiver.held[index]);
}

/// Guesses at what happens out of sight: fields that nothing seems to write,
/// and methods that the library or the runtime seems never to call back.
void TypeFlow::fillGaps() {
  for (Node *field : llvm::make_second_range(fields))
    if (field && field->held.empty() && !field->bound->isObject())
      add(field, {field->bound, /*isCone=*/true});
  if (!unpassed.empty())
    return;

  for (size_t index = 0; index < instantiated.size(); ++index) {
    const Class *cls = instantiated[index];
    if (cls->origin != Origin::Input)
      continue;
    SmallVector<const Class *> supertypes = getSupertypes(cls);
    for (const Method &method : cls->methods)
      if (method.isVirtual() && !methods.contains(&method) &&
          llvm::any_of(supertypes, [&](const Class *base) {
            return base->origin == Origin::Core && !base->isObject() &&
                   base->findDeclaredMethod(method);
          }))
        addRoot(method);
  }
}

void TypeFlow::solve(const Method &main, function_ref<bool(Routine &)> read) {
  addRoot(main);
  initialize(*roots.front(), main.parent, 1);
  while (!unread.empty() || !unpassed.empty()) {
    if (!unpassed.empty()) {
      pass(*unpassed.pop_back_val());
    } else {
      Routine &routine = *unread.front();
      unread.pop_front();
      routine.isRead = read(routine);
      if (!routine.isRead && routine.result)
        add(routine.result, {routine.result->bound, /*isCone=*/true});
    }
    if (unread.empty() && unpassed.empty())
      fillGaps();
  }
}

llvm::SmallSetVector<const Class *, 8> TypeFlow::getClasses(const Node &node) {
  llvm::SmallSetVector<const Class *, 8> classes;
  for (Instances instances : node.held)
    for (Instances exact : instances.isCone
                               ? ArrayRef(getSubtypes(instances.cls)->held)
                               : ArrayRef(instances))
      classes.insert(exact.cls);
  return classes;
}
