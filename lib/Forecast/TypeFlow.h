//===- TypeFlow.h - Which classes reach each value --------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_FORECAST_TYPEFLOW_H
#define DEXMLIR_LIB_FORECAST_TYPEFLOW_H

#include "dexmlir/Classes/Class.h"
#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

#include <deque>

namespace dexmlir::typeflow {

struct Call;

/// The instances of a class; or with `isCone`, those of all its subtypes.
struct Instances {
  const Class *cls;
  bool isCone = false;
  bool operator==(const Instances &) const = default;
};

/// A value, parameter, result or field.
struct Node {
  /// What it is declared to hold.
  const Class *bound;
  SmallVector<Instances, 1> held = {};
  /// How many of `held` have been passed on.
  unsigned numPassed = 0;
  SmallVector<Node *, 1> successors = {};
  /// Those whose receiver it is.
  SmallVector<Call *, 0> calls = {};
};

/// A method; or with none, the dispatch of one method on a whole cone, which
/// all calls on that cone share.
struct Routine {
  const Method *method = nullptr;
  /// Null for those that are no references.
  SmallVector<Node *, 2> parameters = {};
  Node *result = nullptr;
  SmallVector<Call *, 0> calls = {};
  /// What it allocates, and how often in one call.
  SmallVector<std::pair<const Class *, float>, 0> allocations = {};
  bool isRead = false;
};

struct Call {
  /// Null unless it is dispatched.
  const Method *selector = nullptr;
  uint32_t pc = 0;
  /// In one call of its method.
  float frequency = 1;
  SmallVector<Node *, 2> arguments = {};
  Node *result = nullptr;
  llvm::SmallSetVector<Routine *, 1> targets = {};
};

/// A flow analysis with one node for each value and each field, whatever the
/// caller or the object. An array holds all that its type allows.
class TypeFlow {
public:
  /// Calls `read` for each method that is reached, until nothing changes. It
  /// returns whether it has described the method, with the functions below.
  void solve(const Method &main, function_ref<bool(Routine &)> read);

  Node *createNode(const Class *bound);
  /// Null unless the type is a linked class or interface.
  Node *createNode(const JavaType *type);
  Node *getField(const Field &field);
  /// Either may be null.
  void connect(Node *from, Node *to);
  void add(Node *node, Instances instances);
  void instantiate(const Class *cls);
  void initialize(Routine &user, const Class *cls, float frequency);
  void addCall(Routine &caller, Call call, const Method &callee,
               bool isDispatched);

  /// Those that run though no call of them was seen; `main` is the first.
  ArrayRef<Routine *> getRoots() const { return roots; }
  std::deque<Routine> &getRoutines() { return routines; }
  /// The classes that the node may hold.
  llvm::SmallSetVector<const Class *, 8> getClasses(const Node &node);

private:
  Routine &createRoutine(const Method &signature);
  Routine &reach(const Method &method);
  void addRoot(const Method &method);
  Routine &getConeDispatch(const Class *cone, const Method &selector);
  Node *getSubtypes(const Class *cls);
  void push(Node *node, Instances instances);
  void pass(Node &node);
  void dispatch(Call &call, Instances receiver);
  void link(Call &call, Routine &target, unsigned firstArgument);
  void fillGaps();

  std::deque<Node> nodes;
  std::deque<Call> calls;
  std::deque<Routine> routines;
  llvm::DenseMap<const Method *, Routine *> methods;
  llvm::DenseMap<std::pair<const Class *, const Method *>, Routine *> cones;
  llvm::MapVector<const Field *, Node *> fields;
  llvm::DenseMap<const Class *, Node *> subtypes;
  llvm::SetVector<const Class *> instantiated;
  SmallVector<Routine *> roots;
  std::deque<Routine *> unread;
  SmallVector<Node *> unpassed;
};

/// Describes a method in SSA form to the flow.
void readMethod(TypeFlow &flow, Routine &routine, hgraph::MethodOp method);

} // namespace dexmlir::typeflow

#endif // DEXMLIR_LIB_FORECAST_TYPEFLOW_H
