#pragma once

// agree<C, Managed> tells whether C# declares a type of wits.h rightly. Constness does not count.

#include <type_traits>

#include "wits/wits.h"

struct Byte {};     // C#'s byte.
struct Pointer {};  // IntPtr.
struct Handle {};

template <class T>
concept IsHandle = sizeof(T) == sizeof(wits_runtime) && requires(T handle) {
  handle.instance;
  handle.id;
};

template <class C, class Managed>
struct Agree : std::is_same<C, Managed> {};
template <class C, class Managed>
constexpr bool agree = Agree<std::remove_const_t<C>, Managed>::value;

template <class C>
struct Agree<C, Byte> : std::bool_constant<std::is_void_v<C> || std::is_same_v<C, char> ||
                                           std::is_same_v<C, uint8_t>> {};
template <class C>
struct Agree<C, Pointer> : std::is_pointer<C> {};
template <IsHandle C>
struct Agree<C, Handle> : std::true_type {};
template <class C, class Managed>
struct Agree<C*, Managed*> : std::bool_constant<agree<C, Managed>> {};
template <class C, class Managed, size_t size>
struct Agree<C[size], Managed[size]> : std::bool_constant<agree<C, Managed>> {};
template <class C, class... Cs, class Managed, class... Manageds>
struct Agree<C(Cs...), Managed(Manageds...)>
    : std::bool_constant<agree<C, Managed> && (agree<Cs, Manageds> && ...)> {};
