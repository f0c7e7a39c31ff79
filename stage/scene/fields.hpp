#pragma once

#include <map>

#include "formats/yaml/checker.hpp"
#include "stage/scene/scene.hpp"

namespace wits::stage {

/// Reads the kinds of value that scenes have. A number may be written as the name of a setting.
/// Each function that takes a map and a key gives `fallback` if the field is missing or wrong.
class Fields : public yaml::Checker {
 public:
  using yaml::Checker::Checker;

  struct Range {
    double least;
    double most;
  };

  [[nodiscard]] double amount(const yaml::Item& map, std::string_view key, Range range,
                              double fallback) const;
  [[nodiscard]] std::uint32_t whole(const yaml::Item& map, std::string_view key,
                                    std::uint32_t fallback) const;
  [[nodiscard]] bool flag(const yaml::Item& map, std::string_view key, bool fallback) const;
  [[nodiscard]] std::optional<Text> word(const yaml::Item& map, std::string_view key) const;
  [[nodiscard]] std::string color(const yaml::Item& map, std::string_view fallback) const;
  /// `[x, z]`.
  [[nodiscard]] std::optional<Vec3> pair(const yaml::Item& item, std::string_view what,
                                         Range range) const;
  /// From `radius` or `size`.
  [[nodiscard]] Footprint shape(const yaml::Item& map, float fallback_radius) const;
  /// From `at`, `count` and `area`, on a map of this size.
  [[nodiscard]] Layout layout(const yaml::Item& map, Vec3 size) const;
  /// The entries of a map that may be left out, up to the limit of a section.
  [[nodiscard]] std::span<const yaml::Entry> section(const yaml::Item& map,
                                                     std::string_view key) const;
  /// The archetypes with one of these names or tags; all of them for null.
  [[nodiscard]] std::vector<std::uint32_t> kinds(const yaml::Item* names, const Scene& scene) const;
  /// `name: {between: [low, high]}` or `name: {chance: probability}`.
  [[nodiscard]] std::optional<Draw> draw(const yaml::Entry& entry) const;
  /// Whether a key of a map can be a name in expressions.
  bool is_name(const yaml::Item& key, std::string_view what) const;
  /// `name: constant`. A bare word is a text, like anything in quotes.
  [[nodiscard]] std::optional<KeyDeclaration> declaration(const yaml::Entry& entry,
                                                          Scope scope) const;

  /// The settings that are numbers.
  std::map<std::string, double, std::less<>> numbers;

 private:
  [[nodiscard]] std::optional<double> value_of(const yaml::Item& item, std::string_view what,
                                               Range range) const;
  [[nodiscard]] std::optional<Vec3> spot(const yaml::Item& item, std::string_view what,
                                         Vec3 size) const;
};

/// A user's word for a message: in quotes, on one line and not too long.
std::string in_quotes(std::string_view word);

/// "did you mean ...?" if one is near; otherwise all the choices.
std::string hint_among(std::string_view word, const yaml::Names& choices);

}  // namespace wits::stage
