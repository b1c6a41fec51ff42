// The entry point for scripts/training/simulation.py, whose dtypes mirror these structs.
#include "game.h"
#include "learner.h"
#include "rivals.h"

struct Setup {
  int32_t players;
  Seating seats[SEATS];
};

// Valid until the next call.
struct Output {
  const void *runs, *decisions, *moves;
  int64_t run_count, decision_count, move_count;
};

extern "C" Output play(const Network* networks, const float* temperatures, const Setup* setups,
                       int games, uint64_t seed, bool noting, bool logging,
                       float (*scores)[SEATS]) {
  static Notes notes;
  static std::vector<Move> moves;
  // A copy that starts on a cache line is read much faster.
  alignas(64) static Network aligned[2];
  std::copy_n(networks, 2, aligned);
  notes.runs.clear(), notes.decisions.clear(), moves.clear();
  Random seeds{seed};
  for (int index = 0; index < games; index++) {
    const Setup& setup = setups[index];
    Random random{seeds.next()};
    Game game(setup.players, random, logging ? &moves : nullptr);
    Lesson lesson{aligned[0], temperatures, noting ? &notes : nullptr, index, setup.seats};
    Lesson frozen{aligned[1], temperatures + KINDS, nullptr, index, setup.seats};
    for (int seat = 0; seat < setup.players; seat++) {
      const Seating& who = setup.seats[seat];
      auto& player = game.players[seat];
      if (who.style == LEARNER || who.style == FROZEN)
        player = std::make_unique<Learner>(game.table, seat, random,
                                           who.style == FROZEN ? frozen : lesson);
      else if (who.style == NORMAL)
        player = std::make_unique<Quirky<Normal>>(game.table, seat, random, who);
      else
        player = std::make_unique<Quirky<Counting>>(game.table, seat, random, who);
    }
    game.play();
    for (int seat = 0; seat < SEATS; seat++) scores[index][seat] = game.table.score(seat);
  }
  return {notes.runs.data(),          notes.decisions.data(),          moves.data(),
          int64_t(notes.runs.size()), int64_t(notes.decisions.size()), int64_t(moves.size())};
}
