// says: it aborted|status 3
#include <vector>

int main(int argc, char**) {
    return std::vector<int>().at(3);
}
