// kuhhandel/bots/hard/outlook.py.
#pragma once
#include "table.h"

struct Forecast {
  double quartets = 0, points = 0, quartets_variance = 0, covariance = 0, points_variance = 0;

  Forecast plus(double worth, double chance, int times = 1) const {
    double added = times * chance * (1 - chance);
    return {quartets + times * chance, points + times * chance * worth, quartets_variance + added,
            covariance + added * worth, points_variance + added * worth * worth};
  }
  float score() const { return quartets * points + covariance; }
  float variance() const {
    return points * points * quartets_variance + 2 * points * quartets * covariance +
           quartets * quartets * points_variance;
  }
};

struct Stakes {
  float chances[SEATS][SEATS], gains[SEATS];
};

class Outlook {
 public:
  int unsold[ANIMALS];
  Forecast forecasts[SEATS];
  float chances[SEATS];

  explicit Outlook(const Table& table) : players(table.players) {
    constexpr double CLAIMS[] = {0, 1, 2.6, 5, 1};
    for (int a = 0; a < ANIMALS; a++) {
      unsold[a] = QUARTET;
      for (int s = 0; s < players; s++) unsold[a] -= table.herds[s][a];
      double total = 0;
      for (int s = 0; s < players; s++)
        total += claims[a][s] = CLAIMS[table.herds[s][a]] + 1.5 * unsold[a] / players;
      for (int s = 0; s < players; s++)
        forecasts[s] = forecasts[s].plus(POINTS[a], claims[a][s] /= total);
    }
    float scores[SEATS];
    for (int s = 0; s < players; s++) scores[s] = forecasts[s].score();
    to_chances(scores, spread(forecasts), chances);
  }

  Stakes stakes(int animal) const {
    Stakes stakes;
    Forecast without[SEATS];
    float scores[SEATS];
    for (int s = 0; s < players; s++) {
      without[s] = forecasts[s].plus(POINTS[animal], claims[animal][s], -1);
      scores[s] = without[s].score();
    }
    float width = spread(without);
    for (int s = 0; s < players; s++) {
      float lacking = scores[s];
      scores[s] = without[s].plus(POINTS[animal], 1).score();
      to_chances(scores, width, stakes.chances[s]);
      stakes.gains[s] = scores[s] - lacking;
      scores[s] = lacking;
    }
    return stakes;
  }

 private:
  int players;
  double claims[ANIMALS][SEATS];

  float spread(const Forecast* all) const {
    float variance = 0;
    for (int s = 0; s < players; s++) variance += all[s].variance() / players;
    return 0.7f * std::sqrt(std::max(variance, 0.f)) + 30;
  }
  void to_chances(const float* scores, float width, float* out) const {
    float best = *std::max_element(scores, scores + players), total = 0;
    for (int s = 0; s < players; s++)
      total += out[s] = std::exp(std::max((scores[s] - best) / width, -30.f));
    for (int s = 0; s < players; s++) out[s] /= total;
  }
};
