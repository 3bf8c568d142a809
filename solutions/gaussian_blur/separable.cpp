#include <bits/stdc++.h>
using namespace std;

string border;

// The index that stands in for t, or -1 for a zero.
int source(int t, int n) {
    if (t >= 0 && t < n) return t;
    if (border == "zero") return -1;
    int repeat = border == "reflect";
    return t < 0 ? -t - repeat : 2 * n - 2 - t + repeat;
}

int main() {
    int h, w, c, size;
    double sigma;
    cin >> h >> w >> c >> size >> sigma >> border;
    vector<vector<double>> image(h, vector<double>(w * c)), rows = image;
    for (auto& row : image)
        for (auto& value : row) cin >> value;

    int r = size / 2;
    vector<double> g(size);
    for (int i = -r; i <= r; i++) g[i + r] = exp(-i * i / (2 * sigma * sigma));
    double total = accumulate(g.begin(), g.end(), 0.0);

    for (int y = 0; y < h; y++)
        for (int x = 0; x < w * c; x++)
            for (int j = -r; j <= r; j++) {
                int from = source(x / c + j, w);
                if (from >= 0) rows[y][x] += g[j + r] / total * image[y][from * c + x % c];
            }
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w * c; x++) {
            double sum = 0;
            for (int i = -r; i <= r; i++) {
                int from = source(y + i, h);
                if (from >= 0) sum += g[i + r] / total * rows[from][x];
            }
            printf("%.7f%c", sum, x + 1 < w * c ? ' ' : '\n');
        }
}
