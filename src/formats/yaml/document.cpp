#include "formats/yaml/document.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <sstream>

#include "core/text.hpp"
#include "formats/yaml/source.hpp"

namespace wits::yaml {
namespace {

/// Ends parsing: an event handler has no other way to.
struct Refusal {
  Diagnostic reason;
};

[[noreturn]] void refuse(Location where, std::string message, std::string hint) {
  throw Refusal{{std::move(where), Severity::error, std::move(message), std::move(hint)}};
}

[[noreturn]] void refuse_depth(Location where) {
  refuse(std::move(where), join("nesting is deeper than the limit of ", max_depth, " levels"),
         "move the inner part out and refer to it by name");
}

/// yaml-cpp scans a whole `[...]` before it reports any of it, so a flood of brackets is caught
/// first. Those in strings and comments count too, hence the margin.
void refuse_floods_of_brackets(Source& source) {
  std::size_t open = 0;
  std::size_t first_too_deep = 0;
  for (std::size_t i = 0; i < source.text().size(); ++i) {
    const char letter = source.text()[i];
    if ((letter == ']' || letter == '}') && open > 0) --open;
    if (letter != '[' && letter != '{') continue;
    if (++open == max_depth + 1) first_too_deep = i;
    if (open > 50 * max_depth) refuse_depth(source.locate(first_too_deep));
  }
}

/// Whether an expression stops inside a string. An apostrophe within a word opens none.
bool ends_inside_string(std::string_view text) {
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] != '\'' && text[i] != '"') continue;
    if (std::isalnum(static_cast<unsigned char>(text[i - 1])) != 0) continue;
    i = text.find(text[i], i + 1);
    if (i == std::string_view::npos) return true;
  }
  return false;
}

/// An item with what it would amount to if its aliases were written out.
struct Measured {
  Item item;
  std::size_t values = 1;
  std::size_t bytes = 0;
  std::size_t depth = 0;
};

class TreeMaker final : public YAML::EventHandler {
 public:
  TreeMaker(Source& source, Diagnostics& problems)
      : source_(source), problems_(problems), root_{.where = source.locate(0)} {}

  /// Nothing if a mistake has changed what the text means.
  std::optional<Item> finish() {
    return misread_line_ != 0 ? std::nullopt : std::optional(std::move(root_));
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // On some stray signs yaml-cpp begins empty documents for ever.
    if (document_start_ == mark.pos) throw YAML::ParserException(mark, "a stray sign");
    document_start_ = mark.pos;
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Item item{.where = source_.locate(mark.pos)};
    if (anchor != 0) mistake(item.where, reserved_start('&'), quote_it);
    if (!open_.empty() && open_.back().awaits_value()) item.where = open_.back().items.back().where;
    count(1, 0, item.where);
    add({std::move(item)}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const Location where = source_.locate(mark.pos);
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end())
      refuse(where, "an alias stands inside its own anchor", "remove it");
    if (open_.size() + found->second.depth > max_depth) refuse_depth(where);
    count(found->second.values, found->second.bytes, where);
    add(found->second, 0);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    std::size_t start = begin(mark, false);
    const char first = source_.at(start);
    Item item{.form = Item::Form::scalar, .quoted = true, .text = text};
    if (first == '"' || first == '\'') {
      if (source_.closing_quote(start) == std::string::npos) {
        refuse(source_.locate(start), "this quote is never closed", "add the closing quote");
      }
      ++start;
    } else if (first == '|' || first == '>') {
      start = source_.block_start(start);
    } else {
      item.quoted = false;
      check_not_cut_short(text, start);
    }
    item.where = source_.locate(start);
    count(1, text.size(), item.where);
    add({std::move(item), 1, text.size()}, anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(Item::Form::list, mark, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(Item::Form::map, mark, anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  /// After a mistake the rest of its line is read as something else, so more errors there mislead.
  [[nodiscard]] bool is_misread(const Location& where) const { return where.line == misread_line_; }

  /// The innermost `[` or `{` that is still open.
  [[nodiscard]] const Location* open_bracket() const {
    return in_brackets() ? &open_.back().whole.item.where : nullptr;
  }

 private:
  struct Collection {
    [[nodiscard]] bool awaits_value() const { return whole.item.is_map() && items.size() % 2 == 1; }

    Measured whole;
    YAML::anchor_t anchor = 0;
    bool in_brackets = false;
    std::vector<Item> items;  ///< A map's keys and values alternate.
  };

  [[nodiscard]] bool in_brackets() const { return !open_.empty() && open_.back().in_brackets; }

  void mistake(const Location& where, std::string message, std::string hint) {
    if (!is_misread(where)) problems_.error(where, std::move(message), std::move(hint));
    misread_line_ = where.line;
  }

  /// Where a value's text starts. Wits has no tags, so a `!` is an expression's "not".
  std::size_t begin(const YAML::Mark& mark, bool bracket) {
    const std::size_t start = source_.past_anchor(mark.pos);
    if (source_.at(start) == '!') mistake(source_.locate(start), reserved_start('!'), quote_it);
    if (!bracket && !in_brackets() && source_.indented_with_tab(start)) {
      refuse(source_.locate(start), tab_problem, tab_hint);
    }
    return start;
  }

  /// YAML ends an unquoted value at ` #`, and inside brackets at a comma, even in mid-expression.
  void check_not_cut_short(std::string_view text, std::size_t start) {
    const char next = source_.at(source_.text().find_first_not_of(' ', start + text.size()));
    if (next != '#' && next != ',') return;
    const auto times = [&](char letter) { return std::count(text.begin(), text.end(), letter); };
    if (!ends_inside_string(text) && (next == '#' || times('(') <= times(')'))) return;
    mistake(source_.locate(start),
            next == '#' ? "' #' begins a comment in the middle of this value"
                        : "inside { } or [ ], a comma ends this value too early",
            quote_it);
  }

  void count(std::size_t values, std::size_t bytes, const Location& where) {
    values_ += values;
    bytes_ += bytes;
    if (values_ <= max_values && bytes_ <= max_file_bytes) return;
    refuse(where,
           join("with its aliases expanded, the file passes the limit of ", max_values,
                " values or ", max_file_bytes >> 20, " MiB of text"),
           "split it, or use fewer aliases");
  }

  void open(Item::Form form, const YAML::Mark& mark, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    const bool flow = style == YAML::EmitterStyle::Flow;
    const Location where = source_.locate(begin(mark, flow));
    if (open_.size() == max_depth) refuse_depth(where);
    count(1, 0, where);
    open_.push_back({{.item = {.form = form, .where = where}, .depth = 1}, anchor, flow});
  }

  void close() {
    Collection closed = std::move(open_.back());
    open_.pop_back();
    Item& item = closed.whole.item;
    if (item.is_list()) {
      item.list = std::make_shared<std::vector<Item>>(std::move(closed.items));
    } else {
      item.map = std::make_shared<std::vector<Entry>>(pair_up(closed.items));
    }
    add(std::move(closed.whole), closed.anchor);
  }

  std::vector<Entry> pair_up(std::span<const Item> items) {
    std::vector<Entry> entries;
    std::map<std::string_view, std::uint32_t> lines;
    const Item* merged = nullptr;
    for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
      const Item& key = items[i];
      if (!key.is_scalar()) {
        mistake(key.where, "a key must be a name", "check the braces, or put the key in quotes");
      } else if (const auto [first, fresh] = lines.emplace(key.text, key.where.line); !fresh) {
        if (misread_line_ != 0) continue;
        problems_.error(key.where,
                        join(quote(key.text), " is already given on line ", first->second),
                        "remove or rename one of them");
      } else if (key.text == "<<" && !key.quoted) {
        merged = &items[i + 1];
      } else {
        entries.push_back({key, items[i + 1]});
      }
    }
    if (merged == nullptr) return entries;
    for (const Item& other : merged->is_list() ? merged->items() : std::span(merged, 1)) {
      if (!other.is_map()) mistake(other.where, "'<<' merges maps only", "write '<<: *anchor'");
      for (const Entry& entry : other.entries()) {
        if (lines.emplace(entry.key.text, 0).second) entries.push_back(entry);
      }
    }
    return entries;
  }

  void add(Measured value, YAML::anchor_t anchor) {
    if (anchor != 0) anchors_[anchor] = value;
    if (!open_.empty()) {
      Measured& parent = open_.back().whole;
      parent.values += value.values;
      parent.bytes += value.bytes;
      parent.depth = std::max(parent.depth, value.depth + 1);
      open_.back().items.push_back(std::move(value.item));
    } else if (!value.item.is_empty()) {
      if (!root_.is_empty()) {
        refuse(value.item.where, "a second YAML document begins here",
               "keep one document in a file, and check the indentation");
      }
      root_ = std::move(value.item);
    }
  }

  Source& source_;
  Diagnostics& problems_;
  std::vector<Collection> open_;
  std::map<YAML::anchor_t, Measured> anchors_;
  Item root_;
  std::size_t values_ = 0;
  std::size_t bytes_ = 0;
  int document_start_ = -1;
  std::uint32_t misread_line_ = 0;  ///< That of the last mistake.
};

}  // namespace

std::span<const Item> Item::items() const { return list ? *list : std::span<const Item>(); }
std::span<const Entry> Item::entries() const { return map ? *map : std::span<const Entry>(); }

const Entry* Item::entry(std::string_view key) const {
  for (const Entry& candidate : entries()) {
    if (candidate.key.text == key) return &candidate;
  }
  return nullptr;
}

const Item* Item::find(std::string_view key) const {
  const Entry* const found = entry(key);
  return found != nullptr ? &found->value : nullptr;
}

std::optional<Item> parse(std::string_view bytes, const std::string& path, Diagnostics& problems) {
  if (bytes.size() > max_bytes) {
    problems.error(in_file(path),
                   join("the file is larger than the limit of ", max_bytes >> 20, " MiB for YAML"),
                   "split it into smaller files");
    return std::nullopt;
  }
  std::optional<Source> source = Source::decode(bytes, path, problems);
  if (!source) return std::nullopt;
  TreeMaker maker(*source, problems);
  try {
    refuse_floods_of_brackets(*source);
    std::istringstream stream(source->text());
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(maker)) continue;
    return maker.finish();
  } catch (const Refusal& refusal) {
    problems.add(refusal.reason);
  } catch (const YAML::Exception& error) {
    Diagnostic problem = source->explain(std::max(error.mark.pos, 0), error.msg);
    const Location* const bracket = maker.open_bracket();
    if (bracket != nullptr && bracket->line < problem.where.line) {
      problem.hint += join(" (a bracket is open since line ", bracket->line, ")");
    }
    if (!maker.is_misread(problem.where)) problems.add(std::move(problem));
  }
  return std::nullopt;
}

std::optional<Item> parse_file(const std::string& path, const ReadFile& read,
                               Diagnostics& problems) {
  const Result<std::string> bytes = read(path);
  problems.add(bytes.diagnostics());
  return bytes ? parse(*bytes, path, problems) : std::nullopt;
}

}  // namespace wits::yaml
