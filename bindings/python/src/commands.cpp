// What `wits run` and `wits plan` do.

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "host.hpp"
#include "plan_report.hpp"
#include "run_report.hpp"
#include "showing.hpp"
#include "stage/picture/picture.hpp"
#include "wits/why.hpp"

namespace wits::python {
namespace {

/// Lets Ctrl-C end long work that runs without the GIL.
class Interruption {
 public:
  [[nodiscard]] bool has_come() {
    if (raised_ || std::chrono::steady_clock::now() < next_look_) return raised_.has_value();
    next_look_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
    with_gil([this] {
      if (PyErr_CheckSignals() != 0) raised_.emplace();
    });
    return raised_.has_value();
  }
  void pass_on() const {
    if (raised_) throw py::error_already_set(*raised_);
  }

 private:
  std::chrono::steady_clock::time_point next_look_;
  std::optional<py::error_already_set> raised_;
};

/// `asked` is a wits._scenes.Request.
template <class T>
std::optional<T> field(py::handle asked, const char* name) {
  const py::object value = asked.attr(name);
  return value.is_none() ? std::nullopt : std::optional(value.cast<T>());
}

/// Reads the request's own files if it has any, and then never the disk.
ReadFile reader_of(py::handle asked) {
  const py::object given = asked.attr("files");
  if (given.is_none()) return read_file;
  std::map<std::string, std::string> files;
  for (const py::handle path : given)
    files[path.cast<std::string>()] = given[path].cast<std::string>();
  return [files = std::move(files)](const std::string& path) -> Result<std::string> {
    if (const auto found = files.find(path); found != files.end()) return found->second;
    Diagnostics missing;
    missing.error(in_file(path), "this file was not sent with the scene");
    return missing;
  };
}

cli::ShowingRequest showing_request(py::handle asked) {
  const auto path = [&](const char* name) { return field<std::string>(asked, name).value_or(""); };
  cli::ShowingRequest request{.scene = path("scene"),
                              .seed = field<std::uint64_t>(asked, "seed"),
                              .load = path("load"),
                              .save = path("save"),
                              .record = path("record")};
  request.scene_options.agents = field<std::uint32_t>(asked, "agents");
  for (const py::handle setting : asked.attr("settings"))
    request.scene_options.settings.push_back(setting.cast<std::string>());
  return request;
}

/// Gives its name, its metrics, its settings that are numbers, and the files that it is made of.
py::tuple check_scene(py::handle asked) {
  const cli::Showing showing(showing_request(asked));
  WatchedFiles watched;
  const stage::Scene scene =
      checked(without_gil([&] { return showing.load_scene(watched.reader()); }));
  py::list metrics;
  for (const stage::Metric& metric : scene.metrics) metrics.append(python_text(metric.name));
  py::list numeric;
  for (const KeyDeclaration& setting : scene.settings) {
    const std::string_view key = setting.name.text;
    if (setting.type && setting.type->is_number())
      numeric.append(python_text(key.substr(key.find('.') + 1)));
  }
  py::dict files;
  for (const auto& [path, contents] : watched.contents()) {
    if (contents) files[py::bytes(path)] = py::bytes(*contents);
  }
  return py::make_tuple(python_text(scene.name), metrics, numeric, files);
}

/// Gives the JSON of `wits run`, and an SVG if that is asked for.
py::tuple run_scene(py::handle asked, bool draws) {
  const cli::ShowingRequest request = showing_request(asked);
  const stage::StageOptions options{.seed = request.seed.value_or(0),
                                    .threads = field<std::uint32_t>(asked, "threads").value_or(1)};
  cli::Showing showing(request, reader_of(asked));
  check(without_gil([&] { return showing.open(options); }));
  stage::Stage& stage = showing.stage();
  const auto ticks = field<std::uint64_t>(asked, "ticks").value_or(stage.scene().ticks);
  count_plan_failures(stage.runtime());
  std::optional<stage::Trails> trails;
  if (draws) trails.emplace(stage);
  cli::RunTimes times;
  Interruption interruption;
  check(without_gil([&] {
    for (std::uint64_t tick = 0; tick < ticks && stage.ending() == nullptr; ++tick) {
      if (interruption.has_come()) break;
      times.tick(stage);
      if (trails) trails->follow(stage);
    }
    return showing.close();
  }));
  interruption.pass_on();
  check(cli::fault_warnings(stage));
  return py::make_tuple(cli::json_text(cli::RunReport{stage, times, stage.metrics()}.json()),
                        py::bytes(trails ? draw_picture(stage, *trails) : ""));
}

/// Gives the JSON of `wits plan`. A limit of 0 stands for the usual one.
std::string find_plan(const std::string& domain, const std::string& problem, double weight,
                      std::uint64_t max_work, std::uint64_t max_memory_bytes) {
  pddl::Options options{.weight = weight};
  if (max_work != 0) options.max_work = max_work;
  if (max_memory_bytes != 0) options.max_memory_bytes = max_memory_bytes;
  return cli::json_text(cli::solution_json(
      checked(without_gil([&] { return pddl::solve(domain, problem, options); }))));
}

}  // namespace

void bind_commands(py::module_& module) {
  module.attr("max_agents") = stage::max_things;
  module.attr("max_ticks") = stage::max_ticks;
  module.def("check_scene", check_scene).def("run_scene", run_scene).def("plan", find_plan);
}

}  // namespace wits::python
