// bcryptprimitives.dll for Wine 8, which lacks the function by which Rust gets random bytes.
// Windows 10 has its own, so this is never shipped.

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, count);
}
