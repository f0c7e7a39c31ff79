// Each technique holds each other one, and is disturbed at every step of a short run.

#include "history/nesting.hpp"
#include "wits/recording.hpp"
#include "wits/why.hpp"

namespace wits::test {
namespace {

/// One brain's undisturbed run, and a host that can go back to any step of it.
class Pairing : public Bookkeeper {
 public:
  struct Moment {
    std::string save;
    std::uint64_t hash = 0;
    Books books;
  };

  Pairing(const Technique& outside, const Technique& inside)
      : outer(outside), inner(inside), text(nest(outer, inner)), original(brain(text)) {
    agent = runtime.spawn(original);
    note();
    while (!is_done() && moments.size() < 100) {
      advance();
      note();
    }
  }

  void go_to(std::size_t step) {
    runtime = Runtime(options());
    EXPECT_EQ(load(moments[step].save, {original}), "");
    books = moments[step].books;
  }

  /// Calls `trial(step)` at each step before the run's end.
  template <class Trial>
  void at_each_step(const Trial& trial) {
    for (std::size_t step = 0; step + 1 < moments.size() && !testing::Test::HasFailure(); ++step) {
      SCOPED_TRACE(join("after step ", step));
      go_to(step);
      trial(step);
    }
  }

  /// The walks that run now.
  [[nodiscard]] std::vector<int> walking() const {
    std::vector<int> places;
    for (const Books::Open& one : books.open) places.push_back(one.place);
    return places;
  }

  /// The brain with another text in place of `was`.
  [[nodiscard]] Brain edited(const std::string& was, const std::string& is) const {
    return brain(std::string(text).replace(text.find(was), was.size(), is));
  }

  const Technique& outer;
  const Technique& inner;
  std::string text;
  Brain original;
  std::vector<Moment> moments;

 private:
  void note() { moments.push_back({save(), runtime.state_hash(), books}); }
};

/// The parameter is the outer technique.
class TechniqueMatrix : public testing::TestWithParam<std::size_t> {
 protected:
  template <class Trial>
  void with_each_inside(const Trial& trial) {
    for (const Technique& inner : techniques) {
      SCOPED_TRACE(join(inner.name, " inside"));
      Pairing pair(techniques[GetParam()], inner);
      ASSERT_EQ(pair.books.started, nested_walks);
      ASSERT_THAT(pair.books.stopped, testing::IsEmpty());
      trial(pair);
    }
  }
};

TEST_P(TechniqueMatrix, AHaltStopsEachActionOnceAndLeavesNothingBehind) {
  with_each_inside([](Pairing& pair) {
    pair.at_each_step([&](std::size_t /*step*/) {
      const std::vector<int> walking = pair.walking();
      pair.set_halt(true);
      pair.advance();
      EXPECT_THAT(pair.books.open, testing::IsEmpty());
      EXPECT_THAT(pair.books.stopped, testing::IsSupersetOf(walking));
      EXPECT_EQ(pair.runtime.job_counters().waiting, 0U);
      pair.books = {};
      pair.advance();
      EXPECT_THAT(pair.books.started, testing::IsEmpty());

      pair.set_halt(false);
      pair.run_to_end();
      EXPECT_EQ(pair.books.started, nested_walks);
      EXPECT_THAT(pair.books.stopped, testing::IsEmpty());
    });
  });
}

TEST_P(TechniqueMatrix, ADespawnStopsEachActionOnce) {
  with_each_inside([](Pairing& pair) {
    pair.at_each_step([&](std::size_t /*step*/) {
      const std::vector<int> walking = pair.walking();
      pair.runtime.despawn(pair.agent);
      pair.advance();
      pair.advance();
      EXPECT_THAT(pair.books.open, testing::IsEmpty());
      EXPECT_EQ(pair.books.stopped, walking);
      EXPECT_EQ(pair.runtime.job_counters().waiting, 0U);
    });
  });
}

TEST_P(TechniqueMatrix, ASaveGoesOnAlikeInANewRuntime) {
  with_each_inside([](Pairing& pair) {
    pair.original = pair.brain(pair.text);
    pair.at_each_step([&](std::size_t step) {
      for (const Pairing::Books::Open& one : pair.books.open)
        EXPECT_THAT(pair.resumed, testing::Contains(testing::Field(&Resumed::ticket, one.ticket)));
      EXPECT_EQ(pair.resumed.size(), pair.books.open.size());
      ASSERT_EQ(pair.runtime.state_hash(), pair.moments[step].hash);
      while (++step < pair.moments.size()) {
        pair.advance();
        ASSERT_EQ(pair.runtime.state_hash(), pair.moments[step].hash) << "at step " << step;
      }
      EXPECT_EQ(pair.books.started, nested_walks);
    });
  });
}

TEST_P(TechniqueMatrix, AReloadOfTheSameTextChangesNothing) {
  with_each_inside([](Pairing& pair) {
    const std::array brains{pair.original, pair.brain(pair.text)};
    pair.go_to(0);
    for (std::size_t step = 1; step < pair.moments.size(); ++step) {
      ASSERT_EQ(to_string(reload(pair.runtime, brains[1 - step % 2], brains[step % 2])), "");
      pair.advance();
      ASSERT_EQ(pair.runtime.state_hash(), pair.moments[step].hash) << "at step " << step;
    }
    EXPECT_EQ(pair.books.started, nested_walks);
  });
}

TEST_P(TechniqueMatrix, AReloadThatMovesEveryKeyAndNodeInterruptsNothing) {
  with_each_inside([](Pairing& pair) {
    const Brain moved =
        pair.edited("blackboard: {",
                    "experts: {idle: {importance: -1, do: [fight]}}\nblackboard: {new: vec3, ");
    pair.at_each_step([&](std::size_t /*step*/) {
      ASSERT_EQ(to_string(reload(pair.runtime, pair.original, moved)), "");
      pair.run_to_end();
      EXPECT_EQ(pair.books.started, nested_walks);
      EXPECT_THAT(pair.books.stopped, testing::IsEmpty());
    });
  });
}

TEST_P(TechniqueMatrix, AReloadOfTheInnermostActionReplacesOnlyThat) {
  with_each_inside([](Pairing& pair) {
    const Brain changed = pair.edited("{walk: 30}", "{walk: 31}");
    pair.at_each_step([&](std::size_t /*step*/) {
      const bool is_under_way = pair.walking() == std::vector{30};
      const bool has_begun = pair.books.started.size() > 2;
      ASSERT_TRUE(reload(pair.runtime, pair.original, changed).ok());
      pair.run_to_end();
      EXPECT_EQ(pair.books.stopped, is_under_way ? std::vector{30} : std::vector<int>());
      // One that has been completed, but whose agent has not heard so yet, runs again too.
      const std::vector<int> both{11, 21, 30, 31, 22, 12};
      if (!has_begun) {
        EXPECT_THAT(pair.books.started, testing::ElementsAre(11, 21, 31, 22, 12));
      } else {
        EXPECT_THAT(pair.books.started, testing::AnyOf(both, is_under_way ? both : nested_walks));
      }
    });
  });
}

/// Where in the chain the technique's node runs; past the end if it does not.
std::size_t link_of(const Explanation& chain, const Technique& technique, const char* label) {
  const std::string title = join(technique.kind, " '", label, "'");
  const auto found = std::ranges::find_if(chain.reasons, [&](const Reason& reason) {
    return reason.topic == "runs" && reason.text.find(title) != std::string::npos;
  });
  return static_cast<std::size_t>(found - chain.reasons.begin());
}

/// Whether the link is there, with the grounds of its own technique under it.
bool has_grounds(const Explanation& chain, std::size_t link, const Technique& technique) {
  for (++link; link < chain.reasons.size() && chain.reasons[link].topic != "runs"; ++link) {
    if (chain.reasons[link].topic == technique.grounds) return true;
  }
  return false;
}

void check_chain(const Pairing& pair, const Explanation& chain, bool was_watched) {
  SCOPED_TRACE(to_string(chain));
  EXPECT_NE(chain.summary, "");
  if (pair.walking().empty()) return;
  const int place = pair.walking().front();
  const std::size_t outer = link_of(chain, pair.outer, "outer");
  const std::size_t inner = link_of(chain, pair.inner, "inner");
  EXPECT_THAT(chain.summary, testing::StartsWith("walk"));
  EXPECT_LT(outer, inner);
  EXPECT_EQ(inner<chain.reasons.size(), place> 20);
  if (place != 30 || !was_watched) return;
  EXPECT_TRUE(has_grounds(chain, outer, pair.outer));
  EXPECT_TRUE(has_grounds(chain, inner, pair.inner));
}

TEST_P(TechniqueMatrix, WhyNamesBothTechniquesAndChangesNothing) {
  with_each_inside([](Pairing& pair) {
    pair.at_each_step(
        [&](std::size_t /*step*/) { check_chain(pair, *why(pair.runtime, pair.agent), false); });

    pair.go_to(0);
    watch(pair.runtime, pair.agent);
    Recorder recorder = *Recorder::start(pair.runtime, {.keep_seconds = 1e6, .keyframe_steps = 4});
    for (std::size_t step = 1; step < pair.moments.size(); ++step) {
      pair.advance();
      check_chain(pair, *why(pair.runtime, pair.agent), true);
      const std::string core = why_not(pair.runtime, pair.agent, "core")->summary;
      if (pair.walking() == std::vector{30}) {
        EXPECT_THAT(core, testing::StartsWith("'core' is running"));
        const Result<Explanation> later = why(*recorder.recording(), {.agent = 0, .tick = step});
        ASSERT_EQ(to_string(later.diagnostics()), "");
        check_chain(pair, *later, true);
      } else if (!pair.walking().empty()) {
        EXPECT_THAT(core, testing::MatchesRegex("'core' is not running: .+"));
      }
      ASSERT_EQ(pair.runtime.state_hash(), pair.moments[step].hash) << "at step " << step;
    }
  });
}

INSTANTIATE_TEST_SUITE_P(Outside, TechniqueMatrix, testing::Range<std::size_t>(0, 6),
                         [](const auto& outer) { return techniques[outer.param].name; });

}  // namespace
}  // namespace wits::test
