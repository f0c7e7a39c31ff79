#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wits/host.hpp"

/// YAML as Wits's readers see it: a tree of texts, each with its place in the file.
namespace wits::yaml {

inline constexpr std::size_t max_bytes = std::size_t{4} << 20;
inline constexpr std::size_t max_depth = 400;
/// Keys count as values, and an alias as everything that it stands for.
inline constexpr std::size_t max_values = 500'000;

struct Entry;

/// A value of a document. Copies are cheap.
struct Item {
  enum class Form : std::uint8_t { empty, scalar, list, map };

  [[nodiscard]] bool is_empty() const { return form == Form::empty; }
  [[nodiscard]] bool is_scalar() const { return form == Form::scalar; }
  [[nodiscard]] bool is_list() const { return form == Form::list; }
  [[nodiscard]] bool is_map() const { return form == Form::map; }

  /// None unless it is a list.
  [[nodiscard]] std::span<const Item> items() const;
  /// In the file's order, with distinct scalar keys; none unless it is a map.
  [[nodiscard]] std::span<const Entry> entries() const;
  /// Null unless it is a map with this key.
  [[nodiscard]] const Entry* entry(std::string_view key) const;
  [[nodiscard]] const Item* find(std::string_view key) const;

  Form form = Form::empty;
  bool quoted = false;  ///< A scalar in quotes, or a `|` or `>` block.
  std::string text;     ///< A scalar's; it is never converted, so `no` and `1.10` stay as written.
  Location where;       ///< Past any opening quote. An empty value has its key's place.
  std::shared_ptr<const std::vector<Item>> list;
  std::shared_ptr<const std::vector<Entry>> map;
};

struct Entry {
  Item key;
  Item value;
};

/// Parses one document, in UTF-8 or UTF-16, with aliases and merge keys resolved. Gives nothing if
/// the syntax is wrong or a limit is passed. A repeated key is reported and left out.
std::optional<Item> parse(std::string_view bytes, const std::string& path, Diagnostics& problems);
std::optional<Item> parse_file(const std::string& path, const ReadFile& read,
                               Diagnostics& problems);

}  // namespace wits::yaml
