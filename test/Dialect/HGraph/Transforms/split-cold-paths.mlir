// RUN: dex-opt %s --hgraph-split-cold-paths | FileCheck %s

hgraph.class "LCell;" {
  hgraph.field "value:I"
}

// CHECK-LABEL: "LT;->split
// CHECK:   hgraph.if {{.*}} else ^[[REST:.*]] weights
// CHECK:   hgraph.invoke
// CHECK-NEXT: hgraph.goto ^[[COPY:.*]]
// CHECK: ^[[REST]]: // pred: ^bb0
// CHECK:   hgraph.mul
// CHECK: ^[[COPY]]:
// CHECK:   hgraph.mul
hgraph.method static "LT;->split(I)I"(%x: i32) dead_reference_safe heat 2 {
  %zero = hgraph.constant 0 : i32
  %e = hgraph.env pc 0
  hgraph.if eq %x, %zero : i32 then ^rare else ^rest weights [0, 9]
^rare:
  hgraph.invoke static "LT;->slow()V"() at %e
  hgraph.goto ^rest
^rest:
  %y = hgraph.mul %x, %x : i32
  hgraph.return %y : i32
}

// CHECK-LABEL: "LT;->merelyUnlikely
// CHECK: hgraph.mul
// CHECK-NOT: hgraph.mul
hgraph.method static "LT;->merelyUnlikely(I)I"(%x: i32) dead_reference_safe heat 2 {
  %zero = hgraph.constant 0 : i32
  %e = hgraph.env pc 0
  hgraph.if eq %x, %zero : i32 then ^rare else ^rest weights [1, 999]
^rare:
  hgraph.invoke static "LT;->slow()V"() at %e
  hgraph.goto ^rest
^rest:
  %y = hgraph.mul %x, %x : i32
  hgraph.return %y : i32
}

// CHECK-LABEL: "LT;->seldomCalled
// CHECK: hgraph.mul
// CHECK-NOT: hgraph.mul
hgraph.method static "LT;->seldomCalled(I)I"(%x: i32) dead_reference_safe heat -3 {
  %zero = hgraph.constant 0 : i32
  %e = hgraph.env pc 0
  hgraph.if eq %x, %zero : i32 then ^rare else ^rest weights [0, 9]
^rare:
  hgraph.invoke static "LT;->slow()V"() at %e
  hgraph.goto ^rest
^rest:
  %y = hgraph.mul %x, %x : i32
  hgraph.return %y : i32
}

// CHECK-LABEL: "LT;->keepsReferences
// CHECK: hgraph.mul
// CHECK-NOT: hgraph.mul
hgraph.method static "LT;->keepsReferences(I)I"(%x: i32) heat 2 {
  %zero = hgraph.constant 0 : i32
  %e = hgraph.env pc 0
  hgraph.if eq %x, %zero : i32 then ^rare else ^rest weights [0, 9]
^rare:
  hgraph.invoke static "LT;->slow()V"() at %e
  hgraph.goto ^rest
^rest:
  %y = hgraph.mul %x, %x : i32
  hgraph.return %y : i32
}

// The call leaves the loop, and its copy comes back before it.
// CHECK-LABEL: "LT;->comesBack
// CHECK:   hgraph.goto ^[[TOP:[a-z0-9]*]](
// CHECK: ^[[TOP]](%[[FIRST:.*]]: i32):
// CHECK-NEXT: hgraph.goto ^[[LOOP:.*]](%[[FIRST]] : i32)
// CHECK:   hgraph.add
// CHECK-NEXT: hgraph.goto ^[[LOOP]](
// CHECK:   hgraph.add
// CHECK-NEXT: hgraph.goto ^[[TOP]](
hgraph.method static "LT;->comesBack(I)V"(%x: i32) dead_reference_safe {
  %zero = hgraph.constant 0 : i32
  %e = hgraph.env pc 0
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.if eq %i, %zero : i32 then ^rare else ^rest weights [0, 9]
^rare:
  hgraph.invoke static "LT;->slow()V"() at %e
  hgraph.goto ^rest
^rest:
  %next = hgraph.add %i, %x : i32
  hgraph.goto ^loop(%next : i32)
}

// To come back would put the new object in a phi, so the copy has its own loop.
// CHECK-LABEL: "LT;->staysAway
// CHECK-COUNT-2: hgraph.field_get
hgraph.method static "LT;->staysAway(I)V"(%x: i32) dead_reference_safe {
  %e = hgraph.env pc 0
  %class = hgraph.load_class "LCell;"
  %cell = hgraph.new_instance %class at %e
  hgraph.goto ^loop
^loop:
  %value = hgraph.field_get %cell, "LCell;->value:I"
  hgraph.if eq %value, %x : i32 then ^rare else ^rest weights [0, 9]
^rare:
  hgraph.invoke static "LT;->keep(LCell;)V"(%cell) at %e
  hgraph.goto ^rest
^rest:
  hgraph.field_set %cell, "LCell;->value:I", %x
  hgraph.goto ^loop
}
