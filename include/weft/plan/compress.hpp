#pragma once

#include <weft/exec/cpu.hpp>
#include <weft/exec/cuda.hpp>
#include <weft/topology/faces.hpp>

namespace weft {

/// The same faces, with a smaller copy of their indices from which `face_normals` gives the same bits sooner.
/// Only triangles that mostly share vertices with those near them in the list get one. The result still
/// refers to the indices that `faces` does. Waits.
Faces<Device> compress(const Cuda& gpu, const Faces<Device>& faces);

/// On the CPU it returns the faces as they are.
inline Faces<Host> compress(const Cpu& /*cpu*/, const Faces<Host>& faces) { return faces; }

}  // namespace weft
