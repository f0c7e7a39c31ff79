#include "runtime/plans/steps.hpp"

#include <array>

#include "core/packing.hpp"
#include "wits/detail/frame.hpp"

namespace wits::detail {
namespace {

struct ArgumentHeader {
  Type type;
  std::uint16_t unused = 0;
  std::uint32_t bytes = 0;
  std::uint32_t count = 0;
  std::uint32_t columns = 0;
};

void append_argument(ByteWriter& to, const Value& value) {
  std::array<std::byte, sizeof(Vec3)> item{};
  std::span<const std::byte> bytes = value.bytes();
  if (value.is_set() && !has_contents(value.type())) {
    write_item(value.type().kind, item.data(), value);
    bytes = std::span(item).first(item_size(value.type().kind));
  }
  to.append_plain(ArgumentHeader{value.type(), 0, static_cast<std::uint32_t>(bytes.size()),
                                 value.size(), value.columns()});
  to.append(bytes);
}

}  // namespace

void ByteWriter::append(std::span<const std::byte> bytes) {
  if (size_ + bytes.size() > room_.size()) {
    const std::span<std::byte> larger = arena_.take(2 * (size_ + bytes.size()) + 128);
    std::ranges::copy(this->bytes(), larger.begin());
    room_ = larger;
  }
  std::ranges::copy(bytes, room_.subspan(size_).begin());
  size_ += bytes.size();
}

void StepWriter::add(std::uint64_t action, std::span<const Value> arguments, std::uint32_t count) {
  if (count == 0) return;
  if (last_ && arguments.empty()) {
    auto last = load<StepHeader>(&bytes()[*last_]);
    if (last.action == action && last.argument_bytes == 0 && last.count <= ~count) {
      last.count += count;
      return store(&bytes()[*last_], last);
    }
  }
  last_ = bytes().size();
  append_plain(StepHeader{});
  for (const Value& argument : arguments) append_argument(*this, argument);
  const auto size = static_cast<std::uint32_t>(bytes().size() - *last_ - sizeof(StepHeader));
  store(&bytes()[*last_], StepHeader{action, count, size});
}

Value ArgumentReader::next(Arena& arena) {
  const auto header = load<ArgumentHeader>(rest_.data());
  const std::span<const std::byte> bytes = rest_.subspan(sizeof(header), header.bytes);
  rest_ = rest_.subspan(sizeof(header) + header.bytes);
  if (header.type.kind == Kind::none) return {};
  if (!has_contents(header.type)) return read_item(header.type.kind, bytes.data());
  return arena.keep({header.type, bytes, header.count, header.columns});
}

StepHeader Steps::front() const { return load<StepHeader>(rest_.data()); }

std::uint32_t Steps::pop_front() {
  const std::uint32_t size = front().argument_bytes + std::uint32_t{sizeof(StepHeader)};
  rest_ = rest_.subspan(size);
  return size;
}

}  // namespace wits::detail
