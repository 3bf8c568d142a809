// needs: linux
int cells[1LL << 36];

int main(int argc, char**) {
    cells[argc] = 1;
    return cells[2];
}
