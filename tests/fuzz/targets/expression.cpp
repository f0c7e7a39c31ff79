#include "fuzz/target.hpp"
#include "wits/tree.hpp"

namespace wits::fuzz {
namespace {

BrainBuilder keys_of_every_type() {
  BrainBuilder builder;
  builder.embodied();
  for (const auto& [name, initial] : {std::pair{"b", "true"},
                                      {"n", "7"},
                                      {"x", "0.5"},
                                      {"v", "vec3(3, 0, 4)"},
                                      {"s", "'text'"},
                                      {"e", "none"},
                                      {"c", "[1, 2, 3]"},
                                      {"w", "['a', 'bc']"},
                                      {"g", "[[1.5, 2], [3, 4]]"}}) {
    builder.keys.push_back({.name = name, .initial = initial});
    // Writes to shared keys take another path.
    builder.keys.push_back(
        {.name = name + std::string("2"), .scope = Scope::global, .initial = initial});
  }
  return builder;
}

/// As a script and as a guard, with declared keys and with BehaviorTree.CPP's entries.
void evaluate(std::string_view input) {
  static const BrainBuilder keys = keys_of_every_type();
  const Text text{std::string(input)};
  BrainBuilder builder = keys;
  builder.implicit_keys = input.size() % 2 == 1;
  builder.behavior("main", input.size() % 4 < 2 ? tree::set(text) : tree::check(text));
  if (const Result<Brain> brain = std::move(builder).build(); accepted(brain)) step_brain(*brain);
}

Texts expression_seeds() {
  return manual_code("expressions.md") +
         Texts{"n += c[1] * g[0, 1] > x ? 1 : 2", "push(w2, s .. v.x); resize(g, n, 2)",
               "e = self; v2 += e.position / length(v)", "a := c; remove_at(a, n % 3); b = !a[0]"};
}

}  // namespace

const Registered expression_target({
    .name = "expression",
    .run = evaluate,
    .seeds = expression_seeds,
    .pages = {"expressions.md"},
});

}  // namespace wits::fuzz
