#include <random>

#include "capi/rig.hpp"

namespace wits::test {
namespace {

constexpr const char* all_types = R"(
blackboard:
  {b: false, b2: false, i: 0, f: 0.0, g: 0.0, d: double, v: vec3, s: symbol, e: entity, t: string,
   ints: list<int>, names: list<string>, map: grid<bool>, loose: any}
published: {health: 1.0}
groups: {herd: {alarm: false}}
global: {day: 1}
actions: [run]
behaviors: {main: {if: b && f > 0.5, do: run}}
)";

TEST_F(CApi, AMistakeIsToldInWordsThatNameIt) {
  start(all_types);
  const auto told = [&](wits_error error) { return error == WITS_OK ? "" : wits_message(&wits); };
  const wits_value fraction = wits_double(1.5);
  EXPECT_THAT(told(wits_set(runtime, agent, key("i"), &fraction)),
              HasSubstr("'i', which is of type int"));
  EXPECT_THAT(told(wits_set_shared(runtime, 0, key("f"), &fraction)), HasSubstr("the key 'f' of"));
  const wits_placement placement{agent};
  EXPECT_THAT(told(wits_place(runtime, &placement, 1)), HasSubstr("give it senses or tags"));
  EXPECT_THAT(told(wits_step(runtime, -1)), HasSubstr("dt is not"));
  wits_key found;
  EXPECT_THAT(told(wits_find_key(brain, "day", &found)), HasSubstr("did you mean 'global.day'?"));
}

TEST_F(CApi, TypedAccessKeepsEachType) {
  start(all_types);
  EXPECT_OK(wits_set_bool(runtime, agent, key("b"), true));
  EXPECT_OK(wits_set_int(runtime, agent, key("i"), -7));
  EXPECT_OK(wits_set_float(runtime, agent, key("health"), 0.5F));
  EXPECT_OK(wits_set_double(runtime, agent, key("d"), 1e100));
  EXPECT_OK(wits_set_vec3(runtime, agent, key("v"), {1, 2, 3}));
  EXPECT_OK(wits_set_symbol(runtime, agent, key("s"), wits_symbol_of("a")));
  EXPECT_OK(wits_set_entity(runtime, agent, key("e"), agent));
  const auto read = [&]<class T>(wits_error (*getter)(wits_runtime, wits_agent, wits_key, T*),
                                 const char* name) {
    T value;
    EXPECT_EQ(getter(runtime, agent, key(name), &value), WITS_OK) << name;
    return value;
  };
  EXPECT_TRUE(read(wits_get_bool, "b"));
  EXPECT_EQ(read(wits_get_int, "i"), -7);
  EXPECT_EQ(read(wits_get_float, "health"), 0.5F);
  EXPECT_EQ(read(wits_get_double, "d"), 1e100);
  EXPECT_EQ(read(wits_get_vec3, "v").z, 3);
  EXPECT_EQ(read(wits_get_symbol, "s"), 0xAF63DC4C8601EC8CU);
  EXPECT_EQ(read(wits_get_entity, "e").generation, agent.generation);
}

TEST_F(CApi, TextsListsAndGridsGoInAndOut) {
  start(all_types);
  const int numbers[] = {3, 1, 2};
  const bool cells[] = {true, false, false, true};
  const char* const texts[] = {"Zoë", "", "b"};
  char room[17];
  wits_value names;
  EXPECT_EQ(wits_pack_texts(texts, 3, room, 16, &names), WITS_ERROR_OUT_OF_RANGE);
  ASSERT_OK(wits_pack_texts(texts, 3, room, sizeof room, &names));
  set("t", wits_string("héllo"));
  set("ints", wits_list(WITS_KIND_INT, numbers, 3));
  set("names", names);
  set("map", wits_grid(wits_list(WITS_KIND_BOOL, cells, 4), 2));
  set("loose", wits_vec3_value(1, 0, 2));
  EXPECT_EQ(get("t"), "héllo");
  EXPECT_EQ(get("ints"), "[3, 1, 2]");
  EXPECT_EQ(get("map"), "[[true, false], [false, true]]");
  EXPECT_EQ(get("loose"), "(1, 0, 2)");

  wits_value item;
  ASSERT_OK(wits_get(runtime, agent, key("names"), &names));
  ASSERT_OK(wits_item(&names, 0, &item));
  EXPECT_EQ(spelt(item), "Zoë");
  EXPECT_EQ(wits_item(&names, 3, &item), WITS_ERROR_OUT_OF_RANGE);
  set("loose", names);
  EXPECT_EQ(get("loose"), get("names"));
}

TEST_F(CApi, GroupsAndGlobalsAreShared) {
  start(all_types);
  wits_cell cells[] = {{.key = key("herd"), .agent = agent, .value = wits_int(4)},
                       {.key = key("herd.alarm"), .group = 4, .value = wits_bool(true)},
                       {.key = key("t"), .value = wits_string("no agent")},
                       {.key = key("global.day"), .value = wits_int(9)}};
  EXPECT_EQ(wits_set_cells(runtime, cells, 4), WITS_ERROR_STALE_AGENT);
  EXPECT_EQ(get("herd.alarm"), "true");
  EXPECT_EQ(get("global.day"), "9");
  wits_value value = wits_int(10);
  EXPECT_OK(wits_set_shared(runtime, 0, key("global.day"), &value));
  EXPECT_OK(wits_get_shared(runtime, 3, key("herd.alarm"), &value));
  EXPECT_EQ(spelt(value), "false");
  EXPECT_EQ(wits_get_shared(runtime, 0, key("i"), &value), WITS_ERROR_UNKNOWN_KEY);
  EXPECT_EQ(wits_get_cells(runtime, cells, 4), WITS_ERROR_STALE_AGENT);
  EXPECT_EQ(spelt(cells[1].value), "true");
  EXPECT_EQ(cells[2].value.type.kind, WITS_KIND_NONE);
  EXPECT_EQ(spelt(cells[3].value), "10");
}

TEST_F(CApi, WrongKeysAndValuesAreErrors) {
  start(all_types);
  const std::uint64_t before = hash();
  EXPECT_EQ(wits_set_int(runtime, agent, key("f"), 1), WITS_ERROR_WRONG_TYPE);
  EXPECT_EQ(message(), "'f' is of type float, not int");
  wits_key other;
  EXPECT_EQ(wits_find_key(brain, "helth", &other), WITS_ERROR_UNKNOWN_KEY);
  EXPECT_THAT(message(), HasSubstr("did you mean 'health'"));
  EXPECT_EQ(wits_set_int(runtime, agent, other, 1), WITS_ERROR_UNKNOWN_KEY);
  ASSERT_OK(wits_find_key(make(all_types), "i", &other));
  int number = 5;
  EXPECT_EQ(wits_set_int(runtime, agent, other, 1), WITS_ERROR_UNKNOWN_KEY);
  EXPECT_EQ(wits_get_int(runtime, agent, other, &number), WITS_ERROR_UNKNOWN_KEY);
  EXPECT_EQ(number, 0);
  EXPECT_EQ(wits_get_int(runtime, agent, key("loose"), &number), WITS_ERROR_WRONG_TYPE);
  EXPECT_EQ(wits_get_int(runtime, {agent.index, 9}, key("i"), &number), WITS_ERROR_STALE_AGENT);
  EXPECT_EQ(wits_get_int(runtime, agent, {brain, 9999}, &number), WITS_ERROR_UNKNOWN_KEY);

  const char bytes[] = {2, 0, 0, 0};
  for (const auto& [value, error] :
       {std::pair(wits_vec3_value(1, 2, 3), WITS_ERROR_WRONG_TYPE),
        {wits_number(WITS_KIND_INT, 0.5), WITS_ERROR_OUT_OF_RANGE},
        {wits_zero(77), WITS_ERROR_INVALID},
        {wits_list(WITS_KIND_INT, nullptr, 1), WITS_ERROR_NULL},
        {wits_list(WITS_KIND_INT, bytes, SIZE_MAX), WITS_ERROR_OUT_OF_RANGE},
        {wits_list(WITS_KIND_BOOL, bytes, 4), WITS_ERROR_INVALID},
        {wits_grid(wits_list(WITS_KIND_INT, bytes, 1), 2), WITS_ERROR_INVALID}}) {
    EXPECT_EQ(wits_set(runtime, agent, key("i"), &value), error);
  }
  EXPECT_EQ(hash(), before);

  other = key("i");
  ASSERT_OK(wits_destroy_brain(brain));
  EXPECT_EQ(wits_set_int(runtime, agent, other, 1), WITS_ERROR_STALE_HANDLE);
  step();
}

TEST_F(CApi, AnyBytesAsAValueAreTakenOrRefused) {
  start(all_types);
  std::mt19937 dice(1);
  int taken = 0;
  for (int round = 0; round < 4000; ++round) {
    std::vector<char> contents(dice() % 4 * 4);
    for (char& byte : contents) byte = static_cast<char>(dice() % 3 == 0 ? dice() % 13 : 0);
    wits_value value = wits_zero(dice() % 11);
    value.type.shape = dice() % 4;
    value.size = contents.size();
    value.as.contents = {std::uint32_t(dice() % 4), std::uint32_t(dice() % 3), contents.data()};
    wits_value item;
    if (wits_item(&value, dice() % 3, &item) == WITS_OK) spelt(item);
    if (wits_set(runtime, agent, key("loose"), &value) != WITS_OK) continue;
    ++taken;
    EXPECT_EQ(get("loose"), spelt(value));
  }
  EXPECT_GT(taken, 400);
}

#pragma pack(push, 1)
struct Row {
  std::uint8_t b;
  std::uint8_t b2;
  wits_agent agent;
  float f;
  float g;
  wits_vec3 v;
  wits_value t;
};
#pragma pack(pop)

TEST_F(CApi, ColumnsEqualSingleWritesWhateverTheirLayout) {
  start(all_types);
  const wits_runtime singly = runtime;
  start(brain);
  constexpr std::size_t count = 40;
  std::vector<wits_agent> herd(count);
  for (const wits_runtime each : {singly, runtime})
    ASSERT_OK(wits_spawn(each, brain, herd.data(), count));
  std::vector<Row> rows(count);
  const auto field = [&](const char* name, wits_kind kind, std::size_t offset) {
    char* const first = reinterpret_cast<char*>(rows.data());
    return wits_column{key(name),
                       reinterpret_cast<wits_agent*>(first + offsetof(Row, agent)),
                       first + offset,
                       count,
                       sizeof(Row),
                       sizeof(Row),
                       kind};
  };
  std::vector<float> health(count);
  const wits_column columns[] = {
      field("b", WITS_KIND_BOOL, offsetof(Row, b)),
      field("b2", WITS_KIND_BOOL, offsetof(Row, b2)),
      field("f", WITS_KIND_FLOAT, offsetof(Row, f)),
      field("g", WITS_KIND_FLOAT, offsetof(Row, g)),
      field("v", WITS_KIND_VEC3, offsetof(Row, v)),
      field("t", WITS_KIND_ANY, offsetof(Row, t)),
      {key("health"), herd.data(), health.data(), count, 0, 0, WITS_KIND_FLOAT}};
  std::mt19937 dice(2);
  const auto share = [&] { return static_cast<float>(dice() % 8) / 8; };
  for (int round = 0; round < 6; ++round) {
    for (std::size_t i = 0; i < count; ++i) {
      const wits_value text = wits_string(&"abcd"[dice() % 4]);
      const Row row = rows[i] = {std::uint8_t(dice() % 3),
                                 std::uint8_t(dice() % 2),
                                 herd[i],
                                 share(),
                                 share(),
                                 {share(), 0, 1},
                                 text};
      wits_set_bool(singly, herd[i], key("b"), row.b != 0);
      wits_set_bool(singly, herd[i], key("b2"), row.b2 != 0);
      wits_set_float(singly, herd[i], key("f"), row.f);
      wits_set_float(singly, herd[i], key("g"), row.g);
      wits_set_vec3(singly, herd[i], key("v"), row.v);
      wits_set(singly, herd[i], key("t"), &text);
      wits_set_float(singly, herd[i], key("health"), health[i] = share());
    }
    EXPECT_OK(wits_set_columns(runtime, columns, std::size(columns)));
    EXPECT_OK(wits_step(singly, 0.25));
    EXPECT_FALSE(step().empty());
    ASSERT_EQ(hash(), hash(singly));
  }

  const std::vector<Row> written = rows;
  const std::vector<float> written_health = health;
  std::ranges::fill(health, 0.0F);
  for (Row& row : rows) row = {.agent = row.agent};
  EXPECT_OK(wits_get_columns(runtime, columns, std::size(columns)));
  EXPECT_EQ(health, written_health);
  for (std::size_t i = 0; i < count; ++i) {
    EXPECT_TRUE(rows[i].b == (written[i].b != 0) && rows[i].g == written[i].g &&
                rows[i].v.x == written[i].v.x);
    EXPECT_EQ(spelt(wits_value(rows[i].t)), spelt(wits_value(written[i].t)));
  }
}

TEST_F(CApi, ABadColumnOrAgentDoesNotStopTheRest) {
  start(all_types);
  const wits_agent agents[] = {{5, 3}, agent};
  int numbers[] = {1, 2};
  std::uint8_t truths[] = {0, 200};
  const wits_column columns[] = {{key("f"), agents, numbers, 2, 0, 0, WITS_KIND_INT},
                                 {key("i"), agents, numbers, 2, 0, 0, WITS_KIND_INT},
                                 {key("b"), agents, truths, 2, 0, 0, WITS_KIND_BOOL},
                                 {key("i"), agents, numbers, 2, 0, 2, WITS_KIND_INT},
                                 {key("t"), agents, numbers, 2, 0, 0, WITS_KIND_STRING},
                                 {key("i"), agents, nullptr, 2, 0, 0, WITS_KIND_INT}};
  EXPECT_EQ(wits_set_columns(runtime, columns, 6), WITS_ERROR_WRONG_TYPE);
  EXPECT_EQ(message(), "'f' is of type float, not int");
  EXPECT_EQ(get("i") + get("b") + get("f"), "2true0");
  EXPECT_EQ(wits_get_columns(runtime, columns + 1, 1), WITS_ERROR_STALE_AGENT);
  EXPECT_THAT(numbers, ElementsAre(0, 2));
  EXPECT_EQ(wits_get_columns(runtime, columns, 1), WITS_ERROR_WRONG_TYPE);
  EXPECT_THAT(numbers, ElementsAre(0, 0));
  EXPECT_EQ(wits_set_columns(runtime, columns + 3, 1), WITS_ERROR_INVALID);
  EXPECT_EQ(wits_get_columns(runtime, columns + 5, 1), WITS_ERROR_NULL);
}

TEST_F(CApi, AgentsSeeHearAndGetEvents) {
  options.line_of_sight = [](void*, const wits_vec3* from, const wits_vec3* to) {
    return from->x < to->x;
  };
  start(R"(
tags: [deer]
senses: {sight: {vision: {of: deer}}, ears: {hearing: {of: shot}}}
events: {alarm: int}
actions: {alarmed: {level: int}}
behaviors: {main: [{receive: alarm}, {alarmed: alarm.value}]}
)");
  wits_agent other;
  ASSERT_OK(wits_spawn(runtime, brain, &other, 1));
  const wits_placement places[] = {{agent, {0, 0, 0}}, {other, {5, 0, 0}}};
  const wits_noise shot{{1, 0, 0}, 1, wits_symbol_of("shot")};
  const wits_event events[] = {
      {wits_symbol_of("alarm"), wits_int(3), other},
      {wits_symbol_of("party"), {}, agent},
      {.name = wits_symbol_of("alarm"), .value = wits_int(1), .broadcast = true}};
  EXPECT_OK(wits_place(runtime, places, 2));
  EXPECT_OK(wits_make_noises(runtime, &shot, 1));
  EXPECT_EQ(wits_send(runtime, events, 3), WITS_ERROR_UNKNOWN_EVENT);
  EXPECT_THAT(step(), ElementsAre("alarmed 1", "alarmed 3"));
  EXPECT_EQ(get("sight.position"), "(5, 0, 0)");
  EXPECT_EQ(get("sight.sensed", other), "false");
  EXPECT_EQ(get("ears.position"), "(1, 0, 0)");
}

}  // namespace
}  // namespace wits::test
