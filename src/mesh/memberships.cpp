#include "mesh/memberships.hpp"

#include <set>

#include "exec/sort_unique.hpp"

namespace weft::detail {

Memberships::Memberships(std::size_t cells, const std::vector<const Group*>& groups) {
  std::vector<std::size_t> ends{cells};
  for (const Group* group : groups)
    for (const CellRun& run : group->runs) ends.insert(ends.end(), {run.first, run.end()});
  std::ranges::stable_sort(ends);  // merging suits a few rising lists
  for (const std::size_t end : ends)
    if (end > (stretches_.empty() ? 0 : stretches_.back().end)) stretches_.push_back({end, 0});

  std::vector<Index> larger{0};  // of each set, the one with the latest group that was added to it
  for (Index group = 0; group < groups.size(); ++group)
    for (const CellRun& run : groups[group]->runs)
      for (auto stretch = std::ranges::upper_bound(stretches_, run.first, {}, &Stretch::end);
           stretch != stretches_.end() && stretch->end <= run.end(); ++stretch) {
        Index& set = stretch->set;
        if (sets_[set].group == group) continue;
        if (sets_[larger[set]].group != group) {
          larger[set] = sets_.size();
          sets_.push_back({set, group});
          larger.push_back(0);
        }
        set = larger[set];
      }
}

std::vector<Index> Memberships::groups_in(Index set) const {
  std::vector<Index> groups;
  for (; set != 0; set = sets_[set].smaller) groups.push_back(sets_[set].group);
  std::ranges::reverse(groups);
  return groups;
}

std::vector<HostVector<std::int32_t>> Memberships::layers(std::span<const int> labels, int none) const {
  const std::size_t cells = stretches_.empty() ? 0 : stretches_.back().end;
  std::vector<HostVector<std::int32_t>> layers(1);
  layers[0].resize(cells);
  for (std::size_t first = 0; const auto& [end, set] : stretches_) {
    const std::vector<Index> members = groups_in(set);
    while (layers.size() < members.size()) layers.emplace_back(cells, none);
    for (std::size_t layer = 0; layer < layers.size(); ++layer)
      std::fill_n(&layers[layer][first], end - first, layer < members.size() ? labels[members[layer]] : none);
    first = end;
  }
  return layers;
}

bool overlap(std::size_t cells, const std::vector<const Group*>& groups) {
  if (groups.size() < 2) return false;
  std::vector<char> is_taken(cells);
  std::size_t memberships = 0;
  for (const Group* group : groups) {
    memberships += group->cell_count();
    for (const CellRun& run : group->runs) std::fill_n(is_taken.begin() + run.first, run.count, 1);
  }
  return memberships > static_cast<std::size_t>(std::ranges::count(is_taken, 1));
}

std::vector<const Group*> first_kind_of_groups(const MeshData& mesh, std::initializer_list<GroupKind> kinds) {
  for (const GroupKind kind : kinds)
    if (auto groups = groups_where(mesh, [&](const Group& group) { return group.kind == kind; });
        !groups.empty())
      return groups;
  return {};
}

std::vector<int> distinct_tags(const std::vector<const Group*>& groups) {
  std::set<int> taken{0};
  for (const Group* group : groups) taken.insert(group->tag);
  std::vector<int> tags;
  for (int fresh = 0; const Group* group : groups) {
    while (group->tag == 0 && !taken.insert(++fresh).second) {
    }
    tags.push_back(group->tag != 0 ? group->tag : fresh);
  }
  return tags;
}

void set_cells(Group& group, std::vector<Index> cells) {
  cells.resize(sort_unique(cells));
  group.runs.clear();
  for (const Index cell : cells) group.add(cell);
}

}  // namespace weft::detail
