#include "report.hpp"

#include <fmt/format.h>

#include <cctype>

#include "pictures.hpp"

namespace weft::tool {
namespace {

constexpr std::string_view style = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1c1c24; background: #fff; max-width: 1120px; margin: 2em auto; padding: 0 1em }
h1 { font-size: 1.5em; overflow-wrap: anywhere } h2 { font-size: 1.15em; margin-top: 1.8em }
.row { display: flex; flex-wrap: wrap; gap: 1.2em 2.5em } .row > div { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
caption { text-align: left; font-weight: 600; padding: .4em 0 }
th, td { padding: .2em .7em; text-align: right; border-bottom: 1px solid #ddd; white-space: nowrap }
tr > :first-child { text-align: left; padding-left: 0 }
figure { margin: 0; width: 530px; max-width: 100% } figcaption { font-weight: 600 }
img { width: 48% } img + img { outline: 1px solid #ccc; margin-left: 3% }
.scale { display: inline-block; width: 12em; height: .8em } .key { color: #555 }
)";

constexpr std::string_view key =
    "Lower is better. Bandwidth and profile say how far the entries of the vertex matrix lie from its "
    "diagonal, and fill "
    "counts the entries of its Cholesky factor. The cut counts edges between equal ranges of vertex numbers, "
    "or for metis "
    "between its parts; balance is the largest part over the average. ACMR is the vertices for each cell "
    "that miss a cache "
    "of 16. Overfetch is bytes read over bytes needed, and lines/warp the 128-byte lines that 32 cells "
    "touch, for vertices "
    "of 24 bytes. Calls to pay off set the time to reorder on the CPU against the time that each call saves.";

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : text)
    safe += std::string_view("&<>\"'").contains(c) ? fmt::format("&#{};", int{c}) : std::string(1, c);
  return safe;
}

std::string image(std::string_view png, std::string_view description) {
  std::string url;
  for (const unsigned char byte : png)
    url += byte < 128 && std::isalnum(byte) != 0 ? std::string(1, byte) : fmt::format("%{:02x}", byte);
  return fmt::format(R"(<img alt="{}" src="data:image/png,{}">)", description, url);
}

std::string html_of(const TextTable& table) {
  std::string html = "<div><table><caption>" + escaped(table.title) + "</caption>\n";
  for (const auto& row : table.rows) {
    html += "<tr>";
    for (const std::string& cell : row)
      html += fmt::format("<{0}>{1}</{0}>", &row == table.rows.data() ? "th" : "td", escaped(cell));
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

}  // namespace

std::string report_of(const Cpu& cpu, const std::string& name, const MeshData& mesh, const Graph& graph,
                      const Comparison& comparison) {
  std::string page = fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Orderings of {0}</title><style>{1}</style></head>
<body><h1>Orderings of {0}</h1><p>{2}.</p><ul>
)",
                                 escaped(name), style, summary_of(mesh));
  for (const std::string& sentence : advice(comparison)) page += "<li>" + escaped(sentence) + "</li>\n";
  page += "</ul><div class=\"row\">\n";
  for (const TextTable& table : tables_of(comparison)) page += html_of(table);
  page += fmt::format(R"html(</div><p class="key">{}</p><h2>The mesh by vertex number, and its matrix</h2>
<p class="key">first <span class="scale" style="background: linear-gradient(to right, #{:06x})"></span> last</p>
<div class="row">
)html",
                      key, fmt::join(number_colours, ", #"));
  const Portrait portrait(cpu, mesh);
  for (const Trial& trial : comparison.trials)
    page += fmt::format("<figure><figcaption>{}</figcaption>{}{}</figure>\n", trial.name,
                        image(portrait.coloured(trial.vertices), "The mesh, coloured by vertex number"),
                        image(sparsity_picture(graph, trial.vertices), "The sparsity pattern"));
  return page + "</div></body></html>\n";
}

}  // namespace weft::tool
