#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "io/formats.hpp"
#include "io/msh/embedded.hpp"
#include "io/msh/writing.hpp"

namespace weft::io {
namespace {

using Size = MshSize;

/// Calls `visit(block, first, last)` for the part of each block that lies in a range of items.
template <class Visit>
void for_blocks_in(const std::vector<MshBlock>& blocks, std::size_t begin, std::size_t end,
                   const Visit& visit) {
  for (auto block = std::ranges::upper_bound(blocks, begin, {}, &MshBlock::end);
       block != blocks.end() && block->first < end; ++block)
    visit(*block, std::max(begin, block->first), std::min(end, block->end()));
}

class MshWriter {
 public:
  MshWriter(const MeshData& mesh, Destination& to)
      : mesh_(mesh),
        to_(to),
        layout_(lay_out_msh(mesh, to)),
        embeddings_(mesh),
        parameters_(find(mesh.vertex_attributes, Role::parametric)) {}

  void write() {
    to_.writer.expect((layout_.is_version_2 ? 1 : 2) * mesh_.vertex_count() + mesh_.cells.size());
    write_format();
    write_names();
    if (layout_.is_version_2) {
      write_old_nodes();
      write_old_elements();
    } else {
      write_entities(false);
      write_entities(true);
      write_nodes();
      write_elements();
      write_msh_polytopes(mesh_, layout_, to_);
    }
    write_periodic();
    write_msh_ghosts(mesh_, layout_, to_);
    write_tables();
    write_notes();
    write_msh_fields(mesh_, layout_, to_);
  }

 private:
  bool is_text() const { return to_.encoding == Encoding::ascii; }

  void write_format() {
    to_.writer.text(fmt::format("$MeshFormat\n{} {} 8\n",
                                layout_.is_version_2 || layout_.is_version_4_2 ? to_.version : "4.1",
                                is_text() ? 0 : 1));
    if (!is_text()) write_few(to_, [](auto& out) { out.put(1); });
    close_section(to_, "MeshFormat");
  }

  void write_names() {
    if (layout_.names.empty()) return;
    std::string text = fmt::format("$PhysicalNames\n{}\n", layout_.names.size());
    for (const auto& [dimension, tag, name] : layout_.names)
      text += fmt::format("{} {} {}\n", dimension, tag, msh_quoted(name, to_));
    to_.writer.text(text + "$EndPhysicalNames\n");
  }

  void write_entities(bool partitioned) {
    const GmshModel& model = layout_.model;
    std::array<std::vector<const Entity*>, 4> listed;
    for (const Entity& entity : model.entities)
      if (entity.is_partitioned == partitioned) listed.at(entity.dimension).push_back(&entity);
    if (partitioned ? std::ranges::all_of(listed, [](const auto& list) { return list.empty(); })
                    : model.entities.empty())
      return;
    const char* name = partitioned ? "PartitionedEntities" : "Entities";
    open_section(to_, name);
    write_few(to_, [&](auto& out) {
      if (partitioned) {
        out.put(Size{model.partition_count}), out.end_line();
        out.put(Size{model.ghost_entities.size()}), out.end_line();
        for (const auto& [tag, partition] : model.ghost_entities) out.put(tag, partition), out.end_line();
      }
      for (const auto& list : listed) out.put(Size{list.size()});
      out.end_line();
      for (const auto& list : listed)
        for (const Entity* entity : list) {
          out.put(entity->tag);
          if (partitioned)
            out.put(entity->parent_dimension, entity->parent_tag), put_list(out, entity->partitions);
          for (const double bound : std::span(entity->box).first(entity->dimension == 0 ? 3 : 6))
            out.put(bound);
          put_list(out, entity->physicals);
          if (entity->dimension > 0) put_list(out, entity->boundary);
          if (entity->dimension > 0 && layout_.is_version_4_2) {
            const auto guests = embeddings_.in(*entity);
            out.put(Size{guests.size()});
            for (const Embedding& guest : guests) out.put(guest[2], guest[3]);
          }
          out.end_line();
        }
    });
    close_section(to_, name);
  }

  template <class Sink>
  void put_position(Sink& out, std::size_t vertex) const {
    for (std::size_t axis = 0; axis < 3; ++axis) out.put(mesh_.coordinates[3 * vertex + axis]);
  }

  /// A block has all its tags and then all its positions, so each vertex counts as two records.
  void write_nodes() {
    open_section(to_, "Nodes");
    write_totals(to_, layout_.node_blocks.size(), mesh_.vertex_count(), layout_.node_tags.range);
    write_ranges(to_, 2 * mesh_.vertex_count(), [&](auto& out, std::size_t begin, std::size_t end) {
      for_blocks_in(layout_.node_blocks, begin / 2, (end + 1) / 2,
                    [&](const MshBlock& block, std::size_t, std::size_t) {
                      for (std::size_t record = std::max(begin, 2 * block.first);
                           record < std::min(end, 2 * block.end()); ++record) {
                        if (record == 2 * block.first)
                          out.put(block.dimension, block.entity, block.is_parametric ? 1 : 0,
                                  Size{block.count}),
                              out.end_line();
                        if (record - block.first < block.end()) {
                          out.put(layout_.node_tags[record - block.first]);
                        } else {
                          put_position(out, record - block.end());
                          for (int k = 0; block.is_parametric && k < block.dimension; ++k)
                            out.put(parameters_->get(record - block.end(), k));
                        }
                        out.end_line();
                      }
                    });
    });
    close_section(to_, "Nodes");
  }

  /// Calls `put_head(out, block, cell, tag)`, and then puts the cell's nodes as `Tag`.
  template <class Tag, class PutHead>
  void write_cells(const PutHead& put_head) {
    write_ranges(to_, mesh_.cells.size(), [&](auto& out, std::size_t begin, std::size_t end) {
      for_blocks_in(
          layout_.cell_blocks, begin, end, [&](const MshBlock& block, std::size_t first, std::size_t last) {
            const std::span<const Index> places = block.type->places();
            const MshTags tags = layout_.node_tags, cell_tags = layout_.cell_tags;
            const MshBlock own = block;  // copies stay in registers, where the output cannot alias them
            const Index* corners = &mesh_.cells.corners[mesh_.cells.extents.start(first)];
            for (std::size_t cell = first; cell < last; ++cell, corners += places.size()) {
              put_head(out, own, cell, cell_tags[cell]);
              out.put_each(places, [=](Index place) { return static_cast<Tag>(tags[corners[place]]); });
              out.end_line();
            }
          });
    });
  }

  void write_elements() {
    open_section(to_, "Elements");
    write_cell_totals(to_, layout_.cell_blocks, layout_);
    write_cells<Size>([](auto& out, const MshBlock& block, std::size_t cell, Size tag) {
      if (cell == block.first)
        out.put(block.dimension, block.entity, block.type->number, Size{block.count}), out.end_line();
      out.put(tag);
    });
    close_section(to_, "Elements");
  }

  void write_old_nodes() {
    const char* name = parameters_ == nullptr ? "Nodes" : "ParametricNodes";
    to_.writer.text(fmt::format("${}\n{}\n", name, mesh_.vertex_count()));
    write_ranges(to_, mesh_.vertex_count(), [&](auto& out, std::size_t begin, std::size_t end) {
      for_blocks_in(layout_.node_blocks, begin, end,
                    [&](const MshBlock& block, std::size_t first, std::size_t last) {
                      for (std::size_t vertex = first; vertex < last; ++vertex) {
                        out.put(static_cast<int>(layout_.node_tags[vertex]));
                        put_position(out, vertex);
                        if (parameters_ != nullptr) out.put(block.dimension, block.entity);
                        for (int k = 0; parameters_ != nullptr && k < block.dimension % 3; ++k)
                          out.put(parameters_->get(vertex, k));
                        out.end_line();
                      }
                    });
    });
    close_section(to_, name);
  }

  void write_old_elements() {
    const Attribute* partitions = find(mesh_.cell_attributes, Role::partitions);
    const std::optional<Attribute> derived = partitions == nullptr ? partition_labels(mesh_) : std::nullopt;
    if (derived) partitions = &*derived;
    to_.writer.text(fmt::format("$Elements\n{}\n", mesh_.cells.size()));
    write_cells<int>([partitions](auto& out, const MshBlock& block, std::size_t cell, Size wide_tag) {
      const auto more =
          partitions == nullptr ? std::span<const std::int32_t>() : partitions->numbers<std::int32_t>(cell);
      const int tag = static_cast<int>(wide_tag), labels = 2 + static_cast<int>(more.size());
      if (out.is_text)
        out.put(tag, block.type->number, labels);
      else if (partitions != nullptr || cell == block.first)
        out.put(block.type->number, partitions != nullptr ? 1 : static_cast<int>(block.count), labels, tag);
      else
        out.put(tag);
      out.put(block.physical, block.entity);
      out.put_each(more);
    });
    close_section(to_, "Elements");
  }

  void write_periodic() {
    if (layout_.periodic_links.empty()) return;
    const Encoding encoding = to_.encoding;
    if (layout_.is_version_2) to_.encoding = Encoding::ascii;  // also in binary files
    open_section(to_, "Periodic");
    write_few(to_, [&](auto& out) {
      out.put(Size{layout_.periodic_links.size()}), out.end_line();
      for (const PeriodicLink* link : layout_.periodic_links) {
        out.put(link->dimension, link->entity, link->master_entity), out.end_line();
        if (!layout_.is_version_2) {
          put_list(out, link->affine), out.end_line();
        } else if (link->affine.size() == 16) {
          out.word("Affine");
          for (const double entry : link->affine) out.put(entry);
          out.end_line();
        }
        out.put(Size{link->pairs.size() / 2}), out.end_line();
        for (std::size_t k = 0; k < link->pairs.size(); k += 2)
          out.put(layout_.node_tags[link->pairs[k]], layout_.node_tags[link->pairs[k + 1]]), out.end_line();
      }
    });
    close_section(to_, "Periodic");
    to_.encoding = encoding;
  }

  void write_tables() {
    std::set<const Table*> written;
    for (const Table& table : mesh_.tables)
      if (!layout_.is_version_2 && (write_msh_edges_or_faces(mesh_, table, layout_, to_) ||
                                    write_msh_overlaps(mesh_, table, layout_, to_)))
        written.insert(&table);
    if (layout_.is_version_4_2) written.insert(embeddings_.table());
    to_.leave_out_tables(mesh_, [&](const Table& table) { return written.contains(&table); });
  }

  void write_notes() {
    std::string comments = comment_lines(mesh_, "");
    for (std::size_t at = 0; (at = comments.find("$End", at)) != std::string::npos;) comments[at] = '_';
    if (!comments.empty()) to_.writer.text("$Comments\n" + comments + "$EndComments\n");
    for (const Note& note : mesh_.notes) {
      if (note.kind != Note::Kind::msh_section) continue;
      const std::string name = note.text.substr(0, note.text.find('\n'));
      if (name == "Parametrizations" && (to_.encoding != mesh_.origin.encoding || layout_.is_version_2))
        to_.losses.emplace_back(
            "the section 'Parametrizations' is kept only in its own version and encoding");
      else
        to_.writer.text(fmt::format("${}\n$End{}\n", note.text, name));
    }
  }

  const MeshData& mesh_;
  Destination& to_;
  const MshLayout layout_;
  const Embeddings embeddings_;
  const Attribute* parameters_;
};

}  // namespace

void write_totals(Destination& to, std::size_t blocks, std::size_t items, TagRange tags) {
  write_few(
      to, [&](auto& out) { out.put(Size{blocks}, Size{items}, tags.lowest, tags.highest), out.end_line(); });
}

void write_cell_totals(Destination& to, const std::vector<MshBlock>& blocks, const MshLayout& layout) {
  std::size_t cells = 0;
  for (const MshBlock& block : blocks) cells += block.count;
  if (layout.polytope_blocks.empty()) return write_totals(to, blocks.size(), cells, layout.cell_tags.range);
  TagRange range;
  for (const MshBlock& block : blocks)
    for (std::size_t cell = block.first; cell < block.end(); ++cell) range.add(layout.cell_tags[cell]);
  write_totals(to, blocks.size(), cells, range);
}

void write_msh(const MeshData& mesh, Destination& to) {
  MshWriter(mesh, to).write();
  to.leave_out_links();
}

}  // namespace weft::io
