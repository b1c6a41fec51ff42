// The strategies that the learner practises against.
#pragma once
#include "options.h"
#include "outlook.h"
#include "player.h"

// kuhhandel/bots/levels/normal.py, with its five numbers open to change.
class Normal : public Player {
 public:
  Normal(const Table& table, int me, Random& random, const float* numbers)
      : Player(table, me, random) {
    bool three = table.players == 3;
    denial = (three ? 0.35f : 0.65f) * std::exp(numbers[0]);
    buying = (three ? 0.25f : 0.35f) * std::exp(numbers[1]);
    trading = (three ? 0.75f : 1.f) * std::exp(numbers[2]);
    bidding = 0.6f * std::exp(numbers[3]);
    cash_share = 0.7f * std::exp(numbers[4]);
  }

  std::optional<Trade> choose(const std::vector<Trade>& trades) override {
    if (trades.empty()) return {};
    auto preference = [&](Trade trade) {
      int mine = held(me, trade.animal), theirs = held(trade.target, trade.animal);
      int wish = mine + trade.stake == QUARTET ? 3
                 : mine == theirs              ? 2
                                               : theirs + trade.stake == QUARTET;
      return std::pair(table.deck ? 0 : wish, stake(trade, trade.target));
    };
    Trade best = *std::max_element(trades.begin(), trades.end(),
                                   [&](Trade a, Trade b) { return preference(a) < preference(b); });
    if (table.deck && held(me, best.animal) + best.stake < QUARTET) return {};
    return best;
  }
  int bid(int card, int price) override {
    float ceiling = std::min(bidding * worth(card), cash_share * cash()) * random.uniform(0.9, 1.1);
    int amount = hand().cover(std::max<int>(std::ceil(random.uniform(price, ceiling)), price + 10));
    return amount != NONE && amount <= ceiling ? amount : 0;
  }
  bool buys(int card, int price, int) override {
    return hand().cover(price) <= std::min(buying * worth(card), cash_share * cash());
  }
  Cards offer(Trade trade, bool) override { return pile(trade, trade.target); }
  std::optional<Cards> answer(Trade trade, int, bool) override { return pile(trade, table.turn); }

 private:
  float denial, buying, trading, bidding, cash_share;

  float gain(int seat, int animal, int cards) const {
    return float(table.score(seat, animal) - table.score(seat)) * cards /
           (QUARTET - held(seat, animal));
  }
  float worth(int card) const {
    float most = 0;
    for (int seat = 0; seat < table.players; seat++)
      if (seat != me) most = std::max(most, gain(seat, card, 1));
    return gain(me, card, 1) + denial * most;
  }
  float stake(Trade trade, int rival) const {
    return gain(me, trade.animal, trade.stake) + denial * gain(rival, trade.animal, trade.stake);
  }
  Cards pile(Trade trade, int rival) {
    Cards cards =
        hand().making(hand().most_within(stake(trade, rival) * trading * random.uniform(0.5, 1)));
    if (!cards.size()) cards.count[0] = hand().count[0] > 0;
    return cards;
  }
};

// Rules of thumb on top of the same money count as `hard`, with 24 numbers to tune.
class Counting : public Player {
 public:
  Counting(const Table& table, int me, Random& random, const float* numbers)
      : Player(table, me, random) {
    count_money();
    for (int i = 0; i < NUMBERS; i++) number[i] = USUAL[i] * std::exp(numbers[i]);
  }

  void bidding_opens() override { card_worth = NONE; }
  std::optional<Trade> choose(const std::vector<Trade>& trades) override {
    Outlook outlook(table);
    std::optional<Trade> best;
    float most = number[AUCTION] * table.dealt;
    for (Trade trade : brisk(trades)) {
      float stake = worth(outlook, trade.animal, trade.stake, trade.target);
      float needed = memory->belief.cash(trade.target) * number[OFFER + NEEDED] + 10;
      float merit = needed <= cash() ? stake - number[THRIFT] * needed
                                     : stake * number[HOPE] - number[FEAR] * stake;
      if (merit > most || (!table.deck && !best)) most = merit, best = trade;
    }
    return best;
  }
  int bid(int card, int price) override {
    int amount = hand().cover(price + 10);
    return amount != NONE && amount <= ceiling(card, BID) ? amount : 0;
  }
  int raise(int card, int price) override {
    int beyond = hand().cover(memory->belief.cash(table.turn) + 10);
    if (beyond != NONE && beyond <= ceiling(card, BID)) return beyond > price ? beyond : 0;
    int amount = hand().most_within(ceiling(card, BID) * std::min(number[RAISE_TO], 1.f));
    return amount > price ? amount : 0;
  }
  bool buys(int card, int price, int) override { return hand().cover(price) <= ceiling(card, BUY); }
  Cards offer(Trade trade, bool) override { return padded(pile(trade, trade.target, 0, OFFER)); }
  std::optional<Cards> answer(Trade trade, int palm, bool) override {
    return pile(trade, table.turn, palm, ANSWER);
  }

 private:
  // BID and BUY each have a share of worth and one of cash; OFFER and ANSWER have four numbers.
  enum {
    DENIAL,
    HOLDING,
    INFLATION = 4,
    BID,
    BUY = 7,
    RAISE_TO = 9,
    AUCTION,
    THRIFT,
    HOPE,
    FEAR,
    OFFER,
    ANSWER = 18,
    CURVE = 22,
    MIXING
  };
  static constexpr int NEEDED = 0, WILLING = 1, OF_WORTH = 2, OF_CASH = 3;
  static constexpr float USUAL[NUMBERS] = {.3, 1.3, 1.8, 2.5, .5, .5, .6, .5, .6, .4, .15, .3,
                                           .5, .5,  1,   2,   .4, .5, 1,  2,  .4, .5, 1,   .4};
  float number[NUMBERS], card_worth = NONE;

  float worth(const Outlook& outlook, int animal, int cards, int rival) const {
    Stakes stakes = outlook.stakes(animal);
    auto gain = [&](int seat) {
      int count = held(seat, animal);
      return std::pow(stakes.gains[seat] / 3000, number[CURVE]) *
             (count ? number[HOLDING + count - 1] : 1);
    };
    float theirs = 0;
    for (int seat = 0; seat < table.players; seat++)
      if (seat != me && (rival == NONE || seat == rival)) theirs = std::max(theirs, gain(seat));
    float prices = 200 * std::pow(table.dealt / (940.f * table.players), number[INFLATION]);
    return std::min((gain(me) + number[DENIAL] * theirs) * cards * prices, 1e5f);
  }
  float ceiling(int card, int use) {
    if (card_worth < 0) card_worth = worth(Outlook(table), card, 1, NONE);
    return std::min(number[use] * card_worth, number[use + 1] * cash());
  }
  Cards pile(Trade trade, int rival, int palm, int use) {
    float stake = worth(Outlook(table), trade.animal, trade.stake, rival);
    int sure =
        hand().cover(reaches(memory->belief, rival, palm)[GUESSES / 2] * number[use + NEEDED] + 10);
    if (sure != NONE && sure <= number[use + WILLING] * stake) return hand().making(sure);
    float limit = std::min(number[use + OF_WORTH] * stake, number[use + OF_CASH] * cash());
    return hand().making(
        hand().most_within(limit * std::exp(number[MIXING] * random.uniform(-1, 1))));
  }
};

// A strategy with one bad habit: kuhhandel/bots/sparring.py.
template <class Sound>
class Quirky : public Sound {
 public:
  Quirky(const Table& table, int me, Random& random, const Seating& seating)
      : Sound(table, me, random, seating.numbers), quirk(seating.quirk) {}

  int bid(int card, int price) override {
    if (quirk == NEVER_BIDS) return 0;
    if (quirk != OVERBIDS) return Sound::bid(card, price);
    int limit = std::min({2 * this->cash() + 100, POINTS[card] + 50, this->table.dealt});
    return price + 10 <= limit ? price + 10 + (limit - price) / 30 * 10 : 0;
  }
  Cards offer(Trade trade, bool tied) override {
    return quirk == ALL_IN       ? this->hand()
           : quirk == EMPTY_PALM ? Cards{}
                                 : Sound::offer(trade, tied);
  }
  std::optional<Cards> answer(Trade trade, int palm, bool tied) override {
    if (quirk == ACCEPTS) return {};
    if (quirk == ALL_IN) return this->hand();
    return quirk == EMPTY_PALM ? Cards{} : Sound::answer(trade, palm, tied);
  }

 private:
  int quirk;
};
