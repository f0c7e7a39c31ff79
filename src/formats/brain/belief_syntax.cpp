// The sections `beliefs` and `motions`, and the leaves over beliefs.

#include "core/text.hpp"
#include "formats/brain/reader.hpp"
#include "formats/brain/writer.hpp"
#include "rdf/leaves/kinds.hpp"
#include "rdf/leaves/motion_site.hpp"
#include "rdf/store/gzip.hpp"

namespace wits::formats {
namespace {

/// A field of `beliefs` that maps names to the first argument of a faculty.
struct NamedFaculties {
  std::string_view key;
  const detail::NodeKind& (*kind)();
};

constexpr std::array named_faculties{NamedFaculties{"prefixes", beliefs::prefix_kind},
                                     NamedFaculties{"project", beliefs::project_kind},
                                     NamedFaculties{"derive", beliefs::derive_kind}};

void read_knowledge(Reader& reader, const yaml::Item& map, const Text& store) {
  if (const yaml::Item* const files = map.find("files")) {
    for (const yaml::Item& file : Reader::one_or_many(*files)) {
      if (!reader.text(file, "a file of Turtle")) continue;
      const std::string path = path_beside(file.where.file_name(), file.text);
      Result<std::string> contents = reader.reading.read(path);
      if (contents) contents = rdf::inflated(path, std::move(*contents));
      if (contents) {
        reader.builder.add(beliefs::knowledge({*contents, {in_file(path).file, 1, 1}}, store));
      } else {
        const Diagnostic& problem = contents.diagnostics()[0];
        reader.problems().error(file.where, join(path, ": ", problem.message), problem.hint);
      }
    }
  }
  if (const yaml::Item* const texts = map.find("knows")) {
    for (const yaml::Item& text : Reader::one_or_many(*texts)) {
      if (reader.text(text, "'knows'"))
        reader.builder.add(beliefs::knowledge(text_of(text), store));
    }
  }
}

void read_stores(Reader& reader, const yaml::Item& stores) {
  for (const auto& [name, value] : reader.declarations(stores, "'stores'")) {
    reader.fields(value, {"shared", "knows", "files"}, "the store " + quote(name.text));
    const yaml::Item* const given = value.find("shared");
    const bool shared = given != nullptr ? reader.boolean(*given, "'shared'").value_or(false)
                                         : name.text == "scene";
    reader.builder.add(beliefs::store(text_of(name), shared ? Scope::global : Scope::agent));
    read_knowledge(reader, value, text_of(name));
  }
}

void read_named_faculties(Reader& reader, const NamedFaculties& field, const yaml::Item& map) {
  for (const auto& [name, value] : reader.entries(map, quote(field.key))) {
    Node faculty{.kind = &field.kind(), .target = text_of(name), .where = name.where};
    // One of an included file gives way.
    std::erase_if(reader.builder.faculties, [&faculty](const Node& earlier) {
      return earlier.kind == faculty.kind && earlier.target.text == faculty.target.text;
    });
    reader.abandoned |= !reader.arguments(value, faculty);
    reader.builder.add(std::move(faculty));
  }
}

void read_beliefs(Reader& reader, const yaml::Item& item) {
  reader.fields(item,
                {"prefixes", "knows", "files", "stores", "over", "project", "derive", "appear",
                 "budget", "cache"},
                "'beliefs'");
  Node settings{.kind = &beliefs::settings_kind(), .where = item.where};
  for (const auto& [key, value] : item.entries()) {
    const auto* const named = std::ranges::find(named_faculties, key.text, &NamedFaculties::key);
    if (named != named_faculties.end()) {
      read_named_faculties(reader, *named, value);
    } else if (key.text == "stores") {
      read_stores(reader, value);
    } else if (key.text == "appear") {
      Node faculty{.kind = &beliefs::appear_kind(), .where = key.where};
      for (const auto& [name, given] : reader.entries(value, "'appear'")) {
        reader.argument(text_of(name), given, faculty);
      }
      reader.builder.add(std::move(faculty));
    } else if (key.text == "over" || key.text == "budget" || key.text == "cache") {
      reader.argument(text_of(key), value, settings);
    }
  }
  read_knowledge(reader, item, {std::string(beliefs::own_store), item.where});
  reader.builder.add(std::move(settings));
}

template <class Visit>
void each_faculty(const Writer& writer, const detail::NodeKind& kind, const Visit& visit) {
  for (const Node& faculty : writer.builder.faculties) {
    if (faculty.kind == &kind) visit(faculty, writer.arguments(faculty));
  }
}

void put_knowledge(const Writer& writer, std::string_view store, yaml::Fields& fields) {
  std::vector<yaml::Item> texts;
  each_faculty(writer, beliefs::knowledge_kind(),
               [&](const Node& faculty, const yaml::Fields& given) {
                 if (faculty.target.text == store && !given.empty())
                   texts.push_back(given.front().value);
               });
  if (!texts.empty()) yaml::put(fields, "knows", yaml::list_of(std::move(texts)));
}

yaml::Fields written_stores(const Writer& writer) {
  yaml::Fields stores;
  each_faculty(writer, beliefs::store_kind(), [&](const Node& faculty, yaml::Fields given) {
    put_knowledge(writer, faculty.target.text, given);
    yaml::put(stores, faculty.target.text, yaml::map_of(std::move(given)));
  });
  yaml::Fields scene;
  put_knowledge(writer, "scene", scene);
  if (!scene.empty()) yaml::put(stores, "scene", yaml::map_of(std::move(scene)));
  return stores;
}

yaml::Item write_beliefs(Writer& writer) {
  yaml::Fields fields;
  for (const auto& [key, kind] : named_faculties) {
    yaml::Fields named;
    each_faculty(writer, kind(), [&](const Node& faculty, const yaml::Fields& given) {
      yaml::put(named, faculty.target.text,
                given.size() == 1 ? given[0].value : yaml::map_of(given));
    });
    if (!named.empty()) yaml::put(fields, std::string(key), yaml::map_of(std::move(named)));
  }
  put_knowledge(writer, beliefs::own_store, fields);
  if (yaml::Fields stores = written_stores(writer); !stores.empty()) {
    yaml::put(fields, "stores", yaml::map_of(std::move(stores)));
  }
  yaml::Fields properties;
  each_faculty(writer, beliefs::appear_kind(), [&](const Node&, const yaml::Fields& given) {
    for (const auto& [name, value] : given) yaml::put(properties, name.text, value);
    yaml::put(fields, "appear", yaml::map_of(properties));
  });
  bool declared = false;
  std::string over;
  each_faculty(writer, beliefs::settings_kind(), [&](const Node&, const yaml::Fields& given) {
    declared = true;
    for (const auto& [name, value] : given) {
      if (name.text == "over") over += join(over.empty() ? "" : ", ", value.text);
      yaml::put(fields, name.text, name.text == "over" ? yaml::scalar(over) : value);
    }
  });
  return declared ? yaml::map_of(std::move(fields)) : section_of(std::move(fields));
}

void read_motions(Reader& reader, const yaml::Item& item) {
  reader.learn_behaviors();
  for (const auto& [type, value] : reader.entries(item, "'motions'")) {
    const yaml::Item* const properties = value.find("properties");
    Node faculty = beliefs::motion(
        text_of(type), reader.node(properties != nullptr ? without(value, "properties") : value));
    if (properties != nullptr) {
      for (const auto& [name, spelt] : reader.entries(*properties, "'properties'")) {
        if (reader.type(spelt)) faculty.arguments.push_back({text_of(name), text_of(spelt)});
      }
    }
    reader.builder.add(std::move(faculty));
  }
}

yaml::Item write_motions(Writer& writer) {
  yaml::Fields motions;
  each_faculty(writer, beliefs::motion_kind(), [&](const Node& faculty, const yaml::Fields& given) {
    yaml::Fields fields;
    if (!given.empty()) yaml::put(fields, "properties", yaml::map_of(given));
    yaml::put(fields, "do", writer.nodes(faculty.children));
    yaml::put(motions, faculty.target.text, yaml::map_of(std::move(fields)));
  });
  return section_of(std::move(motions));
}

/// Like a declared action, `motion` is an instruction unless the host offers it.
void offer_motions(Reader& reader, const Node& node) {
  Actions& actions = reader.builder.actions;
  if (node.kind == &beliefs::instruct_kind() &&
      detail::insides(actions).find(beliefs::motion_action) == nullptr) {
    beliefs::add_motions(actions);
  }
}

}  // namespace

void add_belief_syntax(Syntax& syntax) {
  for (const detail::NodeKind* const kind : beliefs::leaf_kinds()) syntax.kinds.push_back(kind);
  syntax.after_node.push_back(offer_motions);
  syntax.sections.push_back({"beliefs", read_beliefs, write_beliefs});
  syntax.sections.push_back({"motions", read_motions, write_motions});
}

}  // namespace wits::formats
