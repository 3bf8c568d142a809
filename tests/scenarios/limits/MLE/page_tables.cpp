// needs: confinement
#include <sys/mman.h>

int main(int argc, char**) {
    void* mapped = mmap(0, 1LL << 42, PROT_READ, MAP_PRIVATE | MAP_ANON, -1, 0);
    for (long place = 0; place < 1LL << 42; place += 1 << 21) ((volatile char*) mapped)[place];
}
