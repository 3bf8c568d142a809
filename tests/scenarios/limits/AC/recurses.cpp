#include <cstdio>

int deeper(int depth) {
    volatile int kept[20] = {42};
    if (depth) deeper(depth - 1);
    return kept[0];
}

int main(int argc, char**) {
    printf("%d", deeper(300000));
}
