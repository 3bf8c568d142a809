#include <cstdio>
#include <thread>

int main(int argc, char**) {
    std::thread([] { puts("42"); }).join();
}
