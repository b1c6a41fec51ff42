// kuhhandel/bots/options.py.
#pragma once
#include "belief.h"

constexpr int TRAITS = 48, DECLINE = 0;
using Traits = std::array<float, TRAITS>;

inline float overpaid(const Belief& belief, int rival, int price) {
  float lost = 0;
  for (int g = 0; price && g < 4; g++)
    lost += std::max(belief.guesses[g][rival].cover(price) - price, 0);
  return std::sqrt(lost / 4 / 250);
}

// The most that the rival can set against us, in each guess, ascending.
inline std::array<int, GUESSES> reaches(const Belief& belief, int rival, int palm) {
  std::array<int, GUESSES> found;
  for (int g = 0; g < GUESSES; g++) found[g] = belief.guesses[g][rival].highest(palm ? palm : 99);
  std::sort(found.begin(), found.end());
  return found;
}

inline std::vector<int> bids(Cards hand, const Belief& belief, int rival, int least, int most) {
  constexpr int ROUND_SUMS[] = {10,  20,  30,  40,  60,  80,   110,  150, 200,
                           260, 340, 450, 600, 800, 1100, 1500, 2000};
  int cash = hand.total(), bluffs = 0;
  std::vector<int> found;
  found.reserve(24);
  auto add = [&](int amount) {
    if (least <= amount && amount <= most) found.push_back(amount);
  };
  for (int rung : ROUND_SUMS)
    if (rung >= least && rung <= cash)
      add(hand.most_within(rung));
    else if (rung >= least && bluffs++ < 3)
      add(rung);
  add(cash), add(hand.cover(least)), add(hand.cover(reaches(belief, rival, 0)[GUESSES / 2] + 10));
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

inline int next_bid(Cards hand, int least, int limit) {
  int target = least + (limit - least) / 50 * 10, above = hand.cover(target);
  if (above != NONE && above <= limit) return above;
  int below = hand.most_within(limit);
  return below >= least ? below : target;
}

inline void between(float* scale, int count, float position) {
  position = std::min<float>(position, count - 1);
  int lower = std::min<int>(position, count - 2);
  scale[lower] = 1 - (position - lower), scale[lower + 1] = position - lower;
}

inline void describe(const std::vector<int>& amounts, Cards hand, const Belief& belief, int rival,
                     int palm, bool raising, std::vector<Traits>& out) {
  auto all = reaches(belief, rival, palm);
  float reach = 0, beaten_by_less = 0;
  for (int one : all) reach += float(one) / GUESSES;
  auto within = [&](int amount) {
    int count = 0;
    for (int one : all) count += one <= amount;
    return float(count) / GUESSES;
  };
  int cash = hand.total();
  for (int amount : amounts) {
    float size = std::log2(1 + amount / 10.f);
    float share = std::min(float(amount) / std::max(cash, 1), 1.f), beaten = within(amount - 1);
    Cards cards = hand.making(amount);
    float* traits = out.emplace_back().data();
    between(traits + 1, 12, 1.3f * size);
    between(traits + 13, 7, 6 * share);
    between(traits + 20, 9, 5 * amount / (reach + 5));
    float plain[] = {beaten,
                     beaten - beaten_by_less,
                     beaten - within(amount - 60),
                     within(amount) - beaten,
                     float(amount == 0),
                     float(amount == cash),
                     float(amount > cash),
                     float(amount % 50 > 0),
                     cards.size() / 5.f,
                     cards.count[1] / 4.f,
                     raising ? overpaid(belief, rival, amount) : 0,
                     2 * std::sqrt(amount / 1000.f),
                     2 * share,
                     size / 2,
                     size * size / 16};
    std::copy(std::begin(plain), std::end(plain), traits + 29);
    beaten_by_less = beaten;
  }
}
