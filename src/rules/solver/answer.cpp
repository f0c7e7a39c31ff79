#include "rules/solver/answer.hpp"

#include "rules/solver/wire.hpp"

namespace wits::asp {

std::string pack(const Answer& answer) {
  WireWriter out;
  out.number(answer.outcome).number(answer.limit).number(answer.grounded_once);
  out.text(answer.atoms.bytes()).number(answer.cost.size());
  for (const Cost& cost : answer.cost) out.number(cost.level).number(cost.sum);
  out.number(answer.diagnostics.size());
  for (const Diagnostic& one : answer.diagnostics) {
    out.text(one.where.file_name()).number(one.where.line).number(one.where.column);
    out.number(one.severity).text(one.message).text(one.hint);
  }
  return out.take();
}

std::optional<Answer> unpack_answer(std::string_view bytes) {
  WireReader in(bytes);
  Answer answer;
  answer.outcome = in.number<Outcome>();
  answer.limit = in.number<Limit>();
  answer.grounded_once = in.number<bool>();
  auto atoms = Terms::from_bytes(in.text());
  if (!atoms || answer.outcome > Outcome::error || answer.limit > Limit::memory)
    return std::nullopt;
  answer.atoms = std::move(*atoms);
  for (std::uint64_t left = in.number(); left > 0 && in.ok(); --left) {
    const auto level = in.number<std::int32_t>();
    answer.cost.push_back({level, in.number<std::int64_t>()});
  }
  for (std::uint64_t left = in.number(); left > 0 && in.ok(); --left) {
    Diagnostic one;
    if (const std::string_view file = in.text(); !file.empty())
      one.where = in_file(std::string(file));
    one.where.line = in.number<std::uint32_t>();
    one.where.column = in.number<std::uint32_t>();
    one.severity = in.number<bool>() ? Severity::error : Severity::warning;
    one.message = in.text();
    one.hint = in.text();
    answer.diagnostics.add(std::move(one));
  }
  return in.finished() ? std::optional(std::move(answer)) : std::nullopt;
}

}  // namespace wits::asp
