add_dexmlir_unittest(RegAllocTests MLIR
  AllocatorTests.cpp
  MoveSequencerTests.cpp
  RandomMethod.cpp
  TestMachine.cpp

  LINK
  DexmlirRegAlloc
)
