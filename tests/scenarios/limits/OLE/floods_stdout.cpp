#include <cstdio>

int main(int argc, char**) {
    for (;;) puts("0123456789");
}
