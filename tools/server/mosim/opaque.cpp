#include "opaque.hpp"

#include <thrift/protocol/TBase64Utils.h>
#include <thrift/transport/TBufferTransports.h>

#include <array>

#include "channel.hpp"

namespace wits::mosim {
namespace {

namespace protocols = apache::thrift::protocol;
using apache::thrift::transport::TMemoryBuffer;
using protocols::TType;

void copy_value(TType type, Protocol& in, Protocol& out);

template <class Value, class Read, class Write>
void copy_plain(Protocol& in, Read read, Protocol& out, Write write) {
  Value value{};
  (in.*read)(value);
  (out.*write)(value);
}

void copy_struct(Protocol& in, Protocol& out) {
  std::string name;
  TType type{};
  std::int16_t id = 0;
  in.readStructBegin(name);
  out.writeStructBegin("");
  for (in.readFieldBegin(name, type, id); type != protocols::T_STOP;
       in.readFieldBegin(name, type, id)) {
    out.writeFieldBegin("", type, id);
    copy_value(type, in, out);
  }
  out.writeFieldStop();
  in.readStructEnd();
  out.writeStructEnd();
}

void copy_container(TType type, Protocol& in, Protocol& out) {
  TType key{};
  TType item{};
  std::uint32_t size = 0;
  if (type == protocols::T_MAP) {
    in.readMapBegin(key, item, size);
    out.writeMapBegin(key, item, size);
  } else {
    // A set is laid out as a list.
    in.readListBegin(item, size);
    out.writeListBegin(item, size);
  }
  for (std::uint32_t at = 0; at < size; ++at) {
    if (type == protocols::T_MAP) copy_value(key, in, out);
    copy_value(item, in, out);
  }
}

void copy_value(TType type, Protocol& in, Protocol& out) {
  using P = Protocol;
  const protocols::TInputRecursionTracker depth(in);
  switch (type) {
    case protocols::T_BOOL: {
      bool truth = false;
      in.readBool(truth);
      out.writeBool(truth);
      return;
    }
    case protocols::T_BYTE: return copy_plain<std::int8_t>(in, &P::readByte, out, &P::writeByte);
    case protocols::T_I16: return copy_plain<std::int16_t>(in, &P::readI16, out, &P::writeI16);
    case protocols::T_I32: return copy_plain<std::int32_t>(in, &P::readI32, out, &P::writeI32);
    case protocols::T_I64: return copy_plain<std::int64_t>(in, &P::readI64, out, &P::writeI64);
    case protocols::T_DOUBLE: return copy_plain<double>(in, &P::readDouble, out, &P::writeDouble);
    case protocols::T_STRING:
      return copy_plain<std::string>(in, &P::readBinary, out, &P::writeBinary);
    case protocols::T_STRUCT: return copy_struct(in, out);
    case protocols::T_MAP:
    case protocols::T_SET:
    case protocols::T_LIST: return copy_container(type, in, out);
    default: throw protocols::TProtocolException(protocols::TProtocolException::INVALID_DATA);
  }
}

}  // namespace

Opaque Opaque::written_by(const std::function<void(Protocol&)>& writer) {
  const auto buffer = std::make_shared<TMemoryBuffer>();
  writer(*protocol_over(buffer, Encoding::compact));
  Opaque value;
  value.bytes_ = buffer->getBufferAsString();
  return value;
}

void Opaque::read_by(const std::function<void(Protocol&)>& reader) const {
  const auto buffer = std::make_shared<TMemoryBuffer>();
  buffer->write(reinterpret_cast<const std::uint8_t*>(bytes_.data()),
                static_cast<std::uint32_t>(bytes_.size()));
  reader(*protocol_over(buffer, Encoding::compact));
}

std::uint32_t Opaque::read(Protocol* in) {
  *this = written_by([in](Protocol& out) { copy_struct(*in, out); });
  return static_cast<std::uint32_t>(bytes_.size());
}

std::uint32_t Opaque::write(Protocol* out) const {
  read_by([out](Protocol& in) { copy_struct(in, *out); });
  return static_cast<std::uint32_t>(bytes_.size());
}

std::string Opaque::text() const {
  std::string text;
  for (std::size_t at = 0; at < bytes_.size(); at += 3) {
    const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(3, bytes_.size() - at));
    std::array<std::uint8_t, 4> letters{'=', '=', '=', '='};
    protocols::base64_encode(reinterpret_cast<const std::uint8_t*>(&bytes_[at]), count,
                             letters.data());
    text.append(letters.begin(), letters.end());
  }
  return text;
}

Opaque Opaque::from_text(std::string text) {
  text.erase(text.find_last_not_of('=') + 1);
  Opaque value;
  value.bytes_.clear();
  for (std::size_t at = 0; at + 1 < text.size(); at += 4) {
    const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(4, text.size() - at));
    protocols::base64_decode(reinterpret_cast<std::uint8_t*>(&text[at]), count);
    value.bytes_.append(text, at, count - 1);
  }
  return value;
}

}  // namespace wits::mosim
