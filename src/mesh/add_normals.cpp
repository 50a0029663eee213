#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <numeric>
#include <utility>
#include <weft/mesh/add_normals.hpp>

#include "mesh/repeats.hpp"

namespace weft {
namespace detail {
namespace {

/// Adding zero turns -0 into 0, so that equal normals have equal bits.
float stored(double component) { return static_cast<float>(component) + 0.0F; }

std::size_t count_undefined(const Cpu& cpu, const HostVector<float>& normals) {
  std::atomic<std::size_t> total = 0;
  cpu.for_ranges(normals.size() / 3, 1 << 16, [&](std::size_t begin, std::size_t end) {
    std::size_t count = 0;
    for (const float* n = &normals[3 * begin]; begin < end; ++begin, n += 3)
      count += n[0] == 0 && n[1] == 0 && n[2] == 0 ? 1 : 0;
    total += count;
  });
  return total;
}

/// The distinct normals at each vertex. Row v is the first at vertex v, and the others follow all of those.
struct SharedNormals {
  HostVector<float> rows;
  HostVector<Index> row_of_corner;
  HostVector<Index> vertex_of_row;
};

SharedNormals share(const Cpu& cpu, const HostVector<double>& normals, const HostVector<Index>& corners,
                    std::size_t vertices) {
  using Normal = std::array<float, 3>;
  const auto normal_at = [&](std::size_t c) {
    return Normal{stored(normals[3 * c]), stored(normals[3 * c + 1]), stored(normals[3 * c + 2])};
  };
  SharedNormals shared{HostVector<float>(3 * vertices), HostVector<Index>(corners.size()),
                       HostVector<Index>(vertices)};
  HostVector<Index> first(vertices, no_row);
  for (std::size_t c = corners.size(); c-- > 0;) first[corners[c]] = c;
  for_each(cpu, vertices, [&](std::size_t vertex) {
    const Index corner = std::exchange(first[vertex], no_row);
    std::ranges::copy(corner == no_row ? Normal{} : normal_at(corner), &shared.rows[3 * vertex]);
    shared.vertex_of_row[vertex] = vertex;
  });
  HostVector<Index>& next = shared.row_of_corner;
  for_each(cpu, corners.size(), [&](std::size_t c) {
    const float* own = &shared.rows[std::size_t{3} * corners[c]];
    next[c] = normal_at(c) == Normal{own[0], own[1], own[2]} ? corners[c] : no_row;
  });

  // Until they get their rows, the other corners of each vertex are a chain.
  std::size_t left = 0;
  for (std::size_t c = 0; c < corners.size(); ++c) {
    if (next[c] != no_row) continue;
    next[c] = std::exchange(first[corners[c]], c);
    ++left;
  }
  shared.rows.reserve(3 * (vertices + left));
  shared.vertex_of_row.reserve(vertices + left);
  std::vector<std::pair<Normal, Index>> others;
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    others.clear();
    for (Index c = first[vertex]; c != no_row; c = next[c]) others.emplace_back(normal_at(c), c);
    std::ranges::sort(others);
    for (std::size_t i = 0; i < others.size(); ++i) {
      const auto& [normal, corner] = others[i];
      if (i == 0 || normal != others[i - 1].first) {
        shared.rows.insert(shared.rows.end(), normal.begin(), normal.end());
        shared.vertex_of_row.push_back(static_cast<Index>(vertex));
      }
      shared.row_of_corner[corner] = static_cast<Index>(shared.vertex_of_row.size() - 1);
    }
  }
  require_at_most("normals", shared.vertex_of_row.size(), max_count);
  return shared;
}

void split_vertices(MeshData& mesh, const Surface& surface, const SharedNormals& shared) {
  const std::size_t originals = mesh.vertex_count();
  mesh.coordinates.resize(3 * shared.vertex_of_row.size());
  for (std::size_t copy = originals; copy < mesh.vertex_count(); ++copy)
    mesh.points().store(copy, mesh.points().load(shared.vertex_of_row[copy]));
  std::erase_if(mesh.vertex_attributes, [](const Attribute& a) { return a.role == Role::tag; });
  for (Attribute& attribute : mesh.vertex_attributes) attribute = attribute.gather(shared.vertex_of_row);
  for (std::size_t corner = 0; corner < shared.row_of_corner.size(); ++corner)
    mesh.cells.corners[surface.source_corner(corner)] = shared.row_of_corner[corner];
}

/// A curved cell gets the mean direction of its flat pieces.
HostVector<float> one_for_each_cell(const Surface& surface, const HostVector<double>& normals,
                                    std::size_t cells, HostVector<Index>& row_of) {
  HostVector<float> rows;
  row_of.assign(cells, no_row);
  for (std::size_t face = 0, end = 0; face < surface.faces().size(); face = end) {
    Vec3<double> sum{};
    for (; end < surface.faces().size() && surface.source_cell(end) == surface.source_cell(face); ++end)
      sum = sum + view<3>(normals).load(end);
    const double length = std::sqrt(dot(sum, sum));
    row_of[surface.source_cell(face)] = static_cast<Index>(rows.size() / 3);
    for (const double x : sum.values) rows.push_back(stored(end - face > 1 && length > 0 ? x / length : x));
  }
  return rows;
}

/// The surface has only the first copy of a cell, so the others get its numbers: one for each cell or corner.
void fill_copies(HostVector<Index>& numbers, const Extents& owners, const FirstCopies& firsts) {
  for (std::size_t cell = 0; firsts.any_repeats() && cell < owners.size(); ++cell)
    if (firsts[cell] != cell)
      std::copy_n(numbers.begin() + owners.start(firsts[cell]), owners.length(cell),
                  numbers.begin() + owners.start(cell));
}

void drop_normals(std::vector<Attribute>& attributes) {
  std::erase_if(attributes, [](const Attribute& attribute) { return attribute.role == Role::normal; });
}

}  // namespace

void prepare_for_normals(MeshData& mesh, const NormalOptions& options) {
  if (options.on == NormalsOn::vertices) return;
  if (mesh.cells.dimension() == 3)
    throw ArgumentError(
        "volumes have normals only at vertices: extract the boundary first (mesh_convert --boundary)");
  split_strips(mesh);
}

NormalCounts store_normals(const Cpu& cpu, MeshData& mesh, const Surface& surface,
                           const HostVector<double>& normals, const NormalOptions& options) {
  drop_normals(mesh.corner_attributes);
  std::vector<Attribute>* home = &mesh.vertex_attributes;
  HostVector<float> rows;
  HostVector<Index> row_of;
  if (options.on == NormalsOn::corners) {
    const FirstCopies firsts(cpu, mesh, {2});
    SharedNormals shared = share(cpu, normals, surface.faces().corners, mesh.vertex_count());
    if (options.split_vertices) {
      split_vertices(mesh, surface, shared);
    } else {
      home = &mesh.corner_attributes;
      row_of.assign(mesh.cells.corners.size(), no_row);
      for (std::size_t c = 0; c < shared.row_of_corner.size(); ++c)
        row_of[surface.source_corner(c)] = shared.row_of_corner[c];
    }
    fill_copies(options.split_vertices ? mesh.cells.corners : row_of, mesh.cells.extents, firsts);
    rows = std::move(shared.rows);
  } else {
    rows.resize(normals.size());
    for_each(cpu, rows.size(), [&](std::size_t i) { rows[i] = stored(normals[i]); });
  }
  if (options.on == NormalsOn::faces) {
    home = &mesh.cell_attributes;
    if (!surface.is_whole()) rows = one_for_each_cell(surface, normals, mesh.cells.size(), row_of);
    fill_copies(row_of, Extents(row_of.size(), 1), FirstCopies(cpu, mesh, {2}));
  }

  const NormalCounts counts{rows.size() / 3, count_undefined(cpu, rows)};
  Attribute fresh("normal", std::move(rows), 3, Role::normal);
  fresh.row_of = std::move(row_of);
  // New normals take the place of the old, so that the columns of a file stay in order.
  const auto place = std::ranges::find(*home, Role::normal, &Attribute::role) - home->begin();
  if (place < std::ssize(*home)) {
    fresh.name = (*home)[place].name;
    fresh.details = (*home)[place].details;
    fresh.component_names = (*home)[place].component_names;
  }
  drop_normals(mesh.vertex_attributes);
  drop_normals(*home);
  home->insert(home->begin() + place, std::move(fresh));
  return counts;
}

}  // namespace detail

NormalCounts add_normals(const Cpu& cpu, MeshData& mesh, const NormalOptions& options) {
  return add_normals(cpu, cpu, mesh, options);
}

}  // namespace weft
