// Kernels that use part of a record, written over views and by hand, beside the cost model.

#include <cmath>

#include "backend.hpp"
#include "particle_kernels.hpp"

namespace {

constexpr std::size_t sector_bytes = std::is_same_v<Exec, weft::Cpu> ? 64 : 32;

/// Particle i has the position (1, 2, 3), the velocity (i % 4, 2, 2) and the mass 2.
template <class Positions, class Motion>
void set_up(const Exec& exec, Positions positions, Motion motion) {
  weft::for_each(exec, motion.size(), [=] ON_EXEC(std::size_t i) {
    positions.store(i, {1, 2, 3});
    motion.store(i, {static_cast<float>(i % 4), 2, 2, 2});
  });
}

template <class Positions>
bool has_stepped(const Exec& exec, Positions positions) {
  return 0 == weft::sum<unsigned>(exec, positions.size(), [=] ON_EXEC(std::size_t i) -> unsigned {
           return positions.load(i) == weft::Vec3<float>{1 + i % 4 * time_step, 2.5F, 3.5F} ? 0 : 1;
         });
}

/// `first` and `second` are one array, or the two halves of a split record.
template <int First, class Whole, class Rest>
std::vector<Row> study(const Exec& exec, const Settings& settings, const std::string& layout, Whole first,
                       Rest second, double energy_bytes, double step_bytes) {
  const std::size_t count = first.size();
  const auto positions = weft::components<0, 3>(first);
  const auto velocities = weft::components<First, 3>(second);
  const auto motion = weft::components<First, 4>(second);
  float energy = 0;
  const auto energy_is_right = [&](const std::function<void()>& run) {
    set_up(exec, positions, motion);
    run();
    return std::abs(energy / count - 11.5) < 1e-4;
  };
  const auto step_is_right = [&](const std::function<void()>& run) {
    set_up(exec, positions, motion);
    run();
    return has_stepped(exec, positions);
  };
  const auto row = [&](const char* kernel, const char* code, double used, double moved) {
    return Row{"particles", kernel, code, layout, "float", count, 7, used * count, moved * count};
  };
  using PlainRest = decltype(plain(second));
  const EnergyOverViews<decltype(motion)> views_energy{motion};
  const PlainEnergy<First, PlainRest> plain_energy{plain(second)};
  const StepOverViews<decltype(positions), decltype(velocities)> views_step{positions, velocities};
  const PlainStep<First, decltype(plain(first)), PlainRest> plain_step{plain(first), plain(second)};
  return measure(
      exec, settings,
      {{row("energy", "views", 16, energy_bytes),
        [&] { energy = weft::sum<float>(exec, count, views_energy); }, energy_is_right},
       {row("energy", "plain", 16, energy_bytes),
        [&] { energy = weft::sum<float>(exec, count, plain_energy); }, energy_is_right},
       {row("step", "views", 36, step_bytes), [&] { weft::for_each(exec, count, views_step); },
        step_is_right},
       {row("step", "plain", 36, step_bytes), [&] { plain_for(exec, count, plain_step); }, step_is_right}});
}

template <int N, class L>
double moved(std::initializer_list<int> components) {
  return weft::access_cost<float, N, L>(components, sector_bytes).moved;
}

template <class L>
std::vector<Row> study_record(const Exec& exec, const Settings& settings, std::size_t count) {
  auto records = weft::make_array<float, 7, L>(exec, count);
  return study<3>(exec, settings, name_of(L{}), records.view(), records.view(), moved<7, L>({3, 4, 5, 6}),
                  moved<7, L>({0, 1, 2, 3, 4, 5}) + moved<7, L>({0, 1, 2}));
}

std::vector<Row> study_split(const Exec& exec, const Settings& settings, std::size_t count) {
  auto positions = weft::make_array<float, 3>(exec, count);
  auto motion = weft::make_array<float, 4>(exec, count);
  return study<0>(exec, settings, "split", positions.view(), motion.view(), moved<4, weft::AoS>({0, 1, 2, 3}),
                  2 * moved<3, weft::AoS>({0, 1, 2}) + moved<4, weft::AoS>({0, 1, 2}));
}

}  // namespace

std::vector<Row> study_particles(const Exec& exec, const Settings& settings) {
  const std::size_t count = streamed_bytes(exec, settings) / 14 / 32 * 32;
  std::vector<Row> rows;
  for (const auto one : {study_record<weft::AoS>, study_record<weft::PaddedAoS<4>>, study_record<weft::SoA>,
                         study_record<weft::AoSoA<32>>, study_split})
    for (const Row& row : one(exec, settings, count)) rows.push_back(row);
  return rows;
}
