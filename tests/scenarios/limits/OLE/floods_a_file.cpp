#include <cstdio>
#include <vector>

int main(int argc, char**) {
    FILE* file = fopen("x", "w");
    std::vector<char> block(1 << 16);
    for (;;) fwrite(block.data(), 1, block.size(), file);
}
