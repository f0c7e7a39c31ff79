#include <nlohmann/json.hpp>

#include "formats/xml/reader.hpp"
#include "support/shared.hpp"
#include "xml/trees.hpp"

namespace wits::test {
namespace {

struct RecordedCase {
  std::string id;
  std::string xml;
  Leaves leaves;
  int ticks = 0;
  Course recorded;
  bool has_quirks = false;
};

Course plain_course(const RecordedCase& one) {
  plain::Tree tree(one.xml, one.leaves);
  Course course;
  for (int tick = 0; tick < one.ticks; ++tick) course.ticks.push_back(tree.tick());
  course.entries = entries_of(tree.blackboard);
  return course;
}

class XmlCorpus : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(shared_path("corpus/trees"))) GTEST_SKIP();
  }

  static std::vector<RecordedCase> cases() {
    std::vector<RecordedCase> all;
    std::ifstream lines(shared_path("corpus/trees/cases.jsonl"));
    for (std::string line; std::getline(lines, line);) {
      auto json = nlohmann::json::parse(line);
      all.push_back({json["id"], json["xml"], json["leaves"], json["ticks"]});
      all.back().recorded.ticks = json["expected"];
      all.back().has_quirks = json.contains("quirks");
      for (const auto& [name, value] : json["blackboard"].items()) {
        all.back().recorded.entries[name] =
            value.is_string() ? plain::Value(value.get<std::string>()) : value.get<double>();
      }
    }
    EXPECT_FALSE(all.empty());
    return all;
  }

  /// The files of each real project.
  static std::vector<std::vector<std::string>> projects() {
    std::vector<std::vector<std::string>> all;
    using std::filesystem::directory_iterator;
    for (const auto& folder : directory_iterator(shared_path("corpus/trees/real"))) {
      if (!folder.is_directory()) continue;
      all.emplace_back();
      for (const auto& entry : directory_iterator(folder)) {
        const std::filesystem::path& file = entry.path();
        if (file.extension() == ".xml" || file.extension() == ".btproj") all.back().push_back(file);
      }
    }
    EXPECT_FALSE(all.empty());
    return all;
  }
};

TEST_F(XmlCorpus, DiffersFromTheRecordingOnlyByTheThreeDefects) {
  for (const RecordedCase& one : cases()) {
    const Course by_the_rules = plain_course(one);
    EXPECT_EQ(by_the_rules == one.recorded, !one.has_quirks) << one.id;
    EXPECT_EQ(course_of(one.xml, one.leaves, one.ticks), by_the_rules) << one.id;
  }
}

TEST_F(XmlCorpus, KeepsItsBehaviourThroughYaml) {
  for (const RecordedCase& one : cases()) {
    EXPECT_EQ(course_of(round_trip(one.xml), one.leaves, one.ticks),
              one.has_quirks ? plain_course(one) : one.recorded)
        << one.id;
  }
}

TEST_F(XmlCorpus, RealFilesPassAloneAndWithTheirModels) {
  for (const std::vector<std::string>& project : projects()) {
    for (const std::string& file : project) {
      EXPECT_TRUE(xml::check_xml_brain(file, {}).ok()) << file;
      const Diagnostics together = xml::check_xml_brain(file, project);
      EXPECT_TRUE(together.ok()) << to_string(together);
      const bool calls_out = file.find("moveit-pro") != std::string::npos;
      EXPECT_EQ(to_string(together).find("defined elsewhere") != std::string::npos, calls_out)
          << file;
    }
  }
}

TEST_F(XmlCorpus, RealFilesConvertAndThenStayTheSame) {
  for (const std::vector<std::string>& project : projects()) {
    for (const std::string& file : project) {
      const Result<std::string> direct = converted({}, file, true);
      ASSERT_TRUE(direct) << to_string(direct.diagnostics());
      const std::string again = round_trip(*direct);
      EXPECT_EQ(round_trip(again), again) << file;
      const Diagnostics problems = xml::check_xml_brain("a.xml", {}, reader_of({{"a.xml", again}}));
      EXPECT_TRUE(problems.ok()) << file << to_string(problems);
    }
  }
}

}  // namespace
}  // namespace wits::test
