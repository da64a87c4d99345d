//===- HeapTests.cpp - The collector, without compiled code ---------------===//
//
// The classes are made by hand, and the heap is verified at every collection.
//
//===----------------------------------------------------------------------===//

#include "heap/Spaces.h"
#include "vm/Heap.h"
#include "vm/Monitor.h"
#include "vm/Program.h"
#include "vm/Thread.h"

#include "gtest/gtest.h"

#include <algorithm>
#include <random>

using namespace dexrt;

namespace {

struct Node : Object {
  Ptr<Node> left, right;
  uint32_t number;
};

struct ClassWithStatic : Class {
  Ptr<Object> field;
};

ClassWithStatic classClass, nodeClass, nodeArrayClass, byteArrayClass;
dexmlir::abi::Hashed<Class> classTable[4];
dexmlir::abi::Image image;
[[gnu::used, gnu::retain,
  gnu::section("dexmlir_images")]] Ptr<dexmlir::abi::Image> imageEntry;

class HeapTest : public testing::Test {
protected:
  static void SetUpTestSuite() {
    for (Class *type :
         {&classClass, &nodeClass, &nodeArrayClass, &byteArrayClass}) {
      type->header.type = &classClass;
      type->elementKind = Kind::Void;
      classTable[image.classCount++].value = type;
    }
    nodeClass.instanceSize = sizeof(Node);
    nodeClass.referenceMask = 0b11;
    nodeClass.staticReferenceOffset =
        addressOf(&nodeClass.field) - addressOf(&nodeClass);
    nodeClass.staticReferenceCount = 1;
    nodeArrayClass.elementKind = Kind::Reference;
    byteArrayClass.elementKind = Kind::Byte;
    image.classes.set(classTable);
    imageEntry = &image;
    setenv("DEXRT_OPTIONS", "-Xmx16m -Xgc:verify", /*overwrite=*/1);
    startRuntime();
  }

  static Node *newNode(uint32_t number) {
    auto *node = static_cast<Node *>(allocateInstance(&nodeClass));
    node->number = number;
    return node;
  }
  static Array<Node *> *newNodes(int32_t length) {
    return static_cast<Array<Node *> *>(allocateArray(&nodeArrayClass, length));
  }
  static void makeGarbage(size_t bytes) {
    for (size_t made = 0; made < bytes; made += 1024)
      allocateArray(&byteArrayClass, 1024);
  }
};

TEST_F(HeapTest, KeepsARandomGraph) {
  constexpr uint32_t kCount = 20'000;
  struct Expected {
    uint32_t number, left, right;
  };
  std::vector<Expected> model(kCount);
  auto numberOf = [](Node *node) { return node ? node->number : 0; };
  Handle nodes(newNodes(kCount));
  std::mt19937 random(1);
  for (uint32_t number = 1; number < 1'000'000; ++number) {
    uint32_t index = random() % kCount, other = random() % kCount;
    Node *node = newNode(number);
    nodes->set(index, node);
    model[index] = {number, 0, 0};
    if (Node *holder = nodes->get(other)) {
      bool isLeft = random() % 2;
      (isLeft ? holder->left : holder->right) = node;
      markCard(holder);
      (isLeft ? model[other].left : model[other].right) = number;
    }
    if (number % 300'000 == 0)
      collectGarbage();
  }
  for (uint32_t index = 0; index < kCount; ++index) {
    Node *node = nodes->get(index);
    ASSERT_EQ(node->number, model[index].number);
    ASSERT_EQ(numberOf(node->left), model[index].left);
    ASSERT_EQ(numberOf(node->right), model[index].right);
  }
}

TEST_F(HeapTest, PromotesWhatAStaticFieldHolds) {
  nodeClass.field = newNode(7);
  markCard(&nodeClass);
  EXPECT_TRUE(heap::isYoung(nodeClass.field));
  makeGarbage(16 << 20);
  EXPECT_TRUE(heap::spaces.old.contains(nodeClass.field));
  collectGarbage();
  EXPECT_EQ(static_cast<Node *>(nodeClass.field.get())->number, 7U);
}

TEST_F(HeapTest, LargeArraysAreOldAndZero) {
  for (int round = 0; round < 20; ++round) {
    auto *bytes =
        static_cast<ByteArray *>(allocateArray(&byteArrayClass, 3 << 20));
    ASSERT_TRUE(heap::spaces.old.contains(bytes));
    ASSERT_EQ(std::ranges::count(bytes->elements(), 0), bytes->length);
    std::ranges::fill(bytes->elements(), -1);
  }
}

TEST_F(HeapTest, LocksAndHashesMoveWithTheirObject) {
  Handle node(newNode(1));
  Node *before = node;
  monitorEnter(node);
  monitorEnter(node);
  int32_t hash = getIdentityHash(node);
  collectGarbage();
  EXPECT_NE(node.get(), before);
  monitorExit(node);
  EXPECT_TRUE(holdsLock(node));
  monitorExit(node);
  EXPECT_FALSE(holdsLock(node));
  collectGarbage();
  EXPECT_EQ(getIdentityHash(node), hash);
}

} // namespace
