#include "core/text.hpp"
#include "utility/compile_option.hpp"
#include "utility/kinds.hpp"

namespace wits::utility {
namespace {

std::string title_of(const Outline& outline, std::size_t position) {
  const std::string name = option_name(*outline.node);
  return name.empty() ? join("option ", position + 1) : quote(name);
}

/// Why an option can never be chosen; empty if it can, or if that is not known.
std::string why_it_loses(const Model& model, std::span<const Outline> outlines, std::size_t own) {
  const Outline& loser = outlines[own];
  if (!(loser.score.most > 0)) return "its score is always 0";
  std::uint32_t ahead = 0;
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    const Outline& other = outlines[i];
    const bool sure = other.always_available && other.score.least > 0 && other.rank && loser.rank;
    const std::uint32_t bucket = model.options[i].bucket;
    if (!sure || i == own || (bucket != nothing && bucket != model.options[own].bucket)) continue;
    if (*other.rank > *loser.rank && bucket == nothing) {
      return title_of(other, i) + " has a higher rank and never scores 0";
    }
    if (other.rank != loser.rank || bucket != model.options[own].bucket) continue;
    const bool beats =
        other.score.least > loser.score.most || (other.score.least == loser.score.most && i < own);
    if ((beats && ++ahead == model.shortlist) ||
        loser.score.most < model.cutoff * other.score.least) {
      return join("it scores at most ", loser.score.most, ", and ", title_of(other, i),
                  " at least ", other.score.least);
    }
  }
  return {};
}

}  // namespace

void warn_of_losers(const Draft& draft, std::span<const Outline> outlines) {
  if (draft.model.force.bit != 0) return;  // Any option may be there only to be forced.
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    const std::string reason = why_it_loses(draft.model, outlines, i);
    if (reason.empty()) continue;
    draft.compiler.diagnostics.warning(
        outlines[i].node->where, join(title_of(outlines[i], i), " can never win: ", reason),
        outlines[i].score.most > 0
            ? "it runs only after a failure; if that is meant, say so with a selector"
            : "look at its weight and its curves");
  }
}

}  // namespace wits::utility
