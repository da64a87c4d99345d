// RUN: dex-opt %s --hgraph-linear-scan --split-input-file --verify-diagnostics

// expected-error @below {{hgraph-linear-scan cannot run on LT;->early()V, which is at the stage}}
hgraph.method static "LT;->early()V"() {
  hgraph.return
}

// -----

// expected-error @below {{the result of a check is used}}
hgraph.method static "LT;->unprepared(LT;)LT;"(%o: !hgraph.ref) lowered {
  %e = hgraph.env pc 0
  %checked = hgraph.null_check %o at %e
  hgraph.return %checked : !hgraph.ref
}
