#include <weft/plan/patch_steps.hpp>

#include "exec/simd.hpp"
#include "plan/accumulate_checks.hpp"

TEST_CASE("the steps of the GPU, and narrow vectors, give the shares of the CPU") {
  using namespace detail;
  const RandomCells<4> mesh(5003, 2000, GENERATE(20, 21, 2001));
  const auto whole = make_cell_plan<Quad>(Cpu(), view<3>(mesh.points), view<4>(mesh.ids));
  const CellPatches& plan = whole.patches();
  const std::vector<float> values = counting<float>(6 * mesh.values.size());
  const auto arguments = inputs(view<6>(values));
  const Thirds<float, 6> element;
  using Sums = View<float, 6>;
  const auto outputs_in = [&](std::vector<Vec<float, 6>>& both) {
    both.resize(plan.vertex_count + plan.part_count);
    return Outputs<Sums>{{&both[0][0], plan.vertex_count}, Write::set, both.data() + plan.vertex_count};
  };
  std::vector<Vec<float, 6>> expected;
  write_shares<4>(Cpu(), plan, element, arguments, outputs_in(expected));

  std::vector<Vec<float, 6>> shares;
  SECTION("the GPU's steps") {
    const PatchSteps<4, Sums, Thirds<float, 6>, decltype(arguments.input)> steps{plan, element, arguments,
                                                                                 outputs_in(shares)};
    for (std::size_t number = 0; number < plan.count; ++number) {
      std::vector<double> bytes(steps.bytes_per_patch() / sizeof(double));
      const auto memory = steps.divide(bytes.data());
      const Patch patch = plan.patch(number);
      for (Index i = 0; i < patch.entry_count; ++i)
        memory.entries.store(i, steps.record_of(plan.entry_vertices[patch.first_entry + i]));
      for (std::size_t place = patch.first_cell; place < patch.first_cell + patch.cell_count; ++place) {
        const auto corner = [&](int k) { return plan.patch_corners[corner_place(place, k, 4)]; };
        steps.run_cell(memory, place, {corner(0), corner(1), corner(2), corner(3)});
      }
      for (Index share = patch.first_entry; share < patch.first_entry + patch.entry_count; ++share)
        steps.write_share(memory, plan.runs[share], plan.destination(share));
    }
  }
  SECTION("narrow vectors") {
    const bool had_avx2 = std::exchange(use_avx2, false);
    write_shares<4>(Cpu(), plan, element, arguments, outputs_in(shares));
    use_avx2 = had_avx2;
  }
  CHECK(same_bits(shares, expected));
}
