#pragma once

#include <cstdint>
#include <span>
#include <weft/core/config.hpp>
#include <weft/mesh/host_vector.hpp>

namespace weft::io {

/// Numbers positions in order of first appearance. They are compared by value, so -0 is 0.
class Welder {
 public:
  /// Positions, with the part of the work that any thread can do.
  struct Batch {
    HostVector<double> coordinates;
    HostVector<std::uint32_t> hashes;

    void hash();
  };

  /// Adds to `coordinates` the positions that are new.
  Welder(HostVector<double>& coordinates, std::size_t expected_vertices);

  /// Appends the vertex of each position.
  void weld(const Batch& batch, HostVector<Index>& vertices);

 private:
  struct Slot {
    std::uint32_t hash;
    Index vertex;
  };

  void resize(std::size_t vertices);

  HostVector<double>& coordinates_;
  HostVector<Slot> slots_;
};

}  // namespace weft::io
