#pragma once

#include <memory>
#include <pugixml.hpp>

#include "formats/yaml/source.hpp"
#include "wits/node.hpp"

namespace wits::xml {

/// A well-formed BehaviorTree.CPP file, which knows where its parts stand.
class Document {
 public:
  /// Null, after an error, if the bytes are not such a file.
  static std::unique_ptr<Document> parse(std::string_view bytes, const std::string& path,
                                         Diagnostics& problems);

  [[nodiscard]] pugi::xml_node root() const { return tree_.document_element(); }
  /// 3 or 4.
  [[nodiscard]] int format() const { return format_; }

  // Each is quickest when asked in the order of the file.
  Location where(pugi::xml_node element);
  Text name(pugi::xml_attribute attribute);
  Text value(pugi::xml_attribute attribute);

  /// The value of an attribute; nothing, after an error, if it is missing or empty.
  std::optional<Text> required(pugi::xml_node element, const char* attribute,
                               Diagnostics& problems);

 private:
  explicit Document(yaml::Source source) : source_(std::move(source)), parsed_(source_.text()) {}

  bool is_well_formed(Diagnostics& problems);
  bool read_format(Diagnostics& problems);
  Text text_at(const char* text);

  yaml::Source source_;
  std::string parsed_;  ///< The text again. It is parsed in place, so a pointer gives an offset.
  pugi::xml_document tree_;
  int format_ = 4;
};

/// Whether UTF-8 text has only characters that XML allows.
bool is_xml_text(std::string_view text);

}  // namespace wits::xml
