#pragma once

// What `accumulate` hands to an element function.

#include <cstddef>
#include <type_traits>
#include <utility>
#include <weft/core/unroll.hpp>
#include <weft/core/view.hpp>

namespace weft {
namespace detail {

/// An item as an element function sees it: a plain number if it has one component.
template <class T, int N>
using ValueOf = std::conditional_t<N == 1, T, Vec<T, N>>;

/// Components `First` to `First + N` of an item.
template <int First, int N, class T, int Width>
WEFT_HD ValueOf<T, N> value_at(const Vec<T, Width>& item) {
  if constexpr (N == 1) {
    return item[First];
  } else {
    Vec<T, N> value;
    for (int c = 0; c < N; ++c) value[c] = item[First + c];
    return value;
  }
}

template <class T>
WEFT_HD T component(T number, int /*c*/) {
  return number;
}

template <class T, int N>
WEFT_HD T component(const Vec<T, N>& value, int c) {
  return value[c];
}

// Each kind of input has a width in the record that is loaded for a vertex, and an argument type.

template <class V>
struct PerVertex {
  static constexpr int record_width = V::width;
  template <int Corners>
  using Argument = Vec<ValueOf<typename V::Scalar, V::width>, Corners>;
  V items;
};

template <class V>
struct PerCell {
  static constexpr int record_width = 0;
  template <int Corners>
  using Argument = ValueOf<typename V::Scalar, V::width>;
  V items;

  WEFT_HD Argument<0> at(Index cell) const { return value_at<0, V::width>(items.load(cell)); }
};

struct CellIndex {
  static constexpr int record_width = 0;
  template <int Corners>
  using Argument = Index;

  WEFT_HD static Index at(Index cell) { return cell; }
};

template <Viewable V>
auto as_input(const V& items) {
  return PerVertex<ViewOf<const V>>{items.view()};
}
template <class Input>
  requires requires { Input::record_width; }
Input as_input(const Input& input) {
  return input;
}

/// The inputs from the one that starts at component `First` of the record on.
template <int First, class... Input>
struct InputList {
  static constexpr int record_width = First;

  template <class T, int Width>
  WEFT_HD void load(Index /*vertex*/, Vec<T, Width>& /*record*/) const {}
  template <class Visit>
  void for_each(const Visit& /*visit*/) const {}
};

template <int First, class Input, class... Later>
struct InputList<First, Input, Later...> {
  using Rest = InputList<First + Input::record_width, Later...>;
  static constexpr int first = First;
  static constexpr int record_width = Rest::record_width;
  Input input;
  Rest rest;

  template <class T, int Width>
  WEFT_HD void load(Index vertex, Vec<T, Width>& record) const {
    if constexpr (Input::record_width > 0) {
      const auto item = input.items.load(vertex);
      for (int c = 0; c < Input::record_width; ++c) record[First + c] = item[c];
    }
    rest.load(vertex, record);
  }
  template <class Visit>
  void for_each(const Visit& visit) const {
    visit(input);
    rest.for_each(visit);
  }
};

template <int First>
InputList<First> make_input_list() {
  return {};
}
template <int First, class Input, class... Later>
InputList<First, Input, Later...> make_input_list(const Input& input, const Later&... later) {
  return {input, make_input_list<First + Input::record_width>(later...)};
}

template <std::size_t Skipped, class List>
WEFT_HD const auto& list_from(const List& list) {
  if constexpr (Skipped == 0)
    return list;
  else
    return list_from<Skipped - 1>(list.rest);
}

/// The argument for the first input of a list, ready for up to `Lanes` cells. Values of cells are fetched
/// beforehand, so that a compiler can vectorise the loop that uses them.
template <class List, int Lanes>
class Argument {
  using Input = decltype(List::input);
  static constexpr int width = Input::record_width;

 public:
  template <class CellAt>
  WEFT_HD Argument([[maybe_unused]] const List& list, [[maybe_unused]] Index count,
                   [[maybe_unused]] const CellAt& cell_at) {
    if constexpr (width == 0)
      for (Index lane = 0; lane < count; ++lane) values_[lane] = list.input.at(cell_at(lane));
  }

  template <class Record, int Corners>
  WEFT_HD auto get([[maybe_unused]] Index lane, [[maybe_unused]] const Vec<Record, Corners>& records) const {
    if constexpr (width == 0) {
      return values_[lane];
    } else {
      typename Input::template Argument<Corners> values;
      WEFT_UNROLL
      for (int k = 0; k < Corners; ++k) values[k] = value_at<List::first, width>(records[k]);
      return values;
    }
  }

 private:
  std::conditional_t<width == 0, typename Input::template Argument<1>[Lanes], char> values_;
};

template <int Lanes, class List, class CellAt>
WEFT_HD Argument<List, Lanes> argument_for(const List& list, Index count, const CellAt& cell_at) {
  return {list, count, cell_at};
}

}  // namespace detail

/// Marks an input with one item for each cell, of any number type. The element function gets that of its
/// cell.
template <Viewable V>
auto per_cell(const V& items) {
  return detail::PerCell<ViewOf<const V>>{items.view()};
}

/// An input that gives the element function the caller's number of its cell, as an `Index`.
inline constexpr detail::CellIndex cell_index{};

/// The arguments of an element function, in order. A view or array has one item for each vertex, and the
/// function gets those of its corners. The result refers to the memory, and owns none.
template <class... Input>
auto inputs(const Input&... each) {
  return detail::make_input_list<0>(detail::as_input(each)...);
}

}  // namespace weft
