#include "recording/replay/recorded_brains.hpp"

#include "core/text.hpp"
#include "recording/replay/kinds.hpp"
#include "runtime/compiler.hpp"
#include "runtime/save/description.hpp"

namespace wits::detail {
namespace {

// A tape answers in their place, so these are only there to be compiled.
Status never_called(Children& /*children*/) { return Status::failure; }
Status never_started() { return Status::failure; }
Status never_updated(Agent /*agent*/, RawState& /*state*/) { return Status::failure; }

template <class Stand, class... Functions>
auto maker_of(Functions... functions) {
  return callback_maker<Stand, Stand>(functions...);
}

void stand_in_for(Definition& action, std::uint32_t flags) {
  const auto has = [flags](DefinitionFlag flag) { return (flags >> flag & 1) != 0; };
  const auto ignore = [](Call& /*call*/) {};
  action.typed = has(flag_typed);
  action.can_run = has(flag_can_run);
  action.keeps_state = has(flag_keeps_state);
  action.pure = has(flag_pure);
  if (has(flag_prerequisite)) action.prerequisite = [](Call& /*call*/) { return Readiness::abort; };
  if (has(flag_on_end)) action.on_end = ignore;
  if (has(flag_on_halt)) action.on_halt = ignore;
  if (has(flag_on_load)) action.on_load = ignore;
  action.function = [result = action.result](Call& /*call*/) { return Value::zero(result); };
  using Start = decltype(&never_started);
  if (action.form == Definition::Form::batched) {
    action.make = maker_of<BatchedCallback<RawState, Start, decltype(&never_updated), false>>(
        &never_started, &never_updated);
  } else if (action.can_run) {
    action.make =
        maker_of<LastingCallback<RawState, decltype(&never_called), false>>(&never_called);
  } else {
    action.make = maker_of<InstantCallback<Start, false>>(&never_started);
  }
}

/// The reverse of `write_description`.
class DescriptionReader {
 public:
  explicit DescriptionReader(std::string_view bytes) : in_(bytes) {}

  std::optional<BrainBuilder> read_brain() {
    BrainBuilder builder;
    read(builder.name);
    for (std::uint32_t left = in_.count(); left != 0 && in_.ok(); --left)
      read_definition(builder.actions);
    for (std::uint32_t left = in_.count(); left != 0; --left) {
      const std::string_view name = in_.text();
      builder.actions.constant(std::string(name), in_.value(arena_));
    }
    read(builder.tags, builder.keys, builder.events, builder.faculties, builder.behaviors,
         builder.root);
    builder.loop = in_.flag();
    builder.implicit_keys = in_.flag();
    return in_.ok() ? std::optional(std::move(builder)) : std::nullopt;
  }

  std::string unknown_kind;

 private:
  template <class First, class Second, class... More>
  void read(First& first, Second& second, More&... more) {
    read(first);
    read(second, more...);
  }
  template <class T>
  void read(std::vector<T>& items) {
    for (std::uint32_t left = in_.count(); left != 0 && in_.ok(); --left)
      read(items.emplace_back());
  }
  template <class T>
  void read(std::optional<T>& item) {
    if (in_.flag()) read(item.emplace());
  }
  void read(std::string& text) { text = in_.text(); }
  void read(Type& type) { type = in_.type(); }
  void read(std::uint32_t& number) { number = in_.word(); }
  void read(Text& text) { read(text.text, text.where); }
  void read(Argument& argument) { read(argument.name, argument.value); }
  void read(EventDeclaration& event) { read(event.name, event.type, event.capacity); }
  void read(BehaviorParameter& parameter) {
    read(parameter.name, parameter.type, parameter.fallback);
  }
  void read(BehaviorDeclaration& behavior) {
    read(behavior.name, behavior.body, behavior.parameters);
  }

  void read(Location& where) {
    const std::uint32_t file = in_.below(files_.size() + 1);
    if (file == files_.size()) files_.push_back(std::make_shared<const std::string>(in_.text()));
    where = {files_[file]->empty() ? nullptr : files_[file], in_.word(), in_.word()};
  }

  void read(Node& node) {
    const std::string_view kind = in_.text();
    node.kind = find_described_kind(kind);
    if (node.kind == nullptr && in_.ok()) unknown_kind = kind;
    in_.expect(node.kind != nullptr && ++depth_ <= 2 * max_node_depth);
    read(node.target, node.name, node.where, node.arguments, node.children);
    --depth_;
  }

  void read(KeyDeclaration& key) {
    read(key.name);
    key.scope = static_cast<Scope>(in_.below(4));
    read(key.type, key.initial);
    key.preset = in_.value(arena_);
  }

  void read(Parameter& parameter) {
    read(parameter.name, parameter.fallback, parameter.type);
    parameter.direction = static_cast<Direction>(in_.below(3));
    parameter.optional = in_.flag();
  }

  void read_definition(Actions& actions) {
    const std::string_view name = in_.text();
    Definition& action =
        insides(actions).define(std::string(name), static_cast<Definition::Form>(in_.below(5)));
    read(action.parameters);
    const std::uint32_t flags = in_.word();
    read(action.min_children, action.max_children, action.state_size, action.state_alignment,
         action.state_version);
    const std::span<const std::byte> initial = in_.bytes();
    action.initial_state.assign(initial.begin(), initial.end());
    read(action.result);
    in_.expect(
        std::has_single_bit(action.state_alignment) && action.state_alignment <= 8 &&
        (action.state_size == initial.size() || (initial.empty() && action.state_size == 1)));
    stand_in_for(action, flags);
  }

  ArchiveReader in_;
  Arena arena_;
  std::vector<std::shared_ptr<const std::string>> files_;
  std::uint32_t depth_ = 0;
};

Result<Brain> compile_recorded(const Reel& reel, const Part& part) {
  const Result<std::string> data = reel.data_of(part);
  if (!data) return data.diagnostics();
  DescriptionReader reader(*data);
  std::optional<BrainBuilder> builder = reader.read_brain();
  if (builder) return std::move(*builder).build();
  if (reader.unknown_kind.empty()) return reel.malformed();
  Diagnostics problems;
  problems.error(
      reel.where,
      join("the recording has a node ", quote(reader.unknown_kind), ", which this build lacks"),
      "use a newer or a fuller build of Wits");
  return problems;
}

}  // namespace

const Result<Brain>& recorded_brain(const Reel& reel, std::uint32_t number) {
  RecordedBrain& recorded = *reel.brains[number];
  std::call_once(recorded.compiling,
                 [&] { recorded.brain.emplace(compile_recorded(reel, recorded.part)); });
  return *recorded.brain;
}

}  // namespace wits::detail
