#include "io/vtk/cells.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "io/formats.hpp"
#include "mesh/lattice.hpp"
#include "mesh/runs.hpp"

namespace weft::io {
namespace {

using enum CellType;

// clang-format off
constexpr auto vtk_types = std::to_array<std::pair<Index, CellType>>({
    {0, empty}, {1, point}, {2, point_set}, {3, line}, {4, polyline}, {5, triangle}, {6, triangle_strip},
    {7, polygon}, {8, pixel}, {9, quad}, {10, tetrahedron}, {11, voxel}, {12, hexahedron}, {13, wedge},
    {14, pyramid}, {15, pentagonal_prism}, {16, hexagonal_prism}, {21, line3}, {22, triangle6}, {23, quad8},
    {24, tetrahedron10}, {25, hexahedron20}, {26, wedge15}, {27, pyramid13}, {28, quad9}, {29, hexahedron27},
    {30, quad6}, {31, wedge12}, {32, wedge18}, {33, hexahedron24}, {34, triangle7}, {35, line4},
    {36, quadratic_polygon}, {37, pyramid19}, {41, convex_point_set}, {42, polyhedron}, {68, lagrange_line},
    {69, lagrange_triangle}, {70, lagrange_quad}, {71, lagrange_tetrahedron}, {72, lagrange_hexahedron},
    {73, lagrange_wedge}, {75, bezier_line}, {76, bezier_triangle}, {77, bezier_quad},
    {78, bezier_tetrahedron}, {79, bezier_hexahedron}, {80, bezier_wedge}});
// clang-format on

const auto* entry_of(CellType type) {
  return std::ranges::find(vtk_types, type, &std::pair<Index, CellType>::second);
}

bool is_curved_hexahedron(CellType type) { return type == lagrange_hexahedron || type == bezier_hexahedron; }

/// Converts each number, and fails at the first that `is_fine` rejects.
template <class To, class Test, class Complain>
HostVector<To> convert(const Cpu& cpu, Values& values, const Test& is_fine, const Complain& complain) {
  return std::visit(
      [&]<class From>(HostVector<From>& from) {
        constexpr bool is_same = std::is_same_v<From, To>;
        HostVector<To> to(is_same ? 0 : from.size());
        cpu.for_ranges(from.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
          const From* numbers = from.data();
          To* converted = to.data();
          std::uint32_t faults = 0;  // counted without a branch, so that the loop is vectorised
          for (std::size_t i = begin; i < end; ++i) faults += is_fine(numbers[i]) ? 0 : 1;
          for (std::size_t i = begin; faults > 0 && i < end; ++i)
            if (!is_fine(numbers[i])) complain(i, fmt::format("{}", numbers[i]));
          if constexpr (!is_same) std::copy(numbers + begin, numbers + end, converted + begin);
        });
        if constexpr (is_same) to = std::move(from);
        return to;
      },
      values);
}

}  // namespace

bool vtk_holds(CellType type, std::size_t /*corners*/) { return entry_of(type) != vtk_types.end(); }

HostVector<Index> to_indices(const Cpu& cpu, Values values, std::size_t limit, const FailAt& fail) {
  const auto is_fine = [limit]<class T>(T n) {
    if constexpr (std::is_integral_v<T> && sizeof(T) == 4)
      return static_cast<Index>(n) <
             static_cast<Index>(std::min<std::size_t>(limit, std::numeric_limits<T>::max()));
    if constexpr (std::is_integral_v<T>) return static_cast<std::uint64_t>(n) < limit;
    return n >= 0 && static_cast<double>(n) < static_cast<double>(limit) && n == std::trunc(n);
  };
  return convert<Index>(cpu, values, is_fine, [&](std::size_t i, const std::string& number) {
    fail(i, fmt::format("'{}' is out of range: it must be at least 0 and below {}", number, limit));
  });
}

HostVector<double> to_coordinates(const Cpu& cpu, Values values, const FailAt& fail) {
  return convert<double>(
      cpu, values, [](double x) { return std::isfinite(x); },
      [&](std::size_t i, const std::string& number) {
        fail(i, "'" + number + "' is not a finite coordinate");
      });
}

Extents extents_from_ends(std::span<const Index> ends, const FailAt& fail) {
  Extents extents;
  for (std::size_t row = 0, next = 0; row < ends.size(); row = next) {
    const std::size_t start = extents.total(), length = ends[row] - start;
    if (ends[row] < start) fail(row, fmt::format("the offset '{}' is below the one before it", ends[row]));
    next = detail::end_of_run(row + 1, ends.size(), [&](std::size_t i) {
      return std::int64_t{ends[i]} - ends[i - 1] == static_cast<std::int64_t>(length);
    });
    extents.add(next - row, length);
  }
  return extents;
}

void assign_vtk_types(Cells& cells, std::span<const Index> numbers, const FailAt& fail) {
  for (std::size_t first = 0, end = 0; first < numbers.size(); first = end) {
    const auto* entry = std::ranges::find(vtk_types, numbers[first], &std::pair<Index, CellType>::first);
    if (entry == vtk_types.end())
      fail(first, fmt::format("'{}' is not a cell type that Weft knows", numbers[first]));
    const CellType type = entry->second;
    const bool is_fixed = corners_of(type) > 0 || type == empty;
    const std::size_t least = corners_of(is_fixed ? type : linear_type(type));
    end = detail::end_of_run(first, numbers.size(),
                             [&](std::size_t i) { return numbers[i] == numbers[first]; });
    const bool is_checked = detail::all_are_longest(cells.extents, first, end, least);
    for (std::size_t cell = first; !is_checked && cell < end; ++cell)
      if (const std::size_t length = cells.extents.length(cell); is_fixed ? length != least : length < least)
        fail(cell, fmt::format("cell {} has {} points, but its type '{}' ({}) needs {}", cell, length,
                               numbers[first], name_of(type), least));
    cells.extend_blocks(type, end - first);
  }
}

HostVector<std::uint8_t> vtk_type_numbers(const Cells& cells) {
  HostVector<std::uint8_t> numbers(cells.size());
  for (const CellBlock& block : cells.blocks)
    std::fill_n(numbers.data() + block.first, block.count, entry_of(block.type)->first);
  return numbers;
}

bool swaps_hexahedron_edges(const Cells& cells, Format format, const std::string& version) {
  return version < (format == Format::vtu ? "2.1" : "5.1") &&
         std::ranges::any_of(cells.blocks, is_curved_hexahedron, &CellBlock::type);
}

void swap_hexahedron_edges(const Cells& cells, HostVector<Index>& corners) {
  for (const CellBlock& block : cells.blocks)
    for (std::size_t cell = block.first; is_curved_hexahedron(block.type) && cell < block.end(); ++cell) {
      const int order = static_cast<int>(std::lround(std::cbrt(cells.extents.length(cell)))) - 1;
      if (detail::complete_node_count(hexahedron, order) != cells.extents.length(cell)) continue;
      Index* edge = corners.data() + cells.extents.start(cell) + 8 + 10 * (order - 1);
      std::swap_ranges(edge, edge + order - 1, edge + order - 1);
    }
}

}  // namespace weft::io
