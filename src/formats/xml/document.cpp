#include "formats/xml/document.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace wits::xml {
namespace {

/// Line ends in attributes are kept, so that a fault in a long script names its own line.
constexpr unsigned parse_options = pugi::parse_escapes | pugi::parse_cdata | pugi::parse_doctype;

/// Whether the XML declaration names Latin-1, or the Windows code page that extends it.
bool declares_latin1(std::string_view bytes) {
  if (!bytes.starts_with("<?xml")) return false;
  std::string declaration(bytes.substr(0, bytes.substr(0, 200).find("?>")).substr(0, 200));
  std::ranges::transform(declaration, declaration.begin(), lower_case);
  return std::ranges::any_of(std::array{"8859-1", "latin", "1252"}, [&](const char* name) {
    return declaration.find(name) != std::string::npos;
  });
}

std::string from_latin1(std::string_view bytes) {
  std::wstring letters;
  for (const unsigned char byte : bytes) letters += byte;
  return pugi::as_utf8(letters);
}

Diagnostic syntax_error(const pugi::xml_parse_result& result, const Location& where) {
  const auto error = [&](const char* cause, const char* hint) {
    return Diagnostic{where, Severity::error, cause, hint};
  };
  switch (result.status) {
    case pugi::status_end_element_mismatch:
      return error("the tags do not pair up here", "close each element with </Name>, or with />");
    case pugi::status_bad_attribute:
      return error("this attribute is malformed", "write name=\"value\", with straight quotes");
    case pugi::status_bad_start_element:
      return error("this tag is malformed", "check its quotes, and that it ends in > or />");
    case pugi::status_no_document_element:
      return error("the file holds no XML element", "begin it with <root BTCPP_format=\"4\">");
    default: return {where, Severity::error, join("this is not XML: ", result.description())};
  }
}

/// Finds an attribute whose character references stand for something that XML does not allow.
struct BadCharacterFinder final : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    for (const pugi::xml_attribute attribute : node.attributes()) {
      if (!is_xml_text(attribute.value())) found = attribute;
    }
    return found.empty();
  }

  pugi::xml_attribute found;
};

}  // namespace

bool is_xml_text(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const std::string_view three = text.substr(i, 3);
    const bool control = byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r';
    const bool surrogate = byte == 0xED && three >= "\xED\xA0";
    if (control || surrogate || three >= "\xF4\x90" || three == "\xEF\xBF\xBE" ||
        three == "\xEF\xBF\xBF")
      return false;
  }
  return true;
}

std::unique_ptr<Document> Document::parse(std::string_view bytes, const std::string& path,
                                          Diagnostics& problems) {
  const auto is_windows_letter = [](unsigned char byte) { return byte >= 0x80 && byte < 0xA0; };
  if (declares_latin1(bytes) && std::ranges::any_of(bytes, is_windows_letter)) {
    const std::string_view before(bytes.begin(), std::ranges::find_if(bytes, is_windows_letter));
    Location where = in_file(path);
    where.line = 1 + static_cast<std::uint32_t>(std::ranges::count(before, '\n'));
    where.column = static_cast<std::uint32_t>(before.size() - before.rfind('\n'));
    problems.error(where, "this letter is not in Latin-1", "save the file as UTF-8");
    return nullptr;
  }
  std::optional<yaml::Source> source =
      declares_latin1(bytes) ? yaml::Source::decode(from_latin1(bytes), path, problems)
                             : yaml::Source::decode(bytes, path, problems);
  if (!source) return nullptr;
  std::unique_ptr<Document> document(new Document(std::move(*source)));
  if (!document->is_well_formed(problems) || !document->read_format(problems)) return nullptr;
  return document;
}

bool Document::is_well_formed(Diagnostics& problems) {
  const pugi::xml_parse_result result =
      tree_.load_buffer_inplace(parsed_.data(), parsed_.size(), parse_options, pugi::encoding_utf8);
  if (!result) {
    problems.add(syntax_error(result, source_.locate(static_cast<std::size_t>(result.offset))));
    return false;
  }
  for (const pugi::xml_node top : tree_.children()) {
    const std::size_t entity = std::string_view(top.value()).find("<!ENTITY");
    if (top.type() == pugi::node_doctype && entity != std::string_view::npos) {
      problems.error(text_at(top.value() + entity).where, "XML entities are not expanded",
                     "write the text out, or share it through <include> or a subtree");
      return false;
    }
    if (top.type() == pugi::node_element && (top != root() || top.name() != std::string("root"))) {
      problems.error(where(top), "everything must stand in one <root> element",
                     "begin the file with <root BTCPP_format=\"4\">");
      return false;
    }
  }
  BadCharacterFinder finder;
  if (tree_.traverse(finder)) return true;
  problems.error(value(finder.found).where, "this value holds a character that XML does not allow",
                 "check its &#...; references");
  return false;
}

bool Document::read_format(Diagnostics& problems) {
  const pugi::xml_attribute declared = root().attribute("BTCPP_format");
  const std::string_view version = trim(declared.as_string("3"));
  if (version == "3" || version == "4") {
    format_ = version.front() - '0';
    return true;
  }
  problems.error(value(declared).where, "Wits does not read BTCPP_format " + quote(version),
                 "it reads formats 3 and 4");
  return false;
}

Text Document::text_at(const char* text) {
  const std::less<> is_below;
  const bool inside = !is_below(text, parsed_.data()) && is_below(text, &parsed_.back() + 1);
  return {text, source_.locate(inside ? static_cast<std::size_t>(text - parsed_.data()) : 0)};
}

Location Document::where(pugi::xml_node element) {
  const std::ptrdiff_t opening = element.type() == pugi::node_element ? 1 : 0;
  return source_.locate(static_cast<std::size_t>(element.offset_debug() - opening));
}

Text Document::name(pugi::xml_attribute attribute) { return text_at(attribute.name()); }
Text Document::value(pugi::xml_attribute attribute) { return text_at(attribute.value()); }

std::optional<Text> Document::required(pugi::xml_node element, const char* attribute,
                                       Diagnostics& problems) {
  const pugi::xml_attribute found = element.attribute(attribute);
  if (*found.value() != '\0') return value(found);
  problems.error(where(element), join("<", element.name(), "> needs the attribute ", attribute));
  return std::nullopt;
}

}  // namespace wits::xml
