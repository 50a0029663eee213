#include <cstdint>
#include <weft/ops/copy.hpp>

#include "core/access.hpp"
#include "exec/backend.hpp"
#include "ops/convert.hpp"

namespace weft::detail {
namespace {

template <class Word, class Model>
Words<Word> packed_like(const Model& model, Word* data) {
  Words<Word> field{.size = model.size, .skip = model.width - 1, .width = model.width};
  for (int c = 0; c < model.width; ++c) field.component[c] = data + c;
  return field;
}

/// Items cross the bus in plain AoS. Each side packs or unpacks its own.
template <class Source, class Target, class Word>
void transfer(const Backend& link, const Source& source, const Words<const Word>& from, const Target& target,
              const Words<Word>& to) {
  const std::size_t words = from.size * from.width;
  const Buffer<Word> sent(source, from.packed() ? 0 : words);
  const Buffer<Word> received(target, to.packed() ? 0 : words);
  if (!from.packed()) convert(source, from, packed_like(from, sent.data()));
  link.copy_bytes(to.packed() ? to.component[0] : received.data(),
                  from.packed() ? from.component[0] : sent.data(), words * sizeof(Word));
  link.synchronize();
  if (!to.packed()) convert(target, packed_like<const Word>(to, received.data()), to);
}

}  // namespace

template <class Exec, class Word>
void copy_field(const Exec& exec, const Words<const Word>& from, const Words<Word>& to, Route route,
                const Index* order) {
  if (from.size == 0) return;
  if (route == Route::to_device) return transfer(exec, Cpu(), from, exec, to);
  if (route == Route::to_host) return transfer(exec, exec, from, Cpu(), to);
  if (order == nullptr && vec_cast<const Word*>(to.component) == from.component && to.skip == from.skip &&
      to.shift == from.shift)
    return;
  if (share_a_start(from, to)) throw ArgumentError("the source and the target overlap");
  convert(exec, from, to, order);
}

template void copy_field(const Backend&, const Words<const std::uint8_t>&, const Words<std::uint8_t>&, Route,
                         const Index*);
template void copy_field(const Backend&, const Words<const std::uint16_t>&, const Words<std::uint16_t>&,
                         Route, const Index*);
template void copy_field(const Backend&, const Words<const std::uint32_t>&, const Words<std::uint32_t>&,
                         Route, const Index*);
template void copy_field(const Backend&, const Words<const std::uint64_t>&, const Words<std::uint64_t>&,
                         Route, const Index*);

}  // namespace weft::detail
