#include "runtime/why/probe.hpp"
#include "tree/kinds.hpp"
#include "tree/stateless.hpp"

namespace wits::tree {

using namespace detail;

namespace {

Compiled compile_check(Compiler& compiler, const Bound& bound) {
  return make_check(compiler, bound["condition"]);
}

Compiled compile_set(Compiler& compiler, const Bound& bound) {
  const Expr script = compiler.expressions.any(bound["script"]);
  if (!script->has_effects && !script->is_invalid && !compiler.names.implicit()) {
    compiler.diagnostics.warning(bound["script"].where, "this script changes nothing",
                                 "assign with =, not ==");
  }
  return make_stateless(compiler, script->reads,
                        [script](Worker& worker) { return status_of(script->run(worker)); });
}

Compiled compile_wait_until(Compiler& compiler, const Bound& bound) {
  const Expr condition = explained_condition(compiler, bound["condition"]);
  return make_stateless(compiler, condition->reads, [condition](Worker& worker) {
    const std::uint32_t faults = worker.faults;
    if (condition->test(worker)) return Status::success;
    worker.watch |= condition->reads;
    return worker.faults == faults ? Status::running : Status::failure;
  });
}

template <Status result>
Compiled compile_always(Compiler& compiler, const Bound& /*bound*/) {
  return make_stateless(compiler, 0, [](Worker&) { return result; });
}

}  // namespace

Compiled make_check(Compiler& compiler, const Text& text) {
  const Expr condition = explained_condition(compiler, text);
  return make_stateless(compiler, condition->reads,
                        [condition](Worker& worker) { return status_of(condition->test(worker)); });
}

Kinds leaf_kinds() {
  static const NodeKind kinds[] = {
      {"check", 0, 0, {{"condition", Kind::boolean}}, compile_check},
      {"set", 0, 0, {{"script", script_type}}, compile_set},
      {"wait_until", 0, 0, {{"condition", Kind::boolean}}, compile_wait_until},
      {"succeed", 0, 0, {}, compile_always<Status::success>},
      {"fail", 0, 0, {}, compile_always<Status::failure>},
  };
  return kinds;
}

}  // namespace wits::tree
