// ssh.exe for Wine, which has none. It hands its arguments, as Windows has split them, to the real
// ssh outside in a file on drive C, and its bytes through two named pipes there. Wine does not wait
// for a pipe's other end, so that side must already be waiting to open `output`.

#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <string.h>

static void copy(int from, int to) {
    char bytes[4096];
    int count;
    while ((count = read(from, bytes, sizeof bytes)) > 0 && write(to, bytes, count) == count) {}
    close(to);
}

static void forward_input(void *to) { copy(0, *(int *)to); }

int main(int count, char **words) {
    int arguments = open("C:/ssh/arguments", O_WRONLY | O_TRUNC | O_BINARY);
    for (int at = 1; at < count; at++) write(arguments, words[at], strlen(words[at]) + 1);
    close(arguments);

    setmode(0, O_BINARY);
    setmode(1, O_BINARY);
    int input = open("C:/ssh/input", O_WRONLY | O_BINARY);
    _beginthread(forward_input, 0, &input);
    copy(open("C:/ssh/output", O_RDONLY | O_BINARY), 1);
    return 0;
}
