#pragma once

// The baselines run Weft's own element functions, in a loop written by hand.

#include "math/element.hpp"

template <class Cell, class T>
struct UnitStiffness {
  using Element = weft::detail::LinearElement<T, Cell>;
  WEFT_HD auto operator()(const typename Element::Points& points,
                          const typename Element::Numbers& values) const {
    return typename Element::Stiffness{}(points, values, 1);
  }
};

/// One cell of such a loop, with `Value` a number or a vector.
template <int Corners, class T, class Value, class Element>
struct PlainCell {
  const weft::Vec3<T>* points;
  const weft::Vec<weft::Index, Corners>* cells;
  const Value* values;
  Element element;

  template <class Add>
  WEFT_HD void operator()(int c, const Add& add) const {
    const auto cell = cells[c];
    weft::Vec<weft::Vec3<T>, Corners> x;
    weft::Vec<Value, Corners> u;
    for (int k = 0; k < Corners; ++k) {
      x[k] = points[cell[k]];
      u[k] = values[cell[k]];
    }
    const auto given = element(x, u);
    for (int k = 0; k < Corners; ++k) add(cell[k], given[k]);
  }
};
