#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <weft/mesh/inspect.hpp>
#include <weft/ops/transform.hpp>

#include "tool.hpp"

namespace weft::tool {
namespace {

using Json = nlohmann::ordered_json;

Json describe_attributes(const MeshData& mesh) {
  Json list = Json::array();
  const auto add = [&](const char* items, const std::vector<Attribute>& attributes) {
    for (const Attribute& attribute : attributes)
      list.push_back({{"name", attribute.name},
                      {"on", items},
                      {"type", name_of(attribute.type())},
                      {"components", attribute.rows.longest()},
                      {"list", attribute.is_list}});
  };
  add("vertices", mesh.vertex_attributes);
  add("cells", mesh.cell_attributes);
  add("corners", mesh.corner_attributes);
  return list;
}

Json describe(const Cpu& cpu, const std::string& file, const MeshData& mesh) {
  Json info{{"file", file},
            {"format", name_of(mesh.origin.format.value_or(Format::obj))},
            {"version", mesh.origin.version},
            {"encoding", name_of(mesh.origin.encoding)},
            {"vertices", mesh.vertex_count()},
            {"cells", mesh.cells.size()},
            {"cell_types", Json::object()},
            {"bounds", nullptr},
            {"attributes", describe_attributes(mesh)},
            {"groups", Json::array()},
            {"tables", Json::array()},
            {"links", Json::array()},
            {"entities", mesh.model.entities.size()},
            {"periodic_links", mesh.periodic_links.size()}};
  std::map<CellType, std::size_t> counts;
  for (const CellBlock& block : mesh.cells.blocks) counts[block.type] += block.count;
  for (const auto& [type, count] : counts) info["cell_types"][std::string(name_of(type))] = count;
  if (mesh.vertex_count() > 0) {
    const auto box = bounding_box(cpu, mesh.points());
    info["bounds"] = {{"lower", box.lower.values}, {"upper", box.upper.values}};
  }
  for (const Group& group : mesh.groups) {
    Json entry{{"kind", name_of(group.kind)}, {"name", group.name}, {"cells", group.cell_count()}};
    if (group.tag != 0) entry.update({{"dimension", group.dimension}, {"tag", group.tag}});
    info["groups"].push_back(entry);
  }
  for (const Table& table : mesh.tables)
    info["tables"].push_back({{"name", table.name}, {"rows", table.size}});
  for (const Link& link : mesh.links) info["links"].push_back(link.name);
  const Inspection found = inspect(cpu, mesh);
  info.update({{"components", found.components},
               {"unused_vertices", found.unused_vertices},
               {"degenerate_cells", found.degenerate_cells},
               {"inverted_cells", found.inverted_cells},
               {"edges", found.edges},
               {"open_edges", found.open_edges},
               {"non_manifold_edges", found.non_manifold_edges},
               {"inconsistent_edges", found.inconsistent_edges},
               {"locality",
                {{"longest_span", found.longest_span},
                 {"mean_span", found.mean_span},
                 {"mean_jump", found.mean_jump}}}});
  return info;
}

/// Bytes that are not UTF-8 become U+FFFD, and control characters are escaped.
std::string dump(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void print_for_people(const Json& info) {
  const auto row = [](std::string_view label, const std::string& text) {
    fmt::print("{:<12}{}\n", label, text);
  };
  const auto word = [](const Json& value) { return value.get<std::string>(); };
  row("format", word(info["format"]) + ", " + word(info["encoding"]));
  if (!word(info["version"]).empty()) row("version", dump(info["version"]));
  row("vertices", dump(info["vertices"]));
  if (info["unused_vertices"] != 0) row("", dump(info["unused_vertices"]) + " unused");
  row("cells", dump(info["cells"]));
  for (const auto& type : info["cell_types"].items()) row("", dump(type.value()) + " " + type.key());
  if (const Json& bounds = info["bounds"]; !bounds.is_null())
    row("bounds", fmt::format("({}) to ({})", fmt::join(bounds["lower"].get<std::vector<double>>(), ", "),
                              fmt::join(bounds["upper"].get<std::vector<double>>(), ", ")));
  row("components", dump(info["components"]));
  row("edges",
      fmt::format("{} on the surface: {} open, {} non-manifold, {} between faces of opposite winding",
                  dump(info["edges"]), dump(info["open_edges"]), dump(info["non_manifold_edges"]),
                  dump(info["inconsistent_edges"])));
  row("bad cells", fmt::format("{} degenerate, {} inverted", dump(info["degenerate_cells"]),
                               dump(info["inverted_cells"])));
  const Json& locality = info["locality"];
  row("numbering",
      fmt::format("a cell spans {:.1f} vertex numbers (at most {}), and starts {:.1f} from the one before",
                  locality["mean_span"].get<double>(), dump(locality["longest_span"]),
                  locality["mean_jump"].get<double>()));
  if (info["entities"] != 0) row("entities", dump(info["entities"]));
  if (info["periodic_links"] != 0) row("periodic", count_of(info["periodic_links"], "link", "links"));
  for (const Json& a : info["attributes"])
    row("attribute",
        fmt::format("{} on {}: {}{} x {}", dump(a["name"]), word(a["on"]),
                    a["list"] == true ? "a list of up to " : "", dump(a["components"]), word(a["type"])));
  for (const Json& group : info["groups"])
    row(word(group["kind"]),
        dump(group["name"]) +
            (group.contains("tag")
                 ? fmt::format(" ({}D, tag {})", dump(group["dimension"]), dump(group["tag"]))
                 : "") +
            ": " + count_of(group["cells"], "cell", "cells"));
  for (const Json& table : info["tables"])
    row("table", dump(table["name"]) + ": " + count_of(table["rows"], "row", "rows"));
  for (const Json& link : info["links"]) row("links to", dump(link));
}

void mesh_info(int argc, char** argv) {
  Files files;
  bool json = false;
  CommandLine line("mesh_info", "Says what a mesh file holds, and what is wrong with the mesh.");
  line.path("FILE", files.input, "The mesh, or - for a pipe");
  files.add_format_options(line, false);
  line.flag("--json", json, "Print JSON");
  line.parse(argc, argv);

  const Cpu cpu = files.executor({});
  Stages stages(false);
  const MeshData mesh = read_mesh(cpu, files.input, files.read_options(stages.start("reading")));
  stages.start("inspecting");
  const Json info = describe(cpu, files.input, mesh);
  stages.finish();
  if (json)
    fmt::print("{}\n", dump(info, 2));
  else
    print_for_people(info);
}

}  // namespace
}  // namespace weft::tool

int main(int argc, char** argv) { return weft::tool::run("mesh_info", weft::tool::mesh_info, argc, argv); }
