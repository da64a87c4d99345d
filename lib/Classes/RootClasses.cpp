//===- RootClasses.cpp - The classes that the ABI needs -------------------===//
//
// Without a core library these stand in for OpenJDK's. Object's vtable and
// String's fields are the real ones; the rest is enough to compile against.
//
//===----------------------------------------------------------------------===//

#include "Linking.h"

using namespace dexmlir;

std::optional<ClassDescription>
dexmlir::describeRootClass(StringRef descriptor) {
  using namespace abi;
  constexpr uint32_t kPublic = AccPublic | AccNative;
  constexpr uint32_t kFinal = kPublic | AccFinal;
  constexpr uint32_t kProtected = AccProtected | AccNative;
  constexpr uint32_t kConstructor = kPublic | AccConstructor;
  constexpr StringRef serializable = "Ljava/io/Serializable;";

  ClassDescription root{.descriptor = descriptor, .origin = Origin::Core};
  if (descriptor == "Ljava/lang/Object;") {
    root.methods = {{"<init>", "()V", kConstructor},
                    {"clone", "()Ljava/lang/Object;", kProtected},
                    {"equals", "(Ljava/lang/Object;)Z", kPublic},
                    {"finalize", "()V", kProtected},
                    {"getClass", "()Ljava/lang/Class;", kFinal},
                    {"hashCode", "()I", kPublic},
                    {"notify", "()V", kFinal},
                    {"notifyAll", "()V", kFinal},
                    {"toString", "()Ljava/lang/String;", kPublic},
                    {"wait", "()V", kFinal},
                    {"wait", "(J)V", kFinal},
                    {"wait", "(JI)V", kFinal}};
  } else if (descriptor == "Ljava/lang/String;") {
    root.accessFlags |= AccFinal;
    root.interfaces = {serializable};
    root.fields = {{"coder", "B", AccPrivate | AccFinal},
                   {"hash", "I", AccPrivate},
                   {"hashIsZero", "Z", AccPrivate},
                   {"value", "[B", AccPrivate | AccFinal}};
    root.methods = {{"charAt", "(I)C", kPublic},
                    {"compareTo", "(Ljava/lang/String;)I", kPublic},
                    {"equals", "(Ljava/lang/Object;)Z", kPublic},
                    {"hashCode", "()I", kPublic},
                    {"length", "()I", kPublic},
                    {"toString", "()Ljava/lang/String;", kPublic}};
  } else if (descriptor == "Ljava/lang/Class;") {
    root.accessFlags |= AccFinal;
    root.interfaces = {serializable};
  } else if (descriptor == "Ljava/lang/Throwable;") {
    root.interfaces = {serializable};
    root.methods = {{"<init>", "()V", kConstructor},
                    {"<init>", "(Ljava/lang/String;)V", kConstructor}};
  } else if (descriptor == "Ljava/lang/Cloneable;" ||
             descriptor == serializable) {
    root.accessFlags |= AccInterface | AccAbstract;
  } else {
    return std::nullopt;
  }
  return root;
}
