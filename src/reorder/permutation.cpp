#include <string>

#include "reorder/make_permutation.hpp"
#include "topology/check_ids.hpp"
#include "topology/integer_rows.hpp"

namespace weft {
namespace detail {

template <class Exec>
Permutation<typename Exec::Space> with_inverse(const Exec& exec, Buffer<Index> old_of_new) {
  Buffer<Index> new_of_old(exec, old_of_new.size(), Lifetime::result);
  // A GPU scatters faster into memory that is already in its cache.
  if (std::is_same_v<Exec, Cuda>)
    for_each(exec, new_of_old.size(), [to = new_of_old.data()] WEFT_BACKEND(std::size_t i) { to[i] = 0; });
  for_each(exec, old_of_new.size(),
           [from = old_of_new.data(), to = new_of_old.data()]
           WEFT_BACKEND(std::size_t i) { to[from[i]] = i; });
  return {std::move(new_of_old), std::move(old_of_new)};
}

template <class Exec>
Permutation<typename Exec::Space> check_permutation(const Exec& exec, const IntegerRows& old_of_new) {
  const std::size_t size = size_of(old_of_new);
  require_at_most("items in a permutation", size, max_count);
  check_ids(exec, old_of_new, size, "in a permutation, entry", "is", "entries");
  const auto made = with_inverse(exec, pack(exec, old_of_new, Lifetime::result));
  const auto above_repeat = [from = made.old_of_new().data(), back = made.new_of_old().data()]
      WEFT_BACKEND(std::size_t i) -> Index { return back[from[i]] == i ? 0 : from[i] + 1; };
  if (const Index above = reduce(exec, size, Index{0}, above_repeat, Greatest{}); above != 0)
    throw ArgumentError("in a permutation, " + std::to_string(above - 1) + " appears twice");
  return made;
}

template Permutation<Backend::Space> with_inverse(const Backend&, Buffer<Index>);
template Permutation<Backend::Space> check_permutation(const Backend&, const IntegerRows&);

}  // namespace detail

template <class Exec>
Permutation<typename Exec::Space> compose(const Exec& exec, const Permutation<typename Exec::Space>& first,
                                          const Permutation<typename Exec::Space>& second) {
  detail::require_size("compose: items in the second permutation", second.size(), first.size());
  const auto both = [a = first.old_of_new().data(), b = second.old_of_new().data()]
      WEFT_BACKEND(std::size_t i) { return a[b[i]]; };
  return detail::with_inverse(exec,
                              detail::tabulate<Index>(exec, first.size(), both, detail::Lifetime::result));
}

template Permutation<detail::Backend::Space> compose(const detail::Backend&,
                                                     const Permutation<detail::Backend::Space>&,
                                                     const Permutation<detail::Backend::Space>&);

}  // namespace weft
