#include <fmt/core.h>

#include "stage/scene/reader.hpp"

namespace wits::stage {
namespace {

using Form = CommandParameter::Form;
using Deed = SceneCommand::Subject::Deed;

class CommandReader {
 public:
  CommandReader(const Fields& fields, const Scene& scene) : fields_(fields), scene_(scene) {}

  SceneCommand read(const yaml::Entry& entry) {
    const yaml::Item& item = entry.value;
    command_ = {.name = {entry.key.text, entry.key.where},
                .about = fields_.word(item, "about").value_or(Text()).text,
                .group = fields_.word(item, "group").value_or(Text()).text,
                .condition = expression(item, "if"),
                .otherwise = fields_.word(item, "else").value_or(Text()).text,
                .price = expression(item, "price"),
                .growth = point(item, "grow")};
    fields_.fields(item,
                   {"about", "group", "parameters", "if", "else", "price", "spawn", "change",
                    "remove", "at", "keys", "sound", "grow", "set"},
                   "a command");
    for (const yaml::Entry& parameter : fields_.section(item, "parameters")) {
      read_parameter(parameter);
    }
    if (command_.price && !scene_.purse) {
      error(command_.price->where, "there is a price, but nothing to pay it from",
            "name a global key as the scene's 'purse'");
    }
    read_subject(item);
    if (const yaml::Item* const sound = item.find("sound")) read_sound(*sound);
    if (const yaml::Item* const script = item.find("set")) {
      command_.script = script->is_list() ? fields_.joined(*script, "'set'", ';')
                                          : fields_.expression(*script, "'set'");
    }
    return std::move(command_);
  }

 private:
  void error(const Location& where, std::string message, std::string hint = {}) const {
    fields_.problems().error(where, std::move(message), std::move(hint));
  }

  [[nodiscard]] std::optional<Text> expression(const yaml::Item& map, std::string_view key) const {
    const yaml::Item* const item = map.find(key);
    return item == nullptr ? std::nullopt : fields_.expression(*item, in_quotes(key));
  }

  /// An expression that gives a vec3, or `[x, z]` with an expression for each.
  [[nodiscard]] std::optional<Text> point(const yaml::Item& map, std::string_view key) const {
    const yaml::Item* const item = map.find(key);
    if (item == nullptr || item->items().size() != 2) return expression(map, key);
    const std::optional<Text> x = fields_.expression(item->items()[0], "x");
    const std::optional<Text> z = fields_.expression(item->items()[1], "z");
    if (!x || !z) return std::nullopt;
    return Text(fmt::format("[{}, 0, {}]", x->text, z->text), item->where);
  }

  void read_parameter(const yaml::Entry& entry) {
    const yaml::Item& item = entry.value;
    if (!fields_.is_name(entry.key, "a parameter")) return;
    if (entry.key.text == "price") {
      return error(entry.key.where, "'price' stands for the command's price",
                   "rename the parameter");
    }
    CommandParameter& parameter = command_.parameters.emplace_back();
    parameter.name = {entry.key.text, entry.key.where};
    const yaml::Item* const type =
        item.is_map() ? fields_.required(item, "type", "a parameter") : &item;
    if (type == nullptr) return;
    const auto form = fields_.choice(*type, "a parameter's type",
                                     {"bool", "int", "float", "point", "kind", "agent"});
    if (!form) return;
    parameter.form = static_cast<Form>(*form);
    if (parameter.has_keys()) parameter.kinds = fields_.kinds(item.find("of"), scene_);
    if (item.is_map()) read_details(item, parameter);
  }

  void read_details(const yaml::Item& item, CommandParameter& parameter) const {
    yaml::Names known{"type", "about", "default"};
    known.emplace_back(parameter.has_keys() ? "of" : "optional");
    if (parameter.form == Form::whole || parameter.form == Form::number) {
      known.insert(known.end(), {"min", "max"});
    }
    fields_.fields(item, known, "a parameter of this type");
    parameter.about = fields_.word(item, "about").value_or(Text()).text;
    parameter.optional = fields_.flag(item, "optional", false);
    parameter.least =
        fields_.amount(item, "min", {parameter.least, parameter.most}, parameter.least);
    parameter.most = fields_.amount(item, "max", {parameter.least, parameter.most}, parameter.most);
    if (item.find("default") != nullptr) {
      parameter.fallback = read_argument(item, "default", parameter, fields_, scene_);
    }
  }

  void read_subject(const yaml::Item& item) {
    SceneCommand::Subject& subject = command_.subject;
    for (const auto& [key, deed] :
         {std::pair{"spawn", Deed::spawn}, {"change", Deed::change}, {"remove", Deed::remove}}) {
      const std::optional<Text> whom = fields_.word(item, key);
      if (!whom) continue;
      if (subject.deed != Deed::nothing) {
        return error(whom->where, "a command has only one of 'spawn', 'change' and 'remove'",
                     "make two commands");
      }
      subject.deed = deed;
      find_subject(*whom);
    }
    subject.at = point(item, "at");
    if (subject.at && subject.deed != Deed::spawn) error(subject.at->where, "'at' needs 'spawn'");
    if (const yaml::Item* const keys = item.find("keys")) read_keys(*keys);
  }

  void find_subject(const Text& whom) {
    SceneCommand::Subject& subject = command_.subject;
    const bool spawns = subject.deed == Deed::spawn;
    yaml::Names names = spawns ? scene_.kind_names() : yaml::Names();
    for (const CommandParameter& parameter : command_.parameters) {
      if (parameter.form != (spawns ? Form::kind : Form::agent)) continue;
      names.emplace_back(parameter.name.text);
      if (parameter.name.text != whom.text) continue;
      subject.parameter = command_.find_parameter(whom.text);
      subject.kinds = parameter.kinds;
      return;
    }
    const std::uint32_t kind = scene_.find_archetype(Symbol(whom.text));
    if (spawns && kind != none) return subject.kinds.push_back(kind);
    error(whom.where,
          fmt::format("{} is no {}", in_quotes(whom.text),
                      spawns ? "population, object or parameter of type 'kind'"
                             : "parameter of type 'agent'"),
          hint_among(whom.text, names));
  }

  /// A map of expressions, or a list of keys that take the parameters of the same names.
  void read_keys(const yaml::Item& keys) {
    SceneCommand::Subject& subject = command_.subject;
    if (subject.deed != Deed::spawn && subject.deed != Deed::change) {
      return error(keys.where, "'keys' needs 'spawn' or 'change'");
    }
    if (!keys.is_map()) {
      for (const yaml::Item& item : Fields::one_or_many(keys)) {
        if (const auto key = fields_.text(item, "a key")) subject.keys.push_back({*key, *key});
      }
    }
    for (const yaml::Entry& entry : keys.entries()) {
      if (const auto value = fields_.expression(entry.value, in_quotes(entry.key.text))) {
        subject.keys.push_back({{entry.key.text, entry.key.where}, *value});
      }
    }
  }

  void read_sound(const yaml::Item& item) {
    if (!fields_.fields(item, {"at", "loudness", "kind"}, "a sound")) return;
    if (fields_.required(item, "at", "a sound") == nullptr) return;
    const std::optional<Text> at = point(item, "at");
    if (!at) return;
    command_.sound = {*at, expression(item, "loudness").value_or(Text("1", item.where)),
                      fields_.word(item, "kind").value_or(command_.name).text};
  }

  const Fields& fields_;
  const Scene& scene_;
  SceneCommand command_;
};

}  // namespace

std::optional<std::size_t> SceneCommand::find_parameter(std::string_view called) const {
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].name.text == called) return i;
  }
  return std::nullopt;
}

void read_commands(const yaml::Item& document, const Fields& fields, Scene& scene) {
  scene.purse = fields.word(document, "purse");
  for (const yaml::Entry& entry : fields.section(document, "commands")) {
    if (!fields.is_name(entry.key, "a command")) continue;
    scene.commands.push_back(CommandReader(fields, scene).read(entry));
  }
}

}  // namespace wits::stage
