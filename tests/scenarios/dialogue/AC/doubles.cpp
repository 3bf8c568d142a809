#include <iostream>

int main() {
    for (int number; std::cin >> number && number;) std::cout << 2 * number << std::endl;
}
