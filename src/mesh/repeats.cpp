#include "mesh/repeats.hpp"

#include <array>
#include <atomic>
#include <cstring>
#include <numeric>
#include <set>
#include <utility>

#include "math/mix.hpp"
#include "mesh/matching.hpp"
#include "mesh/memberships.hpp"
#include "mesh/simplify.hpp"

namespace weft::detail {
namespace {

bool is_tagged(const Group& group) { return group.kind == GroupKind::physical && group.tag > 0; }

bool may_have_group_copies(const MeshData& mesh, int dimension) {
  return mesh.origin.format == Format::msh && mesh.origin.version == "2.2" &&
         std::ranges::count(mesh.groups, dimension, &Group::dimension) > 1;
}

bool have_same_values(const Attribute& attribute, Index a, Index b) {
  const Extents& rows = attribute.rows;
  const auto compare = [&]<class T>(const HostVector<T>& values) {  // as bytes, since there may be NaN
    return std::memcmp(values.data() + rows.start(a), values.data() + rows.start(b),
                       rows.length(a) * sizeof(T)) == 0;
  };
  return rows.length(a) == rows.length(b) && std::visit(compare, attribute.values);
}

/// A cell or corner that is about to go, and the one that stands for it.
struct Copy {
  Index item, first;
};

void give_values_to_first_copies(std::vector<Attribute>& attributes, std::size_t items,
                                 const std::vector<Copy>& copies) {
  std::set<std::string> taken;
  for (const Attribute& attribute : attributes) taken.insert(attribute.name);
  for (std::size_t a = 0, count = attributes.size(); a < count; ++a) {
    Attribute& field = attributes[a];
    if (field.role >= Role::faces) continue;
    std::vector<HostVector<Index>> layers(1, HostVector<Index>(items));
    for (std::size_t item = 0; item < items; ++item) layers[0][item] = field.row(item);
    for (const auto& [item, first] : copies) {
      const Index row = field.row(item);
      if (row == no_row) continue;
      const auto layer = std::ranges::find_if(layers, [&, at = first](const HostVector<Index>& row_of) {
        return row_of[at] == no_row || have_same_values(field, row_of[at], row);
      });
      (layer == layers.end() ? layers.emplace_back(items, no_row) : *layer)[first] = row;
    }
    field.row_of = std::move(layers[0]);
    for (std::size_t layer = 1, suffix = 1; layer < layers.size(); ++layer) {
      Attribute other = attributes[a];
      while (taken.contains(other.name)) other.name = attributes[a].name + '_' + std::to_string(++suffix);
      other.role = Role::other;
      other.row_of = std::move(layers[layer]);
      attributes.push_back(std::move(other));
    }
  }
}

}  // namespace

FirstCopies::FirstCopies(const Cpu& cpu, const MeshData& mesh, std::initializer_list<int> dimensions) {
  std::array<bool, 4> is_searched{};
  for (const int dimension : dimensions)
    is_searched.at(dimension) =
        (dimension == 3 && mesh.cells.dimension() == 3) || may_have_group_copies(mesh, dimension);
  if (is_searched == std::array<bool, 4>{}) return;

  struct First {
    Index cell = no_row;
  };
  const Cells& cells = mesh.cells;
  firsts_.resize(cells.size());
  std::ranges::iota(firsts_, 0U);
  std::atomic<bool> found = false;
  const auto match = [&](const MatchingBin& bin, KeyTable<First>& by_hash) {
    bin.for_each_cell(cells, [&](Index cell, std::span<const Index> vertices) {
      const CellType type = cells.type(cell);
      if (!is_searched.at(dimension_of(type))) return;
      auto hash = static_cast<std::uint64_t>(type);
      for (const Index v : vertices) hash = mix(hash) + v;
      Index& first = by_hash[hash].cell;
      if (first == no_row) {
        first = cell;
      } else if (std::ranges::equal(vertices, cells[first])) {
        firsts_[cell] = first;
        if (!found) found = true;
      }
    });
  };
  match_in_bins<First>(cpu, cells, mesh.vertex_count(), match, 1);
  if (!found) firsts_ = HostVector<Index>();
}

std::optional<MergedCopies> merge_group_copies(const Cpu& cpu, const MeshData& stored) {
  const auto may_have_copies = [&](int dimension) { return may_have_group_copies(stored, dimension); };
  if (std::ranges::none_of(std::array{0, 1, 2, 3}, may_have_copies)) return std::nullopt;
  const FirstCopies firsts(cpu, stored);
  if (!firsts.any_repeats()) return std::nullopt;
  MeshData mesh = stored;
  const Extents& extents = mesh.cells.extents;
  HostVector<Index> kept, new_cell(extents.size());
  std::vector<Copy> cells, corners;
  for (Index cell = 0; cell < extents.size(); ++cell) {
    new_cell[cell] = firsts[cell] == cell ? kept.size() : new_cell[firsts[cell]];
    if (firsts[cell] == cell) {
      kept.push_back(cell);
      continue;
    }
    cells.push_back({cell, firsts[cell]});
    for (std::size_t k = 0; !mesh.corner_attributes.empty() && k < extents.length(cell); ++k)
      corners.push_back(
          {static_cast<Index>(extents.start(cell) + k), static_cast<Index>(extents.start(firsts[cell]) + k)});
  }
  give_values_to_first_copies(mesh.cell_attributes, extents.size(), cells);
  give_values_to_first_copies(mesh.corner_attributes, extents.total(), corners);
  for (Group& group : mesh.groups) {
    std::vector<Index> members;
    for (const CellRun& run : group.runs)
      members.insert(members.end(), new_cell.data() + run.first, new_cell.data() + run.end());
    set_cells(group, std::move(members));
  }
  std::vector<Group> groups = std::exchange(mesh.groups, {});
  adopt_cells(mesh, mesh, pick_cells(mesh.cells, kept));
  mesh.groups = std::move(groups);
  return MergedCopies{std::move(mesh), std::move(kept)};
}

bool needs_group_copies(const MeshData& mesh) {
  return overlap(mesh.cells.size(), groups_where(mesh, is_tagged));
}

void make_group_copies(MeshData& mesh) {
  std::ranges::stable_partition(mesh.groups, is_tagged);  // a cell is written with its first group
  const std::vector<const Group*> tagged = groups_where(mesh, is_tagged);
  const Memberships memberships(mesh.cells.size(), tagged);
  std::vector<Group> apart(tagged.size());
  HostVector<Index> sources;
  for (Index cell = 0; const auto& [end, set] : memberships.stretches())
    for (const std::vector<Index> groups = memberships.groups_in(set); cell < end; ++cell) {
      for (std::size_t k = 0; k < groups.size(); ++k) apart[groups[k]].add(sources.size() + k);
      sources.insert(sources.end(), std::max<std::size_t>(groups.size(), 1), cell);
    }
  adopt_cells(mesh, mesh, pick_cells(mesh.cells, std::move(sources)));
  for (std::size_t g = 0; g < apart.size(); ++g) mesh.groups[g].runs = std::move(apart[g].runs);
}

}  // namespace weft::detail
