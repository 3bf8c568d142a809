// needs: posix
// says: by zero
#include <csignal>

int main(int argc, char**) {
    raise(SIGFPE);
}
