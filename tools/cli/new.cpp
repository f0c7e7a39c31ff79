#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "command.hpp"
#include "console.hpp"
#include "core/shell_word.hpp"
#include "core/text.hpp"

namespace wits::cli {
namespace {

struct ExampleFile {
  std::string_view example;
  std::string_view path;
  std::string_view contents;
};

constexpr ExampleFile example_files[] = {
#include "example_files.inc"
};

struct NewRequest {
  std::string folder;
  std::string example = "deer";
};

std::vector<std::string_view> example_names() {
  std::vector<std::string_view> names;
  for (const ExampleFile& file : example_files) {
    if (names.empty() || names.back() != file.example) names.push_back(file.example);
  }
  return names;
}

std::string example_list() {
  std::string list;
  for (const std::string_view name : example_names()) list += join(list.empty() ? "" : ", ", name);
  return list;
}

/// Gives the scene its folder's name, and has its comments speak of that folder.
std::string renamed_scene(std::string scene, const NewRequest& request) {
  const auto replace = [&](const std::string& old, const std::string& fresh) {
    for (std::size_t at = 0; (at = scene.find(old, at)) != std::string::npos; at += fresh.size()) {
      scene.replace(at, old.size(), fresh);
    }
  };
  const std::string name =
      (std::filesystem::absolute(request.folder) / "").lexically_normal().parent_path().filename();
  replace("examples/" + request.example, ".");
  // A JSON string is a YAML one too.
  replace(join("\nname: ", request.example, "\n"),
          join("\nname: ", Json(name).dump(-1, ' ', false, Json::error_handler_t::replace), "\n"));
  return scene;
}

Exit start_scene(const NewRequest& request, bool json) {
  const std::vector<std::string_view> examples = example_names();
  if (std::find(examples.begin(), examples.end(), request.example) == examples.end()) {
    const std::string hint = did_you_mean(request.example, examples);
    return refuse(in_file("--from"), "there is no example " + quote(request.example),
                  hint.empty() ? "there are: " + example_list() : hint, json);
  }
  const std::filesystem::path folder(request.folder);
  if (folder.empty()) return refuse({}, "the name is empty", "name the scene's folder", json);
  std::error_code error;
  if (std::filesystem::exists(folder, error) &&
      !(std::filesystem::is_directory(folder, error) && std::filesystem::is_empty(folder, error))) {
    return refuse(in_file(folder), "it exists already", "choose another name", json);
  }
  std::vector<std::string> written;
  for (const ExampleFile& file : example_files) {
    if (file.example != request.example) continue;
    const std::filesystem::path path = folder / file.path;
    std::filesystem::create_directories(path.parent_path(), error);
    if (error)
      return refuse(in_file(folder), "cannot make the folder: " + error.message(), "check the path",
                    json);
    const std::string contents(file.contents);
    const Diagnostics problems =
        write_file(path, file.path == "scene.yaml" ? renamed_scene(contents, request) : contents);
    if (!problems.ok()) return conclude(problems, json);
    written.push_back(path);
  }
  if (json) {
    print_json({{"folder", request.folder}, {"files", written}});
    return Exit::done;
  }
  for (const std::string& path : written) fmt::print("Wrote {}\n", path);
  fmt::print("\nRun it with:  wits run {}\n", shell_word(request.folder));
  return Exit::done;
}

}  // namespace

Command new_command() {
  const auto request = std::make_shared<NewRequest>();
  return {"new",
          "Start a scene folder that runs",
          "wits new meadow --from deer",
          {{"NAME", "", "The folder to make", &request->folder},
           {"--from", "EXAMPLE", "The example to copy (default deer): " + example_list(),
            &request->example}},
          [request](bool json) { return start_scene(*request, json); }};
}

}  // namespace wits::cli
