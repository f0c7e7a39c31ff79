// The sections `senses`, `samples` and `experts`.

#include <algorithm>

#include "core/text.hpp"
#include "formats/brain/reader.hpp"
#include "formats/brain/writer.hpp"
#include "runtime/samples/sampler.hpp"
#include "wits/experts.hpp"

namespace wits::formats {
namespace {

void read_senses(Reader& reader, const yaml::Item& item) {
  yaml::Names kinds;
  for (const detail::NodeKind* kind : brain_syntax().senses) kinds.push_back(kind->name);
  for (const auto& [name, value] : reader.entries(item, "'senses'")) {
    const std::string what = "the sense " + quote(name.text);
    const yaml::Fields chosen = reader.declarations(value, what);
    if (chosen.size() != 1) {
      reader.problems().error(name.where, join(what, " must be of one kind: ", yaml::one_of(kinds)),
                              "write, say, {vision: {of: wolf, range: 20}}");
      reader.abandoned = true;
      continue;
    }
    const std::optional<std::size_t> kind = reader.choice(chosen[0].key, what, kinds);
    Node sense{.kind = brain_syntax().senses[kind.value_or(0)],
               .target = text_of(name),
               .where = name.where};
    reader.abandoned |= !kind || !reader.arguments(chosen[0].value, sense);
    reader.builder.add(std::move(sense));
  }
}

yaml::Item write_senses(Writer& writer) {
  const auto& kinds = brain_syntax().senses;
  yaml::Fields senses;
  for (const Node& faculty : writer.builder.faculties) {
    if (std::find(kinds.begin(), kinds.end(), faculty.kind) == kinds.end()) continue;
    yaml::put(senses, faculty.target.text,
              yaml::map_of({{yaml::scalar(std::string(faculty.kind->name)),
                             yaml::map_of(writer.arguments(faculty))}}));
  }
  return section_of(std::move(senses));
}

void read_samples(Reader& reader, const yaml::Item& item) {
  for (const auto& [name, value] : reader.entries(item, "'samples'")) {
    Node samples{.kind = &detail::sample_kind(), .target = text_of(name), .where = name.where};
    reader.abandoned |= !reader.arguments(value, samples);
    reader.builder.add(std::move(samples));
  }
}

yaml::Item write_samples(Writer& writer) {
  yaml::Fields all;
  for (const Node& faculty : writer.builder.faculties) {
    if (faculty.kind != &detail::sample_kind()) continue;
    yaml::put(all, faculty.target.text, yaml::map_of(writer.arguments(faculty)));
  }
  return section_of(std::move(all));
}

void read_experts(Reader& reader, const yaml::Item& item) {
  reader.learn_behaviors();
  for (const auto& [name, value] : reader.entries(item, "'experts'")) {
    const std::string what = "the expert " + quote(name.text);
    if (!reader.fields(value, {"importance", "do"}, what)) continue;
    const yaml::Item* const importance = reader.required(value, "importance", what);
    const yaml::Item* const actions = reader.required(value, "do", what);
    if (actions == nullptr) continue;
    const auto given = importance ? reader.expression(*importance, "'importance'") : std::nullopt;
    Node made = expert(text_of(name), given.value_or(Text(0)), reader.nodes(*actions));
    made.where = name.where;
    reader.builder.add(std::move(made));
  }
}

yaml::Item write_experts(Writer& writer) {
  yaml::Fields experts;
  for (const Node& faculty : writer.builder.faculties) {
    if (faculty.kind != &detail::expert_kind()) continue;
    yaml::Fields fields = writer.arguments(faculty);
    if (fields.size() != 1) {
      writer.problems.error(faculty.where,
                            join("the expert ", quote(faculty.target.text),
                                 " is written in C++ and has no equivalent in YAML"));
    }
    yaml::put(fields, "do", writer.nodes(faculty.children));
    yaml::put(experts, faculty.target.text, yaml::map_of(std::move(fields)));
  }
  return section_of(std::move(experts));
}

}  // namespace

void add_sense_syntax(Syntax& syntax) {
  syntax.senses = {&detail::vision_kind(), &detail::hearing_kind()};
  syntax.sections.push_back({"senses", read_senses, write_senses});
}

void add_sample_syntax(Syntax& syntax) {
  syntax.sections.push_back({"samples", read_samples, write_samples});
}

void add_expert_syntax(Syntax& syntax) {
  syntax.sections.push_back({"experts", read_experts, write_experts});
}

}  // namespace wits::formats
