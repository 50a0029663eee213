#pragma once

#include <type_traits>
#include <weft/core/field.hpp>
#include <weft/plan/cell_plan.hpp>
#include <weft/plan/inputs.hpp>
#include <weft/plan/outputs.hpp>
#include <weft/plan/shares_cpu.hpp>
#ifdef __CUDACC__
#include <weft/plan/shares_cuda.cuh>
#endif

namespace weft {
namespace detail {

/// `accumulate` without its checks. Inputs and results need only a `Scalar`, a `width`, `load` and `store`.
template <int Corners, class Exec, class Element, class Inputs, class Results>
void accumulate(const Exec& exec, const CellPatches& plan, const Element& element, const Inputs& inputs,
                const Results& results, Write write) {
  const Buffer<typename Outputs<Results>::Share> parts(exec, plan.part_count);
  const Outputs<Results> outputs{results, write, parts.data()};
  if (plan.count > 0) write_shares<Corners>(exec, plan, element, inputs, outputs);
  for_each(exec, plan.seam_count, AddParts<Results>{plan, outputs});
}

/// A layout without a `tile` may look its offsets up in device memory, so the host cannot ask it.
template <class Input, class Results>
bool views_share_a_start([[maybe_unused]] const Input& input, [[maybe_unused]] const Results& results) {
  if constexpr (tile_of<typename Input::LayoutType>() != 0 && tile_of<typename Results::LayoutType>() != 0)
    return share_a_start(to_field<Input::width, const char>(input), to_field<Results::width, char>(results));
  else
    return false;
}

template <class Results, class Input>
void check_input(const CellPatches& plan, const Input& input, const Results& results) {
  if constexpr (requires { input.items; }) {
    using V = decltype(input.items);
    static_assert(std::is_same_v<typename V::Space, typename Results::Space>,
                  "Cpu works on Host views and Cuda on Device views: move the data with weft::copy");
    if constexpr (Input::record_width > 0) {
      static_assert(std::is_same_v<typename V::Scalar, typename Results::Scalar>,
                    "accumulate: inputs on vertices must have the scalar type of the results");
      require_size("accumulate: items in an input on vertices", input.items.size(), plan.vertex_count);
    } else {
      require_size("accumulate: items in a per_cell input", input.items.size(), plan.cell_count);
      if (views_share_a_start(input.items, results))
        throw ArgumentError("accumulate: the results would overwrite a per_cell input");
    }
  }
}

/// Stands for a number, and converts to an integer only if that is one, so that swapped inputs do not
/// compile.
template <class Number>
struct NumberOfItsKind {
  template <class To>
    requires std::is_arithmetic_v<To> && (std::is_integral_v<To> == std::is_integral_v<Number>)
  operator To() const;
};

template <class Element>
inline constexpr bool has_one_signature = requires { &Element::operator(); };

/// A generic function takes the types as they are.
template <class Element, class Argument>
using Probe = std::conditional_t<std::is_arithmetic_v<Argument> && has_one_signature<Element>,
                                 NumberOfItsKind<Argument>, const Argument&>;

#ifdef __CUDACC__
inline constexpr bool compiles_kernels = true;
#else
inline constexpr bool compiles_kernels = false;
#endif

}  // namespace detail

/// Calls `element` exactly once for each cell, and sums at each vertex what the cells give to it.
///
/// `element` takes one argument for each of `weft::inputs(...)`, and returns a `Vec<Value, corners>`. A
/// `Value` is a number for items of one component, and else a `Vec` of them. For the GPU it is WEFT_HD and
/// trivially copyable, and nvcc compiles the call. Results are float or double, with one item for each
/// vertex. A vertex that no cell uses sums to zero. The results may be one of the inputs on vertices, but
/// `element` must not read them in any other way: they are written while it runs, and are undefined if it
/// throws.
///
/// The order of the sums is fixed by the plan, for every thread count and executor. Does not wait. Throws
/// ArgumentError if a size does not match, or if the results are a per_cell input.
template <class Exec, class Cell, class Element, class... Input, Viewable Results>
void accumulate(const Exec& exec, const CellPlan<Cell, typename Exec::Space>& plan, const Element& element,
                const detail::InputList<0, Input...>& inputs, Results&& results, Write write = Write::set) {
  using Target = ViewOf<Results>;
  using T = typename Target::Scalar;
  using Space = typename Exec::Space;
  using Wanted = Vec<detail::ValueOf<T, Target::width>, Cell::corners>;
  static_assert(
      std::is_same_v<typename Target::Element, float> || std::is_same_v<typename Target::Element, double>,
      "accumulate: the results must be float or double, and not read-only");
  static_assert(std::is_same_v<typename Target::Space, Space>,
                "Cpu works on Host views and Cuda on Device views: move the data with weft::copy");
  constexpr bool has_kernel = std::is_same_v<Space, Host> || detail::compiles_kernels;
  static_assert(has_kernel,
                "accumulate: on the GPU, your function needs a kernel: compile this file with nvcc");
  constexpr bool takes_inputs =
      std::is_invocable_v<const Element&,
                          detail::Probe<Element, typename Input::template Argument<Cell::corners>>...>;
  static_assert(
      takes_inputs,
      "accumulate: the element function must be const, and take one argument for each input, in "
      "order: Vec<T, corners> or Vec<Vec<T, N>, corners> for a view on vertices, T or Vec<T, N> for "
      "per_cell, and Index for cell_index");
  constexpr bool gives_results =
      std::is_invocable_r_v<Wanted, const Element&, typename Input::template Argument<Cell::corners>...>;
  static_assert(gives_results || !takes_inputs,
                "accumulate: the element function must return a value for each corner: Vec<T, corners> for "
                "results of one component, and Vec<Vec<T, N>, corners> for N");

  const detail::CellPatches& patches = plan.patches();
  detail::require_size("accumulate: items in the results", results.view().size(), patches.vertex_count);
  inputs.for_each([&](const auto& input) { detail::check_input(patches, input, results.view()); });
  if constexpr (has_kernel && takes_inputs && gives_results)
    detail::accumulate<Cell::corners>(exec, patches, element, inputs, results.view(), write);
}

}  // namespace weft
