//===- Dialect.cpp - The hgraph dialect, and what ODS generates -----------===//

#include "CustomDirectives.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

#include "dexmlir/Dialect/HGraph/IR/HGraphDialect.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "dexmlir/Dialect/HGraph/IR/HGraphTypes.cpp.inc"

#define GET_OP_CLASSES
#include "dexmlir/Dialect/HGraph/IR/HGraphOps.cpp.inc"

using namespace dexmlir;
using namespace dexmlir::hgraph;

template <typename... Ops> void HGraphDialect::addMethodBodyOps() {
  static_assert(sizeof...(Ops) == kNumOpKinds + 1, "OpKind lists other ops");
  addOperations<Ops...>();
  auto remember = [&]<typename OpT>() {
    if constexpr (!std::is_same_v<OpT, MethodOp>) {
#pragma clang diagnostic ignored "-Winvalid-offsetof"
      static_assert(offsetof(typename OpT::Properties, header) == 0,
                    "getHeader() relies on this; give the op no attributes");
      opNames[unsigned(OpT::kKind)] =
          mlir::OperationName(OpT::getOperationName(), getContext())
              .getAsOpaquePointer();
    }
  };
  (remember.template operator()<Ops>(), ...);
}

void HGraphDialect::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "dexmlir/Dialect/HGraph/IR/HGraphTypes.cpp.inc"
      >();
  addMethodBodyOps<
#define GET_OP_LIST
#include "dexmlir/Dialect/HGraph/IR/HGraphOps.cpp.inc"
      >();
  addClassOps();

  classTable = std::make_shared<ClassTable>();
  mlir::Builder builder(getContext());
  types.fill(builder.getI32Type());
  types[unsigned(Kind::Long)] = builder.getI64Type();
  types[unsigned(Kind::Float)] = builder.getF32Type();
  types[unsigned(Kind::Double)] = builder.getF64Type();
  types[unsigned(Kind::Reference)] = builder.getType<RefType>();
  types[unsigned(Kind::Void)] = nullptr;
  envType = builder.getType<EnvType>();
  localType = builder.getType<LocalType>();
  noAttributes = builder.getDictionaryAttr({});
}
