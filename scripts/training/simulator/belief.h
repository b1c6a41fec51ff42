// kuhhandel/bots/hard/belief.py and habits.py, roll for roll.
#pragma once
#include "table.h"

constexpr int GUESSES = 16;

class Belief {
 public:
  using Guess = std::array<Cards, SEATS>;
  Guess guesses[GUESSES];
  int unseen_trades[SEATS] = {};

  Belief(int me, int players) : me(me), players(players) {
    for (auto& guess : guesses) guess.fill(STARTING_HAND);
  }

  float cash(int seat) const {
    int sum = 0;
    for (auto& guess : guesses) sum += guess[seat].total();
    return float(sum) / GUESSES;
  }

  void donkey(int value) {
    for (auto& guess : guesses)
      for (auto& hand : guess) hand.count[value]++;
  }

  void shown(int seat, Cards shown) {
    if (seat == me) return;
    require(seat, [&](const Cards& hand) { return hand.count == shown.count; }, &shown);
    for (auto& guess : guesses) {
      Cards extra = guess[seat], kept;
      extra.give(kept, shown);
      if (!extra.size()) continue;
      int roll = below(players - 2), other = 0;
      while (other == seat || other == me || roll--) other++;
      guess[seat].give(guess[other], extra);
    }
    unseen_trades[seat] = 0;
  }

  void payment(int payer, int payee, int price, Cards cards) {
    if (me == payer || me == payee) return seen_swap(payer, payee, cards, {});
    require(payer, [&](const Cards& hand) { return hand.total() >= price; });
    for (auto& guess : guesses) {
      Cards& hand = guess[payer];
      hand.give(guess[payee], hand.making(hand.cover(price)));
    }
  }

  void palm(int seat, int palm) {
    if (seat != me && palm > 1)
      require(seat, [&](const Cards& hand) { return hand.size() >= palm; });
  }

  // `counter` is null when the offer was accepted.
  void swap(int challenger, int target, Cards offer, const Cards* counter) {
    if (me == challenger || me == target)
      return seen_swap(challenger, target, offer, counter ? *counter : Cards{});
    int outcome = counter ? sign(offer.total() - counter->total()) : 1;
    for (auto& guess : guesses)
      for (int tries = 0; tries < 6; tries++) {
        Cards there = pile(guess[challenger], offer.palm());
        Cards back = pile(guess[target], counter ? counter->palm() : 0);
        if (counter && sign(there.total() - back.total()) != outcome) continue;
        guess[challenger].give(guess[target], there);
        guess[target].give(guess[challenger], back);
        break;
      }
    unseen_trades[challenger]++, unseen_trades[target]++;
  }

 private:
  int me, players;
  uint32_t dice = 1;

  static int sign(int number) { return (number > 0) - (number < 0); }
  int below(int limit) {
    dice = dice * 1664525 + 1013904223;
    return (dice >> 16) * limit >> 16;
  }

  void seen_swap(int one, int other, Cards there, Cards back) {
    Cards cards = one == me ? back : there;
    require(one == me ? other : one, [&](const Cards& hand) { return hand.holds(cards); }, &cards);
    for (auto& guess : guesses) {
      guess[one].give(guess[other], there);
      guess[other].give(guess[one], back);
    }
  }

  Cards pile(Cards rest, int palm) {
    constexpr int ODDS[DENOMINATIONS] = {1, 1, 2, 3, 3, 3};
    Cards pile;
    if (palm == 1 && !below(4)) return pile;
    int odds = 0;
    for (int v = 0; v < DENOMINATIONS; v++) odds += ODDS[v] * rest.count[v];
    for (int left = std::min(palm, rest.size()); left; left--) {
      int roll = below(odds), v = 0;
      while ((roll -= ODDS[v] * rest.count[v]) >= 0) v++;
      rest.count[v]--, pile.count[v]++, odds -= ODDS[v];
    }
    return pile;
  }

  template <class Test>
  void require(int seat, Test fits, const Cards* cards = nullptr) {
    int fitting[GUESSES], count = 0;
    for (int g = 0; g < GUESSES; g++)
      if (fits(guesses[g][seat])) fitting[count++] = g;
    if (count == GUESSES) return;
    for (auto& guess : guesses) {
      if (fits(guess[seat])) continue;
      if (count >= GUESSES / 4)
        guess = guesses[fitting[below(count)]];
      else if (!cards)
        while (!fits(guess[seat])) fetch(guess, seat, NONE);
      else
        for (int v = 0; v < DENOMINATIONS; v++)
          while (guess[seat].count[v] < cards->count[v]) fetch(guess, seat, v);
    }
  }

  void fetch(Guess& guess, int seat, int wanted) {
    auto found = [&](int other, int v) {
      return other != seat && other != me && (wanted == NONE || v == wanted) ? guess[other].count[v]
                                                                             : 0;
    };
    int count = 0;
    for (int other = 0; other < players; other++)
      for (int v = 0; v < DENOMINATIONS; v++) count += found(other, v);
    int roll = below(count);
    for (int other = 0; other < players; other++)
      for (int v = 0; v < DENOMINATIONS; v++)
        if ((roll -= found(other, v)) < 0) {
          guess[other].count[v]--, guess[seat].count[v]++;
          return;
        }
  }
};

struct Tally {
  float piles = 0, share_of_cash = 0, boldness = 0, empty = 0, all_in = 0;
  float answers = 0, accepted = 0, trades = 0, won = 0, sales = 0, bought = 0, bids = 0, caught = 0;

  void saw_pile(float total, float cash, int at_stake) {
    piles++;
    share_of_cash += std::min(total / (cash + 5), 1.f);
    boldness += total / (total + at_stake);
    empty += !total;
    all_in += total > 0.9 * cash;
  }
};

// All that one seat remembers.
struct Memory {
  Belief belief;
  Tally habits[SEATS];
};
