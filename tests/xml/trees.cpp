#include "xml/trees.hpp"

#include "formats/brain/writer.hpp"
#include "formats/load/reading.hpp"
#include "formats/xml/writer.hpp"

namespace wits::test {

std::ostream& operator<<(std::ostream& out, const Course& course) {
  for (const std::string& line : course.ticks) out << '\n' << line;
  for (const auto& [name, value] : course.entries) {
    out << '\n' << name << " = ";
    std::visit([&out](const auto& held) { out << held; }, value);
  }
  return out;
}

plain::Value as_plain(const Value& value) {
  return value.type().is_number() ? plain::Value(value.number()) : to_string(value);
}

Entries entries_of(const plain::Blackboard& blackboard) {
  Entries entries;
  for (const auto& [name, entry] : blackboard.own) {
    if (entry.value) entries.emplace(name, *entry.value);
  }
  return entries;
}

void add_scripted_leaf(Actions& actions, const std::string& id, std::string& results,
                       std::string& log) {
  const auto tick = [id, &results, &log] {
    const char result = results.front();
    results = results.substr(1) + result;
    log += id + ':' + result + ' ';
    return result == 'R' ? Status::running : result == 'S' ? Status::success : Status::failure;
  };
  actions.add(id, tick).on_halt([id, &log] { log += id + ":halt "; });
}

std::string tree_file(const std::string& nodes, const std::string& rest) {
  return R"(<root BTCPP_format="4" main_tree_to_execute="Main"><BehaviorTree ID="Main">)" + nodes +
         "</BehaviorTree>" + rest + "</root>";
}

Course course_of(const Files& files, const std::string& path, const Leaves& leaves, int ticks) {
  const auto log =
      scenario::dry_run({path, "", leaves, static_cast<std::uint64_t>(ticks)}, reader_of(files));
  EXPECT_EQ(to_string(log.diagnostics()), "");
  if (!log) return {};
  EXPECT_EQ(to_string(log->faults), "");
  Course course{log->ticks};
  for (const auto& [name, value] : log->blackboard) course.entries.emplace(name, as_plain(value));
  return course;
}

Course course_of(const std::string& xml, const Leaves& leaves, int ticks) {
  return course_of({{"tree.xml", xml}}, "tree.xml", leaves, ticks);
}

Result<std::string> converted(const Files& files, const std::string& path, bool to_xml) {
  BrainBuilder builder;
  Diagnostics problems;
  const ReadFile read = files.empty() ? read_file : reader_of(files);
  formats::Reading reading{builder, read, problems, true};
  formats::read_brain_file(path, reading);
  if (!problems.ok()) return problems;
  return to_xml ? xml::write_xml_brain(builder) : formats::write_yaml_brain(builder);
}

std::string round_trip(const std::string& xml) {
  Result<std::string> text = converted({{"in.xml", xml}}, "in.xml", false);
  if (text) text = converted({{"in.yaml", *text}}, "in.yaml", true);
  EXPECT_EQ(to_string(text.diagnostics()), "");
  return text ? *text : "";
}

}  // namespace wits::test
