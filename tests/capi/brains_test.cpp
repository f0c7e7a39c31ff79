#include "capi/rig.hpp"
#include "support/folder.hpp"

namespace wits::test {
namespace {

TEST_F(CApi, ABadBrainGivesEveryDiagnostic) {
  wits_brain_desc desc = brain_desc();
  desc.path = "bad.brain.yaml";
  desc.text = text_of(
      "wits: 1\nblackboard: {fear: 0}\nbehaviors:\n  main:\n    - check: faer\n    - run\n");
  EXPECT_EQ(wits_create_brain(&wits, &desc, &brain), WITS_ERROR_DIAGNOSTICS);
  const wits_diagnostic* found = nullptr;
  std::size_t count = 0;
  ASSERT_OK(wits_diagnostics(&wits, &found, &count));
  ASSERT_EQ(count, 2U);
  EXPECT_STREQ(found[0].where.file, "bad.brain.yaml");
  EXPECT_EQ(std::pair(found[0].where.line, found[0].where.column), std::pair(5U, 14U));
  EXPECT_STREQ(found[0].hint, "did you mean 'fear'?");
  EXPECT_EQ(found[1].severity, WITS_SEVERITY_ERROR);
  EXPECT_EQ(message(), std::string(found[0].text) + "\n" + found[1].text);

  make("actions: [eat]\nbehaviors: {main: eat, eat: succeed}");
  ASSERT_OK(wits_diagnostics(&wits, &found, &count));
  ASSERT_EQ(count, 1U);
  EXPECT_EQ(found[0].severity, WITS_SEVERITY_WARNING);
}

TEST_F(CApi, FilesComeFromTheHostOrTheDiskAndAreWatched) {
  const Folder folder;
  const std::string path = folder.write("déer.brain.yaml", "wits: 1\ninclude: packed.yaml\n");
  EXPECT_EQ(wits_load_brain(&wits, path.c_str(), {}, &brain), WITS_ERROR_DIAGNOSTICS);
  wits_brain_desc desc = brain_desc();
  desc.path = path.c_str();
  desc.user = this;
  desc.read = [](void* user, const char* asked, wits_file* file) {
    if (!std::string_view(asked).ends_with("packed.yaml")) return;
    if (of(user).log.empty()) return void(wits_refuse_file(file, "not in the archive"));
    wits_give_file(file, of(user).log[0].data(), of(user).log[0].size());
  };
  EXPECT_EQ(wits_create_brain(&wits, &desc, &brain), WITS_ERROR_DIAGNOSTICS);
  EXPECT_THAT(message(), HasSubstr("not in the archive"));
  log = {"\xEF\xBB\xBFwits: 1\r\nblackboard: {n: 3}\r\n"};
  start(make(desc));
  EXPECT_EQ(get("n"), "3");

  log = {"wits: 1\n"};
  std::vector<bool> changes;
  for (bool changed = false; changes.size() < 3; changes.push_back(changed)) {
    EXPECT_OK(wits_brain_changed(brain, &changed));
  }
  EXPECT_THAT(changes, ElementsAre(false, true, false));
}

TEST_F(CApi, ABrainListsItsParts) {
  add(action("offered", WITS_FORM_INSTRUCTION));
  brain = make(R"(
published: {mood: {type: symbol, value: calm}}
events: {alarm: {type: vec3, capacity: 4}}
actions: {find: {radius: 2.5, found: {type: vec3, direction: out}}}
behaviors: {main: {name: all, sequence: [offered]}}
)");
  wits_brain_info info;
  ASSERT_OK(wits_describe_brain(brain, &info, sizeof info));
  EXPECT_STREQ(info.name, "test");
  const wits_key_info& mood = info.keys[key("mood").index];
  EXPECT_EQ(std::pair(mood.scope, mood.where.line),
            std::pair(wits_scope{WITS_SCOPE_PUBLISHED}, 3U));
  ASSERT_GE(info.symbol_count, 1U);
  EXPECT_EQ(mood.initial.as.symbol, wits_symbol_of("calm"));
  ASSERT_EQ(info.action_count, 2U);
  EXPECT_FALSE(info.actions[0].declared);
  EXPECT_TRUE(info.actions[1].declared);
  ASSERT_EQ(info.actions[1].parameter_count, 2U);
  EXPECT_STREQ(info.actions[1].parameters[0].fallback, "2.5");
  EXPECT_EQ(info.actions[1].parameters[1].direction, WITS_DIRECTION_OUT);
  ASSERT_EQ(info.event_count, 1U);
  EXPECT_EQ(info.events[0].capacity, 4U);
  ASSERT_GE(info.node_count, 2U);
  EXPECT_STREQ(info.nodes[info.nodes[info.node_count - 1].parent].name, "all");
}

TEST_F(CApi, CodeAddsToAFile) {
  const wits_key_declaration keys[] = {{"n", wits_int(8)},
                                       {"route", {}, {WITS_KIND_VEC3, WITS_SHAPE_LIST}}};
  const wits_argument arguments[] = {{nullptr, "n + extra"}};
  const wits_parameter parameters[] = {{"extra", "1"}};
  const wits_node body{.target = "show", .arguments = arguments, .argument_count = 1};
  const wits_behavior behavior{"part", &body, parameters, 1};
  wits_brain_desc desc = brain_desc();
  desc.path = "a.yaml";
  desc.text = text_of(
      "wits: 1\nblackboard: {n: 1}\nactions: {show: {n: int}}\nbehaviors: {main: {use: part}, "
      "part: fail}");
  desc.keys = keys;
  desc.key_count = 2;
  desc.behaviors = &behavior;
  desc.behavior_count = 1;
  desc.flags = WITS_BRAIN_EMBODIED;
  start(make(desc));
  EXPECT_THAT(step(), ElementsAre("show 9"));
  EXPECT_EQ(get("route") + get("position"), "[](0, 0, 0)");
}

/// Makes nodes whose parts last as long as it does.
class Nodes {
 public:
  wits_node operator()(const char* kind, const char* target,
                       std::vector<wits_argument> arguments = {},
                       std::vector<wits_node> children = {}) {
    const auto& given = arguments_.emplace_back(std::move(arguments));
    const auto& inner = children_.emplace_back(std::move(children));
    return {kind, target, given.data(), given.size(), inner.data(), inner.size()};
  }

 private:
  std::vector<std::vector<wits_argument>> arguments_;
  std::vector<std::vector<wits_node>> children_;
};

TEST_F(CApi, EveryTechniqueCanBeBuiltInCode) {
  for (const char* name : {"chop", "rest", "startle"}) add(action(name, WITS_FORM_INSTRUCTION));
  Nodes node;
  const wits_node plan = node("plan", nullptr, {{nullptr, "wood >= 1"}, {nullptr, "woodcutter"}});
  const wits_node choice =
      node("utility", nullptr, {}, {node("option", "rest", {}, {node(nullptr, "rest")})});
  const wits_node machine = node(
      "states", nullptr, {}, {node("state", "only", {}, {node("update", nullptr, {}, {choice})})});
  const wits_node root =
      node("sequence", nullptr, {},
           {node("update", nullptr, {{nullptr, "INSERT DATA { <urn:a> <urn:b> 1 }"}}),
            node("parallel", nullptr, {}, {plan, machine})});
  const wits_node faculties[] = {
      node("action_set", "woodcutter", {},
           {node("step", "chop", {{"effects", "wood += 1"}}, {node(nullptr, "chop")})}),
      node("expert", "nerves", {{"importance", "1"}}, {node(nullptr, "startle")}),
      node("vision", "sight", {{"of", "wolf"}})};
  const wits_key_declaration wood{"wood", wits_int(0)};
  const wits_behavior behavior{"main", &root};
  wits_brain_desc desc = brain_desc();
  desc.keys = &wood;
  desc.behaviors = &behavior;
  desc.key_count = desc.behavior_count = 1;
  desc.faculties = faculties;
  desc.faculty_count = 3;
  start(make(desc));
  EXPECT_THAT(step(3), ElementsAre("startle", "rest", "chop"));
  EXPECT_EQ(get("sight.sensed"), "false");
}

TEST_F(CApi, MistakesInCodeNameTheirPlace) {
  wits_node root{.kind = "sequense", .where = {"deer.c", 12, 3}};
  const wits_behavior behavior{"main", &root};
  wits_brain_desc desc = brain_desc();
  desc.behaviors = &behavior;
  desc.behavior_count = 1;
  EXPECT_EQ(wits_create_brain(&wits, &desc, &brain), WITS_ERROR_DIAGNOSTICS);
  EXPECT_EQ(message(),
            "deer.c:12:3: there is no kind of node 'sequense'; did you mean 'sequence'?");
  root = {.kind = "invert", .children = &root, .child_count = 1};
  EXPECT_EQ(wits_create_brain(&wits, &desc, &brain), WITS_ERROR_OUT_OF_RANGE);
}

TEST_F(CApi, AnyKindInAnyPlaceBuildsOrIsReported) {
  const char* const kinds[] = {
      "action",   "use",        "subtree", "sequence",  "ranked",        "states",     "state",
      "update",   "transition", "utility", "option",    "consideration", "linear",     "trait",
      "motive",   "advertises", "gain",    "influence", "plan",          "action_set", "step",
      "move",     "select",     "fact",    "reason",    "rules",         "program",    "sensor",
      "actuator", "expert",     "vision",  "hearing",   "samples",       "query",      "derivation",
      "motion",   "store",      "prefix",  "knowledge", "projection",    "appearance", "beliefs"};
  int built = 0;
  for (const char* const outer : kinds) {
    for (const char* const inner : kinds) {
      Nodes node;
      const std::vector<wits_argument> arguments(built % 2, {nullptr, "1"});
      const wits_node root = node(outer, "x", arguments, {node(inner, "y", arguments)});
      const wits_behavior behavior{"main", &root};
      for (const bool as_faculty : {false, true}) {
        wits_brain_desc desc = brain_desc();
        desc.behaviors = &behavior;
        desc.faculties = &root;
        (as_faculty ? desc.faculty_count : desc.behavior_count) = 1;
        const wits_error error = wits_create_brain(&wits, &desc, &brain);
        EXPECT_TRUE(error == WITS_OK || error == WITS_ERROR_DIAGNOSTICS) << outer << " " << inner;
        ASSERT_EQ(message().find("no kind of node"), std::string::npos) << message();
        built += error == WITS_OK ? 1 : 0;
      }
    }
  }
  EXPECT_GT(built, 0);
}

TEST_F(CApi, PddlIsSolved) {
  wits_pddl_desc desc;
  ASSERT_OK(wits_default_pddl_desc(&desc, sizeof desc));
  desc.domain = "docs/pddl/woodcutter.pddl";
  desc.problem = "docs/pddl/firewood.pddl";
  wits_pddl_solution solution;
  ASSERT_OK(wits_solve_pddl(&wits, &desc, &solution, sizeof solution));
  EXPECT_EQ(solution.status, WITS_PDDL_SOLVED);
  ASSERT_GT(solution.step_count, 1U);
  EXPECT_EQ(solution.plan[0][0], '(');
}

constexpr const char* believer = R"(
beliefs: {prefixes: {t: "urn:t:"}, knows: "wits:self t:likes t:soup ."}
behaviors:
  main:
    - {call: oracle, request: "CONSTRUCT WHERE { ?s t:likes ?o }"}
    - {instruct: "SELECT ?Dish { ?self t:ordered ?Dish }", motion: eat}
)";

TEST_F(CApi, BeliefsAreAskedChangedAndSentOut) {
  static wits_pending pending;
  EXPECT_OK(wits_add_service(
      actions, "oracle",
      [](void* user, const wits_service_call* request) {
        of(user).log.push_back(string_of(request->body.text));
        pending = request->pending;
      },
      this));
  EXPECT_OK(wits_add_motions(actions));
  start(believer);
  const wits_store store{runtime, agent};
  const wits_variable dish{"dish", wits_string("stew")};
  EXPECT_OK(wits_store_update(&store, "INSERT { ?self t:ordered ?dish } WHERE {}", &dish, 1));
  EXPECT_EQ(wits_store_update(&store, "INSERT {", nullptr, 0), WITS_ERROR_DIAGNOSTICS);
  EXPECT_THAT(step(3), ElementsAre());
  EXPECT_THAT(log, ElementsAre(HasSubstr("soup")));

  wits_graph graph{text_of("<urn:t:soup> <urn:t:costs> 3 .")};
  EXPECT_OK(wits_respond(pending, 200, &graph));
  EXPECT_EQ(wits_respond(pending, 200, &graph), WITS_ERROR_STALE_HANDLE);
  while (frame.instruction_count == 0 && frame.tick < 9) log = step();
  ASSERT_THAT(log, ElementsAre(HasSubstr("eat [Dish, stew]")));
  const wits_result result{frame.instructions[0].ticket, WITS_SUCCESS};
  graph.text = text_of("<urn:t:stew> <urn:t:was> 'good' .");
  EXPECT_OK(wits_complete_motion(runtime, &result, &graph));
  step();
  graph.text = text_of("<urn:t:bread> <urn:t:costs> 1 .");
  EXPECT_OK(wits_store_add(&store, &graph));

  bool holds = false;
  wits_text text;
  EXPECT_OK(wits_store_ask(&store, "ASK { t:stew t:was 'good' }", nullptr, 0, &holds));
  EXPECT_TRUE(holds);
  EXPECT_OK(
      wits_store_query(&store, "SELECT (SUM(?p) AS ?all) { ?x t:costs ?p }", nullptr, 0, &text));
  EXPECT_THAT(text.data, HasSubstr("\"4\""));

  const wits_pair weight{"weight", "3"};
  const wits_scene_object box{"7", "Box", &weight, 1};
  const wits_store scene{runtime, {}, "scene"};
  EXPECT_OK(wits_change_scene(runtime, &box, 1, true));
  EXPECT_OK(wits_store_text(&scene, &text));
  EXPECT_THAT(text.data, HasSubstr("weight> \"3\""));
}

TEST_F(CApi, AServiceMayAnswerAtOnceOrThrow) {
  EXPECT_OK(wits_add_service(
      actions, "oracle",
      [](void* user, const wits_service_call* request) {
        if (!of(user).log.empty()) throw 1;
        const wits_graph reply{text_of("<urn:t:a> <urn:t:b> 1 .")};
        of(user).log.emplace_back(wits_error_text(wits_respond(request->pending, 200, &reply)));
      },
      this));
  start(believer);
  step();
  EXPECT_THAT(log, ElementsAre("no error"));
  start(brain);
  EXPECT_EQ(wits_step(runtime, 1), WITS_ERROR_CALLBACK);
}

TEST_F(CApi, ATransportGetsOnlyAllowedHostsAndMayAnswerTooLate) {
  static wits_pending pending;
  const char* const allowed = "inn.invalid";
  const auto keep = [](void* user, const wits_service_call* call) {
    of(user).log.emplace_back(call->address);
    pending = call->pending;
  };
  EXPECT_OK(wits_add_transport(actions, &allowed, 1, keep, this));
  start(R"(
behaviors:
  main:
    parallel_all:
      - {call: "http://mill.invalid/a", request: "ASK {}"}
      - {call: "http://inn.invalid/b", request: "ASK {}"}
)");
  step(2);
  EXPECT_THAT(log, ElementsAre("http://inn.invalid/b"));
  EXPECT_OK(wits_destroy_runtime(runtime));
  EXPECT_OK(wits_respond(pending, 200, nullptr));
}

}  // namespace
}  // namespace wits::test
