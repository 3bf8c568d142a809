// says: it aborted|status 3
#include <cstdlib>

int main(int argc, char**) {
    abort();
}
