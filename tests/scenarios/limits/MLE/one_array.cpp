#include <vector>

int main(int argc, char**) {
    std::vector<int> ones(argc << 27, 1);
    return ones[argc] - 1;
}
