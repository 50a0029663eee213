#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>
#include <weft/mesh/boundary.hpp>
#include <weft/mesh/inspect.hpp>

#include "math/face.hpp"
#include "mesh/buckets.hpp"
#include "mesh/cell_faces.hpp"
#include "mesh/simplify.hpp"

namespace weft {
namespace {

using enum CellType;

void count_components(const MeshData& mesh, Inspection& found) {
  HostVector<Index> parent(mesh.vertex_count(), no_row);
  const auto root_of = [&](Index vertex) {
    if (parent[vertex] == no_row) parent[vertex] = vertex;
    while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
    return vertex;
  };
  for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell) {
    Index root = no_row;
    for (const Index vertex : mesh.cells[cell]) {
      const Index other = vertex == strip_restart ? no_row : root_of(vertex);
      if (root != no_row && other != no_row) parent[std::max(root, other)] = std::min(root, other);
      root = vertex == strip_restart ? no_row : std::min(root, other);
    }
  }
  for (Index vertex = 0; vertex < parent.size(); ++vertex) {
    found.components += parent[vertex] == vertex ? 1 : 0;
    found.unused_vertices += parent[vertex] == no_row ? 1 : 0;
  }
}

void count_edges(const Cpu& cpu, const Cells& faces, std::size_t vertices, Inspection& found) {
  // An edge at its lower vertex: the higher one, and a last bit for the direction.
  const auto list = [&](const auto& put) {
    for (std::size_t face = 0; face < faces.size(); ++face) {
      const std::span<const Index> ring = faces[face];
      for (std::size_t k = 0; k < ring.size(); ++k) {
        const Index from = ring[k], to = ring[k + 1 == ring.size() ? 0 : k + 1];
        if (from != to)
          put(std::min(from, to),
              [&] { return std::uint64_t{std::max(from, to)} << 1 | (from < to ? 1 : 0); });
      }
    }
  };
  std::atomic<std::size_t> open = 0, crowded = 0, inconsistent = 0, surplus = 0;
  const std::size_t sides =
      detail::for_each_bucket<std::uint64_t>(cpu, vertices, list, [&](std::span<std::uint64_t> bucket) {
        detail::for_each_run(
            bucket, [](std::uint64_t side) { return side >> 1; },
            [&](std::span<std::uint64_t> run) {
              if (run.size() == 1) ++open;
              if (run.size() == 2 && run[0] == run[1]) ++inconsistent;
              if (run.size() > 2) ++crowded, surplus += run.size() - 2;
            });
      });
  found.edges = (sides + open - surplus) / 2;
  found.open_edges = open;
  found.non_manifold_edges = crowded;
  found.inconsistent_edges = inconsistent;
}

void count_edges_of_surface(const Cpu& cpu, const MeshData& mesh, Inspection& found) {
  if (mesh.cells.count(convex_point_set) > 0) return;
  const Cells outer = mesh.cells.dimension() == 3 ? boundary_faces(cpu, mesh).cells : Cells();
  const Cells& cells = mesh.cells.dimension() == 3 ? outer : mesh.cells;
  if (std::ranges::all_of(cells.blocks, is_face, &CellBlock::type))
    return count_edges(cpu, cells, mesh.vertex_count(), found);
  const auto is_plain_face = [](CellType type, std::size_t) { return is_face(type); };
  count_edges(cpu, detail::simplify(cells, is_plain_face, {}, detail::Curved::drop_nodes).cells,
              mesh.vertex_count(), found);
}

/// The corners of a face, as `math/face.hpp` takes them.
struct Ring {
  View<const double, 3> points;
  std::span<const Index> vertices;

  Index size() const { return static_cast<Index>(vertices.size()); }
  Vec3<double> operator[](Index k) const { return points.load(vertices[k]); }
};

bool repeats_a_vertex(std::span<const Index> vertices, std::vector<Index>& scratch) {
  if (vertices.size() == 3)
    return vertices[0] == vertices[1] || vertices[1] == vertices[2] || vertices[2] == vertices[0];
  scratch.assign(vertices.begin(), vertices.end());
  std::ranges::sort(scratch);
  return std::ranges::adjacent_find(scratch) != scratch.end();
}

bool has_no_extent(const MeshData& mesh, std::span<const Index> vertices, CellType type) {
  if (dimension_of(type) == 1) return mesh.points().load(vertices[0]) == mesh.points().load(vertices[1]);
  const Ring ring{mesh.points(),
                  vertices.first(type == pixel ? 3 : detail::true_corners(type, vertices.size()))};
  return detail::face_vector(ring).vector == Vec3<double>{};
}

void measure_cells(const Cpu& cpu, const MeshData& mesh, Inspection& found) {
  const Cells& cells = mesh.cells;
  std::mutex mutex;
  std::uint64_t all_spans = 0, all_jumps = 0;
  const auto bounds_of = [&](std::size_t cell) {
    std::pair<Index, Index> bounds(max_count, 0);
    for (const Index vertex : cells[cell])
      if (vertex != strip_restart) bounds = {std::min(bounds.first, vertex), std::max(bounds.second, vertex)};
    return std::pair(std::min(bounds.first, bounds.second), bounds.second);
  };
  cpu.for_ranges(cells.size(), 1 << 15, [&](std::size_t begin, std::size_t end) {
    Inspection part;
    std::uint64_t spans = 0, jumps = 0;
    detail::CellFaces faces(mesh);
    std::vector<Index> scratch;
    Index previous = bounds_of(begin == 0 ? 0 : begin - 1).first;
    for (const CellBlock& block : cells.blocks_from(begin)) {
      if (block.first >= end) break;
      const CellType type = block.type;
      const bool is_simple = dimension_of(type) > 0 && type != triangle_strip && type != polyline;
      const bool is_volume = dimension_of(type) == 3 && type != convex_point_set;
      for (std::size_t cell = std::max(begin, block.first); cell < std::min(end, block.end()); ++cell) {
        const auto [lowest, highest] = bounds_of(cell);
        spans += highest - lowest;
        jumps += std::max(lowest, previous) - std::min(lowest, previous);
        previous = lowest;
        part.longest_span = std::max<std::size_t>(part.longest_span, highest - lowest);
        if (!is_simple) continue;
        const double volume = is_volume ? faces.signed_volume(cell, faces.of(cell, type)) : 1;
        part.inverted_cells += volume < 0 ? 1 : 0;
        if (volume == 0 || repeats_a_vertex(cells[cell], scratch) ||
            (dimension_of(type) < 3 && has_no_extent(mesh, cells[cell], type)))
          ++part.degenerate_cells;
      }
    }
    const std::lock_guard lock(mutex);
    all_spans += spans;
    all_jumps += jumps;
    found.longest_span = std::max(found.longest_span, part.longest_span);
    found.degenerate_cells += part.degenerate_cells;
    found.inverted_cells += part.inverted_cells;
  });
  if (cells.size() > 0) found.mean_span = static_cast<double>(all_spans) / cells.size();
  if (cells.size() > 1) found.mean_jump = static_cast<double>(all_jumps) / (cells.size() - 1);
}

}  // namespace

Inspection inspect(const Cpu& cpu, const MeshData& mesh) {
  Inspection found;
  count_components(mesh, found);
  count_edges_of_surface(cpu, mesh, found);
  measure_cells(cpu, mesh, found);
  return found;
}

}  // namespace weft
