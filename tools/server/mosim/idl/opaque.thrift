// Stands for any struct. Its C++ is not generated: see opaque_types.h.
namespace cpp wits.mosim

struct Opaque {}
