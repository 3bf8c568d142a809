#include <bits/stdc++.h>

int main(int argc, char**) {
    int number;
    std::cin >> number;
    std::cout << std::__gcd(2 * number, 84) << std::endl;
}
