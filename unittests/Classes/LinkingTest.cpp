//===- LinkingTest.cpp - Loading, layout and link errors ------------------===//

#include "Fixture.h"

#include <thread>

namespace dexmlir {

using abi::LinkageError;

TEST_F(ClassesTest, InternsWellFormedNames) {
  const MethodRef *method = table.getMethodRef("[La;->m([[ILa;)J");
  ASSERT_TRUE(method);
  EXPECT_EQ(method, table.getMethodRef(method->str()));
  EXPECT_EQ(method->prototype->parameters[0]->getPrettyName(), "int[][]");
  EXPECT_EQ(table.getArrayOf(method->prototype->parameters[1]), method->owner);
  EXPECT_FALSE(table.getArrayOf(table.getType(Kind::Void)));
  for (const char *bad : {"", "()", "(V)V", "([)V", "(La)V", "(I", "()VV"})
    EXPECT_FALSE(table.getPrototype(bad)) << bad;
  for (const char *bad : {"La;", "I->x:I", "La;->x", "La;->:I", "La;->x:V"})
    EXPECT_FALSE(table.getFieldRef(bad)) << bad;
}

TEST_F(ClassesTest, FirstOriginWins) {
  add({.descriptor = "LA;", .sourceFile = "path", .origin = Origin::ClassPath});
  add({.descriptor = "LB;"});
  add({.descriptor = "LA;", .sourceFile = "first"});
  add({.descriptor = "LA;", .sourceFile = "second"});
  EXPECT_EQ(get("LA;")->sourceFile, "first");
  EXPECT_EQ(table.getInputClasses().vec(),
            std::vector({get("LB;"), get("LA;")}));
  EXPECT_FALSE(get("LLate;"));
  EXPECT_EQ(toString(table.addClass({"LLate;"})),
            "class Late is defined after its first use");
}

TEST_F(ClassesTest, FieldsFillGaps) {
  add({.descriptor = "LA;", .fields = {{"j", "J"}, {"r", "LA;"}, {"b", "B"}}});
  add({.descriptor = "LB;",
       .superclass = "LA;",
       .fields = {
           {"z", "Z"}, {"s", "S"}, {"q", "[I"}, {"d", "D"}, {"i", "I"}}});
  auto offsets = [&](StringRef name) {
    std::vector<uint32_t> result;
    for (const Field &field : get(name)->fields)
      result.push_back(field.offset);
    return result;
  };
  EXPECT_EQ(offsets("LA;"), std::vector<uint32_t>({16, 8, 12}));
  EXPECT_EQ(offsets("LB;"), std::vector<uint32_t>({13, 14, 24, 32, 28}));
  EXPECT_EQ(get("LB;")->instanceSize, 40U);
  EXPECT_EQ(get("LB;")->referenceMask, 0b10001U);
  EXPECT_EQ(offsets("Ljava/lang/String;"),
            std::vector<uint32_t>({16, 12, 17, 8}));
}

TEST_F(ClassesTest, FarReferencesAndManyFields) {
  ClassDescription wide{"LWide;"};
  for (unsigned index = 0; index < 65; ++index)
    wide.fields.push_back(
        {table.saveString("f" + std::to_string(index)), "LA;"});
  add(wide);
  EXPECT_EQ(get("LWide;")->referenceMask, ~0ULL);
  EXPECT_EQ(get("LWide;")->flags, abi::HasFarReferences);
  EXPECT_EQ(table.getFieldRef("LWide;->f64:LA;")->resolve()->offset,
            8U + 4 * 64);
  EXPECT_FALSE(table.getFieldRef("LWide;->f64:I")->resolve());

  wide.descriptor = "Ljava/lang/Class;";
  add(wide);
  EXPECT_EQ(get(wide.descriptor)->error, LinkageError::Verify);
}

TEST_F(ClassesTest, StaticsFollowTheVtableIfThereIsOne) {
  ClassDescription description{.descriptor = "LA;",
                               .fields = {{"r", "LA;", abi::AccStatic},
                                          {"j", "J", abi::AccStatic},
                                          {"q", "LA;", abi::AccStatic}}};
  add(description);
  description.descriptor = "LB;";
  description.superclass = "LAbsent;";
  add(description);
  for (auto [name, numEntries] : {std::pair("LA;", 11), std::pair("LB;", 0)}) {
    const Class *owner = get(name);
    uint32_t start = abi::getVtableOffset(numEntries);
    EXPECT_EQ(owner->staticReferenceOffset, start);
    EXPECT_EQ(owner->staticReferenceCount, 2U);
    EXPECT_EQ(owner->fields[2].offset, start + 4);
    EXPECT_EQ(owner->fields[1].offset, start + 8);
    EXPECT_EQ(owner->classSize, start + 16);
  }
  EXPECT_FALSE(get("LB;")->linked);
  EXPECT_EQ(get("LB;")->error, LinkageError::None);
  EXPECT_EQ(table.getMissingTypes(), std::vector({table.getType("LAbsent;")}));
}

TEST_F(ClassesTest, IllFittingHierarchies) {
  add("LI;", kInterface, "");
  add("LFinal;", kPublic | abi::AccFinal, "");
  add("LBase;", kPublic, "", {}, kPublic | abi::AccFinal);
  add("Lp/Hidden;", 0, "");
  add("LA;", kPublic, "LI;");
  add("LB;", kPublic, "", {"LBase;"});
  add("LC;", kPublic, "LFinal;");
  add("LD;", kPublic, "LBase;", {}, kPublic);
  add("LE;", kPublic, "Lp/Hidden;");
  add("LF;", kPublic, "LA;");
  for (auto [name, message] :
       {std::pair("LA;", "class A cannot extend interface I"),
        {"LB;", "class B cannot implement class Base"},
        {"LC;", "class C cannot extend final class Final"},
        {"LD;", "class D overrides final method LBase;->m()V"},
        {"LE;", "class E cannot access its supertype p.Hidden"},
        {"LF;", "class A cannot extend interface I"}}) {
    EXPECT_FALSE(get(name)->linked);
    EXPECT_EQ(get(name)->errorMessage.str(), message);
  }
}

TEST_F(ClassesTest, Cycles) {
  add("LSelf;", kPublic, "LSelf;");
  add("LI;", kInterface, "", {"LJ;"});
  add("LJ;", kInterface, "", {"LI;"});
  add("LBelow;", kPublic, "LAbsent;", {"LJ;"});
  for (const char *name : {"LBelow;", "LSelf;", "LI;", "LJ;", "[LI;"})
    EXPECT_EQ(get(name)->error, LinkageError::ClassCircularity) << name;
}

TEST_F(ClassesTest, DeepHierarchyFromManyThreads) {
  constexpr unsigned depth = 50000;
  auto name = [](unsigned index) { return "LC" + std::to_string(index) + ";"; };
  for (unsigned index = 1; index <= depth; ++index)
    add(name(index), kPublic, index > 1 ? name(index - 1) : "");
  std::vector<std::jthread> threads;
  for (unsigned index = 4096; index > 4092; --index)
    threads.emplace_back(
        [&, index] { EXPECT_EQ(get(name(index))->depth, index); });
  EXPECT_EQ(get(name(depth))->errorMessage,
            "class C4097 has more than 4096 superclasses");
}

TEST_F(ClassesTest, ArraysAndPrimitives) {
  add("LI;", kInterface, "");
  add("LA;", 0, "", {"LI;"});
  auto isSubtype = [&](StringRef from, StringRef to) {
    return get(from)->isSubtypeOf(get(to));
  };
  EXPECT_TRUE(isSubtype("[[LA;", "[[LI;"));
  EXPECT_TRUE(isSubtype("[LI;", "[Ljava/lang/Object;"));
  EXPECT_TRUE(isSubtype("[[I", "[Ljava/lang/Cloneable;"));
  EXPECT_TRUE(isSubtype("[I", "Ljava/lang/Object;"));
  EXPECT_FALSE(isSubtype("[I", "[Ljava/lang/Object;"));
  EXPECT_FALSE(isSubtype("[I", "[J"));
  EXPECT_FALSE(isSubtype("LI;", "LA;"));
  EXPECT_TRUE(get("[I")->isExact());
  EXPECT_FALSE(get("[LA;")->isExact());
  EXPECT_FALSE(get("[[LA;")->isPublic());
  EXPECT_FALSE(get("[LAbsent;"));
  EXPECT_TRUE(table.getMethodRef("[I->clone()Ljava/lang/Object;")->resolve());
}

TEST_F(ClassesTest, InitializersAndFlags) {
  MemberDescription initializer{"<clinit>", "()V", abi::AccStatic};
  add({"LPlain;",
       kInterface,
       "",
       {},
       {},
       {initializer, {"m", "()V", kAbstract}}});
  add({"LDefault;",
       kInterface,
       "",
       {},
       {},
       {initializer, {"m", "()V", kPublic}}});
  add("LExtension;", kInterface, "", {"LDefault;"});
  add("LA;", kPublic, "", {"LPlain;"});
  add({"LB;",
       kPublic,
       "",
       {"LExtension;"},
       {},
       {{"finalize", "()V", kPublic}}});
  add("LC;", kPublic, "LB;");
  EXPECT_FALSE(get("LA;")->hasInitializer);
  EXPECT_FALSE(get("LExtension;")->hasInitializer);
  EXPECT_TRUE(get("LC;")->hasInitializer);
  EXPECT_EQ(get("LA;")->flags, 0);
  EXPECT_EQ(get("LC;")->flags, abi::IsFinalizable);
}

} // namespace dexmlir
