#include "formats/brain/constants.hpp"

#include "core/text.hpp"
#include "formats/brain/reader.hpp"

namespace wits::formats {
namespace {

/// Whether a text is plainly an expression: a literal in its own quotes, brackets or a call.
bool is_marked_as_expression(std::string_view text) {
  if (text.size() < 2) return false;
  if (text.front() == '\'' || text.front() == '"') return text.back() == text.front();
  if (text.front() == '[') return text.back() == ']';
  const std::size_t open = text.find('(');
  return text.back() == ')' && open != text.npos && (open == 0 || is_word(text.substr(0, open)));
}

bool means_text(const yaml::Item& item, std::optional<Type> type) {
  if (!item.is_scalar() || is_marked_as_expression(item.text)) return false;
  if (!type || type->kind == Kind::any) return item.quoted;
  return type->kind == Kind::string || type->kind == Kind::symbol;
}

yaml::Item with_texts_quoted(const yaml::Item& item, std::optional<Type> type) {
  yaml::Item changed = item;
  if (means_text(item, type)) changed.text = string_literal(item.text);
  if (item.is_list()) {
    std::vector<yaml::Item> items;
    for (const yaml::Item& inner : item.items()) items.push_back(with_texts_quoted(inner, type));
    changed.list = yaml::list_of(std::move(items)).list;
  }
  return changed;
}

}  // namespace

std::optional<Text> read_constant(const yaml::Checker& check, const yaml::Item& item,
                                  std::optional<Type> type, std::string_view what) {
  return check.expression(with_texts_quoted(item, type), what);
}

std::optional<std::string> literal_for(const Value& value) {
  if (value.type() == Kind::string) return string_literal(value.text());
  if (value.type() == Kind::symbol)
    return value.symbol() == Symbol() ? std::optional("''") : std::nullopt;
  if (value.type() == Kind::entity) return value.entity() ? std::nullopt : std::optional("none");
  if (value.type() == Kind::vec3) return "vec3" + to_string(value);
  if (!value.type().is_collection()) return to_string(value);
  std::string items;
  for (std::uint32_t i = 0; i < value.size(); ++i) {
    const std::optional<std::string> item = literal_for(value[i]);
    if (!item) return std::nullopt;
    if (i > 0) items += value.columns() > 0 && i % value.columns() == 0 ? "], [" : ", ";
    items += *item;
  }
  return value.rows() > 0 ? join("[[", items, "]]") : join("[", items, "]");
}

yaml::Item write_constant(const std::string& expression, std::optional<Type> type) {
  const bool simple = parse_number(expression) || expression == "true" || expression == "false" ||
                      expression == "none";
  const yaml::Item as_written{
      .form = yaml::Item::Form::scalar, .quoted = !simple, .text = expression};
  return yaml::scalar(means_text(as_written, type) ? join("(", expression, ")") : expression);
}

}  // namespace wits::formats
