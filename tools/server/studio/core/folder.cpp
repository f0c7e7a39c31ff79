#include "folder.hpp"

#include <nlohmann/json.hpp>

#include "asking.hpp"
#include "core/text.hpp"

namespace wits::studio {
namespace {

namespace fs = std::filesystem;

fs::path full_path(const std::string& path) {
  std::error_code ignored;
  return fs::absolute(path.empty() ? "." : path, ignored).lexically_normal();
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

void rename_files(const Folder& folder, Json& json) {
  if (const auto file = json.find("file"); file != json.end() && file->is_string())
    *file = folder.name_of(file->get<std::string>());
  for (Json& part : json) {
    if (part.is_structured()) rename_files(folder, part);
  }
}

}  // namespace

fs::path real_path(const std::string& path) {
  std::error_code error;
  fs::path real = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, error), error);
  // What is left of a link leads nowhere yet.
  return error || fs::is_symlink(real, error) ? fs::path() : real;
}

std::string stamp_of(std::string_view bytes) { return join(bytes.size(), "-", Symbol(bytes).id); }

Folder::Folder(const std::string& path) : spelt_(full_path(path)), real_(real_path(path)) {}

std::string Folder::name_of(const std::string& path) const {
  return path.empty() ? path : full_path(path).lexically_relative(spelt_).generic_string();
}

Json Folder::with_names(Json json) const {
  rename_files(*this, json);
  return json;
}

bool Folder::holds(const std::string& path) const {
  return is_inside(full_path(path), spelt_) && is_inside(real_path(path), real_);
}

std::string Folder::path_of(const std::string& name) const {
  std::string path = (spelt_ / name).string();
  if (name.find('\0') != std::string::npos || name_of(path) != name || !holds(path))
    throw Refusal(403, quote(name) + " is not the plain name of a file inside the scene's folder");
  return path;
}

}  // namespace wits::studio
