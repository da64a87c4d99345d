module {
  hgraph.class public interface abstract "LI;"
  hgraph.class final "LLeaf;"
  hgraph.class "LT;" {
    hgraph.field "count:I"
    hgraph.field "left:LT;"
    hgraph.field "right:LT;"
    hgraph.field volatile "shared:I"
  }
  hgraph.method static "LT;->bump(LT;)V"(%arg0: !hgraph.ref) allocated {
    %0 = hgraph.env pc 0 line 7
    %1 = hgraph.constant 1 : i32
    %2 = hgraph.null_check %arg0 at %0 <none = r7>
    %3 = hgraph.field_get %arg0, "LT;->count:I" <r0 = r7>
    %4 = hgraph.add %3, %1 : i32 <r0 = r0, imm>
    hgraph.field_set %arg0, "LT;->count:I", %4 <r7, r0>
    hgraph.return
  }
  hgraph.method static "LT;->element([BI)I"(%arg0: !hgraph.ref, %arg1: i32) allocated {
    %0 = hgraph.env pc 0
    %1 = hgraph.constant 255 : i32
    %2 = hgraph.null_check %arg0 at %0 <none = r7>
    %3 = hgraph.array_length %arg0 <r0 = r7>
    %4 = hgraph.bounds_check %arg1, %3 at %0 <none = r6, r0>
    %5 = hgraph.array_get byte %arg0[%arg1] <r0 = r7, r6>
    %6 = hgraph.and %5, %1 : i32 <r0 = r0, imm>
    hgraph.return %6 : i32 <r0>
  }
  hgraph.method static "LT;->next([II)I"(%arg0: !hgraph.ref, %arg1: i32) allocated {
    %0 = hgraph.constant 1 : i32
    %1 = hgraph.add %arg1, %0 : i32 <r6 = r6, imm>
    %2 = hgraph.array_get int %arg0[%1] <r0 = r7, r6>
    hgraph.return %2 : i32 <r0>
  }
  hgraph.method static "LT;->link(LT;LT;)V"(%arg0: !hgraph.ref, %arg1: !hgraph.ref) allocated {
    %0 = hgraph.env pc 0
    hgraph.field_set %arg0, "LT;->left:LT;", %arg1 <r7, r6>
    hgraph.field_set %arg0, "LT;->right:LT;", %arg1 <r7, r6>
    hgraph.suspend_check at %0 <roots r6, r7>
    hgraph.field_set %arg0, "LT;->left:LT;", %arg1 <r7, r6>
    hgraph.return
  }
  hgraph.method static "LT;->make(LT;)LT;"(%arg0: !hgraph.ref) allocated {
    %0 = hgraph.env pc 0
    %1 = hgraph.load_class "LT;"
    %2 = hgraph.new_instance %1 at %0 <r0 = imm roots r7>
    hgraph.field_set %2, "LT;->left:LT;", %arg0 <r0, r7>
    hgraph.return %2 : !hgraph.ref <r0>
  }
  hgraph.method static "LT;->publish(LT;I)V"(%arg0: !hgraph.ref, %arg1: i32) allocated {
    hgraph.field_set %arg0, "LT;->shared:I", %arg1 <r7, r6>
    hgraph.return
  }
  hgraph.method static "LT;->cast(LT;)V"(%arg0: !hgraph.ref) allocated {
    %0 = hgraph.env pc 0
    %1 = hgraph.load_class "LLeaf;"
    %2 = hgraph.load_class "LT;"
    %3 = hgraph.load_class "LI;"
    %4 = hgraph.check_cast %arg0, %1 at %0 <none = r7, imm>
    %5 = hgraph.check_cast %arg0, %2 at %0 <none = r7, imm>
    %6 = hgraph.check_cast %arg0, %3 at %0 <none = r7, imm>
    hgraph.return
  }
}

