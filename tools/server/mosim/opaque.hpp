#pragma once

#include <thrift/protocol/TProtocol.h>

#include <functional>
#include <string>

namespace wits::mosim {

using Protocol = apache::thrift::protocol::TProtocol;

/// Any Thrift struct, with all its fields. Like Thrift, it throws on what is malformed.
class Opaque {
 public:
  template <class Struct>
  static Opaque of(const Struct& value) {
    return written_by([&value](Protocol& out) { value.write(&out); });
  }
  /// The fields that `Struct` knows.
  template <class Struct>
  [[nodiscard]] Struct as() const {
    Struct value;
    read_by([&value](Protocol& in) { value.read(&in); });
    return value;
  }

  /// Base64, as beliefs hold it.
  [[nodiscard]] std::string text() const;
  static Opaque from_text(std::string text);

  // For the generated code.
  std::uint32_t read(Protocol* in);
  std::uint32_t write(Protocol* out) const;
  bool operator<(const Opaque& other) const { return bytes_ < other.bytes_; }

 private:
  static Opaque written_by(const std::function<void(Protocol&)>& writer);
  void read_by(const std::function<void(Protocol&)>& reader) const;

  std::string bytes_ = std::string(1, '\0');  ///< In the compact protocol.
};

}  // namespace wits::mosim
