//===- MainMethod.h - Where a program starts --------------------*- C++ -*-===//

#ifndef DEXMLIR_CLASSES_MAINMETHOD_H
#define DEXMLIR_CLASSES_MAINMETHOD_H

#include "dexmlir/Classes/Class.h"

namespace dexmlir {

/// The class's own method that could start a program (JLS 12.1.4), or null. It
/// may be an instance method, and need not take the arguments.
inline const Method *findDeclaredMain(const Class &definition) {
  for (StringRef descriptor : {"([Ljava/lang/String;)V", "()V"})
    if (const Method *main = definition.findDeclaredMethod("main", descriptor);
        main && !main->isPrivate())
      return main;
  return nullptr;
}

} // namespace dexmlir

#endif // DEXMLIR_CLASSES_MAINMETHOD_H
