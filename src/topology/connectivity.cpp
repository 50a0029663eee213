#include "topology/check_ids.hpp"
#include "topology/integer_rows.hpp"

namespace weft::detail {
namespace {

/// `owner` keeps the memory of the rows alive, if the caller does not.
Connectivity<Backend::Space> packed_cells(const Backend& exec, const IntegerRows& ids,
                                          const IntegerRows& offsets, std::size_t vertex_count,
                                          const std::shared_ptr<const void>& owner) {
  const auto copies = std::make_shared<std::pair<std::vector<Buffer<Index>>, std::shared_ptr<const void>>>();
  copies->second = owner;
  const auto packed = [&](const IntegerRows& rows) -> const Index* {
    const Index* direct = packed_already(rows);
    if (direct != nullptr && !rows.is_temporary) return direct;
    return copies->first.emplace_back(pack(exec, rows, Lifetime::result)).data();
  };
  CellList list{packed(ids), nullptr, ids.width, size_of(ids), size_of(ids) * ids.width, vertex_count};
  if (!offsets.parts.empty()) {
    list.offsets = packed(offsets);
    list.arity = 0;
    list.size = greater<std::size_t>(size_of(offsets), 1) - 1;
  }
  return {list, copies};
}

}  // namespace

template <class Exec>
Connectivity<typename Exec::Space> check_cells(const Exec& exec, const IntegerRows& ids,
                                               const IntegerRows& offsets, std::size_t vertex_count) {
  require_at_most("vertices", vertex_count, max_count);
  require_at_most("corners", size_of(ids) * ids.width, max_count);
  for (const Integers& part : offsets.parts) {
    require_at_most("offsets", size_of(offsets), max_count);
    check_offsets(exec, part, size_of(ids));
  }
  check_ids(exec, ids, vertex_count, offsets.parts.empty() ? "cell" : "corner");
  return packed_cells(exec, ids, offsets, vertex_count, nullptr);
}

template <class Exec>
Connectivity<typename Exec::Space> cells_of_faces(const Exec& exec,
                                                  const Faces<typename Exec::Space>& faces) {
  const FaceList& list = faces.list();
  return packed_cells(exec, rows_of(list), list.arity == 0 ? IntegerRows{{list.offsets}, 1} : IntegerRows{},
                      list.vertex_count, std::make_shared<Faces<typename Exec::Space>>(faces));
}

template Connectivity<Backend::Space> check_cells(const Backend&, const IntegerRows&, const IntegerRows&,
                                                  std::size_t);
template Connectivity<Backend::Space> cells_of_faces(const Backend&, const Faces<Backend::Space>&);

}  // namespace weft::detail
