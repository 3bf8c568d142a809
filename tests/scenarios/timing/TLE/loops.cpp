// says: CPU time
int main(int argc, char**) {
    for (volatile int forever = 1; forever;) {
    }
}
