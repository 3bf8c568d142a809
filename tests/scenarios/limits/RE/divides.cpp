// needs: windows
// says: by zero
int main(int argc, char**) {
    volatile int zero = argc - 1;
    return 42 / zero;
}
