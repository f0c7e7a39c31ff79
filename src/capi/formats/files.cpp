#include "capi/parts.hpp"
#include "formats/load/reading.hpp"
#include "recording/replay/kinds.hpp"
#include "wits/pddl.hpp"

namespace wits::capi {

static_assert(WITS_PDDL_LIMIT == int(pddl::Solution::Status::limit));

bool has_formats() { return true; }

Diagnostics read_brain_file(const std::string& path, BrainBuilder& builder, const ReadFile& read) {
  return read_brain(path, builder, read);
}

Diagnostics in_reading_order(const Diagnostics& problems) {
  return formats::in_reading_order(problems);
}

std::vector<const detail::NodeKind*> built_kinds() { return detail::every_kind(); }

}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_solve_pddl(wits_instance* instance, const wits_pddl_desc* desc,
                           wits_pddl_solution* solution, size_t size) {
  fill(solution, size);
  return run(instance, [&](Instance& wits) {
    const wits_pddl_desc known = read_desc(needed(desc, "desc"), wits_default_pddl_desc);
    const std::string domain = needed(known.domain, "domain");
    const std::string problem = needed(known.problem, "problem");
    const wits::pddl::Options options{known.weight, known.max_work, known.max_memory_bytes, nullptr,
                                      reader_of(wits, known.read, known.user)};
    auto& [found, steps] = wits.answer(std::pair(
        wits.take(wits::pddl::solve(domain, problem, options)), std::vector<const char*>()));
    steps = c_strings(found.plan);
    give(solution, size,
         {steps.data(), steps.size(), found.reason.c_str(), found.cost, found.expanded,
          static_cast<std::uint32_t>(found.status)});
  });
}
