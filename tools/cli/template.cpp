#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "check.hpp"
#include "command.hpp"
#include "console.hpp"
#include "stage/scene/load.hpp"
#include "wits/rules.hpp"

namespace wits::cli {
namespace {

struct TemplateRequest {
  std::string brain;
  std::string out;
};

Exit write_template(const TemplateRequest& request, bool json) {
  const Result<std::vector<Brain>> brains = load_brains(stage::scene_file(request.brain), {});
  if (!brains) return conclude(brains.diagnostics(), json);
  std::string text;
  for (const Brain& brain : *brains) {
    const std::string part = rules::fact_template(brain);
    text += text.empty() || part.empty() ? part : "\n" + part;
  }
  if (text.empty()) {
    return refuse(in_file(request.brain), "no rule brain runs here",
                  "give a brain whose root reaches a 'rules' node", json);
  }
  if (!request.out.empty()) {
    const Diagnostics problems = write_file(request.out, text);
    if (!problems.ok()) return conclude(problems, json);
  }
  report(brains.diagnostics());
  if (json) {
    print_json({{"template", text}});
  } else if (request.out.empty()) {
    fmt::print("{}", text);
  }
  return Exit::done;
}

}  // namespace

Command template_command() {
  const auto request = std::make_shared<TemplateRequest>();
  return {"template",
          "Write the facts that a rule brain gets and the atoms that it obeys",
          "wits template examples/frogger/frog.brain.yaml",
          {{"BRAIN", "", "A brain file, or a scene", &request->brain},
           {"--out", "F.asp", "Write to a file, not to standard output", &request->out}},
          [request](bool json) { return write_template(*request, json); }};
}

}  // namespace wits::cli
