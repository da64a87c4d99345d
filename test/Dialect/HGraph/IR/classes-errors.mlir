// RUN: dex-opt %s -split-input-file -verify-diagnostics

// expected-error @+1 {{expects a class such as "LMain;", but found "[I"}}
hgraph.class "LA;" extends "[I"

// -----

// expected-note @+1 {{the first definition is here}}
hgraph.class "LA;"
// expected-error @+1 {{LA; is defined twice}}
hgraph.class "LA;"

// -----

// expected-note @+1 {{the first definition is here}}
hgraph.method static "LA;->m()V"() { hgraph.return }
// expected-error @+1 {{LA;->m()V is defined twice}}
hgraph.method static "LA;->m()V"() { hgraph.return }

// -----

// expected-error @+1 {{repeated field 'x'}}
hgraph.class "LA;" {
  hgraph.field "x:I"
  hgraph.field static "x:I"
}

// -----

hgraph.class "LA;" {
  // expected-note @+1 {{the declaration is here}}
  hgraph.declare "m()V"
}
// expected-error @+1 {{differ in being static, abstract or native}}
hgraph.method static "LA;->m()V"() { hgraph.return }

// -----

hgraph.class "LA;" {
  // expected-error @+1 {{expects a name and type such as "count:I"}}
  hgraph.field "x:V"
}

// -----

hgraph.class "LA;" {
  // expected-error @+1 {{expects a name and prototype}}
  hgraph.declare "m(Ljava/lang/String)V"
}

// -----

hgraph.class "LA;" {
  // expected-error @+1 {{has a value, but is not static}}
  hgraph.field "x:I" = 1
}

// -----

hgraph.class "LA;" {
  // expected-error @+1 {{has a value that does not suit its type}}
  hgraph.field static "x:LA;" = "text"
}

// -----

// expected-error @+1 {{the value does not fit a byte}}
hgraph.class "LA;" annotations ["LTag;" {value = byte 200}]

// -----

// expected-error @+1 {{unknown kind of value 'integer'}}
hgraph.class "LA;" annotations ["LTag;" {value = integer 1}]

// -----

// expected-error @+1 {{has malformed annotations}}
"hgraph.class"() <{descriptor = "LA;", access_flags = 0 : i32, superclass = "",
  source_file = "", verify_error = "", annotations = "014c41"}> ({}) : () -> ()

// -----

hgraph.class "LA;" {
  // expected-error @+1 {{cannot be in a class}}
  hgraph.method static "LA;->m()V"() { hgraph.return }
}

// -----

// expected-error @+1 {{Object cannot have a supertype}}
hgraph.class "Ljava/lang/Object;" extends "LA;"
