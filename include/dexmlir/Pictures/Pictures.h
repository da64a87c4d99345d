//===- Pictures.h - Methods, drawn with Graphviz ----------------*- C++ -*-===//

#ifndef DEXMLIR_PICTURES_PICTURES_H
#define DEXMLIR_PICTURES_PICTURES_H

#include "dexmlir/Dialect/HGraph/IR/Ops.h"

namespace dexmlir::regalloc {
class Machine;
} // namespace dexmlir::regalloc

namespace dexmlir::pictures {

/// Writes the blocks and their ops, with a frame around each loop. The method
/// may be at any stage. `caption` follows its name in the title.
void drawControlFlow(hgraph::MethodOp method, StringRef caption,
                     raw_ostream &stream);

/// Writes a table of what each register and slot holds at each op of an
/// allocated method.
void drawIntervals(hgraph::MethodOp method, const regalloc::Machine &machine,
                   raw_ostream &stream);

} // namespace dexmlir::pictures

#endif // DEXMLIR_PICTURES_PICTURES_H
