#pragma once

// A particle is seven floats: position, velocity and mass. Each kernel is here twice: once over views of any
// layout, and once over the hand-indexed arrays of one. `First` is where the velocity starts in `motion`.

#include "support/plain_layout.hpp"

inline constexpr float time_step = 0.25F;

template <class Motion>
struct EnergyOverViews {
  Motion motion;  // velocity and mass

  WEFT_HD float operator()(std::size_t i) const {
    const weft::Vec<float, 4> m = motion.load(i);
    return 0.5F * m[3] * (m[0] * m[0] + m[1] * m[1] + m[2] * m[2]);
  }
};

template <class Positions, class Velocities>
struct StepOverViews {
  Positions positions;
  Velocities velocities;

  WEFT_HD void operator()(std::size_t i) const {
    positions.store(i, positions.load(i) + velocities.load(i) * time_step);
  }
};

template <int First, class Motion>
struct PlainEnergy {
  Motion motion;

  WEFT_HD float operator()(std::size_t i) const {
    const float x = motion.at(i, First), y = motion.at(i, First + 1), z = motion.at(i, First + 2);
    return 0.5F * motion.at(i, First + 3) * (x * x + y * y + z * z);
  }
};

template <int First, class Positions, class Motion>
struct PlainStep {
  Positions positions;
  Motion motion;

  WEFT_HD void operator()(std::size_t i) const {
    float moved[3];
    for (int c = 0; c < 3; ++c) moved[c] = positions.at(i, c) + motion.at(i, First + c) * time_step;
    for (int c = 0; c < 3; ++c) positions.at(i, c) = moved[c];
  }
};
