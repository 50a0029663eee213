#include "topology/cliques.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "exec/reduce.hpp"
#include "exec/sort_unique.hpp"
#include "topology/cell_access.hpp"

namespace weft::detail {
namespace {

constexpr Index short_row = 128;
constexpr Index lanes = 8;
constexpr Index together = 4;

/// Finds the neighbours of one vertex after another.
class RowBuilder {
 public:
  RowBuilder(const Cpu& cpu, std::size_t vertex_count, Diagonal diagonal)
      : latest_place_(cpu, vertex_count), has_diagonal_(diagonal == Diagonal::with) {}

  /// Returns the length of the row, which is sorted only if it is long. `found` has room for all corners of
  /// the star, and `together` more.
  template <class Cells>
  Index write_row(Index vertex, const Cells cells, std::span<const Index> star, Index* found) {
    // Marking and testing in one loop would stall on loads that follow stores to the same place.
    Index* latest_place = latest_place_.data();
    std::size_t listed = 0;
    for (const Index& cell : star) {
      prefetch(cells[(&cell)[items_ahead]].begin());
      for (const Index other : cells[cell]) {
        latest_place[other] = listed;
        found[listed++] = other;
      }
    }
    latest_place[vertex] = max_count;
    std::fill_n(found + listed, together, vertex);
    Index count = 0;
    for (std::size_t i = 0; i < listed; i += together) {
      // These loads wait for the address of every earlier store, so several go before the next stores.
      std::array<Index, together> others, places;
      WEFT_UNROLL
      for (Index j = 0; j < together; ++j) places[j] = latest_place[others[j] = found[i + j]];
      WEFT_UNROLL
      for (Index j = 0; j < together; ++j) {
        found[count] = others[j];
        count += places[j] == static_cast<Index>(i + j) ? 1 : 0;
      }
    }
    found[count] = vertex;
    count += has_diagonal_ ? 1 : 0;
    return count > short_row ? sort_unique({found, count}) : count;
  }

 private:
  Buffer<Index> latest_place_;
  bool has_diagonal_;
};

/// The rows from `begin` up to `end`, at the start of a buffer whose rest is mostly never touched.
template <class Cells>
Buffer<Index> build_rows(const Cpu& cpu, const Cells cells, const Adjacency& stars, Diagonal diagonal,
                         std::size_t begin, std::size_t end, Index* lengths) {
  std::size_t room = end - begin + std::max(together, lanes);  // what write_row and copy_sorted overrun
  for (std::size_t i = stars.offsets()[begin]; i < stars.offsets()[end]; ++i)
    room += cells[stars.entries()[i]].size();
  Buffer<Index> rows(cpu, room);
  RowBuilder builder(cpu, stars.size(), diagonal);
  Index* next = rows.data();
  for (std::size_t v = begin; v < end; ++v) next += lengths[v] = builder.write_row(v, cells, stars[v], next);
  return rows;
}

/// Counting the smaller ones has no branch to mispredict. It is a pass of its own, since a vector would wait
/// for the numbers that were just stored.
void copy_sorted(const Index* row, Index count, Index* to) {
  if (count > short_row) {
    std::copy_n(row, count, to);
    return;
  }
  using Block = Lanes<Index, lanes * sizeof(Index)>;
  std::array<Index, short_row> ranks;
  for (Index first = 0; first < count; first += lanes) {
    const auto block = load_vector<Block>(row + first);
    Block smaller{};
#pragma GCC unroll 4
    for (Index i = 0; i < count; ++i) smaller -= row[i] < block;
    store_vector(&ranks[first], smaller);
  }
  for (Index i = 0; i < count; ++i) to[ranks[i]] = row[i];
}

}  // namespace

Adjacency join_cliques(const Cpu& cpu, const CellList& cells, Diagonal diagonal) {
  const std::size_t vertices = cells.vertex_count;
  const std::size_t grain = vertices / (4 * cpu.threads()) + 4096;
  Buffer<Index> offsets(cpu, vertices + 1);
  std::vector<Buffer<Index>> rows(divide_up(vertices, grain));
  cpu.for_ranges(
      vertices, grain, [&, stars = vertex_cells(cpu, {cells, nullptr})](std::size_t begin, std::size_t end) {
        const auto build = [&](const auto& access) {
          return build_rows(cpu, access, stars, diagonal, begin, end, offsets.data());
        };
        rows[begin / grain] = cells.arity == 8 ? build(FixedCells<8>{cells.ids}) : with_cells(cells, build);
      });
  const std::size_t entries = reduce(
      cpu, vertices, std::size_t{0}, [&](std::size_t v) -> std::size_t { return offsets.data()[v]; }, Sum{});
  require_at_most("entries in a graph", entries, max_count);
  offsets.data()[vertices] = 0;
  exclusive_scan(cpu, offsets.data(), offsets.size());
  Buffer<Index> neighbours(cpu, entries);
  cpu.for_ranges(vertices, grain, [&, offset = offsets.data()](std::size_t begin, std::size_t end) {
    const Buffer<Index> part = std::move(rows[begin / grain]);  // freed as the whole fills
    with_simd([=, from = part.data(), to = neighbours.data()](auto /*bytes*/) {
      for (std::size_t v = begin; v < end; ++v)
        copy_sorted(from + (offset[v] - offset[begin]), offset[v + 1] - offset[v], to + offset[v]);
    });
  });
  return {std::move(offsets), std::move(neighbours)};
}

std::size_t longest_cell(const Cpu& cpu, const CellList& cells) {
  if (cells.offsets == nullptr) return cells.arity;
  return reduce(cpu, cells.size, Index{0}, [&](std::size_t c) { return cells[c].size(); }, Greatest{});
}

}  // namespace weft::detail
