// The sections that are about the brain as a whole, and `include`.

#include <algorithm>

#include "formats/brain/reader.hpp"
#include "formats/brain/writer.hpp"

namespace wits::formats {
namespace {

yaml::Item unless_empty(const std::string& text) {
  return text.empty() ? yaml::Item() : yaml::scalar(text);
}

void read_name(Reader& reader, const yaml::Item& item) {
  if (reader.text(item, "'name'")) reader.builder.name = item.text;
}

void read_tags(Reader& reader, const yaml::Item& item) {
  for (const yaml::Item& tag : Reader::one_or_many(item)) {
    if (reader.text(tag, "a tag")) reader.builder.tags.push_back(tag.text);
  }
}

yaml::Item write_tags(Writer& writer) {
  std::vector<yaml::Item> tags;
  tags.reserve(writer.builder.tags.size());
  for (const std::string& tag : writer.builder.tags) tags.push_back(yaml::scalar(tag));
  return tags.empty() ? yaml::Item() : yaml::list_of(std::move(tags));
}

void read_root(Reader& reader, const yaml::Item& item) {
  if (item.is_scalar()) {
    reader.builder.root = text_of(item);
  } else {
    reader.expected(item, "'root'", "the name of a behaviour", "nodes go under 'behaviors'");
  }
}

void read_loop(Reader& reader, const yaml::Item& item) {
  reader.builder.loop = reader.boolean(item, "'loop'").value_or(true);
}

void read_implicit_keys(Reader& reader, const yaml::Item& item) {
  reader.builder.implicit_keys |= reader.boolean(item, "'implicit_keys'").value_or(false);
}

/// An included file lends its declarations; what the brain is called and runs stays as it was.
void read_includes(Reader& reader, const yaml::Item& item) {
  BrainBuilder& builder = reader.builder;
  const auto heading = std::tuple(builder.name, builder.tags, builder.root, builder.loop);
  for (const yaml::Item& file : Reader::one_or_many(item)) {
    if (!reader.text(file, "a file to include")) continue;
    const std::size_t problems = reader.problems().size();
    const std::size_t behaviors = builder.behaviors.size();
    read_brain_file(path_beside(file.where.file_name(), file.text), reader.reading, file.where);
    reader.abandoned |= !reader.problems().ok() && reader.problems().size() > problems &&
                        builder.behaviors.size() == behaviors;
  }
  std::tie(builder.name, builder.tags, builder.root, builder.loop) = heading;
}

}  // namespace

void add_heading_syntax(Syntax& syntax) {
  syntax.sections.insert(
      syntax.sections.end(),
      {
          {"name", read_name, [](Writer& writer) { return unless_empty(writer.builder.name); }},
          {"tags", read_tags, write_tags},
          {"root", read_root,
           [](Writer& writer) { return unless_empty(writer.builder.root.text); }},
          {"loop", read_loop,
           [](Writer& writer) { return unless_empty(writer.builder.loop ? "" : "false"); }},
          {"implicit_keys", read_implicit_keys,
           [](Writer& writer) { return unless_empty(writer.builder.implicit_keys ? "true" : ""); }},
      });
}

void add_include_syntax(Syntax& syntax) { syntax.sections.push_back({"include", read_includes}); }

}  // namespace wits::formats
