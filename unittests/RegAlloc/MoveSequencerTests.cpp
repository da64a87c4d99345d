//===- MoveSequencerTests.cpp - Sequences do what parallel moves say ------===//

#include "TestMachine.h"
#include "dexmlir/RegAlloc/MoveSequencer.h"

#include <gtest/gtest.h>
#include <map>
#include <random>

using namespace dexmlir;
using namespace dexmlir::regalloc;

static Place reg(unsigned number) { return Place::getRegister(number); }

static bool isFloat(Kind kind) {
  return kind == Kind::Float || kind == Kind::Double;
}

TEST(MoveSequencerTest, AChainNeedsNoScratchRegister) {
  TestMachine machine;
  MoveSequencer sequencer(machine);
  ArrayRef<Move> moves = sequencer.sequence({{reg(1), reg(0), Kind::Int, {}},
                                             {reg(2), reg(1), Kind::Int, {}},
                                             {reg(3), reg(3), Kind::Int, {}}});
  ASSERT_EQ(moves.size(), 2U);
  EXPECT_EQ(moves[0].to, reg(2));
  EXPECT_EQ(moves[1].to, reg(1));
}

TEST(MoveSequencerTest, ACycleTakesOneMoreMove) {
  TestMachine machine;
  MoveSequencer sequencer(machine);
  SmallVector<Move> rotation;
  for (unsigned number = 0; number < 5; ++number)
    rotation.push_back({reg(number), reg((number + 1) % 5), Kind::Long, {}});
  EXPECT_EQ(sequencer.sequence(rotation).size(), 6U);
}

TEST(MoveSequencerTest, RandomMovesKeepTheirMeaning) {
  TestMachine machine;
  MoveSequencer sequencer(machine);
  std::minstd_rand random(1);
  for (unsigned round = 0; round < 20000; ++round) {
    // A place holds its own name at first. Each has a value of one kind.
    std::map<Place, Kind> kinds;
    std::map<Place, Place> contents;
    SmallVector<Place> places;
    for (unsigned index = 0; index < 3; ++index) {
      Place floating = reg(Place::kFirstFloatRegister + index);
      Place slot(Place::Spill, index);
      kinds[reg(index)] = random() % 2 ? Kind::Reference : Kind::Long;
      kinds[floating] = random() % 2 ? Kind::Float : Kind::Double;
      kinds[slot] = kinds[random() % 2 ? reg(index) : floating];
      places.append({reg(index), floating, slot});
    }
    auto fits = [](Place place, Kind kind) {
      return !place.isRegister() || place.isFloatRegister() == isFloat(kind);
    };

    SmallVector<Move> parallel;
    for (Place to : places) {
      contents[to] = to;
      Place from = places[random() % places.size()];
      if (fits(to, kinds[from]))
        parallel.push_back(
            {to, random() % 10 ? from : Place::Constant, kinds[from], {}});
    }
    std::map<Place, Place> expected = contents;
    for (const Move &move : parallel)
      expected[move.to] = move.from;

    contents[Place::Constant] = Place::Constant;
    for (const Move &move : sequencer.sequence(parallel)) {
      ASSERT_FALSE(move.to.isStack() && move.from.isStack());
      ASSERT_TRUE(fits(move.to, move.kind) && fits(move.from, move.kind));
      Place moved = contents[move.to] = contents.at(move.from);
      if (!moved.isConstant())
        ASSERT_EQ(isWide(move.kind), isWide(kinds[moved]));
    }
    for (Place place : places)
      ASSERT_EQ(contents[place], expected[place]) << "round " << round;
  }
}
