// RUN: dex-opt %s --hgraph-check-allocation --split-input-file --verify-diagnostics

// The allocation that the faults below are planted in.
module attributes {hgraph.target = "x86_64"} {
hgraph.method static "LT;->right([I)I"(%a: !hgraph.ref) allocated spill_slots 1 {
  %e = hgraph.env pc 0 [v0 = %a : !hgraph.ref]
  hgraph.parallel_move %a, %a : !hgraph.ref, !hgraph.ref <r3, s0 = r7, r7>
  hgraph.invoke static "LT;->f()V"() at %e <roots r3, s0>
  hgraph.parallel_move %a : !hgraph.ref <r1 = s0>
  %n = hgraph.array_length %a <r0 = r1>
  hgraph.return %n : i32 <r0>
}
}

// -----

// The collector moves the object, and updates only the register.
module attributes {hgraph.target = "x86_64"} {
hgraph.method static "LT;->stale([I)I"(%a: !hgraph.ref) allocated spill_slots 1 {
  %e = hgraph.env pc 0
  hgraph.parallel_move %a, %a : !hgraph.ref, !hgraph.ref <r3, s0 = r7, r7>
  hgraph.invoke static "LT;->f()V"() at %e <roots r3>
  // expected-error @below {{s0 does not hold %arg0}}
  hgraph.parallel_move %a : !hgraph.ref <r1 = s0>
  %n = hgraph.array_length %a <r0 = r1>
  hgraph.return %n : i32 <r0>
}
}

// -----

// L-b
module attributes {hgraph.target = "x86_64"} {
hgraph.method static "LT;->finalizedEarly([I)V"(%a: !hgraph.ref) allocated {
  %e = hgraph.env pc 0 [v0 = %a : !hgraph.ref]
  // expected-error @below {{none of the roots holds %arg0}}
  hgraph.suspend_check at %e
  hgraph.return
}
}

// -----

module attributes {hgraph.target = "x86_64"} {
hgraph.method static "LT;->numberAsRoot(I)V"(%i: i32) allocated {
  %e = hgraph.env pc 0
  // expected-error @below {{r7 is a root, but holds no reference}}
  hgraph.suspend_check at %e <roots r7>
  hgraph.return
}
}

// -----

module attributes {hgraph.target = "x86_64"} {
hgraph.method static "LT;->clobbered(I)I"(%i: i32) allocated {
  %e = hgraph.env pc 0
  hgraph.invoke static "LT;->f()V"() at %e
  // expected-error @below {{r7 does not hold %arg0}}
  hgraph.parallel_move %i : i32 <r0 = r7>
  hgraph.return %i : i32 <r0>
}
}

// -----

module attributes {hgraph.target = "x86_64"} {
hgraph.method static "LT;->fixed(I)I"(%i: i32) allocated {
  // expected-error @below {{r7 breaks the constraint on %arg0}}
  hgraph.return %i : i32 <r7>
}
}

// -----

module attributes {hgraph.target = "x86_64"} {
hgraph.method static "LT;->scratch(I)V"(%i: i32) allocated {
  // expected-error @below {{r11 is not an allocatable register of the right class}}
  %0 = hgraph.neg %i : i32 <r11 = r7>
  hgraph.return
}
}

// -----

module attributes {hgraph.target = "x86_64"} {
hgraph.method static "LT;->late(LT;LT;)V"(%o: !hgraph.ref, %class: !hgraph.ref) allocated {
  // expected-error @below {{r7 is not free for %0}}
  %0 = hgraph.instance_of %o, %class <r7 = r7, r6>
  hgraph.return
}
}

// -----

module attributes {hgraph.target = "x86_64"} {
hgraph.method static "LT;->frame(I)V"(%i: i32) allocated spill_slots 1 {
  // expected-error @below {{s1 is outside the frame}}
  hgraph.parallel_move %i : i32 <s1 = r7>
  hgraph.return
}
}

// -----

module attributes {hgraph.target = "x86_64"} {
hgraph.method static "LT;->missing(I)V"(%i: i32) allocated {
  // expected-error @below {{expected 1 places for results}}
  %0 = hgraph.neg %i : i32
  hgraph.return
}
}

// -----

// Only the second iteration finds the register overwritten.
module attributes {hgraph.target = "x86_64"} {
hgraph.method static "LT;->loop(I)V"(%i: i32) allocated {
  hgraph.goto ^loop
^loop:
  // expected-error @below {{r7 does not hold %arg0}}
  %0 = hgraph.neg %i : i32 <r7 = r7>
  hgraph.goto ^loop
}
}

// -----

// The edges disagree on where the phi is.
module attributes {hgraph.target = "x86_64"} {
hgraph.method static "LT;->phi(II)I"(%a: i32, %b: i32) allocated {
  hgraph.if lt %a, %b : i32 then ^left else ^right <r7, r6>
^left:
  hgraph.goto ^merge(%a : i32) <r7>
^right:
  hgraph.goto ^merge(%b : i32) <r6>
^merge(%p: i32):
  // expected-error @below {{r7 does not hold %0}}
  hgraph.parallel_move %p : i32 <r0 = r7>
  hgraph.return %p : i32 <r0>
}
}

// -----

// The value is stored only if the call returns.
module attributes {hgraph.target = "x86_64"} {
hgraph.method static "LT;->handler(I)I"(%i: i32) allocated spill_slots 1 {
  %e = hgraph.env pc 0
  hgraph.parallel_move %i : i32 <r3 = r7>
  hgraph.invoke static "LT;->f()V"() at %e
  hgraph.try ^next catch ^handler
^next:
  hgraph.parallel_move %i, %i : i32, i32 <r0, s0 = r3, r3>
  hgraph.return %i : i32 <r0>
^handler:
  %exception = hgraph.caught <r1 =>
  // expected-error @below {{s0 does not hold %arg0}}
  hgraph.parallel_move %i : i32 <r0 = s0>
  hgraph.return %i : i32 <r0>
}
}
