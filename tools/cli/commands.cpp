#include "command.hpp"

namespace wits::cli {

namespace {

Command taking_examples(Command command) {
  command.takes_examples = true;
  return command;
}

}  // namespace

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(taking_examples(run_command()));
  commands.push_back(taking_examples(check_command()));
  commands.push_back(tree_command());
  commands.push_back(plan_command());
  commands.push_back(think_command());
  commands.push_back(taking_examples(template_command()));
  commands.push_back(query_command());
  commands.push_back(update_command());
  commands.push_back(replay_command());
  commands.push_back(why_command());
  commands.push_back(studio_command());
  commands.push_back(taking_examples(test_command()));
  commands.push_back(taking_examples(convert_command()));
  commands.push_back(new_command());
  commands.push_back(serve_command());
  return commands;
}

}  // namespace wits::cli
