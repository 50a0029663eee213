#include "ops/smooth_star.hpp"

#include "exec/backend.hpp"

namespace weft::detail {

template <class Exec, class T>
void smooth_stars(const Exec& exec, std::size_t count, const Index* starts, Wedge<T>* wedges,
                  const NormalSum* terms, T least_cosine) {
  for_each(exec, count, [=] WEFT_BACKEND(std::size_t i) {
    const Index first = starts[i];
    WedgeStar<T, false>{wedges + first, starts[i + 1] - first}.smooth(
        least_cosine, [&](Index j) { return terms[first + j]; });
  });
}

template void smooth_stars(const Backend&, std::size_t, const Index*, Wedge<float>*, const NormalSum*, float);
template void smooth_stars(const Backend&, std::size_t, const Index*, Wedge<double>*, const NormalSum*,
                           double);

}  // namespace weft::detail
