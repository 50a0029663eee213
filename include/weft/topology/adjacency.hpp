#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <weft/topology/connectivity.hpp>

namespace weft {

/// A list of numbers for each vertex, in host memory and compressed sparse rows. Immutable, and cheap to
/// copy. Its spans live as long as a copy of it does.
class Adjacency {
 public:
  Adjacency() = default;
  /// Adopts the rows. For the library's own use.
  Adjacency(detail::Buffer<Index> offsets, detail::Buffer<Index> entries);

  std::size_t size() const { return offsets_.empty() ? 0 : offsets_.size() - 1; }
  /// Where each row starts in `entries()`, and then the total.
  std::span<const Index> offsets() const { return offsets_; }
  std::span<const Index> entries() const { return entries_; }
  std::span<const Index> operator[](std::size_t v) const {
    return {entries_.data() + offsets_[v], entries_.data() + offsets_[v + 1]};
  }

 private:
  std::span<const Index> offsets_;
  std::span<const Index> entries_;
  std::shared_ptr<const void> memory_;
};

/// The cells at each vertex, ascending. A cell is listed once for each of its corners there.
Adjacency vertex_cells(const Cpu& cpu, const Connectivity<Host>& cells);

}  // namespace weft
