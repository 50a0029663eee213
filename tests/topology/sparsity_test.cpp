#include <weft/interop/eigen.hpp>
#include <weft/mesh/renumber.hpp>

#include "support/assembly.hpp"
#include "support/catch.hpp"

using namespace weft;

TEST_CASE("a sparsity pattern is that of the assembled matrix") {
  const MeshData mesh =
      uneven_mesh(GENERATE(CellType::triangle, CellType::tetrahedron, CellType::hexahedron), 3);
  const Assembled expected =
      assemble(mesh, std::vector<double>(mesh.cells.size()), std::vector<double>(mesh.vertex_count()));
  const Adjacency pattern = sparsity_pattern(Cpu(), connectivity(Cpu(), mesh));
  CHECK(std::ranges::equal(pattern.offsets(), expected.row_starts));
  CHECK(std::ranges::equal(pattern.entries(), expected.columns));

  auto matrix = to_eigen(sparsity_pattern(Cpu(), connectivity(Cpu(), mesh), 2));
  CHECK(matrix.sum() == 0);
  for (std::size_t v = 0; v < pattern.size(); ++v)
    for (const Index u : pattern[v])
      for (int i = 0; i < 4; ++i) matrix.coeffRef(2 * v + i / 2, 2 * u + i % 2) += 1;
  CHECK(matrix.isCompressed());
  CHECK((matrix.coeffs() == 1).all());
}

TEST_CASE("a sparsity pattern has a diagonal for an unused vertex, and limits") {
  const std::vector<int> ids(129, 0);
  const auto cells = connectivity(Cpu(), view<3>(ids), 2);
  CHECK(std::ranges::equal(sparsity_pattern(Cpu(), cells).entries(), std::array{0U, 1U}));
  CHECK_THROWS_WITH(to_eigen(vertex_cells(Cpu(), cells)), mentions("not square"));
  CHECK_THROWS_AS(sparsity_pattern(Cpu(), cells, 0), ArgumentError);
  CHECK_THROWS_AS(sparsity_pattern(Cpu(), cells, 50000), ArgumentError);
  CHECK_THROWS_AS(sparsity_pattern(Cpu(), connectivity(Cpu(), view<129>(ids), 2)), ArgumentError);
}
