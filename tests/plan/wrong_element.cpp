// With one of these macros defined, this must fail to compile, with a message that says why.

#include <weft/plan/accumulate.hpp>

using namespace weft;

template <class Exec>
void run(const Exec& exec, const CellPlan<Triangle, typename Exec::Space>& plan,
         View<float, 1, AoS, typename Exec::Space> values) {
#if defined(WRONG_ARGUMENT)
  accumulate(exec, plan, [](const Vec<float, 4>& /*u*/) { return Vec<float, 3>{}; }, inputs(values), values);
#elif defined(WRONG_ORDER)
  accumulate(
      exec, plan, [](float /*k*/, Index /*cell*/) { return Vec<float, 3>{}; },
      inputs(cell_index, per_cell(values)), values);
#elif defined(WRONG_RESULT)
  accumulate(exec, plan, [](const Vec<float, 3>& u) { return u[0]; }, inputs(values), values);
#else
  accumulate(exec, plan, [](const Vec<float, 3>& u) { return u; }, inputs(values), values);
#endif
}

#ifdef WRONG_COMPILER
template void run(const Cuda&, const CellPlan<Triangle, Device>&, View<float, 1, AoS, Device>);
#else
template void run(const Cpu&, const CellPlan<Triangle, Host>&, View<float, 1>);
#endif
