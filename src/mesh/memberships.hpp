#pragma once

#include <algorithm>
#include <vector>
#include <weft/mesh/mesh_data.hpp>

namespace weft::detail {

/// Which groups each cell is in. Cells that are in the same ones share a set, and set 0 is the empty one.
class Memberships {
 public:
  /// Consecutive cells that have one set.
  struct Stretch {
    std::size_t end;
    Index set;
  };

  Memberships(std::size_t cells, const std::vector<const Group*>& groups);

  const std::vector<Stretch>& stretches() const { return stretches_; }
  const Stretch& stretch_of(std::size_t cell) const {
    return *std::ranges::upper_bound(stretches_, cell, {}, &Stretch::end);
  }
  /// Positions in `groups`, rising.
  std::vector<Index> groups_in(Index set) const;
  /// A label for each cell in layer k: `labels[g]` if g is the kth of its groups, and else `none`. There is
  /// at least one layer.
  std::vector<HostVector<std::int32_t>> layers(std::span<const int> labels, int none) const;

 private:
  struct Set {
    Index smaller;  ///< The set without `group`.
    Index group;
  };

  std::vector<Stretch> stretches_;
  std::vector<Set> sets_{{0, no_row}};
};

template <class Test>
std::vector<const Group*> groups_where(const MeshData& mesh, const Test& test) {
  std::vector<const Group*> groups;
  for (const Group& group : mesh.groups)
    if (test(group)) groups.push_back(&group);
  return groups;
}

/// Whether any cell is in two of the groups.
bool overlap(std::size_t cells, const std::vector<const Group*>& groups);

/// The groups of the first of these kinds that the mesh has any of.
std::vector<const Group*> first_kind_of_groups(const MeshData& mesh, std::initializer_list<GroupKind> kinds);

/// Each group's own tag, or if it has none the lowest positive one that is free.
std::vector<int> distinct_tags(const std::vector<const Group*>& groups);

/// Makes these the cells of the group. They may come in any order, and more than once.
void set_cells(Group& group, std::vector<Index> cells);

}  // namespace weft::detail
