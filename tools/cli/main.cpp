// Turns the list of commands into a command line. No other file sees CLI11.

#include <CLI/CLI.hpp>
#include <charconv>
#include <iostream>

#include "command.hpp"
#include "core/text.hpp"
#include "installation.hpp"
#include "wits/diagnostics.hpp"

namespace wits::cli {
namespace {

// CLI11's own conversion would read 010 as eight, and wrap -1 around.
void read_count(const std::string& option, const std::string& text, const Count& count) {
  std::uint64_t number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end || number < count.least || number > count.most) {
    throw CLI::ValidationError(
        option, join(quote(text), " is not a whole number from ", count.least, " to ", count.most));
  }
  *count.value = number;
}

CLI::Option* add_value(CLI::App& app, const Option& option) {
  if (const auto* text = std::get_if<std::string*>(&option.into)) {
    return app.add_option(option.name, **text, option.help);
  }
  if (const auto* list = std::get_if<std::vector<std::string>*>(&option.into)) {
    CLI::Option* added = app.add_option(option.name, **list, option.help);
    return option.name.starts_with('-') ? added->allow_extra_args(false) : added;
  }
  const auto read = [&option](const std::string& text) {
    read_count(option.name, text, std::get<Count>(option.into));
  };
  return app.add_option_function<std::string>(option.name, read, option.help);
}

void add_command(CLI::App& program, const Command& command, bool& json) {
  CLI::App& app = *program.add_subcommand(command.name, command.summary);
  app.footer("Example:\n  " + command.example);
  for (const Option& option : command.options) {
    if (const auto* flag = std::get_if<bool*>(&option.into)) {
      app.add_flag(option.name, **flag, option.help);
    } else {
      add_value(app, option)
          ->type_name(option.placeholder)
          ->required(option.required || !option.name.starts_with('-'));
    }
  }
  app.add_flag("--json", json, "Print the result as one JSON object");
}

/// The complaint about a first word that is neither a command nor an option; empty if it is one.
std::string unknown_command(std::string_view word, const std::vector<Command>& commands) {
  std::vector<std::string_view> names;
  names.reserve(commands.size());
  for (const Command& command : commands) names.emplace_back(command.name);
  if (word.starts_with('-') || std::find(names.begin(), names.end(), word) != names.end())
    return {};
  const std::string hint = did_you_mean(word, names);
  return join("there is no command ", quote(word), "; ", hint.empty() ? "see 'wits --help'" : hint);
}

Exit refuse(const std::string& complaint) {
  std::cerr << "wits: " << complaint << '\n';
  return Exit::bad_input;
}

Exit run_program(int count, char** words) {
  const std::vector<Command> commands = all_commands();
  CLI::App program("Wits makes decisions for game and simulation characters.", "wits");
  program.set_version_flag("--version", "wits " WITS_VERSION);
  program.require_subcommand(1);
  bool json = false;
  for (const Command& command : commands) add_command(program, command, json);
  program.footer("Example:\n  " + commands.front().example + installation_text());

  if (count < 2) {
    std::cerr << program.help();
    return Exit::bad_input;
  }
  if (const std::string complaint = unknown_command(words[1], commands); !complaint.empty()) {
    return refuse(complaint);
  }
  try {
    program.parse(count, words);
  } catch (const CLI::Success& help) {
    program.exit(help);
    return Exit::done;
  } catch (const CLI::ParseError& error) {
    const std::string command = words[1][0] == '-' ? "" : join(words[1], " ");
    return refuse(join(error.what(), "; see 'wits ", command, "--help'"));
  }
  const auto chosen = [&](const Command& command) { return program.got_subcommand(command.name); };
  const Command& command = *std::find_if(commands.begin(), commands.end(), chosen);
  if (command.takes_examples) find_examples(command.options.front());
  return command.run(json);
}

}  // namespace
}  // namespace wits::cli

int main(int count, char** words) {
  using wits::cli::Exit;
  try {
    const Exit exit = wits::cli::run_program(count, words);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return static_cast<int>(exit);
    return static_cast<int>(wits::cli::refuse("cannot write to standard output"));
  } catch (const std::bad_alloc&) {
    std::cerr << "wits: out of memory\n";
    return static_cast<int>(Exit::out_of_budget);
  }
}
