#pragma once

// What Thrift's generated code includes for opaque.thrift.
#include "server/mosim/opaque.hpp"
