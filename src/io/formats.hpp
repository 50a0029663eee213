#pragma once

// What each format provides. mesh_file.cpp lists them. `holds` says which cells `write` can be given.

#include <weft/io/mesh_file.hpp>

#include "io/destination.hpp"
#include "io/input_file.hpp"

namespace weft::io {

MeshData read_obj(const Cpu& cpu, InputFile& file);
void write_obj(const MeshData& mesh, Destination& to);
bool obj_holds(CellType type, std::size_t corners);

MeshData read_ply(const Cpu& cpu, InputFile& file);
void write_ply(const MeshData& mesh, Destination& to);
bool ply_holds(CellType type, std::size_t corners);

MeshData read_stl(const Cpu& cpu, InputFile& file);
void write_stl(const MeshData& mesh, Destination& to);
bool stl_holds(CellType type, std::size_t corners);

MeshData read_off(const Cpu& cpu, InputFile& file);
void write_off(const MeshData& mesh, Destination& to);
bool off_holds(CellType type, std::size_t corners);

MeshData read_msh(const Cpu& cpu, InputFile& file);
void write_msh(const MeshData& mesh, Destination& to);
bool msh_holds(CellType type, std::size_t corners);
/// Version 4.2 adds polygons and polyhedra.
bool msh42_holds(CellType type, std::size_t corners);

MeshData read_vtk(const Cpu& cpu, InputFile& file);
void write_vtk(const MeshData& mesh, Destination& to);
MeshData read_vtu(const Cpu& cpu, InputFile& file);
void write_vtu(const MeshData& mesh, Destination& to);
bool vtk_holds(CellType type, std::size_t corners);

MeshData read_medit(const Cpu& cpu, InputFile& file);
void write_medit(const MeshData& mesh, Destination& to);
bool medit_holds(CellType type, std::size_t corners);

}  // namespace weft::io
