int deeper(int number) {
    volatile int kept[9] = {number};
    deeper(kept[0]);
    return kept[1];
}

int main(int argc, char**) {
    return deeper(argc);
}
