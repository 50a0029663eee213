#pragma once

#include <cstdio>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>
#include <weft/weft.hpp>

/// −Δu = `source` on tetrahedra, with u given on some groups and no flux through the rest of the boundary.
struct PoissonProblem {
  weft::MeshData data;
  std::string output;
  double source = 0;
  std::vector<double> given;    ///< u where it is given, and else 0.
  std::vector<double> is_free;  ///< 0 where u is given, and else 1.

  explicit PoissonProblem(std::span<char*> arguments) {
    if (arguments.size() < 6 || arguments.size() % 2 != 0)
      throw std::invalid_argument("arguments: MESH OUTPUT.vtu SOURCE GROUP VALUE [GROUP VALUE ...]");
    data = weft::read_mesh(arguments[1]);
    output = arguments[2];
    source = std::stod(arguments[3]);
    given.resize(data.vertex_count(), 0);
    is_free.resize(data.vertex_count(), 0);
    for (const weft::Index cell : weft::cells_of_type(data, weft::CellType::tetrahedron))
      for (const weft::Index v : data.cells[cell]) is_free[v] = 1;
    for (std::size_t i = 4; i < arguments.size(); i += 2)
      for (const weft::Index v : weft::group_vertices(data, arguments[i])) {
        given[v] = std::stod(arguments[i + 1]);
        is_free[v] = 0;
      }
  }

  void write(weft::HostVector<double> solution) {
    data.vertex_attributes.emplace_back("u", std::move(solution));
    for (const std::string& loss : weft::write_mesh(output, data)) std::fprintf(stderr, "%s\n", loss.c_str());
  }
};
