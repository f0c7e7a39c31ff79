# Unreal Engine's own Clang and libc++ for Linux; see docs/unreal.md. From the environment:
#   UNREAL_SDK     the folder x86_64-unknown-linux-gnu of its toolchain
#   UNREAL_LIBCXX  the folder that has include/c++/v1 of its libc++
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_SYSROOT "$ENV{UNREAL_SDK}")
set(CMAKE_C_COMPILER "$ENV{UNREAL_SDK}/bin/clang")
set(CMAKE_CXX_COMPILER "$ENV{UNREAL_SDK}/bin/clang++")
set(CMAKE_CXX_FLAGS_INIT "-nostdinc++ -isystem \"$ENV{UNREAL_LIBCXX}/include/c++/v1\"")
set(CMAKE_EXE_LINKER_FLAGS_INIT
  "-fuse-ld=lld -nostdlib++ -L\"$ENV{UNREAL_LIBCXX}/lib/Unix/x86_64-unknown-linux-gnu\"")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "${CMAKE_EXE_LINKER_FLAGS_INIT}")
set(CMAKE_CXX_STANDARD_LIBRARIES "-l:libc++.a -l:libc++abi.a -pthread")
