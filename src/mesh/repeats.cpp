#include "mesh/repeats.hpp"

#include <utility>
#include <weft/mesh/mesh.hpp>

#include "mesh/buckets.hpp"
#include "mesh/memberships.hpp"
#include "mesh/mix.hpp"

namespace weft::detail {

HostVector<Index> first_copies(const Cpu& cpu, const MeshData& mesh, const Cells& cells) {
  using Hashed = std::pair<std::uint64_t, Index>;
  HostVector<Index> firsts(cells.size());
  std::iota(firsts.begin(), firsts.end(), 0);
  const auto list = [&](const auto& put) {
    for (const CellBlock& block : cells.blocks) {
      if (dimension_of(block.type) < 3 && mesh.origin.format != Format::msh) continue;
      for (std::size_t c = block.first; c < block.end(); ++c) {
        if (cells[c].empty() || cells[c][0] >= mesh.vertex_count()) continue;
        put(cells[c][0], [&] {
          auto hash = static_cast<std::uint64_t>(block.type);
          for (const Index v : cells[c]) hash = mix(hash) + v;
          return Hashed(hash, c);
        });
      }
    }
  };
  for_each_bucket<Hashed>(cpu, mesh.vertex_count(), list, [&](std::span<Hashed> bucket) {
    for_each_run(
        bucket, [](const Hashed& cell) { return cell.first; },
        [&](std::span<Hashed> alike) {
          for (const Hashed& later : alike.subspan(1))
            if (std::ranges::equal(cells[later.second], cells[alike[0].second]))
              firsts[later.second] = alike[0].second;
        });
  });
  return firsts;
}

bool has_repeats(std::span<const Index> firsts) {
  for (std::size_t c = 0; c < firsts.size(); ++c)
    if (firsts[c] != c) return true;
  return false;
}

void give_groups_to_first_copies(MeshData& mesh, std::span<const Index> firsts) {
  for (Group& group : mesh.groups) {
    std::vector<Index> members;
    for (const CellRun& run : group.runs)
      members.insert(members.end(), firsts.data() + run.first, firsts.data() + run.end());
    set_cells(group, std::move(members));
  }
}

std::optional<Cells> faces_without_repeats(const Cpu& cpu, const MeshData& mesh, const Cells& faces) {
  if (mesh.origin.format != Format::msh) return std::nullopt;
  const HostVector<Index> firsts = first_copies(cpu, mesh, faces);
  if (!has_repeats(firsts)) return std::nullopt;
  Cells once;
  for (std::size_t f = 0; f < faces.size(); ++f)
    if (firsts[f] == f) once.add(faces.type(f), faces[f]);
  return once;
}

}  // namespace weft::detail
