#pragma once

#include <algorithm>
#include <vector>
#include <weft/mesh/mesh_data.hpp>

namespace weft::detail {

/// Which groups each cell is in. Cells that are in the same ones share a set, and set 0 is the empty one.
class Memberships {
 public:
  Memberships(const Cpu& cpu, std::size_t cells, const std::vector<const Group*>& groups);

  Index set_of(std::size_t cell) const { return set_of_.empty() ? 0 : set_of_[cell]; }
  /// Whether any cell is in two groups.
  bool overlap() const;
  /// Positions in `groups`, rising.
  std::vector<Index> groups_in(Index set) const;

 private:
  struct Set {
    Index smaller;  ///< The set without `group`.
    Index group;
  };

  HostVector<Index> set_of_;
  std::vector<Set> sets_{{0, no_row}};
};

template <class Test>
std::vector<const Group*> groups_where(const MeshData& mesh, const Test& test) {
  std::vector<const Group*> groups;
  for (const Group& group : mesh.groups)
    if (test(group)) groups.push_back(&group);
  return groups;
}

/// The groups of the first of these kinds that the mesh has any of.
std::vector<const Group*> first_kind_of_groups(const MeshData& mesh, std::initializer_list<GroupKind> kinds);

/// Each group's own tag, or if it has none the lowest positive one that is free.
std::vector<int> distinct_tags(const std::vector<const Group*>& groups);

}  // namespace weft::detail
