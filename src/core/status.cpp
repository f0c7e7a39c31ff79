#include "wits/status.hpp"

namespace wits {

std::string_view to_string(Status status) {
  switch (status) {
    case Status::running: return "running";
    case Status::success: return "success";
    case Status::failure: return "failure";
    case Status::skipped: return "skipped";
  }
  return "unknown status";
}

std::string_view to_string(Error error) {
  switch (error) {
    case Error::none: return "no error";
    case Error::stale_agent: return "the agent does not exist, or was despawned";
    case Error::unknown_key: return "the agent's brain has no such key in this scope";
    case Error::unknown_event: return "the agent's brain does not declare the event";
    case Error::wrong_type: return "the value has the wrong type";
    case Error::out_of_range:
      return "a number or a size is past its limit, or a number is not whole where it must be";
    case Error::stale_ticket: return "the instruction was halted, or has a result already";
    case Error::in_step: return "the runtime is stepping; use the callback's Context";
    case Error::empty_snapshot: return "the snapshot is empty";
  }
  return "unknown error";
}

}  // namespace wits
