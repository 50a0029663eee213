#include "io/msh/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "io/msh/tags.hpp"
#include "io/reshape.hpp"
#include "mesh/memberships.hpp"
#include "mesh/runs.hpp"

namespace weft::io {
namespace {

using Key = std::pair<int, int>;  // dimension and tag

/// Hands out positive tags that are not in use in a dimension.
class FreshTags {
 public:
  void reserve(Key key) { taken_.insert(key); }
  int next(int dimension) {
    int& tag = latest_.at(dimension);
    while (!taken_.insert({dimension, ++tag}).second) {
    }
    return tag;
  }

 private:
  std::set<Key> taken_;
  std::array<int, 4> latest_{};
};

/// The physical tags of cells. Groups from other formats get a tag for each dimension that they have cells
/// of.
class Physicals {
 public:
  Physicals(const MeshData& mesh, std::vector<MshName>& names)
      : groups_(detail::groups_where(mesh,
                                     [](const Group& group) { return group.kind != GroupKind::smoothing; })),
        memberships_(mesh.cells.size(), groups_),
        names_(names) {
    for (Index g = 0; g < groups_.size(); ++g) {
      const Group& group = *groups_[g];
      if (group.kind != GroupKind::physical || group.tag <= 0) continue;
      fresh_.reserve({group.dimension, group.tag});
      tags_[{g, group.dimension}] = group.tag;
      if (!group.name.empty()) names_.push_back({group.dimension, group.tag, group.name});
    }
  }

  bool any() const { return !groups_.empty(); }
  const detail::Memberships& memberships() const { return memberships_; }

  std::vector<int> tags_of(Index set, int dimension) {
    std::vector<int> tags;
    for (const Index g : memberships_.groups_in(set)) {
      const auto [entry, is_new] = tags_.try_emplace({g, dimension});
      if (is_new) entry->second = fresh_.next(dimension);
      if (is_new && !groups_[g]->label().empty())
        names_.push_back({dimension, entry->second, groups_[g]->label()});
      tags.push_back(entry->second);
    }
    return tags;
  }

 private:
  std::vector<const Group*> groups_;
  detail::Memberships memberships_;
  std::vector<MshName>& names_;
  std::map<std::pair<Index, int>, int> tags_;
  FreshTags fresh_;
};

MshTags tags_of(const std::vector<Attribute>& attributes, std::size_t items, std::uint64_t limit,
                Attribute& storage, Destination& to) {
  const MshTags counting{{}, {std::min<std::size_t>(items, 1), items}};
  if (items > limit) throw ArgumentError("this form of MSH has 32-bit tags: write version 4.2");
  const Attribute* tags = find(attributes, Role::tag);
  if (tags == nullptr || items == 0) return counting;
  if (!tags->row_of.empty()) tags = &(storage = tags->gather(numbers_below(items)));
  const auto& listed = std::get<HostVector<std::uint64_t>>(tags->values);
  if (listed.size() == items && !TagIndex(listed).repeated_tag())
    if (const auto [lowest, highest] = std::ranges::minmax(listed); highest <= limit)
      return {listed, {lowest, highest}};
  to.losses.emplace_back("the tags repeat, or are too large for this form of MSH, so they now count from 1");
  return counting;
}

class Planner {
 public:
  Planner(const MeshData& mesh, MshLayout& layout, Destination& to)
      : mesh_(mesh),
        layout_(layout),
        to_(to),
        physicals_(mesh, layout.names),
        had_entities_(to.is_same_format &&
                      (find(mesh.cell_attributes, Role::entity) != nullptr || mesh.cells.size() == 0)),
        keeps_tag_0_(had_entities_ && mesh.origin.version != "2.2") {
    layout.model = mesh.model;
    for (std::size_t e = 0; e < mesh.model.entities.size(); ++e)
      position_of_.try_emplace({mesh.model.entities[e].dimension, mesh.model.entities[e].tag}, e);
    for (const auto& [key, position] : position_of_) fresh_.reserve(key);
  }

  void plan() {
    find_cell_blocks();
    find_node_blocks();
    for (const PeriodicLink& link : mesh_.periodic_links) {
      if (link.entity == 0 && !keeps_tag_0_) {
        to_.has_no_place_for("periodic vertices that belong to no entities");
        continue;
      }
      layout_.periodic_links.push_back(&link);
      for (const int tag : {link.entity, link.master_entity}) fresh_.reserve({link.dimension, tag});
    }
    assign_entities();
    if (layout_.is_version_2) {
      join_partitioned_entities();
      if (!mesh_.model.entities.empty())
        to_.losses.emplace_back("MSH 2.2 has no place for the boxes and boundaries of entities");
    } else if (needs_model()) {
      complete_model();
    } else {
      layout_.model = {};
    }
    const auto is_polytope = [](const MshBlock& block) { return block.type->nodes == 0; };
    std::ranges::copy_if(layout_.cell_blocks, std::back_inserter(layout_.polytope_blocks), is_polytope);
    std::erase_if(layout_.cell_blocks, is_polytope);
  }

 private:
  /// Until `assign_entities`, a block's `physical` is its set of groups.
  void find_cell_blocks() {
    const Attribute* entities = find(mesh_.cell_attributes, Role::entity);
    const bool is_dense = entities != nullptr && entities->row_of.empty() && entities->rows.uniform() &&
                          entities->rows.longest() == 1;
    const std::int32_t* dense =
        is_dense ? std::get<HostVector<std::int32_t>>(entities->values).data() : nullptr;
    const auto entity_at = [&](std::size_t cell) {
      return is_dense ? dense[cell] : entities == nullptr ? 0 : static_cast<int>(entities->get(cell, 0));
    };
    const Extents& extents = mesh_.cells.extents;
    std::vector<MshBlock>& blocks = layout_.cell_blocks;
    const auto& stretches = physicals_.memberships().stretches();
    blocks.reserve(mesh_.cells.blocks.size() + stretches.size());
    auto stretch = stretches.begin();
    for (const CellBlock& block : mesh_.cells.blocks)
      for (std::size_t first = block.first, end = first; first < block.end(); first = end) {
        if (stretch->end == first) ++stretch;
        const auto [stretch_end, set] = *stretch;
        const int entity = entity_at(first);
        const std::size_t last = corners_of(block.type) > 0 ? std::min(stretch_end, block.end()) : first + 1;
        end = is_dense
                  ? detail::end_of_run(first, last, [=](std::size_t cell) { return dense[cell] == entity; })
                  : detail::end_of_run(first, last,
                                       [&](std::size_t cell) { return entity_at(cell) == entity; });
        const MshType* before = blocks.empty() ? nullptr : blocks.back().type;
        const bool is_alike =
            first > block.first && (before->nodes == 0 || before->nodes == extents.length(first));
        if (is_alike && blocks.back().entity == entity && blocks.back().physical == static_cast<int>(set)) {
          blocks.back().count += end - first;
          continue;
        }
        blocks.push_back({first, end - first, dimension_of(block.type), entity,
                          is_alike ? before : find_msh_type(block.type, extents.length(first)),
                          static_cast<int>(set)});
        fresh_.reserve({dimension_of(block.type), entity});
      }
  }

  /// Vertices with no entity get the dimension -1 for now.
  void find_node_blocks() {
    const Attribute* entities = find(mesh_.vertex_attributes, Role::entity);
    const Attribute* parameters = find(mesh_.vertex_attributes, Role::parametric);
    std::vector<MshBlock>& blocks = layout_.node_blocks;
    for (std::size_t vertex = 0; vertex < mesh_.vertex_count(); ++vertex) {
      const auto entity =
          entities == nullptr ? std::span<const std::int32_t>() : entities->numbers<std::int32_t>(vertex);
      const bool is_known =
          entity.size() == 2 && entity[0] >= 0 && entity[0] <= 3 && (entity[1] != 0 || keeps_tag_0_);
      MshBlock one{vertex, 1, is_known ? entity[0] : -1, is_known ? entity[1] : 0};
      one.is_parametric = parameters != nullptr && parameters->length(vertex) > 0;
      if (!blocks.empty() && blocks.back().dimension == one.dimension && blocks.back().entity == one.entity &&
          blocks.back().is_parametric == one.is_parametric) {
        ++blocks.back().count;
      } else {
        blocks.push_back(one);
        fresh_.reserve({one.dimension, one.entity});
      }
    }
  }

  Entity& entity_of(Key key) {
    const auto [entry, is_new] = position_of_.try_emplace(key, layout_.model.entities.size());
    if (is_new) {
      constexpr double far = std::numeric_limits<double>::infinity();
      layout_.model.entities.push_back({key.first, key.second, {far, far, far, -far, -far, -far}});
    }
    return layout_.model.entities[entry->second];
  }

  void set_physicals(Key key, const std::vector<int>& tags) {
    std::vector<int>& stored = entity_of(key).physicals;
    const auto unsigned_set = [](const std::vector<int>& list) {
      std::set<std::int64_t> set;
      for (const std::int64_t tag : list)
        if (tag != 0) set.insert(std::abs(tag));
      return set;
    };
    if (unsigned_set(stored) != unsigned_set(tags)) stored = tags;
    // meshio refuses a file in which some cells have physical tags and some none. 0 stands for none.
    if (stored.empty() && physicals_.any() && position_of_[key] >= mesh_.model.entities.size()) stored = {0};
  }

  /// In version 4 all cells of an entity are in the same groups, so an entity whose cells differ is split.
  void assign_entities() {
    std::map<std::tuple<int, int, int>, std::pair<int, int>> entity_and_physical;
    std::set<Key> claimed;
    bool overlap = false, split = false, untagged = false;
    for (MshBlock& block : layout_.cell_blocks) {
      const auto [entry, is_new] =
          entity_and_physical.try_emplace({block.dimension, block.entity, block.physical});
      if (is_new) {
        const std::vector<int> tags = physicals_.tags_of(block.physical, block.dimension);
        const bool is_tagged = block.entity != 0 || keeps_tag_0_;
        const bool stays = layout_.is_version_2
                               ? block.entity != 0 || to_.is_same_format
                               : is_tagged && claimed.insert({block.dimension, block.entity}).second;
        entry->second = {stays ? block.entity : fresh_.next(block.dimension), tags.empty() ? 0 : tags[0]};
        set_physicals({block.dimension, entry->second.first}, tags);
        overlap = overlap || tags.size() > 1;
        untagged = untagged || (!stays && !is_tagged && had_entities_);
        split = split || (!stays && is_tagged);
      }
      std::tie(block.entity, block.physical) = entry->second;
    }
    if (overlap && layout_.is_version_2)
      to_.losses.emplace_back("in MSH 2.2, a cell in several groups that have no tags kept its first");
    if (untagged) to_.losses.emplace_back("cells of entity 0 were given an entity with a positive tag");
    if (split) to_.losses.emplace_back("entities whose cells differ in their physical groups were split");

    const auto top = std::ranges::max_element(layout_.cell_blocks, {}, &MshBlock::dimension);
    const Key home =
        top == layout_.cell_blocks.end() ? Key(3, fresh_.next(3)) : Key(top->dimension, top->entity);
    for (MshBlock& block : layout_.node_blocks)
      if (block.dimension < 0) std::tie(block.dimension, block.entity) = home;
  }

  /// Version 2 names the whole entity, and the partition beside it.
  void join_partitioned_entities() {
    for (std::vector<MshBlock>* blocks : {&layout_.cell_blocks, &layout_.node_blocks})
      for (MshBlock& block : *blocks)
        if (const Entity& part = entity_of({block.dimension, block.entity});
            part.is_partitioned && part.parent_dimension == block.dimension)
          block.entity = part.parent_tag;
  }

  /// Gmsh knows an entity only from the model, or from a block of nodes.
  bool needs_model() const {
    if (!to_.is_same_format || !mesh_.model.entities.empty() || physicals_.any() ||
        !layout_.periodic_links.empty())
      return true;
    std::set<Key> with_nodes;
    for (const MshBlock& block : layout_.node_blocks) with_nodes.insert({block.dimension, block.entity});
    return std::ranges::any_of(layout_.cell_blocks, [&](const MshBlock& block) {
      return !with_nodes.contains({block.dimension, block.entity});
    });
  }

  /// Adds the entities that the mesh refers to but the model lacks, each with its box.
  void complete_model() {
    const auto grow = [&](Key key, std::size_t first, std::size_t end, const auto& vertex_of) {
      Entity& entity = entity_of(key);
      if (position_of_[key] < mesh_.model.entities.size()) return;
      std::array<double, 6> box = entity.box;
      for (std::size_t i = first; i < end; ++i)
        for (std::size_t axis = 0; axis < 3; ++axis) {
          const double coordinate = mesh_.coordinates[std::size_t{3} * vertex_of(i) + axis];
          box[axis] = std::min(box[axis], coordinate);
          box[3 + axis] = std::max(box[3 + axis], coordinate);
        }
      entity.box = box;
    };
    const Cells& cells = mesh_.cells;
    for (const MshBlock& block : layout_.node_blocks)
      grow({block.dimension, block.entity}, block.first, block.end(), std::identity());
    for (const MshBlock& block : layout_.cell_blocks)
      grow({block.dimension, block.entity}, cells.extents.start(block.first),
           cells.extents.start(block.end()), [&](std::size_t corner) { return cells.corners[corner]; });
    for (const PeriodicLink* link : layout_.periodic_links)
      for (const int tag : {link->entity, link->master_entity}) entity_of({link->dimension, tag});
    for (Entity& entity : std::span(layout_.model.entities).subspan(mesh_.model.entities.size()))
      if (entity.box[0] > entity.box[3]) entity.box = {};
  }

  const MeshData& mesh_;
  MshLayout& layout_;
  Destination& to_;
  Physicals physicals_;
  bool had_entities_;
  bool keeps_tag_0_;  ///< In version 4 it is an entity's tag like any other. Elsewhere it stands for none.
  FreshTags fresh_;
  std::map<Key, std::size_t> position_of_;
};

}  // namespace

MshLayout lay_out_msh(const MeshData& mesh, Destination& to) {
  MshLayout layout{to.version == "2.2", to.version == "4.2"};
  // Before version 4.2, binary fields name their items by int.
  const auto is_field = [](const Attribute& attribute) { return attribute.role < Role::faces; };
  const bool has_fields = std::ranges::any_of(mesh.vertex_attributes, is_field) ||
                          std::ranges::any_of(mesh.cell_attributes, is_field) ||
                          !mesh.corner_attributes.empty();
  const std::uint64_t limit =
      layout.is_version_2 || (has_fields && to.encoding != Encoding::ascii && !layout.is_version_4_2)
          ? std::numeric_limits<std::int32_t>::max()
          : std::numeric_limits<std::uint64_t>::max();
  layout.node_tags = tags_of(mesh.vertex_attributes, mesh.vertex_count(), limit, layout.dense_node_tags, to);
  layout.cell_tags = tags_of(mesh.cell_attributes, mesh.cells.size(), limit, layout.dense_cell_tags, to);
  Planner(mesh, layout, to).plan();
  to.leave_out_groups(mesh, [](const Group& group) {
    return group.kind != GroupKind::smoothing && (group.tag > 0 || group.cell_count() > 0);
  });
  return layout;
}

std::string msh_quoted(const std::string& name, Destination& to) {
  constexpr std::size_t longest = 127;
  std::string safe = one_line(to.is_same_format ? name : name.substr(0, longest));
  std::ranges::replace(safe, '"', '\'');
  if (safe.ends_with('\\') && !to.is_same_format) safe.back() = '/';  // meshio would take it as an escape
  if (safe != name)
    to.losses.push_back(fmt::format("to fit MSH, the name {} became {}", quote(name), quote(safe)));
  return '"' + safe + '"';
}

}  // namespace weft::io
