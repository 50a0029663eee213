#include <fmt/core.h>

#include <algorithm>

#include "io/formats.hpp"
#include "io/msh/layout.hpp"
#include "io/number_writer.hpp"

namespace weft::io {
namespace {

using Size = std::uint64_t;

/// Calls `visit(block, first, last)` for the part of each block that lies in a range of items.
template <class Visit>
void for_blocks_in(const std::vector<MshBlock>& blocks, std::size_t begin, std::size_t end,
                   const Visit& visit) {
  for (auto block = std::ranges::upper_bound(blocks, begin, {}, &MshBlock::end);
       block != blocks.end() && block->first < end; ++block)
    visit(*block, std::max(begin, block->first), std::min(end, block->end()));
}

template <class Sink, class List>
void put_list(Sink& out, const List& list) {
  out.put(Size{list.size()});
  for (const auto number : list) out.put(number);
}

class MshWriter {
 public:
  MshWriter(const MeshData& mesh, Destination& to)
      : mesh_(mesh),
        to_(to),
        layout_(lay_out_msh(mesh, to)),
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
    }
    write_periodic();
    write_ghosts();
    write_notes();
    write_msh_fields(mesh_, layout_, to_);
  }

 private:
  bool is_text() const { return to_.encoding == Encoding::ascii; }
  void open(std::string_view name) { to_.writer.text(fmt::format("${}\n", name)); }
  void close(std::string_view name) {
    to_.writer.text(fmt::format("{}$End{}\n", is_text() ? "" : "\n", name));
  }

  void write_format() {
    to_.writer.text(
        fmt::format("$MeshFormat\n{} {} 8\n", layout_.is_version_2 ? "2.2" : "4.1", is_text() ? 0 : 1));
    if (!is_text()) write_few(to_, [](auto& out) { out.put(1); });
    close("MeshFormat");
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
    open(name);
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
          out.end_line();
        }
    });
    close(name);
  }

  void write_totals(const std::vector<MshBlock>& blocks, std::size_t items, const MshTags& tags) {
    write_few(to_, [&](auto& out) {
      out.put(Size{blocks.size()}, Size{items}, tags.lowest, tags.highest), out.end_line();
    });
  }

  template <class Sink>
  void put_position(Sink& out, std::size_t vertex) const {
    for (std::size_t axis = 0; axis < 3; ++axis) out.put(mesh_.coordinates[3 * vertex + axis]);
  }

  /// A block has all its tags and then all its positions, so each vertex counts as two records.
  void write_nodes() {
    open("Nodes");
    write_totals(layout_.node_blocks, mesh_.vertex_count(), layout_.node_tags);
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
    close("Nodes");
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
    open("Elements");
    write_totals(layout_.cell_blocks, mesh_.cells.size(), layout_.cell_tags);
    write_cells<Size>([](auto& out, const MshBlock& block, std::size_t cell, Size tag) {
      if (cell == block.first)
        out.put(block.dimension, block.entity, block.type->number, Size{block.count}), out.end_line();
      out.put(tag);
    });
    close("Elements");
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
    close(name);
  }

  void write_old_elements() {
    const Attribute* partitions = find(mesh_.cell_attributes, Role::partitions);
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
    close("Elements");
  }

  void write_periodic() {
    if (layout_.periodic_links.empty()) return;
    const Encoding encoding = to_.encoding;
    if (layout_.is_version_2) to_.encoding = Encoding::ascii;  // also in binary files
    open("Periodic");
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
    close("Periodic");
    to_.encoding = encoding;
  }

  void write_ghosts() {
    const Attribute* ghosts = find(mesh_.cell_attributes, Role::ghosts);
    if (ghosts == nullptr || layout_.is_version_2) return;
    std::vector<std::size_t> cells;
    for (std::size_t cell = 0; cell < mesh_.cells.size(); ++cell)
      if (ghosts->length(cell) > 0) cells.push_back(cell);
    open("GhostElements");
    write_few(to_, [&](auto& out) {
      out.put(Size{cells.size()}), out.end_line();
      for (const std::size_t cell : cells) {
        const auto partitions = ghosts->numbers<std::int32_t>(cell);
        out.put(layout_.cell_tags[cell], partitions[0]), put_list(out, partitions.subspan(1)), out.end_line();
      }
    });
    close("GhostElements");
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
  const Attribute* parameters_;
};

}  // namespace

void write_msh(const MeshData& mesh, Destination& to) {
  MshWriter(mesh, to).write();
  to.leave_out_tables(mesh);
  to.leave_out_links();
}

}  // namespace weft::io
