// The rules of kuhhandel/rules, with bidders asked in the arena's order.
#pragma once
#include <memory>

#include "player.h"

// A move, for replaying the game through the real rules. `number` is an amount or a target.
struct Move {
  enum Name { AUCTION, BID, PASS, HAMMER, SELL, BUY, PAY, CHALLENGE, ACCEPT, COUNTER, REOFFER };
  int32_t seat, name, number = 0, animal = 0;
  Cards cards = {};
};

class Game {
 public:
  Table table;
  std::unique_ptr<Player> players[SEATS];

  Game(int seats, Random& random, std::vector<Move>* moves) : table{seats}, moves(moves) {
    table.turn = random.below(seats), table.dealt = STARTING_HAND.total() * seats;
    std::fill_n(table.hands, seats, STARTING_HAND);
    for (int i = 0; i < 40; i++)
      deck[i] = i / QUARTET, std::swap(deck[i], deck[random.below(i + 1)]);
  }

  void play() {
    for (int skipped = 0, turns = 0; skipped < table.players && turns < 1000; turns++) {
      auto trades = table.trades(table.turn);
      if (!table.deck && trades.empty()) {
        skipped++;
      } else {
        skipped = 0;
        auto chosen = players[table.turn]->choose(trades);
        chosen ? trade(*chosen) : auction();
      }
      table.turn = (table.turn + 1) % table.players;
    }
  }

 private:
  std::vector<Move>* moves;
  int deck[40];

  void log(Move move) {
    if (moves) moves->push_back(move);
  }
  template <class News>
  void tell(News news) {
    for (int seat = 0; seat < table.players; seat++)
      if (players[seat]->memory) news(*players[seat]->memory);
  }
  void award(int seat, int animal, int count) {
    if ((table.herds[seat][animal] += count) == QUARTET) table.idle_trades = 0;
  }

  void auction() {
    int card = deck[--table.deck], auctioneer = table.turn;
    log({auctioneer, Move::AUCTION, 0, card});
    table.idle_trades = 0;
    if (card == DONKEY) {
      int value = DENOMINATIONS - table.donkeys--;
      for (int seat = 0; seat < table.players; seat++) table.hands[seat].count[value]++;
      table.dealt += VALUES[value] * table.players;
      tell([&](Memory& memory) { memory.belief.donkey(value); });
    }
    std::vector<int> bidders;
    for (int step = 1; step < table.players; step++)
      bidders.push_back((auctioneer + step) % table.players);
    while (true) {
      for (int seat = 0; seat < table.players; seat++) players[seat]->bidding_opens();
      auto [leader, price] = bidding(card, bidders);
      log({NONE, Move::HAMMER});
      if (leader == NONE) return award(auctioneer, card, 1);
      if (table.hands[auctioneer].total() >= price &&
          players[auctioneer]->buys(card, price, leader))
        return purchase(auctioneer, leader, card, price);
      log({auctioneer, Move::SELL});
      if (table.hands[leader].total() >= price) return purchase(leader, auctioneer, card, price);
      tell([&, caught = leader](Memory& memory) {
        memory.habits[caught].caught++, memory.belief.shown(caught, table.hands[caught]);
      });
      players[leader]->caught_short();
      bidders.erase(std::find(bidders.begin(), bidders.end(), leader));
    }
  }

  std::pair<int, int> bidding(int card, const std::vector<int>& bidders) {
    int leader = NONE, price = 0, count = bidders.size();
    bool raised = false;
    for (int asked = 0, passes = 0; passes < count; asked++) {
      int seat = bidders[asked % count];
      Player& player = *players[seat];
      int amount = seat != leader ? player.bid(card, price)
                   : raised       ? 0
                                  : player.raise(card, price);
      log({seat, amount ? Move::BID : Move::PASS, amount});
      if (!amount) {
        passes++;
        continue;
      }
      raised = seat == leader, leader = seat, price = amount, passes = 0;
      tell([&](Memory& memory) { memory.habits[seat].bids++; });
    }
    return {leader, price};
  }

  void purchase(int buyer, int payee, int card, int price) {
    Cards& hand = table.hands[buyer];
    Cards cards = hand.making(hand.cover(price));
    log({buyer, buyer == table.turn ? Move::BUY : Move::PAY, 0, 0, cards});
    hand.give(table.hands[payee], cards);
    tell([&](Memory& memory) {
      memory.habits[table.turn].sales++, memory.habits[table.turn].bought += buyer == table.turn;
      memory.belief.payment(buyer, payee, price, cards);
    });
    award(buyer, card, 1);
  }

  void trade(Trade trade) {
    int lead = piles(trade, false);
    if (!lead) lead = piles(trade, true);
    int winner = lead >= 0 ? table.turn : trade.target, loser = table.turn + trade.target - winner;
    tell([&](Memory& memory) {
      memory.habits[winner].won++, memory.habits[winner].trades++, memory.habits[loser].trades++;
    });
    table.idle_trades++;
    table.herds[loser][trade.animal] -= trade.stake;
    award(winner, trade.animal, trade.stake);
  }

  // One offer and its answer. Positive if the challenger wins, and zero on a tie.
  int piles(Trade trade, bool tied) {
    int challenger = table.turn, target = trade.target;
    Cards offer = players[challenger]->offer(trade, tied);
    log({challenger, tied ? Move::REOFFER : Move::CHALLENGE, target, trade.animal, offer});
    tell([&](Memory& memory) {
      memory.habits[target].answers += !tied, memory.belief.palm(challenger, offer.palm());
    });
    auto counter = players[target]->answer(trade, offer.palm(), tied);
    log({target, counter ? Move::COUNTER : Move::ACCEPT, 0, 0, counter.value_or(Cards{})});
    tell([&](Memory& memory) {
      counter ? memory.belief.palm(target, counter->palm())
              : void(memory.habits[target].accepted++);
    });
    auto see = [&](int seat, int rival, Cards cards) {
      if (auto& memory = players[seat]->memory)
        memory->habits[rival].saw_pile(cards.total(), memory->belief.cash(rival),
                                       POINTS[trade.animal] * trade.stake);
    };
    see(target, challenger, offer);
    if (counter) see(challenger, target, *counter);
    tell([&](Memory& memory) {
      memory.belief.swap(challenger, target, offer, counter ? &*counter : nullptr);
    });
    table.hands[challenger].give(table.hands[target], offer);
    if (!counter) return 1;
    table.hands[target].give(table.hands[challenger], *counter);
    return offer.total() - counter->total();
  }
};
