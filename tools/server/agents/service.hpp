#pragma once

#include "options.hpp"

namespace wits::agents {

/// The agent service: behaviour execution over HTTP and Thrift. It serves until it is destroyed.
class Service {
 public:
  /// `templates` are added, as one group, before anybody is served.
  static Result<Service> start(Options options, const std::vector<execution::File>& templates);
  Service(Service&&) noexcept;
  ~Service();

  [[nodiscard]] const http::Server& server() const;
  [[nodiscard]] std::optional<int> thrift_port() const;
  [[nodiscard]] std::vector<execution::TemplateInfo> templates() const;

 private:
  struct Parts;
  explicit Service(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace wits::agents
