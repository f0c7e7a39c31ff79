#include "formats/yaml/emit.hpp"

#include <yaml-cpp/emitter.h>

#include <algorithm>

#include "core/text.hpp"

namespace wits::yaml {
namespace {

/// Stricter than the emitter, which leaves some texts bare that its own parser then misreads.
bool needs_quotes(std::string_view text, bool in_brackets) {
  const auto unusual = [&](unsigned char letter) {
    const std::string_view signs = in_brackets ? "#\\?,([]{}:'\"" : "#\\";
    return letter < ' ' || letter > '~' || signs.find(static_cast<char>(letter)) != signs.npos;
  };
  return text.empty() || text != trim(text) || text == "<<" || text.starts_with("---") ||
         text.starts_with("...") || text.front() == '?' || text == "True" || text == "TRUE" ||
         text == "False" || text == "FALSE" || std::any_of(text.begin(), text.end(), unusual);
}

/// Takes what `item` needs on one line from `room`. Expressions read best without quotes, so those
/// that need them only inside brackets do not fit.
bool fits(const Item& item, std::ptrdiff_t& room, int levels) {
  room -= std::ssize(item.text) + 2;
  if (item.is_scalar())
    return room >= 0 && needs_quotes(item.text, true) == needs_quotes(item.text, false);
  if (levels == 0) return item.items().empty() && item.entries().empty();
  for (const Item& inner : item.items()) {
    if (!fits(inner, room, levels - 1)) return false;
  }
  for (const auto& [key, value] : item.entries()) {
    if (!fits(key, room, 0) || !fits(value, room, levels - 1)) return false;
  }
  return room >= 0;
}

void emit_item(YAML::Emitter& out, const Item& item, std::size_t depth, bool in_brackets) {
  if (item.is_empty()) {
    out << YAML::Null;
  } else if (item.is_scalar()) {
    if (item.quoted || needs_quotes(item.text, in_brackets)) out << YAML::DoubleQuoted;
    out << item.text;
  } else {
    std::ptrdiff_t room = 60;
    const bool flow = in_brackets || (depth > (item.is_map() ? 1 : 0) && fits(item, room, 2));
    out << (flow ? YAML::Flow : YAML::Block) << (item.is_map() ? YAML::BeginMap : YAML::BeginSeq);
    for (const Item& inner : item.items()) emit_item(out, inner, depth + 1, flow);
    for (const auto& [key, value] : item.entries()) {
      // YAML allows a plain key 1,024 letters, and an escape may take six for one.
      if (key.text.size() > 160) out << YAML::LongKey;
      emit_item(out, key, depth + 1, flow);
      emit_item(out, value, depth + 1, flow);
    }
    out << (item.is_map() ? YAML::EndMap : YAML::EndSeq);
  }
}

}  // namespace

Item scalar(std::string text) { return {.form = Item::Form::scalar, .text = std::move(text)}; }

Item list_of(std::vector<Item> items) {
  return {.form = Item::Form::list, .list = std::make_shared<std::vector<Item>>(std::move(items))};
}

Item map_of(Fields fields) {
  return {.form = Item::Form::map, .map = std::make_shared<Fields>(std::move(fields))};
}

void put(Fields& fields, std::string key, Item value) {
  for (Entry& field : fields) {
    if (field.key.text != key) continue;
    field.value = std::move(value);
    return;
  }
  fields.push_back({scalar(std::move(key)), std::move(value)});
}

std::string emit(const Item& document) {
  YAML::Emitter out;
  emit_item(out, document, 0, false);
  return std::string(out.c_str(), out.size()) + '\n';
}

}  // namespace wits::yaml
