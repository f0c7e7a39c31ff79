#pragma once

#include <filesystem>

#include "insight/json.hpp"

namespace wits::studio {

/// The scene's folder, from which the API names files.
class Folder {
 public:
  explicit Folder(const std::string& path);

  /// The API's name for a path as a loader spelt it. Of one outside, it begins with `..`.
  [[nodiscard]] std::string name_of(const std::string& path) const;
  /// Gives each `file` in it that name.
  [[nodiscard]] insight::Json with_names(insight::Json json) const;
  /// Whether it is inside, both as it is spelt and where its links lead now.
  [[nodiscard]] bool holds(const std::string& path) const;
  /// The path that a client means. Throws Refusal unless that is inside.
  [[nodiscard]] std::string path_of(const std::string& name) const;

 private:
  std::filesystem::path spelt_;
  std::filesystem::path real_;
};

/// Where the links lead; empty if that cannot be told.
std::filesystem::path real_path(const std::string& path);
/// A hash of a file's bytes.
std::string stamp_of(std::string_view bytes);

}  // namespace wits::studio
