// Agents that are objects of the scene.

#include "core/packing.hpp"
#include "core/text.hpp"
#include "rdf/beliefs/scene.hpp"
#include "rdf/beliefs/setup.hpp"
#include "rdf/beliefs/terms.hpp"
#include "runtime/engine.hpp"

namespace wits::beliefs {
namespace {

/// Each agent is looked at once in so many steps.
constexpr std::uint32_t steps_between_looks = 6;

class Appearance final : public detail::Pass {
 public:
  Appearance(detail::Compiler& compiler, std::span<const Node* const> faculties)
      : setup_(Setup::of(compiler)),
        scene_(
            Setup::of(compiler).declare(compiler, std::string(scene_store), Place::Reach::shared)),
        digest_(compiler.keys.reserve_as("appearance", sizeof(std::uint64_t), 4)) {
    for (const Node* const faculty : faculties) {
      for (const auto& [name, text] : faculty->arguments) {
        const detail::Expr value = TermExpression::compile(compiler, text).value;
        std::erase_if(properties_,
                      [&name = name](const auto& old) { return old.first == name.text; });
        properties_.emplace_back(name.text, value);
      }
    }
  }

  void begin_step(detail::Engine& engine, const detail::Population& population) const override {
    detail::Worker& worker = engine.host;
    engine.brief(worker);
    for (const std::uint32_t number : population.blocks) {
      detail::Block& block = engine.world.blocks[number];
      worker.enter(block);
      detail::each_bit(block.alive, [&](std::uint32_t slot) {
        const bool is_due = (worker.tick + slot) % steps_between_looks == 0;
        if (!is_due && detail::load<std::uint64_t>(block.record(slot) + digest_) != 0) return;
        worker.point_at(slot);
        look(worker);
      });
    }
  }

  void on_despawn(detail::Worker& worker) const override {
    replace(worker, [](rdf::Store&) {});
  }

 private:
  /// Empty for nobody, no value and no text, which leave the property out.
  static std::string_view property_text(const Value& value, detail::Worker& worker) {
    if (value.type() == Kind::entity) return id_text(value.entity(), worker.scratch);
    if (value.type().is_collection() || value.type().is_number()) {
      return text_of(value, worker.scratch);
    }
    return term_of(value, worker.program, worker.scratch).text;
  }

  void look(detail::Worker& worker) const {
    const Vec3 position = worker.world->position(worker.index);
    Hasher hasher;
    hasher.add(std::as_bytes(std::span(&position, 1)));
    const std::span<std::string_view> texts =
        worker.scratch.take<std::string_view>(properties_.size());
    for (std::size_t i = 0; i < texts.size(); ++i) {
      texts[i] = property_text(properties_[i].second->value(worker), worker);
      hasher.add(Symbol(properties_[i].first).id);
      hasher.add(Symbol(texts[i]).id);
    }
    if (!detail::exchange(worker.record + digest_, hasher.value() | 1)) return;
    replace(worker, [&](rdf::Store& scene) {
      ObjectWriter object(scene, id_text(worker.agent(), worker.scratch), worker.program->name(),
                          position, worker.scratch);
      for (std::size_t i = 0; i < texts.size(); ++i) {
        if (texts[i].empty()) continue;
        const Diagnostics problems = object.property(properties_[i].first, texts[i]);
        if (!problems.ok()) worker.fault(properties_[i].second->spot, problems[0].message);
      }
    });
  }

  template <class Write>
  void replace(detail::Worker& worker, const Write& write) const {
    detail::Engine& engine = *worker.engine;
    const rdf::TermId graph = rdf::id_of(term_of(worker.agent(), worker.scratch));
    engine.service<Minds>(*worker.population, setup_.service())
        .change(engine.world, {}, scene_, [&](rdf::Store& scene) {
          scene.erase_all({rdf::no_term, rdf::no_term, rdf::no_term, graph});
          write(scene);
          return true;
        });
  }

  const Setup& setup_;
  Place scene_;
  std::uint32_t digest_;  ///< Of what the scene last got; 0 before that.
  std::vector<std::pair<std::string, detail::Expr>> properties_;
};

void declare_appearance(detail::Compiler& compiler, const Node& node) {
  compiler.keys.embody(node.where);
}

void install_appearance(detail::Compiler& compiler, std::span<const Node* const> faculties) {
  auto pass = std::make_unique<Appearance>(compiler, faculties);
  compiler.program.passes.push_back(std::move(pass));
}

}  // namespace

const detail::NodeKind& appear_kind() {
  static const detail::NodeKind kind{.name = "appearance",
                                     .open_arguments = true,
                                     .declare = declare_appearance,
                                     .install = install_appearance};
  return kind;
}

}  // namespace wits::beliefs
