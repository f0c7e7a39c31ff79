#pragma once

// All that the solver needs of the operating system. Without POSIX, no process can be started.

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "wits/diagnostics.hpp"

namespace wits::asp {

/// A shared library, which stays loaded. Null, with the reason in `error`, if it cannot be.
void* open_library(const std::string& name, std::string& error);
void* find_function(void* library, const char* name);
/// The names under which clingo's library is installed, newest first.
std::vector<std::string> clingo_library_names();

/// Keeps this thread from taking the processor from the one that wakes it.
void yield_to_wakers();

/// Asked every few milliseconds while waiting: true to give up.
using GiveUp = std::function<bool()>;

/// A worker process, and the messages to and from it. Destroying it ends the process.
class Process {
 public:
  /// An empty `program` is looked for as `SolverOptions::worker_program` describes.
  static Result<std::unique_ptr<Process>> start(const std::string& program,
                                                std::vector<std::string> arguments);
  virtual ~Process() = default;

  /// Both are false if the process has gone or the wait was given up.
  virtual bool send(std::string_view message, const GiveUp& give_up) = 0;
  virtual bool receive(std::string& message, const GiveUp& give_up) = 0;
  /// Ends it if it still runs. Gives its exit status, or minus the signal that ended it.
  virtual int end() = 0;
};

/// The worker's own side of that.
namespace worker {

/// Caps this process's memory, and makes it end when its host does.
void settle(std::uint64_t memory_bytes);
bool receive(std::string& message);
bool send(std::string_view message);
std::uint64_t resident_bytes();
/// Gives freed memory back to the system.
void trim_memory();

}  // namespace worker
}  // namespace wits::asp
