// Cards, money and the state of a game, as in kuhhandel/rules.
#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

constexpr int SEATS = 5, ANIMALS = 10, QUARTET = 4, DONKEY = 6, NONE = -1, DENOMINATIONS = 6;
constexpr int POINTS[ANIMALS] = {10, 40, 90, 160, 250, 350, 500, 650, 800, 1000};
constexpr int VALUES[DENOMINATIONS] = {0, 10, 50, 100, 200, 500};

struct Random {
  uint64_t state;
  uint64_t next() {  // SplitMix64
    uint64_t z = state += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
  }
  int below(int limit) { return (next() >> 32) * limit >> 32; }
  float uniform(float low = 0, float high = 1) {
    return low + (high - low) * (next() >> 40) / (1 << 24);
  }
};

// A count for each denomination.
struct Cards {
  std::array<int8_t, 8> count{};

  int total() const {
    return 10 * count[1] + 50 * count[2] + 100 * count[3] + 200 * count[4] + 500 * count[5];
  }
  int size() const { return count[0] + count[1] + count[2] + count[3] + count[4] + count[5]; }
  int palm() const { return std::max(size(), 1); }
  bool holds(const Cards& cards) const {
    for (int v = 0; v < DENOMINATIONS; v++)
      if (count[v] < cards.count[v]) return false;
    return true;
  }
  void give(Cards& taker, Cards cards) {
    for (int v = 0; v < 8; v++) count[v] -= cards.count[v], taker.count[v] += cards.count[v];
  }
  int highest(int cards) const {
    int sum = 0;
    for (int v = 5; v > 0; v--) {
      int taken = std::min<int>(cards, count[v]);
      sum += taken * VALUES[v], cards -= taken;
    }
    return sum;
  }
  // Below 500 each denomination divides the next, so only the 500s need trying out.
  int most_within(int limit) const {
    int best = 0;
    for (int big = 0; big <= count[5] && big * 500 <= limit; big++) {
      int left = limit - big * 500;
      for (int v = 4; v > 0; v--) left -= std::min<int>(count[v], left / VALUES[v]) * VALUES[v];
      best = std::max(best, limit - left);
    }
    return best;
  }
  // The least sum that covers the price, or NONE: pay all but the most that can be kept.
  int cover(int price) const {
    int cash = total();
    return cash < price ? NONE : cash - most_within(cash - price);
  }
  // The fewest cards that make exactly this sum.
  Cards making(int sum) const {
    Cards best;
    int fewest = 99;
    for (int big = 0; big <= count[5] && big * 500 <= sum; big++) {
      Cards cards;
      cards.count[5] = big;
      int left = sum - big * 500;
      for (int v = 4; v > 0; v--) {
        cards.count[v] = std::min<int>(count[v], left / VALUES[v]);
        left -= cards.count[v] * VALUES[v];
      }
      if (!left && cards.size() < fewest) best = cards, fewest = cards.size();
    }
    return best;
  }
  std::vector<int> sums() const {
    std::vector<int> found{0};
    for (int cash = total(); found.back() < cash;) found.push_back(cover(found.back() + 10));
    return found;
  }
};

constexpr Cards STARTING_HAND{{2, 4, 1}};

struct Trade {
  int target, animal, stake;
};

struct Table {
  int players, turn = 0, deck = 40, donkeys = 4, dealt = 0;
  // Trades since a card was last turned or a quartet closed.
  int idle_trades = 0;
  Cards hands[SEATS];
  int herds[SEATS][ANIMALS] = {};

  int score(int seat, int completed = NONE) const {
    int points = 0, quartets = 0;
    for (int a = 0; a < ANIMALS; a++)
      if (herds[seat][a] == QUARTET || a == completed) points += POINTS[a], quartets++;
    return points * quartets;
  }
  std::vector<Trade> trades(int seat) const {
    std::vector<Trade> found;
    for (int step = 1; step < players; step++) {
      int target = (seat + step) % players;
      for (int a = 0; a < ANIMALS; a++)
        if (herds[seat][a] && herds[target][a])
          found.push_back({target, a, herds[seat][a] == 2 && herds[target][a] == 2 ? 2 : 1});
    }
    return found;
  }
};
