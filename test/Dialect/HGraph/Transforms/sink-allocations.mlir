// RUN: dex-opt %s --hgraph-sink-allocations --hgraph-lse | FileCheck %s

hgraph.class "LCell;" {
  hgraph.field "value:I"
}
hgraph.class "LFinalized;" extends "LCell;" {
  hgraph.declare protected native "finalize()V"
}

// CHECK-LABEL: "LT;->sunk
// CHECK-NOT: hgraph.new_instance
// CHECK: hgraph.if
// CHECK: %[[COPY:.*]] = hgraph.new_instance
// CHECK: hgraph.field_set %[[COPY]], "LCell;->value:I", %arg0
// CHECK: hgraph.invoke static "LT;->keep(LCell;)V"(%[[COPY]])
// CHECK: hgraph.field_get %[[COPY]]
// CHECK: hgraph.return %arg0
hgraph.method static "LT;->sunk(ILCell;)I"(%x: i32, %lock: !hgraph.ref) dead_reference_safe {
  %zero = hgraph.constant 0 : i32
  %e = hgraph.env pc 0
  %class = hgraph.load_class "LCell;"
  %cell = hgraph.new_instance %class at %e
  hgraph.field_set %cell, "LCell;->value:I", %x
  hgraph.if eq %x, %zero : i32 then ^escape else ^stay weights [1, 9]
^escape:
  hgraph.invoke static "LT;->keep(LCell;)V"(%cell) at %e
  %changed = hgraph.field_get %cell, "LCell;->value:I"
  hgraph.return %changed : i32
^stay:
  %same = hgraph.field_get %cell, "LCell;->value:I"
  hgraph.return %same : i32
}

// CHECK-LABEL: "LT;->mostlyEscapes
// CHECK: hgraph.new_instance
// CHECK: hgraph.if
// CHECK-NOT: hgraph.new_instance
hgraph.method static "LT;->mostlyEscapes(ILCell;)I"(%x: i32, %lock: !hgraph.ref) dead_reference_safe {
  %zero = hgraph.constant 0 : i32
  %e = hgraph.env pc 0
  %class = hgraph.load_class "LCell;"
  %cell = hgraph.new_instance %class at %e
  hgraph.field_set %cell, "LCell;->value:I", %x
  hgraph.if eq %x, %zero : i32 then ^escape else ^stay weights [9, 1]
^escape:
  hgraph.invoke static "LT;->keep(LCell;)V"(%cell) at %e
  %changed = hgraph.field_get %cell, "LCell;->value:I"
  hgraph.return %changed : i32
^stay:
  %same = hgraph.field_get %cell, "LCell;->value:I"
  hgraph.return %same : i32
}

// CHECK-LABEL: "LT;->finalized
// CHECK: hgraph.new_instance
// CHECK: hgraph.if
// CHECK-NOT: hgraph.new_instance
hgraph.method static "LT;->finalized(ILCell;)I"(%x: i32, %lock: !hgraph.ref) dead_reference_safe {
  %zero = hgraph.constant 0 : i32
  %e = hgraph.env pc 0
  %class = hgraph.load_class "LFinalized;"
  %cell = hgraph.new_instance %class at %e
  hgraph.field_set %cell, "LCell;->value:I", %x
  hgraph.if eq %x, %zero : i32 then ^escape else ^stay weights [1, 9]
^escape:
  hgraph.invoke static "LT;->keep(LCell;)V"(%cell) at %e
  %changed = hgraph.field_get %cell, "LCell;->value:I"
  hgraph.return %changed : i32
^stay:
  %same = hgraph.field_get %cell, "LCell;->value:I"
  hgraph.return %same : i32
}

// CHECK-LABEL: "LT;->keepsReferences
// CHECK: hgraph.new_instance
// CHECK: hgraph.if
// CHECK-NOT: hgraph.new_instance
hgraph.method static "LT;->keepsReferences(ILCell;)I"(%x: i32, %lock: !hgraph.ref) {
  %zero = hgraph.constant 0 : i32
  %e = hgraph.env pc 0
  %class = hgraph.load_class "LCell;"
  %cell = hgraph.new_instance %class at %e
  hgraph.field_set %cell, "LCell;->value:I", %x
  hgraph.if eq %x, %zero : i32 then ^escape else ^stay weights [1, 9]
^escape:
  hgraph.invoke static "LT;->keep(LCell;)V"(%cell) at %e
  %changed = hgraph.field_get %cell, "LCell;->value:I"
  hgraph.return %changed : i32
^stay:
  %same = hgraph.field_get %cell, "LCell;->value:I"
  hgraph.return %same : i32
}

// CHECK-LABEL: "LT;->locks
// CHECK: hgraph.new_instance
// CHECK: hgraph.if
// CHECK-NOT: hgraph.new_instance
hgraph.method static "LT;->locks(ILCell;)I"(%x: i32, %lock: !hgraph.ref) dead_reference_safe {
  %zero = hgraph.constant 0 : i32
  %e = hgraph.env pc 0
  %class = hgraph.load_class "LCell;"
  %cell = hgraph.new_instance %class at %e
  hgraph.field_set %cell, "LCell;->value:I", %x
  hgraph.monitor_enter %lock at %e
  hgraph.if eq %x, %zero : i32 then ^escape else ^stay weights [1, 9]
^escape:
  hgraph.invoke static "LT;->keep(LCell;)V"(%cell) at %e
  %changed = hgraph.field_get %cell, "LCell;->value:I"
  hgraph.return %changed : i32
^stay:
  %same = hgraph.field_get %cell, "LCell;->value:I"
  hgraph.return %same : i32
}
