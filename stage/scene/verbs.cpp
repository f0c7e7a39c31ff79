#include "stage/scene/verbs.hpp"

#include <array>

namespace wits::stage {

const std::vector<std::string_view>& verb_names() {
  static const std::vector<std::string_view> names{"go_to",   "wander",   "flee",  "use_object",
                                                   "take",    "play",     "sound", "spawn",
                                                   "pick_up", "put_down", "face"};
  return names;
}

std::span<const Parameter> parameters_of(Verb verb) {
  static const auto table = [] {
    constexpr Kind number = Kind::float32;
    const Parameter speed = Parameter("speed", number).or_none();
    const Parameter noise("noise", number, "0");
    const Parameter within("within", number, "0.5");
    const Parameter duration("duration", number, "1");
    const Parameter target("target", Kind::entity);
    const Parameter kind("kind", Kind::symbol);
    const Parameter around = Parameter("around", Kind::any).or_none();
    const Parameter at = Parameter("at", Kind::any).or_none();
    return std::array<std::vector<Parameter>, 12>{{
        {{"to", Kind::any}, speed, within, noise},
        {{"range", number, "10"}, speed, around, noise},
        {{"from", Kind::any}, {"distance", number, "20"}, speed, noise},
        {target, duration, speed, within, noise},
        {target, speed, within, noise},
        {duration, noise},
        {{"loudness", number, "1"}, at, Parameter(kind).or_none()},
        {kind, {"count", Kind::int32, "1"}, at},
        {target, {"within", number, "1"}},
        {at, {"within", number, "1"}},
        {{"to", Kind::any}, duration},
        {kind, {"rate", number}},
    }};
  }();
  return table[static_cast<std::size_t>(verb)];
}

Value VerbArguments::operator[](std::string_view name) const {
  const std::span<const Parameter> parameters = parameters_of(verb);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (parameters[i].name == name) return values[i];
  }
  return {};
}

}  // namespace wits::stage
