#include "formats/brain/writer.hpp"
#include "formats/draw/drawing.hpp"
#include "formats/load/reading.hpp"
#include "formats/xml/writer.hpp"
#include "fuzz/target.hpp"
#include "wits/runtime.hpp"

namespace wits::fuzz {
namespace {

/// Actions that nothing declares become instructions, so that more inputs reach the runtime.
Result<BrainBuilder> read_leniently(const Bundle& files) {
  BrainBuilder builder;
  Diagnostics problems;
  formats::Reading reading{
      .builder = builder, .read = files.read, .problems = problems, .assume_actions = true};
  formats::read_brain_file(files.paths.front(), reading);
  if (problems.ok()) return builder;
  // `load_brain` builds what it could read, to report the rest.
  problems.add(builder.build().diagnostics());
  return problems;
}

void rewrite(const Result<std::string>& text, const std::string& path) {
  if (!accepted(text)) return;
  const Result<BrainBuilder> again = read_leniently(Bundle(*text, path));
  const Diagnostics problems = again ? again->build().diagnostics() : again.diagnostics();
  require(problems.ok(), "a brain that was written loads again", to_string(problems) + *text);
}

/// Ends some instructions well and some badly, and leaves the rest running.
void answer_instructions(Runtime& runtime) {
  for (const Instruction& instruction : runtime.instructions()) {
    const std::uint64_t draw = (instruction.ticket.agent.index + runtime.tick()) % 4;
    if (instruction.order == Instruction::Order::start && draw != 0) {
      runtime.complete(instruction.ticket, draw == 3 ? Status::failure : Status::success);
    }
  }
}

std::uint64_t hash_after_steps(Runtime& runtime) {
  for (const double dt : {0.1, 0.0, 1.0, 30.0}) {
    runtime.step(dt);
    answer_instructions(runtime);
  }
  return runtime.state_hash();
}

}  // namespace

void step_brain(const Brain& brain) {
  Runtime runtime;
  const Agent first = runtime.spawn(brain);
  runtime.place(runtime.spawn(brain), {1, 0, 2});
  runtime.step(0.1);
  answer_instructions(runtime);
  Snapshot early;
  runtime.snapshot(early);
  const std::uint64_t hash = hash_after_steps(runtime);
  runtime.restore(early);
  require(hash_after_steps(runtime) == hash, "steps from a snapshot repeat");
  runtime.despawn(first);
  runtime.step(0.1);
}

void exercise_brain(const Bundle& files) {
  const Result<BrainBuilder> builder = read_leniently(files);
  if (!accepted(builder)) return;
  formats::draw_brain(*builder);
  const Result<std::string> as_yaml = formats::write_yaml_brain(*builder);
  const Result<std::string> as_xml = xml::write_xml_brain(*builder);
  const Result<Brain> brain = builder->build();
  if (!accepted(brain)) return;
  step_brain(*brain);
  rewrite(as_yaml, "written.yaml");
  rewrite(as_xml, "written.xml");
}

}  // namespace wits::fuzz
