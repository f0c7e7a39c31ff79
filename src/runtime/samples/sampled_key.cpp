#include "core/text.hpp"
#include "runtime/samples/sampler.hpp"
#include "runtime/samples/window.hpp"
#include "wits/samples.hpp"

namespace wits {
namespace detail {
namespace {

/// Keeps a key equal to the aggregate of an expression; of a collection, item by item.
class SampledKey final : public Sampler {
 public:
  SampledKey(Compiler& compiler, Window window, Expr value, std::uint32_t key)
      : Sampler(compiler, window.every()), window_(std::move(window)), value_(value), key_(key) {}

 private:
  std::size_t sample(Worker& worker) const override {
    const std::uint32_t faults = worker.faults;
    const Value value = value_->value(worker);
    if (worker.faults != faults) return 1;
    if (value.type().is_collection()) return sample_items(worker, value);
    Sample only{0, value};
    if (window_.add(worker, {&only, 1})) worker.edit(key_, {.value = only.value}, value_->spot);
    return 1;
  }

  std::size_t sample_items(Worker& worker, const Value& all) const {
    const std::span<Sample> samples = worker.scratch.take<Sample>(all.size());
    const std::uint32_t columns = std::max(all.columns(), 1U);
    for (std::uint32_t i = 0; i < samples.size(); ++i) {
      samples[i] = {std::uint64_t{i / columns} << 32 | i % columns, all[i]};
    }
    if (!window_.add(worker, samples)) return samples.size();
    const std::span<Value> items = worker.scratch.take<Value>(samples.size());
    std::ranges::transform(samples, items.begin(), &Sample::value);
    const Type type = worker.program->slots[key_].type;
    if (const std::optional<Value> list = pack_list(type.kind, items, worker.scratch)) {
      const Value whole = type.shape == Shape::grid ? list->as_grid(columns) : *list;
      worker.edit(key_, {.value = items.empty() ? Value::zero(type) : whole}, value_->spot);
    }
    return samples.size();
  }

  Window window_;
  Expr value_;
  std::uint32_t key_;
};

void declare_sampled_key(Compiler& compiler, const Node& node) {
  const Bound bound(node, node.kind->parameters, compiler.diagnostics);
  if (compiler.program.find_key(node.target.text) != no_key) {
    compiler.error(node.where, join("the name ", quote(node.target.text), " is taken"),
                   "rename these samples");
    return;
  }
  const Expr value = bound.complete() ? compiler.expressions.any(bound["value"])
                                      : compiler.expressions.factory.invalid();
  if (!value->is_invalid && (value->type.kind == Kind::any || value->type.kind == Kind::none)) {
    compiler.error(bound["value"].where, "a sampled value needs a type",
                   "declare its key with one");
  }
  const Type type(Window::result_of(bound, value->type.kind), value->type.shape);
  compiler.keys.declare(node.target.text, type.kind == Kind::none ? Kind::any : type, node.where);
}

void install_sampled_keys(Compiler& compiler, std::span<const Node* const> nodes) {
  for (const Node* node : nodes) {
    const Compiler::Visit visit(compiler, *node);
    if (!visit.bound) continue;
    const Expr value = compiler.expressions.any((*visit.bound)["value"]);
    if (value->is_invalid) continue;
    const std::string& name = node->target.text;
    compiler.program.passes.push_back(std::make_unique<SampledKey>(
        compiler, Window(compiler, *visit.bound, value->type.kind, name), value,
        compiler.program.find_key(name)));
  }
}

}  // namespace

const NodeKind& sample_kind() {
  static const NodeKind kind{.name = "samples",
                             .parameters = Window::with_parameters({{"value", Kind::any}}),
                             .declare = declare_sampled_key,
                             .install = install_sampled_keys};
  return kind;
}

}  // namespace detail

Node samples(Text key, Text value, Text aggregate, Text window) {
  Node node = detail::make_node(detail::sample_kind(),
                                {std::move(value), std::move(aggregate), std::move(window)});
  node.where = key.where;
  node.target = std::move(key);
  return node;
}

}  // namespace wits
