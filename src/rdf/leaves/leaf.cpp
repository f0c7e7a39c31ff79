#include "rdf/leaves/leaf.hpp"

#include "core/packing.hpp"
#include "core/text.hpp"
#include "rdf/beliefs/terms.hpp"

namespace wits::beliefs {
namespace {

std::string_view without_sigil(std::string_view variable) {
  return variable.substr(variable.starts_with('?') || variable.starts_with('$') ? 1 : 0);
}

}  // namespace

LeafArguments::LeafArguments(detail::Compiler& compiler, const Node& node)
    : setup(Setup::of(compiler)),
      compiler_(compiler),
      own_{.kind = node.kind, .where = node.where} {
  const std::vector<Parameter>& parameters = node.kind->parameters;
  for (const Argument& argument : node.arguments) {
    const Text& name = argument.name;
    if (name.text.empty() || std::ranges::count(parameters, name.text, &Parameter::name) != 0) {
      own_.arguments.push_back(argument);
      continue;
    }
    const TermExpression value = TermExpression::compile(compiler, argument.value);
    if (value.value->type.is_collection()) {
      compiler.error(argument.value.where, "a variable takes one value, not a collection",
                     "project it under 'beliefs', or use 'for_each'");
    }
    variables_.push_back({{std::string(without_sigil(name.text)), name.where}, value});
  }
  whole_ = bound_.emplace(own_, parameters, compiler.diagnostics).complete();
}

const Text* LeafArguments::find(std::string_view parameter) const {
  return bound_->find(parameter);
}

bool LeafArguments::flag(std::string_view parameter) const {
  return compiler_.expressions.constant(*find(parameter), Kind::boolean).view().number() != 0;
}

Place LeafArguments::store() {
  const Text* const name = find("store");
  const std::optional<Place> place =
      name != nullptr ? setup.resolve(compiler_, *name) : setup.own();
  whole_ = whole_ && place;
  return place.value_or(setup.own());
}

std::vector<Place> LeafArguments::from(const Place& usual) {
  const Text* const names = find("from");
  if (names == nullptr) return {usual};
  std::vector<Place> places;
  for (const Text& name : detail::names_in(*names)) {
    if (const std::optional<Place> place = setup.resolve(compiler_, name)) places.push_back(*place);
  }
  return places;
}

std::optional<RequestSite> LeafArguments::request(std::string_view parameter,
                                                  const RequestSite::Options& options) {
  const Text* const text = find(parameter);
  if (text == nullptr) return std::nullopt;
  std::optional<RequestSite> site = RequestSite::compile(compiler_, *text, options);
  whole_ = whole_ && site;
  if (!site) return std::nullopt;
  for (Variable& variable : variables_) {
    variable.used = site->bind(variable.name.text, variable.value) || variable.used;
  }
  site->check_variables(compiler_, options);
  const std::span<const std::string> names = site->request().variables();
  known_.insert(known_.end(), names.begin(), names.end());
  return site;
}

bool LeafArguments::finish() {
  if (!whole_) return false;
  for (const Variable& variable : variables_) {
    if (variable.used) continue;
    std::vector<std::string_view> candidates(known_.begin(), known_.end());
    for (const Parameter& parameter : own_.kind->parameters)
      candidates.emplace_back(parameter.name);
    std::erase(candidates, "");
    compiler_.error(variable.name.where,
                    join(quote(own_.kind->name), " has no parameter ", quote(variable.name.text),
                         ", and its request no such variable"),
                    did_you_mean(variable.name.text, candidates));
  }
  return true;
}

Outputs::Outputs(detail::Compiler& compiler, const Text* list, const RequestSite& request) {
  if (list == nullptr) return;
  for (const Text& entry : detail::names_in(*list)) {
    const std::string_view text = entry.text;
    const std::size_t equals = text.find('=');
    const std::string_view key = trim(text.substr(0, equals));
    const std::string_view variable = equals == std::string_view::npos
                                          ? key.substr(key.rfind('.') + 1)
                                          : without_sigil(trim(text.substr(equals + 1)));
    add(compiler, {std::string(key), entry.where}, variable, request);
  }
}

Outputs Outputs::first_column(detail::Compiler& compiler, const Text& key,
                              const RequestSite& request) {
  Outputs outputs;
  const std::span<const std::string> columns = request.request().columns();
  outputs.add(compiler, key, columns.empty() ? std::string_view() : columns.front(), request);
  return outputs;
}

void Outputs::add(detail::Compiler& compiler, const Text& key, std::string_view variable,
                  const RequestSite& request) {
  const std::span<const std::string> columns = request.request().columns();
  const auto column_of = [columns](std::string_view name) {
    const auto found = std::ranges::find(columns, name);
    return found == columns.end() ? no_column : static_cast<std::size_t>(found - columns.begin());
  };
  Output output{compiler.expressions.key(key),
                column_of(variable),
                {},
                {&compiler.program.texts.emplace_back(key)}};
  if (output.key == detail::no_key) return;
  const Type type = compiler.program.slots[output.key].type;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    output.axes[axis] =
        type.kind == Kind::vec3 ? column_of(join(variable, "_", "xyz"[axis])) : no_column;
  }
  if (type.shape == Shape::grid) {
    compiler.error(key.where, "an answer does not fit a grid", "use a list");
  } else if (output.column == no_column && std::ranges::count(output.axes, no_column) == 3) {
    const std::string hint = did_you_mean(variable, {columns.begin(), columns.end()});
    compiler.error(key.where, join("the request selects no ?", variable),
                   hint.empty() ? join("write '", key.text, " = VARIABLE' for another") : hint);
  } else {
    outputs_.push_back(output);
  }
}

/// Unset where the row has none, and nothing after a fault.
std::optional<Value> Outputs::cell(const Access& access, const Output& output, std::size_t row,
                                   Kind kind) {
  const auto read = [&](std::size_t column, Kind wanted) -> std::optional<Value> {
    const rdf::Term term = column == no_column ? rdf::Term() : access.desk.engine.term(row, column);
    if (!term) return Value();
    const std::optional<Value> value = value_of(term, wanted, access.worker.scratch);
    if (!value) {
      access.worker.fault(output.spot, join(quote(rdf::to_string(term)), " does not fit ",
                                            quote(output.spot.text->text), ", which holds ",
                                            to_string(Type(kind))));
    }
    return value;
  };
  if (output.column != no_column) return read(output.column, kind);
  std::array<float, 3> parts{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::optional<Value> part = read(output.axes[axis], Kind::float32);
    if (!part) return std::nullopt;
    parts[axis] = static_cast<float>(part->number());
  }
  return Value(Vec3{parts[0], parts[1], parts[2]});
}

bool Outputs::write(const Access& access) const {
  detail::Worker& worker = access.worker;
  // All are read before any is written, so that a misfit changes no key.
  const std::span<Value> values = worker.scratch.take<Value>(outputs_.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Type type = worker.program->slots[outputs_[i].key].type;
    const std::size_t all = access.desk.engine.size();
    const std::size_t rows = type.is_collection() ? all : std::min<std::size_t>(all, 1);
    const std::span<Value> items = worker.scratch.take<Value>(rows);
    std::size_t count = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      const std::optional<Value> item = cell(access, outputs_[i], row, type.kind);
      if (!item) return false;
      if (item->is_set()) items[count++] = *item;
    }
    const std::optional<Value> value =
        type.is_collection() ? pack_list(type.kind, items.first(count), worker.scratch)
        : count != 0         ? items[0]
                             : Value::zero(type);
    if (!value) {
      worker.fault(outputs_[i].spot, "the answer is too large for a list");
      return false;
    }
    values[i] = *value;
  }
  bool written = true;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i].is_set())
      written &= write_key(worker, outputs_[i].key, values[i], outputs_[i].spot);
  }
  return written;
}

detail::NodeKind leaf_kind(std::string_view name, std::vector<Parameter> parameters,
                           detail::Compiled (*compile)(detail::Compiler&, const detail::Bound&)) {
  return {.name = name,
          .parameters = std::move(parameters),
          .compile = compile,
          .open_arguments = true};
}

Parameter optional_word(const char* name) { return Parameter(name, detail::word_type).or_none(); }

bool store_graph(const Access& access, const Place& place, const rdf::Store& graph, Merge way,
                 detail::Spot spot) {
  if (access.store(place, graph, way)) return true;
  access.worker.fault(spot, "the store is full");
  return false;
}

}  // namespace wits::beliefs
