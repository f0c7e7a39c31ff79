#include <sys/resource.h>

#include <csignal>

#include "history/game.hpp"
#include "runtime/save/envelope.hpp"
#include "support/counted_memory.hpp"
#include "support/folder.hpp"
#include "wits/tree.hpp"

namespace wits::test {
namespace {

using testing::HasSubstr;

const std::string errand = R"(
blackboard: {meals: 0, names: "['Zoë', 'Bo']", target: 7, gone: 1}
published: {mood: 0.5}
global: {day: 1}
behaviors:
  main:
    sequence:
      - set: meals += 1; mood = 0.75; global.day += 1; push(names, 'c')
      - walk: target
      - eat
)";

std::string edited(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(Save, TellsTheHostWhichInstructionsToResume) {
  Game game;
  const Agent cat = game.runtime.spawn(game.brain(errand));
  EXPECT_EQ(game.step(), "+walk(7)");
  const std::string save = *save_runtime(game.runtime, "level 3");

  Game later;
  const std::array brains{later.brain(errand)};
  const Result<Loaded> loaded = load_runtime(later.runtime, save, brains);
  ASSERT_TRUE(loaded);
  EXPECT_EQ(loaded->host_data, "level 3");
  EXPECT_EQ(*host_data_of(save), "level 3");
  ASSERT_EQ(loaded->instructions.size(), 1);
  EXPECT_EQ(loaded->instructions[0].name, "walk");
  EXPECT_EQ(loaded->instructions[0].arguments[0].view(), Value(7));
  EXPECT_EQ(later.runtime.state_hash(), game.runtime.state_hash());
  EXPECT_EQ(later.show(cat, "names"), game.show(cat, "names"));
  later.last = loaded->instructions[0].ticket;
  EXPECT_EQ(later.finish(), "+eat");
}

TEST(Save, GoesThroughAFile) {
  const Folder folder;
  const std::string path = folder.path("slot 1");
  Game game;
  Runtime& runtime = game.runtime;
  const std::array brains{game.brain(errand)};
  runtime.spawn(brains[0]);
  game.step();
  const Result<std::string> save = save_runtime(runtime, "level 3");
  const Diagnostics written = write_save(path, *save);
  EXPECT_EQ(to_string(written), "");
  EXPECT_EQ(game.finish(), "+eat");

  const auto carry_out = [&](Ticket ticket, const std::string& name) {
    EXPECT_EQ(name, "walk");
    runtime.complete(ticket, Status::success);
  };
  const Result<std::string> bytes = read_save(path);
  const Result<Loaded> loaded = load_runtime(runtime, *bytes, brains);
  for (const Resumed& order : loaded->instructions) carry_out(order.ticket, order.name);
  EXPECT_EQ(game.step(), "+eat");
}

TEST(Save, LoadsIntoAPatchedBrainByName) {
  Game game;
  const Agent cat = game.runtime.spawn(game.brain(errand));
  game.step();
  std::string patched = edited(errand, "meals: 0,", "fresh: 5, meals: 0.0,");
  patched = edited(edited(patched, ", gone: 1", ""), "      - walk", "      - sleep\n      - walk");

  Game later;
  EXPECT_EQ(
      later.load(game.save(), {later.brain(patched)}),
      "a.yaml: warning: the key 'gone' is gone from the brain 'cat', so its values are dropped\n");
  EXPECT_EQ(later.show(cat, "fresh"), "5");
  EXPECT_EQ(later.show(cat, "meals"), "1");
  EXPECT_EQ(later.show(cat, "mood"), "0.75");
  EXPECT_EQ(later.show(cat, "global.day"), "2");
  EXPECT_EQ(later.step(), "");
  EXPECT_EQ(later.finish(), "+eat");
}

TEST(Save, ABehaviourThatIsGoneRestartsWithAReport) {
  Game game;
  game.runtime.spawn(game.brain(errand));
  game.step();
  Game later;
  EXPECT_THAT(
      later.load(game.save(), {later.brain(edited(errand, "walk: target", "fight"))}),
      HasSubstr("a.yaml:11:9: warning: 'walk' is gone, so 1 agent that ran it starts afresh"));
  EXPECT_TRUE(later.resumed.empty());
  EXPECT_EQ(later.runtime.complete(game.last, Status::success), Error::stale_ticket);
  EXPECT_EQ(later.step(), "+fight");
}

TEST(Save, AValueThatFitsNoLongerGivesWayToTheDefault) {
  Game game;
  const Agent cat =
      game.runtime.spawn(game.brain("blackboard: {home: [1, 2]}\nglobal: {day: 1.5}"));
  const std::string report =
      game.load(game.save(), {game.brain("blackboard: {home: 4}\nglobal: {day: [2]}")});
  EXPECT_THAT(report,
              HasSubstr("'home' was list<int> and is now int, so it starts afresh for 1 agent"));
  EXPECT_EQ(game.show(cat, "home"), "4");
  EXPECT_EQ(game.show(cat, "global.day"), "[2]");
}

TEST(Save, AgentsOfABrainThatIsGoneAreDroppedUnlessAllAre) {
  Game game;
  const Brain cat = game.brain(errand);
  const Agent dog = game.runtime.spawn(game.brain(errand, "dog"));
  const Agent tom = game.runtime.spawn(cat);
  game.step();
  const std::string save = game.save();
  EXPECT_THAT(game.load(save, {}), HasSubstr("load it with the brains that it was saved with"));
  EXPECT_TRUE(game.runtime.alive(dog));
  EXPECT_THAT(game.load(save, {cat}),
              HasSubstr("warning: the save has 1 agent of the brain 'dog'"));
  EXPECT_FALSE(game.runtime.alive(dog));
  EXPECT_TRUE(game.runtime.alive(tom));
  EXPECT_EQ(game.load(game.save(), {cat}), "");
}

TEST(Save, AMissingBrainWithoutANameIsCalledThat) {
  Game game;
  BrainBuilder nameless;
  nameless.behavior("main", tree::succeed());
  game.runtime.spawn(Rig::built(nameless.build()));
  EXPECT_THAT(game.load(game.save(), {}), HasSubstr("1 agent of a brain without a name"));
}

TEST(Save, OneAgentJoinsAnotherRuntime) {
  Game game;
  const Agent cat = game.runtime.spawn(game.brain(errand));
  game.step();
  Game other;
  const Brain brain = other.brain(errand);
  other.runtime.spawn(brain);
  other.step(2);
  const Result<Loaded> loaded = load_agent(other.runtime, *save_agent(game.runtime, cat), brain);
  ASSERT_EQ(to_string(loaded.diagnostics()), "");
  EXPECT_EQ(loaded->agent.index, 1);
  EXPECT_EQ(other.show(loaded->agent, "names"), game.show(cat, "names"));
  EXPECT_EQ(other.show(loaded->agent, "mood"), "0.75");
  other.last = loaded->instructions.at(0).ticket;
  EXPECT_EQ(other.finish(), "+eat");
  EXPECT_THAT(other.load(*save_agent(game.runtime, cat), {brain}), HasSubstr("holds one agent"));
}

TEST(Save, AUsersOwnNodeHasAHookAndAVersion) {
  const auto host = [](Game& game, std::uint32_t version, std::string& notes) {
    game.actions
        .add<int>("sing",
                  [&notes](Context& agent, int& voice) {
                    if (agent.starting()) voice = 10;
                    notes += join(voice, " ");
                    return Status::running;
                  })
        .on_load([](int& voice) { ++voice; })
        .state_version(version);
    return game.brain_of("sing");
  };
  std::string notes;
  Game game;
  game.runtime.spawn(host(game, 1, notes));
  game.step();
  const std::string save = game.save();
  EXPECT_EQ(game.load(save, {host(game, 1, notes)}), "");
  game.step();
  EXPECT_THAT(game.load(save, {host(game, 2, notes)}), HasSubstr("'sing' has changed"));
  game.step();
  EXPECT_EQ(notes, "10 11 10 ");
}

TEST(Save, ASearchGoesOnFromAnyStep) {
  Game plain({.jobs = slow_jobs});
  const Brain brain = plain.brain(planning_brain);
  plain.runtime.spawn(brain);
  int steps = 0;
  for (std::string orders; orders.empty(); ++steps) {
    Game loaded({.jobs = slow_jobs});
    ASSERT_EQ(loaded.load(plain.save(), {brain}), "");
    orders = plain.step();
    ASSERT_EQ(loaded.step(), orders);
    ASSERT_EQ(loaded.runtime.state_hash(), plain.runtime.state_hash()) << steps;
    ASSERT_LT(steps, 2000);
  }
  EXPECT_GT(steps, 5);
}

TEST(Save, AnyDamageIsRefusedWithItsCauseAndChangesNothing) {
  Game game;
  const Brain brain = game.brain(errand);
  game.runtime.spawn(brain);
  const std::string save = game.save();
  game.step();
  const std::uint64_t hash = game.runtime.state_hash();
  for (std::size_t at = 0; at < save.size(); ++at) {
    std::string flipped = save;
    flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
    ASSERT_THAT(game.load(flipped, {brain}), HasSubstr("the save is damaged")) << at;
    ASSERT_THAT(game.load(save.substr(0, at), {brain}), HasSubstr("the save is cut short")) << at;
  }
  const std::string body = save.substr(sizeof(detail::Envelope));
  EXPECT_THAT(game.load(detail::envelope_for({"WITSSAVE", 99}, 0, body) + body, {brain}),
              HasSubstr("format version 99, which is newer"));
  EXPECT_THAT(game.load(errand, {brain}), HasSubstr("this is not a Wits save"));
  EXPECT_EQ(game.runtime.state_hash(), hash);
}

TEST(Save, AFileIsReplacedWholeOrNotAtAll) {
  const Folder folder;
  Game game;
  const std::string path = folder.path("é.save");
  const std::string first = game.save();
  ASSERT_TRUE(write_save(path, first).ok());
  // A limit on file sizes kills the process in the middle of its write.
  const auto write_too_much = [&] {
    const rlimit small{1000, 1000};
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    setrlimit(RLIMIT_FSIZE, &small);
    write_save(path, *save_runtime(game.runtime, std::string(100'000, 'x')));
  };
  EXPECT_EXIT(write_too_much(), testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_EQ(*read_save(path), first);
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  EXPECT_TRUE(write_save(path, first).ok());
  EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms::owner_all);
  EXPECT_THAT(to_string(write_save(folder.path("no/such"), first)),
              HasSubstr("cannot write the file"));
  EXPECT_THAT(to_string(write_save(folder.path(), first)), HasSubstr("a folder"));
}

TEST(Rollback, AllocatesNothingOnceWarm) {
  CountedMemory memory;
  Game game({.memory = &memory, .jobs = slow_jobs});
  for (const Brain& brain : {game.brain(errand), game.brain(planning_brain, "thinker")}) {
    for (int i = 0; i < 3; ++i) game.runtime.spawn(brain);
  }
  game.step(4);
  Snapshot snapshot;
  const auto roll_back = [&] {
    game.runtime.snapshot(snapshot);
    for (int i = 0; i < 3; ++i) game.runtime.step(1);
    const std::uint64_t hash = game.runtime.state_hash();
    game.runtime.restore(snapshot);
    return hash;
  };
  const std::uint64_t hash = roll_back();
  for (int i = 0; i < 8; ++i) roll_back();
  const std::size_t allocations = memory.allocations;
  for (int i = 0; i < 8; ++i) EXPECT_EQ(roll_back(), hash);
  EXPECT_EQ(memory.allocations, allocations);
}

}  // namespace
}  // namespace wits::test
