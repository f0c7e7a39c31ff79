#include "cli/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>
#include <utility>

namespace wits::test {

Running::Running(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), WITS_PROGRAM);
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();

  posix_spawn_file_actions_t setup;
  posix_spawn_file_actions_init(&setup);
  posix_spawn_file_actions_addchdir_np(&setup, WITS_SOURCE_DIR);
  posix_spawn_file_actions_addopen(&setup, 1, folder_.path("out").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&setup, 2, folder_.path("err").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  if (posix_spawn(&child_, words[0], &setup, nullptr, words.data(), environ) != 0) child_ = 0;
  posix_spawn_file_actions_destroy(&setup);
}

Running::~Running() {
  if (child_ != 0) kill(child_, SIGKILL);
  wait();
}

bool Running::says(const std::string& words) const {
  for (int looks = 0; looks < 3000; ++looks) {
    if (folder_.read("err").find(words) != std::string::npos) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return false;
}

Outcome Running::interrupt() {
  if (child_ != 0) kill(child_, SIGINT);
  return wait();
}

Outcome Running::wait() {
  int status = 0;
  const bool ran =
      child_ != 0 && waitpid(std::exchange(child_, 0), &status, 0) > 0 && WIFEXITED(status);
  return {ran ? WEXITSTATUS(status) : -1, folder_.read("out"), folder_.read("err")};
}

Outcome run_wits(std::vector<std::string> arguments) {
  return Running(std::move(arguments)).wait();
}

}  // namespace wits::test
