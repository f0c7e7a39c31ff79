#include "reader.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "formats/load/reading.hpp"
#include "scenario.hpp"

namespace wits::scenario {

Result<Scenario> Scenario::load(const std::string& path, const HostOf& host, const ReadFile& read) {
  Diagnostics problems;
  Scenario scenario;
  scenario.suite_ = std::make_shared<Suite>();
  if (const std::optional<yaml::Item> root = yaml::parse_file(path, read, problems)) {
    SuiteReader(*scenario.suite_, host, read, problems).document(*root);
  }
  problems = formats::in_reading_order(problems);
  if (!problems.ok()) return problems;
  return {std::move(scenario), std::move(problems)};
}

void SuiteReader::document(const Item& root) {
  if (!version(root)) return;
  const bool is_scene = root.find("map") != nullptr;
  if (root.find("tests") == nullptr && (is_scene || root.find("behaviors") != nullptr)) {
    return problems().error(root.where,
                            join("this is a ", is_scene ? "scene" : "brain", ", not a scenario"),
                            "give a .test.yaml file, which names a 'brain' and has 'tests'");
  }
  fields(root, {"wits", "brain", "root", "ticks_per_second", "actions", "agents", "walls", "tests"},
         "a scenario");
  if (const Item* const rate = root.find("ticks_per_second")) {
    suite_.dt = 1.0 / integer(*rate, "'ticks_per_second'", 1, 1000).value_or(60);
  }
  if (const Item* const walls = root.find("walls")) {
    for (const Item& wall : items(*walls, "'walls'")) add_wall(wall);
  }
  const Item* const actions = root.find("actions");
  if (actions != nullptr) name_actions(*actions);
  const Item* const tests = required(root, "tests", "a scenario");
  if (required(root, "brain", "a scenario") == nullptr) return;

  bool complete = add_member("self", root);
  if (const Item* const others = root.find("agents")) {
    for (const auto& [name, settings] : entries(*others, "'agents'")) {
      fields(settings, {"brain", "root", "tags"}, "the agent " + quote(name.text));
      if (name.text == "self" || name.text == "none") {
        problems().error(name.where, join("an agent cannot be called ", quote(name.text)));
      }
      complete = add_member(name.text, settings) && complete;
    }
  }
  if (!complete || tests == nullptr) return;
  if (actions != nullptr) share_scripts(*actions);
  if (one_or_many(*tests).empty()) problems().error(tests->where, "the scenario has no tests");
  for (const Item& item : one_or_many(*tests)) suite_.tests.push_back(test(item));
}

void SuiteReader::name_actions(const Item& actions) {
  for (const auto& [name, value] : entries(actions, "'actions'")) {
    std::vector<std::string>& names = offer_.named[name.text];
    const Item* const parameters = value.find("parameters");
    if (parameters == nullptr) continue;
    for (const Item& parameter : one_or_many(*parameters)) {
      if (text(parameter, "a parameter's name")) names.push_back(parameter.text);
    }
  }
}

bool SuiteReader::add_member(std::string name, const Item& settings) {
  Casting casting{std::move(name)};
  if (const Item* const files = settings.find("brain")) {
    for (const Item& file : files->items().empty() ? std::span(files, 1) : files->items()) {
      if (!text(file, "'brain'")) return false;
      casting.files.emplace_back(formats::path_beside(file.where.file_name(), file.text),
                                 file.where);
    }
  }
  if (const Item* const root = settings.find("root")) casting.root = text(*root, "'root'");
  if (const Item* const tags = settings.find("tags")) {
    for (const Item& tag : one_or_many(*tags)) {
      if (text(tag, "a tag")) casting.tags.push_back(tag.text);
    }
  }
  std::optional<Member> member = cast_member(casting, offer_, suite_, read_, problems());
  if (member) suite_.cast.push_back(std::move(*member));
  return member.has_value();
}

/// Each script goes to the members whose brains use its action.
void SuiteReader::share_scripts(const Item& actions) {
  for (const auto& [name, value] : actions.entries()) {
    yaml::Names used;
    for (Member& member : suite_.cast) {
      const std::size_t before = used.size();
      for (const NodeInfo& node : member.brain.nodes()) {
        if (node.kind == "action") used.push_back(node.target);
      }
      if (std::find(used.begin() + before, used.end(), name.text) == used.end()) continue;
      if (action(name, member) != nullptr) member.scripts[name.text] = script(value, member);
    }
    if (std::find(used.begin(), used.end(), name.text) == used.end()) {
      problems().warning(name.where, "no brain here uses the action " + quote(name.text),
                         did_you_mean(name.text, used));
    }
  }
}

void SuiteReader::add_wall(const Item& item) {
  const std::span<const Item> ends = item.items();
  if (ends.size() != 2 || !ends[0].is_list() || !ends[1].is_list()) {
    return expected(item, "a wall", "two points", "write 'walls: [[[x, z], [x, z]]]'");
  }
  suite_.walls.push_back({point(ends[0], "a wall's end"), point(ends[1], "a wall's end")});
}

Test SuiteReader::test(const Item& item) {
  Test made{Text(join("test ", suite_.tests.size() + 1), item.where)};
  if (!fields(item, {"name", "seed", "steps"}, "a test")) return made;
  if (const Item* const name = item.find("name"))
    made.name = text(*name, "'name'").value_or(made.name);
  if (const Item* const seed = item.find("seed")) {
    made.seed = integer(*seed, "'seed'", 0, std::int64_t{1} << 53).value_or(0);
  }
  const Item* const steps = required(item, "steps", "a test");
  if (steps == nullptr) return made;
  present_ = {0};
  const std::size_t before = problems().size();
  bool expects = false;
  for (const Item& one : one_or_many(*steps)) {
    if (!problems().full()) made.steps.push_back(step(one));
    expects = expects || one.find("expect") != nullptr;
  }
  if (!expects && problems().size() == before) {
    problems().warning(item.where, "this test expects nothing", "add 'expect' to a step");
  }
  return made;
}

}  // namespace wits::scenario
