#pragma once

#include "server/http/url.hpp"

namespace wits::mosim {

struct Options {
  /// Takes the motions that name no co-simulator of their own.
  std::optional<net::Address> cosimulator;
  /// The MSceneAccess that `perceive` reads.
  std::optional<net::Address> scene;
  /// Where callback servers listen, and peers are told to send events.
  std::string callback_host = "127.0.0.1";
  bool version_2021 = false;
  /// In seconds: for a peer to answer, and for an instruction to end.
  double timeout = 10;
  double motion_timeout = 600;
};

}  // namespace wits::mosim
