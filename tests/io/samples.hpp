#pragma once

// Seeded random meshes. Their cells have the right numbers of corners, and no sensible shape.

#include <algorithm>
#include <cmath>
#include <random>

#include "io/scratch.hpp"

using Random = std::mt19937_64;

template <class T>
weft::HostVector<T> random_numbers(Random& random, std::size_t count) {
  weft::HostVector<T> numbers(count);
  for (T& number : numbers) {
    const auto bits = static_cast<std::int64_t>(random());
    if constexpr (std::is_integral_v<T>)
      number = static_cast<T>(bits);
    else
      number = static_cast<T>(std::ldexp(bits >> random() % 64, -static_cast<int>(random() % 90)));
  }
  return numbers;
}

/// Types of any order get order 3 or 4.
inline std::size_t random_length(Random& random, weft::CellType type) {
  using enum weft::CellType;
  if (corners_of(type) > 0 || type == empty) return corners_of(type);
  if (type < lagrange_line) return 6 + 2 * (random() % 3);
  constexpr std::size_t complete[][2]{{4, 5}, {10, 15}, {16, 25}, {20, 35}, {64, 125}, {40, 75}, {30, 55}};
  constexpr std::size_t serendipity[][2]{{9, 12}, {12, 16}, {16, 22}, {32, 44}, {24, 33}, {21, 29}};
  const auto from = [&](weft::CellType first) { return static_cast<int>(type) - static_cast<int>(first); };
  return (type >= serendipity_triangle ? serendipity[from(serendipity_triangle)]
                                       : complete[from(lagrange_line) % 7])[random() % 2];
}

/// Each type that `is_wanted` in turn, with up to `size` cells of the plainest and a few of the others.
template <class Test>
weft::MeshData random_cells(Random& random, std::size_t size, const Test& is_wanted) {
  using namespace weft;
  MeshData mesh;
  mesh.coordinates = random_numbers<double>(random, 3 * (size + 16));
  Attribute faces("faces", HostVector<Index>(), 1, Role::faces);
  faces.is_list = true;
  for (std::size_t t = 0; t < cell_type_count; ++t) {
    const auto type = static_cast<CellType>(t);
    const std::size_t count = !is_wanted(type) ? 0
                              : type == CellType::triangle || type == CellType::tetrahedron
                                  ? size
                                  : 1 + random() % 3;
    const std::size_t length = random_length(random, type);
    for (std::size_t cell = 0; cell < count; ++cell) {
      const bool is_polyhedron = type == CellType::polyhedron;
      for (std::size_t k = 0; k < length; ++k)
        mesh.cells.corners.push_back(is_polyhedron ? cell + k : random() % mesh.vertex_count());
      mesh.cells.close_cell(type, length);
      auto& list = std::get<HostVector<Index>>(faces.values);
      if (is_polyhedron) list.insert(list.end(), {2, 3, 2, 1, 0, static_cast<Index>(length)});
      for (Index k = 0; is_polyhedron && k < length; ++k) list.push_back(k);
      faces.rows.add(list.size() - faces.rows.total());
    }
  }
  if (faces.value_count() > 0) mesh.cell_attributes.push_back(faces);
  return mesh;
}

inline void add_random_fields(Random& random, weft::MeshData& mesh) {
  mesh.vertex_attributes.emplace_back("velocity <&> é",
                                      random_numbers<double>(random, 3 * mesh.vertex_count()), 3);
  mesh.cell_attributes.emplace_back("heat", random_numbers<double>(random, mesh.cells.size()));
}

/// Physical groups for each dimension. With more than one layer they overlap.
inline void add_random_groups(Random& random, weft::MeshData& mesh, int layers) {
  for (int dimension = 0; dimension <= 3; ++dimension)
    for (int layer = 0; layer < layers; ++layer) {
      weft::Group group{
          weft::GroupKind::physical, "part " + std::to_string(mesh.groups.size()), {}, dimension, 10 + layer};
      for (std::size_t cell = 0; cell < mesh.cells.size(); cell += random() % 50 == 0 ? 3 : 1)
        if (dimension_of(mesh.cells.type(cell)) == dimension) group.add(cell);
      if (!group.runs.empty()) mesh.groups.push_back(group);
    }
}

inline std::set<std::size_t> cells_of(const weft::Group& group) {
  std::set<std::size_t> cells;
  for (const weft::CellRun& run : group.runs)
    for (std::size_t cell = run.first; cell < run.end(); ++cell) cells.insert(cell);
  return cells;
}
