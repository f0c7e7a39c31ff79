#include "rules/solver/engine/messages.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include "core/text.hpp"

namespace wits::asp {
namespace {

/// `<block>:3:5-9: error: text`, with the indented lines after it.
struct Remark {
  Location where;
  std::string text;
  std::string detail;
};

Remark remark_of(std::string_view line) {
  Remark remark;
  if (const std::size_t name_end = line.find(">:");
      line.starts_with('<') && name_end != line.npos) {
    const char* const end = line.data() + line.size();
    const char* const colon =
        std::from_chars(line.data() + name_end + 2, end, remark.where.line).ptr;
    if (colon != end) std::from_chars(colon + 1, end, remark.where.column);
    // Past the place and the severity.
    for (int field = 0; field < 2 && line.find(": ") != line.npos; ++field) {
      line.remove_prefix(line.find(": ") + 2);
    }
  }
  remark.text = line;
  return remark;
}

std::vector<Remark> remarks_of(std::string_view message) {
  std::vector<Remark> remarks;
  while (!message.empty()) {
    const std::string_view line = message.substr(0, message.find('\n'));
    message.remove_prefix(std::min(line.size() + 1, message.size()));
    if (line.starts_with(' ') && !remarks.empty()) {
      remarks.back().detail += trim(line);
    } else if (!line.empty()) {
      remarks.push_back(remark_of(line));
    }
  }
  return remarks;
}

/// clingo shows the rule as it has rewritten it, and its own variables too. Neither helps.
bool add_unsafe_variables(const std::vector<Remark>& remarks, Diagnostics& diagnostics) {
  bool added = false;
  for (const Remark& remark : remarks) {
    const bool anonymous = remark.text.starts_with("'#Anon");
    if (!remark.text.ends_with("is unsafe") || (remark.text.starts_with("'#") && !anonymous))
      continue;
    diagnostics.error(remark.where,
                      anonymous ? "the variable '_' is unsafe" : "the variable " + remark.text,
                      "bind it in a positive atom of the body");
    added = true;
  }
  return added;
}

}  // namespace

void add_clingo_message(std::string_view message, Severity severity, Diagnostics& diagnostics) {
  const std::vector<Remark> remarks = remarks_of(message);
  if (remarks.empty() || add_unsafe_variables(remarks, diagnostics)) return;
  const Remark& first = remarks.front();
  // The search gives this one with the name of a C++ function, and no place.
  if (first.text.ends_with("weight too large")) {
    return diagnostics.error({}, "the weights of one choice add up to more than fits in 32 bits",
                             "use a smaller scale");
  }
  const std::string detail = first.detail.empty() ? "" : " " + quote(first.detail);
  diagnostics.add({first.where, severity, first.text + detail, {}});
}

}  // namespace wits::asp
