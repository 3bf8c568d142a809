// says: invalid memory access
#include <cstddef>

int main(int argc, char**) {
    return *(volatile int*) (size_t) argc;
}
