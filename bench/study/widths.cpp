// Translation of items with 1 to 16 components, in arrays that all store the same bytes.

#include "backend.hpp"

namespace {

template <class T>
Trial translation(const Exec& exec, Scalars<T>& memory, const Row& row,
                  const std::vector<std::size_t>& offsets, const std::function<void()>& run) {
  return {row, run, [&exec, &memory, offsets, width = row.width](const std::function<void()>& once) {
            fill<T>(exec, memory.data(), memory.size(), 100);
            once();
            const std::vector<T> found = values_at(exec, memory.data(), offsets);
            for (std::size_t k = 0; k < found.size(); ++k)
              if (found[k] != 101 + k % width) return false;
            return true;
          }};
}

template <class T, int N, class L>
struct PlainTranslation {
  PlainArray<T, N, L> items;
  weft::Vec<T, N> offset;
  WEFT_HD void operator()(int i) const { items.add(i, offset); }
};

template <int N, class L, class T>
void add_layout(const Exec& exec, Scalars<T>& memory, std::vector<Trial>& trials) {
  const std::size_t count = memory.size() / weft::storage_size(L{}, {32, N}) * 32;
  const weft::View<T, N, L, Space> items(memory.data(), count);
  weft::Vec<T, N> offset{};
  for (int c = 0; c < N; ++c) offset[c] = c + 1;
  Row row{"widths",       "translate", "weft", name_of(L{}),
          scalar_name<T>, count,       N,      2.0 * sizeof(T) * weft::storage_size(L{}, {count, N})};
  const std::vector<std::size_t> offsets = sample_offsets<L>({count, N});
  trials.push_back(translation(exec, memory, row, offsets, [=] { weft::translate(exec, items, offset); }));
  row.code = "plain";
  trials.push_back(translation(exec, memory, row, offsets, [=] {
    plain_for(exec, count, PlainTranslation<T, N, L>{plain(items), offset});
  }));
}

template <int N, class T>
void add_width(const Exec& exec, Scalars<T>& memory, std::vector<Trial>& trials) {
  add_layout<N, weft::SoA>(exec, memory, trials);
  add_layout<N, weft::AoS>(exec, memory, trials);
  add_layout<N, weft::AlignedAoS>(exec, memory, trials);
  add_layout<N, weft::PaddedAoS<2>>(exec, memory, trials);
  add_layout<N, weft::PaddedAoS<4>>(exec, memory, trials);
  add_layout<N, weft::AoSoA<32>>(exec, memory, trials);
  if constexpr (N < 16) add_width<N + 1>(exec, memory, trials);
}

template <class T>
std::vector<Row> sweep(const Exec& exec, const Settings& settings) {
  Scalars<T> memory(exec, streamed_bytes(exec, settings) / sizeof(T));
  std::vector<Trial> trials;
  add_width<1>(exec, memory, trials);
  return measure(exec, settings, trials);
}

}  // namespace

std::vector<Row> study_widths(const Exec& exec, const Settings& settings) {
  std::vector<Row> rows = sweep<double>(exec, settings);
  for (const Row& row : sweep<float>(exec, settings)) rows.push_back(row);
  return rows;
}
