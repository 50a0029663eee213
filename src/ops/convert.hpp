#pragma once

// From one layout to another within one space. Item i is taken from item `order[i]`, if there is an order.

#include <weft/ops/copy.hpp>

namespace weft::detail {

template <class Word>
using Words = Field<Word, copy_width>;

template <class Word>
void convert(const Cpu& cpu, const Words<const Word>& from, const Words<Word>& to,
             const Index* order = nullptr);
template <class Word>
void convert(const Cuda& gpu, const Words<const Word>& from, const Words<Word>& to,
             const Index* order = nullptr);

}  // namespace weft::detail
