#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/msh/reading.hpp"

namespace weft::io {
namespace {

/// Elements differ in length, so the section is first read as plain integers, or in binary used as it is.
class ElementList {
 public:
  ElementList(MshReading& file, std::size_t count)
      : file_(file), in_(file.in), start_(in_.text().position()) {
    if (in_.is_text()) {
      const char* stop = start_ + std::min(in_.rest().find('$'), in_.rest().size());
      numbers_ = std::get<HostVector<std::int32_t>>(in_.array(ScalarType::int32, in_.words_before(stop)));
    }
    bytes_ = in_.is_text() ? reinterpret_cast<const char*>(numbers_.data()) : start_;
    size_ = in_.is_text() ? numbers_.size() : in_.rest().size() / 4;
    find_runs(count);
  }

  void read() {
    const TagIndex& nodes = file_.nodes();
    Cells& cells = file_.mesh.cells;
    for (const Run& run : runs_) cells.close_cells(run.type->type, run.count, run.type->nodes);
    if (cells.extents.total() > max_count)
      in_.fail(fmt::format("more corners than the limit of {}", max_count));
    cells.corners.resize(cells.extents.total());
    in_.cpu().for_ranges(runs_.size(), 1 + runs_.size() / 256, [&](std::size_t begin, std::size_t end) {
      for (const Run& run : std::span(runs_).subspan(begin, end - begin)) read_run(run, nodes);
    });
    for (const Run& run : runs_) {
      if (run.physical != 0)
        file_.physical_group(dimension_of(run.type->type), run.physical).add(run.cell, run.count);
      if (run.labels > 2) keep_partitions(run);
    }
    if (!partitions_.row_of.empty()) file_.mesh.cell_attributes.push_back(std::move(partitions_));
  }

 private:
  /// Elements of one type and physical group, equally far apart.
  struct Run {
    const MshType* type;
    std::size_t labels;  ///< How many of what the format calls tags each has.
    int physical;
    std::size_t cell, count;
    std::size_t tag_at, labels_at, stride;
  };

  std::int32_t at(std::size_t position) const {
    return load_number<std::int32_t>(bytes_ + 4 * position, in_.encoding() == Encoding::binary_big_endian);
  }
  [[noreturn]] void fail(std::size_t position, const std::string& complaint) const {
    in_.fail_in_array(start_, position, 4, fmt::format("{} {}", at(position), complaint));
  }
  void require(std::size_t end, std::size_t left) const {
    if (end > size_)
      in_.fail_in_array(
          start_, size_, 4,
          fmt::format("unexpected end of {}, with {} elements to come",
                      in_.is_text() && in_.rest().contains('$') ? "the section" : "file", left));
  }

  /// Text has "tag type labels" before each element. Binary has "type count labels" before several, then
  /// "tag".
  void find_runs(std::size_t count) {
    const bool is_text = in_.is_text();
    std::size_t position = 0, cell = file_.cell_tags.size() - count;
    while (count > 0) {
      require(position + 3, count);
      const std::size_t type_at = position + (is_text ? 1 : 0);
      const MshType* type = !runs_.empty() && runs_.back().type->number == at(type_at)
                                ? runs_.back().type
                                : find_msh_type(at(type_at));
      if (type == nullptr) fail(type_at, "is not an element type that Weft knows");
      if (at(position + 2) < 0) fail(position + 2, "is not a count of tags");
      const std::size_t labels = at(position + 2), together = is_text ? 1 : at(position + 1);
      if (together > count) fail(position + 1, "is more elements than the section has left");
      const std::size_t tag_offset = is_text ? 0 : 3, length = (is_text ? 3 : 1) + labels + type->nodes;
      position += tag_offset;
      require(position + together * length, count);
      for (std::size_t k = 0; k < together; ++k, position += length) {
        const std::size_t labels_at = position + (is_text ? 3 : 1);
        add({type, labels, labels > 0 ? at(labels_at) : 0, cell++, 1, position, labels_at, 0});
      }
      count -= together;
    }
    if (is_text && position < size_) fail(position, "comes after all the elements that the section declares");
    if (!is_text) in_.text().move_to(start_ + 4 * position);
  }

  void add(const Run& one) {
    constexpr std::size_t longest = 8192;  // so that threads can share them
    if (!runs_.empty()) {
      Run& run = runs_.back();
      if (run.count == 1) run.stride = one.tag_at - run.tag_at;
      if (run.type == one.type && run.labels == one.labels && run.physical == one.physical &&
          run.count < longest && one.tag_at == run.tag_at + run.count * run.stride) {
        ++run.count;
        return;
      }
    }
    runs_.push_back(one);
  }

  void read_run(const Run& run, const TagIndex& nodes) const {
    const std::vector<Index>& places = run.type->places();
    Index* corners = &file_.mesh.cells.corners[file_.mesh.cells.extents.start(run.cell)];
    for (std::size_t k = 0; k < run.count; ++k, corners += places.size()) {
      std::size_t position = run.labels_at + k * run.stride;
      file_.cell_tags[run.cell + k] = static_cast<std::uint32_t>(at(run.tag_at + k * run.stride));
      file_.cell_entities[run.cell + k] = run.labels > 1 ? at(position + 1) : 0;
      position += run.labels;
      for (const Index place : places) {
        corners[place] = nodes.find(at(position));
        if (corners[place] == no_row) fail(position, unknown_node);
        ++position;
      }
    }
  }

  void keep_partitions(const Run& run) {
    auto& values = std::get<HostVector<std::int32_t>>(partitions_.values);
    partitions_.is_list = true;
    partitions_.row_of.resize(run.cell, no_row);
    for (std::size_t k = 0; k < run.count; ++k) {
      for (std::size_t label = 2; label < run.labels; ++label)
        values.push_back(at(run.labels_at + k * run.stride + label));
      partitions_.row_of.push_back(partitions_.rows.size());
      partitions_.rows.add(run.labels - 2);
    }
  }

  MshReading& file_;
  NumberReader& in_;
  const char* start_;
  HostVector<std::int32_t> numbers_;
  const char* bytes_;
  std::size_t size_;
  std::vector<Run> runs_;
  Attribute partitions_{"gmsh:partitions", HostVector<std::int32_t>(), 1, Role::partitions};
};

}  // namespace

void read_msh2_nodes(MshReading& file, bool parametric) {
  const std::uint64_t count = file.count_line();
  const std::size_t first = file.add_nodes(count);
  const auto read_node = [&](auto& in, std::size_t node) {
    file.node_tags[node] = take<std::uint32_t>(in);
    for (int axis = 0; axis < 3; ++axis) file.mesh.coordinates[3 * node + axis] = take_coordinate(in);
  };
  if (!parametric)
    return file.in.records(count, {4, 28}, [&](auto& in, std::size_t i) { read_node(in, first + i); });
  file.node_entities.resize(2 * first, 0);
  file.parameter_rows.add(first - file.parameter_rows.size(), 0);
  for (std::size_t node = first; node < first + count; ++node) {
    file.in.records(1, {4, 28}, [&](auto& in, std::size_t) { read_node(in, node); });
    const int dimension = file.dimension();
    file.node_entities.insert(file.node_entities.end(), {dimension, file.in.one<std::int32_t>()});
    for (int k = 0; k < dimension % 3; ++k) file.parameters.push_back(file.in.one<double>());
    file.parameter_rows.add(dimension % 3);
  }
}

void read_msh2_elements(MshReading& file) {
  const std::uint64_t count = file.count_line();
  file.add_cells(count);
  ElementList(file, count).read();
}

void read_msh2_periodic(MshReading& file) {
  const Encoding encoding = file.in.encoding();
  file.in.set_encoding(Encoding::ascii);  // also in binary files
  Scanner& text = file.in.text();
  for (std::uint64_t left = file.size(); left > 0; --left) {
    PeriodicLink link{file.dimension(), take<int>(text), take<int>(text)};
    if (text.peek() == "Affine") {
      text.word();
      while (link.affine.size() < 16) link.affine.push_back(take<double>(text));
    }
    link.pairs = file.periodic_pairs();
    file.mesh.periodic_links.push_back(std::move(link));
  }
  file.in.set_encoding(encoding);
}

}  // namespace weft::io
