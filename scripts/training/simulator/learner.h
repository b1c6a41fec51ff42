// kuhhandel/bots/hard/bot.py, noting down what the trainer needs to improve it.
#pragma once
#include "player.h"
#include "situation.h"

constexpr int FIRST = 128, SECOND = 64, MOST_OPTIONS = 512;
// What only the critic is told: for each seat its true cash, and who plays it.
constexpr int SECRETS = SEATS * 6;

// In each layer the last row holds the biases.
struct Network {
  float first[FEATURES + 1][FIRST], second[FIRST + 1][SECOND], heads[KINDS][SECOND + 1][TRAITS];
};

// One run of the network.
struct Run {
  float features[FEATURES], first[FIRST], second[SECOND];
  // By the outputs, the slopes of the chosen option's log-probability and of the entropy.
  float chosen[TRAITS], entropy[TRAITS];
  int32_t kind, decision;
};

struct Decision {
  float features[FEATURES + SECRETS];
  // `previous` is this seat's last decision in this game, or NONE.
  int32_t game, seat, previous, caught;
};

struct Notes {
  std::vector<Run> runs;
  std::vector<Decision> decisions;
};

struct Lesson {
  const Network& network;
  // One for each kind of decision.
  const float* temperatures;
  Notes* notes;
  int game;
  const Seating* seatings;
};

template <int IN, int OUT>
void layer(const float* in, const float (&weights)[IN + 1][OUT], float* out, float floor) {
  using Lanes = float __attribute__((vector_size(64), aligned(4), may_alias));
  int live[IN], count = 0;
  for (int i = 0; i < IN; i++) live[count] = i, count += in[i] != 0;
  Lanes sums[OUT / 16];
  for (int o = 0; o < OUT / 16; o++) sums[o] = ((const Lanes*)weights[IN])[o];
  for (int i = 0; i < count; i++)
    for (int o = 0; o < OUT / 16; o++) sums[o] += in[live[i]] * ((const Lanes*)weights[live[i]])[o];
  for (int o = 0; o < OUT / 16; o++) ((Lanes*)out)[o] = sums[o] > floor ? sums[o] : floor;
}

class Learner : public Player {
 public:
  Learner(const Table& table, int me, Random& random, Lesson lesson)
      : Player(table, me, random), lesson(lesson) {
    count_money();
  }

  void bidding_opens() override { limit = NONE; }
  void caught_short() override {
    if (lesson.notes) lesson.notes->decisions[previous].caught = true;
  }

  std::optional<Trade> choose(const std::vector<Trade>& possible) override {
    auto trades = brisk(possible);
    int count = trades.size() + (table.deck > 0);
    if (trades.empty()) return {};
    if (count == 1) return trades[0];
    Situation situation(table, *memory, me);
    runs.resize(count);
    for (int i = 0; i < count; i++) {
      Question question{CHOOSE};
      if (i < int(trades.size())) question = {CHOOSE, trades[i].animal, trades[i].target};
      appeals[i] = run(situation, question, runs[i])[0];
    }
    int chosen = pick(CHOOSE, count);
    for (int i = 0; i < count; i++)
      runs[i].chosen[0] = chosen_slope(i, chosen), runs[i].entropy[0] = entropy_slope(i);
    note(situation, {CHOOSE});
    return chosen < int(trades.size()) ? std::optional(trades[chosen]) : std::nullopt;
  }
  int bid(int card, int price) override {
    if (limit == NONE) limit = name_price({LIMIT, card, table.turn, price});
    return limit > price ? next_bid(hand(), price + 10, limit) : 0;
  }
  int raise(int card, int price) override { return name_price({RAISE, card, table.turn, price}); }
  bool buys(int card, int price, int leader) override {
    return amount({SELL, card, leader, price}, {hand().cover(price)}) != NONE;
  }
  Cards offer(Trade trade, bool tied) override {
    return padded(
        hand().making(amount({OFFER, trade.animal, trade.target, 0, 0, tied}, hand().sums())));
  }
  std::optional<Cards> answer(Trade trade, int palm, bool tied) override {
    int sum = amount({COUNTER, trade.animal, table.turn, 0, palm, tied}, hand().sums());
    return sum == NONE ? std::nullopt : std::optional(hand().making(sum));
  }

 private:
  Lesson lesson;
  int limit = NONE, previous = NONE;
  std::vector<Run> runs;
  std::vector<Traits> options;
  // After `pick`, the appeals are log-probabilities. Not on the heap: there, their addresses would
  // decide whether a loop is vectorised, and so how it rounds, and no two runs would be alike.
  float appeals[MOST_OPTIONS], chances[MOST_OPTIONS];
  float entropy = 0;

  int name_price(Question question) {
    int most = memory->habits[me].caught < 2 ? table.dealt : cash();
    auto amounts = bids(hand(), memory->belief, table.turn, question.price + 10, most);
    return amounts.empty() ? 0 : std::max(amount(question, amounts), 0);
  }

  int amount(Question question, const std::vector<int>& amounts) {
    Situation situation(table, *memory, me);
    runs.resize(1), options.clear();
    Traits liking = run(situation, question, runs[0]);
    describe(amounts, hand(), memory->belief, question.rival, question.palm, question.kind == RAISE,
             options);
    if (question.kind != OFFER) options.emplace_back()[DECLINE] = 1;
    int count = options.size();
    for (int i = 0; i < count; i++) {
      float appeal = 0;
      for (int t = 0; t < TRAITS; t++) appeal += liking[t] * options[i][t];
      appeals[i] = appeal;
    }
    int chosen = pick(question.kind, count);
    for (int i = 0; lesson.notes && i < count; i++) {
      float to_chosen = chosen_slope(i, chosen), to_entropy = entropy_slope(i);
      for (int t = 0; t < TRAITS; t++) {
        runs[0].chosen[t] += to_chosen * options[i][t];
        runs[0].entropy[t] += to_entropy * options[i][t];
      }
    }
    note(situation, question);
    return chosen < int(amounts.size()) ? amounts[chosen] : NONE;
  }

  Traits run(const Situation& situation, Question question, Run& run) const {
    Traits liking;
    situation.features(question, run.features);
    layer<FEATURES, FIRST>(run.features, lesson.network.first, run.first, 0);
    layer<FIRST, SECOND>(run.first, lesson.network.second, run.second, 0);
    layer<SECOND, TRAITS>(run.second, lesson.network.heads[question.kind], liking.data(), -1e9f);
    std::fill_n(run.chosen, TRAITS, 0), std::fill_n(run.entropy, TRAITS, 0);
    run.kind = question.kind;
    return liking;
  }

  int pick(Kind kind, int count) {
    float best = *std::max_element(appeals, appeals + count), total = 0;
    for (int i = 0; i < count; i++) {
      appeals[i] =
          std::max((appeals[i] - best) / std::max(lesson.temperatures[kind], 1e-6f), -30.f);
      total += chances[i] = std::exp(appeals[i]);
    }
    entropy = 0;
    for (int i = 0; i < count; i++)
      chances[i] /= total, appeals[i] -= std::log(total), entropy -= chances[i] * appeals[i];
    float roll = random.uniform();
    for (int i = 0; i < count; i++)
      if ((roll -= chances[i]) < 0) return i;
    return std::max_element(chances, chances + count) - chances;
  }
  float chosen_slope(int option, int chosen) const { return (option == chosen) - chances[option]; }
  float entropy_slope(int option) const { return -chances[option] * (appeals[option] + entropy); }

  void note(const Situation& situation, Question question) {
    if (!lesson.notes) return;
    int index = lesson.notes->decisions.size();
    for (auto& run : runs) run.decision = index, lesson.notes->runs.push_back(run);
    Decision& decision = lesson.notes->decisions.emplace_back();
    if (question.kind == CHOOSE)
      situation.features(question, decision.features);
    else
      std::copy_n(runs[0].features, FEATURES, decision.features);
    Writer put{decision.features + FEATURES};
    auto seats = situation.by_importance(question);
    for (int i = 0; i < table.players; i++) {
      float money = table.hands[seats[i]].total();
      const Seating& who = lesson.seatings[seats[i]];
      put(std::sqrt(money / 1000), money / table.dealt, who.style == NORMAL, who.style == COUNTING,
          who.quirk != SOUND, who.style == NORMAL && who.numbers[0] != 0);
    }
    decision.game = lesson.game, decision.seat = me, decision.previous = previous;
    previous = index;
  }
};
