#pragma once

// Checks of `weft::sum` with a user's function, for both executors.

#include <cmath>
#include <weft/exec/sum.hpp>

#include "support/arrays.hpp"
#include "support/catch.hpp"
#include "support/user_layouts.hpp"

template <class Particles>
struct KineticEnergy {
  Particles particles;
  WEFT_HD float operator()(std::size_t i) const {
    const auto p = particles.load(i);
    return 0.5F * p[6] * (p[3] * p[3] + p[4] * p[4] + p[5] * p[5]);
  }
};

template <class L, class E>
float energy_in(const E& exec, L layout = {}) {
  const std::vector<float> records{9, 9, 9, 1, 2, 2, 3, 9, 9, 9, 2, 0, 0, 1,
                                   9, 9, 9, 0, 3, 4, 2, 9, 9, 9, 1, 1, 1, 6};
  const auto particles = upload<7>(exec, records, layout);
  return weft::sum<float>(exec, 4, KineticEnergy<decltype(particles.view())>{particles.view()});
}

struct Reciprocal {
  WEFT_HD float operator()(std::size_t i) const { return 1 / static_cast<float>(i + 1); }
};

template <class E>
void check_sums(const E& exec) {
  for (const float energy :
       {energy_in<weft::AoS>(exec), energy_in<weft::AlignedAoS>(exec), energy_in<weft::PaddedAoS<>>(exec),
        energy_in<weft::SoA>(exec), energy_in<weft::AoSoA<2>>(exec), energy_in(exec, weft::Strided{15, 2}),
        energy_in<Rotating>(exec)})
    CHECK(energy == 49.5F);
  CHECK(weft::sum<float>(exec, 0, Reciprocal{}) == 0);
  for (const std::size_t count : {1000, 4096, 17000001}) {
    const auto harmonic = weft::sum<float>(exec, count, Reciprocal{});
    CHECK(std::abs(harmonic - (std::log(count) + 0.5772156649 + 0.5 / count)) < 1e-5);
    CHECK(harmonic == weft::sum<float>(weft::Cpu(3), count, Reciprocal{}));
  }
}
