//===- ResolutionTest.cpp - Vtables, resolution and access ----------------===//

#include "Fixture.h"
#include "dexmlir/Classes/Access.h"
#include "dexmlir/Classes/ClassHierarchy.h"

namespace dexmlir {

using abi::LinkageError;

TEST_F(ClassesTest, PackagePrivateOverriding) {
  add("Lp/A;", kPublic, "", {}, 0);
  add("Lq/B;", kPublic, "Lp/A;", {}, kPublic);
  add("Lp/C;", kPublic, "Lq/B;", {}, 0);
  add("Lq/D;", kPublic, "Lp/C;", {}, kPublic);
  EXPECT_EQ(select("Lq/B;", "Lp/A;"), "Lp/A;");
  EXPECT_EQ(select("Lp/C;", "Lp/A;"), "Lp/C;");
  EXPECT_EQ(select("Lp/C;", "Lq/B;"), "Lp/C;");
  EXPECT_EQ(select("Lq/D;", "Lq/B;"), "Lq/D;");
  EXPECT_EQ(select("Lq/D;", "Lp/C;"), "Lp/C;");
}

TEST_F(ClassesTest, OverridingIsTransitive) {
  add("Lp/A;", kPublic, "", {}, 0);
  add("Lp/B;", kPublic, "Lp/A;", {}, kPublic);
  add("Lq/C;", kPublic, "Lp/B;", {}, kPublic);
  add("Lq/D;", kPublic, "Lq/C;", {}, abi::AccPrivate);
  EXPECT_EQ(select("Lq/D;", "Lp/A;"), "Lq/C;");
  EXPECT_EQ(get("Lq/D;")->vtable.size(), get("Lp/A;")->vtable.size());
}

TEST_F(ClassesTest, DefaultMethods) {
  add("LI;", kInterface, "", {}, kPublic);
  add("LJ;", kInterface, "", {"LI;"}, kPublic);
  add("LK;", kInterface, "", {}, kPublic);
  add("LAgain;", kInterface, "", {"LI;"}, kAbstract);
  add("LBase;", kPublic, "", {"LI;"});
  add("LSpecific;", kPublic, "LBase;", {"LJ;"});
  add("LConflict;", kPublic, "LBase;", {"LK;"});
  add("LSettled;", kPublic, "LConflict;", {}, kPublic);
  add("LHeir;", kPublic, "LSettled;", {"LJ;"});
  add("LAbstract;", kPublic, "LBase;", {"LAgain;"});
  add("LRescued;", kPublic, "LAbstract;", {"LK;"});

  uint16_t index = get("LBase;")->findVtableIndex(getM("LI;"));
  for (auto [receiver, target] : {std::pair("LBase;", "LI;"),
                                  {"LSpecific;", "LJ;"},
                                  {"LConflict;", "none"},
                                  {"LSettled;", "LSettled;"},
                                  {"LHeir;", "LSettled;"},
                                  {"LRescued;", "LK;"}}) {
    EXPECT_EQ(select(receiver, "LI;"), target);
    EXPECT_EQ(getOwner(get(receiver)->vtable[index]), target);
    EXPECT_EQ(get(receiver)->vtable.size(), index + 1U);
  }
  EXPECT_EQ(select("LAbstract;", "LI;"), "none");
  EXPECT_EQ(getOwner(get("LAbstract;")->vtable[index]), "LAgain;");
  EXPECT_EQ(getOwner(getM("LSpecific;")), "LJ;");
}

TEST_F(ClassesTest, Mirandas) {
  add("LI;", kInterface, "", {}, kAbstract);
  add("LA;", kAbstract, "", {"LI;"});
  add("LB;", kPublic, "LA;", {}, kPublic);
  add("LHidden;", kPublic, "LA;", {}, 0);
  add("LStranger;", kPublic, "", {}, kPublic);
  EXPECT_EQ(getM("LA;"), getM("LI;"));
  EXPECT_EQ(get("LA;")->findVtableIndex(getM("LA;")), getM("LB;")->vtableIndex);
  EXPECT_EQ(select("LB;", "LI;"), "LB;");
  EXPECT_EQ(select("LHidden;", "LI;"), "none");
  EXPECT_EQ(select("LStranger;", "LI;"), "none");
}

TEST_F(ClassesTest, Resolution) {
  add({"LI;",
       kInterface,
       "",
       {},
       {{"x", "I", abi::AccStatic}},
       {{"m", "()V", kPublic | abi::AccStatic}}});
  add({"LA;", kPublic, "", {"LI;"}, {{"x", "I"}, {"y", "I"}}});
  add("LB;", kPublic, "LA;", {"LI;"});
  add("LUnlinked;", kPublic, "LAbsent;", {}, kPublic);
  auto resolve = [&](StringRef text) {
    return table.getMethodRef(text)->resolve();
  };
  // A class's interfaces come before its superclass.
  EXPECT_EQ(table.getFieldRef("LB;->x:I")->resolve()->parent, get("LI;"));
  EXPECT_EQ(table.getFieldRef("LB;->y:I")->resolve()->parent, get("LA;"));
  EXPECT_FALSE(getM("LB;"));
  EXPECT_FALSE(resolve("LB;-><init>()V"));
  EXPECT_TRUE(resolve("LI;->hashCode()I"));
  EXPECT_FALSE(resolve("LI;->clone()Ljava/lang/Object;"));
  EXPECT_TRUE(getM("LUnlinked;"));
  EXPECT_FALSE(resolve("LUnlinked;->hashCode()I"));
}

TEST_F(ClassesTest, Access) {
  add("Lp/Protected;", kPublic, "", {}, abi::AccProtected);
  add("Lp/Package;", 0, "", {}, 0);
  add("Lp/Private;", kPublic, "", {}, abi::AccPrivate);
  add("Lq/Heir;", kPublic, "Lp/Protected;");
  add("Lq/Stranger;", kPublic, "");
  add("Lq/Unlinked;", kPublic, "LAbsent;");
  add("Ljava/lang/Guest;", kPublic, "");
  const Method *guarded = getM("Lp/Protected;");
  EXPECT_TRUE(canAccess(get("Lp/Package;"), guarded));
  EXPECT_TRUE(canAccess(get("Lq/Heir;"), guarded));
  EXPECT_TRUE(canAccess(get("Lq/Unlinked;"), guarded));
  EXPECT_FALSE(canAccess(get("Lq/Stranger;"), guarded));
  EXPECT_TRUE(needsOwnReceiver(get("Lq/Heir;"), guarded));
  EXPECT_FALSE(needsOwnReceiver(get("Lp/Package;"), guarded));
  EXPECT_TRUE(canAccess(get("Lp/Private;"), get("[[Lp/Package;")));
  EXPECT_FALSE(canAccess(get("Lq/Heir;"), get("[[Lp/Package;")));
  EXPECT_FALSE(canAccess(get("Lq/Heir;"), getM("Lp/Package;")));
  EXPECT_FALSE(canAccess(get("Lp/Package;"), getM("Lp/Private;")));
  EXPECT_FALSE(
      isSamePackage(get("Ljava/lang/Guest;"), get("Ljava/lang/String;")));
}

TEST_F(ClassesTest, InvokeSuper) {
  add("LI;", kInterface, "", {}, kPublic);
  add("LJ;", kInterface, "", {}, kPublic);
  add("LBoth;", kInterface, "", {"LI;", "LJ;"});
  add("LA;", kAbstract, "", {}, kAbstract);
  add("LB;", kPublic, "LA;", {}, kPublic);
  add("LC;", kPublic, "LB;", {"LBoth;"}, kPublic);
  add("LUnlinked;", kPublic, "LAbsent;");
  auto callSuper = [&](StringRef from, StringRef named) {
    return selectSuperMethod(get(from), refM(named));
  };
  EXPECT_EQ(callSuper("LC;", "LA;").method, getM("LB;"));
  EXPECT_EQ(callSuper("LC;", "LC;").method, getM("LB;"));
  EXPECT_EQ(callSuper("LC;", "LJ;").method, getM("LJ;"));
  EXPECT_EQ(callSuper("LB;", "LA;").error, LinkageError::AbstractMethod);
  EXPECT_EQ(callSuper("LA;", "LA;").error, LinkageError::NoSuchMethod);
  EXPECT_EQ(callSuper("LC;", "LBoth;").error,
            LinkageError::IncompatibleClassChange);
  Selection unknown = callSuper("LUnlinked;", "LAbsent;");
  EXPECT_TRUE(!unknown.method && unknown.error == LinkageError::None);
}

TEST_F(ClassesTest, WholeProgram) {
  add("LI;", kInterface, "", {}, kAbstract);
  add("LA;", kAbstract, "", {"LI;"}, kAbstract);
  add("LB;", kPublic, "LA;", {}, kPublic);
  add("LC;", kPublic, "LB;");
  add("LX;", kPublic, "", {}, kPublic);
  add("LY;", kPublic, "LX;", {}, kPublic);
  EXPECT_FALSE(table.getHierarchy());
  table.assumeWholeProgram();
  const ClassHierarchy &hierarchy = *table.getHierarchy();
  auto findUnique = [&](StringRef name) {
    return getOwner(hierarchy.findUniqueImplementation(get(name), getM(name)));
  };
  EXPECT_EQ(hierarchy.getConcreteSubtypes(get("LI;")),
            SmallVector<const Class *>({get("LB;"), get("LC;")}));
  EXPECT_EQ(findUnique("LA;"), "LB;");
  EXPECT_EQ(findUnique("LX;"), "none");
  EXPECT_EQ(findUnique("LY;"), "LY;");
  // A proxy may implement any interface.
  EXPECT_EQ(findUnique("LI;"), "none");
  EXPECT_EQ(
      getOwner(hierarchy.findLikelyImplementation(get("LI;"), getM("LI;"))),
      "LB;");
}

} // namespace dexmlir
