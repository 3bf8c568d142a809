#include <vector>

int main(int argc, char**) {
    std::vector<int> zeros(argc * (1LL << 42));
    return zeros[5];
}
