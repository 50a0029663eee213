#pragma once

#include <functional>
#include <stdexcept>

#include "executor.hpp"

using NumberView = weft::View<double, 1, weft::AoS, Executor::Space>;
using Multiply = std::function<void(NumberView, NumberView)>;
using Dot = std::function<double(NumberView, NumberView)>;

/// Solves A u = load where `is_free` is 1, and leaves u as it is elsewhere. `multiply(x, y)` sets y = A x,
/// and `dot(x, y)` returns their inner product. Returns the number of iterations.
inline int conjugate_gradients(const Executor& exec, const Multiply& multiply, const Dot& dot,
                               NumberView is_free, NumberView load, NumberView u) {
  const std::size_t size = u.size();
  Numbers memory[] = {{exec, size}, {exec, size}, {exec, size}};
  const NumberView residual = memory[0].view();
  const NumberView direction = memory[1].view();
  const NumberView product = memory[2].view();

  multiply(u, product);
  weft::for_each(exec, size, [=] WEFT_HD(std::size_t v) {
    direction[v] = residual[v] = is_free[v] * (load[v] - product[v]);
  });
  double squared = dot(residual, residual);
  const double enough = 1e-20 * squared;
  for (int iteration = 0; iteration < 100000; ++iteration) {
    if (squared <= enough) return iteration;
    multiply(direction, product);
    const double step = squared / dot(direction, product);
    weft::for_each(exec, size, [=] WEFT_HD(std::size_t v) {
      u[v] += step * direction[v];
      residual[v] -= step * is_free[v] * product[v];
    });
    const double before = squared;
    squared = dot(residual, residual);
    weft::for_each(exec, size, [=] WEFT_HD(std::size_t v) {
      direction[v] = residual[v] + squared / before * direction[v];
    });
  }
  throw std::runtime_error("conjugate gradients did not converge");
}
