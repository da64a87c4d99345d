add_dexmlir_library(DexmlirRegAlloc MLIR
  ApplyPlan.cpp
  BlockOrder.cpp
  CheckAllocation.cpp
  ChooseRegister.cpp
  Demands.cpp
  EdgeResolver.cpp
  LinearScanPass.cpp
  Liveness.cpp
  Machine.cpp
  MoveSequencer.cpp
  Passes.cpp
  PlaceOperands.cpp
  PrepareForAllocation.cpp
  PrintLiveness.cpp
  ScanInstructions.cpp
  ScanLoops.cpp
  ScanMerges.cpp
  SlotAllocator.cpp

  LINK
  DexmlirHGraphTransforms
)
