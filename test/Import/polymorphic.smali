# A signature-polymorphic call boxes its arguments for the core library.

# REQUIRES: smali, core
# RUN: smali assemble --api 28 %s -o %t.dex
# RUN: dex-translate --import-dex %t.dex | FileCheck %s

.class LTest;
.super Ljava/lang/Object;

# CHECK-LABEL: "LTest;->call(
# CHECK:         %[[HANDLE:.+]] = hgraph.null_check
# CHECK:         %[[ARRAY:.+]] = hgraph.new_array
# CHECK:         %[[BOX:.+]] = hgraph.invoke static "Ljava/lang/Long;->valueOf(J)Ljava/lang/Long;"
# CHECK-NEXT:    hgraph.array_set {{.+}} %[[ARRAY]][%{{.+}}], %[[BOX]]
# CHECK-NEXT:    hgraph.array_set
# CHECK-NEXT:    %[[NAME:.+]] = hgraph.load_string "invoke"
# CHECK-NEXT:    %[[SITE:.+]] = hgraph.load_string "(JLjava/lang/String;)C"
# CHECK:         hgraph.invoke static "Ldexrt/Polymorphic;->invoke({{.+}}"(%[[HANDLE]], %[[NAME]], %[[SITE]], %[[ARRAY]])
# CHECK:         hgraph.load_class "Ljava/lang/Character;"
# CHECK-NEXT:    hgraph.check_cast
# CHECK-NEXT:    hgraph.invoke virtual "Ljava/lang/Character;->charValue()C"
.method static call(Ljava/lang/invoke/MethodHandle;JLjava/lang/String;)C
  .locals 0
  invoke-polymorphic {p0, p1, p2, p3}, Ljava/lang/invoke/MethodHandle;->invoke([Ljava/lang/Object;)Ljava/lang/Object;, (JLjava/lang/String;)C
  move-result p0
  return p0
.end method
