#include "instructions.hpp"

#include "arrays.hpp"
#include "core/text.hpp"
#include "runtime/engine.hpp"

namespace wits::python {
namespace {

// Python holds a ticket as one number, so that NumPy moves tickets as fast as it can. From the top:
// its agent's block, its slot in that block, and its serial, which no other in the block has had.
constexpr int ticket_block_bits = 14;
constexpr int ticket_slot_bits = 18;

std::uint64_t ticket_number(const Ticket& ticket) {
  const std::uint64_t block = ticket.agent.index / detail::block_size;
  if (block >> ticket_block_bits != 0 || ticket.slot >> ticket_slot_bits != 0)
    fail(PyExc_OverflowError, "there are more agents or instructions than tickets can number");
  return (block << ticket_slot_bits | ticket.slot) << 32 | ticket.serial;
}

/// A null ticket unless the instruction is still open.
Ticket open_ticket(const detail::World& world, std::uint64_t number) {
  const auto serial = static_cast<std::uint32_t>(number);
  const auto slot = static_cast<std::uint32_t>(number >> 32) & ((1U << ticket_slot_bits) - 1);
  const std::size_t place = number >> (32 + ticket_slot_bits);
  if (serial == 0 || place >= world.blocks.size()) return {};
  const detail::Block& block = world.blocks[place];
  if (slot >= block.tickets.size() || block.tickets[slot].serial != serial) return {};
  return {block.agent(block.tickets[slot].link), slot, serial};
}

bool is_open(const detail::World& world, const Ticket& ticket) {
  const detail::Block* const block = world.block_of(ticket.agent);
  return block != nullptr && ticket.slot < block->tickets.size() &&
         block->tickets[ticket.slot].serial == ticket.serial;
}

const detail::Definition* instruction_in(const Brain& brain, std::string_view name) {
  const detail::Definition* const found =
      detail::insides(detail::insides(brain).source->actions).find(name);
  return found != nullptr && found->form == detail::Definition::Form::instruction ? found : nullptr;
}

/// Those that all brains with such an instruction give it.
std::span<const Parameter> common_parameters(const Host& host, std::string_view name) {
  const auto is_same = [](const Parameter& a, const Parameter& b) {
    return a.name == b.name && a.type == b.type;
  };
  const detail::Definition* first = nullptr;
  for (const Brain& brain : host.brains()) {
    const detail::Definition* const found = instruction_in(brain, name);
    if (first == nullptr) first = found;
    if (found != nullptr && !std::ranges::equal(found->parameters, first->parameters, is_same))
      fail(PyExc_ValueError, join("brains give ", quote(name), " different parameters"));
  }
  if (first != nullptr) return first->parameters;
  const auto past = host.instructions().find(name);
  if (past != host.instructions().end()) return past->second;
  std::vector<std::string_view> known;
  for (const auto& instruction : host.instructions()) known.emplace_back(instruction.first);
  fail_unknown("no brain that was spawned in this runtime has the instruction", name, known);
}

/// The starts or the stops of one instruction, or of all if `name` is empty. A run that the same
/// step began and stopped is in neither, so a host can take all stops first and then all starts.
std::vector<const Instruction*> selected(const Runtime& runtime, std::string_view name,
                                         bool starts) {
  const detail::World& world = detail::insides(runtime).world;
  std::vector<const Instruction*> chosen;
  chosen.reserve(runtime.instructions().size());
  std::vector<std::uint64_t> undone;
  for (const Instruction& instruction : runtime.instructions()) {
    const bool is_start = instruction.order == Instruction::Order::start;
    if ((starts && !is_start) || (!name.empty() && instruction.name != name)) continue;
    if (is_start && !is_open(world, instruction.ticket)) {
      undone.push_back(ticket_number(instruction.ticket));
    } else if (is_start == starts) {
      chosen.push_back(&instruction);
    }
  }
  if (starts || undone.empty()) return chosen;
  std::ranges::sort(undone);
  std::erase_if(chosen, [&](const Instruction* stop) {
    return std::ranges::binary_search(undone, ticket_number(stop->ticket));
  });
  return chosen;
}

/// The fields of a wits.Batch.
py::tuple batch(Host& host, py::handle instruction, bool starts) {
  const Host::Use runtime(host);
  const bool of_all = !starts && instruction.is_none();
  const std::string_view name = of_all ? "" : text_view(instruction, "an instruction's name");
  const auto parameters = of_all ? std::span<const Parameter>() : common_parameters(host, name);
  const std::vector<const Instruction*> chosen = selected(*runtime, name, starts);

  const Array agents = Array::make(Kind::entity, chosen.size());
  const Array indices = Array::make_indices(chosen.size());
  const Array tickets = Array::make(Kind::entity, chosen.size());
  Agent* agent = agents.items<Agent>().data();
  py::ssize_t* index = indices.items<py::ssize_t>().data();
  std::uint64_t* ticket = tickets.items<std::uint64_t>().data();
  for (const Instruction* const one : chosen) {
    *agent++ = one->ticket.agent;
    *index++ = one->ticket.agent.index;
    *ticket++ = ticket_number(one->ticket);
  }
  py::dict arguments;
  for (std::size_t at = 0; starts && at < parameters.size(); ++at) {
    const Type type = parameters[at].optional ? Kind::any : parameters[at].type;
    arguments[python_text(parameters[at].name)] =
        column_of(host.codec, type, chosen.size(), [&](std::size_t i) {
          return at < chosen[i]->arguments.size() ? chosen[i]->arguments[at] : Value();
        });
  }
  return py::make_tuple(agents.object(), indices.object(), tickets.object(), arguments);
}

py::object list_instructions(Host& host) {
  const Host::Use runtime(host);
  py::list all;
  for (const Instruction& one : runtime->instructions())
    all.append(instruction_fields(host, *runtime, one));
  return all;
}

std::size_t complete(Host& host, py::handle tickets, int status) {
  const Host::Use runtime(host);
  const Array numbers = Array::of_handles(tickets);
  const detail::World& world = detail::insides(*runtime).world;
  std::size_t taken = 0;
  for (const std::uint64_t number : numbers.items<std::uint64_t>()) {
    const Error error = runtime->complete(open_ticket(world, number), static_cast<Status>(status));
    taken += error == Error::none ? 1 : 0;
  }
  return taken;
}

}  // namespace

py::tuple instruction_fields(const Host& host, const Runtime& runtime,
                             const Instruction& instruction) {
  // If the agent is gone, any brain with such an instruction names the arguments.
  const std::optional<Brain> brain = runtime.brain(instruction.ticket.agent);
  const detail::Definition* definition = brain ? instruction_in(*brain, instruction.name) : nullptr;
  for (const Brain& other : host.brains()) {
    if (definition == nullptr) definition = instruction_in(other, instruction.name);
  }
  py::dict arguments;
  const std::size_t named = definition == nullptr ? 0 : definition->parameters.size();
  for (std::size_t i = 0; i < std::min(named, instruction.arguments.size()); ++i) {
    arguments[python_text(definition->parameters[i].name)] =
        host.codec.to_python(instruction.arguments[i]);
  }
  return py::make_tuple(
      python_text(instruction.name), instruction.order == Instruction::Order::start,
      host.codec.to_python(instruction.ticket.agent), ticket_number(instruction.ticket), arguments);
}

void bind_instructions(HostClass& host) {
  host.def("batch", batch).def("instructions", list_instructions).def("complete", complete);
}

}  // namespace wits::python
