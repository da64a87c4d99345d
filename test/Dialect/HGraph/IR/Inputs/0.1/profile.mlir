module {
  hgraph.method "LT;->f(I)V"(%this: !hgraph.ref, %arg0: i32) heat -2 {
    %0 = hgraph.env pc 0
    %1 = hgraph.class_of %this
    hgraph.count "LT;->f(I)V" checksum 7 pc 3 edge 0 class %1
    hgraph.invoke hot virtual "LT;->f(I)V"(%this, %arg0) at %0 likely "60% LA; 5% Lodd name;"
    hgraph.if eq %arg0, %arg0 : i32 then ^bb1 else ^bb2 weights [0, 5]
  ^bb1:  // pred: ^bb0
    hgraph.switch %arg0 [1: ^bb2, 2: ^bb2] else ^bb2 weights [1, 2, 3]
  ^bb2:  // 4 preds: ^bb0, ^bb1, ^bb1, ^bb1
    hgraph.return
  }
}

