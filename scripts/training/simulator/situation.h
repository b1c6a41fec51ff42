// kuhhandel/bots/hard/situation.py.
#pragma once
#include "options.h"
#include "outlook.h"

enum Kind { CHOOSE, LIMIT, RAISE, SELL, OFFER, COUNTER, KINDS };
constexpr int STANDING = 17, INTEREST = 7, FEATURES = 46 + SEATS * (STANDING + INTEREST);

struct Question {
  Kind kind;
  int animal = NONE, rival = NONE, price = 0, palm = 0;
  bool tied = false;
};

struct Writer {
  float* at;
  template <class... Numbers>
  void operator()(Numbers... numbers) {
    ((*at++ = numbers), ...);
  }
};

class Situation {
 public:
  Situation(const Table& table, const Memory& memory, int me)
      : table(table), memory(memory), me(me), my_cash(table.hands[me].total()), outlook(table) {
    for (int seat = 0; seat < table.players; seat++) standing(seat);
  }

  std::array<int, SEATS> by_importance(const Question& question) const {
    std::array<int, SEATS> seats{};
    auto importance = [&](int seat) {
      int held = question.animal == NONE ? 0 : table.herds[seat][question.animal];
      return (seat == question.rival) * 10'000'000 + held * 1'000'000 + herd_worth[seat];
    };
    for (int i = 0; i < table.players; i++) {
      seats[i] = (me + i) % table.players;
      for (int j = i; j > 1 && importance(seats[j]) > importance(seats[j - 1]); j--)
        std::swap(seats[j], seats[j - 1]);
    }
    return seats;
  }

  void features(const Question& question, float* out) const {
    std::fill_n(out, FEATURES, 0);
    Writer put{out};
    auto seats = by_importance(question);
    int animal = question.animal;
    Stakes stakes = animal == NONE ? Stakes{} : outlook.stakes(animal);
    whole_table(put, question.kind);
    matter(put, question, seats[1]);
    rival(put, seats[1], question.price);
    for (int i = 0; i < table.players; i++) {
      int seat = seats[i];
      put.at = std::copy_n(standings[seat], STANDING, put.at);
      if (animal == NONE) {
        put.at += INTEREST;
        continue;
      }
      int held = table.herds[seat][animal];
      const float* chances = stakes.chances[seat];
      put(held == 1, held == 2, held == 3, chances[seat], chances[me],
          2 * (chances[seat] - outlook.chances[seat]), stakes.gains[seat] / 4000);
    }
  }

 private:
  const Table& table;
  const Memory& memory;
  int me;
  float my_cash;
  Outlook outlook;
  float standings[SEATS][STANDING];
  int herd_worth[SEATS] = {}, closed = 0;

  void whole_table(Writer& put, Kind kind) const {
    constexpr int TO_COME[] = {0, 500, 700, 800, 850};
    for (int other = 0; other < KINDS; other++) put(kind == other);
    put(table.players == 3, table.players == 4, table.players == 5, table.deck / 40.f, !table.deck,
        std::min(table.deck, 8) / 8.f, TO_COME[table.donkeys] / 850.f,
        float(table.donkeys) / std::max(table.deck, 1), closed / 10.f);
    for (int v = 1; v < DENOMINATIONS; v++) put(std::min<int>(table.hands[me].count[v], 10) / 4.f);
  }

  void matter(Writer& put, const Question& question, int rival) const {
    int animal = question.animal;
    bool known = animal != NONE;
    float points = known ? POINTS[animal] / 1000.f : 0, price = question.price;
    put(known, points, std::sqrt(points), known ? outlook.unsold[animal] / 4.f : 0,
        known && table.herds[me][animal] && table.herds[me][animal] == table.herds[rival][animal],
        std::sqrt(price / 1000), std::log(1 + price / 10) / 4, price / (price + my_cash + 10),
        std::min(question.palm, 8) / 4.f, question.palm == 1, question.tied);
  }

  void rival(Writer& put, int seat, int price) const {
    float mean = memory.belief.cash(seat), spread = 0, change = 0, big = 0, short_of = 0;
    for (auto& guess : memory.belief.guesses) {
      const Cards& hand = guess[seat];
      spread += std::abs(hand.total() - mean), change += 10 * hand.count[1] + 50 * hand.count[2];
      big += hand.count[5], short_of += hand.total() < price;
    }
    put(spread / GUESSES / 300, change / GUESSES / 200, big / GUESSES / 2, short_of / GUESSES,
        overpaid(memory.belief, seat, price));
    const Tally& t = memory.habits[seat];
    float piles = t.piles + 1;
    put(t.piles / piles, t.share_of_cash / piles, t.boldness / piles, t.empty / piles,
        t.all_in / piles, t.accepted / (t.answers + 1), t.won / (t.trades + 1),
        t.bought / (t.sales + 1), t.bids / (t.bids + 5), t.caught / (t.caught + 2));
  }

  void standing(int seat) {
    float points[QUARTET + 1] = {}, quartets = 0, unfinished = 0, contested = 0;
    for (int a = 0; a < ANIMALS; a++) {
      int held = table.herds[seat][a];
      points[held] += POINTS[a] / 1500.f, herd_worth[seat] += held * held * POINTS[a];
      quartets += held == QUARTET;
      if (held && held < QUARTET) unfinished++, contested += table.herds[me][a] ? POINTS[a] : 0;
    }
    closed += quartets;
    float cash = memory.belief.cash(seat), players = table.players;
    const Forecast& forecast = outlook.forecasts[seat];
    Writer{standings[seat]}(1, std::sqrt(cash / 1000), std::log(1 + cash / 10) / 4,
                            cash / table.dealt, cash / (cash + my_cash + 10), points[1], points[2],
                            points[3], points[4], quartets / 3, unfinished / 5, contested / 2000,
                            forecast.quartets / 3, forecast.points / 1500, outlook.chances[seat],
                            (seat - table.turn + table.players) % table.players / players,
                            std::min(memory.belief.unseen_trades[seat], 4) / 4.f);
  }
};
