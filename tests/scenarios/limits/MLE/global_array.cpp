#include <cstring>

int cells[1 << 27];

int main(int argc, char**) {
    memset(cells, 1, sizeof cells);
    return cells[argc];
}
