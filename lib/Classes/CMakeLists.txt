add_dexmlir_library(DexmlirClasses
  Access.cpp
  Annotations.cpp
  Class.cpp
  ClassHierarchy.cpp
  ClassLoader.cpp
  ClassTable.cpp
  Definitions.cpp
  DexCache.cpp
  Layout.cpp
  Linking.cpp
  Lookup.cpp
  NameTable.cpp
  RootClasses.cpp
  Vtable.cpp
  LINK DexmlirDex)
