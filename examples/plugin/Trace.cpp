//===- Trace.cpp - A plugin that makes methods print their names ----------===//
//
//                               %class = load_class "Ljava/lang/System;"
//                               %ready = clinit_check %class at %env
//   suspend_check at %env  =>   %field = field_get %ready, "...;->err:..."
//                               %err = null_check %field at %env
//                               %name = load_string "Sum.main"
//                               invoke virtual "...println"(%err, %name) at ...
//                               suspend_check at %env
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dialect/HGraph/IR/Builder.h"
#include "dexmlir/Dialect/HGraph/Transforms/Extensions.h"
#include "dexmlir/Dialect/HGraph/Transforms/MethodPass.h"
#include "dexmlir/Support/Counter.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numTraced("trace", "methods traced");

static void printLine(Builder &builder, StringRef text, Value env) {
  ClassTable &classes = builder.getMethod().getClassTable();
  const FieldRef *field =
      classes.getFieldRef("Ljava/lang/System;->err:Ljava/io/PrintStream;");
  const MethodRef *println = classes.getMethodRef(
      "Ljava/io/PrintStream;->println(Ljava/lang/String;)V");

  Value system = builder.loadClass(field->owner);
  system = builder.compute(OpKind::ClinitCheck, {system, env});
  Value stream = builder.fieldGet(system, field);
  stream = builder.compute(OpKind::NullCheck, {stream, env});
  Value line = builder.loadString(classes.saveString(text));
  builder.invoke(InvokeKind::Virtual, println, {stream, line}, env);
}

namespace {
struct TracePass : mlir::PassWrapper<TracePass, MethodPass> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TracePass)

  StringRef getArgument() const override { return "trace"; }
  StringRef getDescription() const override {
    return "Print each method's name when it starts";
  }

  Changed run(MethodOp method) override {
    const MethodRef *self = method.getMethod();
    auto checks = method.getEntryBlock().getOps<SuspendCheckOp>();
    // The library's methods come here too, on their way to being inlined.
    if (self->owner->getDefinition()->origin != Origin::Input || checks.empty())
      return Changed::Nothing;

    SuspendCheckOp entry = *checks.begin();
    Builder builder(method);
    printLine(builder.before(entry),
              self->owner->getPrettyName() + "." + self->name.str(),
              entry.getEnv());
    ++numTraced;
    return Changed::Values;
  }
};
} // namespace

static void registerTrace() {
  mlir::PassRegistration<TracePass>();
  registerExtension(ExtensionPoint::AfterSSA, [](mlir::OpPassManager &passes) {
    passes.addPass(std::make_unique<TracePass>());
  });
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "trace", "1.0", registerTrace};
}
