// says: syntax.cpp:2
int main() {
