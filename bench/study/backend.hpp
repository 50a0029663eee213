#pragma once

// What the experiments share, for the executor that they are compiled for.

#include <memory>

#include "study.hpp"
#include "support/plain_layout.hpp"

#ifdef __CUDACC__
#include "support/machine.cuh"
#define ON_EXEC __device__
using Exec = weft::Cuda;
#else
#include "support/machine.hpp"
#define ON_EXEC
using Exec = weft::Cpu;
#endif

using Space = Exec::Space;

std::vector<Row> study_layouts(const Exec& exec, const Settings& settings, const StudyMesh& mesh);
std::vector<Row> study_numberings(const Exec& exec, const Settings& settings, const StudyMesh& mesh);
std::vector<Row> study_widths(const Exec& exec, const Settings& settings);
std::vector<Row> study_particles(const Exec& exec, const Settings& settings);

inline std::vector<Row> measure(const Exec& exec, const Settings& settings,
                                const std::vector<Trial>& trials) {
  return measure(trials, settings, [&](const std::function<void()>& run) { return cold_time(exec, run); });
}

/// The size of the arrays in experiments that stream: well beyond the cache.
inline std::size_t streamed_bytes(const Exec& exec, const Settings& settings) {
  return std::min<std::size_t>((settings.quick ? 2 : 8) * cache_bytes(exec), 1 << 30);
}

template <class T>
using Scalars = weft::Array<T, 1, weft::AoS, Space>;

template <class T>
inline constexpr const char* scalar_name = sizeof(T) == 4 ? "float" : "double";

/// Evenly spread items, with the first and the last. Results are checked there.
inline std::vector<std::size_t> sample_of(std::size_t count) {
  std::vector<std::size_t> items(std::min<std::size_t>(count, 1009));
  for (std::size_t k = 1; k < items.size(); ++k) items[k] = k * (count - 1) / (items.size() - 1);
  return items;
}

/// Where each component of each sampled item is.
template <class L>
std::vector<std::size_t> sample_offsets(weft::Shape shape) {
  std::vector<std::size_t> offsets;
  for (const std::size_t i : sample_of(shape.items))
    for (int c = 0; c < shape.components; ++c) offsets.push_back(L::offset(shape, i, c));
  return offsets;
}

template <class T>
std::vector<T> values_at(const Exec& exec, const T* scalars, const std::vector<std::size_t>& offsets) {
  Scalars<std::size_t> places(exec, offsets.size());
  Scalars<T> taken(exec, offsets.size());
  weft::copy(exec, weft::view<1>(offsets), places);
  weft::for_each(exec, offsets.size(), [=, place = places.data(), to = taken.data()] ON_EXEC(std::size_t k) {
    to[k] = scalars[place[k]];
  });
  std::vector<T> values(offsets.size());
  weft::copy(exec, taken, weft::view<1>(values));
  return values;
}

template <class T>
void fill(const Exec& exec, T* scalars, std::size_t count, T value) {
  weft::for_each(exec, count, [=] ON_EXEC(std::size_t i) { scalars[i] = value; });
}
