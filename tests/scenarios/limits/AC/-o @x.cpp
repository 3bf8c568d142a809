#include <cstdio>

int main(int argc, char**) {
    puts("42");
}
