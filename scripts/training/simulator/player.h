// What the simulator asks of a seat: kuhhandel/bots/base.py.
#pragma once
#include <optional>

#include "belief.h"

// A frozen player has a network of its own, and does not learn.
enum Style { LEARNER, NORMAL, COUNTING, FROZEN };
enum Quirk { SOUND, ALL_IN, EMPTY_PALM, ACCEPTS, NEVER_BIDS, OVERBIDS };
constexpr int NUMBERS = 24;

// Who takes a seat. Each number is the logarithm of a factor on one of the style's own.
struct Seating {
  int32_t style, quirk;
  float numbers[NUMBERS];
};

class Player {
 public:
  // Only for players that count money.
  std::optional<Memory> memory;

  Player(const Table& table, int me, Random& random) : table(table), me(me), random(random) {}
  virtual ~Player() = default;

  virtual void bidding_opens() {}
  virtual void caught_short() {}
  // The trade to start, or nothing for an auction.
  virtual std::optional<Trade> choose(const std::vector<Trade>& trades) = 0;
  // These two give an amount, or 0 to pass.
  virtual int bid(int card, int price) = 0;
  virtual int raise(int /*card*/, int /*price*/) { return 0; }
  virtual bool buys(int card, int price, int leader) = 0;
  virtual Cards offer(Trade trade, bool tied) = 0;
  // A counter, or nothing to accept.
  virtual std::optional<Cards> answer(Trade trade, int palm, bool tied) = 0;

 protected:
  const Table& table;
  int me;
  Random& random;

  const Cards& hand() const { return table.hands[me]; }
  int cash() const { return hand().total(); }
  int held(int seat, int animal) const { return table.herds[seat][animal]; }
  void count_money() { memory.emplace(Memory{Belief(me, table.players), {}}); }
  Cards padded(Cards cards) {
    cards.count[0] = random.below(hand().count[0] + 1);
    return cards;
  }
  // As `hard` does, narrow the choice once a game has stopped moving.
  std::vector<Trade> brisk(const std::vector<Trade>& trades) const {
    if (table.idle_trades < 8) return trades;
    std::vector<Trade> level;
    if (table.deck) return level;
    for (auto trade : trades)
      if (held(me, trade.animal) == held(trade.target, trade.animal)) level.push_back(trade);
    return level.empty() ? trades : level;
  }
};
