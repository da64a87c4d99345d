// RUN: dex-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{has arguments that do not fit the instance method LT;->f(I)V}}
hgraph.method "LT;->f(I)V"(%i: i32) {
  hgraph.return
}

// -----

// expected-error @below {{expected a method such as "LMain;->run(I)V"}}
hgraph.method static "f"() {
  hgraph.return
}

// -----

hgraph.method static "LT;->f()I"() {
  // expected-error @below {{needs a value of kind int}}
  hgraph.return
}

// -----

hgraph.method static "LT;->f()I"() {
  %e = hgraph.env pc 0
  %r = hgraph.invoke static "LT;->f()I"() at %e
  hgraph.try ^next catch ^handler
^next:
  hgraph.return %r : i32
^handler:
  %exception = hgraph.caught
  // expected-error @below {{uses the result of an op that may have thrown}}
  hgraph.return %r : i32
}

// -----

hgraph.method static "LT;->f(I)V"(%i: i32) {
  %n = hgraph.neg %i : i32
  // expected-error @below {{must follow an op that can throw}}
  hgraph.try ^next catch ^handler
^next:
  hgraph.return
^handler:
  %exception = hgraph.caught
  hgraph.return
}

// -----

hgraph.method static "LT;->f()V"() {
  %e = hgraph.env pc 0
  hgraph.invoke static "LT;->f()V"() at %e
  hgraph.try ^next catch ^handler
^next:
  // expected-error @below {{reaches a handler without an exception}}
  hgraph.goto ^handler
^handler:
  %exception = hgraph.caught
  hgraph.return
}

// -----

hgraph.method static "LT;->f()V"() {
  %e = hgraph.env pc 0
  hgraph.invoke static "LT;->f()V"() at %e
  // expected-error @below {{must be its normal successor's only predecessor}}
  hgraph.try ^next catch ^handler
^handler:
  %exception = hgraph.caught
  hgraph.goto ^next
^next:
  hgraph.return
}

// -----

hgraph.method "LT;->f()V"(%o: !hgraph.ref) {
  %e = hgraph.env pc 0
  // expected-error @below {{must be followed by 'hgraph.unreachable' or 'hgraph.try'}}
  hgraph.throw %o at %e
  hgraph.return
}

// -----

hgraph.method "LT;->f()V"(%o: !hgraph.ref) {
  // expected-error @below {{can compare references only with eq or ne}}
  hgraph.if lt %o, %o : !hgraph.ref then ^exit else ^exit
^exit:
  hgraph.return
}

// -----

hgraph.method static "LT;->f(I)V"(%i: i32) {
  // expected-error @below {{needs ascending keys}}
  hgraph.switch %i [1: ^exit, 1: ^exit] else ^exit
^exit:
  hgraph.return
}

// -----

hgraph.method static "LT;->f()V"() {
  // expected-error @below {{must be in the entry block of a method marked 'locals'}}
  %v0 = hgraph.local v0
  hgraph.return
}

// -----

hgraph.method static "LT;->f(I)V"(%i: i32) {
  // expected-error @below {{cannot be in a method}}
  %f = builtin.unrealized_conversion_cast %i : i32 to f32
  hgraph.return
}

// -----

hgraph.method static "LT;->f(F)V"(%f: f32) {
  // expected-error @below {{has the types F:I, but needs}}
  %n = hgraph.intrinsic bit_count(%f) : (f32) -> i32
  hgraph.return
}

// -----

hgraph.method static "LT;->f([II)V"(%a: !hgraph.ref, %i: i32) {
  // expected-error @below {{needs lanes as wide as a byte}}
  %v = hgraph.vector_get byte %a[%i] : vector<4xi32>
  hgraph.return
}

// -----

hgraph.method static "LT;->f([II)V"(%a: !hgraph.ref, %i: i32) {
  %v = hgraph.vector_get int %a[%i] : vector<4xi32>
  // expected-error @below {{cannot apply div to lanes of int}}
  %w = hgraph.vector_compute div %v, %v : vector<4xi32>
  hgraph.return
}

// -----

hgraph.method static "LT;->f([II)V"(%a: !hgraph.ref, %i: i32) {
  %v = hgraph.vector_get int %a[%i] : vector<4xi32>
  // expected-error @below {{cannot convert}}
  %w = hgraph.vector_convert %v : vector<4xi32> to vector<4xi8>
  hgraph.return
}

// -----

hgraph.method static "LT;->f([II)V"(%a: !hgraph.ref, %i: i32) {
  %v = hgraph.vector_get int %a[%i] : vector<4xi32>
  %e = hgraph.env pc 0
  // expected-error @below {{cannot have a vector live across it}}
  hgraph.suspend_check at %e
  hgraph.goto ^next
^next:
  hgraph.vector_set int %a[%i], %v : vector<4xi32>
  hgraph.return
}

// -----

hgraph.method static "LT;->f([II)V"(%a: !hgraph.ref, %i: i32) {
  // expected-error @below {{needs a weight for each successor}}
  hgraph.switch %i [1: ^next] else ^next weights [1]
^next:
  hgraph.return
}

// -----

hgraph.method static "LT;->f([II)V"(%a: !hgraph.ref, %i: i32) {
  %e = hgraph.env pc 0
  // expected-error @below {{expected up to four shares}}
  hgraph.invoke virtual "LT;->g()V"(%a) at %e likely "70% LA; 70% LB;"
  hgraph.return
}
