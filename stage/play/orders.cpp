#include "stage/play/orders.hpp"

#include <fmt/core.h>

#include "stage/play/cast.hpp"
#include "stage/play/desk.hpp"
#include "stage/play/room.hpp"
#include "stage/scene/fields.hpp"

namespace wits::stage {
namespace {

std::string reason_of(const Diagnostic& problem) {
  return problem.hint.empty() ? problem.message : problem.message + "; " + problem.hint;
}

/// One order with sound arguments. Each check gives whether it may go on.
class Deal {
 public:
  Deal(World& world, const SceneCommand& command, const Brain& brain, std::vector<Value> arguments)
      : world_(world),
        command_(command),
        subject_(command.subject),
        arguments_(std::move(arguments)),
        desk_(world.runtime, world.state.dice.state, brain,
              [this](const Diagnostic& fault) { fault_ = to_string(fault); }),
        findings_(static_cast<std::size_t>(Finding::keys) + subject_.keys.size()) {}

  Receipt settle(Intent intent) {
    const Dice dice = world_.state.dice;
    evaluate();
    const bool sound = is_allowed() && is_affordable() && can_grow() && has_place();
    if (sound && intent == Intent::carry_out) {
      carry_out();
    } else {
      world_.state.dice = dice;
    }
    return receipt_;
  }

 private:
  using Deed = SceneCommand::Subject::Deed;

  bool refuse(Refusal refusal, std::string reason) {
    receipt_.refusal = refusal;
    receipt_.reason = std::move(reason);
    return false;
  }

  [[nodiscard]] const Value& found(Finding finding, std::size_t next = 0) const {
    return findings_[static_cast<std::size_t>(finding) + next];
  }
  [[nodiscard]] Vec3 point(Finding finding) const {
    return {found(finding).vec3().x, 0, found(finding).vec3().z};
  }
  [[nodiscard]] std::uint32_t kind_of(const Value& argument) const {
    return argument.type() == Kind::entity ? world_.find(argument.entity())->archetype
                                           : world_.scene.find_archetype(argument.symbol());
  }
  [[nodiscard]] std::uint32_t subject_kind() const {
    return subject_.parameter ? kind_of(arguments_[*subject_.parameter]) : subject_.kinds[0];
  }
  [[nodiscard]] Key<> key_of(std::uint32_t kind, std::string_view name) const {
    const std::optional<Brain>& brain = world_.scene.archetypes[kind].brain;
    return brain ? brain->key(name) : Key<>();
  }
  [[nodiscard]] Key<> purse() const {
    return world_.scene.purse ? world_.global(world_.scene.purse->text) : Key<>();
  }
  [[nodiscard]] Value funds() const { return world_.runtime.get(purse()).value_or(Value()); }

  /// An agent's keys as they are, and a kind's as they start.
  void copy_keys(const std::string& parameter, const Value& argument) {
    const std::uint32_t kind = kind_of(argument);
    for (const KeyInfo* key : world_.scene.archetypes[kind].own_keys()) {
      const auto present = world_.runtime.get(argument.entity(), key_of(kind, key->name));
      desk_.set(parameter + "." + key->name, present.value_or(key->initial));
    }
  }

  void evaluate() {
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      const CommandParameter& parameter = command_.parameters[i];
      if (arguments_[i].is_set()) desk_.set(parameter.name.text, arguments_[i]);
      if (parameter.has_keys()) copy_keys(parameter.name.text, arguments_[i]);
    }
    for (const Instruction& report : desk_.work()) {
      findings_[static_cast<std::size_t>(report.arguments[0].number())] = report.arguments[1];
    }
    receipt_.price = found(Finding::price).number();
    if (subject_.parameter) receipt_.agent = arguments_[*subject_.parameter].entity();
  }

  /// The condition comes first, since it may be there to keep the rest from a fault.
  bool is_allowed() {
    if (command_.condition && found(Finding::allowed) == Value(false)) {
      return refuse(Refusal::not_allowed, command_.otherwise.empty()
                                              ? "it needs " + command_.condition->text
                                              : command_.otherwise);
    }
    return fault_.empty() || refuse(Refusal::fault, fault_);
  }

  bool is_affordable() {
    const double price = receipt_.price;
    const double left = funds().number() - price;
    if (price > 0 && left < 0) {
      return refuse(Refusal::cannot_afford,
                    fmt::format("it costs {:.9g}, and there is {:.9g}", price, funds().number()));
    }
    const bool fits = funds().type() == Kind::int32 ? left <= INT32_MAX : std::isfinite(left);
    return fits || refuse(Refusal::fault, fmt::format("the purse cannot hold {:.9g}", left));
  }

  bool can_grow() {
    const Vec3 growth = point(Finding::growth);
    if (!(growth.x >= 0 && growth.z >= 0)) return refuse(Refusal::fault, "a map cannot shrink");
    const Vec3 size = world_.map.area().high + growth;
    const bool fits = std::max(size.x, size.z) <= max_map_side &&
                      (!world_.mesh || NavMesh::fits(size, world_.clearance));
    return fits || refuse(Refusal::at_limit, "the map cannot grow so large");
  }

  bool has_place() {
    if (subject_.deed != Deed::spawn) return true;
    const std::uint32_t kind = subject_kind();
    const std::string name = in_quotes(world_.scene.archetypes[kind].name.text);
    if (is_full(world_, kind)) return refuse(Refusal::at_limit, name + " is at its limit");
    const auto asked = subject_.at ? std::optional(point(Finding::place)) : std::nullopt;
    if (const std::optional<Vec3> place = find_free_ground(world_, kind, asked)) {
      place_ = *place;
      return true;
    }
    const std::string where = asked ? fmt::format(" at [{:g}, {:g}]", asked->x, asked->z) : "";
    return refuse(Refusal::place_taken, fmt::format("there is no room for {}{}", name, where));
  }

  void write_keys() {
    for (std::size_t i = 0; i < subject_.keys.size(); ++i) {
      const KeyChange& change = subject_.keys[i];
      const std::optional<std::size_t> parameter = command_.find_parameter(change.value.text);
      if (parameter && !arguments_[*parameter].is_set()) continue;
      world_.runtime.set(receipt_.agent, key_of(subject_kind(), change.key.text),
                         found(Finding::keys, i));
    }
  }

  void carry_out() {
    // The next order must not draw the same random numbers.
    world_.state.dice.roll();
    desk_.hand_in(world_);
    if (receipt_.price != 0) world_.runtime.set(purse(), funds().number() - receipt_.price);
    if (command_.growth) grow_map(world_, point(Finding::growth));
    if (subject_.deed == Deed::spawn) receipt_.agent = enter_at(world_, subject_kind(), place_);
    write_keys();
    if (subject_.deed == Deed::remove) leave(world_, receipt_.agent);
    world_.publish_census();
    if (command_.sound) {
      const double loudness = std::min<double>(found(Finding::loudness).number(), max_map_side);
      world_.runtime.make_noise({point(Finding::sound_place), static_cast<float>(loudness),
                                 Symbol(command_.sound->kind)});
    }
  }

  World& world_;
  const SceneCommand& command_;
  const SceneCommand::Subject& subject_;
  std::vector<Value> arguments_;
  std::string fault_;
  Desk desk_;
  std::vector<Value> findings_;  ///< By Finding; they last as long as the desk.
  Vec3 place_;
  Receipt receipt_;
};

}  // namespace

Receipt take_order(World& world, const Order& order, Intent intent) {
  const SceneCommand* const command = world.scene.find_command(order.command);
  if (command == nullptr || !command->brain) {
    return {Refusal::unknown_command,
            reason_of({.message = "there is no command " + in_quotes(order.command),
                       .hint = hint_among(order.command, world.scene.command_names())})};
  }
  if (world.state.ending != none) {
    return {Refusal::scene_over,
            "the scene has ended: " + world.scene.endings[world.state.ending].name};
  }
  Result<std::vector<Value>> arguments = match_arguments(world, *command, order);
  if (!arguments) return {Refusal::bad_argument, reason_of(arguments.diagnostics()[0])};
  return Deal(world, *command, *command->brain, *std::move(arguments)).settle(intent);
}

void follow_timeline(World& world, std::vector<JournalEntry>& journal) {
  State& state = world.state;
  for (; state.next_cue < world.scene.timeline.size(); ++state.next_cue) {
    const Cue& cue = world.scene.timeline[state.next_cue];
    if (state.tick < std::max(cue.tick, state.retry_tick)) return;
    Receipt receipt = take_order(world, cue.order, Intent::carry_out);
    if (!receipt && cue.waits) {
      state.retry_tick = state.tick + ticks_a_second;
      return;
    }
    journal.push_back({state.tick, state.next_cue, std::move(receipt)});
  }
}

}  // namespace wits::stage
